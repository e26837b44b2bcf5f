"""`scorepad stats`"""

from typing import Any

import click

from scorepad.cli.inputs import options


@click.command("stats")
@click.argument("question", required=False)
@options.files(required=False)
@click.option(
    "--by",
    multiple=True,
    type=click.Choice(options.CUTS),
    metavar="CUT",
    help=f"Cut the answer by one of: {', '.join(options.CUTS)}. Repeatable.",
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
    from scorepad.cli.inputs.history import Archive
    from scorepad.cli.output.destination import Output
    from scorepad.cli.views import stats_view
    from scorepad.store.remarks import remarks
    from scorepad.store.sql_files import check_question

    if question is None:
        stats_view.write_questions(Output(chosen, Archive((), chosen).inputs))
        return
    check_question(question)
    archive = Archive(files, chosen)
    output = Output(chosen, archive.inputs)
    with archive.opened() as history:
        answer = history.answer(question, by)
        stats_view.write_answer(output, question, answer, remarks(history, question, by))
