"""Writes pages for the tests, and reads them back as a person would."""

import re
from decimal import Decimal
from fractions import Fraction
from html import unescape

from click.testing import CliRunner

from scorepad.cli.main import cli

WAY_TO_DEALS = r'<(a|details) class="way".*?</\1>'


def run(*arguments, status=0):
    """For the fixtures that a whole module shares."""
    result = CliRunner().invoke(cli, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == status, result.output


def text_of(html):
    spaced = re.sub(r"</?(?:small|p|h\d|dt|dd|li|t[dh]|div|figcaption)\b[^>]*>", " ", html)
    return " ".join(unescape(re.sub("<[^>]*>", "", spaced)).split())


def money(amount, signed=True):
    """An exact amount as a page writes it."""
    amount = Fraction(amount)
    assert (100 * amount).denominator == 1
    sign = "−" if amount < 0 else "+" if amount and signed else ""
    return f"{sign}{Decimal(int(100 * abs(amount))) / 100:,.2f}"


class Page:
    def __init__(self, *arguments, path, status=0):
        run("report", *arguments, "-o", path, status=status)
        self.html = path.read_text("utf-8")
        self.header = text_of(re.search("<header>(.*)</header>", self.html, re.S)[1])
        self.sections = {}
        for section in re.findall("<section.*?</section>", self.html, re.S):
            heading = re.search("<h2>(.*?)</h2>", section)
            self.sections[text_of(heading[1]) if heading else ""] = section

    def text(self, heading):
        return text_of(self.sections[heading])

    def rows(self, heading):
        """The text of each cell that has any, in the bodies of a section's tables."""
        bodies = "".join(re.findall("<tbody>.*?</tbody>", self.sections[heading], re.S))
        bodies = re.sub(WAY_TO_DEALS, "", bodies)
        return [
            [text for cell in re.findall("<t[dh].*?</t[dh]>", row, re.S) if (text := text_of(cell))]
            for row in re.findall("<tr.*?</tr>", bodies, re.S)
        ]

    def deals(self):
        """The text of each deal that opens, by the anchor that leads to it."""
        found = re.findall(r'<details class="deal">(.*?id="(.*?)".*?)</details>', self.html, re.S)
        return {anchor: text_of(html) for html, anchor in found}

    def commands(self):
        """Those that make the pages of older nights, newest first."""
        return list(map(text_of, re.findall("<code>(.*?)</code></details>", self.html)))

    def curves(self):
        """The amounts at the points of each line, read off the chart's scale, and to what error."""
        chart = re.search('<div class="chart">.*?</svg>', self.html, re.S)[0]
        labels = re.findall("<span>(.*?)</span>", chart)
        top, *_, bottom = (float(each.replace("−", "-").replace("k", "e3")) for each in labels)
        lines = [
            [top - float(point.split(",")[1]) / 100 * (top - bottom) for point in line.split()]
            for line in re.findall('points="(.*?)"', chart)
        ]
        return lines, (top - bottom) / 10_000
