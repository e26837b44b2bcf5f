"""Cutting the stakes into pots, and sharing each among its winners. Arrays are grids."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from scorepad.games.telesina.hands import ShownHands
from scorepad.schemas.arrays import Array, Mask

_ABOVE_ALL = np.iinfo(np.int64).max
Layer = tuple[Array, Array, Mask]
"""The deals that have such a pot, what each player paid into it, and the contenders."""


class Pots(NamedTuple):
    """The main pots of some deals, or their first side pots, and so on: a column for each."""

    deals: Array
    paid: Array
    contends: Mask
    wins: Mask
    won: Array
    odd: Array
    """The odd chips, which went to the first winner."""
    upset: Mask
    """The lowest straight flush beat the highest."""

    @property
    def amount(self) -> Array:
        return self.paid.sum(axis=0)


def first_of(places: Mask) -> Mask:
    """In each column, only the first."""
    first, seen = places.copy(), places[0].copy()
    for place in range(1, len(places)):
        first[place] &= ~seen
        seen |= places[place]
    return first


def return_uncalled(stakes: Array) -> Array:
    """What the largest stake exceeds the second largest by goes back."""
    second = (stakes * ~first_of(stakes == stakes.max(axis=0))).max(axis=0)
    return np.minimum(stakes, second)


def cut(stakes: Array, live: Mask) -> Iterator[Layer]:
    """The main pots, then the first side pots, and so on."""
    deals = np.arange(stakes.shape[1])
    while True:
        contends = live & (stakes > 0)
        more = np.flatnonzero(contends.any(axis=0))
        if not len(more):
            return
        if len(more) < len(deals):
            deals, stakes = deals[more], stakes.take(more, axis=1)
            contends = contends.take(more, axis=1)
        # The least stake of a contender. This is twice as fast as `np.where`.
        least = np.maximum(stakes, ~contends * _ABOVE_ALL).min(axis=0)
        paid = np.minimum(stakes, least)
        yield deals, paid, contends
        stakes, live = stakes - paid, contends


def find_winners(
    deals: Array, contends: Mask, mucked: Mask, shown: ShownHands, said_won: Mask | None = None
) -> tuple[Mask, Mask]:
    """Who wins one pot of each of these deals, and the pots in which lowest beat highest.

    A player who is said to have won and shows no hand is believed, and then shares only with
    others of whom the same is said and whom no hand that is shown beats.
    """
    contenders = contends.sum(axis=0, dtype=np.int8)
    may_win = contends & (~mucked.take(deals, axis=1) | (contenders == 1))
    power = shown.power.take(deals, axis=1) * may_win
    wins = may_win & (power == power.max(axis=0))
    upset = np.zeros(len(deals), bool)
    if (shown.lowest.any(axis=0) & shown.highest.any(axis=0)).any():
        lowest = shown.lowest.take(deals, axis=1) & contends
        highest = shown.highest.take(deals, axis=1) & contends
        upset = (contenders == 2) & lowest.any(axis=0) & highest.any(axis=0)
        wins = np.where(upset, lowest, wins)
    if said_won is not None:
        claims = said_won.take(deals, axis=1) & contends
        unseen = claims & (power == 0)
        wins = np.where(unseen.any(axis=0), unseen | (claims & wins), wins)
    return wins, upset


def smallest_claims(layer: Layer, stakes: Array, said_won: Mask) -> Mask:
    """Of the contenders for a pot who are said to have won, only those with the least stake."""
    deals, _, contends = layer
    claims, own = said_won[:, deals] & contends, stakes[:, deals]
    smallest = np.zeros_like(said_won)
    smallest[:, deals] = claims & (own == np.where(claims, own, _ABOVE_ALL).min(axis=0))
    return smallest


def share(
    layer: Layer, mucked: Mask, shown: ShownHands, chip: Array, said_won: Mask | None = None
) -> Pots:
    """Give each pot of a layer to its winners. It has none where all mucked."""
    deals, paid, contends = layer
    wins, upset = find_winners(deals, contends, mucked, shown, said_won)
    amount, winners = paid.sum(axis=0), wins.sum(axis=0, dtype=np.int8)
    won, odd = wins * amount, np.zeros_like(amount)
    split = np.flatnonzero(winners > 1)
    if len(split):
        size = chip[deals[split]]
        each = amount[split] // size // winners[split] * size
        odd[split] = amount[split] - each * winners[split]
        won[:, split] = wins[:, split] * each + first_of(wins[:, split]) * odd[split]
    return Pots(deals, paid, contends, wins, won, odd, upset)
