"""`scorepad undo`"""

from typing import Any

import click

from scorepad.cli.inputs import options
from scorepad.cli.inputs.history import Request
from scorepad.cli.output import terminal


@click.command("undo")
@options.dry_run
@options.database
def command(dry_run: bool, **chosen: Any) -> None:
    """Take back the last import, pay, merge or remove.

    Run it again to take back the one before. 'scorepad log' lists them.

    \b
    Example:
      scorepad undo --dry-run
      scorepad undo
    """
    with Request((), chosen).answering() as history:
        terminal.say_change(history.undo(dry_run=dry_run).split("\n", 1), dry_run)
