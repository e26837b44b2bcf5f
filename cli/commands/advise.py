"""`scorepad advise`"""

import warnings
from typing import Any

import click
import pyarrow as pa

from scorepad.cli.inputs import options
from scorepad.cli.output import terminal
from scorepad.cli.output.destination import Output
from scorepad.library.api import advise
from scorepad.schemas.cards import ROWS, cards_in
from scorepad.schemas.errors import ScorepadWarning
from scorepad.schemas.remarks import remarks_of


@click.command("advise")
@click.argument("cards", nargs=-1, required=True, metavar="CARDS")
@click.option(
    "--top", type=click.IntRange(1, 100), default=5, show_default=True, help="How many settings."
)
@options.rules
@options.output
def command(cards: tuple[str, ...], top: int, **chosen: Any) -> None:
    """Say how to set 13 cards in Chinese Poker.

    Expected units are against one sensible opponent. Write the cards as front / middle / back to
    see what that setting gives away.

    \b
    Example:
      scorepad advise Qh Qd 4c 9s 9d 9c 5s 2d Ah Kh 8h 6h 3h
      scorepad advise "Qh Qd 4c / 9s 9d 9c 5s 2d / Ah Kh 8h 6h 3h" --rules special
    """
    output = Output(chosen, chosen["rules"])
    with warnings.catch_warnings(record=True, action="always", category=ScorepadWarning) as heard:
        advice = advise(cards, top=top, rules=chosen["rules"], settings=dict(chosen["settings"]))
    for warning in heard:
        terminal.complain(f"warning: {warning.message}", "yellow")
    _write_advice(advice, output)


def _write_advice(advice: pa.Table, output: Output) -> None:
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
