"""`scorepad merge`"""

import click

from scorepad.cli.inputs import options


@click.command("merge")
@click.argument("wrong")
@click.argument("right")
@options.dry_run
@options.database
def command(wrong: str, right: str, dry_run: bool, db: str | None) -> None:
    """Make two spellings one player.

    All of WRONG's deals and payments become RIGHT's, in later imports too. If RIGHT is a new
    name, the player is renamed.

    \b
    Example:
      scorepad merge Anne Ann
    """
    from scorepad.cli.inputs.changing import to_change
    from scorepad.cli.views.change_view import tell_change
    from scorepad.store import editing
    from scorepad.store.journal import Change

    with to_change(db, dry_run) as connection:
        old, new, renamed = editing.merge_players(Change(connection, dry_run), wrong, right)
    how = "renamed to" if renamed else "merged into"
    tell_change([f"{old} is {how} {new}, in later imports too."], dry_run)
