"""Remembers what an import left out and which doubts it let through, until that is put right.

A notice belongs to a session, so it moves and goes with it. A file that is read again gives its
notices anew. A deal's notice outlasts that until the deal arrives, or `replace` gives it up.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from duckdb import DuckDBPyConnection as Connection

from scorepad.schemas.catalogue import DOUBTS
from scorepad.schemas.folders import FolderRemover
from scorepad.schemas.names import clean, session_key
from scorepad.schemas.problems import Problem
from scorepad.store.database import insert, rows
from scorepad.store.lookups import SessionName, add_sessions, session_of
from scorepad.store.matching import SessionMove
from scorepad.store.staging import StagedDeals

_OF_COMPARISONS = ("copy", "counts-twice", "maybe-total", "paid-twice", "near-name", "currencies")
"""Doubts that may rest on another file, so that reading one file again does not settle them."""
_FIRST_LINES = """
    select path, line, session, date, file from new_deals
    qualify (session, date) is distinct from lag((session, date)) over (
        partition by path order by line
    )
"""
_STORED_AND_NOT_GIVEN = """
    select session_id, deal, coalesce(table_key, ''), unnest([game, null])
    from stored.deals anti join given_again using (deal_id) where deal in (select unnest(?))
"""
_ARRIVED = """
    select session_id, deal, coalesce(table_key, ''), game, file, state from incoming
    where deal in (select deal from stored.notices)
"""
_REPEATED = """
    select distinct session_id, unnest(files), new.file
    from given_again as new join stored.deals using (deal_id)
"""


class StoredNotice(NamedTuple):
    """A row of `stored.notices`."""

    session_id: int
    game: str | None
    table: str | None
    deal: str | None
    doubt: str | None
    cause: str
    file: str
    line: int | None
    source: str

    @property
    def is_of_a_lost_deal(self) -> bool:
        return bool(self.deal and not self.doubt)

    @property
    def deal_key(self) -> tuple[int, str | None, str, str | None]:
        return self.session_id, self.deal, session_key(self.table or ""), self.game

    @property
    def topic(self) -> tuple[object, ...]:
        """What two notices share if they say the same, whichever file gave them."""
        return self.deal_key, None if self.is_of_a_lost_deal else (self.doubt, self.cause)


class NoticeChanges(NamedTuple):
    """What an import does to the stored notices."""

    is_changed: bool = False
    """If only in a line's number, or in a notice's session."""
    deals_left_out: int = 0
    """Those that no notice told of before."""
    problems: Sequence[Problem] = ()


class _Stretch(NamedTuple):
    """A session, from the line on which a file begins it."""

    line: int
    session: SessionName
    source: str


def notices_of(
    connection: Connection, staged: StagedDeals, found: Sequence[Problem] = ()
) -> list[StoredNotice]:
    """Those of the files, and of the allowed doubts that were `found` beside the stored deals.

    A night of which everything was left out is added to the sessions.
    """
    problems = [*staged.noted, *(each for each in found if each.code in DOUBTS)]
    if not problems:
        return []
    stretches = _stretches_of_files(connection, staged)
    placed = [(p, stretch) for p in problems for stretch in _stretches_of(p, stretches, staged)]
    ids = add_sessions(connection, (stretch.session for _, stretch in placed))
    without_folders = FolderRemover([*staged.paths, *(each.file for each in problems)])
    notices = []
    for problem, (_, session, source) in placed:
        doubt = problem.code if problem.code in DOUBTS else None
        what = problem.game or None, problem.table or None, problem.deal or None, doubt
        where = without_folders(problem.file), problem.line, source
        notices.append(StoredNotice(ids[session], *what, without_folders(problem.cause), *where))
    return list(dict.fromkeys(notices))


def _stretches_of_files(connection: Connection, staged: StagedDeals) -> dict[str, list[_Stretch]]:
    """By the path that a problem names, in order of line."""
    starts = rows(connection, _FIRST_LINES)
    starts += [(paid.file, paid.line, *session_of(paid), file) for file, paid in staged.payments]
    starts += [
        (each.file, each.line or 0, each.session, each.date, staged.paths[each.file])
        for each in staged.noted
        if each.session and each.file in staged.paths
    ]
    stretches = defaultdict(list)
    for path, line, session, day, source in sorted(starts, key=lambda start: start[1]):
        stretches[path].append(_Stretch(line, (session, day), source))
    return stretches


def _stretches_of(
    problem: Problem, stretches: dict[str, list[_Stretch]], staged: StagedDeals
) -> Iterable[_Stretch]:
    """A line belongs to the night above it. What stands above them all belongs to each."""
    source, own = staged.paths.get(problem.file, problem.file), stretches.get(problem.file, [])
    if problem.session:
        return [_Stretch(0, (problem.session, problem.date), source)]
    if above := bisect_right(own, problem.line or 0, key=lambda stretch: stretch.line):
        return [own[above - 1]]
    if not own and problem.level == "error" and problem.file in staged.default_sessions:
        return [_Stretch(0, (staged.default_sessions[problem.file], None), source)]
    every = own or [stretch for each in stretches.values() for stretch in each]
    return dict.fromkeys(stretch._replace(line=0) for stretch in every)


def change_notices(
    connection: Connection,
    staged: StagedDeals,
    found: Sequence[Problem],
    moves: Mapping[int, SessionMove],
    replace: bool,
    corrects: bool,
) -> NoticeChanges:
    """This follows the matching, while the stored deals are still as they were.

    `corrects` is whether it has `replace`, and changes a stored deal or any payment.
    """
    before = [StoredNotice(*row) for row in rows(connection, "from stored.notices")]
    new = notices_of(connection, staged, found)
    if not (before or new):
        return NoticeChanges()
    if labels := [clean(each.deal) for each in new if each.deal and not each.doubt]:
        # A bad copy of a stored deal leaves nothing out. A second deal under its label does.
        stored = set(rows(connection, _STORED_AND_NOT_GIVEN, labels))
        new = [each for each in new if each.doubt or each.deal_key not in stored]
    old, kept, problems = [_followed(each, moves) for each in before], [], []
    arrivals, topics = _Arrivals(connection, staged, new), {each.topic for each in new}
    for was, notice in zip(before, old, strict=True):
        is_read_again = arrivals.reads_again(was, corrects and not was.is_of_a_lost_deal)
        if notice.topic in topics or arrivals.has_deal_of(notice, is_read_again):
            continue
        if is_read_again and notice.is_of_a_lost_deal and not replace:
            cause = f"it no longer has deal {notice.deal}, which was left out of an earlier import"
            fix = "if it should not count, --replace forgets it"
            problems.append(Problem("warning", notice.file, None, cause, fix, "stored"))
            kept.append(notice)
        elif not is_read_again or (notice.doubt in _OF_COMPARISONS and not corrects):
            kept.append(notice)
    after = list(dict.fromkeys([*kept, *new]))
    if set(after) == set(before):
        return NoticeChanges(problems=problems)
    connection.execute("delete from stored.notices")
    insert(connection, "stored.notices", after)
    had = {each.topic for each in old}
    left_out = sum(each.is_of_a_lost_deal and each.topic not in had for each in after)
    return NoticeChanges(True, left_out, problems)


def _followed(notice: StoredNotice, moves: Mapping[int, SessionMove]) -> StoredNotice:
    """In the session to which its whole night has moved."""
    move = moves.get(notice.session_id)
    return notice._replace(session_id=move.to[-1]) if move and move.is_whole else notice


class _Arrivals:
    """What an import brings that bears on the stored notices."""

    def __init__(
        self, connection: Connection, staged: StagedDeals, new: list[StoredNotice]
    ) -> None:
        self._files, self._repeated = staged.files, set(rows(connection, _REPEATED))
        sources = "select distinct session_id, unnest(files) from stored.deals"
        self._with_deals = set(rows(connection, sources))
        dates = dict(rows(connection, "select session_id, date from stored.sessions"))
        ids = add_sessions(connection, (session_of(paid) for _, paid in staged.payments))
        self._given = set(rows(connection, "select distinct session_id, file from incoming"))
        self._given |= {(ids[session_of(paid)], file) for file, paid in staged.payments}
        self._given |= {(each.session_id, each.source) for each in new}
        self._undated = {number for number, day in dates.items() if day is None}
        self._dated = {file for number, file in self._given if dates[number]}
        self._added, self._states = set(), defaultdict(set)
        """The states of the deals that arrive, by the `deal_key` of a notice."""
        for session_id, deal, table, game, file, state in rows(connection, _ARRIVED):
            for noted_game in game, None:
                self._states[session_id, deal, table, noted_game].add(state)
            if state == "added":
                self._added.add((file, deal))

    def reads_again(self, notice: StoredNotice, under_any_name: bool) -> bool:
        """Whether the import has the file that gave a notice, and not just one of its name.

        It shows that by a stored deal. Where none of its deals was stored, it gives the same
        night, or has a date where that night had none.
        """
        own = notice.session_id, notice.source
        if own in self._with_deals:
            files = self._files if under_any_name else [notice.source]
            return any((*own, file) in self._repeated for file in files)
        is_undated = notice.session_id in self._undated
        return own in self._given or (is_undated and notice.source in self._dated)

    def has_deal_of(self, notice: StoredNotice, is_read_again: bool) -> bool:
        """Its own file may have mended the deal's night, table or game too."""
        if not notice.is_of_a_lost_deal:
            return False
        states = self._states[notice.deal_key]
        if is_read_again:
            return bool(states) or (notice.source, notice.deal) in self._added
        return bool(states - {"unchanged"})
