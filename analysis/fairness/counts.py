"""The tests of the shuffle: what each player held, what left the deck, and what came again.

A hand that was not shown may have been hidden for what it held, as a surrendered one is. Leaving
it out would make its player look lucky. So it stays in, and is taken to hold whatever makes the
count least surprising.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, reduce
from itertools import product
from math import comb, factorial, prod
from typing import NamedTuple

import numpy as np

from scorepad.analysis.fairness.sample import ShuffleSample, UsableDeals
from scorepad.analysis.fairness.tail_odds import EqualDraws, mean, poisson_at_least, two_sided
from scorepad.schemas import hashing
from scorepad.schemas.arrays import Array, distinct
from scorepad.schemas.cards import ACE, RANKS, SUIT_NAMES, card, card_text
from scorepad.scoring.fairness import RANK_COUNT, SUIT_COUNT, Trait, deck_size, drawing_odds

SAME_HAND, SAME_DEAL = "same hand again", "same deal again"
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


class _HandCounts(NamedTuple):
    """How many hands one player was dealt from each deck, and how many of those are known."""

    dealt: dict[int, int]
    """By the deck's lowest rank."""
    known: dict[int, int]

    def draws(self, trait: Trait) -> list[EqualDraws]:
        return [EqualDraws(times, trait.odds(deck)) for deck, times in self.dealt.items()]

    def expected(self, trait: Trait) -> float:
        return sum(times * mean(trait.odds(deck)) for deck, times in self.known.items())


def _hands_by_player(sample: ShuffleSample, needs_suits: bool) -> dict[int, _HandCounts]:
    found: dict[int, _HandCounts] = defaultdict(lambda: _HandCounts({}, {}))
    for deck in distinct(sample.lowest_ranks):
        own = sample.for_each_hand(sample.lowest_ranks == deck)
        dealt = np.bincount(sample.players[own])
        known = np.bincount(sample.players[own], sample.known(needs_suits)[own])
        for player in np.flatnonzero(dealt).tolist():
            found[player].dealt[deck] = int(dealt[player])
            found[player].known[deck] = int(known[player])
    return found


def _any_ace(hand_size: int) -> Trait:
    def odds(lowest: int) -> tuple[float, ...]:
        without = drawing_odds(SUIT_COUNT, hand_size, deck_size(lowest))[0]
        return without, 1 - without

    return Trait("hands with an ace", lambda hands: hands.of_rank(ACE) > 0, cache(odds))


def _of_ranks(name: str, ranks: Sequence[int], hand_size: int) -> Trait:
    odds = cache(lambda lowest: drawing_odds(SUIT_COUNT * len(ranks), hand_size, deck_size(lowest)))
    return Trait(name, lambda hands: reduce(np.add, map(hands.of_rank, ranks)), odds)


def _of_suit(suit: int, hand_size: int) -> Trait:
    odds = cache(lambda lowest: drawing_odds(RANK_COUNT - lowest, hand_size, deck_size(lowest)))
    name = SUIT_NAMES[suit]
    return Trait(name, lambda hands: np.bitwise_count(hands.of_suit(suit)), odds, needs_suits=True)


def _card_traits(hand_size: int) -> Iterator[Trait]:
    yield _of_ranks("aces", [ACE], hand_size)
    if hand_size > 1:
        # Exactly one ace in every hand is the fair number of aces, and is far from fair.
        yield _any_ace(hand_size)
    yield _of_ranks("high cards", _HIGH_RANKS, hand_size)
    yield from (_of_suit(suit, hand_size) for suit in range(SUIT_COUNT))


def player_tests(usable: UsableDeals) -> Iterator[ShuffleTest]:
    """A test for each player and each thing that a hand may hold."""
    samples = {False: usable.for_ranks, True: usable.for_suits}
    players = {suits: _hands_by_player(sample, suits) for suits, sample in samples.items()}
    offer = usable.for_ranks.offer
    for trait in (*_card_traits(offer.hand_size), *offer.made_hands):
        sample = samples[trait.needs_suits]
        totals = np.bincount(sample.players, trait.in_each(sample.holdings))
        for player, hands in players[trait.needs_suits].items():
            if known := sum(hands.known.values()):
                draws, observed = hands.draws(trait), int(totals[player])
                hidden = sum(hands.dealt.values()) - known
                most = observed + hidden * max(len(each.odds) - 1 for each in draws)
                name, p_value = trait.name + offer.label, two_sided(draws, observed, most)
                yield ShuffleTest(player, name, known, observed, hands.expected(trait), p_value)


def enough_hands(sample: ShuffleSample, threshold: float) -> dict[int, bool]:
    """For each player, whether a gross favour would be flagged."""
    trait, is_enough = _any_ace(sample.offer.hand_size), {}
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


class _Deck:
    """The cards of one deal depend on each other, so here a draw is a whole deal."""

    def __init__(self, sample: ShuffleSample, needs_suits: bool) -> None:
        in_deck = SUIT_COUNT * (RANK_COUNT - sample.lowest_ranks)
        sample = sample.only(sample.sizes * sample.offer.hand_size < in_deck)
        self._offer, self.holdings = sample.offer, sample.holdings
        known = sample.total(sample.known(needs_suits))
        self.ranks = range(sample.lowest_ranks[known > 0].min(initial=RANK_COUNT), RANK_COUNT)
        self._kinds = []
        """For each deck and number of players, how many deals and known hands there are."""
        for lowest, size in product(distinct(sample.lowest_ranks), distinct(sample.sizes)):
            if (own := (sample.lowest_ranks == lowest) & (sample.sizes == size)).any():
                self._kinds.append((lowest, size, int(own.sum()), int(known[own].sum())))

    def test(self, name: str, rank: int, copies: int, counts: Array) -> ShuffleTest:
        """`copies` is how many such cards a deck has, and `counts` how many each hand has."""
        hand_size, observed = self._offer.hand_size, int(counts.sum())
        draws, expected, hidden = [], 0.0, 0
        for lowest, size, deals, known in self._kinds:
            if lowest <= rank:
                draws.append(
                    EqualDraws(deals, drawing_odds(copies, size * hand_size, deck_size(lowest)))
                )
                expected += known * hand_size * copies / deck_size(lowest)
                hidden += deals * size - known
        p_value = two_sided(draws, observed, observed + hidden * min(copies, hand_size))
        deals = sum(each.times for each in draws)
        return ShuffleTest(None, name + self._offer.label, deals, observed, expected, p_value)


def repeat_tests(usable: UsableDeals) -> Iterator[ShuffleTest]:
    """Cards that come again to other players, as from a deck that was not shuffled.

    Hands that were not shown count towards what is expected, so hiding some flags nothing.
    """
    for name, sample, count in (
        (SAME_HAND, usable.for_suits, _same_hands),
        (SAME_DEAL, usable.for_ranks, _same_deals),
    ):
        if sample.offer.can_repeat and len(sample.sizes) > 1:
            observed, expected = count(sample)
            if expected:
                p_value = poisson_at_least(expected, observed)
                yield ShuffleTest(None, name, len(sample.sizes), observed, expected, p_value)


def _count_distinct(values: Array) -> int:
    return len(values) - int((np.diff(np.sort(values)) == 0).sum())


def _pairs(counts: Array) -> int:
    """How many pairs can be made within each of some groups, in all."""
    return int((counts.astype(np.int64) * (counts - 1)).sum()) // 2


def _same_hands(sample: ShuffleSample) -> tuple[int, float]:
    """How often a hand, suits and all, came to one more player; and how often it should."""
    known = sample.holdings.cards != 0
    hands, players = sample.holdings.cards[known], sample.players[known]
    observed = _count_distinct(hashing.combine(hands, players)) - _count_distinct(hands)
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
    return _count_distinct(by_name) - _count_distinct(by_anyone), expected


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
