"""What each Telesina player put in, who folded and who bet last: as written, or by replay."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from scorepad.games.telesina.betting_table import ENDLESS, BettingTable
from scorepad.games.telesina.codes import Status, says
from scorepad.schemas.arrays import Array, Mask
from scorepad.schemas.errors import InvalidValue
from scorepad.schemas.money import NO_AMOUNT, amount_text
from scorepad.schemas.problems import Checker, DealProblem
from scorepad.scoring.refusals import flag_seats


class ReplayedActions(NamedTuple):
    """What each written action came to."""

    verb: Array
    """An all-in counts as the bring-in, call, bet or raise that it is."""
    added: Array
    total: Array
    """The player's total for the round."""
    all_in: Array


class Stakes(NamedTuple):
    """One entry per seat, but for `played`, which has one per action."""

    put: Array
    folded: Mask
    last_bet: Mask
    played: ReplayedActions


def find_stakes(checker: Checker) -> Stakes:
    """Replay the deals that have rounds, and take the others' stakes as they are written."""
    batch, seats = checker.batch, checker.batch.seats
    no_rounds = ~batch.has_rounds.take(batch.deal_of)
    _check_written(checker, no_rounds)
    played = ReplayedActions(*np.zeros((4, len(batch.actions)), np.int64))
    put, folded = np.maximum(seats["put_in"], 0), says(batch, "folded")
    stakes = Stakes(put, folded, seats["last_bet"] != 0, played)
    if len(batch.actions):
        _replay(checker, stakes)

    cause = "{player} made the last bet, yet folded"
    fix = "name the last player who bet or raised in the last round"
    flag_seats(checker, stakes.last_bet & folded & no_rounds, cause, fix)
    fix = "mend their line or the rounds"
    flag_seats(checker, says(batch, "won") & folded, "{player} won, yet folded", fix)
    return stakes


def table_so_far(checker: Checker) -> BettingTable | None:
    """The table after the actions of a batch's one deal, whose last round may be unfinished.

    It is None if the checker was told of an error.
    """
    tables = [table for _, table in _tables(checker, [0], is_finished=False)]
    return tables[0] if tables else None


def _check_written(checker: Checker, no_rounds: Mask) -> None:
    batch = checker.batch
    put, stack = batch.seats["put_in"], batch.seats["stack"]
    given, all_in = put != NO_AMOUNT, says(batch, "all-in")

    def refuse_stakes(wrong: Mask, why: Callable[[int], str], fix: str) -> None:
        def wording(seat: int) -> tuple[str, str]:
            stake = f"{'all-in' if all_in[seat] else 'in'} for {amount_text(put[seat])}"
            return f"{batch.player(seat)} is {stake}{why(seat)}", fix

        checker.in_seats(given & wrong, wording)

    fix = "give every player's stake, as in 'in 12', or the rounds"
    flag_seats(checker, no_rounds & ~given, "it does not say what {player} put in", fix)
    refuse_stakes(put < 0, lambda _: ", a negative stake", "take out the minus sign")
    if (has_stack := stack != NO_AMOUNT).any():
        cause, fix = "{player} has a stack of {stack}", "give the chips held before the ante"
        flag_seats(checker, has_stack & (stack <= 0), cause, fix, stack=stack)
        refuse_stakes(
            has_stack & ((put > stack) | all_in & (put != stack)),
            lambda seat: f" with a stack of {amount_text(stack[seat])}",
            "correct the stake or the stack",
        )
    if batch.seats["last_bet"].any():
        cause = "more than one player is marked with the last bet"
        checker.refuse(batch.total(batch.seats["last_bet"]) > 1, cause, "mark only the last")


def _replay(checker: Checker, stakes: Stakes) -> None:
    """Fill in the stakes of the deals with rounds. Each player's line must agree with those."""
    batch, written = checker.batch, checker.batch.seats["put_in"]
    put, folded, chips, played = [], [], [], []
    bet_last, is_spent = np.zeros((2, len(batch.seats)), bool)
    deals = np.flatnonzero(batch.has_rounds & ~checker.bad).tolist()
    for first_seat, table in _tables(checker, deals, is_finished=True):
        put += table.put
        folded += table.folded
        chips += table.chips
        played += table.played
        if table.last_bettor >= 0:
            bet_last[first_seat + table.last_bettor] = True

    is_replayed = batch.has_rounds & ~checker.bad
    seats = is_replayed[batch.deal_of]
    stakes.put[seats], stakes.folded[seats], is_spent[seats] = put, folded, np.array(chips) == 0
    actions = is_replayed[batch.actions["deal"]]
    for field, column in enumerate(stakes.played):
        column[actions] = played[field :: len(stakes.played)]

    def refuse(wrong: Mask, cause: str) -> None:
        fix = "mend the player's line or the rounds"
        flag_seats(checker, seats & wrong, cause, fix, written=written, put=stakes.put)

    other_stake = (written != NO_AMOUNT) & (written != stakes.put)
    refuse(other_stake, "{player} is in for {written}, but the ante and the actions total {put}")
    refuse(says(batch, "folded") & ~stakes.folded, "{player} folded, but not in any round")
    has_chips_left = (batch.seats["status"] == Status.ALL_IN) & ~is_spent
    refuse(has_chips_left, "{player} is all-in, but not in any round")
    refuse(stakes.last_bet & ~bet_last, "{player} has the last bet, but not in the last round")
    stakes.last_bet[bet_last] = True


def _tables(
    checker: Checker, deals: list[int], is_finished: bool
) -> Iterator[tuple[int, BettingTable]]:
    """For each of these deals that has no error, its first seat and its table after the actions."""
    # A loop reads Python's lists far faster than arrays.
    batch, seats, actions = checker.batch, checker.batch.seats, checker.batch.actions
    all_in = np.where(says(batch, "all-in") & (seats["put_in"] > 0), seats["put_in"], ENDLESS)
    stacks = np.where(seats["stack"] == NO_AMOUNT, all_in, seats["stack"]).tolist()
    totals, up_cards = seats["put_in"].tolist(), seats["cards"][:, 1].tolist()
    codes, spellings = seats.words("player")
    names = [spellings[code] for code in codes.tolist()]
    columns = (actions[name].tolist() for name in ("line", "round", "position", "verb", "amount"))
    moves = list(zip(*columns, strict=True))
    first_moves = np.searchsorted(actions["deal"], np.arange(len(batch) + 1)).tolist()
    first_seats = [*batch.starts.tolist(), len(seats)]

    errors, breaches = [], defaultdict(list)
    for deal in deals:
        own, rules = slice(first_seats[deal], first_seats[deal + 1]), batch.rules_of(deal)
        table = BettingTable(rules, names[own], stacks[own], totals[own], up_cards[own])
        try:
            table.play(moves[first_moves[deal] : first_moves[deal + 1]])
            if is_finished:
                table.close_round()
        except InvalidValue as bad:
            errors.append(DealProblem.of(deal, table.line, bad))
            continue
        for line, place, code, cause in table.breaches:
            fix = "it is scored as played: check the record"
            breaches[code].append(
                DealProblem(deal, line, f"{cause} ({code})", fix, own.start + place)
            )
        yield own.start, table
    checker.listed(errors)
    for code, found in breaches.items():
        checker.listed(found, code)
