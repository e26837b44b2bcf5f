"""What scoring gives for some deals of one game."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, TypeAlias

import numpy as np
import pyarrow as pa

from scorepad.schemas.arrays import Array, Mask
from scorepad.schemas.deals import Deals
from scorepad.schemas.money import NO_AMOUNT
from scorepad.schemas.problems import Problems
from scorepad.schemas.rules import WHOLE_POINT

Columns: TypeAlias = dict[str, pa.Array]
"""Columns of a result table by name. One that is left out is null."""


class ResultRows(NamedTuple):
    """Some rows of a result table, before deals and players are spelled out."""

    deal: Array
    """Each row's deal, as a row of the batch."""
    seats: dict[str, Array]
    """For each column that names a player, each row's seat."""
    columns: Columns


@dataclass(frozen=True, eq=False)
class Outcome:
    """Each array has one entry per seat. A game's subclass adds how the result came about."""

    batch: Deals
    units: Array | None
    """Whole units, in a game that counts them."""
    points: Array
    """Hundredths of a unit or of a chip."""
    net: Array
    """Cents, after rake."""
    rake: Array | None = field(default=None, kw_only=True)
    """Cents. It is None where no deal of the batch can have any."""

    @property
    def result_only(self) -> bool:
        """Nothing but the result was recorded of these deals."""
        return bool(self.batch.deals["result_only"][0])

    @cached_property
    def in_money(self) -> Mask:
        """The seats whose recorded result is money, rather than units or chips."""
        return self.batch.seat_rule(lambda rules: rules.result_in == "money")

    @property
    def before_rake(self) -> Array:
        return self.net if self.rake is None else self.net + self.rake

    @property
    def winnings(self) -> Array:
        """The cents that rake is taken from."""
        return np.maximum(self.before_rake, 0)

    @property
    def is_after_rake(self) -> Mask:
        """The seats whose recorded result has the rake taken off. One in units has not."""
        return self.in_money

    @property
    def counted(self) -> Array:
        """The result as it is recorded in units or chips."""
        return self.points

    @property
    def computed(self) -> Array:
        """What the recorded result should have been."""
        return np.where(self.in_money, self.net, self.counted)

    def differs(self, computed: Array | None = None) -> Mask:
        """The seats whose recorded result is not the computed one."""
        if self.result_only or not self.batch.seats.has("result"):
            return np.zeros(len(self.net), bool)
        recorded = self.batch.seats["result"]
        computed = self.computed if computed is None else computed
        if self.batch.deals.has("tolerance"):
            return (recorded != NO_AMOUNT) & (np.abs(recorded - computed) > self.allowance())
        return (recorded != NO_AMOUNT) & (recorded != computed)

    def allowance(self) -> Array:
        """How far each recorded result may be off, in its own terms."""
        return self.batch.deals["tolerance"][self.batch.deal_of] * WHOLE_POINT // self._rates()

    def _rates(self) -> Array:
        """The money for one of what each recorded result counts, in millionths."""
        rates = self.batch.seat_rule(lambda rules: rules.point_value)
        return np.where(self.in_money, WHOLE_POINT, rates)

    def overpaid(self) -> Array:
        """What each seat's recorded result gives it too much, in millionths of a cent."""
        return self.recorded_excess().astype(object) * self._rates()

    def recorded_excess(self) -> Array:
        """How far each recorded result lies above the computed one; 0 where there is none."""
        computed = self.computed
        return np.where(self.differs(), self.batch.seats["result"], computed) - computed

    def may_be_cut_short(self) -> Mask:
        """The deals whose record leaves room for a stack so small that less changed hands."""
        batch, stack = self.batch, self.batch.seats["stack"]
        lost_more = (stack != NO_AMOUNT) & (batch.seats["result"] + self.allowance() < -stack)
        return batch.any_seat(stack == NO_AMOUNT) & ~batch.any_seat(lost_more)

    def seat_columns(self) -> Columns:
        """The game's own columns of `score --by deal`."""
        return {}

    def pair_rows(self) -> ResultRows | None:
        """The rows of `score --by pair`, in a game that settles pair by pair."""
        return None

    def pot_rows(self) -> ResultRows | None:
        """The rows of `score --by pot`, in a game that has pots."""
        return None


class ScoredDeals(NamedTuple):
    """What the scorer gives for a batch."""

    outcomes: list[Outcome]
    """The good deals, in one outcome for each kind of deal."""
    problems: Problems

    @staticmethod
    def together(parts: Sequence["ScoredDeals"]) -> "ScoredDeals":
        outcomes = [outcome for part in parts for outcome in part.outcomes]
        return ScoredDeals(outcomes, sum((part.problems for part in parts), Problems()))
