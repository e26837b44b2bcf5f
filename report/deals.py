"""The deals that a page explains: those of its latest nights, and those of its records."""

from itertools import groupby

import pyarrow as pa

from scorepad.games.explainer import explain
from scorepad.report import queries
from scorepad.report.queries import Row
from scorepad.schemas.results import from_rows
from scorepad.store.restoring import scored_alone
from scorepad.store.selection import Selection

LATEST_NIGHTS = 5
MOST_DEALS = 250
_LISTED = pa.schema({"deal_id": pa.int64(), "game": pa.string()})


class PageDeals:
    """Each deal is a row of `queries.DEALS`, with the `explanation` that `show` gives."""

    def __init__(self, selection: Selection, nights: list[Row], records: list[Row]) -> None:
        ids = [night["session_id"] for night in nights if night["age"] <= LATEST_NIGHTS]
        also = [deal["deal_id"] for row in records for deal in row["fitting"]]
        found = queries.rows(selection, queries.DEALS, ids=ids, most=MOST_DEALS, also=also)
        scored = scored_alone(selection, from_rows(_LISTED, found))
        self._deals = [
            row | {"explanation": explain(scored[row["deal_id"]])}
            for row in found
            if row["deal_id"] in scored
        ]

    def within(self, share: float) -> Row:
        """The newest, up to this share of `MOST_DEALS`. Only the last session is shown in part.

        `by_session` has each one's deals in the order of play, and `of_records` the rest of those
        that hold a record.
        """
        latest = [row for row in self._deals if row["is_latest"]][: int(share * MOST_DEALS)]
        by_session: dict[int, list[Row]] = {}
        for session_id, rows in groupby(latest, lambda row: row["session_id"]):
            deals = list(rows)[::-1]
            if not by_session or len(deals) == deals[0]["in_session"]:
                by_session[session_id] = deals
        shown = {row["deal_id"] for deals in by_session.values() for row in deals}
        others = [row for row in self._deals if row["has_record"] and row["deal_id"] not in shown]
        return {"by_session": by_session, "of_records": others}
