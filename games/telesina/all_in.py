"""What each player of an all-in could expect from the pots, before the last cards fell.

Where the ways for them to fall are too many to count, a sample stands for them all.
"""

from collections import Counter
from fractions import Fraction
from functools import cache, reduce
from typing import NamedTuple

import numpy as np

from scorepad.games.telesina import pots
from scorepad.games.telesina.all_in_count import AllInCards, Ending, can_count, count_cases
from scorepad.games.telesina.hands import ShownHands
from scorepad.schemas import hashing
from scorepad.schemas.arrays import Array, Mask

SAMPLE_SIZE = 10_000
"""This many falls give a share to within 1% of the pot, 95% of the time."""
_LARGEST_DECK = 52


class Pot(NamedTuple):
    """What is at stake, in hundredths of a chip, and who can win it."""

    amount: int
    contends: Mask
    """For each player of the layout."""


class Shares(NamedTuple):
    """For each player of the layout, in hundredths of a chip."""

    expected: list[Fraction]
    variance: Array | None = None
    """That of a sample's error. It is None where every fall was counted."""


def shares(layout: AllInCards, all_pots: list[Pot], chip: int) -> Shares:
    """What each player expects from the pots: counted if that is quick, and else sampled."""
    if all(can_count(layout.among(pot.contends)) for pot in all_pots):
        return counted_shares(layout, all_pots, chip)
    return sampled_shares(layout, all_pots, chip)


def counted_shares(layout: AllInCards, all_pots: list[Pot], chip: int) -> Shares:
    """Each pot is counted among its own contenders, since the others' draws change no odds."""
    expected = [Fraction(0)] * len(layout.held)
    for pot in all_pots:
        cases = count_cases(layout.among(pot.contends))
        won = _pay(pot, _as_hands(cases, pot.contends), chip).astype(object)
        for player, total in enumerate(won @ np.array(list(cases.values()), object)):
            expected[player] += Fraction(total, cases.total())
    return Shares(expected)


def sampled_shares(layout: AllInCards, all_pots: list[Pot], chip: int) -> Shares:
    """The seed is the cards that had been seen, so a deal always gets the same sample."""
    players, draws = len(layout.held), layout.draws
    seed = hashing.combine(*hashing.of_cards(layout.held)[:, None])
    order = np.argsort(hashing.combine(seed, layout.deck))
    # Each player takes the next cards of a shuffled deck, and the Vela comes after them all.
    own_places = np.arange(players * draws).reshape(players, draws)
    places = np.hstack([own_places, np.full((players, layout.velas), players * draws)])
    to_come = _shuffles(len(layout.deck))[:, places].swapaxes(0, 1)
    hands = layout._replace(deck=layout.deck[order]).hands(to_come, _tied_in_the_same_fall)

    won = reduce(np.add, (_pay(pot, hands, chip) for pot in all_pots))
    expected = [Fraction(total, SAMPLE_SIZE) for total in won.sum(axis=1).tolist()]
    # A rare fall may be missing from the sample, so the spread allows for one that turns it all.
    at_stake = np.sum([pot.contends * float(pot.amount) for pot in all_pots], axis=0)
    return Shares(expected, (won.var(axis=1) + at_stake**2 / SAMPLE_SIZE) / SAMPLE_SIZE)


@cache
def _shuffles(cards: int) -> Array:
    """A row for each fall of the sample, with the places of a deck in a random order.

    They come from hashes, since NumPy's random numbers may change from one version to the next.
    """
    if cards < _LARGEST_DECK:
        whole = _shuffles(_LARGEST_DECK)
        return whole[whole < cards].reshape(SAMPLE_SIZE, cards)
    noise = hashing.mix(hashing.mix(np.arange(SAMPLE_SIZE * cards)))
    return np.argsort(noise.reshape(SAMPLE_SIZE, cards), axis=1).astype(np.uint8)


def _tied_in_the_same_fall(strengths: Array) -> Mask:
    tied: Mask = (strengths[:, None] == strengths).sum(axis=0, dtype=np.int8) > 1
    return tied


def _as_hands(cases: Counter[Ending], contends: Mask) -> ShownHands:
    """Each case as a showdown that ends in that way."""
    best, lowest = np.zeros((2, len(contends), len(cases)), bool)
    for bit, player in enumerate(np.flatnonzero(contends)):
        best[player], lowest[player] = np.array(list(cases)).T >> bit & 1
    return ShownHands(best.astype(np.int64), best & lowest.any(axis=0), lowest)


def _pay(pot: Pot, hands: ShownHands, chip: int) -> Array:
    """What each player takes from the pot in each showdown, as the scorer shares it."""
    showdowns = hands.power.shape[1]
    paid = np.full((1, showdowns), pot.amount)
    contends = np.tile(pot.contends[:, None], showdowns)
    mucked, chips = np.zeros_like(contends), np.full(showdowns, chip)
    return pots.share(np.arange(showdowns), paid, contends, mucked, hands, chips).won
