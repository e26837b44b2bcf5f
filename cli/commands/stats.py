"""`scorepad stats`"""

from typing import Any

import click

from scorepad.cli.inputs import options
from scorepad.cli.inputs.history import Request
from scorepad.cli.output import terminal
from scorepad.cli.output.destination import Output
from scorepad.library.questions import CUTS, notes, questions, with_cuts_in_words
from scorepad.schemas.remarks import remarks_of


@options.command("stats")
@click.argument("question", required=False)
@options.files(required=False)
@click.option(
    "--by",
    multiple=True,
    type=click.Choice(CUTS),
    metavar="CUT",
    help=f"Split the answer by one of: {', '.join(CUTS)}. Repeatable.",
)
@options.filters
@options.database
@options.output
@options.reading
def command(
    question: str | None, files: tuple[str, ...], by: tuple[str, ...], **chosen: Any
) -> None:
    """Answer a question about the players.

    Without FILE it reads the database. Without QUESTION it lists the questions.

    \b
    Example:
      scorepad stats leaderboard --since 2026-01-01
      scorepad stats leaderboard --by month --player Ann
      scorepad stats head-to-head season/ --player Ann
    """
    asked = Request(files, chosen)
    output = Output(chosen, asked.inputs)
    if question is None:
        output.table(questions())
        return
    with asked.answering() as history:
        answer = history.stats(question, by=by, **asked.filters)
        if output.for_reading:
            below = [terminal.dim(note) for note in notes(question, answer)]
            output.table(with_cuts_in_words(answer), below, CUTS)
        else:
            output.table(answer)
            for remark in remarks_of(answer):
                terminal.complain(remark)
