"""The `seat` column of a table."""

import numpy as np

from scorepad.parsers.tables.rows import Rows
from scorepad.schemas import limits
from scorepad.schemas.arrays import Array, Mask, Words
from scorepad.schemas.errors import quoted
from scorepad.schemas.names import keyword
from scorepad.schemas.problems import DealProblem

_COMPASS = {
    word: number
    for number, name in enumerate(("north", "east", "south", "west"), 1)
    for word in (name, name[0])
}


def seat_numbers(rows: Rows) -> tuple[Array, Mask]:
    """Each row's seat, or 0; and the rows whose seat cannot be read."""
    if "seat" not in rows.cells:
        return np.zeros(len(rows.lines), np.int16), np.zeros(len(rows.lines), bool)

    def number(text: str) -> int:
        digits = text.strip().removesuffix(".0").casefold().removeprefix("seat").strip()
        if digits.isascii() and digits.isdigit() and len(digits) < 6:
            return int(digits) if 0 < int(digits) <= limits.PLAYERS_IN_A_RESULT else -1
        return _COMPASS.get(keyword(text), -1) if text else 0

    cells = Words.of(rows.cells["seat"])
    seats = cells.spread([number(word) for word in cells.words], np.int16)
    return np.maximum(seats, 0), seats < 0


def seat_problems(rows: Rows, deal_of: Array, seat: Array, unreadable: Mask) -> list[DealProblem]:
    problems = []
    for row in np.flatnonzero(unreadable).tolist():
        cause = f"there is no seat {quoted(rows.cells['seat'][row].as_py())}"
        problems.append(
            DealProblem(deal_of[row], rows.lines[row], cause, "use 1 to 6, or N, E, S, W")
        )
    same_deal = deal_of[1:] == deal_of[:-1]
    clash = same_deal & (seat[1:] > 0) & ((seat[1:] == seat[:-1]) | (seat[:-1] == 0))
    for row in np.flatnonzero(clash).tolist():
        if seat[row]:
            cause, fix = (
                f"two players have seat {seat[row]}",
                "check the seats and the deal's label",
            )
        else:
            cause, fix = "only some players have a seat", "give every seat, or none"
        problems.append(DealProblem(deal_of[row], rows.lines[row + bool(seat[row])], cause, fix))
    return problems
