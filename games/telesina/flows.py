"""Who paid whom in a Telesina deal: each pot's contributors pay its winners in proportion."""

from itertools import combinations

import numpy as np

from scorepad.games.telesina.chips import chip_rate
from scorepad.games.telesina.scoring import TelesinaOutcome
from scorepad.schemas.arrays import to_arrow
from scorepad.schemas.results import AMOUNT
from scorepad.scoring.outcome import ResultRows


def pair_nets(outcome: TelesinaOutcome) -> ResultRows:
    """Each pair of each deal once, with what the first player gains from the second.

    A share of a split pot need not be whole cents. What rounding leaves over goes into each
    player's pair with the main pot's first winner, so that a player's pairs sum to their net
    before rake.
    """
    grid, batch = outcome.grid, outcome.deals
    gains = np.zeros((grid.width, grid.width, grid.count), np.int64)
    anchor = np.zeros(grid.count, int)
    for pots in reversed(outcome.pots):
        takes = pots.wins[:, None] * pots.paid[None]
        split = np.flatnonzero(pots.wins.sum(axis=0) > 1)
        won = pots.won[:, None, split].astype(object)
        takes[:, :, split] = won * pots.paid[None, :, split] // pots.amount[split]
        gains[:, :, pots.deals] += takes - takes.transpose(1, 0, 2)
        anchor[pots.deals] = pots.wins.argmax(axis=0)

    times, over = chip_rate(batch)
    if (times != over).any():
        sizes = np.abs(gains).astype(object) * times * 2 + over
        gains = np.sign(gains) * (sizes // (2 * over)).astype(np.int64)
    left = grid.spread(outcome.before_rake) - gains.sum(axis=1)
    deals = np.arange(grid.count)
    gains[:, anchor, deals] += left
    gains[anchor, :, deals] -= left.T

    first, second = np.array(list(combinations(range(grid.width), 2))).T
    deal, pair = np.nonzero(grid.present[second].T)
    first, second = first[pair], second[pair]
    seats = {"player": batch.starts[deal] + first, "opponent": batch.starts[deal] + second}
    return ResultRows(deal, seats, {"net": to_arrow(gains[first, second, deal], AMOUNT)})
