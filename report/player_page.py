"""One player's own page."""

from scorepad.analysis.luck import Luck
from scorepad.report import charts, wording
from scorepad.report.cards import HandPicture
from scorepad.report.figures import PageOptions, shared_figures, steps
from scorepad.report.queries import Row
from scorepad.report.templates import fitted_page
from scorepad.store.restoring import id_offset
from scorepad.store.selection import Selection

MOST_MISTAKES = 6


def render(selection: Selection, choices: PageOptions, luck: Luck | None) -> str:
    """`luck` has kept its deals and its mistakes."""
    figures = shared_figures(selection, choices, luck)
    (total,) = selection.answer("leaderboard").to_pylist()
    (risk,) = selection.answer("risk").to_pylist()
    player = total["player"]

    judged = luck.deals() if luck else None
    summary, offset = figures["summary"], id_offset(choices.is_of_files)
    won = steps(selection, summary, [player], judged=judged, id_offset=offset)
    lines = {"Net": won.net[player]}
    if figures["luck"]:
        lines["Expected"] = won.expected[player]

    return fitted_page(
        "player.html",
        **figures,
        player=player,
        total=total,
        risk=risk,
        curve=charts.running(lines, won.ends),
        months=_newest_first(selection.answer("leaderboard", by=("month",)).to_pylist()),
        month_remarks=[] if summary["is_ledgers"] else wording.money_remarks(selection, ("month",)),
        by_stake=selection.answer("leaderboard", by=("game", "stake")).to_pylist(),
        opponents=selection.answer("head-to-head").to_pylist(),
        mistakes=_mistakes(luck) if luck else [],
    )


def _newest_first(months: list[Row]) -> list[Row]:
    """The deals with no date come last."""
    return sorted(months, key=lambda row: row["month"] or "", reverse=True)


def _mistakes(luck: Luck) -> list[Row]:
    return [
        row | {"played": HandPicture.of(row["played"]), "better": HandPicture.of(row["better"])}
        for row in luck.mistakes().to_pylist()
    ]
