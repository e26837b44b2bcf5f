"""The answer of `luck` with its legends, and the costliest settings, each above the better one."""

from collections.abc import Sequence

import pyarrow as pa

from scorepad.cli.output.destination import Output
from scorepad.cli.output.terminal import bold, complain, dim

_LEGEND = "net = cards (what was dealt) + play (how it was played) + chance (how it fell)."
_GIVES_AWAY_LEGEND = (
    "gives_away is units a deal to each opponent, give or take margin (95%).\n"
    "best_found is the percentage of hands that were set as well as they could be."
)


def write_luck(table: pa.Table, remarks: Sequence[str], output: Output, mistakes: bool) -> None:
    """`table` has a row for each player, or for each of the costliest `mistakes`."""
    if not output.for_reading:
        output.table(table)
    elif mistakes:
        output.lines(_mistake_lines(table))
    else:
        output.table(table, list(map(dim, _legends(table))))
    for remark in remarks:
        complain(remark, "yellow")


def _legends(table: pa.Table) -> list[str]:
    legends = [_LEGEND]
    if table["rake"].null_count < len(table):
        legends.append("Those three are before rake, which net has taken off.")
    if table["gives_away"].null_count < len(table):
        legends.append(_GIVES_AWAY_LEGEND)
    return legends


def _mistake_lines(mistakes: pa.Table) -> list[str]:
    lines = []
    for row in mistakes.to_pylist():
        date = f", {row['date']}" if row["date"] and str(row["date"]) != row["session"] else ""
        lines += [
            bold(f"{row['player']}, deal {row['deal']}, {row['session']}{date}"),
            f"  {dim('played')}  {row['played']}",
            f"  {dim('better')}  {row['better']}",
            f"  {dim('cost')}    {row['cost']}, or {row['gives_away']} units to each opponent",
            "",
        ]
    return lines[:-1] or ["No setting that could be judged gave anything away."]
