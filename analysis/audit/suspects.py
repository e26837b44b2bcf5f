"""The mismatched deals of one game, kept with a few that match to check a guess against."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from scorepad.analysis.audit import house_rules
from scorepad.schemas.arrays import Array, Mask
from scorepad.schemas.deals import Deals
from scorepad.schemas.money import NO_AMOUNT
from scorepad.schemas.rules import WHOLE_POINT
from scorepad.scoring.outcome import Outcome

_FEWEST_WITNESSES = 3
"""So many matching deals are kept of a session that has only one mismatch."""


class Suspects(NamedTuple):
    """Each array has one entry per seat."""

    batch: Deals
    differs: Mask
    computed: Array
    before_rake: Array
    winnings: Array
    is_after_rake: Mask
    """The recorded result counts money or chips, rather than units."""

    @classmethod
    def of(cls, outcome: Outcome, chosen: Mask) -> "Suspects | None":
        batch, differs = outcome.deals, outcome.differs()
        wrong = batch.any_seat(differs) & chosen
        if not wrong.any():
            return None
        sessions = house_rules.session_ids(batch)
        mismatches = np.bincount(sessions, wrong)[sessions]
        right = batch.any_seat(batch.seats["result"] != NO_AMOUNT) & ~wrong & chosen
        most = np.where(
            mismatches >= house_rules.LEAST_MISMATCHES, house_rules.WITNESSES, _FEWEST_WITNESSES
        )
        keep = house_rules.first_few(sessions, right & (mismatches > 0), most) | wrong
        amounts = outcome.computed, outcome.before_rake, outcome.winnings
        return cls(batch, differs, *amounts, outcome.is_after_rake).only(keep)

    @classmethod
    def concat(cls, parts: Sequence["Suspects"]) -> "Suspects":
        if len(parts) == 1:
            return parts[0]
        batches, *columns = zip(*parts, strict=True)
        return cls(Deals.concat(batches), *map(np.concatenate, columns))

    def only(self, keep: Mask) -> "Suspects":
        if keep.all():
            return self
        seats = keep[self.batch.deal_of]
        return Suspects(self.batch.only(keep), *(column[seats] for column in self[1:]))

    def wrong(self) -> Mask:
        return self.batch.any_seat(self.differs)


def excess_cents(outcome: Outcome) -> Array:
    """The money by which each recorded result is too high."""
    return outcome.recorded_excess() if outcome.in_money.all() else to_cents(outcome.overpaid())


def to_cents(millionths: Array) -> Array:
    """Millionths of a cent, rounded. They stay Python's integers only where they must."""
    cents = (np.abs(millionths) + WHOLE_POINT // 2) // WHOLE_POINT * np.sign(millionths)
    return cents if np.abs(cents).sum() >= 2**63 else cents.astype(np.int64)
