"""`scorepad settle`"""

from typing import Any

import click

from scorepad.cli.inputs import options


@click.command("settle")
@options.files(required=False)
@click.option("--explain", is_flag=True, help="Show how each player's balance comes about.")
@options.skip_bad
@options.settling_filters
@options.database
@options.output
@options.reading
def command(files: tuple[str, ...], explain: bool, skip_bad: bool, **chosen: Any) -> None:
    """Say who pays whom, in the fewest payments.

    What was already paid is taken off, and paying one line leaves the others as they are.
    Without FILE it reads the database.

    \b
    Example:
      scorepad settle friday.txt
      scorepad settle --since 2026-03-01
    """
    from scorepad.cli.views import settle_view

    filtered = any(chosen[name] for name in ("game", "player", "session", "since", "until"))
    filtered |= chosen["last"] is not None
    if files and not filtered and not explain:
        settle_view.from_files(files, skip_bad, chosen)
    else:
        settle_view.from_history(files, skip_bad, explain, chosen)
