"""`History`: a method for each command that asks about many deals, or changes the database."""

import datetime
import os
import warnings
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, TypeVar, Unpack

import pyarrow as pa

from scorepad.analysis.audit import summary as audit_summary
from scorepad.analysis.audit.auditor import read_terms
from scorepad.analysis.luck import Luck
from scorepad.analysis.settle import Transfer, accounts_table, nets_and_payments, plan_table
from scorepad.library.archive import Archive
from scorepad.library.arguments import (
    Amount,
    Input,
    Options,
    Path,
    allowed_codes,
    database_path,
    find_sources,
    paths,
    scored_batches,
)
from scorepad.library.scored_files import Refusal, ScoredFiles, faults_in_words, in_doubt
from scorepad.output.files import SUFFIXES_FOR_DEALS, OutputFile
from scorepad.output.formats import FORMATS
from scorepad.parsers.choices import check_choice, check_number
from scorepad.schemas import results
from scorepad.schemas.errors import ScorepadError, ScorepadWarning, counted
from scorepad.schemas.notices import allowed_in_words, left_out_in_words
from scorepad.schemas.problems import Problem
from scorepad.schemas.remarks import remarks_of, with_remarks
from scorepad.store.filters import (
    Filters,
    GivenFilters,
    SettlingFilters,
    check_keywords,
    exact_cents,
    one_text,
    read_filters,
)

_T = TypeVar("_T")
_NOT_SETTLED = "Nothing is settled"


@dataclass(frozen=True, kw_only=True)
class ImportReport:
    """What `History.add` did. The first four count deals."""

    added: int
    unchanged: int
    replaced: int
    removed: int
    payments_added: int
    payments_removed: int
    problems: pa.Table


class History:
    """The deals of a database, or of some files. Every answer is a pyarrow Table.

    A change can be tried with `dry_run`, which stores nothing, and taken back with `undo`.
    The database is open only during a call, so other programs can use it between calls.
    """

    def __init__(self, path: Path | None = None) -> None:
        """The default is that of `--db`. The file need not exist before the first `add`."""
        self._archive = Archive(os.path.abspath(os.path.expanduser(database_path(path))))

    def __repr__(self) -> str:
        path = self._archive.path
        return "<History of files, in memory>" if path is None else f"History({path!r})"

    def __reduce__(self) -> tuple[type["History"], tuple[str]]:
        """A pickle or a copy names the same database."""
        if self._archive.path is None:
            fix = "add the files to a History(path), which can"
            raise TypeError(f"a History of files cannot be pickled or copied; {fix}")
        return History, (self._archive.path,)

    @classmethod
    def from_files(cls, source: Input, **options: Unpack[Options]) -> "History":
        """Read the files now, and keep their deals in memory. Nothing is written.

        A bad deal is left out with a warning, and listed in `problems`.
        """
        found = find_sources(source)
        files = ScoredFiles(scored_batches(found, options), found.passed_over)
        _warn_of(files.problems(), "History.problems")
        return history_of(Archive(None, files))

    @property
    def problems(self) -> pa.Table:
        """The errors and warnings of the files that `from_files` read."""
        return results.problems_table(self._archive.files.problems())

    def add(
        self,
        source: Input,
        *,
        replace: bool = False,
        skip_bad: bool = False,
        dry_run: bool = False,
        **options: Unpack[Options],
    ) -> ImportReport:
        """Store the deals of some files, as `scorepad import` does: all of them, or none."""
        database = self._archive.database
        files = ScoredFiles(scored_batches(find_sources(source), options, database.knows_both))
        files.kept()
        done = database.add(files, replace, skip_bad, dry_run)
        problems = [*files.problems(), *done.problems]
        _warn_of(problems, "the result's `problems`")
        return ImportReport(**done.counts, problems=results.problems_table(problems))

    def pay(
        self,
        payer: str,
        payee: str,
        amount: Amount,
        *,
        date: str | datetime.date | None = None,
        session: str | datetime.date | None = None,
        game: str | None = None,
        allow: str | Iterable[str] | None = None,
        dry_run: bool = False,
    ) -> str:
        """Store a payment, and say so in a sentence. Without `date` or `session` it is today's.

        One that may repeat a file's is refused, unless `allow` names that doubt. One that is more
        than the payer owed gives a warning.
        """
        payer, payee = one_text("payer", payer), one_text("payee", payee)
        session = None if session is None else one_text("--session", session)
        cents, allowed = exact_cents("the amount", amount), allowed_codes(allow)
        if cents <= 0:
            raise ScorepadError("a payment must be above zero; name the payer first, with no sign")
        occasion = {"date": date, "session": session, "game": game}
        done = self._archive.database.pay(payer, payee, cents, occasion, allowed, dry_run)
        return self._answer(done)

    def merge(self, wrong: str, right: str, *, dry_run: bool = False) -> str:
        """Make two spellings one player, or rename one, and say which in a sentence."""
        wrong, right = one_text("wrong", wrong), one_text("right", right)
        return self._archive.database.merge(wrong, right, dry_run)

    def remove(
        self,
        session: str | datetime.date,
        *,
        date: str | datetime.date | None = None,
        dry_run: bool = False,
    ) -> str:
        """Take out a session, and say what went. `date` tells sessions of one name apart."""
        return self._archive.database.remove(one_text("session", session), date, dry_run)

    def undo(self, *, dry_run: bool = False) -> str:
        """Take back the latest `add`, `pay`, `merge` or `remove`, and say what it was."""
        return self._archive.database.undo(dry_run)

    def log(self) -> pa.Table:
        """The changes that `undo` can take back, the latest first."""
        return self._archive.database.log()

    def export(
        self, path: Path, *, format: str | None = None, force: bool = False, skip_bad: bool = False
    ) -> int:
        """Write every deal and payment so that `add` can read them back, and count the deals.

        The `format` goes by the extension. A file that holds what would be lost is replaced only
        with `force`. Files with a doubt are refused, and those with a bad deal unless `skip_bad`.
        """
        check_choice("format", format, ("notebook", *FORMATS))
        self._archive.files.insist(skip_bad, "Nothing was exported")
        file = OutputFile(
            os.path.expanduser(path),
            format,
            force=force,
            inputs=paths(self._archive.path),
            suffixes=SUFFIXES_FOR_DEALS,
        )
        backup = self._archive.database.backup()
        with file.stream(backup.merges) as stream:
            backup.write(stream, file.format)
        return backup.deals

    def stats(
        self, question: str, *, by: str | Iterable[str] = (), **filters: Unpack[GivenFilters]
    ) -> pa.Table:
        """The answer to a question of `scorepad stats`, with a column for each cut in `by`."""
        return self._answer(self._archive.database.stats(question, by, filters))

    def sql(self, query: str) -> pa.Table:
        """Run one query that reads the views. It can change nothing and reach no file."""
        return self._archive.database.sql(query)

    def find(
        self,
        *,
        hand: str | Iterable[str] | None = None,
        foul: bool = False,
        min_net: Amount | None = None,
        max_net: Amount | None = None,
        **filters: Unpack[GivenFilters],
    ) -> pa.Table:
        """A row for each player in each deal that meets every condition, in the order of play."""
        conditions = {"hand": hand, "foul": foul, "min_net": min_net, "max_net": max_net}
        return self._answer(self._archive.database.find(conditions, filters))

    def settle(
        self,
        *,
        explain: bool = False,
        skip_bad: bool = False,
        allow: str | Iterable[str] | None = None,
        **filters: Unpack[SettlingFilters],
    ) -> pa.Table:
        """Who pays whom, or with `explain` each player's account.

        Files with a bad deal are refused, unless `skip_bad`. So are filters that may settle the
        wrong amount, unless `allow` names that doubt. What an import left out gives a warning.
        """
        check_keywords(filters, SettlingFilters)
        archive, allowed = self._archive, allowed_codes(allow)
        if archive.is_only_files and read_filters(**filters) == Filters() and not explain:
            nets, paid = nets_and_payments(archive.files)
            archive.files.insist(skip_bad, _NOT_SETTLED)
            return plan_table(nets, paid)
        with archive.database.selected(filters) as selection:
            archive.files.insist(skip_bad, _NOT_SETTLED)
            if doubts := selection.doubts(allowed | archive.files.allowed):
                raise Refusal(in_doubt(_NOT_SETTLED, len(doubts)), doubts, doubts)
            if not selection.count():
                archive.listener.warnings.append("no deal is among those chosen")
            archive.listener.warnings += selection.payment_warnings()
            if explain:
                table = accounts_table(selection.accounts(), selection.players)
            else:
                paid = [Transfer(*each) for each in selection.payments()]
                table = plan_table(selection.nets(), paid, selection.players)
            notices = [] if archive.is_only_files else selection.notices()
        archive.listener.warnings += left_out_in_words(notices)
        table = with_remarks(table, [*remarks_of(table), *allowed_in_words(notices)])
        return self._answer(table)

    def luck(
        self, *, mistakes: bool = False, top: int = 10, **filters: Unpack[GivenFilters]
    ) -> pa.Table:
        """Each net as cards, play and chance, or with `mistakes` the `top` costliest settings."""
        check_number("--top", top, range(1, 1001))
        with self._archive.chosen_deals(filters) as (outcomes, players):
            luck = Luck(outcomes, players, top if mistakes else 0, self._archive.listener.judged)
        table = luck.mistakes() if mistakes else luck.table()
        return self._answer(with_remarks(table, luck.remarks()))

    def audit(
        self,
        *,
        by: Literal["finding", "player", "payment"] = "finding",
        strict: bool = False,
        tolerance: Amount = 0,
        accepted: Path | Iterable[Path] | None = None,
        **filters: Unpack[GivenFilters],
    ) -> pa.Table:
        """What is wrong with the record. The table is empty when nothing was found."""
        check_choice("table of an audit by", by, ("finding", "player", "payment"))
        terms = read_terms(strict, tolerance, paths(accepted))
        result, _ = self._archive.audit(filters, terms)
        return self._answer(with_remarks(result.table(by), audit_summary.in_sentences(result, by)))

    def fairness(self, **filters: Unpack[GivenFilters]) -> pa.Table:
        """Every test of the shuffle, and whether it is flagged."""
        result = self._archive.fairness(filters)
        return self._answer(with_remarks(result.table, result.limits))

    def _answer(self, answer: _T) -> _T:
        self._archive.listener.finished()
        return answer


def history_of(archive: Archive) -> History:
    """For the command line, which reads files in its own way so as to list their problems."""
    history = History()
    history._archive = archive
    return history


def _warn_of(problems: Sequence[Problem], where: str) -> None:
    """One warning for all the problems, which quotes the first of the worst."""
    faults = [problem for problem in problems if problem.level != "warning"]
    doubts = sum(problem.level == "doubt" for problem in faults)
    what = faults_in_words(len(faults) - doubts, doubts)
    what = what or f"the files gave {counted(len(problems), 'warning')}"
    if problems:
        text = f"{what}; see {where}. The first is {(faults or problems)[0]}"
        warnings.warn(text, ScorepadWarning, stacklevel=3)
