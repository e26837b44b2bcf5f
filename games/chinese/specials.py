"""Whether 13 cards bear out a declared special, however they were written down."""

from functools import cache
from itertools import product

import numpy as np

from scorepad.schemas.arrays import Array, Mask
from scorepad.schemas.cards import ACE, UNSEEN
from scorepad.schemas.deals import Declared
from scorepad.scoring.strength import CardSum

_CODES = np.arange(UNSEEN)
_rank_counts = CardSum(1 << 4 * np.minimum(_CODES & 15, ACE))
_suit_counts = CardSum(1 << 4 * (_CODES >> 4))
_ONE_OF_EACH_RANK = sum(1 << 4 * rank for rank in range(13))

NEEDS = {
    Declared.SIX_PAIRS: "six pairs and an odd card",
    Declared.THREE_STRAIGHTS: "runs of 5, 5 and 3",
    Declared.THREE_FLUSHES: "5, 5 and 3 cards each of one suit, with the suits written",
    Declared.COMPLETE_STRAIGHT: "one card of each rank",
}


@cache
def _three_straights() -> list[int]:
    def runs(length: int) -> list[int]:
        ladder = [ACE, *range(13)]
        return [sum(1 << 4 * r for r in ladder[low : low + length]) for low in range(15 - length)]

    return [sum(rows) for rows in product(runs(5), runs(5), runs(3))]


def holds(special: Declared, cards: Array) -> Mask:
    if special == Declared.THREE_FLUSHES:
        suits = [1 << 4 * suit for suit in range(4)]
        ways = [5 * a + 5 * b + 3 * c for a, b, c in product(suits, repeat=3)]
        return np.isin(_suit_counts(cards), ways)
    counts = _rank_counts(cards)
    if special == Declared.THREE_STRAIGHTS:
        return np.isin(counts, _three_straights())
    if special == Declared.SIX_PAIRS:
        return np.bitwise_count(counts & _ONE_OF_EACH_RANK) == 1
    return counts == _ONE_OF_EACH_RANK
