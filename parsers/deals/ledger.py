"""Results that are worked out from other amounts: a ledger's, and those of running totals."""

from dataclasses import replace

import numpy as np

from scorepad.cells.batch import Cells
from scorepad.schemas import arrays
from scorepad.schemas.arrays import Array
from scorepad.schemas.deals import Deals
from scorepad.schemas.money import NO_AMOUNT

LEDGER_COLUMNS = ("buy_in", "rebuy", "cash_out")
ON_TABLE = "money on the table"
CARRIED = "total before"
IN_LEDGER = "in a ledger"
WORKING_COLUMNS = (ON_TABLE, CARRIED, IN_LEDGER)
"""Columns that a shape makes, and that no header names."""
PAID_IN, TAKEN_OUT = ("buy_in", "rebuy"), ("cash_out", ON_TABLE)
RUNNING_TOTALS = "running-totals"
"""The name of that shape."""
FEWEST_ROWS = 5
"""Fewer rows than this say too little of how they change."""


def _blank_as_zero(amounts: Array) -> Array:
    return np.where(amounts == NO_AMOUNT, 0, amounts)


def results(cells: Cells) -> Array | None:
    """Each seat's result, however it is written; None where there is no column for one."""
    if "buy_in" in cells.of_seats:
        return row_results(cells)
    if "result" not in cells.of_seats:
        return None
    batch = cells.checker.batch
    lines = batch.deals["result_line"]
    result = cells.amounts("result", lines[batch.deal_of] if lines.any() else None)
    return less_carried(cells, result) if CARRIED in cells.of_seats else result


def row_results(cells: Cells) -> Array:
    """What each row took out, minus what it paid in."""
    names = [name for name in (*PAID_IN, *TAKEN_OUT) if name in cells.of_seats]
    amounts = {name: _blank_as_zero(cells.amounts(name)) for name in names}
    cause, fix = "a buy-in or cash-out is negative", "write both without a sign"
    cells.checker.in_seats(np.min(list(amounts.values()), axis=0) < 0, lambda _: (cause, fix))
    return np.sum([-each if name in PAID_IN else each for name, each in amounts.items()], axis=0)


def less_carried(cells: Cells, totals: Array) -> Array:
    """Each running total minus the one before it."""
    return np.where(totals == NO_AMOUNT, NO_AMOUNT, totals - _blank_as_zero(cells.amounts(CARRIED)))


def one_seat_each(batch: Deals) -> Deals:
    """A ledger may give a player several rows. They add up to one result."""
    keys = batch.deal_of << 32 | batch.seats["player"]
    _, first, same = np.unique(keys, return_index=True, return_inverse=True)
    order = np.argsort(first)
    results = batch.seats["result"]
    totals = arrays.sum_by(same, _blank_as_zero(results), len(first))
    totals[same[results == NO_AMOUNT]] = NO_AMOUNT
    sizes = np.bincount(batch.deal_of[first], minlength=len(batch))
    seat = arrays.ranges(np.ones(len(batch), int), sizes)
    seats = batch.seats.take(first[order]).replace(result=totals[order], seat=seat)
    if batch.seats.has("rake"):
        rake = arrays.sum_by(same, _blank_as_zero(batch.seats["rake"]), len(first))
        is_written = np.bincount(same, batch.seats["rake"] != NO_AMOUNT) > 0
        seats = seats.replace(rake=np.where(is_written, rake, NO_AMOUNT)[order])
    return replace(batch, deals=batch.deals.replace(size=sizes), seats=seats)


def change_little(rows: Array) -> bool:
    """Whether there are enough rows to tell, and they change far less than their size."""
    is_enough = len(rows) >= FEWEST_ROWS and bool(rows.any())
    return is_enough and change_ratio(rows) < _usual_least_ratio(rows)


def change_ratio(rows: Array) -> float:
    """The squared changes from row to row over the squared rows.

    This is the Durbin-Watson statistic. It is near 2 for independent results, and near 0 for
    their running totals.
    """
    sizes = rows.astype(float)
    return float((np.diff(sizes, axis=0) ** 2).sum() / (sizes**2).sum())


def _usual_least_ratio(rows: Array) -> float:
    """What honest sheets stay above. More rows and more players keep their ratio nearer to 2."""
    free_amounts = np.count_nonzero(rows) - len(rows)
    return min(0.03 * free_amounts, 0.065 * len(rows), 0.7)
