"""What each player of an all-in could expect from the pots, before the last cards fell.

Where the ways for them to fall are too many to count, a sample stands for them all.
"""

from fractions import Fraction
from functools import cache, reduce
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np

from scorepad.games.telesina import pots
from scorepad.games.telesina.all_in_count import AllInCards, can_count, count_cases
from scorepad.games.telesina.hands import ShownHands, has_an_equal
from scorepad.schemas import hashing
from scorepad.schemas.arrays import Array, Mask
from scorepad.scoring.deck import DECK_SIZE

SAMPLE_SIZE = 10_000
"""This many falls give a share to within 1% of the pot, 95% of the time."""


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


class Odds(NamedTuple):
    """For each player of the layout, from 0 to 1."""

    win: list[Fraction]
    """The chance of taking the whole pot."""
    tie: list[Fraction]
    """The chance of splitting it."""
    share: list[Fraction]
    """The part of it that they take on average."""
    is_sample: bool


def shares(layout: AllInCards, all_pots: list[Pot], chip: int) -> Shares:
    """What each player expects from the pots: counted if that is quick, and else sampled."""
    if all(can_count(layout.among(pot.contends)) for pot in all_pots):
        return counted_shares(layout, all_pots, chip)
    return sampled_shares(layout, all_pots, chip)


def counted_shares(layout: AllInCards, all_pots: list[Pot], chip: int) -> Shares:
    """Each pot is counted among its own contenders, since the others' draws change no odds."""
    expected = [Fraction(0)] * len(layout.held)
    for pot in all_pots:
        hands, ways = _counted_hands(layout, pot.contends)
        for player, total in enumerate(_pay(pot, hands, chip).astype(object) @ ways.astype(object)):
            expected[player] += Fraction(total, int(ways.sum()))
    return Shares(expected)


def sampled_shares(layout: AllInCards, all_pots: list[Pot], chip: int) -> Shares:
    """All pots are shared in the same sample of falls."""
    hands = _sampled_hands(layout)
    won = reduce(np.add, (_pay(pot, hands, chip) for pot in all_pots))
    expected = [Fraction(total, SAMPLE_SIZE) for total in won.sum(axis=1).tolist()]
    # A rare fall may be missing from the sample, so the spread allows for one that turns it all.
    at_stake = np.sum([pot.contends * float(pot.amount) for pot in all_pots], axis=0)
    return Shares(expected, (won.var(axis=1) + at_stake**2 / SAMPLE_SIZE) / SAMPLE_SIZE)


def odds(layout: AllInCards) -> Odds:
    """Each player's chances in one pot for which all contend. Odd chips are left out."""
    if is_counted := can_count(layout):
        hands, ways = _counted_hands(layout, np.ones(len(layout.held), bool))
    else:
        hands, ways = _sampled_hands(layout), np.ones(SAMPLE_SIZE, np.int64)
    contends = np.ones(hands.power.shape, bool)
    wins, _ = pots.find_winners(np.arange(len(ways)), contends, ~contends, hands)

    # For each player, the chance of being one of so many winners.
    winners, sizes = wins.sum(axis=0), range(1, len(wins) + 1)
    chances = [
        [Fraction(int(ways[own & (winners == size)].sum()), int(ways.sum())) for size in sizes]
        for own in wins
    ]
    return Odds(
        win=[own[0] for own in chances],
        tie=[sum(own[1:], Fraction()) for own in chances],
        share=[sum(map(Fraction, own, sizes), Fraction()) for own in chances],
        is_sample=not is_counted,
    )


def _sampled_hands(layout: AllInCards) -> ShownHands:
    """The seed is the cards that had been seen, so a deal always gets the same sample."""
    seed = hashing.combine(*hashing.of_cards(layout.held)[:, None])
    order = np.argsort(hashing.combine(seed, layout.deck))
    # Each player takes the next cards of a shuffled deck, and the Vela comes after them all.
    ends, shuffles = [0, *accumulate(layout.draws)], _shuffles(len(layout.deck))
    velas = [ends[-1]] * layout.velas
    to_come = [shuffles[:, [*range(start, end), *velas]] for start, end in pairwise(ends)]
    return layout._replace(deck=layout.deck[order]).hands(to_come, has_an_equal)


@cache
def _shuffles(cards: int) -> Array:
    """A row for each fall of the sample, with the places of a deck in a random order.

    They come from hashes, since NumPy's random numbers may change from one version to the next.
    """
    if cards < DECK_SIZE:
        whole = _shuffles(DECK_SIZE)
        return whole[whole < cards].reshape(SAMPLE_SIZE, cards)
    noise = hashing.mix(hashing.mix(np.arange(SAMPLE_SIZE * cards)))
    return np.argsort(noise.reshape(SAMPLE_SIZE, cards), axis=1).astype(np.uint8)


def _counted_hands(layout: AllInCards, contends: Mask) -> tuple[ShownHands, Array]:
    """A showdown for each way in which a pot can end, and the number of falls that end so."""
    cases = count_cases(layout.among(contends))
    best, lowest = np.zeros((2, len(contends), len(cases)), bool)
    for bit, player in enumerate(np.flatnonzero(contends)):
        best[player], lowest[player] = np.array(list(cases)).T >> bit & 1
    hands = ShownHands(best.astype(np.int64), best & lowest.any(axis=0), lowest)
    return hands, np.array(list(cases.values()))


def _pay(pot: Pot, hands: ShownHands, chip: int) -> Array:
    """What each player takes from the pot in each showdown, as the scorer shares it."""
    showdowns = hands.power.shape[1]
    paid = np.full((1, showdowns), pot.amount)
    contends = np.tile(pot.contends[:, None], showdowns)
    mucked, chips = np.zeros_like(contends), np.full(showdowns, chip)
    return pots.share((np.arange(showdowns), paid, contends), mucked, hands, chips).won
