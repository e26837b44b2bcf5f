"""The cells of a table that belong to a whole deal: its Vela, its rounds and its rules."""

from contextlib import suppress

import numpy as np
import pyarrow as pa

from scorepad.cells.batch import DealCells
from scorepad.games import registry
from scorepad.games.registry import KEYS
from scorepad.parsers.deals.raw import Setting
from scorepad.parsers.deals.vocabulary import STAKES, is_setting_value
from scorepad.parsers.tables.rows import Rows
from scorepad.schemas import arrays
from scorepad.schemas.arrays import Array, Words
from scorepad.schemas.errors import InvalidValue, UnreadableFile, quoted
from scorepad.schemas.names import keyword, player_key
from scorepad.schemas.problems import DealProblem


def one_for_each_deal(
    name: str, rows: Rows, deal_of: Array, deals: int, problems: list[DealProblem]
) -> DealCells:
    """A cell that may stand on one row of a deal or on all, and must then agree."""
    filled = np.flatnonzero(rows.filled(name))
    texts, deal = rows.cells[name], deal_of
    if len(filled) < len(rows):
        texts, deal = arrays.take(texts, filled), deal[filled]
    first, differs = arrays.first_rows(deal), arrays.changes(texts)
    differs[first] = False
    for at in np.flatnonzero(differs).tolist():
        above, here = texts[at - 1].as_py(), texts[at].as_py()
        if not _same(name, above, here):
            cause = f"its rows give {name} as both {quoted(above)} and {quoted(here)}"
            problems.append(DealProblem(deal[at], rows.lines[filled[at]], cause, "make them agree"))
    if len(first) == deals:
        return DealCells(arrays.take(texts, first), rows.lines[filled[first]])
    source, lines = np.full(deals, len(texts)), np.zeros(deals, np.int32)
    source[deal[first]], lines[deal[first]] = first, rows.lines[filled[first]]
    return DealCells(arrays.take(pa.concat_arrays([texts, arrays.strings([""])]), source), lines)


def _same(name: str, one: str, other: str) -> bool:
    if name in KEYS:
        with suppress(InvalidValue):
            return bool(KEYS[name].parse(name, one) == KEYS[name].parse(name, other))
    return (
        keyword(one) == keyword(other) if name == "rules" else player_key(one) == player_key(other)
    )


class RuleColumns:
    """A rule column must be filled for all of a game's deals or for none, over the whole table."""

    def __init__(self, file: str, fill_down: bool) -> None:
        self._file, self._fill_down = file, fill_down
        self._last_filled: dict[tuple[str, str], str] = {}
        self._first_blank: dict[tuple[str, str], int] = {}
        """By column and game, the line of the first deal that leaves it blank."""

    def settings(
        self, columns: dict[str, Words], games: Array, lines: Array
    ) -> tuple[Array, list[tuple[Setting, ...]]]:
        """Each deal's combination of the columns' cells, and the settings of each combination."""
        columns = {
            name: self._complete(name, cells, games, lines) for name, cells in columns.items()
        }
        combination, examples = np.zeros(len(games), np.int64), np.zeros(1, int)
        for cells in columns.values():
            both = combination * len(cells.words) + cells.codes
            if both.min() != both.max():
                _, examples, combination = np.unique(both, return_index=True, return_inverse=True)
        return combination, [
            tuple(
                Setting(name, text) for name, cells in columns.items() if (text := cells.at(deal))
            )
            for deal in examples
        ]

    def _complete(self, name: str, cells: Words, games: Array, lines: Array) -> Words:
        """The column for the deals that it bears on, and blank for the others."""
        codes, words = cells.codes.copy(), [*cells.words, ""]
        is_blank = cells.spread([not word for word in cells.words], bool)
        for game in registry.GAMES:
            own, key = np.flatnonzero(games == registry.NAMES.index(game.name)), (name, game.name)
            if name != "rules" and name not in game.keys:
                # Another game's stake stays, so that it is seen if these deals lack their own.
                is_stake = [name in STAKES and is_setting_value(name, w) for w in cells.words]
                codes[own[~cells.spread(is_stake, bool)[own]]] = len(cells.words)
                continue
            blank, carried = is_blank[own], self._last_filled.get(key, "")
            if blank.any():
                self._first_blank.setdefault(key, int(lines[own[blank][0]]))
            if not blank.all():
                self._last_filled[key] = cells.at(own[~blank][-1])
            if key in self._first_blank and key in self._last_filled:
                if not self._fill_down:
                    some = f"some deals of {game.title}"
                    cause = f"the column {name} is filled for {some} and blank for others"
                    fix = "fill it in, or pass --fill-down if a blank means the same as above"
                    raise UnreadableFile(self._file, cause, fix, self._first_blank[key])
                source = np.maximum.accumulate(np.where(blank, -1, np.arange(len(own))))
                codes[own] = np.where(source < 0, len(words), codes[own[source]])
                words.append(carried)
        return Words(codes, words)
