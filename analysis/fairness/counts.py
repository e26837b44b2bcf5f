"""The tests that count cards: in each player's hands, and among all that left the deck.

A hand that was not shown may have been hidden for what it held, as a surrendered one is. Leaving
it out would make its player look lucky. So it stays in, and is taken to hold whatever makes the
count least surprising.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from scorepad.analysis.fairness.sample import ShuffleSample, UsableDeals
from scorepad.analysis.fairness.tail_odds import Draws, mean, two_sided
from scorepad.schemas.arrays import Array
from scorepad.schemas.cards import ACE, RANKS, SUIT_NAMES, card, card_text
from scorepad.scoring.fairness import (
    RANK_COUNT,
    SUIT_COUNT,
    Holdings,
    ShuffleEvidence,
    Trait,
    deck_size,
    drawing_odds,
)

_HIGH_RANKS = range(RANKS.index("J"), RANK_COUNT)
NOTICEABLE = 0.2
"""A player has enough deals if an ace in this share more of their hands would be flagged."""


class ShuffleTest(NamedTuple):
    """One count beside what a fair shuffle would give."""

    player: int | None
    """An index into the run's names, or None for a test of the whole run."""
    test: str
    deals: int
    observed: int
    expected: float
    p_value: float


class _Hands(NamedTuple):
    """How many hands one player was dealt from each deck, and how many of those are known."""

    dealt: dict[int, int]
    """By the deck's lowest rank."""
    known: dict[int, int]

    def draws(self, trait: Trait) -> list[Draws]:
        return [Draws(times, trait.odds(deck)) for deck, times in self.dealt.items()]

    def expected(self, trait: Trait) -> float:
        return sum(times * mean(trait.odds(deck)) for deck, times in self.known.items())


def _hands_by_player(sample: ShuffleSample, needs_suits: bool) -> dict[int, _Hands]:
    found: dict[int, _Hands] = defaultdict(lambda: _Hands({}, {}))
    for deck in np.unique(sample.lowest_ranks).tolist():
        own = sample.for_each_hand(sample.lowest_ranks == deck)
        dealt = np.bincount(sample.players[own])
        known = np.bincount(sample.players[own], sample.known(needs_suits)[own])
        for player in np.flatnonzero(dealt).tolist():
            found[player].dealt[deck] = int(dealt[player])
            found[player].known[deck] = int(known[player])
    return found


def _any_ace(offer: ShuffleEvidence) -> Trait:
    @cache
    def odds(lowest: int) -> tuple[float, ...]:
        without = drawing_odds(SUIT_COUNT, offer.hand_size, deck_size(lowest))[0]
        return without, 1 - without

    return Trait("hands with an ace", lambda hands: hands.of_rank(ACE) > 0, odds)


def _traits(offer: ShuffleEvidence) -> Iterator[Trait]:
    def among(wanted: Callable[[int], int]) -> Callable[[int], tuple[float, ...]]:
        return cache(lambda low: drawing_odds(wanted(low), offer.hand_size, deck_size(low)))

    def high_cards(hands: Holdings) -> Array:
        return np.sum([hands.of_rank(rank) for rank in _HIGH_RANKS], axis=0)

    def suit_length(suit: int, hands: Holdings) -> Array:
        return np.bitwise_count(hands.of_suit(suit))

    yield Trait("aces", lambda hands: hands.of_rank(ACE), among(lambda lowest: SUIT_COUNT))
    if offer.hand_size > 1:
        # Exactly one ace in every hand is the fair number of aces, and is far from fair.
        yield _any_ace(offer)
    yield Trait("high cards", high_cards, among(lambda lowest: SUIT_COUNT * len(_HIGH_RANKS)))
    for suit, name in enumerate(SUIT_NAMES):
        odds = among(lambda lowest: RANK_COUNT - lowest)
        yield Trait(name, partial(suit_length, suit), odds, needs_suits=True)
    yield from offer.made_hands


def player_tests(usable: UsableDeals) -> Iterator[ShuffleTest]:
    """A test for each player and each thing that a hand may hold."""
    samples = {False: usable.for_ranks, True: usable.for_suits}
    players = {suits: _hands_by_player(sample, suits) for suits, sample in samples.items()}
    for trait in _traits(usable.for_ranks.offer):
        sample = samples[trait.needs_suits]
        totals = np.bincount(sample.players, trait.in_each(sample.holdings))
        for player, hands in players[trait.needs_suits].items():
            if known := sum(hands.known.values()):
                draws, observed = hands.draws(trait), int(totals[player])
                hidden = sum(hands.dealt.values()) - known
                most = observed + hidden * max(len(each.odds) - 1 for each in draws)
                name, p_value = trait.name + sample.offer.label, two_sided(draws, observed, most)
                yield ShuffleTest(player, name, known, observed, hands.expected(trait), p_value)


def enough_hands(sample: ShuffleSample, threshold: float) -> dict[int, bool]:
    """For each player, whether a gross favour would be flagged."""
    trait, is_enough = _any_ace(sample.offer), {}
    for player, hands in _hands_by_player(sample, needs_suits=False).items():
        dealt, known = sum(hands.dealt.values()), sum(hands.known.values())
        favoured = min(round(hands.expected(trait) + NOTICEABLE * known), known)
        is_enough[player] = two_sided(hands.draws(trait), favoured, dealt) <= threshold
    return is_enough


def deck_tests(usable: UsableDeals) -> Iterator[ShuffleTest]:
    """How often each rank and each card left the deck, in the deals that leave some behind."""
    deck = _Deck(usable.for_ranks, needs_suits=False)
    for rank in deck.ranks:
        yield deck.test(f"rank {RANKS[rank]}", rank, SUIT_COUNT, deck.holdings.of_rank(rank))
    deck = _Deck(usable.for_suits, needs_suits=True)
    for suit in range(SUIT_COUNT):
        held = deck.holdings.of_suit(suit).astype(np.uint16)
        for rank in deck.ranks:
            yield deck.test(f"card {card_text(card(rank, suit))}", rank, 1, held >> rank & 1)


class _KindOfDeal(NamedTuple):
    lowest_rank: int
    size: int
    deals: int
    known_hands: int


class _Deck:
    """The cards of one deal depend on each other, so here a draw is a whole deal."""

    def __init__(self, sample: ShuffleSample, needs_suits: bool) -> None:
        self._offer = sample.offer
        in_deck = SUIT_COUNT * (RANK_COUNT - sample.lowest_ranks)
        sample = sample.only(sample.sizes * self._offer.hand_size < in_deck)
        self.holdings = sample.holdings
        known = sample.total(sample.known(needs_suits))
        self._kinds = []
        for lowest in np.unique(sample.lowest_ranks).tolist():
            for size in np.unique(sample.sizes).tolist():
                own = (sample.lowest_ranks == lowest) & (sample.sizes == size)
                if deals := int(own.sum()):
                    self._kinds.append(_KindOfDeal(lowest, size, deals, int(known[own].sum())))
        lowest_ranks = [kind.lowest_rank for kind in self._kinds if kind.known_hands]
        self.ranks = range(min(lowest_ranks, default=RANK_COUNT), RANK_COUNT)

    def test(self, name: str, rank: int, copies: int, counts: Array) -> ShuffleTest:
        """`copies` is how many such cards a deck has, and `counts` how many each hand has."""
        hand_size, observed = self._offer.hand_size, int(counts.sum())
        draws, expected, hidden = [], 0.0, 0
        for kind in self._kinds:
            if kind.lowest_rank <= rank:
                deck = deck_size(kind.lowest_rank)
                draws.append(Draws(kind.deals, drawing_odds(copies, kind.size * hand_size, deck)))
                expected += kind.known_hands * hand_size * copies / deck
                hidden += kind.deals * kind.size - kind.known_hands
        p_value = two_sided(draws, observed, observed + hidden * min(copies, hand_size))
        deals = sum(each.times for each in draws)
        return ShuffleTest(None, name + self._offer.label, deals, observed, expected, p_value)
