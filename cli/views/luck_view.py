"""The costliest settings for the terminal, each above the better one."""

import pyarrow as pa

from scorepad.cli.output.terminal import bold, dim


def mistake_lines(mistakes: pa.Table) -> list[str]:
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
