"""Finds a sheet or a file that only adds up the others, and so would double every result."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from scorepad.parsers.deals.build import ParsedBatch
from scorepad.schemas.errors import listed_briefly
from scorepad.schemas.money import amount_text
from scorepad.schemas.problems import Problem
from scorepad.scoring.outcome import ScoredDeals
from scorepad.scoring.tables import Totals


@dataclass
class _Part:
    """A sheet of a workbook, or any other file."""

    deals: int = 0
    has_cards: bool = False
    totals: Totals = field(default_factory=Totals)


class SummaryCheck:
    """Adds up each sheet and each file, to hold it against the others."""

    def __init__(self) -> None:
        self._parts: dict[int, dict[str, _Part]] = defaultdict(lambda: defaultdict(_Part))
        """By the file that was given, and then by its sheet."""

    def add(self, parsed: ParsedBatch, scored: ScoredDeals) -> None:
        for outcome in scored.outcomes:
            part = self._parts[parsed.source][parsed.file]
            part.deals += len(outcome.batch)
            part.has_cards |= not outcome.result_only
            part.totals.add(outcome)

    def problems(self) -> Iterator[Problem]:
        """A workbook's sheets are held against each other, and then all parts of the run."""
        found = [problem for sheets in self._parts.values() for problem in _summary(sheets)]
        every = {file: part for sheets in self._parts.values() for file, part in sheets.items()}
        yield from found or _summary(every, are_sheets=False)


def _summary(parts: dict[str, _Part], are_sheets: bool = True) -> Iterator[Problem]:
    nets = {file: part.totals.nets() for file, part in parts.items()}
    every = Counter[str]()
    for each in nets.values():
        every.update(each)
    patterns = Counter(map(_pattern, parts))
    for file, own in reversed(nets.items()):
        if parts[file].has_cards or patterns[_pattern(file)] > 1 or not any(own.values()):
            continue
        if all(2 * own.get(name, 0) == net for name, net in every.items()):
            others = {other: part.deals for other, part in parts.items() if other != file}
            if not _is_short_enough(parts[file].deals, [*others.values()], len(own), are_sheets):
                continue
            best = max(own, key=own.__getitem__)
            cause = (
                f"its results equal those of {listed_briefly([*others], 2)} together: {best} wins "
                f"{amount_text(own[best])} if it is their summary, and "
                f"{amount_text(every[best])} if it counts"
            )
            fix = "leave it out, or pass --totals labelled if it counts"
            yield Problem("warning", file, None, cause, fix, "maybe-total")
            return


def _is_short_enough(deals: int, others: list[int], players: int, is_sheet: bool) -> bool:
    """The sums of two players often agree by chance, so theirs must also look like a summary: no
    more than a row for each other part, and as a file of its own shorter than any of them."""
    if players > 2:
        return sum(others) > 1 and deals <= sum(others)
    return sum(others) > 1 and deals <= len(others) and (is_sheet or deals < min(others))


def _pattern(name: str) -> str:
    """A part that is numbered like another, as Week 3 is like Week 2, is never a summary."""
    return re.sub(r"\d+", "0", name.casefold())
