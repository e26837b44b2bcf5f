"""The cells of some deals of one game, still text, with the means to read them."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from scorepad.cells.amounts import AmountReader
from scorepad.schemas import arrays
from scorepad.schemas.arrays import Array, Mask, Words
from scorepad.schemas.errors import InvalidValue, quoted, suggest
from scorepad.schemas.names import keyword
from scorepad.schemas.problems import Checker

_MARKS = {
    **dict.fromkeys(("", "false", "no", "n", "0", "00"), False),
    **dict.fromkeys(("true", "yes", "y", "x", "1", "10", "✓"), True),
}
"""How a yes or a no is written. A key word has no dots, so 1.0 stands here as 10."""


class DealCells(NamedTuple):
    """One cell for each deal, such as the Vela, with the line on which it stands."""

    texts: pa.Array
    lines: Array

    def select(self, deals: Array) -> "DealCells":
        return DealCells(arrays.take(self.texts, deals), self.lines[deals])


class NotationRows(NamedTuple):
    """The rows whose cards are spelled in one notation."""

    notation: str
    rows: Array | slice

    def of(self, column: pa.Array) -> pa.Array:
        return column if isinstance(self.rows, slice) else arrays.take(column, self.rows)


@dataclass
class Cells:
    """What a game is given to read. A cell that cannot be read is reported to the checker."""

    checker: Checker
    of_seats: dict[str, pa.Array]
    of_deals: dict[str, DealCells]
    amount_reader: AmountReader
    other_game_hint: Callable[[str], str | None] = lambda text: None
    """Given a hand that cannot be read, it names the game whose words the hand has, if any."""

    def notations(self, per_seat: bool = True) -> Iterator[NotationRows]:
        """Each notation in use, with its seats or its deals."""
        batch = self.checker.batch
        used = Words(batch.deals["rules"], [rules.notation for rules in batch.rules]).mapped(str)
        if len(used.words) == 1:
            yield NotationRows(used.words[0], slice(None))
            return
        codes = used.codes[batch.deal_of] if per_seat else used.codes
        for code, notation in enumerate(used.words):
            yield NotationRows(notation, np.flatnonzero(codes == code))

    def amounts(self, name: str, lines: Array | None = None) -> Array:
        """Each seat's amount in hundredths. `lines` is given where it is not on the seat's line."""
        lines = self.checker.batch.seats["line"] if lines is None else lines
        values, wrong, why = self.amount_reader.column(self.of_seats[name], lines)
        self._refuse(wrong, name, why, lines)
        return values

    def deal_amounts(self, name: str) -> Array:
        """Each deal's amount in hundredths."""
        texts, lines = self.of_deals[name]
        values, wrong, why = self.amount_reader.column(texts, lines)
        self.checker.in_deals(
            wrong, lambda deal: (f"{name} {why(deal).cause}", why(deal).fix), lines
        )
        return values

    def marks(self, name: str) -> Array:
        """Each seat's yes or no."""
        return self.choices(name, _MARKS, ("true", "false"))

    def choices(self, name: str, meanings: Mapping[str, int], offered: Sequence[str]) -> Array:
        """What each seat's word means. `offered` are the words to suggest for an unknown one."""
        cells = Words.of(self.of_seats[name])
        found = [meanings.get(re.sub("[–—]", "", keyword(word)), -1) for word in cells.words]
        values = cells.spread(found, np.int8)

        def why(seat: int) -> InvalidValue:
            word = cells.at(seat)
            return InvalidValue(f"{quoted(word)} is unknown", suggest(word, offered))

        self._refuse(values < 0, name, why)
        return np.maximum(values, 0)

    def refuse_hands(
        self, errors: Array, names: Sequence[str], explain: Callable[[int, str, str], InvalidValue]
    ) -> None:
        """Report the seats with an error. `explain` is given it, the hand and the notation."""
        batch, columns = self.checker.batch, [self.of_seats[name] for name in names]
        hint = self.other_game_hint

        def wording(seat: int) -> tuple[str, str]:
            text = " / ".join(filter(None, (column[seat].as_py() for column in columns)))
            bad = explain(errors[seat], text, batch.rules_of(batch.deal_of[seat]).notation)
            return f"{batch.player(seat)}'s hand {quoted(text)} {bad.cause}", hint(text) or bad.fix

        self.checker.in_seats(errors > 0, wording)

    def _refuse(
        self, wrong: Mask, name: str, why: Callable[[int], InvalidValue], lines: Array | None = None
    ) -> None:
        batch = self.checker.batch

        def wording(seat: int) -> tuple[str, str]:
            return f"{batch.player(seat)}'s {name} {why(seat).cause}", why(seat).fix

        self.checker.in_seats(wrong, wording, lines=lines)
