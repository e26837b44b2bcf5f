"""The pages as Chromium lays them out, on a phone and on a desk."""

import json
import os
import re
import shutil
import subprocess
from datetime import date, timedelta
from html import unescape
from pathlib import Path
from random import Random

import pytest

from tests import dealer
from tests.report.pages import run

SAMPLES = Path(__file__).parents[2] / "sample_data"
NAMES = [
    "<script>alert(1)</script>",
    "陳大文",
    "Анна",
    "مريم",
    "Wolfeschlegelsteinhausenbergerdorff",
    'A "B" & C',
    "Marguerite",
]
BROWSER = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
WIDE_FONT = "body { font-family: Verdana, 'DejaVu Sans', monospace; letter-spacing: .03em }"

SCREENS = [(360, ""), (360, WIDE_FONT), (880, WIDE_FONT), (1200, "")]
"""880 is about the narrowest at which sections stand side by side."""

# Each piece of text must lie inside the page and its own cell or card, and on no other piece.
# No date is broken, nor any word of a usual length.
MEASURE = """<script>
function measure(page) {
  const width = page.documentElement.clientWidth, faults = [], boxes = [];
  if (page.documentElement.scrollWidth > width) faults.push("the page scrolls sideways");
  const walker = page.createTreeWalker(page.body, NodeFilter.SHOW_TEXT), range = page.createRange();
  while (walker.nextNode()) {
    const node = walker.currentNode;
    if (!node.data.trim() || !node.parentElement.checkVisibility()) continue;
    for (const word of node.data.matchAll(/(?<!\\S)(?:[A-Za-z]{2,12}|\\d{4}-\\d\\d-\\d\\d)(?![^\\s,])/g)) {
      range.setStart(node, word.index);
      range.setEnd(node, word.index + word[0].length);
      const tops = new Set([...range.getClientRects()].map(box => Math.round(box.top)));
      if (tops.size > 1) faults.push("broken: " + word[0]);
    }
    range.selectNodeContents(node);
    const homes = [".card, td, th, dd, figure, section, body", "section, body"]
      .map(kinds => node.parentElement.closest(kinds).getBoundingClientRect());
    for (const box of range.getClientRects()) {
      if (homes.some(home => box.left < home.left - 1 || box.right > home.right + 1))
        faults.push("clipped: " + node.data);
      const edge = box.height / 4;
      boxes.push({node, left: box.left + 1, right: box.right - 1, top: box.top + edge, bottom: box.bottom - edge});
    }
  }
  boxes.sort((a, b) => a.top - b.top);
  for (const [at, a] of boxes.entries())
    for (let next = at + 1; next < boxes.length && boxes[next].top < a.bottom; next++) {
      const b = boxes[next];
      if (a.node !== b.node && a.left < b.right && b.left < a.right)
        faults.push("overlap: " + a.node.data + " / " + b.node.data);
    }
  return {width, boxes: boxes.length, faults};
}
onload = () => {
  const found = {};
  for (const frame of document.querySelectorAll("iframe")) {
    const page = frame.contentDocument, style = page.head.appendChild(page.createElement("style"));
    // Lists are unfolded, but for those of hundreds of rows that are all alike.
    for (const fold of page.querySelectorAll("details"))
      fold.open = fold.parentElement.querySelectorAll("tr").length < 100;
    for (const [width, css] of screens) {
      frame.width = width;
      style.textContent = css;
      found[`${frame.getAttribute("src")} at ${width}${css && ", wide font"}`] = measure(page);
    }
  }
  document.body.textContent = JSON.stringify(found);
}</script>"""

pytestmark = pytest.mark.skipif(not BROWSER, reason="needs Chromium on PATH, or named in CHROMIUM")


def crowd(count):
    """Long and non-Latin names, high stakes, a rake, and payments."""
    random, made = (
        Random(count),
        dealer.deals(count, 40 + count, ["chinese", "telesina"], plain=True),
    )
    names = [*NAMES, *(f"Player {n}" for n in range(count - len(NAMES)))]
    for number, deal in enumerate(made):
        deal["rules"] |= {"unit": random.choice([125, 250]), "chip_value": 20, "rake_percent": 3}
        deal["session"] = random.choice(NAMES) if number % 10 == 0 else made[number - 1]["session"]
        for seat, name in zip(deal["seats"], random.sample(names, 6), strict=False):
            seat["name"] = name
    return dealer.rows(made)


def ledger(nights):
    """Two players, with a payment every tenth night."""
    me, random, lines = NAMES[4], Random(nights), []
    for number in range(nights):
        won = random.randint(-99_999, 99_999)
        lines += [f"date: {date(2010, 1, 1) + timedelta(7 * number)}", "deal"]
        lines += [f"result: {me} {won}, {NAMES[1]} {-won}"]
        lines += [f"paid: {me} to {NAMES[1]} 12345.67"] * (number % 10 == 0)
    return "\n".join(lines)


def write_pages(folder):
    """Each history's page for the group, and for one of its players."""
    (folder / "200.txt").write_text(ledger(200), "utf-8")
    histories = {
        "night": ("Cy", [SAMPLES / "chinese/2026-01-09.txt"]),
        "season": ("Ann", [SAMPLES / "chinese", SAMPLES / "telesina/season.csv"]),
        "8": (NAMES[4], [dealer.write(folder / "8.csv", crowd(8))]),
        "45": (NAMES[3], [dealer.write(folder / "45.csv", crowd(45))]),
        "200": (NAMES[4], [folder / "200.txt"]),
    }
    for name, (player, files) in histories.items():
        run("report", *files, "-o", folder / f"group-{name}.html")
        run("report", *files, "--player", player, "-o", folder / f"player-{name}.html")
    run("audit", SAMPLES / "ledger.csv", "-o", folder / "audit.html", status=1)
    return sorted(folder.glob("*.html"))


def test_nothing_is_clipped_or_overlaps(tmp_path):
    """One browser measures every page, since starting it is the slow part."""
    pages = write_pages(tmp_path)
    frames = "".join(f'<iframe src="{page.name}" scrolling="no"></iframe>' for page in pages)
    screens = f"<script>const screens = {json.dumps(SCREENS)}</script>"
    (tmp_path / "frames.html").write_text(frames + screens + MEASURE)
    flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking"
    flags += " --disable-component-update --disable-sync --allow-file-access-from-files --dump-dom"
    flags += " --no-sandbox" * (hasattr(os, "geteuid") and os.geteuid() == 0)
    command = [
        BROWSER,
        *flags.split(),
        f"--user-data-dir={tmp_path / 'profile'}",
        (tmp_path / "frames.html").as_uri(),
    ]
    dom = subprocess.run(command, capture_output=True, text=True, check=True, timeout=300).stdout
    found = json.loads(unescape(re.search(r"<body>(\{.*\})", dom, re.S)[1]))
    assert {name: each["faults"][:5] for name, each in found.items() if each["faults"]} == {}
    assert [each["width"] for each in found.values()] == [w for w, _ in SCREENS] * len(pages)
    assert all(each["boxes"] > 80 for each in found.values())
