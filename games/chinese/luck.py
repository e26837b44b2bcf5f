"""Luck in Chinese Poker: how good each hand was, and how much its arrangement gave away."""

from collections.abc import Callable, Iterator

import numpy as np

from scorepad.games.chinese import banker
from scorepad.games.chinese.rules import ChineseRules
from scorepad.games.chinese.scoring import ChineseOutcome, special_values
from scorepad.games.chinese.strategy import search
from scorepad.games.rows import declarations
from scorepad.schemas.arrays import Array, Mask, distinct
from scorepad.schemas.cards import SUITLESS
from scorepad.schemas.deals import Deals
from scorepad.scoring.luck import MILLION, LuckJudge, LuckSplit, Mistakes, variance_in_deal

_DEALS_AT_ONCE = 192
"""Progress is told after so many."""


def judge_luck(outcome: ChineseOutcome, wanted: Mask, progress: Callable[[int], None]) -> LuckSplit:
    """Split the nets of the wanted deals in which every card has its suit."""
    batch, cards = outcome.batch, outcome.batch.seats["cards"]
    suited = ~batch.any_seat(cards.max(axis=1) >= SUITLESS)
    judged = wanted & suited
    played, best, better = np.zeros((3, len(cards)), np.int64)
    for deals in _searched_together(batch, judged):
        seats = batch.seat_rows(deals)
        played[seats], best[seats], better[seats] = _weigh(outcome, seats)
        progress(len(deals))

    given_away, size = best - played, batch.deals["size"][batch.deal_of]
    unit, banks = banker.unit_values(batch).astype(object), batch.seats["banker"] != 0
    has_banker = batch.any_seat(banks)[batch.deal_of]

    def over_opponents(value: Array) -> Array:
        """In money, over the pairs that settle."""
        over_all = size * value - batch.total(value)[batch.deal_of]
        over_banker = value - batch.total(value * banks)[batch.deal_of]
        own = np.where(has_banker, over_banker, over_all).astype(object) * unit
        return banker.paid_by_the_banker(batch, own)

    def over_pairs(stake: Array) -> Array:
        """A stake, summed over the pairs in which a seat settles."""
        against_banker = abs(banker.paid_by_the_banker(batch, stake))
        return np.where(has_banker, against_banker, (size - 1) * stake)

    # The money that rides on one unit of a seat's hand, over all its opponents.
    at_stake = over_pairs(unit)
    # Among equals, any seat could have given away what another did. A seat's own loss counts
    # against all its opponents at once, and each opponent's loss counts once.
    weights = (at_stake**2 + over_pairs(unit**2)).astype(float)
    play_variance = weights * variance_in_deal(batch, given_away, np.ones(len(cards), bool))
    parts = {"cards": over_opponents(best), "play": over_opponents(-given_away)}
    parts["chance"] = outcome.before_rake.astype(object) * MILLION - sum(parts.values())

    def describe(seat: int) -> dict[str, str]:
        as_played = declarations.NAMES[batch.seats["declared"][seat]]
        if outcome.hands.is_set[seat]:
            as_played = str(search.Arrangement(0, cards[seat]))
            as_played += " (foul)" if outcome.hands.foul[seat] else ""
        if better[seat] != declarations.NOTHING:
            return {"played": as_played, "better": declarations.NAMES[better[seat]]}
        (setting,) = search.best_few(cards[seat], batch.rules_of(batch.deal_of[seat]), 1)
        return {"played": as_played, "better": str(setting)}

    cost = given_away.astype(object) * at_stake
    across_rows = judged & batch.rule(lambda rules: rules.pays_across_rows)
    ties = judged & batch.rule(lambda rules: rules.banker_ties) & batch.any_seat(banks)
    return LuckSplit(
        unjudged={"without every card and suit": wanted & ~suited},
        parts=parts,
        variances={"play_variance": play_variance},
        caveats={
            "what overall, scoop or home_run paid counts as chance": across_rows,
            "what banker_ties paid counts as chance": ties,
        },
        mistakes=Mistakes(np.arange(len(cards)), given_away, cost, describe),
    )


def _searched_together(batch: Deals, judged: Mask) -> Iterator[Array]:
    """Some deals at a time, which differ at most in their stakes."""
    index: dict[ChineseRules, int] = {}
    kinds = batch.rule(lambda rules: index.setdefault(rules.changed({"unit": 100}), len(index)))
    for kind in distinct(kinds[judged]):
        deals = np.flatnonzero(judged & (kinds == kind))
        for at in range(0, len(deals), _DEALS_AT_ONCE):
            yield deals[at : at + _DEALS_AT_ONCE]


def _weigh(outcome: ChineseOutcome, seats: Array) -> tuple[Array, Array, Array]:
    """Each hand's value as played, that of its best play, and the declaration that this may be."""
    batch, hands = outcome.batch, outcome.hands
    rules = batch.rules_of(batch.deal_of[seats[0]])
    pays = np.array(special_values(rules)) * MILLION
    pays[declarations.SURRENDER] = -rules.surrender * MILLION

    as_set = search.arrangement_values(hands.strengths[:, seats] * ~hands.foul[seats], rules)
    played = np.where(hands.is_set[seats], as_set, pays[batch.seats["declared"][seats]])

    cards = batch.seats["cards"][seats]
    best, _ = search.best_arrangements(cards, search.values_under(rules), rules)
    better = np.full(len(seats), declarations.NOTHING)
    for code in (*declarations.SPECIAL_CODES, declarations.SURRENDER):
        if declarations.NAMES[code] not in rules.declarations:
            continue
        gains = pays[code] > best
        if special := declarations.SPECIAL_BY_CODE.get(code):
            gains &= special.holds(cards)
        best[gains], better[gains] = pays[code], code
    return played, best, better


JUDGE = LuckJudge(
    judge_luck,
    note="Play is what the others' mistakes gave you, minus what yours cost you. "
    "Luck is the rest: the cards you were dealt, and how they met.",
    legend="net = cards (how good your hands were) + play (how well they were set)\n"
    "    + chance (how the rows happened to meet).",
)
