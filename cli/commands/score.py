"""`scorepad score`"""

from typing import Any

import click

from scorepad.cli.inputs import options


@options.command("score")
@options.files()
@click.option(
    "--by",
    type=click.Choice(["player", "deal", "pair", "pot"]),
    default="player",
    show_default=True,
    help="What each row is.",
)
@options.output
@options.reading
def command(files: tuple[str, ...], by: str, **chosen: Any) -> None:
    """Say who won what.

    FILE is a notebook, a table, a folder of them, or - for standard input.

    \b
    Example:
      scorepad score friday.txt --rules special --set unit=0.50
      scorepad score season/ --by deal -o deals.csv
    """
    from scorepad.cli.inputs.files import Files
    from scorepad.cli.output.destination import Output
    from scorepad.cli.views.score_view import write_scores

    run = Files(files, chosen)
    output = Output(chosen, run.inputs)
    write_scores(run.batches(), by, output)
    run.finish()
