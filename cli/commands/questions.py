"""The commands that query the deals: stats, find and sql."""

from typing import Any

import click
import pyarrow as pa

from scorepad.cli.inputs import options
from scorepad.cli.inputs.files import given_options
from scorepad.cli.inputs.history import Request
from scorepad.cli.output import terminal
from scorepad.cli.output.destination import Output
from scorepad.cli.views.deal_view import deal_lines
from scorepad.library.database import NOTHING_FOUND
from scorepad.library.questions import CUTS, notes, questions, with_cuts_in_words
from scorepad.schemas.errors import ScorepadError
from scorepad.schemas.remarks import remarks_of


@options.command("stats")
@click.argument("question", required=False)
@options.files(required=False)
@options.repeatable(
    "--by", "CUT", f"Split the answer by one of: {', '.join(CUTS)}.", type=click.Choice(CUTS)
)
@options.question
def stats(question: str | None, files: tuple[str, ...], by: tuple[str, ...], **chosen: Any) -> None:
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
            below = map(terminal.dim, notes(question, answer))
            output.table(with_cuts_in_words(answer), below, CUTS)
        else:
            output.data(answer)


_FOR_READING = ["session", "deal", "player", "net", "hands", "foul", "game", "date", "table"]
"""All the columns of several games would not fit on a line."""


@options.command("find")
@options.files(required=False)
@options.repeatable("--hand", "NAME", "With this hand in any row.")
@click.option("--foul", is_flag=True, help="Only hands that fouled.")
@click.option("--min-net", metavar="AMOUNT", help="With a net of this or more.")
@click.option("--max-net", metavar="AMOUNT", help="With a net of this or less, such as -10.")
@click.option("--show", is_flag=True, help="Explain each deal, card by card.")
@options.question
def find(files: tuple[str, ...], show: bool, **chosen: Any) -> None:
    """List the deals behind a number.

    It gives a row for each player who meets every condition. Without FILE it reads the database.

    \b
    Example:
      scorepad find --hand "four of a kind"
      scorepad find --player Ann --foul --last 3 --show
    """
    asked = Request(files, chosen)
    output = Output(chosen, asked.inputs)
    if show and not output.for_reading:
        raise ScorepadError(f"--show gives text, and not {output.format}; leave out one of them")
    conditions = given_options(chosen, ("hand", "foul", "min_net", "max_net"))
    with asked.answering() as history:
        if show:
            deals = asked.archive.database.found_deals(conditions, asked.filters)
            texts = [terminal.fitted(deal_lines(outcome)) for outcome in deals]
            output.lines(["\n\n\n".join(texts) or NOTHING_FOUND])
        else:
            _write_rows(history.find(**conditions, **asked.filters), output)


def _write_rows(rows: pa.Table, output: Output) -> None:
    if not output.for_reading:
        output.table(rows)
    elif len(rows):
        output.table(rows.select(_FOR_READING), map(terminal.dim, remarks_of(rows)))
    else:
        output.lines(remarks_of(rows))


@options.command("sql")
@click.argument("query")
@options.files(required=False)
@options.database
@options.output
@options.reading
def sql(query: str, files: tuple[str, ...], **chosen: Any) -> None:
    """Ask any other question, in DuckDB's SQL.

    The views are deals, seats, pairs, pots, actions, flows, payments and notices. A query cannot
    change the database or touch other files. Without FILE it reads the database.

    \b
    Example:
      scorepad sql "select player, count(*) from seats where foul group by all"
      scorepad sql "describe seats"
    """
    asked = Request(files, chosen)
    output = Output(chosen, asked.inputs)
    with asked.answering() as history:
        answer = history.sql(query)
        try:
            output.table(answer)
        except OverflowError:
            cause = "the answer has a date or a time that is out of range"
            raise ScorepadError(f"{cause}; cast it to varchar") from None
