"""Rows of totals in a score sheet. They sum to zero like any deal, and must never count as one."""

from contextlib import suppress

import numpy as np

from scorepad.parsers.rows import Rows
from scorepad.schemas.arrays import Array, Mask, Words
from scorepad.schemas.errors import BadValue
from scorepad.schemas.money import amount_text, parse_amount
from scorepad.schemas.problems import Problem


def amounts_of(table: Rows, columns: list[str]) -> Array:
    """By row and player. A cell that is no amount is 0 here, and an error later."""

    def value(text: str) -> int:
        with suppress(BadValue):
            return parse_amount(text).value
        return 0

    cells = (Words.of(table.cells[name]) for name in columns)
    return np.column_stack(
        [each.spread([value(w) for w in each.words], np.int64) for each in cells]
    )


def sums_above(amounts: Array, is_total: Mask) -> tuple[Array, Array]:
    """For each row, the sums of the deals above it: of all, and of those since the last totals."""
    deals = amounts * ~is_total[:, None]
    every = np.cumsum(deals, axis=0) - deals
    last_total = np.maximum.accumulate(np.arange(len(amounts)) * np.roll(is_total, 1))
    return every, every - every[last_total]


def adds_up(amounts: Array, is_total: Mask) -> Mask:
    """The rows that equal the sums of two or more rows above."""
    every, recent = sums_above(amounts, is_total)
    equal = (amounts == every).all(axis=1) | (amounts == recent).all(axis=1)
    return equal & amounts.any(axis=1) & (amounts != np.roll(amounts, 1, axis=0)).any(axis=1)


def check_totals(
    file: str, lines: Array, amounts: Array, is_total: Mask, checked: Mask, players: list[str]
) -> list[Problem]:
    """A warning for the first row of totals that the rows above do not bear out."""
    every, recent = sums_above(amounts, is_total)
    wrong = checked & (amounts != every).any(axis=1) & (amounts != recent).any(axis=1)
    for row in np.flatnonzero(wrong & every.any(axis=1))[:1]:
        player = int((amounts[row] != every[row]).argmax())
        written, found = amount_text(amounts[row, player]), amount_text(every[row, player])
        cause = f"the totals row gives {players[player]} {written}, and the rows above {found}"
        return [Problem("warning", file, int(lines[row]), cause, "the rows count: check them")]
    return []
