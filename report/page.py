"""Gathers what the page shows, and fills the template."""

import html
import os
import re
from decimal import Decimal
from typing import Any, NamedTuple

import jinja2

from scorepad.analysis.luck import Luck
from scorepad.analysis.settle import Transfer, plan
from scorepad.games import registry
from scorepad.report import charts
from scorepad.schemas.errors import ScorepadError, counted
from scorepad.schemas.money import to_decimal
from scorepad.schemas.names import clean
from scorepad.store.history import History

MOST_CHARTED = 40
_POINTS = 200
_LONGEST_WORD = 12
"""A longer word may be broken, as it could push a table off a phone's screen."""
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


def render(history: History, choices: Choices, luck: Luck | None) -> str:
    summary = history.select(_SUMMARY).to_pylist()[0]
    leaders = history.answer("leaderboard").to_pylist()
    if not leaders:
        raise ScorepadError("there is no deal to report on; check the files and the filters")
    everyone = History(history.connection, history.filters._replace(players=()))
    charted, opponents = (
        _most_active(leaders),
        _most_active(everyone.answer("leaderboard").to_pylist()),
    )
    with open(os.path.join(_FOLDER, "running.sql"), encoding="utf-8") as file:
        steps = history.select(file.read(), points=_POINTS).to_pylist()
    meetings = history.answer("head-to-head").to_pylist()
    settlement = plan(history.nets(), [Transfer(*each) for each in history.payments()])

    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_FOLDER),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters |= {
        "money": _money,
        "short": charts.short,
        "counted": counted,
        "cents": to_decimal,
        "whole_dates": _whole_dates,
    }
    templates.tests["short_worded"] = lambda text: _longest_word(text) <= _LONGEST_WORD
    return templates.get_template("page.html").render(
        title=clean(choices.title or "")
        or (summary["session"] if summary["sessions"] == 1 else "Our games"),
        summary=summary,
        games=registry.BY_NAME,
        choices=choices,
        leaders=leaders,
        payments=settlement.part_of(history.players),
        fewest=settlement.is_fewest,
        running=charts.running(steps, charted),
        opponents=opponents,
        longest_word=min(_longest_word(" ".join(charted)), _LONGEST_WORD),
        heat=charts.heat_map(meetings, charted, opponents) if meetings else [],
        luck=_luck_rows(luck) if luck else None,
        luck_remarks=luck.remarks() if luck else [],
        records=history.answer("records").to_pylist(),
    )


def _most_active(leaders: list[dict[str, Any]]) -> list[str]:
    """In the order of the leaderboard."""
    active = {
        row["player"] for row in sorted(leaders, key=lambda row: -row["deals"])[:MOST_CHARTED]
    }
    return [row["player"] for row in leaders if row["player"] in active]


def _luck_rows(luck: Luck) -> list[dict[str, Any]]:
    rows = [row | {"luck": row["net"] - row["play"]} for row in luck.table().to_pylist()]
    for game in registry.BY_NAME:
        own = [row for row in rows if row["game"] == game]
        most = max((abs(row[part]) for row in own for part in ("luck", "play")), default=Decimal(0))
        for row in own:
            row["bars"] = {part: charts.bar(row[part], most) for part in ("luck", "play")}
    return rows


def _longest_word(text: str) -> int:
    return max(map(len, text.split()), default=0)


def _whole_dates(text: str) -> str:
    """The text as HTML. A browser would break a date at its hyphens."""
    return re.sub(r"\d+-\d\d?-\d+", r'<span class="amount">\g<0></span>', html.escape(text))


def _money(amount: Decimal, signed: bool = True) -> str:
    text = f"{amount:+,.2f}" if signed and amount else f"{amount:,.2f}"
    return text.replace("-", "−")
