"""Replays the betting of a batch, deal by deal, and holds it against the players' lines."""

from collections import defaultdict
from functools import partial
from typing import NamedTuple

import numpy as np

from scorepad.games.telesina.betting_table import ENDLESS, BettingTable
from scorepad.games.telesina.codes import Status, said_all_in
from scorepad.schemas.arrays import Array, Mask
from scorepad.schemas.deals import Deals
from scorepad.schemas.errors import InvalidValue
from scorepad.schemas.money import NO_AMOUNT, amount_text
from scorepad.schemas.problems import Checker, DealProblem
from scorepad.schemas.rules import UNSET


class ReplayedActions(NamedTuple):
    """What each written action came to."""

    verb: Array
    """An all-in counts as the bring-in, call, bet or raise that it is."""
    added: Array
    total: Array
    """The player's total for the round."""
    all_in: Array


def replay(
    checker: Checker, deals: Array, put: Array, folded: Mask, last_bet: Mask
) -> ReplayedActions:
    """Replay these deals, and fill in their seats of `put`, `folded` and `last_bet`."""
    batch = checker.deals
    if not len(deals):
        return ReplayedActions(*np.zeros((4, len(batch.actions)), np.int64))
    run = _Replay(batch)
    errors = []
    for deal in deals.tolist():
        try:
            run.deal(deal)
        except InvalidValue as bad:
            errors.append(DealProblem.of(deal, run.line, bad))
    checker.listed(errors)
    for code, deal_problems in run.breaches.items():
        checker.listed(deal_problems, code)
    put[run.seats], folded[run.seats], last_bet[run.last_bettors] = run.put, run.folded, True
    replayed = np.zeros(len(put), bool)
    replayed[run.seats] = True
    _check_lines(checker, replayed, put, folded, run.last_bettors, run.emptied)
    return ReplayedActions(*np.array(run.played, np.int64).reshape(-1, 4).T)


def table_so_far(checker: Checker) -> BettingTable | None:
    """The table after the actions of a batch's one deal, whose last round may be unfinished.

    It is None if the checker was told of an error.
    """
    run = _Replay(checker.deals)
    try:
        table = run.play(0)
    except InvalidValue as bad:
        checker.listed([DealProblem.of(0, run.line, bad)])
        return None
    for code, deal_problems in run.breaches.items():
        checker.listed(deal_problems, code)
    return table


class _Replay:
    """The columns as Python lists, which a loop reads far faster than arrays."""

    def __init__(self, batch: Deals) -> None:
        seats, actions = batch.seats, batch.actions
        self.batch = batch
        stacks = np.where(said_all_in(batch) & (seats["put_in"] > 0), seats["put_in"], ENDLESS)
        self.stacks = np.where(seats["stack"] == NO_AMOUNT, stacks, seats["stack"]).tolist()
        self.totals, self.up_cards = seats["put_in"].tolist(), seats["cards"][:, 1].tolist()
        players = seats.words("player")
        self.names = [players.words[code] for code in players.codes.tolist()]
        columns = (actions[n].tolist() for n in ("line", "round", "position", "verb", "amount"))
        self.actions = list(zip(*columns, strict=True))
        self.action_edges = np.searchsorted(actions["deal"], np.arange(len(batch) + 1)).tolist()
        self.seat_edges = [*batch.starts.tolist(), len(seats)]
        self.line = 0

        self.played = [0] * (4 * len(actions))
        """The four fields of Played for each action, flat, which NumPy takes in far faster."""
        self.seats: list[int] = []
        self.put: list[int] = []
        self.folded: list[bool] = []
        self.last_bettors: list[int] = []
        self.emptied: list[int] = []
        self.breaches: dict[str, list[DealProblem]] = defaultdict(list)

    def play(self, deal: int) -> BettingTable:
        """Play a deal's actions, and leave its last round open."""
        first, stop = self.seat_edges[deal : deal + 2]
        steps = range(*self.action_edges[deal : deal + 2])
        self.line = self.actions[steps[0]][0] if steps else 0
        rules = self.batch.rules_of(deal)
        if rules.ante == UNSET:
            raise InvalidValue(
                "a deal with rounds must state the ante", "set ante, as in 'ante: 1'"
            )
        own = slice(first, stop)
        name = self.names[own].__getitem__
        table = BettingTable(rules, self.stacks[own], self.totals[own], self.up_cards[own], name)
        for step in steps:
            line, number, place, verb, amount = self.actions[step]
            if number != table.round:
                table.close_round()
                table.open_round(number)
            self.line = line
            verb, added = table.act(place, verb, amount)
            self.played[4 * step : 4 * step + 4] = (
                verb,
                added,
                table.bets[place],
                not table.chips[place],
            )
            while table.breaches:
                place, code, cause = table.breaches.pop(0)
                fix = "it is scored as played: check the record"
                self.breaches[code].append(
                    DealProblem(deal, line, f"{cause} ({code})", fix, first + place)
                )
        return table

    def deal(self, deal: int) -> None:
        first, stop = self.seat_edges[deal : deal + 2]
        table = self.play(deal)
        table.close_round()
        self.seats += range(first, stop)
        self.put += table.put
        self.folded += table.folded
        self.emptied += [first + place for place, chips in enumerate(table.chips) if not chips]
        if table.last_bettor >= 0:
            self.last_bettors.append(first + table.last_bettor)


def _check_lines(
    checker: Checker,
    replayed: Mask,
    put: Array,
    folded: Mask,
    bettors: list[int],
    emptied: list[int],
) -> None:
    """What a player's line says must agree with the actions."""
    batch = checker.deals
    name, written, status = batch.player, batch.seats["put_in"], batch.seats["status"]
    fix = "mend the player's line or the rounds"
    checker.in_seats(
        replayed & (written != NO_AMOUNT) & (written != put),
        lambda seat: (
            f"{name(seat)} is in for {amount_text(written[seat])}, but the ante and the actions "
            f"total {amount_text(put[seat])}",
            fix,
        ),
    )
    claims = {
        "folded, but not in any round": (status == Status.FOLDED) & ~folded,
        "is all-in, but not in any round": (status == Status.ALL_IN) & _all_but(emptied, len(put)),
        "has the last bet, but not in the last round": (batch.seats["last_bet"] != 0)
        & _all_but(bettors, len(put)),
    }

    def wording(claim: str, seat: int) -> tuple[str, str]:
        return f"{name(seat)} {claim}", fix

    for claim, false in claims.items():
        checker.in_seats(replayed & false, partial(wording, claim))


def _all_but(seats: list[int], count: int) -> Mask:
    others = np.ones(count, bool)
    others[seats] = False
    return others
