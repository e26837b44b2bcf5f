"""Telesina hands: the best five of six, ties by suit, and the two hands of lowest beats highest."""

from collections.abc import Callable
from functools import reduce
from typing import NamedTuple

import numpy as np

from scorepad.games.telesina.codes import HAND_SIZE
from scorepad.games.telesina.rules import BY_PLAYERS
from scorepad.schemas.arrays import Array, Mask
from scorepad.schemas.cards import ACE, HEARTS, NO_CARD, RANKS, SPADES, UNSEEN, card, card_text
from scorepad.schemas.deals import Deals
from scorepad.scoring import strength
from scorepad.scoring.grid import SeatGrid
from scorepad.scoring.strength import CATEGORY_SHIFT, STANDARD_ORDER, Category, Order

TELESINA_ORDER: Order = (
    *STANDARD_ORDER[:5], Category.FULL_HOUSE, Category.FLUSH, *STANDARD_ORDER[7:],
)  # fmt: skip
SUIT_BITS = 10
"""Two for each of five cards."""
SUIT_MASKS = {"deciding-card": 0b11_0000_0000, "every-card": 0b11_1111_1111, "none": 0}
_KEPT = np.array([[place for place in range(6) if place != out] for out in range(6)])
_HIGHEST = Category.STRAIGHT_FLUSH << CATEGORY_SHIFT | (ACE + 1) << 16


class ShownHands(NamedTuple):
    """One entry per seat. A hand that is not shown has power 0."""

    power: Array
    """The strength, and below it the suits that count."""
    highest: Mask
    lowest: Mask

    @property
    def strength(self) -> Array:
        return self.power >> SUIT_BITS


def lowest_ranks(batch: Deals) -> Array:
    """Each deal's lowest rank, counting two as 0."""
    return lowest_rank_for(batch.rule(lambda rules: rules.lowest_rank), batch.deals["size"])


def lowest_rank_for(lowest: Array, players: Array) -> Array:
    """The same from the value of the key `lowest_rank` and the number of players."""
    if (by_players := lowest == BY_PLAYERS).any():
        lowest = np.where(by_players, np.clip(11 - players, 2, 9), lowest)
    return lowest - 2


def not_in_deck(code: int, lowest: int) -> str:
    """What is said of a card below the lowest rank."""
    return f"{card_text(code)} is not in the deck, which runs from {RANKS[lowest]} to ace"


def _six_cards(batch: Deals, seats: Array) -> Array:
    """For each of these seats, its own five cards and then the Vela."""
    six = batch.seats["cards"].take(seats, axis=0)[:, : HAND_SIZE + 1]
    six[:, -1] = batch.deals["vela"].take(batch.deal_of.take(seats))
    return six


def _options(six: Array, order: Order, lowest: Array) -> Array:
    """The strength of each way to leave out one card. The last leaves out the Vela.

    Where there is no Vela, the other ways have the strength 0.
    """
    keys = [strength.hand_keys.singles.take(cards, mode="wrap") for cards in six.T]
    total = reduce(np.add, keys)
    deck = int(lowest[0]) if len(lowest) and (lowest == lowest[0]).all() else lowest
    options = np.stack([strength.from_keys(total - key, order, deck) for key in keys])
    options[:-1, np.flatnonzero(six[:, -1] >= UNSEEN)] = 0
    return options


def _suits(cards: Array) -> Array:
    """A card without a suit stands with the spades here. unknown_suits.py tries the others."""
    return cards >> 4 & 3


def _tie_order(five: Array, strengths: Array) -> Array:
    """Unpaired cards from high to low, then paired ones, better suit first; a low ace last."""
    ranks, suits = (five & 15).astype(np.int64), _suits(five)
    paired = (ranks[:, :, None] == ranks[:, None, :]).sum(axis=2) > 1
    straight = strength.is_run(strengths)
    ranks[(straight & (strengths >> 16 & 15 != ACE + 1))[:, None] & (ranks == ACE)] = -1
    return np.take_along_axis(five, np.argsort(paired * 64 - ranks * 4 - suits), axis=1)


def _best_five(six: Array, options: Array) -> tuple[Array, Array]:
    """The five cards that each player plays, in tie order, and their suits as one number."""
    hand, out = np.nonzero((options == options.max(axis=0)).T)
    fives = _tie_order(six[hand[:, None], _KEPT[out]], options[out, hand])
    suits = (_suits(fives).astype(np.int64) << np.arange(8, -1, -2)).sum(axis=1)
    order = np.argsort(hand << SUIT_BITS | suits)
    best = order[np.diff(hand[order], append=len(six)) > 0]
    return fives[best], suits[best]


def five_played(batch: Deals, seat: int) -> Array:
    """The five cards that a seat plays, in the order in which their suits break a tie."""
    six, lowest = _six_cards(batch, np.array([seat])), lowest_ranks(batch)[[batch.deal_of[seat]]]
    return _best_five(six, _options(six, TELESINA_ORDER, lowest))[0][0]


def rank_hands(
    six: Array,
    lowest: Array,
    suit_masks: Callable[[Array], Array],
    order: Order = TELESINA_ORDER,
    suited: Array | None = None,
) -> ShownHands:
    """Given the strengths, `suit_masks` says which suits count for each hand: 0 saves the work.

    `suited` are the same cards, with suits for ties where `six` has none.
    """
    options, suited = _options(six, order, lowest), six if suited is None else suited
    best = options.max(axis=0)
    power, masks = best.astype(np.int64) << SUIT_BITS, suit_masks(best)
    if len(tied := np.flatnonzero(masks != 0)):
        power[tied] |= _best_five(suited[tied], options[:, tied])[1] & masks[tied]

    highest, low = np.zeros((2, len(six)), bool)
    if len(rare := np.flatnonzero(best >> CATEGORY_SHIFT == Category.STRAIGHT_FLUSH)):
        held = six[rare]
        highest[rare] = (best[rare] == _HIGHEST) & ((held >> 4 == HEARTS).sum(axis=1) >= 5)
        wanted = card(0, SPADES) + strength.low_straight_ranks(lowest[rare])
        low[rare] = (wanted[:, :, None] == held[:, None, :]).any(axis=2).all(axis=1)
    return ShownHands(power, highest, low)


def has_an_equal(strengths: Array) -> Mask:
    """In a grid, the hands whose strength another of their column has too."""
    return np.asarray((strengths[:, None] == strengths).sum(axis=0, dtype=np.int8) > 1)


def show(
    batch: Deals,
    grid: SeatGrid,
    shows: Mask,
    order: Order,
    with_vela: bool,
    give_suits: Callable[[Array, Array], Array] | None = None,
) -> ShownHands:
    """Rank the hands of the seats that show theirs.

    `give_suits` takes some hands and their deals, and fills in the suits that are not written.
    """
    seats = np.flatnonzero(shows)
    six, deal = _six_cards(batch, seats), batch.deal_of[seats]
    if not with_vela:
        six[:, -1] = NO_CARD

    def by_seat(values: Array) -> Array:
        every = np.zeros(len(shows), values.dtype)
        every[seats] = values
        return every

    def where_tied(strengths: Array) -> Array:
        counted = batch.rule(lambda rules: SUIT_MASKS[rules.suit_ties], np.int16)
        return counted[deal] * grid.gather(has_an_equal(grid.spread(by_seat(strengths))))[seats]

    suited = give_suits(six, deal[:, None]) if give_suits else None
    ranked = rank_hands(six, lowest_ranks(batch)[deal], where_tied, order, suited)
    return ShownHands(*map(by_seat, ranked))
