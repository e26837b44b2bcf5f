"""`scorepad log`"""

from typing import Any

import click

from scorepad.cli.inputs import options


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
    from scorepad.cli.output import terminal
    from scorepad.cli.output.destination import Output
    from scorepad.store import database, journal
    from scorepad.store.location import database_path

    path = database_path(chosen["db"])
    output = Output(chosen, [path])
    with database.opened(path, tell=terminal.complain) as connection:
        changes = journal.log(connection)
    if output.for_reading and not len(changes):
        output.lines(["There is no change to take back."])
    else:
        output.table(changes)
