"""The little that an audit keeps of every scored deal, for the checks that need them all."""

from typing import NamedTuple

from scorepad.games import fingerprints
from scorepad.schemas.arrays import Array, Mask
from scorepad.schemas.deals import SEATS, Deals
from scorepad.schemas.frame import Frame
from scorepad.scoring.outcome import Outcome


class AuditedBatch(NamedTuple):
    """Scored deals without their cards, and which of them the audit is asked about."""

    batch: Deals
    """Its seats hold only the players and their lines."""
    net: Array
    forgiven: Array | None
    """The cents by which each recorded result is too high, where a tolerance allows that."""
    holdings: Array | None
    """None where only results were recorded."""
    chosen: Mask

    @classmethod
    def of(cls, outcome: Outcome, chosen: Mask, forgiven: Array | None = None) -> "AuditedBatch":
        batch = outcome.deals
        kept = {name: batch.seats.arrow(name) for name in ("player", "line")}
        holdings = None if outcome.result_only else fingerprints.holdings(batch)
        light = Deals(batch.deals, Frame(SEATS, len(batch.seats), **kept))
        return cls(light, outcome.net, forgiven, holdings, chosen)
