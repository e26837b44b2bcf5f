"""All that an archive asks of DuckDB. `Archive.database` loads this when it is first needed."""

import datetime
import os
import threading
from collections.abc import Iterable, Iterator, Set
from contextlib import contextmanager

import pyarrow as pa
from duckdb import DuckDBPyConnection as Connection

from scorepad.analysis.audit.auditor import AuditTerms
from scorepad.analysis.audit.result import Audit
from scorepad.analysis.audit.scope import Scope
from scorepad.analysis.settle import Transfer, balances
from scorepad.library.archive import Archive
from scorepad.library.backup import Backup
from scorepad.library.scored_files import Refusal, ScoredFiles
from scorepad.parsers.choices import check_choice
from scorepad.pipeline.batches import ScoredBatch
from scorepad.schemas.arrays import Mask, numbers_of
from scorepad.schemas.deals import Deals
from scorepad.schemas.money import to_decimal
from scorepad.schemas.remarks import with_remarks
from scorepad.scoring.outcome import Outcome
from scorepad.store import database, editing, finding, journal, paying, players, restoring
from scorepad.store.cuts import read_cuts
from scorepad.store.filters import Filters, Keywords, read_filters
from scorepad.store.finding import NOTHING_FOUND
from scorepad.store.importing import ImportResult, database_of, import_deals
from scorepad.store.journal import Change
from scorepad.store.lookups import spellings
from scorepad.store.remarks import remarks
from scorepad.store.selection import Selection
from scorepad.store.sql_files import QUESTIONS
from scorepad.store.staging import stage
from scorepad.store.user_sql import run_sql

__all__ = ["NOTHING_FOUND", "Database", "ImportResult", "scope_of"]

_ONE_AT_A_TIME = threading.RLock()
"""A file's lock keeps other processes out, but not the other threads of this one."""
_NOT_CHOSEN = "select deal_id - 1 from stored.deals anti join chosen using (deal_id) order by all"


class Database:
    """An archive's file, which is open only during a call, or else its files as one in memory.

    The methods that `History` has too are documented there.
    """

    def __init__(self, archive: Archive) -> None:
        self._archive, self._listener = archive, archive.listener
        self._memory: Connection | None = None

    @contextmanager
    def _connected(self, write: bool = False, dry_run: bool = False) -> Iterator[Connection]:
        path, files = self._archive.path, self._archive.files
        with _ONE_AT_A_TIME:
            if path is not None:
                opening = database.opened(path, write, dry_run, self._listener.waiting)
            else:
                self._memory = self._memory or database_of(files.kept())
                opening = database.reopened(self._memory)
            with opening as connection:
                yield connection
                if write and path is None:
                    files.is_outdated = bool(len(journal.log(connection)))

    @contextmanager
    def selected(self, given: Keywords) -> Iterator[Selection]:
        """What the filters choose. The listener is warned where that may not be what was meant."""
        filters = read_filters(**given)
        with self._connected() as connection:
            selection = Selection(connection, filters)
            yield selection
            self._listener.warnings += selection.warnings()

    def stats(self, question: str, by: str | Iterable[str], given: Keywords) -> pa.Table:
        check_choice("question", str(question), QUESTIONS)
        cuts = read_cuts(by)
        with self.selected(given) as selection:
            answer = selection.answer(question, cuts)
            return with_remarks(answer, remarks(selection, question, cuts))

    def sql(self, query: str) -> pa.Table:
        with self._connected() as connection:
            return run_sql(connection, query)

    def find(self, conditions: Keywords, given: Keywords) -> pa.Table:
        wanted = finding.read_conditions(**conditions)
        with self.selected(given) as selection:
            return finding.found_rows(selection, wanted)

    def found_deals(self, conditions: Keywords, given: Keywords) -> Iterator[Outcome]:
        """The deals of `find`, each scored by itself."""
        wanted = finding.read_conditions(**conditions)
        with self.selected(given) as selection:
            yield from finding.found_deals(selection, wanted)

    def last_deals(
        self, filters: Filters, label: str | None, table_key: str | None, most: int
    ) -> list[Deals]:
        """Those that were stored last, of the chosen deals that have this label and table."""
        with self._connected() as connection:
            return finding.last_deals(Selection(connection, filters), label, table_key, most)

    def outcomes(self, selection: Selection) -> Iterator[tuple[Outcome, Mask]]:
        """Scored deals, each batch with a mask of those that are chosen."""
        return restoring.chosen_outcomes(selection, self._batches(selection))

    @contextmanager
    def every_deal(
        self, filters: Filters, terms: AuditTerms
    ) -> Iterator[tuple[Iterable[ScoredBatch], AuditTerms]]:
        """All the deals, for an audit, and its terms with what the filters choose."""
        with self._connected() as connection:
            chosen = Selection(connection, filters)
            notices = () if self._archive.is_only_files else chosen.notices()
            terms = terms._replace(scope=scope_of(chosen), notices=notices)
            yield self._batches(Selection(connection, Filters())), terms

    def _batches(self, selection: Selection) -> Iterable[ScoredBatch]:
        archive = self._archive
        return archive.files if archive.is_only_files else restoring.stored_batches(selection)

    def log(self) -> pa.Table:
        with self._connected() as connection:
            return journal.log(connection)

    def backup(self) -> Backup:
        """Every deal and payment, ready to be written."""
        with self.selected({}) as selection:
            return Backup(selection, spellings(selection.connection))

    def corrected(self, audit: Audit, batches: Iterable[ScoredBatch]) -> Backup:
        """The same for the `batches` that an audit saw, with the results that their cards give."""
        known = {}
        if not self._archive.is_only_files:
            with self.selected({}) as selection:
                known = spellings(selection.connection)
                batches = [*batches, restoring.stored_payments(selection)]
        with database_of(audit.corrected(batches)) as mended, database.reopened(mended) as asked:
            return Backup(Selection(asked, Filters()), known)

    def knows_both(self, name: str, other: str) -> bool:
        """Whether the stored deals settle if two like names are one player."""
        if self._archive.path and not os.path.exists(self._archive.path):
            return False
        with self._connected() as connection:
            return players.knows_both(connection, name, other)

    def add(self, files: ScoredFiles, replace: bool, skip_bad: bool, dry_run: bool) -> ImportResult:
        staged = stage(files)
        files.insist(skip_bad, "Nothing was imported")

        def store(connection: Connection) -> ImportResult:
            done = import_deals(Change(connection, dry_run), staged, replace)
            if done.errors:
                raise Refusal("Nothing was imported.", done.errors, done.problems)
            return done

        if (path := self._archive.path) is None:
            with self._connected(write=True) as connection:
                return store(connection)
        with _ONE_AT_A_TIME:
            return database.change_or_create(path, store, dry_run, self._listener.waiting)

    def pay(
        self, payer: str, payee: str, cents: int, given: Keywords, allowed: Set[str], dry_run: bool
    ) -> str:
        with self._connected(write=True, dry_run=dry_run) as connection:
            before = Selection(connection, Filters())
            owed = balances(before.nets(), [Transfer(*each) for each in before.payments()])
            change = Change(connection, dry_run)
            paid = paying.pay(change, payer, payee, to_decimal(cents), given, allowed)
        if paid.doubt:
            raise Refusal("Nothing was stored.", [paid.doubt], [paid.doubt])
        debt = max(-owed.get(paid.payer, 0), 0)
        if cents > debt:
            cause = f"{paid.payer} owed {to_decimal(debt) if debt else 'nothing'} in all"
            fix = "if the names or the amount are a slip, 'scorepad undo' takes it back"
            self._listener.warnings.append(f"{cause}; {fix}")
        return f"{paid.words}."

    def merge(self, wrong: str, right: str, dry_run: bool) -> str:
        with self._connected(write=True, dry_run=dry_run) as connection:
            return editing.merge_players(Change(connection, dry_run), wrong, right)

    def remove(self, session: str, date: str | datetime.date | None, dry_run: bool) -> str:
        with self._connected(write=True, dry_run=dry_run) as connection:
            return editing.remove_session(Change(connection, dry_run), session, date)

    def undo(self, dry_run: bool) -> str:
        with self._connected(write=True, dry_run=dry_run) as connection:
            return journal.undo(connection, dry_run)


def scope_of(selection: Selection) -> Scope:
    """What a selection chooses, for an audit of the stored deals or of the files behind them."""
    filters = selection.filters
    if filters == Filters():
        return Scope()
    names = [name for (name,) in selection.rows("select distinct session from chosen_sessions")]
    players, sessions = tuple(selection.players), tuple(names if filters.sessions else ())
    outside = numbers_of(selection.select(_NOT_CHOSEN)[0])
    return Scope(filters.game, players, sessions, filters.since, filters.until, outside)
