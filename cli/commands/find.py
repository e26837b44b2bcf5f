"""`scorepad find`"""

from typing import Any

import click

from scorepad.cli.inputs import options


@options.command("find")
@options.files(required=False)
@click.option(
    "--hand", multiple=True, metavar="NAME", help="With this hand in any row. Repeatable."
)
@click.option("--foul", is_flag=True, help="Only hands that fouled.")
@click.option("--min-net", metavar="AMOUNT", help="With a net of this or more.")
@click.option("--max-net", metavar="AMOUNT", help="With a net of this or less, such as -10.")
@click.option("--show", is_flag=True, help="Explain each deal, card by card.")
@options.filters
@options.database
@options.output
@options.reading
def command(files: tuple[str, ...], show: bool, **chosen: Any) -> None:
    """List the deals behind a number.

    It gives a row for each player who meets every condition. Without FILE it reads the database.

    \b
    Example:
      scorepad find --hand "four of a kind"
      scorepad find --player Ann --foul --last 3 --show
    """
    from scorepad.cli.inputs.history import Request, given_options
    from scorepad.cli.output.destination import Output
    from scorepad.cli.views.find_view import explain_found, write_found

    asked = Request(files, chosen)
    output = Output(chosen, asked.inputs)
    conditions = given_options(chosen, ("hand", "foul", "min_net", "max_net"))
    with asked.answering() as history:
        if show:
            explain_found(asked, conditions, output)
        else:
            write_found(history.find(**conditions, **asked.filters), output)
