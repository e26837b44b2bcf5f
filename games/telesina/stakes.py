"""What each Telesina player put in, who folded and who bet last: as written, or by replay."""

from typing import NamedTuple

import numpy as np

from scorepad.games.telesina.betting import ReplayedActions, replay
from scorepad.games.telesina.codes import Status, said_all_in, said_won
from scorepad.schemas.arrays import Array, Mask
from scorepad.schemas.money import NO_AMOUNT, amount_text
from scorepad.schemas.problems import Checker


class Stakes(NamedTuple):
    """One entry per seat, but for `played`, which has one per action."""

    put: Array
    folded: Mask
    last_bet: Mask
    played: ReplayedActions


def find_stakes(checker: Checker) -> Stakes:
    """Replay the deals that have rounds, and take the others' stakes as they are written."""
    batch = checker.deals
    seats = batch.seats
    no_rounds = ~batch.has_rounds.take(batch.deal_of)
    _check_written(checker, no_rounds)
    put = np.maximum(seats["put_in"], 0)
    folded, last_bet = seats["status"] == Status.FOLDED, seats["last_bet"] != 0
    played = replay(checker, np.flatnonzero(batch.has_rounds & ~checker.bad), put, folded, last_bet)
    checker.in_seats(
        last_bet & folded & no_rounds,
        lambda seat: (
            f"{batch.player(seat)} made the last bet, yet folded",
            "name the last player who bet or raised in the last round",
        ),
    )
    checker.in_seats(
        said_won(batch) & folded,
        lambda seat: (f"{batch.player(seat)} won, yet folded", "mend their line or the rounds"),
    )
    return Stakes(put, folded, last_bet, played)


def _check_written(checker: Checker, no_rounds: Mask) -> None:
    batch = checker.deals
    put, stack = batch.seats["put_in"], batch.seats["stack"]
    name = batch.player
    given, all_in = put != NO_AMOUNT, said_all_in(batch)

    def stake(seat: int) -> str:
        return f"{name(seat)} is {'all-in' if all_in[seat] else 'in'} for {amount_text(put[seat])}"

    checker.in_seats(
        no_rounds & ~given,
        lambda seat: (
            f"it does not say what {name(seat)} put in",
            "give every player's stake, as in 'in 12', or the rounds",
        ),
    )
    checker.in_seats(
        given & (put < 0),
        lambda seat: (f"{stake(seat)}, a negative stake", "take out the minus sign"),
    )
    if (has_stack := stack != NO_AMOUNT).any():
        checker.in_seats(
            has_stack & (stack <= 0),
            lambda seat: (
                f"{name(seat)} has a stack of {amount_text(stack[seat])}",
                "give the chips held before the ante",
            ),
        )
        checker.in_seats(
            given & has_stack & ((put > stack) | all_in & (put != stack)),
            lambda seat: (
                f"{stake(seat)} with a stack of {amount_text(stack[seat])}",
                "correct the stake or the stack",
            ),
        )
    if batch.seats["last_bet"].any():
        checker.in_deals(
            batch.total(batch.seats["last_bet"]) > 1,
            lambda _: ("more than one player is marked with the last bet", "mark only the last"),
        )
