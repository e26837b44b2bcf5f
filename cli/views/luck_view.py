"""Luck for the terminal: each game's tables with their legends, or the costliest plays."""

from itertools import groupby

import pyarrow as pa

from scorepad.cli.output.fitting import terminal_lines
from scorepad.cli.output.terminal import bold, dim, paragraph
from scorepad.games import registry
from scorepad.schemas.margins import FEWEST_DEALS

_PARTS = [
    "player", "deals", "net", "cards", "play", "chance", "sample_margin", "rake", "compared",
    "unjudged",
]  # fmt: skip
_PART_LEGENDS = {
    "sample_margin": "Some all-ins were sampled, so chance is give or take sample_margin (95%).",
    "rake": "The parts are before rake, which net has taken off.",
    "compared": "compared counts the deals with your discards and an opponent's known.",
    "unjudged": "unjudged counts the deals that are left out of deals and net.",
}
_VERDICT = ["player", "verdict", "play", "play_margin", "gives_away", "margin", "best_found"]
_VERDICTS = {
    "better": "played better than their opponents, by more than noise explains",
    "worse": "played worse than their opponents, by more than noise explains",
    "ahead": "up by more than noise explains, whether from skill or from cards",
    "behind": "down by more than noise explains, whether from skill or from cards",
    "unclear": "it may be noise; play must be about 1.5 times play_margin to count",
    "too few deals": f"a margin and a verdict need {FEWEST_DEALS}",
}


def players(table: pa.Table) -> list[str]:
    """Each game has the parts of its nets, and then its verdicts."""
    lines, first = [], 0
    for game, rows in groupby(table["game"].to_pylist()):
        own = table.slice(first, len(list(rows)))
        first += len(own)
        parts = own.select(_PARTS)
        if not any(parts["unjudged"].to_pylist()):
            parts = parts.drop_columns("unjudged")
        judge = registry.BY_NAME[game].luck_judge()
        legends = judge.legend.splitlines() if judge else []
        legends += [legend for column, legend in _PART_LEGENDS.items() if _has(parts, column)]
        lines += [bold(registry.title(game)), "", *_with_legends(parts, legends)]
        lines += _with_legends(own.select(_VERDICT), _verdict_legends(own))
    return lines[:-1] or ["No deal could be judged."]


def _with_legends(table: pa.Table, legends: list[str]) -> list[str]:
    below = [dim(line) for legend in legends for line in paragraph(legend)]
    return [*terminal_lines(table), "", *below, ""]


def _has(table: pa.Table, column: str) -> bool:
    return column in table.column_names and table[column].null_count < len(table)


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


def mistakes(table: pa.Table) -> list[str]:
    lines = []
    for row in table.to_pylist():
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
