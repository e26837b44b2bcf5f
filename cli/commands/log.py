"""`scorepad log`"""

from typing import Any

import click

from scorepad.cli.inputs import options
from scorepad.cli.inputs.history import Request
from scorepad.cli.output.destination import Output


@click.command("log")
@options.database
@options.output
def command(**chosen: Any) -> None:
    """List the changes that undo can take back.

    The latest comes first.

    \b
    Example:
      scorepad log
      scorepad log -o changes.csv
    """
    asked = Request((), chosen)
    output = Output(chosen, asked.inputs)
    with asked.answering() as history:
        changes = history.log()
        if output.for_reading and not len(changes):
            output.lines(["There is no change to take back."])
        else:
            output.table(changes)
