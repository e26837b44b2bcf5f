"""Counts exactly in how many ways the cards to come give a pot to each of its contenders."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache, lru_cache, reduce
from itertools import accumulate
from math import comb, prod
from typing import NamedTuple

import numpy as np

from scorepad.games.telesina.codes import HAND_SIZE
from scorepad.games.telesina.hands import ShownHands, rank_hands
from scorepad.schemas.arrays import Array, Mask
from scorepad.schemas.cards import NO_CARD, UNSEEN
from scorepad.scoring.deck import choices

_MOST_HANDS_OF_TWO = 25_000
"""With 32 cards, each of two players has at most 20,475 possible hands."""
_MOST_LISTED_FALLS = 1_000_000
"""With 32 cards, there are at most 665,280 falls from round 3 on."""


class AllInCards(NamedTuple):
    """The cards of an all-in as they lay when the betting ended."""

    held: Array
    """A row of cards for each player who stayed in. One who holds fewer has UNSEEN for the rest."""
    deck: Array
    """The cards that nobody had seen."""
    velas: int
    """How many Velas are still to come."""
    lowest_rank: int
    suit_mask: int
    vela: int = NO_CARD
    """The Vela, if it has been turned."""

    @property
    def draws(self) -> list[int]:
        """How many cards each player has still to get, beside the Vela."""
        return (HAND_SIZE - (self.held < UNSEEN).sum(axis=1)).tolist()

    @property
    def can_finish(self) -> bool:
        """Whether the deck has enough cards for all that are to come."""
        return len(self.deck) >= sum(self.draws) + self.velas

    def among(self, players: Mask) -> "AllInCards":
        """The same for some of the players, such as those who contend for a side pot."""
        return self._replace(held=self.held[players])

    def hands(self, to_come: Sequence[Array], may_tie: Callable[[Array], Mask]) -> ShownHands:
        """Each player's hand (the rows) with each set of cards to come (the columns).

        Each player has a table of sets, which are places in the deck, with any Vela last. A table
        that is shorter than another is repeated. Comparing suits is slow, so `may_tie` is given
        the strengths and says which hands need it.
        """
        players, sets = len(self.held), max(map(len, to_come))
        six = np.full((players, sets, HAND_SIZE + 1), self.vela, np.uint8)
        for own, held, places in zip(six, self.held, to_come, strict=True):
            known = held[held < UNSEEN]
            own[:, : len(known)] = known
            coming = np.resize(self.deck.take(places), (sets, places.shape[1]))
            own[:, len(known) : HAND_SIZE + self.velas] = coming
        flat = six.reshape(-1, HAND_SIZE + 1)

        def suit_masks(strengths: Array) -> Array:
            return may_tie(strengths.reshape(players, -1)).ravel() * self.suit_mask

        ranked = rank_hands(flat, np.full(len(flat), self.lowest_rank), suit_masks)
        return ShownHands(*(each.reshape(players, -1) for each in ranked))


class Ending(NamedTuple):
    """One way for a showdown to end. Each field has a bit for each contender."""

    best: int
    lowest_against_highest: int = 0


def can_count(layout: AllInCards) -> bool:
    """Whether counting takes no more than some hundredths of a second."""
    players, cards = len(layout.held), len(layout.deck)
    if players <= 2:
        return comb(cards, max(layout.draws) + layout.velas) <= _MOST_HANDS_OF_TWO
    left = [cards - layout.velas - drawn for drawn in accumulate(layout.draws[:-1], initial=0)]
    falls = comb(cards, layout.velas) * prod(map(comb, left, layout.draws))
    return falls <= _MOST_LISTED_FALLS


def count_cases(layout: AllInCards) -> Counter[Ending]:
    """In how many ways each case comes about."""
    if len(layout.held) == 1:
        return Counter({Ending(1): 1})
    return _count_for_two(layout) if len(layout.held) == 2 else _count_by_listing(layout)


def _as_bits(places: Array) -> Array:
    return (1 << places).sum(axis=-1)


def _open_to_both(strengths: Array) -> Mask:
    """The hands of two players whose strength the other can have too."""
    one, other = strengths
    return np.stack([np.isin(one, other, kind="table"), np.isin(other, one, kind="table")])


def _levels(power: Array) -> Array:
    """Small numbers in the same order, which are quicker to compare."""
    return np.unique(power, return_inverse=True)[1].reshape(power.shape).astype(np.int32)


def _count_for_two(layout: AllInCards) -> Counter[Ending]:
    """A fall is a set of cards for each player, where the two sets share the Vela and no more.

    There may be 165 million such pairs, so they are not listed. Pairs that share *at least* some
    given cards are quick to compare by sorting, and inclusion and exclusion makes of those counts
    the pairs that share exactly one card, or none in a game without a Vela.
    """
    cards, velas = len(layout.deck), layout.velas
    sizes = [draws + velas for draws in layout.draws]
    sets = [choices(cards, size) for size in sizes]
    hands = layout.hands(sets, _open_to_both)
    levels = _levels(hands.power)

    cases: Counter[Ending] = Counter()
    for shared in range(velas, min(sizes) + 1):
        weight = (-1) ** (shared - velas) * comb(shared, velas)
        ones, others = (
            own.take(_sets_that_share(cards, size, shared))
            for own, size in zip(levels, sizes, strict=True)
        )
        wins, losses = _pairs_won(ones, others), _pairs_won(others, ones)
        cases[Ending(0b01)] += weight * wins
        cases[Ending(0b10)] += weight * losses
        cases[Ending(0b11)] += weight * (ones.size * others.shape[1] - wins - losses)

    def sets_that_make(hand: Mask, player: int) -> Array:
        return _as_bits(sets[player][hand[player, : len(sets[player])]])

    for high, low in ((0, 1), (1, 0)):
        highest, lowest = sets_that_make(hands.highest, high), sets_that_make(hands.lowest, low)
        upsets = int((np.bitwise_count(highest[:, None] & lowest) == velas).sum())
        cases[Ending(1 << high)] -= upsets
        cases[Ending(1 << high, 1 << low)] += upsets
    return +cases


@cache
def _sets_that_share(cards: int, size: int, shared: int) -> Array:
    """A row for each choice of `shared` cards, with the numbers of the sets that hold them."""
    parts = _as_bits(choices(cards, size)[:, choices(size, shared)])
    return np.argsort(parts, axis=None).reshape(comb(cards, shared), -1) // parts.shape[1]


def _pairs_won(ours: Array, theirs: Array) -> int:
    """Over all rows, the pairs within a row in which our level is the higher."""
    rows, width = ours.shape
    # The last bit tells whose a level is, and sorts ours first in a tie.
    merged = np.sort(np.hstack([2 * ours, 2 * theirs + 1]), axis=1)
    ours_by_place = rows - (merged & 1).sum(axis=0)
    below_ours = int(ours_by_place @ np.arange(merged.shape[1]))
    return below_ours - rows * comb(width, 2)


def _count_by_listing(layout: AllInCards) -> Counter[Ending]:
    """For three or more players, among whom the lowest straight flush never beats the highest."""
    players, cards, velas = len(layout.held), len(layout.deck), layout.velas
    # Each draw is numbered among the cards other than the Vela, so one list serves every Vela.
    to_come = [_with_each_vela(choices(cards - velas, size), cards, velas) for size in layout.draws]
    hands = layout.hands(to_come, lambda strengths: np.ones(strengths.shape, bool))
    levels = _levels(hands.power).reshape(players, -1, comb(cards, velas))
    levels = levels.astype(np.min_scalar_type(levels.max()))

    falls = _draws_apart(cards - velas, tuple(layout.draws))
    held = [own.take(drawn, axis=0) for own, drawn in zip(levels, falls, strict=True)]
    top = reduce(np.maximum, held)
    best = np.zeros(top.shape, np.uint8)
    for player, own in enumerate(held):
        best += (own == top) * np.uint8(1 << player)
    ways = np.bincount(best.ravel()).tolist()
    return +Counter({Ending(bits): count for bits, count in enumerate(ways)})


def _with_each_vela(draws: Array, cards: int, velas: int) -> Array:
    """Each draw with each Vela in turn, as places in the whole deck."""
    if not velas:
        return draws
    draws, vela = draws[:, None], np.tile(np.arange(cards)[:, None], (len(draws), 1, 1))
    return np.concatenate([draws + (draws >= vela), vela], axis=2).reshape(-1, draws.shape[2] + 1)


@lru_cache(maxsize=32)
def _draws_apart(cards: int, sizes: tuple[int, ...]) -> Array:
    """Every way for the players (the rows) to draw different cards, as rows of `choices`."""
    falls, taken = np.zeros((0, 1), np.int32), np.zeros(1, np.int64)
    for size in sizes:
        bits = _as_bits(choices(cards, size))
        fall, draw = np.nonzero(taken[:, None] & bits == 0)
        falls, taken = np.vstack([falls[:, fall], draw.astype(np.int32)]), taken[fall] | bits[draw]
    return falls
