"""`scorepad sql`"""

from typing import Any

import click

from scorepad.cli.inputs import options
from scorepad.cli.inputs.history import Request
from scorepad.cli.output.destination import Output
from scorepad.schemas.errors import ScorepadError


@options.command("sql")
@click.argument("query")
@options.files(required=False)
@options.database
@options.output
@options.reading
def command(query: str, files: tuple[str, ...], **chosen: Any) -> None:
    """Ask any other question, in DuckDB's SQL.

    The views are deals, seats, pairs, pots, actions, flows and payments. A query cannot change the
    database or touch other files. Without FILE it reads the database.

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
