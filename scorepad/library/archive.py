"""Where a history's deals are kept: in a database file, or in memory if they came from files.

The store is imported late, since DuckDB takes longer to load than a night takes to score.
"""

import os
import threading
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from scorepad.pipeline.batches import Batch
from scorepad.schemas.arrays import Mask
from scorepad.schemas.catalogue import Level
from scorepad.schemas.errors import ScorepadError, ScorepadWarning, counted
from scorepad.schemas.problems import Problem
from scorepad.scoring.outcome import Outcome
from scorepad.store.filters import Filters

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection as Connection

    from scorepad.store.importing import ImportResult
    from scorepad.store.selection import Selection

_MOST_QUOTED = 10
_ONE_AT_A_TIME = threading.RLock()
"""A file's lock keeps other processes out, but not the other threads of this one."""


class Refusal(ScorepadError):
    """Nothing was done, and the errors that are the reason follow the `verdict`.

    `problems` are those that the database found, as opposed to the files' own.
    """

    def __init__(
        self, verdict: str, errors: Sequence[Problem], problems: Sequence[Problem] = ()
    ) -> None:
        lines = [verdict, *map(str, errors[:_MOST_QUOTED])]
        if len(errors) > _MOST_QUOTED:
            lines.append("... and more.")
        super().__init__("\n".join(lines))
        self.verdict, self.problems = verdict, problems


def in_doubt(nothing: str, doubts: int) -> str:
    """The verdict, which begins by saying what was not done."""
    return f"{nothing}: the money depends on {counted(doubts, 'doubt')}, which only you can answer."


class Listener:
    """Hears what goes on during a call. The command line has its own, which prints."""

    def warn(self, text: str) -> None:
        warnings.warn(text, ScorepadWarning, stacklevel=5)

    def waiting(self, text: str) -> None:
        """The call has to wait for another program, as `text` says."""

    def judged(self, deals: int) -> None:
        """The luck of so many more deals has been judged."""

    def finished(self) -> None:
        """No more will be judged in this call."""


class ScoredFiles:
    """The batches of some files, with a count of their problems once they have been gone through.

    Batches that come from an iterator pass by only once, unless they are kept first.
    `passed_over` are the files of a folder that were not read.
    """

    def __init__(self, batches: Iterable[Batch] = (), passed_over: Sequence[Problem] = ()) -> None:
        self._batches, self.passed_over = batches, passed_over
        self.counts: Counter[Level] = Counter()
        self.allowed: frozenset[str] = frozenset()
        """The doubts that the options or any of the files answer."""
        self._first_errors: list[Problem] = []

    def __iter__(self) -> Iterator[Batch]:
        self.counts, self._first_errors = Counter(), []
        for batch in self._batches:
            problems, self.allowed = batch.scored.problems, self.allowed | batch.allowed
            errors = problems.of_level("error", "doubt")
            self._first_errors += islice(errors, _MOST_QUOTED + 1 - len(self._first_errors))
            for level in ("error", "doubt", "unreadable"):
                self.counts[level] += len(problems.of_level(level))
            yield batch

    def kept(self) -> list[Batch]:
        self._batches = list(self)
        return self._batches

    def problems(self) -> list[Problem]:
        return [problem for batch in self.kept() for problem in batch.scored.problems]

    def may_settle(self, skip_bad: bool) -> bool:
        """Money is not moved or stored on a doubt, nor on part of a record unless by choice."""
        if self.counts["unreadable"] or self.counts["doubt"]:
            return False
        return skip_bad or not self.counts["error"]

    def insist(self, skip_bad: bool, nothing: str) -> None:
        if self.counts["unreadable"]:
            raise Refusal(f"{nothing}: mend the file, or leave it out.", [])
        if self.counts["doubt"]:
            raise Refusal(in_doubt(nothing, self.counts["doubt"]), self._first_errors)
        if not self.may_settle(skip_bad):
            verdict = f"{nothing}: mend the errors, or pass --skip-bad to go on without them."
            raise Refusal(verdict, self._first_errors)


class ChosenDeals(NamedTuple):
    outcomes: Iterator[tuple[Outcome, Mask]]
    """Each with those of its deals that the filters choose."""
    players: Sequence[str] = ()
    """Those whose rows are wanted, if not everyone's."""


class Archive:
    """Without a `path` the deals are those of `files`, which become a database when one is needed.

    A database file is open only inside the `with` blocks below.
    """

    def __init__(self, path: str | None, files: ScoredFiles, listener: Listener) -> None:
        self.path, self.files, self.listener = path, files, listener
        self.is_only_files = path is None
        """The files hold every deal, so the deals need not be fetched from the database."""
        self.warnings: list[str] = []
        """About the call that is under way."""
        self._memory: Connection | None = None

    @contextmanager
    def connected(self) -> "Iterator[Connection]":
        from scorepad.store import database

        with _ONE_AT_A_TIME:
            if self.path is None:
                opening = database.reopened(self._in_memory())
            else:
                opening = database.opened(self.path, tell=self.listener.waiting)
            with opening as connection:
                yield connection

    def _in_memory(self) -> "Connection":
        from scorepad.store.importing import database_of

        if self._memory is None:
            self._memory = database_of(self.files.kept())
        return self._memory

    @contextmanager
    def selected(self, filters: Filters) -> "Iterator[Selection]":
        from scorepad.store.selection import Selection

        self.warnings = []
        with self.connected() as connection:
            selection = Selection(connection, filters)
            yield selection
            self.warnings += selection.warnings()

    @contextmanager
    def chosen_deals(self, filters: Filters) -> Iterator[ChosenDeals]:
        """Files with no filter need no database, and making one takes longer than scoring them."""
        if self.is_only_files and filters == Filters():
            outcomes = (outcome for batch in self.files for outcome in batch.scored.outcomes)
            yield ChosenDeals((each, np.ones(len(each.deals), bool)) for each in outcomes)
            return
        from scorepad.store import restoring

        with self.selected(filters) as selection:
            batches = self.files if self.is_only_files else restoring.stored_batches(selection)
            chosen = restoring.chosen_outcomes(selection, batches, self.is_only_files)
            yield ChosenDeals(chosen, selection.players)

    def knows_both(self, name: str, other: str) -> bool:
        """Whether the stored deals settle if two like names are one player."""
        from scorepad.store import players

        if self.path and not os.path.exists(self.path):
            return False
        with self.connected() as connection:
            return players.knows_both(connection, name, other)

    def add(
        self, files: ScoredFiles, replace: bool, skip_bad: bool, dry_run: bool
    ) -> "ImportResult":
        """All of it is stored, or nothing."""
        from scorepad.store.creating import change_or_create
        from scorepad.store.importing import import_deals
        from scorepad.store.journal import Change
        from scorepad.store.staging import stage

        staged = stage(files)
        files.insist(skip_bad, "Nothing was imported")

        def store(connection: "Connection") -> "ImportResult":
            done = import_deals(Change(connection, dry_run), staged, replace)
            if done.refused:
                errors = [problem for problem in done.problems if problem.level != "warning"]
                raise Refusal("Nothing was imported.", errors, done.problems)
            return done

        with _ONE_AT_A_TIME:
            if self.path is None:
                with self.connected() as connection:
                    done = store(connection)
            else:
                done = change_or_create(self.path, store, dry_run, self.listener.waiting)
        if not dry_run and (done.deals.count or done.payments.count):
            self.is_only_files = False
        return done

    def tell_warnings(self) -> None:
        untold, self.warnings = self.warnings, []
        for text in untold:
            self.listener.warn(text)
