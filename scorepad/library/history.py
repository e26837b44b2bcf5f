"""`History`: the questions of the command line, for Python. The commands ask it too."""

import os
import warnings
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, Unpack

import pyarrow as pa

from scorepad.library.archive import Archive, Listener, Refusal, ScoredFiles, in_doubt
from scorepad.library.arguments import (
    Amount,
    Input,
    Options,
    Path,
    find_sources,
    paths,
    scored_batches,
)
from scorepad.parsers.choices import check_choice, check_number
from scorepad.schemas import results
from scorepad.schemas.catalogue import read_allowed
from scorepad.schemas.errors import ScorepadWarning, counted
from scorepad.schemas.problems import Problem
from scorepad.schemas.remarks import with_remarks
from scorepad.store.filters import (
    Filters,
    GivenFilters,
    SettlingFilters,
    read_filters,
    read_settling_filters,
)
from scorepad.store.location import database_path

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

    The database is open only during a call, so other programs can use it between calls.
    """

    # What a question needs is imported when it is asked, so that each command starts quickly.

    def __init__(self, path: Path | None = None) -> None:
        """The default is that of `--db`. The file need not exist before the first `add`."""
        chosen = database_path(None if path is None else os.fspath(path))
        whole_path = os.path.abspath(os.path.expanduser(chosen))
        self._archive = Archive(whole_path, ScoredFiles(), Listener())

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
        return history_of(Archive(None, files, Listener()))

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
        files = ScoredFiles(scored_batches(find_sources(source), options, self._archive.knows_both))
        files.kept()
        done = self._archive.add(files, replace, skip_bad, dry_run)
        problems = [*files.problems(), *done.problems]
        _warn_of(problems, "the result's `problems`")
        return ImportReport(**done.counts, problems=results.problems_table(problems))

    def stats(
        self, question: str, *, by: str | Iterable[str] = (), **filters: Unpack[GivenFilters]
    ) -> pa.Table:
        """The answer to a question of `scorepad stats`, with a column for each cut in `by`."""
        from scorepad.store.cuts import read_cuts
        from scorepad.store.remarks import remarks
        from scorepad.store.sql_files import check_question

        check_question(question)
        cuts = read_cuts(by)
        with self._archive.selected(read_filters(**filters)) as selection:
            answer, said = selection.answer(question, cuts), remarks(selection, question, cuts)
        return self._answer(answer, said)

    def sql(self, query: str) -> pa.Table:
        """Run one query that reads the views. It can change nothing and reach no file."""
        from scorepad.store.user_sql import run_sql

        with self._archive.connected() as connection:
            return run_sql(connection, query)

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
        from scorepad.store.finding import found_rows, read_conditions

        conditions = read_conditions(hand, foul, min_net, max_net)
        with self._archive.selected(read_filters(**filters)) as selection:
            rows = found_rows(selection, conditions)
        return self._answer(rows)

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
        wrong amount, unless `allow` names that doubt.
        """
        from scorepad.analysis import settlement
        from scorepad.analysis.settle import Transfer

        archive, chosen = self._archive, read_settling_filters(**filters)
        allowed = read_allowed([allow] if isinstance(allow, str) else allow or ())
        if archive.is_only_files and chosen == Filters() and not explain:
            nets, paid = settlement.nets_and_payments(archive.files)
            archive.files.insist(skip_bad, _NOT_SETTLED)
            return settlement.plan_table(nets, paid)
        with archive.selected(chosen) as selection:
            archive.files.insist(skip_bad, _NOT_SETTLED)
            if doubts := selection.doubts(allowed | archive.files.allowed):
                raise Refusal(in_doubt(_NOT_SETTLED, len(doubts)), doubts, doubts)
            if not selection.count():
                archive.warnings.append("no deal is among those chosen")
            archive.warnings += selection.payment_warnings()
            if explain:
                table = settlement.accounts_table(selection.accounts(), selection.players)
            else:
                paid = [Transfer(*each) for each in selection.payments()]
                table = settlement.plan_table(selection.nets(), paid, selection.players)
        return self._answer(table)

    def luck(
        self, *, mistakes: bool = False, top: int = 10, **filters: Unpack[GivenFilters]
    ) -> pa.Table:
        """Each net as cards, play and chance, or with `mistakes` the `top` costliest settings."""
        from scorepad.analysis.luck import Luck

        check_number("--top", top, range(1, 1001))
        with self._archive.chosen_deals(read_filters(**filters)) as (outcomes, players):
            luck = Luck(outcomes, players, top if mistakes else 0, self._archive.listener.judged)
        self._archive.listener.finished()
        return self._answer(luck.mistakes() if mistakes else luck.table(), luck.remarks())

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
        from scorepad.analysis.audit import read_terms
        from scorepad.analysis.audit import summary as audit_summary
        from scorepad.library.archive_audit import audit_archive

        check_choice("table of an audit by", by, ("finding", "player", "payment"))
        terms = read_terms(strict, tolerance, paths(accepted))
        result = audit_archive(self._archive, read_filters(**filters), terms).result
        return self._answer(result.table(by), audit_summary.caveats(result, by))

    def fairness(self, **filters: Unpack[GivenFilters]) -> pa.Table:
        """Every test of the shuffle, and whether it is flagged."""
        from scorepad.analysis.fairness import fairness

        with self._archive.chosen_deals(read_filters(**filters)) as (outcomes, players):
            result = fairness(outcomes, players)
        return self._answer(result.table, result.limits())

    def _answer(self, table: pa.Table, remarks: Iterable[str] | None = None) -> pa.Table:
        """Without `remarks`, the table keeps those that it has."""
        self._archive.tell_warnings()
        return table if remarks is None else with_remarks(table, remarks)


def history_of(archive: Archive) -> History:
    """For the command line, which reads files in its own way so as to list their problems."""
    history = History()
    history._archive = archive
    return history


def _warn_of(problems: Sequence[Problem], where: str) -> None:
    """One warning for all the problems, which quotes the first of the worst."""
    errors = [problem for problem in problems if problem.level != "warning"]
    if doubts := sum(problem.level == "doubt" for problem in errors):
        what = f"the money depends on {counted(doubts, 'doubt')}"
        if len(errors) > doubts:
            what += f", and something was left out for {counted(len(errors) - doubts, 'error')}"
    elif errors:
        what = f"something was left out for {counted(len(errors), 'error')}"
    else:
        what = f"the files gave {counted(len(problems), 'warning')}"
    if problems:
        text = f"{what}; see {where}. The first is {(errors or problems)[0]}"
        warnings.warn(text, ScorepadWarning, stacklevel=3)
