"""Gathers what the page shows, and fills the template."""

import os
from decimal import Decimal
from typing import Any, NamedTuple

from scorepad.analysis.luck import Luck
from scorepad.analysis.settle import Transfer, plan
from scorepad.games import registry
from scorepad.report import charts
from scorepad.report.templates import LONGEST_WORD, longest_word, template
from scorepad.schemas.errors import ScorepadError
from scorepad.schemas.names import clean
from scorepad.store.selection import Selection

MOST_CHARTED = 40
_POINTS = 200
_FOLDER = os.path.dirname(__file__)
_SUMMARY = """
    select count(*) as deals, count(distinct session_id) as sessions, min(day) as first,
        max(day) as last, min(session) as session, list(distinct game order by game) as games,
        how_many(result_only) as result_only, (select count(*) from chosen_payments) as payments
    from chosen
"""


class Choices(NamedTuple):
    title: str | None = None
    settle: bool = True
    left_out: int = 0
    findings: int = 0
    """How many an audit has, beside what was left out."""


def render(selection: Selection, choices: Choices, luck: Luck | None) -> str:
    summary = selection.select(_SUMMARY).to_pylist()[0]
    leaders = selection.answer("leaderboard").to_pylist()
    if not leaders:
        raise ScorepadError("there is no deal to report on; check the files and the filters")
    everyone = Selection(selection.connection, selection.filters._replace(players=()))
    charted, opponents = (
        _most_active(leaders),
        _most_active(everyone.answer("leaderboard").to_pylist()),
    )
    with open(os.path.join(_FOLDER, "running.sql"), encoding="utf-8") as file:
        steps = selection.select(file.read(), points=_POINTS).to_pylist()
    meetings = selection.answer("head-to-head").to_pylist()
    settlement = plan(selection.nets(), [Transfer(*each) for each in selection.payments()])

    return template("page.html").render(
        title=clean(choices.title or "")
        or (summary["session"] if summary["sessions"] == 1 else "Our games"),
        summary=summary,
        games=registry.BY_NAME,
        choices=choices,
        leaders=leaders,
        has_rake=any(row["rake"] for row in leaders),
        payments=settlement.part_of(selection.players),
        fewest=settlement.is_fewest,
        running=charts.running(steps, charted),
        opponents=opponents,
        longest_word=min(longest_word(" ".join(charted)), LONGEST_WORD),
        heat=charts.heat_map(meetings, charted, opponents) if meetings else [],
        luck=_luck_rows(luck) if luck else None,
        luck_remarks=luck.remarks() if luck else [],
        records=selection.answer("records").to_pylist(),
    )


def _most_active(leaders: list[dict[str, Any]]) -> list[str]:
    """In the order of the leaderboard."""
    active = {
        row["player"] for row in sorted(leaders, key=lambda row: -row["deals"])[:MOST_CHARTED]
    }
    return [row["player"] for row in leaders if row["player"] in active]


def _luck_rows(luck: Luck) -> list[dict[str, Any]]:
    rows = [
        row | {"luck": row["net"] + (row["rake"] or 0) - row["play"]}
        for row in luck.table().to_pylist()
    ]
    for game in registry.BY_NAME:
        own = [row for row in rows if row["game"] == game]
        most = max((abs(row[part]) for row in own for part in ("luck", "play")), default=Decimal(0))
        for row in own:
            row["bars"] = {part: charts.bar(row[part], most) for part in ("luck", "play")}
    return rows
