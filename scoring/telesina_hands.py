"""Telesina hands: the best five of six, ties by suit, and the two hands of lowest beats highest."""

from typing import NamedTuple

import numpy as np

from scorepad.schemas.arrays import Array, Mask
from scorepad.schemas.cards import ACE, HEARTS, SPADES, TELESINA_HAND_SIZE, card
from scorepad.schemas.deals import Deals
from scorepad.schemas.rules import BY_PLAYERS
from scorepad.scoring import strength
from scorepad.scoring.grid import Grid
from scorepad.scoring.strength import CATEGORY_SHIFT, Category, Order

SUIT_BITS = 10
"""Two for each of five cards."""
SUIT_MASKS = {"deciding-card": 0b11_0000_0000, "every-card": 0b11_1111_1111, "none": 0}
_HIGHEST = Category.STRAIGHT_FLUSH << CATEGORY_SHIFT | (ACE + 1) << 16


class Shown(NamedTuple):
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
    lowest = batch.rule(lambda rules: rules.lowest_rank)
    return np.clip(np.where(lowest == BY_PLAYERS, 11 - batch.deals["size"], lowest), 2, 9) - 2


def six_cards(batch: Deals, seats: Array) -> Array:
    six = batch.seats["cards"][:, : TELESINA_HAND_SIZE + 1].take(seats, axis=0)
    six[:, -1] = batch.deals["vela"][batch.deal_of[seats]]
    return six


def choices(six: Array, order: Order, lowest: Array) -> Array:
    """The strength of each way to leave out one card. The last leaves out the Vela."""
    keys = strength.hand_keys.singles.take(six.T)
    total = keys.sum(axis=0, dtype=np.uint32)
    deck = int(lowest[0]) if len(lowest) and (lowest == lowest[0]).all() else lowest
    return np.stack([strength.from_keys(total - key, order, deck) for key in keys])


def tie_order(five: Array, strengths: Array) -> Array:
    """Unpaired cards from high to low, then paired ones, better suit first; a low ace last."""
    ranks, suits = (five & 15).astype(np.int64), five >> 4
    paired = (ranks[:, :, None] == ranks[:, None, :]).sum(axis=2) > 1
    straight = np.isin(strengths >> CATEGORY_SHIFT, (Category.STRAIGHT, Category.STRAIGHT_FLUSH))
    ranks[(straight & (strengths >> 16 & 15 != ACE + 1))[:, None] & (ranks == ACE)] = -1
    return np.take_along_axis(five, np.argsort(paired * 64 - ranks * 4 - suits), axis=1)


def best_five(six: Array, options: Array) -> tuple[Array, Array]:
    """The five cards that each player plays, in tie order, and their suits as one number."""
    kept = np.array([[c for c in range(6) if c != out] for out in range(len(options))])
    fives = tie_order(six[:, kept].reshape(-1, 5), options.T.ravel()).reshape(len(six), -1, 5)
    suits = ((fives >> 4).astype(np.int64) << np.arange(8, -1, -2)).sum(axis=2)
    best = (options.T.astype(np.int64) << SUIT_BITS | suits).argmax(axis=1)
    rows = np.arange(len(six))
    return fives[rows, best], suits[rows, best]


def show(batch: Deals, grid: Grid, shows: Mask, order: Order, vela: bool = True) -> Shown:
    seats = np.flatnonzero(shows)
    deal = batch.deal_of[seats]
    six, lowest = six_cards(batch, seats), lowest_ranks(batch)[deal]
    options = choices(six, order, lowest)
    if not vela:
        options[:-1] = 0
    power = np.zeros(len(shows), np.int64)
    power[seats] = best = options.max(axis=0)

    # Suits are looked at only where two hands of a deal have equal ranks.
    table = grid.spread(power)
    equals = sum((table == place).view(np.int8) for place in table)
    tied = np.flatnonzero(grid.gather(np.asarray(equals))[seats] > 1)
    power <<= SUIT_BITS
    if len(tied):
        counted = batch.rule(lambda rules: SUIT_MASKS[rules.suit_ties])[deal[tied]]
        power[seats[tied]] |= best_five(six[tied], options[:, tied])[1] & counted

    highest, low = np.zeros((2, len(shows)), bool)
    rare = np.flatnonzero(best >> CATEGORY_SHIFT == Category.STRAIGHT_FLUSH)
    if len(rare):
        held = six[rare, : 6 if vela else 5]
        hearts = (held >> 4 == HEARTS).sum(axis=1) >= 5
        highest[seats[rare]] = (best[rare] == _HIGHEST) & hearts
        wanted = card(0, SPADES) + strength.low_straight_ranks(lowest[rare])
        low[seats[rare]] = (wanted[:, :, None] == held[:, None, :]).any(axis=2).all(axis=1)
    return Shown(power, highest, low)
