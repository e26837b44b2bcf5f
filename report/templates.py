"""The pages' templates, in which users' text is always escaped."""

import html
import os
import re
from decimal import Decimal
from functools import cache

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
"""A longer list is cut short and says so, which keeps the page of any history small."""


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
        "whole_dates": _whole_dates,
    }
    templates.globals |= {"MOST_ROWS": MOST_ROWS, "FEWEST_IN_WORDS": FEWEST_IN_WORDS}
    templates.tests["short_worded"] = lambda text: longest_word(text) <= LONGEST_WORD
    return templates.get_template(name)


def longest_word(text: str) -> int:
    return max(map(len, text.split()), default=0)


def _whole_dates(text: str) -> str:
    """The text as HTML. A browser would break a date at its hyphens."""
    return re.sub(r"\d+-\d\d?-\d+", r'<span class="amount">\g<0></span>', html.escape(text))


def _money(amount: Decimal, signed: bool = True) -> str:
    text = f"{amount:+,.2f}" if signed and amount else f"{amount:,.2f}"
    return text.replace("-", "−")
