"""`scorepad stats`"""

from typing import Any

import click

from scorepad.cli.inputs import options


@options.command("stats")
@click.argument("question", required=False)
@options.files(required=False)
@click.option(
    "--by",
    multiple=True,
    type=click.Choice(options.CUTS),
    metavar="CUT",
    help=f"Split the answer by one of: {', '.join(options.CUTS)}. Repeatable.",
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
    from scorepad.cli.inputs.history import Request
    from scorepad.cli.output.destination import Output
    from scorepad.cli.views import stats_view
    from scorepad.schemas.remarks import remarks_of

    asked = Request(files, chosen)
    output = Output(chosen, asked.inputs)
    if question is None:
        stats_view.write_questions(output)
        return
    with asked.answering() as history:
        answer = history.stats(question, by=by, **asked.filters)
        stats_view.write_answer(output, question, answer, remarks_of(answer))
