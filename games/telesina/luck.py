"""Luck in Telesina: how the cards fell after an all-in. All the rest counts as play."""

from collections.abc import Callable
from fractions import Fraction
from itertools import accumulate

import numpy as np

from scorepad.games.telesina import all_in
from scorepad.games.telesina.codes import Verb, said_all_in
from scorepad.games.telesina.scoring import TelesinaOutcome
from scorepad.schemas.arrays import Array, Mask
from scorepad.scoring.luck import MILLION, LuckSplit


def judge_luck(
    outcome: TelesinaOutcome, wanted: Mask, progress: Callable[[int], None]
) -> LuckSplit:
    batch, actions = outcome.deals, outcome.deals.actions
    stopped = wanted & _betting_stopped(outcome)
    last_round = np.zeros(len(batch), int)
    moves = actions["verb"] != Verb.CHECKS
    np.maximum.at(last_round, actions["deal"][moves], actions["round"][moves])

    before_the_end = last_round < batch.rule(lambda rules: rules.last_round)
    no_rounds = stopped & (last_round == 0) & ~batch.any_seat(outcome.stakes.last_bet)
    uncounted, chance = np.zeros(len(batch), bool), np.zeros(len(batch.seats), object)
    for deal in np.flatnonzero(stopped & (last_round > 0) & before_the_end).tolist():
        expected = all_in.expected_winnings(outcome, deal, last_round[deal])
        if expected is None:
            uncounted[deal] = True
        else:
            seats, value = batch.seats_of(deal), batch.rules_of(deal).chip_value
            chance[seats] = outcome.won[seats].astype(object) * value - _in_money(expected, value)
        progress(1)
    unjudged = {
        "with an all-in but no rounds": no_rounds,
        "with an all-in that has unseen cards or too many ways to fall": uncounted,
    }
    play = outcome.before_rake.astype(object) * MILLION - chance
    # Among equals, any seat could have had another's result. A deal's results sum to zero.
    variance = np.add.reduceat(play.astype(float) ** 2, batch.starts) / batch.deals["size"]
    parts = {"play": play, "chance": chance}
    return LuckSplit(unjudged, parts, {"play_variance": variance[batch.deal_of]})


def _in_money(shares: list[Fraction], chip_value: int) -> Array:
    """Whole millionths of a cent. The running total is rounded, so that the sum stays the pot."""
    totals = [round(total * chip_value) for total in accumulate(shares, initial=Fraction(0))]
    return np.diff(np.array(totals, object))


def _betting_stopped(outcome: TelesinaOutcome) -> Mask:
    """The deals in which two or more stayed in, and at most one of them had chips left."""
    batch, stakes, actions = outcome.deals, outcome.stakes, outcome.deals.actions
    live = ~stakes.folded
    out_of_chips = (batch.seats["stack"] == stakes.put) | said_all_in(batch)
    actors = batch.starts[actions["deal"]] + actions["position"]
    out_of_chips[actors[stakes.played.all_in > 0]] = True
    most = np.maximum.reduceat(outcome.put_in, batch.starts)[batch.deal_of]
    out_of_chips |= live & (outcome.put_in < most)
    return (batch.total(live) > 1) & (batch.total(live & ~out_of_chips) <= 1)
