"""`scorepad remove`"""

import click

from scorepad.cli.inputs import options


@click.command("remove")
@click.argument("session")
@click.option(
    "--date", metavar="DATE", help="The session's date, or none, if several have that name."
)
@options.dry_run
@options.database
def command(session: str, date: str | None, dry_run: bool, db: str | None) -> None:
    """Take a session out of the database.

    Its deals and its payments go. 'scorepad undo' brings them back.

    \b
    Example:
      scorepad remove "Friday at Ann's" --date 2026-03-06
    """
    from scorepad.cli.inputs.changing import to_change
    from scorepad.cli.views.change_view import tell_change
    from scorepad.store import editing
    from scorepad.store.filters import chosen_date
    from scorepad.store.journal import Change

    day = chosen_date("--date", date)
    with to_change(db, dry_run) as connection:
        what = editing.remove_session(Change(connection, dry_run), session, day, date is not None)
    tell_change([f"Removed {what}."], dry_run)
