"""What a game offers for testing the shuffle: the cards that are seen whatever the play."""

from collections.abc import Callable
from math import comb
from typing import NamedTuple

import numpy as np

from scorepad.schemas.arrays import Array, Mask
from scorepad.schemas.cards import RANKS, SUITS
from scorepad.schemas.deals import Deals
from scorepad.scoring.deck import card_bits, rank_counts

RANK_COUNT, SUIT_COUNT = len(RANKS), len(SUITS)


class Holdings(NamedTuple):
    """Each hand as two numbers, in which the order of its cards is lost."""

    ranks: Array
    """How many it has of each rank, in four bits apiece. It is 0 if the hand was not shown."""
    cards: Array
    """A bit for each card, 13 to a suit. It is 0 unless every suit is known."""

    @classmethod
    def of(cls, cards: Array) -> "Holdings":
        bits = card_bits(cards)
        return cls(rank_counts(cards), np.where(np.bitwise_count(bits) == cards.shape[1], bits, 0))

    def select(self, rows: Array) -> "Holdings":
        return Holdings(self.ranks[rows], self.cards[rows])

    def of_rank(self, rank: int) -> Array:
        """How many cards of that rank each hand has."""
        return self.ranks >> 4 * rank & 15

    def of_suit(self, suit: int) -> Array:
        """The ranks that each hand has in that suit, as a bit apiece."""
        return self.cards >> RANK_COUNT * suit & (1 << RANK_COUNT) - 1


class Trait(NamedTuple):
    """Something to count in a hand, such as its aces."""

    name: str
    in_each: Callable[[Holdings], Array]
    odds: Callable[[int], tuple[float, ...]]
    """For a deck's lowest rank, the chance that a fair hand counts 0, 1, 2 and so on."""
    needs_suits: bool = False


class DealtCards(NamedTuple):
    """The cards of one batch."""

    holdings: Holdings
    """One for each seat."""
    lowest_ranks: Array
    """For each deal, the lowest rank of its deck."""
    looks_sorted: Mask | None = None
    """Where a card is known by its place: the seats whose cards seem to have been rearranged."""
    looks_dealt: Mask | None = None
    """And those whose cards plainly were not."""


class ShuffleEvidence(NamedTuple):
    """What a game offers to `fairness`."""

    dealt_cards: Callable[[Deals], DealtCards]
    hand_size: int
    """How many of each player's cards are used."""
    label: str = ""
    """It follows the name of each test, to say which cards those are."""
    made_hands: tuple[Trait, ...] = ()
    is_optional: bool = False
    """A table may choose not to write these cards down."""
    can_repeat: bool = False
    """A hand has so many cards that to meet it again says something."""


def deck_size(lowest_rank: int) -> int:
    """The number of cards in a deck whose lowest rank is this, counting two as 0."""
    return SUIT_COUNT * (RANK_COUNT - lowest_rank)


def drawing_odds(wanted: int, drawn: int, deck: int) -> tuple[float, ...]:
    """The chance of 0, 1, 2 or more of a deck's wanted cards among those that are drawn."""
    return tuple(
        comb(wanted, found) * comb(deck - wanted, drawn - found) / comb(deck, drawn)
        for found in range(min(wanted, drawn) + 1)
    )
