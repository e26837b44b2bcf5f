"""The rake of a bare result in money or chips, which is written with the rake taken off."""

from typing import NamedTuple

import numpy as np

from scorepad.schemas import arrays
from scorepad.schemas.arrays import Array, Mask
from scorepad.schemas.deals import Deals
from scorepad.schemas.money import MAX_HUNDREDTHS, NO_AMOUNT, amount_text
from scorepad.schemas.problems import Checker
from scorepad.schemas.rules import WHOLE_POINT
from scorepad.scoring import rake
from scorepad.scoring.result_only import result_lines


class ResultRake(NamedTuple):
    paid: Array
    """By each seat, in cents."""
    missing: Array
    """How far below zero each deal's results should sum, in their own terms."""


def find(checker: Checker, value: Array, has_pots: bool) -> ResultRake:
    """`value` is the money for one point of each deal's result, in millionths."""
    batch = checker.deals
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
    return ResultRake(paid, missing)


def _by_rule(checker: Checker, cents: Array, among: Mask, has_pots: bool) -> Array:
    """What the results lack, where the percentage accounts for it; else what that would take."""
    batch, lacking = checker.deals, -checker.deals.total(cents)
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
    largest_loss = np.maximum.reduceat(np.maximum(-cents, 0), batch.starts)[batch.deal_of]
    return rake.by_the_rules(batch, np.where(gains > 0, gains + largest_loss, 0))
