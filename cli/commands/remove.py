"""`scorepad remove`"""

from typing import Any

import click

from scorepad.cli.inputs import options
from scorepad.cli.inputs.history import Request
from scorepad.cli.output import terminal


@click.command("remove")
@click.argument("session")
@click.option(
    "--date", metavar="DATE", help="The session's date, or none, if several have that name."
)
@options.dry_run
@options.database
def command(session: str, date: str | None, dry_run: bool, **chosen: Any) -> None:
    """Take a session out of the database.

    Its deals and its payments go. 'scorepad undo' brings them back.

    \b
    Example:
      scorepad remove "Friday at Ann's" --date 2026-03-06
    """
    with Request((), chosen).answering() as history:
        terminal.say_change([history.remove(session, date=date, dry_run=dry_run)], dry_run)
