"""The little that an audit keeps of every deal, to find duplicates and the money at risk."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from scorepad.analysis.audit.findings import Findings
from scorepad.analysis.audit.scope import Scope
from scorepad.analysis.audit.suspects import to_cents
from scorepad.games import fingerprints
from scorepad.schemas.arrays import Array, Mask, Words, distinct
from scorepad.schemas.deals import SEATS, Deals
from scorepad.schemas.frame import Frame
from scorepad.schemas.money import NO_AMOUNT
from scorepad.schemas.rules import WHOLE_POINT
from scorepad.scoring.outcome import Outcome


class AuditedBatch(NamedTuple):
    """Deals with each seat's cents, and which of them the audit is asked about."""

    batch: Deals
    chosen: Mask
    net: Array
    as_rounded: Array
    """Each net as it was recorded, where a tolerance forgives the difference."""
    holdings: Array | None = None
    """A hash of who held which cards in each deal, if cards were scored."""

    @classmethod
    def of(cls, outcome: Outcome, chosen: Mask, as_rounded: Array) -> "AuditedBatch":
        """Of the seats it keeps only the players and their lines."""
        batch = outcome.batch
        kept = {name: batch.seats.arrow(name) for name in ("player", "line")}
        holdings = None if outcome.result_only else fingerprints.holdings(batch)
        light = Deals(batch.deals, Frame(SEATS, len(batch.seats), **kept))
        return cls(light, chosen, outcome.net, as_rounded, holdings)

    @classmethod
    def as_written(cls, batch: Deals, scope: Scope) -> "AuditedBatch":
        """Deals that were not scored, with each recorded result or else what was put in."""
        result, put_in = batch.seats["result"], batch.seats["put_in"]
        has_result = result != NO_AMOUNT
        in_money = has_result & batch.seat_rule(lambda rules: rules.result_in == "money")
        value = batch.seat_rule(lambda rules: rules.point_value)
        amounts = np.where(has_result, result, np.where(put_in == NO_AMOUNT, 0, put_in))
        cents = to_cents(amounts.astype(object) * np.where(in_money, WHOLE_POINT, value))
        return cls(batch, scope.deals(batch), cents, cents)


def sum_by_player(names: Words, cents: Array) -> Counter[str]:
    """The sums are made in Python's integers where they might not fit in 64 bits."""
    fits = int(np.abs(cents).max(initial=0)) * len(cents) < 2**63
    sums = np.zeros(len(names.words), np.int64 if fits else object)
    np.add.at(sums, names.codes, cents.astype(sums.dtype))
    return Counter({names.words[code]: int(sums[code]) for code in distinct(names.codes)})


def at_risk(audited: Iterable[AuditedBatch], numbers: Array) -> Counter[str]:
    """The cents that each player won or lost in the deals of these numbers, without the sign."""
    sums = Counter[str]()
    for each in audited:
        batch = each.batch
        seats = batch.seat_rows(np.flatnonzero(np.isin(batch.deals["number"], numbers)))
        sums.update(sum_by_player(batch.seats.words("player").select(seats), abs(each.net[seats])))
    return sums


def duplicates(seen: Sequence[AuditedBatch]) -> Iterator[Findings]:
    """The chosen deals in which the same players hold the same cards as in any earlier one."""
    played = [(each, each.holdings) for each in seen if each.holdings is not None]
    if not played:
        return
    hashes = np.concatenate([held for _, held in played])
    ordered = np.sort(hashes)
    twice = ordered[1:][(ordered[1:] == ordered[:-1]) & (ordered[1:] != 0)]
    if not len(twice):
        return
    involved = np.isin(hashes, twice)
    edges = np.cumsum([len(held) for _, held in played])[:-1]
    own = zip(played, np.split(involved, edges), strict=True)
    deals = Frame.concat([each.batch.deals.take(np.flatnonzero(rows)) for (each, _), rows in own])
    chosen = np.concatenate([each.chosen for each, _ in played])[involved]
    _, first, same = np.unique(hashes[involved], return_index=True, return_inverse=True)
    again = np.flatnonzero((first[same] != np.arange(len(same))) & chosen)
    details = [
        f"the same players hold the same cards as in deal {deals.text('deal', row)} of "
        f"{deals.text('session', row)}, at {deals.text('file', row)}:{deals['line'][row]}"
        for row in first.tolist()
    ]
    detail = Words(same[again], details).to_text()
    yield Findings.of_deals(deals, again, kind="duplicate", detail=detail)
