"""The pages as Chromium lays them out, on a phone and on a desk, light and dark."""

import json
import os
import shutil
import subprocess
from html import unescape
from pathlib import Path

import pytest

from scorepad import History
from tests import dealer
from tests.report import histories
from tests.report.pages import money, run

SAMPLES = Path(__file__).parents[2] / "sample_data"
BROWSER = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
WIDE_FONT = "body { font-family: Verdana, 'DejaVu Sans', monospace; letter-spacing: .03em }"

SCREENS = [
    (360, "light", ""),
    (360, "dark", WIDE_FONT),
    (880, "dark", WIDE_FONT),
    (1200, "light", ""),
]
"""880 is about the narrowest at which sections stand side by side."""
LONG_NAME = histories.NAMES[7]

pytestmark = pytest.mark.skipif(not BROWSER, reason="needs Chromium on PATH, or named in CHROMIUM")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("layout")


@pytest.fixture(scope="module")
def crowds(folder):
    """The files of the two histories that are long enough to have their lists folded."""
    return {
        "twelve": dealer.write(folder / "twelve.csv", histories.crowd(12, 60)),
        "ledgers": dealer.write(folder / "ledgers.csv", histories.ledgers(11)),
    }


@pytest.fixture(scope="module")
def measured(folder, crowds):
    """What measure.js finds of each page, on each screen. One browser loads each page once."""
    paid = folder / "paid.txt"
    paid.write_text(
        f"date: 2026-01-01\npaid: {histories.NAMES[4]} to {LONG_NAME} 12345.67", "utf-8"
    )
    pages = {
        "group-twelve": [crowds["twelve"], paid],
        "player-twelve": [crowds["twelve"], paid, "--player", LONG_NAME],
        "group-ledgers": [crowds["ledgers"]],
        "player-ledgers": [crowds["ledgers"], "--player", LONG_NAME],
        "group-betting": [SAMPLES / "telesina/with-betting.txt"],
        "player-open-face": [SAMPLES / "open-face/2026-05-01.txt", "--player", "Kim"],
    }
    for name, arguments in pages.items():
        run("report", *arguments, "-o", folder / f"{name}.html")
    run("audit", SAMPLES / "ledger.csv", "-o", folder / "audit.html", status=1)
    frames = (
        f'<iframe src="{page.name}" scrolling="no"></iframe>' for page in folder.glob("*.html")
    )
    script = Path(__file__).with_name("measure.js").read_text("utf-8")
    whole = f"{''.join(frames)}<script>const screens = {json.dumps(SCREENS)};{script}</script>"
    (folder / "frames.html").write_text(f'<meta charset="utf-8">{whole}', "utf-8")
    flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking"
    flags += " --disable-component-update --disable-sync --allow-file-access-from-files --dump-dom"
    flags += " --no-sandbox" * (hasattr(os, "geteuid") and os.geteuid() == 0)
    command = [BROWSER, *flags.split(), f"--user-data-dir={folder / 'profile'}"]
    command.append((folder / "frames.html").as_uri())
    dom = subprocess.run(command, capture_output=True, check=True, timeout=300).stdout.decode()
    return json.loads(unescape(dom.partition("<body>")[2].partition("</body>")[0]))


def test_nothing_is_cut_off_overlaps_or_is_too_faint(measured):
    assert len(measured) == 7
    assert [
        (page, each["width"], each["faults"][:5])
        for page, screens in measured.items()
        for each in screens
        if each["faults"]
    ] == []
    for screens in measured.values():
        assert [(each["width"], each["scheme"]) for each in screens] == [s[:2] for s in SCREENS]
        assert all(each["boxes"] > 80 for each in screens)


@pytest.mark.parametrize("history", ["twelve", "ledgers"])
def test_every_net_can_be_reached_by_tapping(measured, crowds, history):
    stats = History.from_files(crowds[history]).stats
    totals, nights, meetings = (
        stats(question).to_pylist() for question in ("leaderboard", "sessions", "head-to-head")
    )
    for screen in measured[f"group-{history}.html"]:
        seen = screen["amounts"]
        assert all([row["player"], money(row["net"])] in seen["Leaderboard"] for row in totals)
        assert all([row["player"], money(row["net"])] in seen["Night by night"] for row in nights)
        assert all([row["opponent"], money(row["net"])] in seen["Head to head"] for row in meetings)
    for screen in measured[f"player-{history}.html"]:
        amounts = {amount for section in screen["amounts"].values() for _, amount in section}
        own = (row for row in [*totals, *nights, *meetings] if row["player"] == LONG_NAME)
        assert {money(row["net"]) for row in own} <= amounts


def test_a_link_opens_what_it_leads_to(measured):
    links = {page: screens[0]["links"] for page, screens in measured.items()}
    assert all(is_seen for each in links.values() for is_seen in each)
    assert len(links["group-twelve.html"]) > 10 and links["player-open-face.html"]
