"""What scoring gives for some deals of one kind, whatever the game."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from scorepad.schemas import limits
from scorepad.schemas.arrays import Array, Mask
from scorepad.schemas.deals import Deals
from scorepad.schemas.money import MAX_HUNDREDTHS, NO_AMOUNT, amount_text
from scorepad.schemas.problems import Checker
from scorepad.schemas.rules import CHIP_VALUE_PLACES


@dataclass(frozen=True)
class Outcome:
    """Each array has one entry per seat."""

    deals: Deals
    units: Array | None
    """Chinese Poker's units."""
    points: Array
    """Hundredths of a unit or of a chip."""
    net: Array
    """Cents."""

    @cached_property
    def in_money(self) -> Mask:
        """The seats whose recorded result is money, rather than units or chips."""
        return self.deals.rule(lambda rules: rules.result_in == "money")[self.deals.deal_of]

    @property
    def computed(self) -> Array:
        """What the recorded result should have been."""
        return np.where(self.in_money, self.net, self.points)

    def differs(self, computed: Array | None = None) -> Mask:
        """The seats whose recorded result is another."""
        recorded = self.deals.seats["result"]
        given = recorded != NO_AMOUNT
        if not given.any():
            return given
        return given & (recorded != (self.computed if computed is None else computed))


def chip_rate(batch: Deals) -> tuple[Array, Array]:
    """For each deal, a chip's value as a fraction in its lowest terms."""
    value = batch.rule(lambda rules: rules.chip_value)
    common = np.gcd(value, 10**CHIP_VALUE_PLACES)
    return value // common, 10**CHIP_VALUE_PLACES // common


def chips_to_cents(checker: Checker, chips: Array) -> Array:
    batch = checker.deals
    if all(rules.chip_value == 10**CHIP_VALUE_PLACES for rules in batch.rules):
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
    check_size(checker, np.abs(whole) > MAX_HUNDREDTHS // times)
    return whole * times


def units_to_cents(checker: Checker, units: Array) -> Array:
    batch = checker.deals
    unit = batch.rule(lambda rules: rules.unit)[batch.deal_of]
    if int(np.abs(units).max()) * int(unit.max()) > MAX_HUNDREDTHS:
        check_size(checker, np.abs(units) > MAX_HUNDREDTHS // unit)
    return units * unit


def check_size(checker: Checker, too_large: Mask) -> None:
    cause = f"net is over the limit of {limits.AMOUNT:,}"
    name = checker.deals.player
    checker.in_seats(too_large, lambda seat: (f"{name(seat)}'s {cause}", "check the stakes"))
