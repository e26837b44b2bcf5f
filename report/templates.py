"""The pages' templates, in which users' text is always escaped."""

import html
import os
import re
import shlex
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from functools import cache
from typing import Any, NamedTuple

import jinja2

from scorepad.games import registry
from scorepad.games.explanation import signed_units
from scorepad.games.rule_sets import describe
from scorepad.report import charts
from scorepad.schemas.cards import DIAMONDS, HEARTS, NO_CARD, SUIT_SYMBOLS, card_text, cards_in
from scorepad.schemas.errors import counted, listed, listed_briefly
from scorepad.schemas.margins import FEWEST_IN_WORDS
from scorepad.schemas.money import to_decimal
from scorepad.store.filters import stake_text

LONGEST_WORD = 12
"""A longer word may be broken, as it could push a table off a phone's screen."""
MOST_ROWS = 500
"""A longer list is cut short and says so."""
MOST_PLAYERS = 40
"""In the charts, in head to head and in one night of a list."""
MOST_BYTES = 1_000_000
_MOST_STAKES = 3


class CardFace(NamedTuple):
    rank: str
    suit: str
    is_red: bool


@cache
def environment() -> jinja2.Environment:
    """The templates, with their filters and what all of them may draw on."""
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
        "stakes": _stakes,
        "number": "{:,}".format,
        "counted": counted,
        "cents": to_decimal,
        "units": lambda units: signed_units(units).replace("-", "−"),
        "drawn": _faces,
        "cards_in": cards_in,
        "briefly": listed_briefly,
        "described": describe,
        "longest_word": _longest_word,
        "night_command": _night_command,
        "whole_dates": _whole_dates,
    }
    templates.globals |= {
        "games": registry.BY_NAME,
        "most_rows": MOST_ROWS,
        "LONGEST_WORD": LONGEST_WORD,
        "MOST_PLAYERS": MOST_PLAYERS,
        "FEWEST_IN_WORDS": FEWEST_IN_WORDS,
    }
    return templates


def fitted_page(name: str, **figures: Any) -> str:
    """A page of less than `MOST_BYTES`. Its lists and its deals are cut shorter until it fits."""
    template, most = environment().get_template(name), MOST_ROWS
    while True:
        page = template.render(figures, most_rows=most, share=most / MOST_ROWS)
        size = len(page.encode())
        if size < MOST_BYTES or most == 1:
            return page
        most = max(int(0.9 * most * MOST_BYTES / size), 1)


def _longest_word(text: str) -> int:
    """Its width in letters. A Chinese character is as wide as two.

    >>> _longest_word("Ann 陳大文")
    6
    """
    doubled = "".join(c * 2 if unicodedata.east_asian_width(c) in ("W", "F") else c for c in text)
    return max(map(len, doubled.split()), default=0)


def _whole_dates(text: str) -> str:
    """The text as HTML. A browser would break a date at its hyphens."""
    return re.sub(r"\d+-\d\d?-\d+", r'<span class="amount">\g<0></span>', html.escape(text))


def _money(amount: Decimal, signed: bool = True) -> str:
    text = f"{amount:+,.2f}" if signed and amount else f"{amount:,.2f}"
    return text.replace("-", "−")


def _faces(codes: Iterable[int]) -> list[CardFace]:
    texts = ((card_text(code, SUIT_SYMBOLS), code >> 4) for code in codes if code != NO_CARD)
    return [
        CardFace(text[0].replace("T", "10"), text[1:], suit in (HEARTS, DIAMONDS))
        for text, suit in texts
    ]


def _stakes(amounts: Sequence[Decimal], game: str) -> str:
    """A game's stakes, which come lowest first.

    >>> _stakes([Decimal("0.5"), Decimal(1)], "chinese")
    '0.50 and 1.00 a unit'
    >>> _stakes([Decimal(n) for n in (1, 2, 5, 10)], "telesina")
    '4 stakes from 1.00 to 10.00 a chip'
    """
    point = registry.BY_NAME[game].points.removesuffix("s")
    if len(amounts) <= _MOST_STAKES:
        return f"{listed(map(stake_text, amounts))} a {point}"
    lowest, highest = stake_text(amounts[0]), stake_text(amounts[-1])
    return f"{len(amounts):,} stakes from {lowest} to {highest} a {point}"


def _night_command(night: Mapping[str, Any], is_of_files: bool) -> str:
    """The command that makes the page of one of `queries.nights`."""
    words = ["scorepad", "report", *(night["files"] if is_of_files else ())]
    if night["of_its_day"] > 1 or not night["day"]:
        words += ["--session", night["session"]]
    if night["day"]:
        words += ["--since", str(night["day"]), "--until", str(night["day"])]
    return shlex.join([*words, "-o", "night.html"])
