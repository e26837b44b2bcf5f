"""Testing the shuffle in Chinese Poker: whole hands, and the exact odds of what they can make.

A hand has whatever five of its 13 cards could make, however it was set.
"""

from collections.abc import Callable
from functools import reduce
from math import comb

import numpy as np
from numpy.polynomial import Polynomial

from scorepad.games.rows.comparing import MAX_PLAYERS
from scorepad.schemas.arrays import Array, Mask
from scorepad.schemas.cards import ACE, HAND_SIZE
from scorepad.schemas.deals import Deals
from scorepad.scoring.deck import DECK_SIZE, ONE_OF_EACH_RANK, ranks_held_at_least
from scorepad.scoring.fairness import (
    RANK_COUNT,
    SUIT_COUNT,
    DealtCards,
    Holdings,
    ShuffleEvidence,
    Trait,
)

_FIVE = 5
_WHOLE_DECK = (1 << DECK_SIZE) - 1


def dealt_cards(batch: Deals) -> DealtCards:
    """Four players hold the whole deck, so one hand that is not shown is known from the others."""
    ranks, cards = Holdings.of(batch.seats["cards"])
    hidden = ranks == 0
    is_known = (batch.deals["size"] == MAX_PLAYERS) & (batch.total(hidden) == 1)
    if len(seats := np.flatnonzero(hidden & is_known[batch.deal_of])):
        deals = batch.deal_of[seats]
        ranks[seats] = SUIT_COUNT * ONE_OF_EACH_RANK - batch.total(ranks)[deals]
        rest = _WHOLE_DECK - batch.total(cards)[deals]
        cards[seats] = np.where(np.bitwise_count(rest) == HAND_SIZE, rest, 0)
    return DealtCards(Holdings(ranks, cards), np.zeros(len(batch), np.uint8))


def _has_run(ranks: Array, bits_each: int = 1) -> Mask:
    """Whether five ranks follow one another, with an ace high or low."""
    ladder = ranks << bits_each | ranks >> bits_each * ACE
    return reduce(np.bitwise_and, (ladder >> bits_each * step for step in range(_FIVE))) != 0


def _straight(hands: Holdings) -> Mask:
    return _has_run(ranks_held_at_least(hands.ranks, 1), bits_each=4)


def _flush(hands: Holdings) -> Mask:
    lengths = (np.bitwise_count(hands.of_suit(suit)) for suit in range(SUIT_COUNT))
    return reduce(np.maximum, lengths) >= _FIVE


def _full_house(hands: Holdings) -> Mask:
    trips, pairs = (ranks_held_at_least(hands.ranks, times) for times in (3, 2))
    return (trips != 0) & (np.bitwise_count(pairs) >= 2)


def _four_of_a_kind(hands: Holdings) -> Mask:
    return ranks_held_at_least(hands.ranks, 4) != 0


def _straight_flush(hands: Holdings) -> Mask:
    return reduce(np.logical_or, (_has_run(hands.of_suit(suit)) for suit in range(SUIT_COUNT)))


def _ways(among: int, least: int, most: int) -> Polynomial:
    """The coefficient of x**n is the number of ways to take n cards, within these bounds.

    Multiplying such polynomials, one for each rank or suit, counts whole hands.
    """
    return Polynomial([comb(among, taken) if taken >= least else 0 for taken in range(most + 1)])


def _made_hand(
    name: str, holds: Callable[[Holdings], Mask], ways_without: Polynomial, needs_suits: bool
) -> Trait:
    without = float(ways_without.coef[HAND_SIZE]) / comb(DECK_SIZE, HAND_SIZE)
    return Trait(f"hands with {name}", holds, lambda lowest: (without, 1 - without), needs_suits)


def _made_hands() -> tuple[Trait, ...]:
    sets = np.arange(1 << RANK_COUNT)
    without_run = Polynomial(np.bincount(np.bitwise_count(sets[~_has_run(sets)])))
    no_straight = without_run(_ways(SUIT_COUNT, 1, 4))
    no_flush = _ways(RANK_COUNT, 0, _FIVE - 1) ** SUIT_COUNT
    no_trips = _ways(SUIT_COUNT, 0, 2) ** RANK_COUNT
    lone_trips = RANK_COUNT * _ways(SUIT_COUNT, 3, 4) * _ways(SUIT_COUNT, 0, 1) ** (RANK_COUNT - 1)
    no_quads = _ways(SUIT_COUNT, 0, 3) ** RANK_COUNT
    return (
        _made_hand("a straight", _straight, no_straight, needs_suits=False),
        _made_hand("a flush", _flush, no_flush, needs_suits=True),
        _made_hand("a full house", _full_house, no_trips + lone_trips, needs_suits=False),
        _made_hand("four of a kind", _four_of_a_kind, no_quads, needs_suits=False),
        _made_hand("a straight flush", _straight_flush, without_run**SUIT_COUNT, needs_suits=True),
    )


EVIDENCE = ShuffleEvidence(dealt_cards, HAND_SIZE, made_hands=_made_hands(), can_repeat=True)
