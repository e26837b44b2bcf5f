"""Where a history's deals are kept: in a database file, or in the files that it was made of."""

import threading
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

import numpy as np

from scorepad.analysis.audit.auditor import AuditTerms, audit
from scorepad.analysis.audit.result import Audit
from scorepad.analysis.audit.scope import Scope
from scorepad.analysis.fairness.shuffle import Fairness, fairness
from scorepad.cells.dates import is_date
from scorepad.library.scored_files import ScoredFiles
from scorepad.pipeline.batches import ScoredBatch
from scorepad.schemas.arrays import Mask
from scorepad.schemas.errors import ScorepadWarning
from scorepad.scoring.outcome import Outcome
from scorepad.store.filters import Filters, Keywords, read_filters

if TYPE_CHECKING:
    from scorepad.library.database import Database

ChosenDeals = tuple[Iterator[tuple[Outcome, Mask]], Sequence[str]]
"""Each outcome with those of its deals that are chosen, and the players shown, if not all."""


class Listener:
    """Hears what goes on during a call. The command line has its own, which prints."""

    def __init__(self) -> None:
        self.warnings: list[str] = []
        """They wait here until the answer has been given."""

    def waiting(self, text: str) -> None:
        """The call has to wait for another program, as `text` says."""

    def judged(self, deals: int) -> None:
        """The luck of so many more deals has been judged."""

    def finished(self) -> None:
        """The answer is ready."""
        texts, self.warnings = self.warnings, []
        for text in texts:
            warnings.warn(text, ScorepadWarning, stacklevel=4)


class Archive:
    """The deals of the database at `path`, or without a path those of `files`.

    Making a database of files takes longer than scoring them, so what can be answered without one
    is answered here.
    """

    def __init__(
        self, path: str | None, files: ScoredFiles | None = None, listener: Listener | None = None
    ) -> None:
        self.path, self.files, self.listener = path, files or ScoredFiles(), listener or Listener()
        self._database: Database | None = None
        self._lock = threading.Lock()

    @property
    def is_only_files(self) -> bool:
        """The files hold every deal, so the deals need not be fetched from the database."""
        return self.path is None and not self.files.is_outdated

    @property
    def database(self) -> "Database":
        """The only way to DuckDB, which takes longer to load than a night takes to score."""
        from scorepad.library.database import Database

        with self._lock:
            self._database = self._database or Database(self)
        return self._database

    @contextmanager
    def chosen_deals(self, given: Keywords) -> Iterator[ChosenDeals]:
        """The deals that the filters choose. A database stays open inside the `with` block."""
        if self.is_only_files and read_filters(**given) == Filters():
            outcomes = (outcome for batch in self.files for outcome in batch.scored.outcomes)
            yield ((each, np.ones(len(each.batch), bool)) for each in outcomes), ()
        else:
            with self.database.selected(given) as selection:
                yield self.database.outcomes(selection), selection.players

    def fairness(self, given: Keywords) -> Fairness:
        """The tests of the shuffle, with all that `History.fairness` has no room for."""
        with self.chosen_deals(given) as (outcomes, players):
            return fairness(outcomes, players)

    def audit(
        self, given: Keywords, terms: AuditTerms, keep: bool = False
    ) -> tuple[Audit, list[ScoredBatch]]:
        """An audit, and with `keep` the deals that it saw.

        It sees every deal, as a chosen one may repeat one that is not chosen.
        """
        filters, terms = read_filters(**given), terms._replace(passed_over=self.files.passed_over)
        if self.is_only_files and not _needs_a_database(filters):
            scope = Scope(
                filters.game, filters.players, filters.sessions, filters.since, filters.until
            )
            kept = self.files.kept() if keep else []
            return audit(self.files, terms._replace(scope=scope)), kept
        with self.database.every_deal(filters, terms) as (batches, terms):
            kept = list(batches) if keep else []
            return audit(kept if keep else batches, terms), kept


def _needs_a_database(filters: Filters) -> bool:
    """An audit of files streams, and by itself knows only names, games and spans of dates."""
    others = filters._replace(game="", players=(), sessions=(), since=None, until=None)
    return others != Filters() or any(map(is_date, filters.sessions))
