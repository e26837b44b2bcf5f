"""Showdowns in which a hand or the Vela was written without suits.

Such a hand is no flush, but its suits may still break a tie, and the Vela's may make a flush of
another hand. So the pots are judged for each suit that the Vela could have, and with each hand in
turn at its best suits and the others at their worst. A result stands only if all of these agree.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from scorepad.games.telesina import hands, pots
from scorepad.games.telesina.codes import HAND_SIZE, says
from scorepad.games.telesina.hands import ShownHands
from scorepad.schemas.arrays import Array, Mask
from scorepad.schemas.cards import HEARTS, NO_SUIT, SPADES, SUITLESS, card
from scorepad.schemas.deals import Deals
from scorepad.schemas.problems import Checker
from scorepad.scoring.grid import SeatGrid, players_at
from scorepad.scoring.strength import Order

_SUITS = range(SPADES, HEARTS + 1)


def lacks_suits(batch: Deals, shows: Mask) -> bool:
    """Whether a card that is shown has no suit. A hand has all its suits or none."""
    bare_hands = shows & (batch.seats["cards"][:, 0] >= SUITLESS)
    return bool(bare_hands.any() or (shows.any() and (batch.deals["vela"] >> 4 == NO_SUIT).any()))


def show(
    checker: Checker,
    grid: SeatGrid,
    shows: Mask,
    layers: Sequence[pots.Layer],
    order: Order,
    vela: bool,
) -> ShownHands:
    """The hands at suits that they could have. Where others would pay otherwise, it is an error."""
    batch = checker.batch
    mucked, claims = grid.spread(says(batch, "mucked")), grid.spread(says(batch, "won"))
    readings = list(_readings(batch, grid, shows, order, vela))
    always = [np.ones_like(contends) for _, _, contends in layers]
    ever = [np.zeros_like(contends) for _, _, contends in layers]
    for worst, best in readings:
        table, at_best = ShownHands(*map(grid.spread, worst)), grid.spread(best)
        for place in range(grid.width):
            tried = table._replace(power=table.power.copy())
            tried.power[place] = at_best[place]
            for layer, (deals, _, contends) in enumerate(layers):
                wins, _ = pots.find_winners(deals, contends, mucked, tried, claims)
                always[layer] &= wins
                ever[layer] |= wins

    in_doubt, believed = np.zeros((2, *claims.shape), bool)
    for (deals, _, contends), surely, maybe in zip(layers, always, ever, strict=True):
        # The table saw the suits, so `won` settles a doubt between those who may have won.
        own, is_open = claims[:, deals] & contends, (surely != maybe).any(axis=0)
        settled = is_open & own.any(axis=0) & ~(own & ~maybe).any(axis=0)
        believed[:, deals] |= own & settled
        in_doubt[:, deals] |= maybe & is_open & ~settled

    def wording(deal: int) -> tuple[str, str]:
        names = players_at(batch, deal, in_doubt)
        cause = f"the pot between {names} depends on a suit that is not written"
        cards = "their cards and the Vela" if batch.rules_of(deal).velas else "their cards"
        return cause, f"give the suits of {cards}, or mark who won"

    checker.in_deals(in_doubt.any(axis=0), wording)
    # The Vela is taken to make a flush only where it must.
    plainest = np.argmin([batch.total(worst.strength) for worst, _ in readings], axis=0)
    seats = np.arange(len(shows))
    each = zip(*(worst for worst, _ in readings), strict=True)
    shown = ShownHands(*(np.stack(column)[plainest[batch.deal_of], seats] for column in each))
    return shown._replace(power=shown.power * ~grid.gather(believed))


def _readings(
    batch: Deals, grid: SeatGrid, shows: Mask, order: Order, vela: bool
) -> Iterator[tuple[ShownHands, Array]]:
    """For each suit of the Vela, the hands at their worst suits, and their power at their best."""
    written, every = batch.deals["vela"], np.arange(len(batch))
    held = np.zeros((len(batch), 256), bool)
    held[batch.deal_of[:, None], batch.seats["cards"][:, :HAND_SIZE]] = True
    for suit in _SUITS if (written >> 4 == NO_SUIT).any() else [SPADES]:
        # A suit that a player holds is not the Vela's, and a free one stands in for it.
        shared, taken = _with_free_suit(held, [suit, *_SUITS], written, every), held.copy()
        taken[every, shared] = True
        turned = replace(batch, deals=batch.deals.replace(vela=shared))
        shown = hands.show(turned, grid, shows, order, vela)
        tied = shows & grid.gather(hands.has_an_equal(grid.spread(shown.strength)))
        worst, best = (
            hands.show(turned, grid, tied, order, vela, partial(_with_free_suit, taken, suits))
            for suits in (_SUITS, _SUITS[::-1])
        )
        untied = shown.power * ~tied
        yield shown._replace(power=untied + worst.power), untied + best.power


def _with_free_suit(taken: Mask, suits: Sequence[int], cards: Array, deal: Array) -> Array:
    """Give each card without a suit the first of `suits` in which its deal does not have it."""
    found, is_bare = cards, cards >> 4 == NO_SUIT
    for suit in reversed(suits):
        suited = (cards & 15) + np.uint8(card(0, suit))
        found = np.where(is_bare & ~taken[deal, suited], suited, found)
    return found
