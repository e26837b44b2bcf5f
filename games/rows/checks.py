"""What makes a Chinese Poker deal an error."""

import numpy as np

from scorepad.games.rows import declarations
from scorepad.games.rows.comparing import (
    MAX_PLAYERS,
    Hands,
    equal_rows_allowed,
    is_legal,
    row_strengths,
    unwritten_fouls,
    wheel_ranks_second,
)
from scorepad.schemas.cards import NO_CARD
from scorepad.schemas.deals import Deals
from scorepad.schemas.problems import Checker
from scorepad.scoring.deck import check_players


def check_seats(checker: Checker, title: str) -> None:
    """There are two to four players, and each has cards or a word in their place."""
    batch = checker.deals
    check_players(checker, MAX_PLAYERS, title)
    checker.in_seats(
        (batch.seats["cards"][:, 0] == NO_CARD) & (batch.seats["declared"] == declarations.NOTHING),
        lambda seat: (
            f"{batch.player(seat)} has no cards",
            "give front / middle / back, or a word such as foul",
        ),
    )


def claim(batch: Deals, seat: int) -> str:
    return f"{batch.player(seat)} declares {declarations.NAMES[batch.seats['declared'][seat]]}"


def check_row_order(checker: Checker, hands: Hands) -> None:
    """Thirteen cards with no marks may foul only because they were written back first."""
    batch = checker.deals
    unsplit = np.flatnonzero(unwritten_fouls(batch, hands) & batch.seats["unsplit"].view(bool))
    if not len(unsplit):
        return
    turned_round = batch.seats["cards"][unsplit][:, np.r_[10:13, 5:10, 0:5]]
    front, middle, back = row_strengths(turned_round, wheel_ranks_second(batch)[unsplit])
    backwards = np.zeros(len(hands.foul), bool)
    backwards[unsplit] = is_legal(front, middle, back, equal_rows_allowed(batch)[unsplit])
    checker.in_seats(
        backwards,
        lambda seat: (
            f"{batch.player(seat)}'s 13 cards foul if the front comes first, and not if the "
            "back does",
            "put / between the rows",
        ),
    )
