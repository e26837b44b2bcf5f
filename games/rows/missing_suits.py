"""Hands that foul only because a row has no suits, and so is no flush."""

from collections.abc import Callable
from functools import partial

import numpy as np

from scorepad.games.rows.comparing import (
    Hands,
    RowOutcome,
    equal_rows_allowed,
    is_legal,
    unwritten_fouls,
)
from scorepad.schemas.arrays import Array
from scorepad.schemas.cards import ROW_SLICES, SUITLESS, cards_text
from scorepad.schemas.deals import Deals
from scorepad.schemas.errors import listed
from scorepad.schemas.money import to_decimal
from scorepad.schemas.problems import Checker
from scorepad.scoring.doubts import nets_if, unconfirmed
from scorepad.scoring.strength import as_flush


def question(checker: Checker, outcome: RowOutcome, score_hands: Callable[..., RowOutcome]) -> None:
    """It is a doubt where the hand would be paid otherwise with its flush."""
    batch, hands = checker.deals, outcome.hands
    cards = batch.seats["cards"]
    fouls = np.flatnonzero(unwritten_fouls(batch, hands))
    fouls = fouls[(cards[fouls, 3] | cards[fouls, 8]) >= SUITLESS]
    if not len(fouls):
        return
    mended = _with_flushes(batch, hands, fouls)
    suspects = hands.foul & ~mended.foul
    suspects &= unconfirmed(outcome, batch.any_seat(suspects))[batch.deal_of]
    net = outcome.net.copy()
    for place in np.unique(batch.positions[suspects]):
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
