"""The figures that the group's page and a player's page both show."""

from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

import pyarrow as pa

from scorepad.analysis.luck import Luck
from scorepad.analysis.settle import Transfer, plan
from scorepad.games import registry
from scorepad.report import charts, queries, wording
from scorepad.report.deals import PageDeals
from scorepad.report.queries import Row
from scorepad.report.templates import MOST_ROWS
from scorepad.schemas.errors import ScorepadError
from scorepad.schemas.names import clean
from scorepad.schemas.notices import allowed_in_words, left_out_in_words
from scorepad.schemas.problems import Problem
from scorepad.store.filters import Filters
from scorepad.store.selection import Selection

MOST_POINTS = 200
_NOTHING_JUDGED = pa.schema(
    {"number": pa.int64(), "player": pa.string(), "expected": pa.decimal128(38, 8)}
)


class PageOptions(NamedTuple):
    """What a page is told, beyond the deals themselves."""

    title: str | None = None
    settle: bool = True
    unreadable_files: int = 0
    findings: int = 0
    """How many an audit has, beside what was left out or is in doubt."""
    is_of_files: bool = False
    """Whether the deals come from files, and not from a stored database."""
    doubts: int = 0
    first_doubts: Sequence[Problem] = ()


def shared_figures(selection: Selection, choices: PageOptions, luck: Luck | None) -> Row:
    """What the files in sections/ draw on, by name."""
    (summary,) = queries.rows(selection, queries.SUMMARY)
    if not summary["deals"]:
        raise ScorepadError("there is no deal to report on; check the files and the filters")
    settlement = plan(selection.nets(), [Transfer(*each) for each in selection.payments()])
    records, notices = _records(selection), selection.notices()
    return {
        "title": clean(choices.title or ""),
        "choices": choices,
        "games": registry.BY_NAME,
        "summary": summary,
        "noun": "night" if summary["is_ledgers"] else "deal",
        "has_cards": summary["result_only"] < summary["deals"],
        "stakes": queries.rows(selection, queries.STAKES),
        "filters": wording.filters(selection),
        "remarks": [] if summary["is_ledgers"] else wording.money_remarks(selection),
        "warnings": selection.warnings(),
        "left_out": [each for each in notices if not each.doubt],
        "left_out_in_words": left_out_in_words(notices),
        "allowed_in_words": allowed_in_words(notices),
        "nights": queries.rows(selection, queries.NIGHTS, most=MOST_ROWS),
        "last_night": queries.rows(selection, queries.LAST_NIGHT),
        "deals": PageDeals(selection, records),
        "can_settle": selection.filters.can_settle,
        "owed": settlement.part_of(selection.named_players),
        "is_fewest": settlement.is_fewest,
        "is_some_deals": selection.everyone().filters != Filters(),
        "is_part": bool(selection.named_players),
        "payment_warnings": selection.payment_warnings(),
        "paid": queries.rows(selection, queries.PAID, most=MOST_ROWS),
        "records": records,
        "luck": _luck_rows(luck) if luck else None,
        "luck_remarks": wording.luck_remarks(luck) if luck else [],
        "verdicts": wording.VERDICTS,
    }


def _records(selection: Selection) -> list[Row]:
    """The rows of `stats records`, each with what `queries.RECORDS` adds."""
    records = selection.answer("records")
    selection.connection.register("records", records)
    added = {row["record"]: row for row in queries.rows(selection, queries.RECORDS)}
    selection.connection.unregister("records")
    return [row | added[row["record"]] for row in records.to_pylist()]


def _luck_rows(luck: Luck) -> list[Row]:
    """A page's luck is the cards and the chance together."""
    return [row | {"luck": (row["cards"] or 0) + row["chance"]} for row in luck.table().to_pylist()]


class ChartSteps(NamedTuple):
    """What each player won at each point of a chart."""

    net: dict[str, list[Decimal]]
    expected: dict[str, list[Decimal]]
    ends: charts.AxisLabels


def steps(
    selection: Selection,
    summary: Row,
    players: list[str],
    by_session: bool = False,
    judged: pa.Table | None = None,
    id_offset: int = 0,
) -> ChartSteps:
    """The points of a chart of running nets. `judged` is luck's table of deals."""
    if judged is None:
        judged = pa.Table.from_batches([], _NOTHING_JUDGED)
    selection.connection.register("judged", judged)
    rows = queries.rows(
        selection,
        queries.RUNNING,
        names=players,
        by_session=by_session,
        one_session=summary["sessions"] == 1,
        points=MOST_POINTS,
        id_offset=id_offset,
    )
    selection.connection.unregister("judged")

    def column(name: str) -> dict[str, list[Decimal]]:
        amounts = {player: [Decimal(0)] * rows[0]["points"] for player in players}
        for row in rows:
            amounts[row["player"]][row["point"] - 1] = row[name]
        return amounts

    return ChartSteps(
        column("net"), column("expected"), charts.AxisLabels(rows[0]["first"], rows[0]["last"])
    )
