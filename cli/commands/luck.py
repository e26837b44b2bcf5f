"""`scorepad luck`"""

from typing import Any

import click

from scorepad.cli.inputs import options

_LEGEND = "net = cards (what was dealt) + play (how it was played) + chance (how it fell)."
_GIVES_AWAY_LEGEND = (
    "gives_away is units a deal to each opponent, give or take margin (95%).\n"
    "best_found is the percentage of hands that were set as well as they could be."
)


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
    from scorepad.cli.output import terminal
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
        if mistakes and output.for_reading:
            output.lines(luck_view.mistake_lines(luck.mistakes()))
        elif mistakes:
            output.table(luck.mistakes())
        else:
            table = luck.table()
            legends = [_LEGEND]
            if table["rake"].null_count < len(table):
                legends.append("Those three are before rake, which net has taken off.")
            if table["gives_away"].null_count < len(table):
                legends.append(_GIVES_AWAY_LEGEND)
            output.table(table, list(map(terminal.dim, legends)))
        for remark in luck.remarks():
            terminal.complain(remark, "yellow")
