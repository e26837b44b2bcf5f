"""Deals with nothing but a result. It counts as given, and by default it must sum to zero."""

import numpy as np

from scorepad.schemas import arrays, limits
from scorepad.schemas.arrays import Array, Mask
from scorepad.schemas.deals import LEDGER_LABEL, Deals
from scorepad.schemas.money import MAX_HUNDREDTHS, NO_AMOUNT, amount_text
from scorepad.schemas.problems import Checker
from scorepad.schemas.rules import WHOLE_POINT
from scorepad.scoring import rake
from scorepad.scoring.refusals import check_players, flag_seats

UNBALANCED = "unbalanced"
"""The code of the error that a result does not sum to zero."""


def checked_result(checker: Checker, taken: Array, whole_points: bool) -> Array:
    """Each seat's result, which every player must have.

    With `whole_points`, winners who absorb a difference do so in whole units or chips. `taken`
    is what the rake took from each deal's results.
    """
    batch = checker.batch
    check_players(checker, limits.PLAYERS_IN_A_RESULT, "a result")
    missing = batch.seats["result"] == NO_AMOUNT
    fix = "give the cards, or a result for every player"
    flag_seats(checker, missing, "{player} has neither cards nor a result", fix)
    result = np.where(missing, 0, batch.seats["result"])
    off = batch.total(result) + taken
    if not off.any():
        return result

    def sums_to(deal: int) -> str:
        is_night = batch.deals.text("deal", deal).startswith(LEDGER_LABEL)
        night = f" of {batch.deals.text('session', deal)}" if is_night else ""
        night += f" and the rake of {amount_text(taken[deal])}" if taken[deal] else ""
        return f"the results{night} sum to {amount_text(off[deal], signed=True)}, not to zero"

    rule, lines = batch.rule(lambda rules: rules.unbalanced), result_lines(batch)
    kept = (off != 0) & (rule == "keep")
    absorbed = (off != 0) & (rule == "winners") & batch.any_seat(result > 0)
    absorbed &= batch.total(np.minimum(result, 0)) + taken <= 0
    fix = "check for a lost sign or a missing player, or pass --unbalanced keep or winners"
    fix_raked = "check the rake, which a result in money or chips has taken off already"
    refused = np.flatnonzero((off != 0) & ~kept & ~absorbed)
    checker.at(
        refused,
        lines[refused],
        lambda index: (sums_to(refused[index]), fix_raked if taken[refused[index]] else fix),
        code=UNBALANCED,
        is_error=True,
    )
    fix_kept = "they count as written, and the difference is the house's"
    checker.in_deals(kept, lambda deal: (sums_to(deal), fix_kept), lines, "chosen")
    fix_absorbed = "the winners absorb the difference"
    checker.in_deals(absorbed, lambda deal: (sums_to(deal), fix_absorbed), lines, "chosen")
    for deal in np.flatnonzero(absorbed & ~checker.bad).tolist():
        seats = batch.seats_of(deal)
        in_points = whole_points and not (np.append(result[seats], taken[deal]) % 100).any()
        step = 100 if in_points else 1
        result[seats] = _absorbed((result[seats] // step).tolist(), int(taken[deal]) // step)
        result[seats] *= step
    return result


def _absorbed(amounts: list[int], taken: int = 0) -> list[int]:
    """The winners share what the losers lost, less the rake, in proportion to what each claims.

    What rounding leaves goes to the largest remainders, and between equals to the earlier seat.

    >>> _absorbed([100, 100, 100, -200])
    [67, 67, 66, -200]
    """
    won, lost = sum(a for a in amounts if a > 0), -sum(a for a in amounts if a < 0) - taken
    shares = {seat: divmod(a * lost, won) for seat, a in enumerate(amounts) if a > 0}
    left = lost - sum(share for share, _ in shares.values())
    gets_more = set(sorted(shares, key=lambda seat: -shares[seat][1])[:left])
    return [shares[s][0] + int(s in gets_more) if s in shares else a for s, a in enumerate(amounts)]


def result_lines(batch: Deals) -> Array:
    """The line on which each deal's result begins."""
    return np.maximum(batch.deals["result_line"], batch.deals["line"])


def find_rake(checker: Checker, value: Array, has_pots: bool) -> tuple[Array | None, Array]:
    """The rake of bare results in money or chips, which are written with it taken off.

    It gives the cents that each seat paid, and how far below zero each deal's results should sum,
    in their own terms. `value` is the money for one point of each deal's result, in millionths.
    """
    batch = checker.batch
    if not rake.is_possible(batch):
        return None, np.zeros(len(batch), int)
    result = np.where(batch.seats["result"] == NO_AMOUNT, 0, batch.seats["result"])
    cents = arrays.scaled(result, value[batch.deal_of], WHOLE_POINT)
    # A net over the limit is refused where the result is turned into money.
    cents = np.clip(cents, -MAX_HUNDREDTHS, MAX_HUNDREDTHS).astype(np.int64)
    is_night, written = batch.is_ledger(), rake.is_written(batch)
    paid = rake.as_written(checker, np.maximum(cents, 0))
    # Someone who won a pot, or a deal of a whole night, may still have lost in all.
    one_deal = ~(is_night | has_pots)[batch.deal_of]
    rake.check_winnings(checker, paid, np.maximum(cents + paid, np.where(one_deal, 0, paid)))
    by_rule = ~written & batch.rule(lambda rules: rules.rake_percent > 0)
    if by_rule.any():
        paid = paid + _by_rule(checker, cents, by_rule, has_pots) * by_rule[batch.deal_of]
    total = batch.total(paid)
    missing = arrays.scaled(total, WHOLE_POINT, value)
    checker.in_deals(
        written & (arrays.scaled(missing, value, WHOLE_POINT) != total),
        lambda deal: (
            f"a rake of {amount_text(total[deal])} is no whole hundredth of a chip",
            "write the result in money, and set result_in to money",
        ),
    )
    return paid, missing


def _by_rule(checker: Checker, cents: Array, among: Mask, has_pots: bool) -> Array:
    """What the results lack, where the percentage accounts for it; else what that would take."""
    batch, lacking = checker.batch, -checker.batch.total(cents)
    gains = np.maximum(cents, 0)
    shares = rake.shared(batch, np.maximum(lacking, 0), gains)
    least = rake.by_the_rules(batch, gains + shares)
    most = _most_from_pots(batch, cents, gains + shares) if has_pots else least
    rounding = np.maximum(batch.total(gains > 0) - 1, 0)
    fits = (batch.total(least) - rounding <= lacking) & (lacking <= batch.total(most) + rounding)
    # A night's rake goes by its deals, which a ledger does not show.
    is_night = batch.is_ledger()
    checker.in_deals(
        among & is_night & (batch.total(shares) > 0),
        lambda deal: (
            f"the ledger is short by {amount_text(lacking[deal])}, which counts as rake",
            "write it as deal_rake, or what each player paid as rake, to have it checked",
        ),
        result_lines(batch),
        "chosen",
    )
    return np.where((fits | is_night)[batch.deal_of], shares, least)


def _most_from_pots(batch: Deals, cents: Array, gains: Array) -> Array:
    """A winner also takes back their own stake, which the largest loss stands for."""
    largest_loss = batch.highest(np.maximum(-cents, 0))[batch.deal_of]
    return rake.by_the_rules(batch, np.where(gains > 0, gains + largest_loss, 0))
