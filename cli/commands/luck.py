"""`scorepad luck`"""

from typing import Any

import click

from scorepad.cli.inputs import options
from scorepad.cli.inputs.history import Request
from scorepad.cli.output.destination import Output
from scorepad.cli.output.terminal import complain
from scorepad.cli.views import luck_view
from scorepad.schemas.remarks import remarks_of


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
            output.lines(luck_view.mistakes(table) if mistakes else luck_view.players(table))
        else:
            output.table(table)
        for remark in remarks_of(table):
            complain(remark, "yellow")
