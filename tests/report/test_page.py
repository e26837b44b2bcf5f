import json
import os
import re
import shutil
import subprocess
from html import unescape
from pathlib import Path
from random import Random

import pytest

from tests import dealer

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

# Each piece of text must lie inside the page and its own cell or card, and on no other piece.
# No date is broken, nor any word of a usual length.
MEASURE = """<script>onload = () => {
  const page = frames[0].document, width = page.documentElement.clientWidth, faults = [], boxes = [];
  if (page.documentElement.scrollWidth > width) faults.push("the page scrolls sideways");
  const walker = page.createTreeWalker(page.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const node = walker.currentNode, range = page.createRange();
    if (!node.data.trim()) continue;
    for (const word of node.data.matchAll(/(?<!\\S)(?:[A-Za-z]{2,12}|\\d{4}-\\d\\d-\\d\\d)(?![^\\s,])/g)) {
      range.setStart(node, word.index);
      range.setEnd(node, word.index + word[0].length);
      const tops = new Set([...range.getClientRects()].map(box => Math.round(box.top)));
      if (tops.size > 1) faults.push("broken: " + word[0]);
    }
    range.selectNodeContents(node);
    const home = node.parentElement.closest("td, th, figure, section, body").getBoundingClientRect();
    for (const box of range.getClientRects()) {
      if (box.left < home.left - 1 || box.right > home.right + 1) faults.push("clipped: " + node.data);
      boxes.push([node, box.left + 1, box.right - 1, box.top + box.height / 4, box.bottom - box.height / 4]);
    }
  }
  for (const [at, a] of boxes.entries()) for (const b of boxes.slice(at + 1))
    if (a[0] !== b[0] && a[1] < b[2] && b[1] < a[2] && a[3] < b[4] && b[3] < a[4])
      faults.push("overlap: " + a[0].data + " / " + b[0].data);
  document.body.textContent = JSON.stringify({boxes: boxes.length, faults});
}</script>"""


def crowd(count):
    random, made = Random(count), dealer.deals(count, 150, ["chinese", "telesina"], plain=True)
    names = [*NAMES, *(f"Player {n}" for n in range(count - len(NAMES)))]
    for deal in made:
        deal["rules"] |= {"unit": 125, "chip_value": 20}
        for seat, name in zip(deal["seats"], random.sample(names, 6), strict=False):
            seat["name"] = name
    return dealer.rows(made)


@pytest.fixture(params=["one night", "a season", 8, 40])
def page(request, tmp_path, run):
    files = {
        "one night": [SAMPLES / "chinese/2026-01-09.txt"],
        "a season": [SAMPLES / "chinese", SAMPLES / "telesina/season.csv"],
    }
    sources = files.get(request.param) or [
        dealer.write(tmp_path / "crowd.csv", crowd(request.param))
    ]
    run("report", *sources, "-o", "page.html")
    return tmp_path / "page.html"


@pytest.mark.skipif(not BROWSER, reason="needs Chromium on PATH, or named in CHROMIUM")
@pytest.mark.parametrize(("width", "style"), [(360, ""), (360, WIDE_FONT), (1200, "")])
def test_nothing_is_clipped_or_overlaps(page, width, style):
    page.write_text(page.read_text("utf-8").replace("</style>", f"{style}</style>"), "utf-8")
    frame = page.with_name("frame.html")
    frame.write_text(
        f'<iframe src="page.html" width="{width}" height="20000" frameborder="0"></iframe>{MEASURE}'
    )
    flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking"
    flags += " --disable-component-update --disable-sync --allow-file-access-from-files --dump-dom"
    flags += " --no-sandbox" * (hasattr(os, "geteuid") and os.geteuid() == 0)
    command = [
        BROWSER,
        *flags.split(),
        f"--user-data-dir={page.parent / 'profile'}",
        frame.as_uri(),
    ]
    dom = subprocess.run(command, capture_output=True, text=True, check=True, timeout=120).stdout
    found = json.loads(unescape(re.search(r"<body>(\{.*\})", dom, re.S)[1]))
    assert found["faults"] == []
    assert found["boxes"] > 80


def test_the_page_needs_no_network_keeps_names_as_text_and_agrees_with_the_commands(
    tmp_path, run, ask
):
    name = dealer.write(tmp_path / "crowd.csv", crowd(8))
    run("report", name, "-o", "page.html", "--title", "<i>Ours")
    html = Path("page.html").read_text("utf-8")
    assert not re.search(r"<script|<i>|<link|<img|https?:|url\(", html)
    text = " ".join(unescape(re.sub("<[^>]*>", " ", html)).split())
    for row in ask("stats", "leaderboard", name):
        assert f"{row['player']} {row['deals']} {row['net']:+,}".replace("-", "−") in text
    for row in ask("settle", name):
        assert f"{row['payer']} pays {row['payee']} {row['amount']:,}" in text


def test_a_page_with_a_deal_left_out_says_so_and_settles_nothing(write, run):
    name = write("deal\nresult: Ann 5, Bob -5\ndeal\nresult: Ann 1, Bob -2")
    for flags, settles in ([], False), (["--skip-bad", "--player", "Bob"], True):
        run("report", name, "-o", "page.html", *flags, status=1)
        html = Path("page.html").read_text("utf-8")
        assert ("incomplete" in html, ">pays<" in html) == (True, settles)
