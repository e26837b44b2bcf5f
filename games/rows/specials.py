"""Measures of 13 cards, however they were written down, from which a special's test is made."""

from functools import cache
from itertools import product

import numpy as np

from scorepad.schemas.arrays import Array, Mask, among_sorted
from scorepad.schemas.cards import ACE, RANKS, SUITLESS, UNSEEN
from scorepad.scoring.strength import CardSum

_CODES = np.arange(UNSEEN)
# These count a hand's cards of each rank, or of each suit, in four bits apiece.
_rank_counts = CardSum(1 << 4 * np.minimum(_CODES & 15, ACE))
_suit_counts = CardSum(1 << 4 * (_CODES >> 4))
# This gives each card a bit of its own, and a card without a suit none.
_card_bits = CardSum((1 << 13 * (_CODES >> 4) + np.minimum(_CODES & 15, ACE))[:SUITLESS])
_ONE_OF_EACH_RANK = sum(1 << 4 * rank for rank in range(13))


def _runs(length: int) -> list[list[int]]:
    """The ranks of each run, with the ace high or low."""
    ladder = [ACE, *range(13)]
    return [ladder[low : low + length] for low in range(15 - length)]


@cache
def _three_runs() -> list[int]:
    """The counts of ranks that runs of 5, 5 and 3 can have."""

    def runs(length: int) -> list[int]:
        return [sum(1 << 4 * rank for rank in run) for run in _runs(length)]

    return [sum(rows) for rows in product(runs(5), runs(5), runs(3))]


@cache
def _three_suited_runs() -> Array:
    """The cards, as bits, of suited runs of 5, 5 and 3 that share no card; lowest first."""

    def runs(length: int) -> Array:
        in_spades = [sum(1 << rank for rank in run) for run in _runs(length)]
        return np.array([run << 13 * suit for run in in_spades for suit in range(4)])

    hands = (runs(5)[:, None, None] | runs(5)[:, None] | runs(3)).ravel()
    return np.sort(hands[np.bitwise_count(hands) == 13])


def ranks_held(cards: Array, at_least: int) -> Array:
    """How many ranks come at least so many times."""
    # Topped up like this, just those counts reach 8, which is the highest of their four bits.
    topped_up = _rank_counts(cards) + (8 - at_least) * _ONE_OF_EACH_RANK
    return np.bitwise_count(topped_up & 8 * _ONE_OF_EACH_RANK)


def pairs(cards: Array) -> Array:
    """How many pairs there are, where four alike are two."""
    return ranks_held(cards, 2) + ranks_held(cards, 4)


def has_trips(cards: Array) -> Mask:
    """Some rank comes exactly three times."""
    return ranks_held(cards, 3) > ranks_held(cards, 4)


def between(cards: Array, lowest: str, highest: str) -> Array:
    """How many cards have one of these two ranks, or one between them."""
    ranks = cards & 15
    return ((ranks >= RANKS.index(lowest)) & (ranks <= RANKS.index(highest))).sum(axis=1)


def all_in_suits(cards: Array, *suits: int) -> Mask:
    return np.asarray(np.isin(cards >> 4, suits).all(axis=1))


def has_suits_of(cards: Array, *lengths: int) -> Mask:
    """The cards part into groups of these lengths, each of one suit. A suit may serve twice."""
    ways = product([1 << 4 * suit for suit in range(4)], repeat=len(lengths))
    return np.isin(_suit_counts(cards), np.array(list(ways)) @ lengths)


def is_three_runs(cards: Array) -> Mask:
    return np.isin(_rank_counts(cards), _three_runs())


def is_three_suited_runs(cards: Array) -> Mask:
    return among_sorted(_card_bits(cards), _three_suited_runs())
