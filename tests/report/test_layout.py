"""The pages as Chromium lays them out, on a phone and on a desk, light and dark."""

import json
import os
import shutil
import subprocess
from html import unescape
from pathlib import Path

import pytest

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
HISTORIES = ["chinese", "telesina", "open-face", "twelve", "ledgers"]

pytestmark = pytest.mark.skipif(not BROWSER, reason="needs Chromium on PATH, or named in CHROMIUM")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("layout")


@pytest.fixture(scope="module")
def records(folder):
    """Each history's file, and one of its players."""
    long_name = histories.NAMES[7]
    return {
        "chinese": (SAMPLES / "chinese/2026-01-09.txt", "Cy"),
        "telesina": (SAMPLES / "telesina/with-betting.txt", "Kim"),
        "open-face": (SAMPLES / "open-face/2026-05-01.txt", "Kim"),
        "twelve": (dealer.write(folder / "twelve.csv", histories.crowd(12, 60)), long_name),
        "ledgers": (dealer.write(folder / "ledgers.csv", histories.ledgers(16)), long_name),
    }


@pytest.fixture(scope="module")
def measured(folder, records):
    """What measure.js finds of each page, on each screen. Starting the browser is the slow part."""
    payer, payee = histories.NAMES[4], histories.NAMES[7]
    (folder / "paid.txt").write_text(
        f"date: 2026-01-01\npaid: {payer} to {payee} 12345.67", "utf-8"
    )
    for name, (file, player) in records.items():
        files = [file, folder / "paid.txt"] if name == "twelve" else [file]
        run("report", *files, "-o", folder / f"group-{name}.html")
        run("report", *files, "--player", player, "-o", folder / f"player-{name}.html")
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
    assert len(measured) == 2 * len(HISTORIES) + 1
    assert [
        (page, each["width"], each["faults"][:5])
        for page, screens in measured.items()
        for each in screens
        if each["faults"]
    ] == []
    for screens in measured.values():
        assert [(each["width"], each["scheme"]) for each in screens] == [s[:2] for s in SCREENS]
        assert all(each["boxes"] > 80 for each in screens)


@pytest.mark.parametrize("history", HISTORIES)
def test_every_net_can_be_reached_by_tapping(measured, records, ask, history):
    file, player = records[history]
    totals, nights, meetings = (
        ask("stats", question, file) for question in ("leaderboard", "sessions", "head-to-head")
    )
    for screen in measured[f"group-{history}.html"]:
        seen = screen["amounts"]
        assert all([row["player"], money(row["net"])] in seen["Leaderboard"] for row in totals)
        by_night = seen.get("Night by night", seen["Leaderboard"])
        assert all([row["player"], money(row["net"])] in by_night for row in nights)
        assert all([row["opponent"], money(row["net"])] in seen["Head to head"] for row in meetings)
    for screen in measured[f"player-{history}.html"]:
        amounts = {amount for section in screen["amounts"].values() for _, amount in section}
        own = (row for row in [*totals, *nights, *meetings] if row["player"] == player)
        assert {money(row["net"]) for row in own} <= amounts


def test_a_link_opens_what_it_leads_to(measured):
    links = {page: screens[0]["links"] for page, screens in measured.items()}
    assert all(is_seen for each in links.values() for is_seen in each)
    assert len(links["group-twelve.html"]) > 10 and links["player-chinese.html"]
