"""`scorepad merge`"""

from typing import Any

import click

from scorepad.cli.inputs import options
from scorepad.cli.inputs.history import Request
from scorepad.cli.output import terminal


@click.command("merge")
@click.argument("wrong")
@click.argument("right")
@options.dry_run
@options.database
def command(wrong: str, right: str, dry_run: bool, **chosen: Any) -> None:
    """Make two spellings one player.

    All of WRONG's deals and payments become RIGHT's, in later imports too. If RIGHT is a new
    name, the player is renamed.

    \b
    Example:
      scorepad merge Anne Ann
    """
    with Request((), chosen).answering() as history:
        terminal.say_change([history.merge(wrong, right, dry_run=dry_run)], dry_run)
