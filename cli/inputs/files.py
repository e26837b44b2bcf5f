"""A command's run over files: its progress, its problems and its exit status."""

import sys
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import groupby, islice
from typing import Any, NoReturn

import click

from scorepad.cli.output import terminal
from scorepad.library.arguments import Options
from scorepad.library.scored_files import Refusal
from scorepad.parsers.choices import read_options
from scorepad.parsers.formats import sources
from scorepad.pipeline.batches import ScoredBatch, read_and_score
from scorepad.schemas.catalogue import Level
from scorepad.schemas.errors import counted
from scorepad.schemas.problems import Problem, Problems

LISTED_IN_FULL = 50
"""With more problems of one level than this, only the first few are listed."""
_FIRST_FEW = 20
_STATUSES: dict[Level, int] = {"warning": 0, "doubt": 1, "error": 1, "unreadable": 2}
"""The levels in the order in which they are told, each with the exit status that it calls for."""

Told = Callable[[Level, str | None], bool]
"""Given a problem's level and code, whether the command tells it in its own way."""


class Files:
    """The files that a command names, if any, to be read as its options say."""

    def __init__(self, names: Sequence[str], chosen: Mapping[str, Any]) -> None:
        given = given_options(chosen, Options.__annotations__) if names else {}
        self.options = read_options(**given)
        self.sources = sources.find(names)
        self.inputs = [path for source in self.sources.files for path in source.paths()]
        self.inputs += chosen.get("rules", ())
        self._problem_file = chosen.get("problems")
        if self._problem_file:
            self._problem_file.spare(self.inputs)
        self._lists_all, self._status = chosen.get("all_problems"), 0
        self._counts: Counter[Level] = Counter()
        self._worded: dict[Level, list[Problem]] = defaultdict(list)
        """How many problems are yet to be told, and as many of them as may be listed."""
        self._tables: set[str] = set()
        """The files that were read as tables, where the reading itself may be at fault."""

    def batches(self, told: Told | None = None) -> Iterator[ScoredBatch]:
        """Run the pipeline, and then tell its problems, but not those that are `told` otherwise.

        So the problems stand above the totals that they spoil.
        """
        progress, anything = Progress(), False
        try:
            for batch in read_and_score(self.sources, self.options, progress.add):
                problems = batch.scored.problems
                if batch.scored.outcomes or batch.payments or problems.of_level("error"):
                    anything = True
                self.write_down(problems)
                self._add(problems.only(lambda level, code: not (told and told(level, code))))
                self._tables |= {account.file for account in batch.accounts if account.headers}
                yield batch
        finally:
            progress.clear()
        if self._problem_file:
            self._problem_file.is_whole = True
        self._tell()
        if self._status == _STATUSES["unreadable"] and not (anything or self.options.keep_roles):
            self.finish()

    def write_down(self, problems: Iterable[Problem]) -> None:
        """Add them to the file that `--problems` names, if it names one."""
        if self._problem_file:
            self._problem_file.add(problems)

    def add_found(self, problems: Sequence[Problem]) -> None:
        """Problems that the command found itself, which keep their order."""
        self.write_down(problems)
        for problem in problems:
            self._add(Problems.of([problem]))

    def finish(self) -> None:
        """Tell the problems that are still untold, and exit with the status that all call for."""
        self._tell()
        if self._status:
            raise click.exceptions.Exit(self._status)

    def refuse(self, refusal: Refusal) -> NoReturn:
        """End a run that did nothing: with its problems, and then the verdict."""
        self.add_found(refusal.problems)
        self._tell()
        terminal.complain(refusal.verdict)
        raise click.exceptions.Exit(self._status or 1)

    def _add(self, problems: Problems) -> None:
        for level in _STATUSES:
            own, worded = problems.of_level(level), self._worded[level]
            worded += islice(own, None if self._lists_all else LISTED_IN_FULL - len(worded))
            self._counts[level] += len(own)

    def _tell(self) -> None:
        for level, status in _STATUSES.items():
            if not (count := self._counts.pop(level, 0)):
                continue
            self._status, own = max(self._status, status), self._worded.pop(level)
            own = own if len(own) == count else own[:_FIRST_FEW]
            if self._may_be_misread(own[-1]) and not self.options.keep_roles:
                own[-1] = own[-1]._replace(fix=f"{own[-1].fix} (see 'scorepad inspect')")
            tell(own)
            if count > len(own):
                total = counted(count, "unreadable file" if level == "unreadable" else level)
                more = f"... and {count - len(own):,} more: {total} in all."
                terminal.complain(f"{more} --all-problems lists them.")
        self._tables.clear()

    def _may_be_misread(self, problem: Problem) -> bool:
        is_in_a_table = problem.level == "error" and problem.file in self._tables
        return is_in_a_table or problem.level == "unreadable"


def given_options(chosen: Mapping[str, Any], names: Iterable[str]) -> dict[str, Any]:
    """Those of `names` that the user gave. click has () for a repeatable one that was left out."""
    return {name: chosen[name] for name in names if chosen.get(name, ()) != ()}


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
