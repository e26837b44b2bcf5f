"""`scorepad undo`"""

import click

from scorepad.cli.inputs import options


@click.command("undo")
@options.dry_run
@options.database
def command(dry_run: bool, db: str | None) -> None:
    """Take back the last import, pay, merge or remove.

    Run it again to take back the one before. 'scorepad log' lists them.

    \b
    Example:
      scorepad undo --dry-run
      scorepad undo
    """
    from scorepad.cli.inputs.changing import to_change
    from scorepad.cli.views.change_view import tell_change
    from scorepad.store import journal

    with to_change(db, dry_run) as connection:
        undone = journal.undo(connection, dry_run)
    tell_change(
        [f"Took back the {undone.command} made at {undone.time}:", f"  {undone.detail}"], dry_run
    )
