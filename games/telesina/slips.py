"""Mistakes in judging a showdown or sharing a pot, for an audit to try."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from itertools import combinations

import numpy as np

from scorepad.games.protocol import Game
from scorepad.games.telesina.scoring import Showdown, TelesinaOutcome, score
from scorepad.schemas.arrays import Mask
from scorepad.schemas.money import NO_AMOUNT
from scorepad.schemas.rules import POINT_VALUE_PLACES
from scorepad.scoring.strength import STANDARD_ORDER
from scorepad.scoring.trials import Slip, attempt


def slips(game: Game, base: TelesinaOutcome) -> Iterator[Slip]:
    def fits(how: Showdown) -> Mask:
        return attempt(base, partial(score, stakes=base.stakes, how=how)).fits()

    yield Slip(
        "flush-under-full-house",
        fits(Showdown(order=STANDARD_ORDER)),
        "a flush beats a full house in Telesina; the recorded results have it the other way",
    )
    yield Slip(
        "suit-ignored",
        game.under(base, {"suit_ties": "none"}).fits(),
        "suit breaks the tie; the recorded results split the pot",
    )
    yield Slip("vela-ignored", fits(Showdown(vela=False)), "the hands were ranked without the Vela")
    for returns in (True, False):
        yield Slip(
            "side-pot-ignored",
            fits(Showdown(side_pots=False, uncalled_returns=returns)),
            "the best hand took every chip, though it had no claim to a side pot",
        )
    yield Slip(
        "odd-chip",
        _odd_chips_elsewhere(base),
        "all the odd chips go to the winner nearest the box's left; they were shared another way",
    )


def _odd_chips_elsewhere(base: TelesinaOutcome) -> Mask:
    """The deals whose results come from some other sharing of each pot's odd chips."""
    odd_pots: dict[int, list[tuple[int, list[int]]]] = {}
    for pots in base.pots:
        for pot in np.flatnonzero(pots.odd).tolist():
            winners = np.flatnonzero(pots.wins[:, pot]).tolist()
            odd_pots.setdefault(int(pots.deals[pot]), []).append((int(pots.odd[pot]), winners))
    fits, counted = np.zeros(len(base.deals), bool), base.counted
    for deal, odd in odd_pots.items():
        rules = base.deals.rules_of(deal)
        rate = (
            Fraction(rules.chip_value, 10**POINT_VALUE_PLACES) if rules.result_in == "money" else 1
        )
        extra = {}
        for place, seat in enumerate(base.deals.seats_of(deal)):
            if (recorded := int(base.deals.seats["result"][seat])) != NO_AMOUNT:
                even_share = int(counted[seat]) - sum(n for n, won in odd if won[0] == place)
                extra[place] = Fraction(recorded) / rate - even_share
        # A sharing exists if every group of players got at least the odd chips of the pots that
        # only they won, and at most those of the pots that any of them won.
        groups = (set(group) for n in range(len(extra)) for group in combinations(extra, n + 1))
        fits[deal] = all(
            sum(n for n, won in odd if group.issuperset(won))
            <= sum(extra[place] for place in group)
            <= sum(n for n, won in odd if group.intersection(won))
            for group in groups
        )
    return fits
