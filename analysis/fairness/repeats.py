"""The tests for cards that come again to other players, as from a deck that was not shuffled."""

from collections.abc import Iterator
from functools import cache
from itertools import product
from math import comb, factorial, prod

import numpy as np

from scorepad.analysis.fairness.counts import ShuffleTest
from scorepad.analysis.fairness.sample import ShuffleSample, UsableDeals
from scorepad.analysis.fairness.tail_odds import poisson_at_least
from scorepad.schemas import hashing
from scorepad.schemas.arrays import Array
from scorepad.scoring.fairness import RANK_COUNT, SUIT_COUNT, deck_size

SAME_HAND, SAME_DEAL = "same hand again", "same deal again"


def repeat_tests(usable: UsableDeals) -> Iterator[ShuffleTest]:
    """Hands that were not shown count towards what is expected, so hiding some flags nothing."""
    for name, sample, count in (
        (SAME_HAND, usable.for_suits, _same_hands),
        (SAME_DEAL, usable.for_ranks, _same_deals),
    ):
        if sample.offer.can_repeat and len(sample.sizes) > 1:
            observed, expected = count(sample)
            if expected:
                p_value = poisson_at_least(expected, observed)
                yield ShuffleTest(None, name, len(sample.sizes), observed, expected, p_value)


def _distinct(values: Array) -> int:
    return len(values) - int((np.diff(np.sort(values)) == 0).sum())


def _pairs(counts: Array) -> int:
    """How many pairs can be made within each of some groups, in all."""
    return int((counts.astype(np.int64) * (counts - 1)).sum()) // 2


def _same_hands(sample: ShuffleSample) -> tuple[int, float]:
    """How often a hand, suits and all, came to one more player; and how often it should."""
    known = sample.holdings.cards != 0
    hands, players = sample.holdings.cards[known], sample.players[known]
    observed = _distinct(hashing.combine(hands, players)) - _distinct(hands)
    of_one_player, of_one_deal = _pairs(np.bincount(sample.players)), _pairs(sample.sizes)
    pairs = comb(len(sample.players), 2) - of_one_player - of_one_deal
    return observed, pairs / comb(deck_size(0), sample.offer.hand_size)


def _same_deals(sample: ShuffleSample) -> tuple[int, float]:
    """The same for all the hands of a deal, by ranks alone, so that it needs no suits."""
    ranks = sample.holdings.ranks
    is_whole = sample.total(ranks == 0) == 0
    by_anyone = sample.total(hashing.mix(ranks))[is_whole]
    by_name = sample.total(hashing.combine(ranks, sample.players))[is_whole]
    expected = sum(
        comb(deals, 2) * factorial(size) * _chance_of_same_ranks(size, sample.offer.hand_size)
        for size, deals in enumerate(np.bincount(sample.sizes).tolist())
        if deals
    )
    return _distinct(by_name) - _distinct(by_anyone), expected


@cache
def _chance_of_same_ranks(players: int, hand_size: int) -> float:
    """The chance that two deals give each seat the same ranks.

    That is the sum of the squared chances of all deals, which is built up a rank at a time. The
    table holds the sum so far, by how many cards each seat has.
    """
    deck = deck_size(0)
    # A seat that takes all the rest of the deck has no choice.
    seats = min(players, (deck - 1) // hand_size)
    table = np.zeros((hand_size + 1,) * seats)
    table[(0,) * seats] = 1
    shares = [s for s in product(range(SUIT_COUNT + 1), repeat=seats) if sum(s) <= SUIT_COUNT]
    for _ in range(RANK_COUNT):
        before, table = table, np.zeros_like(table)
        for share in shares:
            ways = prod(comb(SUIT_COUNT - sum(share[:seat]), share[seat]) for seat in range(seats))
            source = tuple(slice(hand_size + 1 - taken) for taken in share)
            table[tuple(slice(taken, None) for taken in share)] += ways**2 * before[source]
    deals = prod(comb(deck - seat * hand_size, hand_size) for seat in range(seats))
    return float(table[(hand_size,) * seats]) / deals**2
