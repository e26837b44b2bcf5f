"""Luck in Telesina: how the cards fell after an all-in. All the rest counts as play."""

from collections.abc import Callable
from fractions import Fraction
from itertools import accumulate

import numpy as np

from scorepad.games.telesina import all_in, pots
from scorepad.games.telesina.codes import Verb, says
from scorepad.games.telesina.hands import lowest_ranks
from scorepad.games.telesina.odds import after_round
from scorepad.games.telesina.scoring import TelesinaOutcome, smallest_chip
from scorepad.schemas.arrays import Array, Mask
from scorepad.schemas.cards import SUITLESS
from scorepad.scoring.luck import MILLION, LuckJudge, LuckSplit

_SAMPLED = (
    "an all-in had too many ways to count, so its chance comes from a sample of "
    f"{all_in.SAMPLE_SIZE:,}"
)


def judge_luck(
    outcome: TelesinaOutcome, wanted: Mask, progress: Callable[[int], None]
) -> LuckSplit:
    """Split the nets of the wanted deals into the chance of an all-in and the rest."""
    batch = outcome.batch
    stopped, last_round = wanted & _betting_stopped(outcome), _last_round_of_betting(outcome)
    before_the_end = last_round < batch.rule(lambda rules: rules.last_round)
    no_rounds = stopped & (last_round == 0) & ~batch.any_seat(outcome.stakes.last_bet)
    lowest = lowest_ranks(batch)
    chips = smallest_chip(batch, outcome.grid.spread(outcome.stakes.put))

    unseen, too_few_cards, sampled = np.zeros((3, len(batch)), bool)
    chance, sample_variance = np.zeros(len(batch.seats), object), np.zeros(len(batch.seats))
    for deal in np.flatnonzero(stopped & (last_round > 0) & before_the_end).tolist():
        stayed = ~outcome.stakes.folded[batch.seats_of(deal)]
        layout = after_round(batch, deal, int(last_round[deal]), stayed, int(lowest[deal]))
        if (layout.held >= SUITLESS).any():
            unseen[deal] = True
        elif not layout.can_finish:
            too_few_cards[deal] = True
        else:
            live, value = np.array(batch.seats_of(deal))[stayed], batch.rules_of(deal).chip_value
            shares = all_in.shares(layout, _pots(outcome, deal), chips[deal])
            expected = _in_money(shares.expected, value)
            chance[live] = outcome.won[live].astype(object) * value - expected
            if shares.variance is not None:
                sampled[deal], sample_variance[live] = True, shares.variance * float(value) ** 2
        progress(1)

    play = outcome.before_rake.astype(object) * MILLION - chance
    # Among equals, any seat could have had another's result. A deal's results sum to zero.
    variance = np.add.reduceat(play.astype(float) ** 2, batch.starts) / batch.deals["size"]
    return LuckSplit(
        unjudged={
            "with an all-in but no rounds": no_rounds,
            "with an all-in whose players' cards or suits are not all known": unseen,
            "with an all-in that the deck has too few cards to finish": too_few_cards,
        },
        parts={"play": play, "chance": chance},
        variances={"play_variance": variance[batch.deal_of], "sample_variance": sample_variance},
        caveats={_SAMPLED: sampled},
    )


def _last_round_of_betting(outcome: TelesinaOutcome) -> Array:
    """For each deal, the last round with more than checks; 0 where no round was written."""
    last_round, actions = np.zeros(len(outcome.batch), int), outcome.batch.actions
    moves = actions["verb"] != Verb.CHECKS
    np.maximum.at(last_round, actions["deal"][moves], actions["round"][moves])
    return last_round


def _pots(outcome: TelesinaOutcome, deal: int) -> list[all_in.Pot]:
    seats = outcome.batch.seats_of(deal)
    live = ~outcome.stakes.folded[seats]
    layers = pots.cut(outcome.put_in[seats, None], live[:, None])
    return [all_in.Pot(int(paid.sum()), contends[live, 0]) for _, paid, contends in layers]


def _in_money(shares: list[Fraction], chip_value: int) -> Array:
    """Whole millionths of a cent. The running total is rounded, so that the sum stays the pot."""
    totals = [round(total * chip_value) for total in accumulate(shares, initial=Fraction(0))]
    return np.diff(np.array(totals, object))


def _betting_stopped(outcome: TelesinaOutcome) -> Mask:
    """The deals in which two or more stayed in, and at most one of them had chips left."""
    batch, stakes, actions = outcome.batch, outcome.stakes, outcome.batch.actions
    live = ~stakes.folded
    out_of_chips = (batch.seats["stack"] == stakes.put) | says(batch, "all-in")
    actors = batch.starts[actions["deal"]] + actions["position"]
    out_of_chips[actors[stakes.played.all_in > 0]] = True
    out_of_chips |= outcome.put_in < batch.highest(outcome.put_in)[batch.deal_of]
    return (batch.total(live) > 1) & (batch.total(live & ~out_of_chips) <= 1)


JUDGE = LuckJudge(
    judge_luck,
    note="Luck here is only how the cards fell after an all-in. "
    "Play is all the rest, good and bad cards included.",
    legend="net = chance (how the cards fell after an all-in) + play (all the rest).",
)
