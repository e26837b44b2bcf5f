"""Remembers what an import left out and which doubts it let through, until that is put right.

A notice belongs to a session, so it moves and goes with it. A file that is read again gives its
notices anew. A deal's notice outlasts that until the deal arrives, or `replace` gives it up.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from typing import Any, NamedTuple

from duckdb import DuckDBPyConnection as Connection

from scorepad.schemas.catalogue import DOUBTS
from scorepad.schemas.deals import to_date
from scorepad.schemas.errors import quoted
from scorepad.schemas.folders import FolderRemover
from scorepad.schemas.names import session_key
from scorepad.schemas.problems import Problem
from scorepad.store.database import NUMBER, TEXT, register
from scorepad.store.staging import StagedDeals

_OF_COMPARISONS = ("copy", "counts-twice", "maybe-total", "paid-twice", "near-name", "currencies")
"""Doubts that may rest on another file, so that reading one file again does not settle them."""
_FIRST_LINES = """
    select path, line, session, date, file from new_deals
    qualify (session, date) is distinct from lag((session, date)) over (
        partition by path order by line
    )
"""
_ARRIVED = """
    select session_id, deal, coalesce(table_key, ''), game, file, state from incoming
    where deal in (select deal from stored.notices)
"""
_REPEATED = """
    select distinct old.session_id, unnest(old.files), new.file
    from (
        select old_id as deal_id, file from incoming
        union all
        select deal_id, new.file
        from moved join (select distinct path, file from incoming) as new using (path)
    ) as new
    join stored.deals as old using (deal_id)
"""
_SOURCES_OF_DEALS = "select distinct session_id, unnest(files) from stored.deals"
_MOVES = """
    select session_id, max(new_session_id)
    from stored.deals left join moved using (deal_id, session_id)
    group by all having count(new_session_id) = count(*)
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
    def topic(self) -> tuple[object, ...]:
        """What two notices share if they say the same, whichever file gave them."""
        said = None if self.is_of_a_lost_deal else (self.doubt, self.cause)
        return self.session_id, self.game, session_key(self.table or ""), self.deal, said


class _Night(NamedTuple):
    """A session, from the line on which a file begins it."""

    line: int
    session: str
    date: date | None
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
    nights = _nights_of_files(connection, staged)
    query = "select key, date, session_id from stored.sessions"
    ids = {(key, day): number for key, day, number in connection.execute(query).fetchall()}
    without_folders = FolderRemover([*staged.paths, *(each.file for each in problems)])
    notices = []
    for problem in problems:
        for night in _nights_of(problem, nights, staged):
            key = session_key(night.session), night.date
            if key not in ids:
                ids[key] = max(ids.values(), default=0) + 1
                row = [ids[key], key[0], night.session, night.date]
                connection.execute("insert into stored.sessions values (?, ?, ?, ?)", row)
            doubt = problem.code if problem.code in DOUBTS else None
            what = problem.game or None, problem.table or None, problem.deal or None, doubt
            where = without_folders(problem.file), problem.line, night.source
            notices.append(StoredNotice(ids[key], *what, without_folders(problem.cause), *where))
    return notices


def _nights_of_files(connection: Connection, staged: StagedDeals) -> dict[str, list[_Night]]:
    """By the path that a problem names, in order of line."""
    rows = connection.execute(_FIRST_LINES).fetchall() if staged.tables else []
    rows += [(p.file, p.line, p.session, to_date(p.date), file) for file, p in staged.payments]
    rows += [
        (each.file, each.line or 0, each.session, each.date, staged.paths[each.file])
        for each in staged.noted
        if each.session and each.file in staged.paths
    ]
    nights = defaultdict(list)
    for path, *night in sorted(rows, key=lambda row: row[1]):
        nights[path].append(_Night(*night))
    return nights


def _nights_of(
    problem: Problem, nights: dict[str, list[_Night]], staged: StagedDeals
) -> Iterable[_Night]:
    """A line belongs to the night above it. What stands above them all belongs to each."""
    source, own = staged.paths.get(problem.file, problem.file), nights.get(problem.file, [])
    if problem.session:
        return [_Night(0, problem.session, problem.date, source)]
    if above := bisect_right(own, problem.line or 0, key=lambda night: night.line):
        return [own[above - 1]]
    if not own and problem.level == "error" and problem.file in staged.default_sessions:
        return [_Night(0, staged.default_sessions[problem.file], None, source)]
    every = own or [night for each in nights.values() for night in each]
    return dict.fromkeys(night._replace(line=0) for night in every)


def add(connection: Connection, notices: Iterable[StoredNotice]) -> None:
    """Store them after those that are there."""
    kinds = dict.fromkeys(StoredNotice._fields, TEXT) | {"session_id": NUMBER, "line": NUMBER}
    register(connection, "new_notices", notices, **kinds)
    connection.execute("insert into stored.notices by name from new_notices")


def forget_near_names(connection: Connection, name: str, other: str) -> None:
    """A merge answers the doubt whether two names are one player's."""
    query = "delete from stored.notices where doubt = 'near-name'"
    both = [quoted(name), quoted(other)]
    connection.execute(f"{query} and contains(cause, ?) and contains(cause, ?)", both)


class NoticeChanges(NamedTuple):
    """What an import does to the stored notices."""

    added: Sequence[StoredNotice] = ()
    forgotten: Sequence[StoredNotice] = ()
    is_changed: bool = False
    """If only in a line's number, or in a notice's session."""
    problems: Sequence[Problem] = ()


def change_notices(
    connection: Connection,
    staged: StagedDeals,
    found: Sequence[Problem],
    replace: bool,
    corrects: bool,
) -> NoticeChanges:
    """This follows the matching, while the stored deals are still as they were.

    `corrects` is whether it has `replace`, and changes a stored deal or any payment.
    """
    before = [StoredNotice(*row) for row in connection.execute("from stored.notices").fetchall()]
    new = notices_of(connection, staged, found)
    if not (before or new):
        return NoticeChanges()
    new = list(_without_stored_deals(connection, staged, new))
    arrivals, topics = _Arrivals(connection, staged, new), {each.topic for each in new}
    old, kept, problems = [arrivals.followed(each) for each in before], [], []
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
    add(connection, after)
    had, has = {each.topic for each in old}, {each.topic for each in after}
    added = [each for each in after if each.topic not in had]
    return NoticeChanges(added, [each for each in old if each.topic not in has], True, problems)


def _without_stored_deals(
    connection: Connection, staged: StagedDeals, new: list[StoredNotice]
) -> Iterator[StoredNotice]:
    """A bad copy of a stored deal leaves nothing out. A second deal under its label does."""
    register(connection, "labels", {(each.deal,) for each in new}, deal=TEXT)
    query = """
        select session_id, deal, coalesce(table_key, ''), unnest([game, null])
        from stored.deals semi join labels using (deal)
    """
    if staged.tables:
        query += """
            where deal_id not in (
                select old_id from incoming where old_id is not null
                union all select deal_id from moved
            )
        """
    stored = set(connection.execute(query).fetchall())
    for each in new:
        deal = each.session_id, each.deal, session_key(each.table or ""), each.game
        if each.doubt or deal not in stored:
            yield each


class _Arrivals:
    """What an import brings that bears on the stored notices."""

    def __init__(
        self, connection: Connection, staged: StagedDeals, new: list[StoredNotice]
    ) -> None:
        def rows(query: str) -> list[Any]:
            return connection.execute(query).fetchall()

        def of_deals(query: str) -> list[Any]:
            return rows(query) if staged.tables else []

        self._files, self._moves = staged.files, dict(of_deals(_MOVES))
        self._repeated = set(of_deals(_REPEATED))
        self._with_deals = set(rows(_SOURCES_OF_DEALS))
        ids = {(key, day): n for n, key, _, day in rows("from stored.sessions")}
        self._undated = {number for (_, day), number in ids.items() if day is None}
        self._given = {(each.session_id, each.source) for each in new}
        self._given.update(of_deals("select distinct session_id, file from incoming"))
        for file, paid in staged.payments:
            self._given.add((ids[session_key(paid.session), to_date(paid.date)], file))
        self._dated = {file for number, file in self._given if number not in self._undated}
        self._deals, self._added = defaultdict(list), set()
        for session_id, deal, table, game, file, state in of_deals(_ARRIVED):
            self._deals[session_id, deal].append((table, game, file, state))
            if state == "added":
                self._added.add((file, deal))

    def followed(self, notice: StoredNotice) -> StoredNotice:
        """In the session to which all the deals of its own have moved."""
        return notice._replace(session_id=self._moves.get(notice.session_id, notice.session_id))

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
        deals = self._deals[notice.session_id, notice.deal]
        if is_read_again and (notice.source, notice.deal) in self._added:
            return True
        return any(
            table == session_key(notice.table or "")
            and notice.game in (game, None)
            and (is_read_again or state != "unchanged")
            for table, game, _, state in deals
        )
