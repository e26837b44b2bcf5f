"""Whether a deal's results look cut short by a stack that was not recorded."""

import numpy as np

from scorepad.schemas import arrays
from scorepad.schemas.arrays import Array, Mask
from scorepad.schemas.money import NO_AMOUNT
from scorepad.scoring.grid import SeatGrid
from scorepad.scoring.outcome import Outcome

CAUSE = "short-stack"
WORDS = "less changed hands than the cards call for, as if a stack that is not recorded ran out"


def fits(base: Outcome) -> Mask:
    """A loser paid less, the results balance but for rake, and the others bore the loss.

    Units are never cut short, so only results in money or chips can be.
    """
    batch = base.deals
    recorded, computed, allowed = batch.seats["result"], base.computed, base.allowance()
    possible = ~batch.any_seat((recorded == NO_AMOUNT) | ~base.is_after_rake)
    possible &= base.may_be_cut_short()
    if not possible.any():
        return possible
    recorded = np.where(recorded == NO_AMOUNT, 0, recorded)
    raked, slack = -batch.total(computed), batch.total(allowed)
    missing = -batch.total(recorded)
    possible &= (missing >= -slack) & (missing <= raked + slack)
    paid_less = (recorded - computed > allowed) & (recorded <= allowed)
    shrank = _between(recorded, computed, allowed)
    all_shrank = batch.any_seat(paid_less) & ~batch.any_seat(~shrank)
    return possible & (all_shrank | _one_paid_less(base, recorded, paid_less))


def _between(amounts: Array, bound: Array, slack: Array) -> Mask:
    """Which amounts lie between zero and their bound."""
    return (amounts >= np.minimum(bound, 0) - slack) & (amounts <= np.maximum(bound, 0) + slack)


def _one_paid_less(base: Outcome, recorded: Array, paid_less: Mask) -> Mask:
    """The deals in which each other player lacks only a part of what one loser owed them."""
    batch, pairs = base.deals, base.pair_rows()
    found = np.zeros(len(batch), bool)
    if pairs is None:
        return found
    first, second = pairs.seats["player"], pairs.seats["opponent"]
    taken, grid = arrays.to_numpy(pairs.columns["net"]), SeatGrid(batch)
    slack = base.allowance() + base.before_rake - base.net
    for place in range(grid.width):
        is_short = batch.positions == place
        owed = np.zeros(len(recorded), np.int64)
        owed[first[is_short[second]]] = taken[is_short[second]]
        owed[second[is_short[first]]] = -taken[is_short[first]]
        explained = np.where(is_short, paid_less, _between(base.net - recorded, owed, slack))
        found |= ~batch.any_seat(~explained) & grid.present[place]
    return found
