"""`scorepad settle`"""

from typing import Any

import click
import pyarrow as pa

from scorepad.cli.inputs import options
from scorepad.cli.inputs.history import Request
from scorepad.cli.output import terminal
from scorepad.cli.output.destination import Output, tell_remarks
from scorepad.schemas.remarks import remarks_of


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
    asked = Request(files, chosen)
    output = Output(chosen, asked.inputs)
    with asked.answering() as history:
        table = history.settle(
            explain=explain, skip_bad=skip_bad, allow=chosen["allow"], **asked.filters
        )
        if explain:
            output.table(table, map(terminal.dim, remarks_of(table)))
        else:
            write_payments(table, output, "All square: there is nothing to pay.")


def write_payments(payments: pa.Table, output: Output, if_none: str) -> None:
    """Remarks go to standard error, so that what is piped or pasted is only what is to pay."""
    if output.for_reading:
        lines = ["{payer} pays {payee} {amount}".format_map(row) for row in payments.to_pylist()]
        output.lines(lines or [if_none])
    else:
        output.table(payments)
    tell_remarks(payments)
