"""The pages' templates, in which users' text is always escaped."""

import html
import os
import re
import unicodedata
from decimal import Decimal
from functools import cache
from typing import Any

import jinja2

from scorepad.games.explanation import signed_units
from scorepad.report import charts, wording
from scorepad.report.cards import cards_of
from scorepad.schemas.errors import counted
from scorepad.schemas.margins import FEWEST_IN_WORDS
from scorepad.schemas.money import to_decimal

LONGEST_WORD = 12
"""A longer word may be broken, as it could push a table off a phone's screen."""
MOST_ROWS = 500
"""A longer list is cut short and says so."""
MOST_PLAYERS = 40
"""In the charts, in head to head and in one night of a list."""
MOST_BYTES = 1_000_000


@cache
def template(name: str) -> jinja2.Template:
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(os.path.dirname(__file__)),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    templates.filters |= {
        "money": _money,
        "short": charts.short,
        "bar": charts.bar,
        "largest": charts.largest,
        "stakes": wording.stakes,
        "number": "{:,}".format,
        "counted": counted,
        "cents": to_decimal,
        "units": lambda units: signed_units(units).replace("-", "−"),
        "drawn": cards_of,
        "night_command": wording.night_command,
        "whole_dates": _whole_dates,
    }
    templates.globals |= {
        "most_rows": MOST_ROWS,
        "MOST_PLAYERS": MOST_PLAYERS,
        "FEWEST_IN_WORDS": FEWEST_IN_WORDS,
    }
    templates.tests["short_worded"] = lambda text: longest_word(text) <= LONGEST_WORD
    return templates.get_template(name)


def fitted_page(name: str, **figures: Any) -> str:
    """A page of less than `MOST_BYTES`. Its lists and its deals are cut shorter until it fits."""
    most = MOST_ROWS
    while True:
        page = template(name).render(figures, most_rows=most, share=most / MOST_ROWS)
        size = len(page.encode())
        if size < MOST_BYTES or most == 1:
            return page
        most = max(int(0.9 * most * MOST_BYTES / size), 1)


def longest_word(text: str) -> int:
    """Its width in letters. A Chinese character is as wide as two.

    >>> longest_word("Ann 陳大文")
    6
    """
    return max((sum(map(_width, word)) for word in text.split()), default=0)


def _width(character: str) -> int:
    return 2 if unicodedata.east_asian_width(character) in ("W", "F") else 1


def _whole_dates(text: str) -> str:
    """The text as HTML. A browser would break a date at its hyphens."""
    return re.sub(r"\d+-\d\d?-\d+", r'<span class="amount">\g<0></span>', html.escape(text))


def _money(amount: Decimal, signed: bool = True) -> str:
    text = f"{amount:+,.2f}" if signed and amount else f"{amount:,.2f}"
    return text.replace("-", "−")
