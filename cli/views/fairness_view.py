"""The tests of the shuffle for the terminal: the telling rows, and what they come to."""

from itertools import groupby
from typing import Any

import numpy as np
import pyarrow as pa

from scorepad.analysis.fairness.counts import SAME_DEAL, SAME_HAND
from scorepad.analysis.fairness.shuffle import FAIRNESS, FALSE_ALARMS, Fairness
from scorepad.cli.output.terminal import bold, dim, paragraph, red
from scorepad.schemas.errors import counted, listed, listed_briefly
from scorepad.schemas.names import printable
from scorepad.schemas.results import from_rows

_MOST_NAMED = 8
_ABRIDGED = (
    "Each player's most unusual test is shown, and all that are flagged. A row with no player is "
    "of the whole run. --all-tests lists all."
)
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


def highlights(table: pa.Table) -> pa.Table:
    """The flagged rows, or else the most unusual one, of each player and of the whole run."""
    kept = []
    for _, group in groupby(table.to_pylist(), lambda row: row["player"]):
        rows = list(group)
        kept += [row for row in rows if row["flagged"]] or [min(rows, key=lambda r: r["p_value"])]
    return from_rows(FAIRNESS, kept)


def summary(result: Fairness, is_abridged: bool) -> list[str]:
    """The legends, the verdict and the limits."""
    lines = list(map(dim, _wrapped(_ABRIDGED))) if is_abridged else []
    if len(result.table):
        threshold = np.format_float_positional(result.threshold, 2, fractional=False)
        legend = (
            f"With {counted(result.tests, 'test')}, a p_value of {threshold} or less is flagged, "
            f"so that at most 1 fair run in {1 / FALSE_ALARMS:.0f} has a flag."
        )
        lines += [*map(dim, _wrapped(legend)), ""]
    lines += _verdict(result)
    return [*lines, "", *_wrapped(*result.limits)] if result.limits else lines


def _wrapped(*texts: str) -> list[str]:
    return [line for text in texts for line in paragraph(printable(text))]


def _verdict(result: Fairness) -> list[str]:
    deals = counted(result.deals, "deal")
    if not len(result.table):
        return [bold("Nothing was tested: no deal shows cards that can test the shuffle.")]
    if flagged := [row for row in result.table.to_pylist() if row["flagged"]]:
        lines = [bold(red(f"The cards of {deals} do not look like a fair shuffle."))]
        for player, rows in groupby(flagged, lambda row: row["player"]):
            lines += _wrapped(*_findings(player, list(rows)))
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
