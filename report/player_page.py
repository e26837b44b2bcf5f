"""One player's own page."""

from scorepad.analysis.luck import Luck
from scorepad.report import charts, wording
from scorepad.report.cards import HandPicture
from scorepad.report.figures import PageOptions, Row, shared_figures, steps
from scorepad.report.templates import template
from scorepad.store.selection import Selection

MOST_MISTAKES = 6


def render(selection: Selection, choices: PageOptions, luck: Luck | None) -> str:
    """`luck` has kept its deals and its mistakes."""
    figures = shared_figures(selection, choices, luck)
    (total,) = selection.answer("leaderboard").to_pylist()
    (risk,) = selection.answer("risk").to_pylist()
    player = total["player"]

    judged = luck.deals() if luck else None
    won = steps(selection, figures["summary"], [player], judged=judged, id_offset=choices.id_offset)
    lines = {"Net": won.net[player]}
    if figures["luck"]:
        lines["Expected"] = won.expected[player]

    return template("player.html").render(
        **figures,
        player=player,
        total=total,
        risk=risk,
        curve=charts.running(lines, won.ends),
        months=_newest_first(selection.answer("leaderboard", by=("month",)).to_pylist()),
        month_remarks=wording.money_remarks(selection, ("month",)),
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
