"""Advice on a hand: for the terminal with suit symbols, and otherwise as it is."""

import pyarrow as pa

from scorepad.cli.output import terminal
from scorepad.cli.output.destination import Output
from scorepad.schemas.cards import ROWS, cards_in
from scorepad.schemas.remarks import remarks_of


def write_advice(advice: pa.Table, output: Output) -> None:
    if not output.for_reading:
        output.table(advice)
        for remark in remarks_of(advice):
            terminal.complain(remark)
        return
    cells = [[*map(terminal.bold, (*ROWS, "expected", "gives_away")), ""]]
    for row in advice.to_pylist():
        rows = [terminal.cards(cards_in(row[name])) for name in ROWS]
        mark = "yours" if "yours" in (row["note"] or "") else ""
        cells.append([*rows, str(row["expected"]), str(row["gives_away"]), mark])
    lines = terminal.grid(cells, [False, False, False, True, True])
    units = terminal.dim("Expected units are against each opponent.")
    output.lines([*lines, "", *remarks_of(advice), units])
