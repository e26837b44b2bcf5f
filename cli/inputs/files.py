"""A command's run over files: its progress, its problems and its exit status."""

import sys
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import groupby, islice
from typing import Any

import click

from scorepad.cli.output import terminal
from scorepad.parsers.choices import read_options
from scorepad.parsers.formats import sources
from scorepad.pipeline.batches import Batch, read_and_score
from scorepad.schemas.catalogue import Level
from scorepad.schemas.errors import counted
from scorepad.schemas.problems import Problem, Problems

READING_OPTIONS = {
    "rules": "--rules",
    "settings": "--set",
    "columns": "--column",
    "fill_down": "--fill-down",
    "encoding": "--encoding",
    "date_order": "--date-order",
    "decimal_mark": "--decimal-mark",
    "shape": "--shape",
    "header_row": "--header-row",
    "sheet": "--sheet",
    "totals": "--totals",
    "scale": "--scale",
    "year": "--year",
    "unbalanced": "--unbalanced",
    "day_starts": "--day-starts",
    "time_zone": "--time-zone",
}
LISTED_IN_FULL = 50
"""With more problems of one level than this, only the first few are listed."""
_FIRST_FEW = 20
_LEVELS: tuple[Level, ...] = ("warning", "doubt", "error", "unreadable")
_NOUNS = {"warning": "warning", "doubt": "doubt", "error": "error", "unreadable": "unreadable file"}


Told = Callable[[Level, str | None], bool]
"""Given a problem's level and code, whether the command tells it in its own way."""


def none_told(level: Level, code: str | None) -> bool:
    return False


class Files:
    """The files that a command names, to be read as its options say."""

    def __init__(
        self, names: Iterable[str], options: Mapping[str, Any], inspecting: bool = False
    ) -> None:
        chosen = {name: options[name] for name in READING_OPTIONS}
        chosen["columns"] = dict(chosen["columns"])
        reading = read_options(**chosen, allow=options["allow"])
        self.options = reading._replace(keep_roles=inspecting)
        self.sources = sources.find(names)
        self.inputs = [path for source in self.sources.files for path in source.paths()]
        self.inputs += options["rules"]
        self._problem_file = options["problems"]
        if self._problem_file:
            self._problem_file.spare(self.inputs)
        self._most = None if options["all_problems"] else LISTED_IN_FULL
        self._untold: list[Problem] = []
        self._told: Counter[Level] = Counter()
        self._tables: set[str] = set()
        """The files that were read as tables, where the reading itself may be at fault."""
        self.counts: Counter[Level] = Counter()

    def batches(self, told: Told = none_told) -> Iterator[Batch]:
        """Run the pipeline, and then tell its problems, but not those that are `told` otherwise.

        So the problems stand above the totals that they spoil.
        """
        progress, anything = Progress(), False
        try:
            for batch in read_and_score(self.sources, self.options, progress.add):
                problems = batch.scored.problems
                if batch.scored.outcomes or batch.payments or problems.of_level("error"):
                    anything = True
                if self._problem_file:
                    self._problem_file.add(problems)
                self._add(problems.only(lambda level, code: not told(level, code)))
                self._tables |= {account.file for account in batch.accounts if account.headers}
                yield batch
        finally:
            progress.clear()
        if self._problem_file:
            self._problem_file.is_whole = True
        self._tell()
        if self.counts["unreadable"] and not anything and not self.options.keep_roles:
            self.finish()

    def _add(self, problems: Problems) -> None:
        """Count them all, and word only as many as may be listed."""
        for level in _LEVELS if len(problems) else ():
            own, untold = problems.of_level(level), self.counts[level] - self._told[level]
            self._untold += islice(own, max(self._most - untold, 0) if self._most else None)
            self.counts[level] += len(own)

    def add_found(self, problems: Iterable[Problem]) -> None:
        """Problems that the command found itself, which keep their order."""
        problems = list(problems)
        if self._problem_file:
            self._problem_file.add(problems)
        for problem in problems:
            self._add(Problems.of([problem]))

    def finish(self, last_word: str = "") -> None:
        """Tell the problems that are still untold, and exit with the status that all call for."""
        self._tell()
        if last_word:
            terminal.complain(last_word)
        if self.counts["unreadable"]:
            raise click.exceptions.Exit(2)
        if self.counts["error"] or self.counts["doubt"]:
            raise click.exceptions.Exit(1)

    def _tell(self) -> None:
        for level in _LEVELS:
            count = self.counts[level] - self._told[level]
            own = [problem for problem in self._untold if problem.level == level]
            own = own if len(own) == count else own[:_FIRST_FEW]
            if own and level in ("error", "unreadable") and self._may_be_misread(own[-1]):
                own[-1] = own[-1]._replace(fix=f"{own[-1].fix} (see 'scorepad inspect')")
            tell(own)
            if count > len(own):
                more = f"... and {count - len(own):,} more: {counted(count, _NOUNS[level])} in all."
                terminal.complain(f"{more} --all-problems lists them.")
        self._untold, self._told, self._tables = [], self.counts.copy(), set()

    def _may_be_misread(self, problem: Problem) -> bool:
        is_refusal = problem.level == "unreadable" or problem.file in self._tables
        return is_refusal and not self.options.keep_roles


def tell(problems: Iterable[Problem]) -> None:
    """A line each. Many deals that one line spoils, as a bad setting does, share a line."""
    for _, group in groupby(problems, lambda p: (p.file, p.line, p.cause, p.level)):
        first, *others = group
        text = str(first) + (f" (and {counted(len(others), 'more deal')})" if others else "")
        terminal.complain(text.replace("\n", " "), "yellow" if first.level == "warning" else "red")


class Progress:
    """A count of deals on standard error, on a terminal only, once a run has taken a while."""

    def __init__(self, doing: str = "read") -> None:
        self._due = time.monotonic() + 0.5 if sys.stderr and sys.stderr.isatty() else None
        self._doing, self._deals, self._shown = doing, 0, 0

    def add(self, deals: int) -> None:
        self._deals += deals
        if self._due and time.monotonic() > self._due:
            self._due = time.monotonic() + 0.1
            text = f"{counted(self._deals, 'deal')} {self._doing}..."
            self._shown = len(text)
            click.echo(f"\r{text}", nl=False, err=True)

    def clear(self) -> None:
        if self._shown:
            click.echo(f"\r{' ' * self._shown}\r", nl=False, err=True)
