"""`scorepad fairness`"""

from itertools import groupby
from typing import Any

import click
import numpy as np
import pyarrow as pa

from scorepad.analysis.fairness import FALSE_ALARMS, Fairness
from scorepad.analysis.fairness.repeats import SAME_DEAL, SAME_HAND
from scorepad.cli.inputs import options
from scorepad.cli.inputs.history import Request
from scorepad.cli.output.destination import Output
from scorepad.cli.output.terminal import bold, dim, paragraph, red, say
from scorepad.schemas.arrays import to_arrow
from scorepad.schemas.errors import counted, listed, listed_briefly
from scorepad.schemas.names import printable

_MOST_NAMED = 8
_WHAT_A_FLAG_MEANS = (
    "A flag says that chance is a poor explanation of the record. It does not prove cheating, or "
    "say who is at fault: poor shuffling, a faulty deck, slips in the record and writing down only "
    "some deals can all cause one."
)
_SHARED_DECK = "Players share a deck, so what one gets too often the others get too seldom."
_WHAT_NO_FLAG_MEANS = (
    "That does not prove the game honest: a small or rare favour can pass, and marked cards and "
    "collusion leave no trace in who was dealt what."
)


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
    asked = Request(files, chosen)
    output = Output(chosen, asked.inputs)
    with asked.answering():
        result = asked.archive.fairness(asked.filters)
        _write_fairness(result, output, all_tests)
    if result.is_flagged:
        raise click.exceptions.Exit(1)


def _write_fairness(result: Fairness, output: Output, all_tests: bool) -> None:
    table = _highlights(result.table) if output.for_reading and not all_tests else result.table
    summary = _summary(result, is_abridged=len(table) < len(result.table))
    if output.for_reading and not len(table):
        output.lines(summary)
    else:
        output.table(table, summary)
    if output.path or not output.for_reading:
        say("\n".join(summary), err=True)


def _highlights(table: pa.Table) -> pa.Table:
    """The flagged rows, or else the most unusual one, of each player and of the whole run."""
    rows, kept = table.to_pylist(), []
    for _, group in groupby(range(len(rows)), lambda at: rows[at]["player"]):
        own = list(group)
        flagged = [at for at in own if rows[at]["flagged"]]
        kept += flagged or [min(own, key=lambda at: rows[at]["p_value"])]
    return table.take(to_arrow(np.array(kept, np.int64)))


def _summary(result: Fairness, is_abridged: bool) -> list[str]:
    lines: list[str] = []
    if is_abridged:
        legend = "Each player's most unusual test is shown, and all that are flagged. A row with "
        lines += map(
            dim, _wrapped(legend + "no player is of the whole run. --all-tests lists all.")
        )
    if len(result.table):
        threshold = np.format_float_positional(result.threshold, 2, fractional=False)
        legend = (
            f"With {counted(result.tests, 'test')}, a p_value of {threshold} or less is flagged, "
            f"so that at most 1 fair run in {1 / FALSE_ALARMS:.0f} has a flag."
        )
        lines += [*map(dim, _wrapped(legend)), ""]
    lines += _verdict(result)
    if limits := [line for remark in result.limits() for line in _wrapped(remark)]:
        lines += ["", *limits]
    return lines


def _wrapped(text: str) -> list[str]:
    return paragraph(printable(text))


def _verdict(result: Fairness) -> list[str]:
    deals = counted(result.coverage.deals, "deal")
    if not len(result.table):
        return [bold("Nothing was tested: no deal shows cards that can test the shuffle.")]
    if flagged := [row for row in result.table.to_pylist() if row["flagged"]]:
        lines = [bold(red(f"The cards of {deals} do not look like a fair shuffle."))]
        for player, rows in groupby(flagged, lambda row: row["player"]):
            lines += (line for text in _findings(player, list(rows)) for line in _wrapped(text))
        meaning = _WHAT_A_FLAG_MEANS
        if len({row["player"] for row in flagged} - {None}) > 1:
            meaning += f" {_SHARED_DECK}"
        return [*lines, "", *_wrapped(meaning)]
    if not result.has_enough:
        return [bold(f"Nothing is flagged in {deals}, but there are too few deals to tell.")]
    return [bold(f"Nothing is flagged in {deals}."), *_wrapped(_WHAT_NO_FLAG_MEANS)]


def _findings(player: str | None, rows: list[dict[str, Any]]) -> list[str]:
    """One player's flagged rows, or those of the whole run, as sentences."""
    sentences, over, under = [], list[str](), list[str]()
    for row in rows:
        if row["test"] in (SAME_HAND, SAME_DEAL):
            what = "a hand" if row["test"] == SAME_HAND else "a whole deal"
            times = "once" if row["observed"] == 1 else f"{row['observed']:,} times"
            sentences.append(f"The cards of {what} came again to other players {times}.")
        else:
            (over if row["observed"] > row["expected"] else under).append(row["test"])
    for tests, amount, often in (over, "many", "often"), (under, "few", "seldom"):
        if tests and player:
            sentences.append(f"{player} was dealt too {amount} {listed(tests)}.")
        elif tests:
            sentences.append(f"The deck gave {listed_briefly(tests, _MOST_NAMED)} too {often}.")
    return sentences
