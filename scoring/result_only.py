"""Deals with nothing but a result: it must sum to zero, and counts as given."""

import numpy as np

from scorepad.schemas import limits
from scorepad.schemas.arrays import Array
from scorepad.schemas.deals import Deals
from scorepad.schemas.money import NO_AMOUNT, amount_text
from scorepad.schemas.problems import Checker
from scorepad.scoring.deck import check_players


def checked_result(checker: Checker) -> Array:
    """Each seat's result, which every player must have."""
    batch = checker.deals
    check_players(checker, limits.PLAYERS_IN_A_RESULT, "a result")
    missing = batch.seats["result"] == NO_AMOUNT
    checker.in_seats(
        missing,
        lambda seat: (
            f"{batch.player(seat)} has neither cards nor a result",
            "give the cards, or a result for every player",
        ),
    )
    result = np.where(missing, 0, batch.seats["result"])
    off = batch.total(result)
    checker.in_deals(
        off != 0,
        lambda deal: (
            f"the results sum to {amount_text(off[deal], signed=True)}, not to zero",
            "check for a lost sign or a missing player",
        ),
        result_lines(batch),
    )
    return result


def result_lines(batch: Deals) -> Array:
    """The line on which each deal's result begins."""
    return np.maximum(batch.deals["result_line"], batch.deals["line"])
