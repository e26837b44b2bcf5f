"""Rows of totals in a score sheet. They sum to zero like any deal, and must never count as one."""

from contextlib import suppress

import numpy as np
import pyarrow.compute as pc

from scorepad.parsers.tables.rows import Rows
from scorepad.schemas import arrays
from scorepad.schemas.arrays import Array, Mask, Words
from scorepad.schemas.errors import InvalidValue
from scorepad.schemas.money import amount_text, parse_amount
from scorepad.schemas.problems import Problem


def amounts_of(table: Rows, columns: list[str]) -> Array:
    """By row and player. A cell that is no amount is 0 here, and an error later."""

    def value(text: str) -> int:
        with suppress(InvalidValue):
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


def unnamed_totals(table: Rows, amounts: Array, passed_over: Mask, is_total: Mask) -> Mask:
    """The rows that add up two or more deals above them, and that nothing marks as a deal.

    A date marks a deal, and so does a label like the one above. Where rows have no labels, only
    the last of a block is in doubt: elsewhere a deal often equals the sum so far by chance.
    """
    filled, opens = np.count_nonzero(amounts, axis=1) > 0, table.filled("date", "session")
    in_doubt = np.append(opens | ~filled, True)[1:]
    if "deal" in table.cells:
        shapes = pc.replace_substring_regex(table.cells["deal"], r"\d+", "0")
        in_doubt = arrays.changes(shapes) & ~arrays.matches(shapes, "^0")
    elif "session" in table.cells:
        in_doubt |= opens
    if "date" in table.cells:
        in_doubt &= ~arrays.matches(table.cells["date"], r"\d") | table.filled("deal")
    in_doubt &= filled & ~passed_over

    found = np.zeros(len(amounts), bool)
    # The deals so far: all of them, those since the last totals, and those of this session.
    sums, deals = np.zeros((3, amounts.shape[1]), np.int64), np.zeros(3, int)
    for row in range(np.flatnonzero(in_doubt).max(initial=-1) + 1):
        found[row] = in_doubt[row] and ((sums == amounts[row]).all(axis=1) & (deals > 1)).any()
        if found[row] or is_total[row]:
            sums[1], deals[1] = 0, 0
        elif filled[row]:
            if opens[row]:
                sums[2], deals[2] = 0, 0
            sums += amounts[row]
            deals += 1
    return found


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
