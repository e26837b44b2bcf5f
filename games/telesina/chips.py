"""Chips as money."""

import numpy as np

from scorepad.schemas.arrays import Array
from scorepad.schemas.deals import Deals
from scorepad.schemas.money import amount_text
from scorepad.schemas.problems import Checker
from scorepad.schemas.rules import POINT_VALUE_PLACES
from scorepad.scoring.outcome import multiply_within_limit


def chip_rate(batch: Deals) -> tuple[Array, Array]:
    """For each deal, a chip's value as a fraction in its lowest terms."""
    value = batch.rule(lambda rules: rules.chip_value)
    common = np.gcd(value, 10**POINT_VALUE_PLACES)
    return value // common, 10**POINT_VALUE_PLACES // common


def chips_to_cents(checker: Checker, chips: Array) -> Array:
    batch = checker.deals
    if all(rules.chip_value == 10**POINT_VALUE_PLACES for rules in batch.rules):
        return chips
    times, over = (part[batch.deal_of] for part in chip_rate(batch))
    whole, rest = np.divmod(chips, over)
    checker.in_seats(
        rest != 0,
        lambda seat: (
            f"{batch.player(seat)}'s {amount_text(chips[seat])} chips at a chip_value of "
            f"{batch.rules_of(batch.deal_of[seat]).text('chip_value')} are no whole cent",
            "set chip to the smallest chip on the table, or check chip_value",
        ),
    )
    return multiply_within_limit(checker, whole, times)
