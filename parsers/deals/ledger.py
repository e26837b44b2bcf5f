"""A cash ledger's buy-ins and cash-outs as one result for each player."""

from dataclasses import replace

import numpy as np

from scorepad.parsers.cells.batch import Cells
from scorepad.schemas import arrays
from scorepad.schemas.arrays import Array
from scorepad.schemas.deals import Deals
from scorepad.schemas.money import NO_AMOUNT

LEDGER_COLUMNS = ("buy_in", "rebuy", "cash_out")


def row_results(cells: Cells) -> Array:
    """What each row took out, less what it paid in. A blank is zero."""
    amounts = np.stack([cells.amounts(name) for name in LEDGER_COLUMNS if name in cells.of_seats])
    amounts[amounts == NO_AMOUNT] = 0
    cause, fix = "a buy-in or cash-out is negative", "write both without a sign"
    cells.checker.in_seats(amounts.min(axis=0) < 0, lambda _: (cause, fix))
    return amounts[-1] - amounts[:-1].sum(axis=0)


def one_seat_each(batch: Deals) -> Deals:
    """A ledger may give a player several rows. They add up to one result."""
    keys = batch.deal_of << 32 | batch.seats["player"]
    _, first, same = np.unique(keys, return_index=True, return_inverse=True)
    order = np.argsort(first)
    totals = arrays.sum_by(same, batch.seats["result"], len(first))[order]
    sizes = np.bincount(batch.deal_of[first], minlength=len(batch))
    seat = arrays.ranges(np.ones(len(batch), int), sizes)
    seats = batch.seats.take(first[order]).replace(result=totals, seat=seat)
    return replace(batch, deals=batch.deals.replace(size=sizes), seats=seats)
