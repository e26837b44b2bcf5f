"""`scorepad luck`"""

from itertools import groupby
from typing import Any

import click
import pyarrow as pa

from scorepad.cli.inputs import options
from scorepad.cli.inputs.history import Request
from scorepad.cli.output.destination import Output
from scorepad.cli.output.fitting import terminal_lines
from scorepad.cli.output.terminal import bold, complain, dim, paragraph
from scorepad.games import registry
from scorepad.schemas.margins import FEWEST_DEALS
from scorepad.schemas.remarks import remarks_of
from scorepad.scoring.luck import LuckJudge

_PARTS = [
    "player", "deals", "net", "cards", "play", "chance", "sample_margin", "rake", "compared",
    "unjudged",
]  # fmt: skip
_VERDICT = ["player", "verdict", "play", "play_margin", "gives_away", "margin", "best_found"]
_VERDICTS = {
    "better": "played better than their opponents, by more than noise explains",
    "worse": "played worse than their opponents, by more than noise explains",
    "ahead": "up by more than noise explains, whether from skill or from cards",
    "behind": "down by more than noise explains, whether from skill or from cards",
    "unclear": "it may be noise; play must be about 1.5 times play_margin to count",
    "too few deals": f"a margin and a verdict need {FEWEST_DEALS}",
}


@options.command("luck")
@options.files(required=False)
@click.option("--mistakes", is_flag=True, help="List the costliest plays instead.")
@click.option(
    "--top", type=click.IntRange(1, 1000), default=10, show_default=True, help="How many mistakes."
)
@options.filters
@options.database
@options.output
@options.reading
def command(files: tuple[str, ...], mistakes: bool, top: int, **chosen: Any) -> None:
    """Split each result into cards, play and chance.

    Without FILE it reads the database.

    \b
    Example:
      scorepad luck season/
      scorepad luck --player Ann --mistakes
    """
    asked = Request(files, chosen)
    output = Output(chosen, asked.inputs)
    with asked.answering() as history:
        table = history.luck(mistakes=mistakes, top=top, **asked.filters)
        if output.for_reading:
            output.lines(_mistake_lines(table) if mistakes else _player_lines(table))
        else:
            output.table(table)
        for remark in remarks_of(table):
            complain(remark, "yellow")


def _player_lines(table: pa.Table) -> list[str]:
    """Each game has the parts of its nets, and then its verdicts."""
    lines, first = [], 0
    for game, rows in groupby(table["game"].to_pylist()):
        own = table.slice(first, len(list(rows)))
        first += len(own)
        parts = own.select(_PARTS)
        if not any(parts["unjudged"].to_pylist()):
            parts = parts.drop_columns("unjudged")
        lines += [bold(registry.BY_NAME[game].title), ""]
        lines += _with_legends(parts, _part_legends(own, registry.BY_NAME[game].luck_judge()))
        lines += _with_legends(own.select(_VERDICT), _verdict_legends(own))
    return lines[:-1] or ["No deal could be judged."]


def _with_legends(table: pa.Table, legends: list[str]) -> list[str]:
    below = [dim(line) for legend in legends for line in paragraph(legend)]
    return [*terminal_lines(table), "", *below, ""]


def _has(table: pa.Table, column: str) -> bool:
    return bool(table[column].null_count < len(table))


def _part_legends(table: pa.Table, judge: LuckJudge | None) -> list[str]:
    legends = judge.legend.splitlines() if judge else []
    if _has(table, "sample_margin"):
        legends.append("Some all-ins were sampled, so chance is give or take sample_margin (95%).")
    if _has(table, "rake"):
        legends.append("The parts are before rake, which net has taken off.")
    if _has(table, "compared"):
        legends.append("compared counts the deals with your discards and an opponent's known.")
    if any(table["unjudged"].to_pylist()):
        legends.append("unjudged counts the deals that are left out of deals and net.")
    return legends


def _verdict_legends(table: pa.Table) -> list[str]:
    given = set(table["verdict"].to_pylist())
    legends = [f"{word}: {meaning}." for word, meaning in _VERDICTS.items() if word in given]
    if _has(table, "compared"):
        legends.append("The verdict covers only the decisions in play, in the compared deals.")
    if _has(table, "play_margin"):
        legends.append("play is money, give or take play_margin (95%).")
    if not _has(table, "cards"):
        legends.append("In this game play holds good and bad cards too, so it cannot prove skill.")
    if _has(table, "gives_away"):
        margin = ", give or take margin (95%)" if _has(table, "margin") else ""
        legends += [
            f"gives_away is units a deal to each opponent{margin}.",
            "best_found is the percentage of hands that were set as well as they could be.",
        ]
    return legends


def _mistake_lines(mistakes: pa.Table) -> list[str]:
    lines = []
    for row in mistakes.to_pylist():
        date = f", {row['date']}" if row["date"] and str(row["date"]) != row["session"] else ""
        lines.append(bold(f"{row['player']}, deal {row['deal']}, {row['session']}{date}"))
        if row["decision"]:
            lines.append(f"  {dim('drew')}    {row['drawn']} ({row['decision']})")
        lines += [
            f"  {dim('played')}  {row['played']}",
            f"  {dim('better')}  {row['better']}",
            f"  {dim('cost')}    {row['cost']}, or {row['gives_away']} units to each opponent",
            "",
        ]
    return lines[:-1] or ["No setting that could be judged gave anything away."]
