"""Reads the hand histories of poker apps (`.hh`): JSON objects, each a deal of Pineapple.

Each deal becomes the rows that a table would have for it, and is read as those are.
"""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from scorepad.games.open_face.rules import NAME
from scorepad.parsers.deals.raw import RawDeals
from scorepad.parsers.formats.table import cell_text
from scorepad.parsers.options import Reading
from scorepad.parsers.tables.grouping import Grouper
from scorepad.parsers.tables.rows import Rows
from scorepad.schemas import arrays
from scorepad.schemas.cards import HAND_SIZE
from scorepad.schemas.errors import InvalidValue, quoted
from scorepad.schemas.money import currency_of

_NOT_BLANK = re.compile(r"[^\s\0\x1a\ufeff]")
"""Files that were joined into one may keep the marks of their starts and ends."""
_LONGEST_DEAL = 1 << 14
"""In characters. A real one has about a thousand."""
_KNOWN_RULES = re.compile(r"((classic|progressive\d*)(_refant\d+)?(_nojokers)?)?")
_ROWS_TO_A_DEAL = 8
"""A batch holds as many deals as so many rows of a table would make."""


class _AppDeal(NamedTuple):
    """One object of the file."""

    label: str
    players: list[dict[str, Any]]
    fields: dict[str, Any]
    lines: range

    def text(self, field: str) -> str:
        return _text(self.fields, field)


def read_hand_history(reading: Reading, file: int, text: str) -> Iterator[RawDeals]:
    """`file` is the history's place among the accounts."""
    reading.accounts[file].format = "a hand history"
    reading.amounts.separator = ","  # As in such a CSV, a dot always marks decimals.
    grouper = Grouper(reading, file, rows_are_deals=False)
    deals = _each_once(reading, file, _deals(reading, file, text))
    while some := list(islice(deals, reading.options.batch_rows // _ROWS_TO_A_DEAL + 1)):
        for number, deal in enumerate(some, reading.deals_read):
            reading.mark(file, deal.lines, "deal", deals=np.full(len(deal.lines), number))
            if price := deal.text("price"):
                place = reading.accounts[file].file, deal.lines[0]
                reading.amounts.currencies.setdefault(_currency(price), place)
        yield from grouper.raw_deals(_rows(file, some))


def _text(fields: dict[str, Any], name: str) -> str:
    return cell_text(fields.get(name)).strip()


def _deals(reading: Reading, file: int, text: str) -> Iterator[_AppDeal]:
    """What is no deal is an error, and reading goes on at the next brace that begins one."""
    done, line = 0, 1
    """How far the text has been dealt with, and the line of that place."""

    def refuse_up_to(end: int) -> None:
        if stray := _NOT_BLANK.search(text, done, end):
            first = line + text.count("\n", done, stray.start())
            last = first + text[stray.start() : end].rstrip().count("\n")
            cause = f"the text from here to line {last} is no whole deal of a hand history"
            fix = "mend it or take it out; a file that was cut short ends like this"
            reading.error(file, first, cause, fix)
            reading.mark(file, range(first, last + 1), "error", cause)

    at = 0
    while (at := text.find("{", at)) >= 0:
        deal, size = _deal_at_start(text[at : at + _LONGEST_DEAL])
        if deal:
            refuse_up_to(at)
            first = line + text.count("\n", done, at)
            done, line = at + size, first + text.count("\n", at, at + size)
            yield deal._replace(lines=range(first, line + 1))
        at += size
    refuse_up_to(len(text))


def _deal_at_start(text: str) -> tuple[_AppDeal | None, int]:
    """The deal that a text begins with and its length, or else None and 1."""
    with suppress(ValueError, RecursionError, KeyError, AttributeError):
        fields, size = json.JSONDecoder().raw_decode(text)
        ((label, players),) = fields["handData"].items()
        are_players = isinstance(players, list) and all(isinstance(p, dict) for p in players)
        if label.strip() and players and are_players:
            return _AppDeal(label.strip(), players, fields, range(0)), size
    return None, 1


def _each_once(reading: Reading, file: int, deals: Iterator[_AppDeal]) -> Iterator[_AppDeal]:
    """A label that comes again with other cards is another deal, and gets a number after it."""
    earlier: dict[tuple[str, str], dict[int, tuple[int, int]]] = {}
    """By table and label, and then by a hash of the cards: the line, and a hash of all else."""
    for deal in deals:
        namesakes = earlier.setdefault((deal.text("roomId"), deal.label), {})
        cards = hash(frozenset(_text(player, "rows") for player in deal.players))
        line, whole = deal.lines[0], hash(repr(deal.fields))
        if cards not in namesakes:
            namesakes[cards] = line, whole
            count = len(namesakes)
            yield deal._replace(label=f"{deal.label} ({count})") if count > 1 else deal
            continue
        first_line, first_whole = namesakes[cards]
        cause = f"deal {deal.label} stands at line {first_line} with the same cards"
        if whole == first_whole:
            reading.warn(file, line, f"{cause}, and counts once", "take one out", "duplicate")
            reading.mark(file, deal.lines, "note", cause)
        else:
            cause += ", but differs otherwise"
            reading.error(file, line, cause, "take the wrong one out")
            reading.mark(file, deal.lines, "error", cause)


def _currency(price: str) -> str:
    """Chips of different prices are different currencies.

    >>> _currency("1.60AUD"), _currency("1AUD")
    ('chips of 1.6 AUD', 'AUD')
    """
    if not (found := re.fullmatch(r"([0-9]+(?:\.[0-9]+)?) ?([A-Z]{3})", price.upper())):
        return f"chips of {quoted(price)}"
    amount = Decimal(found[1]).normalize()
    return (amount == 1 and currency_of(found[2])) or f"chips of {amount:f} {found[2]}"


def _rows(file: int, deals: list[_AppDeal]) -> Rows:
    seats = [(deal, player) for deal in deals for player in deal.players]
    cells = [_cells(deal, player) for deal, player in seats]
    rows = Rows(
        {name: arrays.strings([each[name] for each in cells]) for name in cells[0]},
        np.array([deal.lines[0] for deal, _ in seats], np.int32),
        np.full(len(seats), file, np.int32),
    )
    errors = {row: bad for row, seat in enumerate(seats) if (bad := _error(*seat))}
    return rows.with_errors(errors)


def _cells(deal: _AppDeal, player: dict[str, Any]) -> dict[str, str]:
    """One player's row. In a table a blank means "as above", so what is missing is `none`."""
    seat = _text(player, "orderIndex")
    return {
        "game": NAME,
        "date": deal.text("endDateTime") or "none",
        "table": deal.text("roomId") or "none",
        "deal": deal.label,
        "unit": deal.text("stakes") or "1",
        "result_in": "money",
        "progressive": "on" if deal.text("rules").startswith("progressive") else "off",
        "seat": str(int(seat) + 1) if re.fullmatch("[0-9]", seat) else seat,
        "player": _text(player, "playerName"),
        "player_id": _text(player, "playerId"),
        "cards": _text(player, "rows"),
        "discards": _text(player, "dead"),
        "in_fantasyland": _text(player, "inFantasy"),
        "result": _text(player, "win"),
    }


def _error(deal: _AppDeal, player: dict[str, Any]) -> InvalidValue | None:
    """Why the deal cannot be scored, as far as only a hand history can be wrong."""
    rules, skip = deal.text("rules"), "take the deal out, or pass --skip-bad"
    if "joker" in rules.replace("nojokers", ""):
        return InvalidValue(f"its rules {quoted(rules)} have jokers, which are not scored", skip)
    if not _KNOWN_RULES.fullmatch(rules):
        fix = "if they pay as ordinary Pineapple does, change them to 'classic'"
        return InvalidValue(f"its rules {quoted(rules)} are unknown", fix)
    if not deal.text("stakes"):
        return InvalidValue("it has no stakes", "add the chips for one unit")
    if (placed := len(re.findall(r"[^\s/]+", _text(player, "rows")))) < HAND_SIZE:
        name = _text(player, "playerName") or _text(player, "playerId")
        cause = f"the deal is unfinished: {name} has placed {placed} of {HAND_SIZE} cards"
        return InvalidValue(cause, skip)
    return None
