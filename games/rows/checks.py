"""What makes a deal of three rows an error or a doubt."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from scorepad.games.rows import declarations
from scorepad.games.rows.comparing import (
    MAX_PLAYERS,
    Hands,
    RowOutcome,
    equal_rows_allowed,
    is_legal,
    judge_hands,
    unwritten_fouls,
)
from scorepad.schemas.arrays import Array
from scorepad.schemas.cards import NO_CARD, ROW_SLICES, SUITLESS, TURNED_ROUND, cards_text
from scorepad.schemas.deals import Deals
from scorepad.schemas.errors import listed
from scorepad.schemas.money import to_decimal
from scorepad.schemas.problems import Checker
from scorepad.scoring.refusals import check_players, flag_seats
from scorepad.scoring.strength import as_flush
from scorepad.scoring.trials import nets_if, unconfirmed


def check_seats(checker: Checker, title: str) -> None:
    """There are two to four players, and each has cards or a word in their place."""
    seats = checker.batch.seats
    check_players(checker, MAX_PLAYERS, title)
    is_empty = (seats["cards"][:, 0] == NO_CARD) & (seats["declared"] == declarations.NOTHING)
    fix = "give front / middle / back, or a word such as foul"
    flag_seats(checker, is_empty, "{player} has no cards", fix)


def claim(batch: Deals, seat: int) -> str:
    """What a player declares, as the start of a message."""
    return f"{batch.player(seat)} declares {declarations.NAMES[batch.seats['declared'][seat]]}"


def check_row_order(checker: Checker, hands: Hands) -> None:
    """Thirteen cards with no marks may foul only because they were written back first."""
    batch = checker.batch
    suspects = unwritten_fouls(batch, hands) & batch.seats["unsplit"].view(bool)
    if suspects.any():
        turned = batch.seats.replace(cards=batch.seats["cards"][:, TURNED_ROUND])
        is_backwards = suspects & ~judge_hands(replace(batch, seats=turned)).foul
        cause = "{player}'s 13 cards foul if the front comes first, and not if the back does"
        flag_seats(checker, is_backwards, cause, "put / between the rows")


def question_missing_suits(
    checker: Checker, outcome: RowOutcome, score_hands: Callable[..., RowOutcome]
) -> None:
    """A hand may foul only because a row has no suits. It is a doubt if a flush pays otherwise."""
    batch, hands = checker.batch, outcome.hands
    cards = batch.seats["cards"]
    fouls = np.flatnonzero(unwritten_fouls(batch, hands))
    fouls = fouls[(cards[fouls, 3] | cards[fouls, 8]) >= SUITLESS]
    if not len(fouls):
        return
    mended = _with_flushes(batch, hands, fouls)
    suspects = hands.foul & ~mended.foul
    suspects &= unconfirmed(outcome, batch.any_seat(suspects))[batch.deal_of]
    net = outcome.net.copy()
    for place in set(batch.positions[suspects].tolist()):
        own = suspects & (batch.positions == place)
        among = batch.any_seat(own)
        seats = among[batch.deal_of]
        strengths = np.where(own, mended.strengths, hands.strengths)
        tried = Hands(strengths[:, seats], hands.is_set[seats], (hands.foul & ~own)[seats])
        net[own] = nets_if(outcome, among, partial(score_hands, hands=tried))[own]

    def wording(seat: int) -> tuple[str, str]:
        flushes = np.flatnonzero(mended.strengths[:, seat] != hands.strengths[:, seat])
        rows = [cards_text(cards[seat, ROW_SLICES[row]]).replace(" ", "") for row in flushes]
        cause = (
            f"{batch.player(seat)} fouls for want of a suit on {listed(rows)}, and has "
            f"{to_decimal(outcome.net[seat]):+} as a foul or {to_decimal(net[seat]):+} with a flush"
        )
        return cause, f"end a flush with its suit, as in {rows[0]}h, or add the word 'foul'"

    checker.in_seats(net != outcome.net, wording, "missing-suit")


def _with_flushes(batch: Deals, hands: Hands, seats: Array) -> Hands:
    """The same hands, with these fouls made legal by as few flushes as will do it, if any will."""
    cards, equal_rows = batch.seats["cards"][seats], equal_rows_allowed(batch)[seats]
    front, middle, back = hands.strengths[:, seats]
    flush_middle = np.where(cards[:, 3] >= SUITLESS, as_flush(middle), middle)
    flush_back = np.where(cards[:, 8] >= SUITLESS, as_flush(back), back)
    strengths, foul = hands.strengths.copy(), hands.foul.copy()
    for rows in (flush_middle, flush_back), (flush_middle, back), (middle, flush_back):
        legal = is_legal(front, rows[0], rows[1], equal_rows)
        strengths[1:, seats[legal]], foul[seats[legal]] = np.stack(rows)[:, legal], False
    return Hands(strengths, hands.is_set, foul)
