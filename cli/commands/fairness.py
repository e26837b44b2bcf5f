"""`scorepad fairness`"""

from typing import Any

import click

from scorepad.cli.inputs import options
from scorepad.cli.inputs.history import Request
from scorepad.cli.output.destination import Output
from scorepad.cli.output.terminal import say
from scorepad.cli.views import fairness_view


@options.command("fairness")
@options.files(required=False)
@click.option("--all-tests", is_flag=True, help="List every test, as the other formats do.")
@options.filters
@options.database
@options.output
@options.reading
def command(files: tuple[str, ...], all_tests: bool, **chosen: Any) -> None:
    """Ask whether the cards look like a fair shuffle.

    Without FILE it reads the database. The exit status is 1 if anything is flagged.

    \b
    Example:
      scorepad fairness season/
      scorepad fairness --since 2026-01-01 -o tests.csv
    """
    asked = Request(files, chosen)
    output = Output(chosen, asked.inputs)
    with asked.answering():
        result = asked.archive.fairness(asked.filters)
        is_brief = output.for_reading and not all_tests
        table = fairness_view.highlights(result.table) if is_brief else result.table
        summary = fairness_view.summary(result, is_abridged=len(table) < len(result.table))
        if output.for_reading and not len(table):
            output.lines(summary)
        else:
            output.table(table, summary)
        if output.path or not output.for_reading:
            say("\n".join(summary), err=True)
    if result.is_flagged:
        raise click.exceptions.Exit(1)
