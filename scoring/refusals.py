"""The errors that any game may find in its players and its money, and how one is worded."""

import numpy as np

from scorepad.schemas import limits
from scorepad.schemas.arrays import Array, Mask
from scorepad.schemas.money import MAX_HUNDREDTHS, amount_text
from scorepad.schemas.problems import Checker

OVER_THE_LIMIT = f"over the limit of {limits.AMOUNT:,}"


def flag_seats(
    checker: Checker, seats: Mask, cause: str, fix: str, code: str | None = None, **amounts: Array
) -> None:
    """A problem on the line of each of these seats. Without a `code`, it is an error.

    In its words, `{player}` is the seat's player, and any other name one of its `amounts`.
    """
    batch = checker.batch

    def wording(seat: int) -> tuple[str, str]:
        words = {name: amount_text(values[seat]) for name, values in amounts.items()}
        return cause.format(player=batch.player(seat), **words), fix.format(**words)

    checker.in_seats(seats, wording, code)


def check_players(checker: Checker, most: int, title: str) -> None:
    """A deal has from two to `most` players, and none of them twice."""
    batch, sizes = checker.batch, checker.batch.deals["size"]
    places = batch.deal_of << 32 | batch.seats["player"]
    # At a table of the usual size, a player's two seats are only a few rows apart.
    if sizes.max() > most or any((places[n:] == places[:-n]).any() for n in range(1, sizes.max())):
        again = np.ones(len(places), bool)
        again[np.unique(places, return_index=True)[1]] = False
        fix = "check the name, or whether a new deal should begin here"
        flag_seats(checker, again, "{player} is in this deal twice", fix)

    def wording(deal: int) -> tuple[str, str]:
        if sizes[deal] == 1:
            cause = f"{batch.player_at(deal, 0)} is the only player"
            return cause, "a deal needs two or more: add the others, or check its label"
        cause = f"it has {sizes[deal]:,} players and {title} takes at most {most:,}"
        return cause, "check whether a new deal should begin among them"

    checker.in_deals((sizes == 1) | (sizes > most), wording)


def multiply_within_limit(checker: Checker, counts: Array, cents_each: Array) -> Array:
    """Each seat's count times its value. A net that would pass the limit is an error."""
    if int(np.abs(counts).max()) * int(cents_each.max()) > MAX_HUNDREDTHS:
        too_much = np.abs(counts) > MAX_HUNDREDTHS // cents_each
        flag_seats(checker, too_much, "{player}'s net is " + OVER_THE_LIMIT, "check the stakes")
    return counts * cents_each
