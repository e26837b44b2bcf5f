"""`scorepad stats`"""

from typing import Any

import click

from scorepad.cli.inputs import options


@click.command("stats")
@click.argument("question", required=False)
@options.files(required=False)
@options.filters
@options.database
@options.output
@options.reading
def command(question: str | None, files: tuple[str, ...], **chosen: Any) -> None:
    """Answer a question about the players.

    Without FILE it reads the database. Without QUESTION it lists the questions.

    \b
    Example:
      scorepad stats leaderboard --since 2026-01-01
      scorepad stats head-to-head season/ --player Ann
    """
    import pyarrow as pa

    from scorepad.cli.inputs.history import Archive
    from scorepad.cli.output import terminal
    from scorepad.cli.output.destination import Output
    from scorepad.schemas import results
    from scorepad.schemas.errors import ScorepadError, quoted, suggest
    from scorepad.store.sql_files import QUESTIONS, about, legend

    if question is None:
        rows = [{"question": name, "answers": about(name)} for name in QUESTIONS]
        schema = pa.schema(dict.fromkeys(rows[0], pa.string()))
        Output(chosen, Archive((), chosen).inputs).table(results.from_rows(schema, rows))
        return
    if question not in QUESTIONS:
        raise ScorepadError(
            f"there is no question {quoted(question)}; {suggest(question, QUESTIONS)}"
        )
    archive = Archive(files, chosen)
    output = Output(chosen, archive.inputs)
    with archive.opened() as history:
        answer = history.answer(question)
        remark = legend(question) if len(answer) else "No deal bears on this question."
        if question == "head-to-head" and history.count("result_only"):
            remark = "Deals with only a result do not say who paid whom, and are not counted."
        output.table(answer, [terminal.dim(remark)] if remark else [])
