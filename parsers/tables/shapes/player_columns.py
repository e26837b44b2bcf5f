"""Whose each column is, in a table with the players across the top."""

import re
from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from scorepad.parsers.deals.vocabulary import EXTRA_COLUMNS, is_hand, is_surely_a_hand
from scorepad.parsers.tables.columns import (
    SITS_OUT,
    is_remark,
    is_row_total,
    looks_like_amount,
    split_title,
)
from scorepad.parsers.tables.rows import unguarded
from scorepad.parsers.tables.section import Section
from scorepad.schemas import arrays
from scorepad.schemas.errors import UnreadableFile, quoted
from scorepad.schemas.names import SPREADSHEET_ERROR, clean, player_key

_COMPASS = ("north", "east", "south", "west")


class Player(NamedTuple):
    """One player's columns."""

    name: str
    columns: dict[str, int]
    """By our names for them."""


def find_players(
    section: Section, columns: list[pa.Array], taken: Collection[int]
) -> tuple[list[Player], list[int]]:
    """The players in seat order, and the columns that are nobody's."""
    layout, file = section.layout, section.of_table.table.file
    header = unguarded(arrays.strings(layout.header)).to_pylist()
    titles = {index: clean(header[index]) for index in layout.others if index not in taken}
    splits = _split_titles({i: title for i, title in titles.items() if i not in layout.named})
    players: dict[str, Player] = {}
    unread = []
    for index, title in titles.items():
        owner, field = splits.get(index) or (title, _field(title, columns[index], splits.values()))
        if index in layout.named:
            field = _holds(columns[index]) or "result"
        elif field == "cards" and not splits and _names_players(columns, index, titles):
            field = None
        if not owner or not field:
            unread.append(index)
            continue
        if re.match(SPREADSHEET_ERROR, layout.header[index].strip()):
            cause = f"the header has the error {quoted(title)} where a player's name should be"
            raise UnreadableFile(file, cause, "mend it in the spreadsheet", layout.line)
        player = players.setdefault(player_key(owner), Player(owner, {}))
        if player.columns.setdefault(field, index) != index:
            cause = f"there are two columns for {quoted(title)}"
            raise UnreadableFile(file, cause, "give each player a name of their own")
    if len(players) < 2:
        fix = "give each player a column, or have the columns deal and player"
        raise UnreadableFile(file, "the table has no columns for two players", fix)
    if set(players) <= set(_COMPASS):
        return [players[key] for key in _COMPASS if key in players], unread
    return list(players.values()), unread


def _split_titles(titles: dict[int, str]) -> dict[int, tuple[str, str]]:
    """The owner and the field of each header such as `Ann front`, if two have the same field.

    A field such as `bet` counts only for an owner who has another column, as Big Bet may be a name.
    """
    splits = {index: split for index, title in titles.items() if (split := split_title(title))}
    known = {player_key(owner) for owner, field in splits.values() if field not in EXTRA_COLUMNS}
    known |= {player_key(title) for title in titles.values()}
    splits = {index: split for index, split in splits.items() if player_key(split[0]) in known}
    fields = Counter(field for _, field in splits.values())
    return splits if max(fields.values(), default=0) >= 2 else {}


def _field(title: str, column: pa.Array, splits: Collection[tuple[str, str]]) -> str | None:
    """What the column under a bare name holds. Beside `North front`, `North` may hold the name."""
    field = _holds(column)
    own = [each for owner, each in splits if player_key(owner) == player_key(title)]
    if own:
        return "player" if not field or (field == "result" and "result" in own) else field
    return None if splits or is_remark(title) or is_row_total(title) else field


def _names_players(columns: list[pa.Array], index: int, others: Collection[int]) -> bool:
    """Beside players' results, a column such as Winner may have a name that spells a hand."""
    if any(map(is_surely_a_hand, _sample(columns[index]))):
        return False
    return sum(_holds(columns[other]) == "result" for other in others) >= 2


def _sample(column: pa.Array) -> list[str]:
    filled = np.flatnonzero(~arrays.matches(column, SITS_OUT))
    return list(arrays.take(column, filled[:50]).to_pylist())


def _holds(column: pa.Array) -> str | None:
    """What a column's cells are: hands, results, or neither."""
    sample = _sample(column)
    hands = sum(map(is_hand, sample))
    amounts = sum(looks_like_amount(cell) and not is_hand(cell) for cell in sample)
    if hands > amounts:
        return "cards"
    errors = sum(cell.startswith("#") for cell in sample)
    return "result" if 3 * (amounts + errors) >= len(sample) else None
