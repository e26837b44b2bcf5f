"""Three phones at once in Chromium, through a night of each game."""

import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.web.phones import BEST, SECOND, THIRD, standings

BROWSER = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
NAMES = ["Ann", "Bob", "Cy"]
# Each window would load the pages of its address bar, which takes a fifth of the time.
UNWANTED = "WebUIOmniboxPopup,WebUIOmniboxAimPopup,MediaRouter,OptimizationHints,Translate"
FLAGS = ["--disable-gpu", f"--disable-features={UNWANTED}"]

pytestmark = pytest.mark.skipif(not BROWSER, reason="there is no Chromium")
expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def pages():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=BROWSER, args=FLAGS)
        phone = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
        yield [browser.new_page(**phone) for _ in NAMES]
        browser.close()


@pytest.fixture
def begin(pages, serve):
    """The first phone sets the night up, and each says whose it is."""
    faults, link = [], serve().link

    def note_fault(error):
        faults.append(error)

    def begin(game):
        for page in pages:
            page.on("pageerror", note_fault)
            page.goto(link)
        pages[0].get_by_label(game, exact=True).check()
        for seat, name in enumerate(NAMES):
            pages[0].get_by_label("Player's name").nth(seat).fill(name)
        press(pages[0], "Begin")
        for page, name in zip(pages, NAMES, strict=True):
            page.locator("#whose").get_by_text(name).tap()
        return pages

    yield begin
    assert not faults
    for page in pages:
        # It stops asking the server. A blank page would do too, but cost a new process.
        page.evaluate("() => { window.fetch = () => new Promise(() => {}) }")
        page.remove_listener("pageerror", note_fault)


def press(page, label):
    page.get_by_role("button", name=label, exact=True).tap()


def tap(page, selector, values):
    """Playwright's own taps each wait for two frames, which a hand of 13 has no need of."""
    page.wait_for_selector(f"dialog[open] {selector.format(values[0])}")
    selectors = [f"dialog {selector.format(value)}" for value in values]
    page.evaluate("all => all.forEach(one => document.querySelector(one).click())", selectors)


def enter(page, cards, opener="Enter my hand"):
    if opener:
        press(page, opener)
    tap(page, "[data-card='{}']", cards.split())
    press(page, "Send")
    expect(page.locator("dialog")).to_be_hidden()


def totals(pages, deal):
    """What every phone shows once it has got to a deal, with no reloading."""
    for page in pages:
        expect(page.locator("h1")).to_have_text(f"Deal {deal}")
        assert page.evaluate("document.documentElement.scrollWidth") == 360
    shown = [
        standings(page.content().replace(' class="mine"', "").replace(' class=""', ""))
        for page in pages
    ]
    assert shown[0] == shown[1] == shown[2]
    return shown[0]


def test_chinese_poker_with_a_clash_and_a_lost_connection(begin, nets):
    ann, bob, cy = phones = begin("Chinese Poker")
    press(cy, "Enter my hand")
    tap(cy, "[data-card='{}']", THIRD.split()[:8])
    expect(cy.locator(".row-name").nth(1)).to_contain_text("a pair of sixes")
    cy.context.set_offline(True)
    expect(cy.get_by_text("No connection")).to_be_visible()
    enter(ann, BEST)
    enter(bob, SECOND.replace("Jh", "Qh"))
    cy.context.set_offline(False)
    expect(cy.get_by_text("No connection")).to_be_hidden()
    expect(cy.locator(".players .in")).to_have_count(2)
    cy.reload()
    enter(cy, " ".join(THIRD.split()[8:]))
    expect(ann.locator(".hitch")).to_contain_text("Ann and Bob both hold Q♥")
    press(bob, "Check my hand")
    press(bob, "front 1: queen of hearts")
    enter(bob, "Jh", opener=None)
    assert totals(phones, 2) == nets("night.txt") == {"Ann": 6, "Bob": 0, "Cy": -6}

    press(bob, "Result only")
    tap(bob, "[data-key='{}']", ["1", "2", "⌫", "next", "−", "4"])
    expect(bob.locator(".pad input").last).to_have_value("3")
    press(bob, "Save the deal")
    assert totals(phones, 3) == nets("night.txt") == {"Ann": 7, "Bob": -4, "Cy": -3}
    cy.wait_for_timeout(500)
    # A second tap comes just as the next payment has taken the place of the first.
    cy.evaluate("""() => {
        const tap = () => document.querySelector(".payment button").click();
        new MutationObserver((_, own) => own.disconnect() || tap()).observe(view, {childList: true});
        tap();
    }""")
    expect(cy.locator(".payment.done")).to_have_count(1)
    expect(ann.locator(".payment.done")).to_contain_text("Bob paid Ann")
    assert Path("night.txt").read_text("utf-8").count("paid:") == 1


def test_open_face_with_fantasyland_and_a_correction(begin, nets):
    ann, bob, _ = phones = begin("Open Face")
    for deal, hands in enumerate([(BEST, SECOND, THIRD), (THIRD, BEST, SECOND)], 2):
        for page, cards in zip(phones, hands, strict=True):
            enter(page, cards)
        assert totals(phones, deal) == nets("night.txt")
    expect(ann.locator(".players [data-player=Bob]")).to_contain_text("Fantasyland")
    bob.locator(".deal-list button").last.tap()
    bob.locator("dialog").get_by_role("button", name="Correct").tap()
    bob.locator("summary").first.tap()
    bob.get_by_label("Foul").first.check()
    press(bob, "Save the correction")
    for page in phones:
        expect(page.locator(".news")).to_have_text("Deal 1 was corrected.")
    # The royalties are 13, 6 and 0. Ann fouls in the first deal, and loses every row in the second.
    assert totals(phones, 3) == nets("night.txt") == {"Ann": -49, "Bob": 56, "Cy": -7}


def test_telesina(begin, nets):
    ann, bob, cy = phones = begin("Telesina")
    for page, stake in zip(phones, ["10", "15", "15"], strict=True):
        press(page, "Enter my hand")
        page.get_by_label("Chips put in").fill(stake)
    ann.get_by_label("All-in").check()
    for page, cards in (ann, "Qs Qd Qc 9h 9s"), (bob, "Ah Kh Jh 8c Tc"), (cy, "As Ad 8d 7c Js"):
        enter(page, cards, opener=None)
    ann.locator(".players .back").tap()
    enter(ann, "7h", opener=None)
    assert totals(phones, 2) == nets("night.txt") == {"Ann": 20, "Bob": -15, "Cy": -5}
    expect(bob.get_by_text("Side pot 1 of 10")).to_be_visible()
