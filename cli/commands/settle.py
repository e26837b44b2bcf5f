"""`scorepad settle`"""

from typing import Any

import click

from scorepad.cli.inputs import options


@options.command("settle")
@options.files(required=False)
@click.option("--explain", is_flag=True, help="Show how each player's balance comes about.")
@options.skip_bad
@options.settling_filters
@options.database
@options.output
@options.reading
def command(files: tuple[str, ...], explain: bool, skip_bad: bool, **chosen: Any) -> None:
    """Say who pays whom, in the fewest payments.

    What was already paid is taken off. Paying one line leaves the others as they are.
    Without FILE it reads the database.

    \b
    Example:
      scorepad settle friday.txt
      scorepad settle --since 2026-03-01
    """
    from scorepad.cli.inputs.history import Request
    from scorepad.cli.output.destination import Output
    from scorepad.cli.views.settle_view import write_accounts, write_payments

    asked = Request(files, chosen)
    output = Output(chosen, asked.inputs)
    with asked.answering() as history:
        table = history.settle(
            explain=explain, skip_bad=skip_bad, allow=chosen["allow"], **asked.filters
        )
        if explain:
            write_accounts(table, output)
        else:
            write_payments(table, output, "All square: there is nothing to pay.")
