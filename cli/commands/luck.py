"""The commands that ask how the cards fell: luck and fairness."""

from typing import Any

import click

from scorepad.cli.inputs import options
from scorepad.cli.inputs.history import Request
from scorepad.cli.output.destination import Output
from scorepad.cli.output.terminal import complain, say
from scorepad.cli.views import fairness_view, luck_view
from scorepad.schemas.remarks import remarks_of


@options.command("luck")
@options.files(required=False)
@click.option("--mistakes", is_flag=True, help="List the costliest plays instead.")
@click.option(
    "--top", type=click.IntRange(1, 1000), default=10, show_default=True, help="How many mistakes."
)
@options.question
def luck(files: tuple[str, ...], mistakes: bool, top: int, **chosen: Any) -> None:
    """Split each result into cards, play and chance.

    Without FILE it reads the database.

    \b
    Example:
      scorepad luck season/
      scorepad luck --player Ann --mistakes
    """
    asked = Request(files, chosen)
    output = Output(chosen, asked.inputs)
    with asked.answering() as history:
        table = history.luck(mistakes=mistakes, top=top, **asked.filters)
        if output.for_reading:
            output.lines(luck_view.mistakes(table) if mistakes else luck_view.players(table))
        else:
            output.table(table)
        for remark in remarks_of(table):
            complain(remark, "yellow")


@options.command("fairness")
@options.files(required=False)
@click.option("--all-tests", is_flag=True, help="List every test, as the other formats do.")
@options.question
def fairness(files: tuple[str, ...], all_tests: bool, **chosen: Any) -> None:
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
