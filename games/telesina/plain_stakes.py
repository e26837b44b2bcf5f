"""A deal written again as stakes alone, where its betting or its winner was wrongly recorded."""

from dataclasses import replace

import numpy as np

from scorepad.games.telesina.codes import Status, is_mucked, said_won
from scorepad.games.telesina.scoring import TelesinaOutcome
from scorepad.schemas.arrays import Mask
from scorepad.schemas.deals import Deals
from scorepad.schemas.money import NO_AMOUNT


def with_plain_stakes(outcome: TelesinaOutcome, among: Mask) -> Deals:
    """The deals `among` lose their rounds and stacks, and `won` where the cards decide."""
    batch, stakes = outcome.deals, outcome.stakes
    seats, own = batch.seats, among[batch.deal_of]
    all_in = stakes.put < batch.highest(stakes.put)[batch.deal_of]
    won, mucked = said_won(batch) & (outcome.won > 0), is_mucked(batch)
    # A claim that the cards contradict falls with all others of its deal.
    wins_unclaimed = (outcome.won > 0) & (outcome.shown.power > 0) & ~said_won(batch)
    won &= ~(batch.any_seat(wins_unclaimed)[batch.deal_of] & (outcome.shown.power > 0))
    status = np.select(
        [stakes.folded, won & all_in, won, mucked & all_in, mucked, all_in],
        [
            Status.FOLDED,
            Status.ALL_IN_WON,
            Status.WON,
            Status.ALL_IN_MUCKED,
            Status.MUCKED,
            Status.ALL_IN,
        ],
    )
    seats = seats.replace(
        put_in=np.where(own, stakes.put, seats["put_in"]),
        status=np.where(own, status, seats["status"]),
        stack=np.where(own, NO_AMOUNT, seats["stack"]),
        last_bet=np.where(own, stakes.last_bet & ~stakes.folded, seats["last_bet"]),
    )
    actions = batch.actions.take(np.flatnonzero(~among[batch.actions["deal"]]))
    return replace(batch, seats=seats, actions=actions)
