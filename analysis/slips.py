"""The likely cause of a mismatch: each slip that reproduces every recorded result of its deal."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial
from itertools import combinations, product
from typing import NamedTuple

import numpy as np

from scorepad.analysis.rescore import Trial, attempt, under
from scorepad.games.chinese import scoring as chinese
from scorepad.games.chinese.scoring import ChineseOutcome
from scorepad.games.rule_sets import BUILT_IN, built_in
from scorepad.games.telesina import scoring as telesina
from scorepad.games.telesina.scoring import Showdown, TelesinaOutcome
from scorepad.schemas.arrays import Mask
from scorepad.schemas.cards import ROWS
from scorepad.schemas.deals import Declared
from scorepad.schemas.errors import listed
from scorepad.schemas.money import NO_AMOUNT, amount_text
from scorepad.schemas.rules import CHIP_VALUE_PLACES
from scorepad.scoring.grid import SeatGrid
from scorepad.scoring.outcome import Outcome
from scorepad.scoring.strength import STANDARD_ORDER
from scorepad.scoring.words import foul_words

UNKNOWN = "unknown"


class Slip(NamedTuple):
    code: str
    fits: Mask
    words: str | Callable[[int], str]
    """What happened, or a function that says so for a deal."""


def explain(base: Outcome) -> tuple[list[str], list[str]]:
    """For each of these mismatched deals, the codes that fit and the same in words."""
    batch = base.deals
    found: list[dict[str, str]] = [{} for _ in range(len(batch))]
    own = _chinese(base) if isinstance(base, ChineseOutcome) else _telesina(base)
    for code, fits, words in (*own, *_of_writing(base), *_other_rules(base)):
        for deal in np.flatnonzero(fits).tolist():
            if code not in found[deal]:
                found[deal][code] = words if isinstance(words, str) else words(deal)
    details = [
        "; or ".join(each.values()) or "no single slip gives these results" for each in found
    ]

    recorded = batch.seats["result"]
    off = batch.total(np.where(recorded == NO_AMOUNT, 0, recorded))
    for deal in np.flatnonzero((off != 0) & ~batch.any_seat(recorded == NO_AMOUNT)).tolist():
        details[deal] += (
            f"; the recorded results sum to {amount_text(off[deal], True)}, not to zero"
        )
    return [" ".join(each) or UNKNOWN for each in found], details


def _name(base: Outcome, deal: int, place: int) -> str:
    return base.deals.seats.words("player").at(base.deals.starts[deal] + place)


def _of_writing(base: Outcome) -> Iterator[Slip]:
    """Slips in writing down a result that was worked out rightly."""
    grid = SeatGrid(base.deals)
    recorded, computed = (
        grid.spread(base.deals.seats["result"], NO_AMOUNT),
        grid.spread(base.computed),
    )
    free = recorded == NO_AMOUNT
    wrong = ~free & (recorded != computed)
    wrongs = wrong.sum(axis=0)

    def swapped(one: int, other: int, deal: int) -> str:
        return (
            f"the results of {_name(base, deal, one)} and {_name(base, deal, other)} are exchanged"
        )

    def sign_lost(place: int, deal: int) -> str:
        return f"{_name(base, deal, place)}'s result has the wrong sign"

    for one, other in combinations(range(grid.width), 2):
        both = [one, other]
        crossed = (free[both] | (recorded[both] == computed[both[::-1]])).all(axis=0)
        fits = crossed & (wrongs == wrong[both].sum(axis=0)) & grid.present[other]
        yield Slip("players-swapped", fits, partial(swapped, one, other))
    for place in range(grid.width):
        fits = wrong[place] & (wrongs == 1) & (recorded[place] == -computed[place])
        yield Slip("sign-lost", fits, partial(sign_lost, place))


def _other_rules(base: Outcome) -> Iterator[Slip]:
    for rule_set in map(built_in, BUILT_IN):
        if rule_set.game == base.deals.deals["game"][0]:
            fits = under(base, partial(rule_set.over, game=rule_set.game)).fits()
            yield Slip("other-rules", fits, f"the results are those of the rules {rule_set.name}")


def _chinese(base: ChineseOutcome) -> Iterator[Slip]:
    batch, hands, pairs = base.deals, base.hands, base.pairs

    def missed(places: tuple[int, ...], deal: int) -> str:
        equal_rows = batch.rules_of(deal).allows_equal_rows
        fouls = [
            f"for {_name(base, deal, place)} "
            + foul_words(hands.strengths[:, batch.starts[deal] + place], equal_rows)
            for place in places
        ]
        return f"{listed(fouls)}, a foul; the recorded results count it as legal"

    unnoticed = pairs.grid.spread(hands.foul & (batch.seats["declared"] == Declared.NOTHING))
    for count in range(1, pairs.grid.width + 1):
        for places in combinations(range(pairs.grid.width), count):
            if (possible := unnoticed[list(places)].all(axis=0)).any():
                lenient = hands._replace(foul=hands.foul & ~np.isin(batch.positions, places))
                trial = attempt(base, partial(chinese.score, hands=lenient))
                yield Slip("foul-missed", trial.fits() & possible, partial(missed, places))

    plain = under(base, lambda rules: rules._replace(bonuses=False))
    yield Slip("bonuses-forgotten", plain.fits(), "the row bonuses were not paid")

    def misjudged(pair: int, row: int, sign: int, deal: int) -> str:
        one, other = (_name(base, deal, p) for p in (pairs.first[pair], pairs.second[pair]))
        verdicts = {1: f"a win for {one}", 0: "a tie", -1: f"a win for {other}"}
        right = verdicts[pairs.signs[row, pair, deal]]
        return (
            f"the {ROWS[row]} of {one} and {other} is {right}, and was counted as {verdicts[sign]}"
        )

    fouled = pairs.grid.spread(hands.foul)
    for pair, row, sign in product(range(len(pairs.first)), range(3), (1, -1, 0)):
        possible = pairs.compared[pair] & ~(fouled[pairs.first[pair]] & fouled[pairs.second[pair]])
        signs = pairs.signs.copy()
        signs[row, pair, possible] = sign
        trial = attempt(base, partial(chinese.pay, hands=hands, pairs=pairs._replace(signs=signs)))
        yield Slip("row-misjudged", trial.fits(), partial(misjudged, pair, row, sign))


def _telesina(base: Outcome) -> Iterator[Slip]:
    assert isinstance(base, TelesinaOutcome)

    def judged(how: Showdown) -> Trial:
        return attempt(base, partial(telesina.score, stakes=base.stakes, how=how))

    words = "a flush beats a full house in Telesina; the recorded results have it the other way"
    yield Slip("flush-under-full-house", judged(Showdown(order=STANDARD_ORDER)).fits(), words)
    no_suits = under(base, lambda rules: rules._replace(suit_ties="none"))
    yield Slip(
        "suit-ignored", no_suits.fits(), "suit breaks the tie; the recorded results split the pot"
    )
    yield Slip(
        "vela-ignored",
        judged(Showdown(vela=False)).fits(),
        "the hands were ranked without the Vela",
    )
    for returns in (True, False):
        one_pot = judged(Showdown(side_pots=False, uncalled_returns=returns))
        words = "the best hand took every chip, though it had no claim to a side pot"
        yield Slip("side-pot-ignored", one_pot.fits(), words)
    words = (
        "all the odd chips go to the winner nearest the box's left; they were shared another way"
    )
    yield Slip("odd-chip", _odd_chips_elsewhere(base), words)


def _odd_chips_elsewhere(base: TelesinaOutcome) -> Mask:
    """The deals whose results come from some other sharing of each pot's odd chips."""
    odd_pots: dict[int, list[tuple[int, list[int]]]] = {}
    for pots in base.pots:
        for pot in np.flatnonzero(pots.odd).tolist():
            winners = np.flatnonzero(pots.wins[:, pot]).tolist()
            odd_pots.setdefault(int(pots.deals[pot]), []).append((int(pots.odd[pot]), winners))
    fits = np.zeros(len(base.deals), bool)
    for deal, odd in odd_pots.items():
        rules = base.deals.rules_of(deal)
        rate = (
            Fraction(rules.chip_value, 10**CHIP_VALUE_PLACES) if rules.result_in == "money" else 1
        )
        extra = {}
        for place, seat in enumerate(base.deals.seats_of(deal)):
            if (recorded := int(base.deals.seats["result"][seat])) != NO_AMOUNT:
                even_share = int(base.points[seat]) - sum(n for n, won in odd if won[0] == place)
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
