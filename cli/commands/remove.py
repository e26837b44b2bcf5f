"""`scorepad remove`"""

import click

from scorepad.cli.inputs import options


@click.command("remove")
@click.argument("session")
@click.option("--date", metavar="DATE", help="Which one, where sessions share a name; or none.")
@options.database
def command(session: str, date: str | None, db: str | None) -> None:
    """Take a session out of the database.

    Its deals and its payments go. Importing its files again brings it back.

    \b
    Example:
      scorepad remove "Friday at Ann's" --date 2026-03-06
    """
    from scorepad.cli.inputs.choosing import chosen_date
    from scorepad.cli.output import terminal
    from scorepad.schemas.errors import counted
    from scorepad.store import database, editing

    day = chosen_date("--date", date)
    with database.opened(database.path_of(db), write=True) as connection:
        title, deals, paid = editing.remove_session(connection, session, day, date is not None)
    terminal.say(f"Removed {title}: {counted(deals, 'deal')} and {counted(paid, 'payment')}.")
