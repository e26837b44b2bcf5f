"""`scorepad merge`"""

import click

from scorepad.cli.inputs import options


@click.command("merge")
@click.argument("wrong")
@click.argument("right")
@options.database
def command(wrong: str, right: str, db: str | None) -> None:
    """Make two spellings one player.

    All of WRONG's deals and payments become RIGHT's, in later imports too. If RIGHT is a new
    name, the player is renamed.

    \b
    Example:
      scorepad merge Anne Ann
    """
    from scorepad.cli.output import terminal
    from scorepad.store import database, editing

    with database.opened(database.path_of(db), write=True) as connection:
        old, new, renamed = editing.merge_players(connection, wrong, right)
    terminal.say(
        f"{old} is {'renamed to' if renamed else 'merged into'} {new}, in later imports too."
    )
