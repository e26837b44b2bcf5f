"""Deals with nothing but a result. It counts as given, and by default it must sum to zero."""

import numpy as np

from scorepad.schemas import limits
from scorepad.schemas.arrays import Array
from scorepad.schemas.deals import LEDGER_LABEL, Deals
from scorepad.schemas.money import NO_AMOUNT, amount_text
from scorepad.schemas.problems import Checker
from scorepad.scoring.deck import check_players

UNBALANCED = "unbalanced"
"""The code of the error that a result does not sum to zero."""


def checked_result(
    checker: Checker, whole_points: bool = False, raked: Array | None = None
) -> Array:
    """Each seat's result, which every player must have.

    With `whole_points`, winners who absorb a difference do so in whole units or chips. `raked`
    is what the rake took from each deal's results.
    """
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
    rake = np.zeros(len(batch), int) if raked is None else raked
    off = batch.total(result) + rake
    if not off.any():
        return result

    def sums_to(deal: int) -> str:
        is_night = batch.deals.text("deal", deal).startswith(LEDGER_LABEL)
        night = f" of {batch.deals.text('session', deal)}" if is_night else ""
        night += f" and the rake of {amount_text(rake[deal])}" if rake[deal] else ""
        return f"the results{night} sum to {amount_text(off[deal], signed=True)}, not to zero"

    rule, lines = batch.rule(lambda rules: rules.unbalanced), result_lines(batch)
    kept = (off != 0) & (rule == "keep")
    absorbed = (off != 0) & (rule == "winners") & batch.any_seat(result > 0)
    absorbed &= batch.total(np.minimum(result, 0)) + rake <= 0
    fix = "check for a lost sign or a missing player, or pass --unbalanced keep or winners"
    fix_raked = "check the rake, which a result in money or chips has taken off already"
    refused = np.flatnonzero((off != 0) & ~kept & ~absorbed)
    checker.at(
        refused,
        lines[refused],
        lambda index: (sums_to(refused[index]), fix_raked if rake[refused[index]] else fix),
        code=UNBALANCED,
        is_error=True,
    )
    fix_kept = "they count as written, and the difference is the house's"
    checker.in_deals(kept, lambda deal: (sums_to(deal), fix_kept), lines, "chosen")
    fix_absorbed = "the winners absorb the difference"
    checker.in_deals(absorbed, lambda deal: (sums_to(deal), fix_absorbed), lines, "chosen")
    for deal in np.flatnonzero(absorbed & ~checker.bad).tolist():
        seats = batch.seats_of(deal)
        step = 100 if whole_points and not (np.append(result[seats], rake[deal]) % 100).any() else 1
        result[seats] = [
            step * each
            for each in _absorbed((result[seats] // step).tolist(), int(rake[deal]) // step)
        ]
    return result


def _absorbed(amounts: list[int], rake: int = 0) -> list[int]:
    """The winners share what the losers lost, less the rake, in proportion to what each claims.

    What rounding leaves goes to the largest remainders, and between equals to the earlier seat.

    >>> _absorbed([100, 100, 100, -200])
    [67, 67, 66, -200]
    """
    won, lost = sum(a for a in amounts if a > 0), -sum(a for a in amounts if a < 0) - rake
    shares = {seat: divmod(a * lost, won) for seat, a in enumerate(amounts) if a > 0}
    left = lost - sum(share for share, _ in shares.values())
    gets_more = set(sorted(shares, key=lambda seat: -shares[seat][1])[:left])
    return [shares[s][0] + int(s in gets_more) if s in shares else a for s, a in enumerate(amounts)]


def result_lines(batch: Deals) -> Array:
    """The line on which each deal's result begins."""
    return np.maximum(batch.deals["result_line"], batch.deals["line"])
