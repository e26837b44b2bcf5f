"""`scorepad fairness`"""

from typing import Any

import click

from scorepad.cli.inputs import options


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
    from scorepad.analysis.fairness import fairness
    from scorepad.cli.inputs.history import Request
    from scorepad.cli.output.destination import Output
    from scorepad.cli.views.fairness_view import write_fairness
    from scorepad.store.filters import read_filters

    asked = Request(files, chosen)
    output = Output(chosen, asked.inputs)
    with asked.answering():
        with asked.archive.chosen_deals(read_filters(**asked.filters)) as (outcomes, players):
            result = fairness(outcomes, players)
        write_fairness(result, output, all_tests)
    if result.is_flagged:
        raise click.exceptions.Exit(1)
