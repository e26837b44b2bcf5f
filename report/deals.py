"""The deals that a page explains: those of its latest nights, and those of its records."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

import pyarrow as pa

from scorepad.games.explainer import explain
from scorepad.games.explanation import Explanation
from scorepad.games.scorer import score
from scorepad.report import queries
from scorepad.report.queries import Row
from scorepad.store.restoring import deals_listed
from scorepad.store.selection import Selection

LATEST_NIGHTS = 5
MOST_DEALS = 250


class ShownDeals(NamedTuple):
    """The deals that there is room for."""

    by_session: dict[int, list[Row]]
    """By the session's id, newest first. Its deals are in the order of play."""
    of_records: list[Row]
    """The records' deals that are not among those."""


class PageDeals:
    """Each deal is a row of `queries.DEALS`, with its `explanation` added."""

    def __init__(self, selection: Selection, nights: list[Row], records: list[Row]) -> None:
        self._record_ids = [deal["deal_id"] for row in records for deal in row["fitting"]]
        ids = [night["session_id"] for night in nights if night["age"] <= LATEST_NIGHTS]
        found = queries.rows(
            selection, queries.DEALS, ids=ids, most=MOST_DEALS, also=self._record_ids
        )
        explained = dict(_explained(selection, found))
        self._deals = [
            row | {"explanation": explained[row["deal_id"]]}
            for row in found
            if row["deal_id"] in explained
        ]

    def within(self, share: float) -> ShownDeals:
        """The newest, up to this share of `MOST_DEALS`. Only the last session is shown in part."""
        latest = [row for row in self._deals if row["is_latest"]][: int(share * MOST_DEALS)]
        by_session: dict[int, list[Row]] = {}
        for session_id, rows in groupby(latest, lambda row: row["session_id"]):
            deals = list(rows)[::-1]
            if not by_session or len(deals) == deals[0]["in_session"]:
                by_session[session_id] = deals
        shown = {row["deal_id"] for deals in by_session.values() for row in deals}
        others = set(self._record_ids) - shown
        return ShownDeals(by_session, [row for row in self._deals if row["deal_id"] in others])


def _explained(selection: Selection, deals: list[Row]) -> Iterator[tuple[int, Explanation]]:
    """Each deal's id, and what `show` says of it."""
    columns = pa.schema({"deal_id": pa.int64(), "game": pa.string()})
    for batch in deals_listed(selection, pa.Table.from_pylist(deals, columns)):
        for deal_id in batch.deals["number"].tolist():
            for outcome in score(batch.only(batch.deals["number"] == deal_id)).outcomes:
                yield deal_id, explain(outcome)
