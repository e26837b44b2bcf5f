"""What an audit's findings come to for each player, in money."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from scorepad.analysis.audit.audited_batch import AuditedBatch
from scorepad.analysis.audit.findings import Findings
from scorepad.analysis.audit.suspects import to_cents
from scorepad.schemas.arrays import Array, Words
from scorepad.schemas.deals import Deals
from scorepad.schemas.money import NO_AMOUNT
from scorepad.schemas.rules import WHOLE_POINT


def overpaid(findings: Findings) -> dict[str, int]:
    """In cents; below zero for a player who was underpaid."""
    return _by_player(findings.words("player"), findings.owed)


def at_risk(
    findings: Findings, seen: Sequence[AuditedBatch], left_out: Sequence[Deals]
) -> dict[str, int]:
    """The cents that each player won or lost in the duplicates and the deals with errors."""
    doubtful, totals = findings.deals_with("duplicate", "error"), Counter[str]()
    if len(doubtful):
        amounts = [(each.batch, each.net) for each in seen]
        for batch, cents in [*amounts, *((each, as_written(each)) for each in left_out)]:
            seats = np.flatnonzero(np.isin(batch.deals["number"], doubtful)[batch.deal_of])
            totals.update(_by_player(batch.seats.words("player").select(seats), abs(cents[seats])))
    return dict(totals)


def as_written(batch: Deals) -> Array:
    """Of deals that were not scored: each recorded result in cents, or else what was put in."""
    result, put_in = batch.seats["result"], batch.seats["put_in"]
    has_result = result != NO_AMOUNT
    in_money = has_result & batch.seat_rule(lambda rules: rules.result_in == "money")
    value = batch.seat_rule(lambda rules: rules.point_value)
    amounts = np.where(has_result, result, np.where(put_in == NO_AMOUNT, 0, put_in))
    return to_cents(amounts.astype(object) * np.where(in_money, WHOLE_POINT, value))


def _by_player(names: Words, cents: Array) -> dict[str, int]:
    fits = int(np.abs(cents).max(initial=0)) * len(cents) < 2**63
    sums = np.zeros(len(names.words), np.int64 if fits else object)
    np.add.at(sums, names.codes, cents.astype(sums.dtype))
    return {n: total for n, total in zip(names.words, sums.tolist(), strict=True) if n and total}
