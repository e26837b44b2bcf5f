"""Whether 13 cards bear out a declared special, however they were written down."""

from functools import cache
from itertools import product

import numpy as np

from scorepad.schemas.arrays import Array, Mask
from scorepad.schemas.cards import ACE, UNSEEN
from scorepad.scoring.strength import CardSum

_CODES = np.arange(UNSEEN)
# These count a hand's cards of each rank, or of each suit, in four bits apiece.
_rank_counts = CardSum(1 << 4 * np.minimum(_CODES & 15, ACE))
_suit_counts = CardSum(1 << 4 * (_CODES >> 4))
_ONE_OF_EACH_RANK = sum(1 << 4 * rank for rank in range(13))


@cache
def _three_runs() -> list[int]:
    """The counts of ranks that runs of 5, 5 and 3 can have."""

    def runs(length: int) -> list[int]:
        ladder = [ACE, *range(13)]
        return [sum(1 << 4 * r for r in ladder[low : low + length]) for low in range(15 - length)]

    return [sum(rows) for rows in product(runs(5), runs(5), runs(3))]


def six_pairs(cards: Array) -> Mask:
    """Only one rank comes an odd number of times."""
    return np.bitwise_count(_rank_counts(cards) & _ONE_OF_EACH_RANK) == 1


def three_straights(cards: Array) -> Mask:
    return np.isin(_rank_counts(cards), _three_runs())


def three_flushes(cards: Array) -> Mask:
    suits = [1 << 4 * suit for suit in range(4)]
    ways = [5 * a + 5 * b + 3 * c for a, b, c in product(suits, repeat=3)]
    return np.isin(_suit_counts(cards), ways)


def complete_straight(cards: Array) -> Mask:
    return _rank_counts(cards) == _ONE_OF_EACH_RANK
