"""Measures of 13 cards, however they were written down, from which a special's test is made."""

from functools import cache
from itertools import product

import numpy as np

from scorepad.schemas.arrays import Array, Mask, among_sorted
from scorepad.schemas.cards import ACE, RANKS, UNSEEN
from scorepad.scoring.deck import card_bits, rank_counts, ranks_held_at_least
from scorepad.scoring.strength import CardSum

_suit_counts = CardSum(1 << 4 * (np.arange(UNSEEN) >> 4))
"""Counts a hand's cards of each suit, in four bits apiece."""


def _runs(length: int) -> list[list[int]]:
    """The ranks of each run, with the ace high or low."""
    ladder = [ACE, *range(13)]
    return [ladder[low : low + length] for low in range(15 - length)]


@cache
def _three_runs() -> Array:
    """The counts of ranks that runs of 5, 5 and 3 can have, lowest first."""

    def runs(length: int) -> list[int]:
        return [sum(1 << 4 * rank for rank in run) for run in _runs(length)]

    return np.sort([sum(rows) for rows in product(runs(5), runs(5), runs(3))])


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
    return np.bitwise_count(ranks_held_at_least(rank_counts(cards), at_least))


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
    return among_sorted(_suit_counts(cards), np.sort(np.array(list(ways)) @ lengths))


def is_three_runs(cards: Array) -> Mask:
    return among_sorted(rank_counts(cards), _three_runs())


def is_three_suited_runs(cards: Array) -> Mask:
    return among_sorted(card_bits(cards), _three_suited_runs())
