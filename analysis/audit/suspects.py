"""The mismatched deals of one game, kept with a few that match to check a guess against."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from scorepad.schemas.arrays import Array, Mask
from scorepad.schemas.deals import Deals
from scorepad.schemas.money import NO_AMOUNT
from scorepad.schemas.rules import WHOLE_POINT
from scorepad.scoring.outcome import Outcome

LEAST_MISMATCHES = 2
"""A session with fewer is not searched for house rules."""
WITNESSES = 2_000
"""How many of a session's matching deals, in each batch, are kept to check a guess against."""
_FEWEST_WITNESSES = 3
"""So many matching deals are kept of a session that has only one mismatch."""


class Suspects(NamedTuple):
    """Each array has one entry per seat."""

    batch: Deals
    differs: Mask
    computed: Array
    overpaid: Array
    """In millionths of a cent."""
    before_rake: Array
    winnings: Array
    is_after_rake: Mask
    """The recorded result counts money or chips, rather than units."""

    @classmethod
    def of(cls, outcome: Outcome, chosen: Mask) -> "Suspects | None":
        batch, differs = outcome.batch, outcome.differs()
        wrong = batch.any_seat(differs) & chosen
        if not wrong.any():
            return None
        sessions = session_ids(batch)
        mismatches = np.bincount(sessions, wrong)[sessions]
        right = batch.any_seat(batch.seats["result"] != NO_AMOUNT) & ~wrong & chosen
        most = np.where(mismatches >= LEAST_MISMATCHES, WITNESSES, _FEWEST_WITNESSES)
        keep = first_few(sessions, right & (mismatches > 0), most) | wrong
        amounts = outcome.computed, outcome.overpaid(), outcome.before_rake, outcome.winnings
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


class Hint(NamedTuple):
    """Options under which most of the mismatched deals of some sessions are right."""

    flags: str
    explained: Array
    """The numbers of the deals that match under these flags."""
    others: Array
    """Those of the other mismatched deals of the same sessions."""
    rake: str = ""
    """The rake that was not declared, in words. House rules have their `session` instead."""
    session: str = ""


def session_ids(batch: Deals) -> Array:
    """A number for each deal's session, counting from 0."""
    keys = batch.deals["date"].astype(np.int64) << 32 | batch.deals["session"]
    return np.unique(keys, return_inverse=True)[1]


def first_few(sessions: Array, among: Mask, count: Array | int) -> Mask:
    """Of the deals `among`, the first few of each session. `count` may be given deal by deal."""
    rows = np.flatnonzero(among)
    rows = rows[np.argsort(sessions[rows], kind="stable")]
    place = np.arange(len(rows)) - np.searchsorted(sessions[rows], sessions[rows])
    chosen = np.zeros(len(among), bool)
    chosen[rows[place < np.broadcast_to(count, len(among))[rows]]] = True
    return chosen


def to_cents(millionths: Array) -> Array:
    """Millionths of a cent, rounded. They stay Python's integers only where they must."""
    cents = (np.abs(millionths) + WHOLE_POINT // 2) // WHOLE_POINT * np.sign(millionths)
    return cents if np.abs(cents).sum() >= 2**63 else cents.astype(np.int64)
