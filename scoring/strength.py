"""A hand's strength is one integer: the higher one wins.

Its top bits are the category's place in the game's order. Below come the ranks that break ties,
four bits each, counted from 1 so that a kicker which is not there loses to any that is.
"""

from collections.abc import Iterator
from enum import IntEnum
from functools import cache

import numpy as np

from scorepad.schemas.arrays import Array, Mask
from scorepad.schemas.cards import ACE, NO_CARD, SUITLESS, UNSEEN


class Category(IntEnum):
    """The kinds of poker hand, in their usual order."""

    HIGH_CARD = 0
    PAIR = 1
    TWO_PAIR = 2
    THREE_OF_A_KIND = 3
    STRAIGHT = 4
    FLUSH = 5
    FULL_HOUSE = 6
    FOUR_OF_A_KIND = 7
    STRAIGHT_FLUSH = 8


Order = tuple[Category, ...]
STANDARD_ORDER: Order = tuple(Category)
CATEGORY_NAMES = [category.name.lower().replace("_", " ") for category in Category]
CATEGORY_SHIFT = 20
_TIE_BITS = (1 << CATEGORY_SHIFT) - 1
_FIVE_HIGH = 0x40000
_ABOVE_KING_HIGH = 0xCF000
"""A king and then a kicker that no card has, for the wheel where it ranks second."""

# No two choices of five ranks have the same sum of these weights, so the sum indexes a table.
_WEIGHTS = np.array([0, 1, 5, 22, 94, 312, 992, 2422, 5624, 12522, 19998, 43258, 79415], np.uint32)
_RANK_BITS = 19
_LOW_STRAIGHT_KEYS = np.array([_WEIGHTS[ACE] + _WEIGHTS[low : low + 4].sum() for low in range(8)])


class CardSum:
    """Adds up a value of each card of a hand, two cards to a look-up."""

    def __init__(self, values: Array) -> None:
        self.singles = np.zeros(256, values.dtype)
        self.singles[: len(values)] = values
        self._pairs = (self.singles[: NO_CARD + 1, None] + self.singles).ravel()

    def __call__(self, cards: Array) -> Array:
        parts = self._parts(cards if cards.strides[1] == 1 else np.ascontiguousarray(cards))
        total = next(parts)
        for part in parts:
            total += part
        return total

    def _parts(self, cards: Array) -> Iterator[Array]:
        width = cards.shape[1]
        for place in range(0, width - 1, 2):
            yield self._pairs.take(cards[:, place : place + 2].view("<u2")[:, 0], mode="wrap")
        if width % 2:
            yield self.singles.take(cards[:, -1], mode="wrap")


def _card_keys() -> Array:
    """The rank's weight, and above it a three-bit counter for each suit."""
    codes = np.arange(UNSEEN)
    counter = np.where(codes < SUITLESS, 1 << (_RANK_BITS + 3 * (codes >> 4)), 0)
    return (_WEIGHTS[np.minimum(codes & 15, ACE)] + counter).astype(np.uint32)


hand_keys = CardSum(_card_keys())
_LOWEST_COUNTER_BITS = sum(1 << (_RANK_BITS + 3 * suit) for suit in range(4))


@cache
def _table(size: int, order: Order) -> Array:
    """The strength of every choice of ranks, by its key. Flushes and the low straight apart."""
    ranks = np.arange(13)[:, None]
    for _ in range(size - 1):
        hand, rank = np.nonzero(ranks[:, -1:] >= np.arange(13))
        ranks = np.column_stack([ranks[hand], rank])
    copies = (ranks[:, :, None] == ranks[:, None, :]).sum(axis=2)
    # The most copies first, then the highest; each rank once.
    first_copy = np.diff(ranks, prepend=13) != 0
    ordered = -np.sort(-(copies * 16 + ranks + 1) * first_copy)
    kickers = ((ordered & 15) << (16 - 4 * np.arange(size))).sum(axis=1)
    most, second = ordered[:, 0] >> 4, ordered[:, 1] >> 4
    straight = (size == 5) & (most == 1) & (ranks[:, 0] - ranks[:, -1] == 4)
    shapes = {
        Category.FOUR_OF_A_KIND: most >= 4,
        Category.FULL_HOUSE: (most == 3) & (second == 2),
        Category.STRAIGHT: straight,
        Category.THREE_OF_A_KIND: most == 3,
        Category.TWO_PAIR: second == 2,
        Category.PAIR: most == 2,
    }
    place = np.select(list(shapes.values()), [order.index(category) for category in shapes])
    table = np.zeros(1 << _RANK_BITS, np.int32)
    kickers = np.where(straight, kickers & 0xF0000, kickers)
    table[_WEIGHTS[ranks].sum(axis=1)] = place << CATEGORY_SHIFT | kickers
    return table


def from_keys(keys: Array, order: Order = STANDARD_ORDER, lowest: Array | int = 0) -> Array:
    """The strength of five-card hands. `lowest` is the deck's lowest rank, counting two as 0."""
    ranks = keys & np.uint32((1 << _RANK_BITS) - 1)
    strength = _table(5, order).take(ranks, mode="wrap")
    low = np.flatnonzero(ranks == _LOW_STRAIGHT_KEYS.astype(np.uint32)[lowest])
    top = (lowest[low] if isinstance(lowest, np.ndarray) else lowest) + 4
    strength[low] = order.index(Category.STRAIGHT) << CATEGORY_SHIFT | top << 16
    # A counter that stands at five, 0b101, is a flush.
    flush = np.flatnonzero((keys & (keys >> 2) & _LOWEST_COUNTER_BITS) != 0)
    strength[flush] = as_flush(strength[flush], order)
    return strength


def as_flush(strength: Array, order: Order = STANDARD_ORDER) -> Array:
    """The strength that these hands have in one suit. A hand with a pair keeps its own."""
    places = np.arange(len(order))
    places[order.index(Category.HIGH_CARD)] = order.index(Category.FLUSH)
    places[order.index(Category.STRAIGHT)] = order.index(Category.STRAIGHT_FLUSH)
    return places[strength >> CATEGORY_SHIFT] << CATEGORY_SHIFT | strength & _TIE_BITS


def is_run(strength: Array) -> Mask:
    """The straights and the straight flushes, which have the same places in every game's order."""
    category = strength >> CATEGORY_SHIFT
    return (category == Category.STRAIGHT) | (category == Category.STRAIGHT_FLUSH)


def with_wheel_second(strength: Array) -> Array:
    """The same hands of a full deck, with A-2-3-4-5 just under A-K-Q-J-10."""
    is_wheel = is_run(strength) & (strength & _TIE_BITS == _FIVE_HIGH)
    return np.where(is_wheel, strength - _FIVE_HIGH + _ABOVE_KING_HIGH, strength)


def is_raised_wheel(strength: int) -> bool:
    """Whether this is A-2-3-4-5, ranked as the second highest straight."""
    return strength & _TIE_BITS == _ABOVE_KING_HIGH


def front_from_keys(keys: Array) -> Array:
    """The strength of three-card hands, which know no straights and no flushes."""
    return _table(3, STANDARD_ORDER).take(keys & np.uint32((1 << _RANK_BITS) - 1), mode="wrap")


def evaluate(cards: Array, order: Order = STANDARD_ORDER, lowest: Array | int = 0) -> Array:
    """The strength of each row of five cards, or of three."""
    keys = hand_keys(cards)
    return front_from_keys(keys) if cards.shape[1] == 3 else from_keys(keys, order, lowest)


@cache
def ladder() -> Array:
    """Every strength that a row of Chinese Poker can have, lowest first, after a 0."""
    low_straight = from_keys(_LOW_STRAIGHT_KEYS[:1].astype(np.uint32))
    fronts, fives = (table[table > 0] for table in (_table(n, STANDARD_ORDER) for n in (3, 5)))
    fives = np.concatenate([fives, low_straight])
    return np.unique(np.concatenate([[0], fronts, fives, as_flush(fives)]))


def categories(strength: Array, order: Order = STANDARD_ORDER) -> Array:
    """The category of each strength."""
    return np.array(order, np.int8)[strength >> CATEGORY_SHIFT]


def tie_ranks(strength: int) -> list[int]:
    """The ranks that break ties within the category, weightiest first."""
    strength = _FIVE_HIGH if is_raised_wheel(strength) else strength
    digits = [strength >> shift & 15 for shift in range(16, -1, -4)]
    return [digit - 1 for digit in digits if digit]


def low_straight_ranks(lowest: Array) -> Array:
    """For each deck, the five ranks of its lowest straight."""
    return np.column_stack([np.full(len(lowest), ACE), *(lowest + step for step in range(4))])
