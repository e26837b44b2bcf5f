"""`scorepad score`"""

from collections import Counter
from collections.abc import Iterator
from typing import Any

import click
import numpy as np
import pyarrow as pa

from scorepad.cli.inputs import options
from scorepad.cli.inputs.files import Files
from scorepad.cli.output import terminal
from scorepad.cli.output.destination import Output
from scorepad.games.rule_sets import describe
from scorepad.parsers.account import Account
from scorepad.pipeline.batches import Batch
from scorepad.schemas import results
from scorepad.schemas.errors import counted
from scorepad.schemas.rules import Rules
from scorepad.scoring import tables
from scorepad.scoring.outcome import Outcome

_MOST_RULES = 8


@options.command("score")
@options.files()
@click.option(
    "--by",
    type=click.Choice(["player", "deal", "pair", "pot"]),
    default="player",
    show_default=True,
    help="What each row is.",
)
@options.output
@options.reading
def command(files: tuple[str, ...], by: str, **chosen: Any) -> None:
    """Say who won what.

    FILE is a notebook, a table, a folder of them, or - for standard input.

    \b
    Example:
      scorepad score friday.txt --rules special --set unit=0.50
      scorepad score season/ --by deal -o deals.csv
    """
    run = Files(files, chosen)
    output = Output(chosen, run.inputs)
    _write_scores(run.batches(), by, output)
    run.finish()


def _write_scores(batches: Iterator[Batch], by: str, output: Output) -> None:
    remarks: list[str] = []

    def parts() -> Iterator[pa.Table]:
        totals, in_force, left_out = tables.Totals(), Counter[tuple[Rules, str]](), 0
        added_up = False
        for batch in batches:
            added_up |= any(map(_was_taken_for_scores, batch.accounts))
            left_out += batch.scored.problems.deals_left_out()
            if output.for_reading:
                _count_rules(in_force, batch.scored.outcomes)
            if by == "player":
                for part in batch.scored.outcomes:
                    totals.add(part)
            else:
                yield tables.table(batch.scored, by)
        if by == "player":
            yield totals.table()
        if output.for_reading:
            remarks.extend(_remarks(in_force, left_out, added_up))

    output.tables(results.PLAYERS if by == "player" else tables.SCHEMAS[by], parts(), remarks)


def _was_taken_for_scores(account: Account) -> bool:
    """A short sheet of running totals cannot be told from one of scores."""
    is_guessed = any(guess.override == "--shape" for guess in account.guesses)
    return is_guessed and any(header.shape == "scores" for header in account.headers)


def _count_rules(in_force: Counter[tuple[Rules, str]], outcomes: list[Outcome]) -> None:
    """They are listed game by game, and within a game as they first come."""
    for batch in (outcome.deals for outcome in outcomes):
        used, firsts, counts = np.unique(
            batch.deals["rules"], return_index=True, return_counts=True
        )
        for place in np.argsort(firsts):
            in_force[batch.rules[used[place]], batch.game] += int(counts[place])


def _remarks(in_force: Counter[tuple[Rules, str]], left_out: int, added_up: bool) -> Iterator[str]:
    described: Counter[str] = Counter()
    for (rules, game), deals in in_force.items():
        described[describe(rules, game)] += deals
    for text, deals in list(described.items())[:_MOST_RULES]:
        yield terminal.dim(f"{counted(deals, 'deal')}: {text}")
    if len(described) > _MOST_RULES:
        yield terminal.dim(f"... and {len(described) - _MOST_RULES:,} other settings")
    if added_up:
        yield terminal.dim(
            "The rows were added up. For running totals, pass --shape running-totals."
        )
    if left_out:
        yield terminal.bold(f"{counted(left_out, 'deal')} left out")
