"""Finds the deals in which the same players hold the same cards as in an earlier one."""

from collections.abc import Iterator, Sequence

import numpy as np

from scorepad.analysis.audit.audited_batch import AuditedBatch
from scorepad.analysis.audit.findings import Findings
from scorepad.schemas.arrays import Words
from scorepad.schemas.frame import Frame


def find(seen: Sequence[AuditedBatch]) -> Iterator[Findings]:
    """The earlier deal need not be among the chosen ones."""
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
    yield Findings.of_deals(deals, again, "duplicate", deals["line"][again], detail=detail)
