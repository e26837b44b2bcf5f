"""Whether 13 cards bear out a declared special, however they were written down."""

from functools import cache
from itertools import product

import numpy as np

from scorepad.schemas.arrays import Array, Mask
from scorepad.schemas.cards import ACE, CLUBS, DIAMONDS, HEARTS, RANKS, SPADES, SUITLESS, UNSEEN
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
    """The cards, as bits, of suited runs of 5, 5 and 3 that share no card."""

    def runs(length: int) -> Array:
        in_spades = [sum(1 << rank for rank in run) for run in _runs(length)]
        return np.array([run << 13 * suit for run in in_spades for suit in range(4)])

    hands = (runs(5)[:, None, None] | runs(5)[:, None] | runs(3)).ravel()
    return hands[np.bitwise_count(hands) == 13]


def _ranks_held(cards: Array, at_least: int) -> Array:
    """How many ranks come at least so many times."""
    # Topped up like this, just those counts reach 8, which is the highest of their four bits.
    topped_up = _rank_counts(cards) + (8 - at_least) * _ONE_OF_EACH_RANK
    return np.bitwise_count(topped_up & 8 * _ONE_OF_EACH_RANK)


def _cards_between(cards: Array, lowest: str, highest: str) -> Array:
    ranks = cards & 15
    return ((ranks >= RANKS.index(lowest)) & (ranks <= RANKS.index(highest))).sum(axis=1)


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


def five_pairs_and_trips(cards: Array) -> Mask:
    """These are six pairs whose odd card is the third of its rank."""
    return six_pairs(cards) & (_ranks_held(cards, 3) > _ranks_held(cards, 4))


def four_trips(cards: Array) -> Mask:
    return _ranks_held(cards, 3) == 4


def one_colour(cards: Array) -> Mask:
    red, black = (np.isin(cards >> 4, suits) for suits in ((HEARTS, DIAMONDS), (CLUBS, SPADES)))
    return np.asarray(red.all(axis=1) | black.all(axis=1))


def all_small(cards: Array) -> Mask:
    return _cards_between(cards, "2", "8") == 13


def all_big(cards: Array) -> Mask:
    return _cards_between(cards, "8", "A") == 13


def three_quads(cards: Array) -> Mask:
    return _ranks_held(cards, 4) == 3


def three_straight_flushes(cards: Array) -> Mask:
    return np.isin(_card_bits(cards), _three_suited_runs())


def twelve_royals(cards: Array) -> Mask:
    return _cards_between(cards, "J", "A") >= 12


def suited_dragon(cards: Array) -> Mask:
    return np.isin(_suit_counts(cards), [13 << 4 * suit for suit in range(4)])
