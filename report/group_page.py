"""The page for the whole group, or for several of its players."""

from scorepad.analysis.luck import Luck
from scorepad.report import charts
from scorepad.report.figures import PageOptions, shared_figures, steps
from scorepad.report.queries import Row
from scorepad.report.templates import LONGEST_WORD, MOST_PLAYERS, fitted_page, longest_word
from scorepad.store.selection import Selection

_FEWEST_SESSIONS_CHARTED = 5
"""With fewer, the running net goes deal by deal."""


def render(selection: Selection, choices: PageOptions, luck: Luck | None) -> str:
    """The page as HTML."""
    figures = shared_figures(selection, choices, luck)
    leaders = selection.answer("leaderboard").to_pylist()
    charted = opponents = _most_active(leaders)
    if selection.players:
        opponents = _most_active(selection.everyone().answer("leaderboard").to_pylist())
    by_session = figures["summary"]["sessions"] >= _FEWEST_SESSIONS_CHARTED
    won = steps(selection, figures["summary"], charted, by_session)
    meetings = selection.answer("head-to-head").to_pylist()
    return fitted_page(
        "group.html",
        **figures,
        leaders=leaders,
        has_rake=any(row["rake"] for row in leaders),
        by_session=by_session,
        running=charts.running(won.net, won.ends),
        opponents=opponents,
        longest_word=min(longest_word(" ".join(charted)), LONGEST_WORD),
        heat=charts.heat_map(meetings, charted, opponents) if meetings else [],
    )


def _most_active(leaders: list[Row]) -> list[str]:
    """In the order of the leaderboard."""
    active = {
        row["player"] for row in sorted(leaders, key=lambda row: -row["deals"])[:MOST_PLAYERS]
    }
    return [row["player"] for row in leaders if row["player"] in active]
