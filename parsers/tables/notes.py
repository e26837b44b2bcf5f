"""Whether the text in a table that was not counted speaks of money between its players."""

import re
from collections.abc import Container, Iterable, Iterator
from typing import NamedTuple

from scorepad.cells.entries import AMOUNT
from scorepad.parsers.formats.table import Row
from scorepad.parsers.options import Reading
from scorepad.parsers.tables.columns import holds_money_or_cards, is_whole_deal
from scorepad.schemas.errors import quoted
from scorepad.schemas.names import player_key

PAYING = (
    r"\b((re)?(paid|pays?|payments?)|owe[sd]|settle(d|ment)?|sent|gave|transfer(red)?|venmo(ed)?"
    r"|paypal|zelle)\b|->|→"
)
"""Words for money that changes hands."""
AS_A_PAYMENT = "write a payment as 'Bob to Ann 5' in a column called paid"
_WORD = re.compile(r"[^\s,;:=()]+")
_AMOUNT_NEXT = re.compile(rf"[\s,:=]+(?!(?:19|20)\d\d\b)({AMOUNT})(?![-/:.]?\d)", re.I)
_LONGEST_NOTE = 500
_WORDS_IN_A_NAME = 3


class Note(NamedTuple):
    """A row that was passed over."""

    file: int
    row: Row
    values: list[str]
    """Those of its cells that are no label, date or the like."""
    why: str
    fix: str


def question_note(reading: Reading, note: Note) -> None:
    """This waits until the table's players are known."""
    text, fix = ", ".join(filter(None, note.row.cells)), note.fix
    if _speaks_of_money(text[:_LONGEST_NOTE], reading.players):
        fix, code = f"{AS_A_PAYMENT}, or begin a note with #", "unread-line"
    elif any(map(holds_money_or_cards, note.values)):
        code = "unread-line" if is_whole_deal(note.values) else "note"
    else:
        return
    cause = f"{quoted(text)} was not counted, as {note.why}"
    reading.warn(note.file, note.row.line, cause, fix, code)


def players_named(text: str, players: Iterable[str]) -> set[str]:
    """The keys of those players whom a text names."""
    keys = set(map(player_key, players))
    return {key for key, _ in _names(text[:_LONGEST_NOTE], keys)}


def _names(text: str, players: Container[str]) -> Iterator[tuple[str, int]]:
    """The key of each player's name in a text, with where it ends. `players` holds keys."""
    words = list(_WORD.finditer(text))
    for at, first in enumerate(words):
        for last in words[at : at + _WORDS_IN_A_NAME]:
            name = text[first.start() : last.end()]
            for key in {player_key(name), player_key(name.rstrip(".!"))}:
                if key in players and not key.isdigit():
                    yield key, last.end()


def _speaks_of_money(text: str, players: Container[str]) -> bool:
    """As `Bob paid Ann`, `Bob paid 5`, `Ann +5` and `Bob to Ann 5` do."""
    names = list(_names(text, players))
    named = {key for key, _ in names}
    if re.search(PAYING, text, re.I) and len(named) + bool(re.search(r"\d\W*$", text)) > 1:
        return True
    for amount in filter(None, (_AMOUNT_NEXT.match(text, end) for _, end in names)):
        ends_a_part = re.match(r"\s*($|[,;.])", text[amount.end() :])
        if amount[1][0] in "+-−" or (len(named) > 1 and ends_a_part):
            return True
    return False
