"""`scorepad luck`"""

from typing import Any

import click

from scorepad.cli.inputs import options


@click.command("luck")
@options.files(required=False)
@click.option("--mistakes", is_flag=True, help="List the costliest settings instead.")
@click.option(
    "--top", type=click.IntRange(1, 1000), default=10, show_default=True, help="How many mistakes."
)
@options.filters
@options.database
@options.output
@options.reading
def command(files: tuple[str, ...], mistakes: bool, top: int, **chosen: Any) -> None:
    """Split each result into cards, play and chance.

    Without FILE it reads the database.

    \b
    Example:
      scorepad luck season/
      scorepad luck --player Ann --mistakes
    """
    from scorepad.analysis.luck import Luck
    from scorepad.cli.inputs.files import Progress
    from scorepad.cli.inputs.history import Archive
    from scorepad.cli.output.destination import Output
    from scorepad.cli.views import luck_view

    archive = Archive(files, chosen)
    output = Output(chosen, archive.inputs)
    with archive.opened() as history:
        progress = Progress("judged")
        luck = Luck(
            archive.outcomes(history), history.players, top if mistakes else 0, progress.add
        )
        progress.clear()
        table = luck.mistakes() if mistakes else luck.table()
        luck_view.write_luck(table, luck.remarks(), output, mistakes)
