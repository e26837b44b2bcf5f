"""`scorepad score`"""

from collections import Counter
from collections.abc import Iterator
from typing import Any

import numpy as np
import pyarrow as pa

from scorepad.cli.inputs import options
from scorepad.cli.inputs.files import Files
from scorepad.cli.output import terminal
from scorepad.cli.output.destination import Output
from scorepad.games.rule_sets import describe
from scorepad.parsers.account import Account
from scorepad.pipeline.batches import ScoredBatch
from scorepad.schemas import results
from scorepad.schemas.errors import counted
from scorepad.schemas.rules import Rules
from scorepad.scoring import tables

_MOST_RULES = 8
_ADDED_UP = "The rows were added up. For running totals, pass --shape running-totals."


@options.command("score")
@options.files()
@options.by("player", "deal", "pair", "pot")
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
    footer = _Footer()
    batches = map(footer.noting, run.batches()) if output.for_reading else run.batches()
    schema = results.PLAYERS if by == "player" else tables.SCHEMAS[by]
    output.tables(schema, _tables(batches, by), footer.lines())
    run.finish()


def _tables(batches: Iterator[ScoredBatch], by: str) -> Iterator[pa.Table]:
    if by != "player":
        yield from (tables.table(batch.scored, by) for batch in batches)
        return
    totals = tables.Totals()
    for batch in batches:
        for outcome in batch.scored.outcomes:
            totals.add(outcome)
    yield totals.table()


class _Footer:
    """What stands below the table: the rules in force, and what may have gone wrong."""

    def __init__(self) -> None:
        self._deals_by_rules: Counter[tuple[Rules, str]] = Counter()
        """Game by game, and within a game as they first come."""
        self._left_out, self._was_added_up = 0, False

    def noting(self, batch: ScoredBatch) -> ScoredBatch:
        self._left_out += batch.scored.problems.deals_left_out()
        self._was_added_up |= any(map(_was_taken_for_scores, batch.accounts))
        for played in (outcome.batch for outcome in batch.scored.outcomes):
            used = np.unique(played.deals["rules"], return_index=True, return_counts=True)
            for rules, _, count in sorted(zip(*used, strict=True), key=lambda each: each[1]):
                self._deals_by_rules[played.rules[rules], played.game] += int(count)
        return batch

    def lines(self) -> Iterator[str]:
        described: Counter[str] = Counter()
        for (rules, game), deals in self._deals_by_rules.items():
            described[describe(rules, game)] += deals
        for text, deals in list(described.items())[:_MOST_RULES]:
            yield terminal.dim(f"{counted(deals, 'deal')}: {text}")
        if len(described) > _MOST_RULES:
            yield terminal.dim(f"... and {len(described) - _MOST_RULES:,} other settings")
        if self._was_added_up:
            yield terminal.dim(_ADDED_UP)
        if self._left_out:
            yield terminal.bold(f"{counted(self._left_out, 'deal')} left out")


def _was_taken_for_scores(account: Account) -> bool:
    """A short sheet of running totals cannot be told from one of scores."""
    is_guessed = "--shape" in account.guesses.values()
    return is_guessed and any(header.shape == "scores" for header in account.headers)
