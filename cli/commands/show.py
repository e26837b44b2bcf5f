"""`scorepad show`"""

from typing import Any

import click

from scorepad.cli.inputs import options
from scorepad.cli.views.show_view import show


@options.command("show")
@click.argument("file", required=False, type=options.PATH)
@click.option("--session", metavar="NAME", help="The deal's session.")
@click.option("--deal", metavar="LABEL", help="The deal's label. Default: the last deal.")
@click.option("--date", metavar="DATE", help="Its date, where sessions share a name.")
@click.option("--table", metavar="NAME", help="Its table, where a session has several.")
@click.option("--game", metavar="GAME", help="Its game, where a session has several.")
@options.database
@options.reading
def command(file: str | None, **chosen: Any) -> None:
    """Explain one deal, card by card.

    Without FILE it reads the database.

    \b
    Example:
      scorepad show friday.txt --deal 3
      scorepad show --session "Friday at Ann's" --deal 3
    """
    show(file, chosen)
