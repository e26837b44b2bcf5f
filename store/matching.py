"""Holds an import's deals against the stored ones, and words what it finds. Nothing is written."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from duckdb import DuckDBPyConnection as Connection

from scorepad.games import rule_sets
from scorepad.parsers.formats.sources import NAMELESS
from scorepad.pipeline.checks.nights import COUNTS_TWICE
from scorepad.schemas.errors import counted, listed, listed_briefly
from scorepad.schemas.problems import Problem
from scorepad.store.database import TEXT, register
from scorepad.store.lookups import session_title
from scorepad.store.sql_files import sql_file
from scorepad.store.staging import StagedDeals

_NOTHING_IS_STORED = "select not exists (from stored.deals) and not exists (from stored.payments)"
_TIMED = """
    create temporary table timed as
    select old_id as deal_id, time from incoming
    where state = 'unchanged' and old_time is null and time is not null
"""
_MERGED_IN_ONE_DEAL = """
    select path, line, deal, player
    from new_seats join new_ids using (who) join stored.players using (player_id)
    join incoming using (number)
    group by number, path, line, deal, player having count(*) > 1 order by number
"""
# A deal whose game or table was put right has a new identity, and takes the place of one now gone.
_CHANGED = """
    select path, line, deal, session, date is null and result_only
    from incoming anti join other_records using (session_id, path)
    where state = 'changed'
        or state = 'added' and (session_id, deal) in (select (session_id, deal) from gone)
    order by number
"""
_MOVED = """
    select old.session, old.date, new.session, new.date, min(file), count(*), min(path)
    from moved join stored.sessions as old using (session_id)
    join stored.sessions as new on new.session_id = new_session_id
    where path not in (select path from other_records)
    group by all order by old.date, old.session, new.date, new.session
"""
_ADDED_BY_MOVING = """
    with old as (from moved join stored.deals using (deal_id))
    select count(*) from incoming where state = 'added' and (
        (session_id, deal) in (select (new_session_id, deal) from old)
        or cards_hash in (select cards_hash from old)
    )
"""
_STEPS = ("compare", "moved", "recognised", "gone", "doubles")
"""The files of import_steps/ that follow match.sql, in order."""
_KEYS_OF_RECORDING = ("result_in", "unbalanced")
"""They say how a night was written down, and not how it was played."""


@dataclass
class DealChanges:
    """What an import does to the stored deals."""

    added: int = 0
    unchanged: int = 0
    replaced: int = 0
    removed: list[str] = field(default_factory=list)
    moved: list[str] = field(default_factory=list)
    """The stored deals that came again under another date or session, a session at a time."""
    new_names: int = 0
    """Stored deals that came in a file of another name this time."""
    timed: int = 0
    """Stored deals that had no time, and are given one."""
    problems: list[Problem] = field(default_factory=list)

    @property
    def count(self) -> int:
        touched = self.replaced + len(self.removed) + len(self.moved) + self.new_names + self.timed
        return self.added + touched


def match_deals(connection: Connection, staged: StagedDeals, replace: bool) -> DealChanges:
    """Leaves the temporary tables of the SQL files, from which the import is then written."""
    connection.execute(sql_file("import_steps/match"))
    if _rows(connection, _NOTHING_IS_STORED)[0][0]:
        return _as_the_first(connection, staged, replace)
    unsure = staged.with_errors.union(NAMELESS)
    register(connection, "unsure", [(file,) for file in unsure], file=TEXT)
    names = [(file, name) for file, parts in staged.files.items() for name in {file, *parts}]
    register(connection, "file_names", names, file=TEXT, old_name=TEXT)
    connection.execute("".join(sql_file(f"import_steps/{step}") for step in _STEPS))
    counts = dict(_rows(connection, "select state, count(*) from incoming group by all"))
    changes = DealChanges(counts.get("added", 0), counts.get("unchanged", 0))
    changes.new_names = _rows(connection, "select how_many(new_name) from incoming")[0][0]
    connection.execute(_TIMED)
    changes.timed = _rows(connection, "select count(*) from timed")[0][0]
    changes.problems += [*_merged_names(connection), *_other_records(connection)]
    if replace:
        changes.replaced = counts.get("changed", 0)
        changes.removed, changes.moved = list(_removed(connection)), list(_moved(connection))
        changes.added -= _rows(connection, _ADDED_BY_MOVING)[0][0]
        changes.problems += _nothing_removed(staged)
    else:
        changes.problems += _in_need_of_replace(connection)
    changes.problems += _counted_twice(connection)
    if not any(problem.level == "error" for problem in changes.problems):
        changes.problems += [*_left_as_stored(connection), *_other_stakes(connection)]
    return changes


def _as_the_first(connection: Connection, staged: StagedDeals, replace: bool) -> DealChanges:
    """With nothing stored, every deal is added. Finding that out takes longer than adding them."""
    columns = "deal_id bigint, session_id integer, path varchar, new_session_id integer"
    connection.execute(f"create temporary table moved ({columns})")
    connection.execute("create temporary view earlier as from stored.deals")
    changes = DealChanges(added=_rows(connection, "select count(*) from incoming")[0][0])
    errors = list(_merged_names(connection))
    changes.problems += [*errors, *(_nothing_removed(staged) if replace else ())]
    if not errors:
        changes.problems += _other_stakes(connection)
    return changes


def _rows(connection: Connection, query: str) -> list[Any]:
    return connection.execute(query).fetchall()


def _merged_names(connection: Connection) -> Iterator[Problem]:
    if _rows(connection, "select count(*) > count(distinct player_id) from new_ids")[0][0]:
        for path, line, deal, player in _rows(connection, _MERGED_IN_ONE_DEAL):
            cause, fix = f"two of its names were merged into {player}", "give one another name"
            yield Problem("error", path, line, cause, fix, deal=deal)


def _other_records(connection: Connection) -> Iterator[Problem]:
    """Even `replace` keeps the deals with which a file shares little but a date and some labels."""
    query = "select path, session, date, old_file from other_records order by session_id, path"
    for path, session, day, old_file in _rows(connection, query):
        stored = f"the stored session {session_title(session, day)}, from {old_file}"
        cause = f"it differs too much from {stored}, to be taken for a correction"
        dating = "correct its 'date:'" if day else "add a 'date:' line at its top"
        fix = (
            f"if it is another night, {dating}; if another table, add a line 'table: 2' at its "
            "top; and if the stored one is wrong, 'scorepad remove' it first"
        )
        yield Problem("error", path, None, cause, fix)


def _nothing_removed(staged: StagedDeals) -> Iterator[Problem]:
    for file in sorted(staged.with_errors):
        cause, fix = "nothing is removed for a file that has errors", "mend them first"
        yield Problem("warning", file, None, cause, fix, "stored")


def _removed(connection: Connection) -> Iterator[str]:
    query = "select deal, session, date, file, files from gone order by deal_id"
    for deal, session, day, file, files in _rows(connection, query):
        others = listed(sorted(set(files) - {file}))
        also = f" ({others} had it too)" if others else ""
        yield f"deal {deal} of {session_title(session, day)}, from {file}{also}"


def _moved(connection: Connection) -> Iterator[str]:
    for session, day, new_session, new_day, _, count, _ in _rows(connection, _MOVED):
        old, new = session_title(session, day), session_title(new_session, new_day)
        yield f"{counted(count, 'deal')} of {old} to {new}"


def _in_need_of_replace(connection: Connection) -> Iterator[Problem]:
    for path, line, deal, session, might_be_new in _rows(connection, _CHANGED):
        cause, fix = (
            f"it differs from the stored deal of {session}",
            "pass --replace if it is right",
        )
        if might_be_new:
            fix = f"add a 'date:' line if this is another night, or else {fix}"
        yield Problem("error", path, line, cause, fix, deal=deal)
    for session, day, _, _, _, count, path in _rows(connection, _MOVED):
        stored = f"{counted(count, 'deal')} stored under {session_title(session, day)}"
        cause = f"it now gives another date or session to {stored}, which would count twice"
        yield Problem("error", path, None, cause, "pass --replace to move them")
    gone = _rows(connection, "select deal, file from gone order by deal_id")
    for deal, file in gone[:1]:
        cause = f"it no longer has {counted(len(gone), 'stored deal')}, such as deal {deal}"
        yield Problem("warning", file, None, cause, "--replace removes them", "stored")


def _left_as_stored(connection: Connection) -> Iterator[Problem]:
    """What stays stored, though it may be wrong."""
    lost = _rows(connection, "select distinct file, session, date from lost order by all")
    for file, session, day in lost:
        cause = f"it no longer has the session {session_title(session, day)}, which stays stored"
        fix = "if it should go, see 'scorepad remove'"
        yield Problem("warning", file, None, cause, fix, "stored")
    for path, session, day, count in _rows(connection, "from left_behind order by all"):
        stored = f"{counted(count, 'stored deal')} of {session_title(session, day)}"
        cause = f"it lacks {stored}, which may be another file's, and will stay"
        fix = "if that is wrong, 'scorepad remove' the session and import its files again"
        yield Problem("warning", path, None, cause, fix, "stored")


def _counted_twice(connection: Connection) -> Iterator[Problem]:
    copies = _rows(connection, "from copies order by all")
    for path, session, day, old_session, old_day, count in copies:
        new, old = session_title(session, day), session_title(old_session, old_day)
        cause = f"{new} repeats {counted(count, 'deal')} of the stored session {old}"
        fix = "leave the file out, or 'scorepad remove' the stored session first"
        cause += ", so if they are one night, it would count twice"
        yield Problem("warning", path, None, cause, fix, "copy")
    told = {(old_session, old_day) for _, _, _, old_session, old_day, _ in copies}
    for path, session, day in _rows(connection, "from given_elsewhere order by all"):
        if (session, day) in told:
            continue
        old = f"the stored session {session_title(session, day)}"
        cause = f"it no longer has {old}, and gives some of that elsewhere, which would count twice"
        fix = "'scorepad remove' the stored session first"
        yield Problem("warning", path, None, cause, fix, "copy")
    for path, session, day in _rows(connection, "from stored_totals order by all"):
        old = f"a result that it gave before for {session_title(session, day)}"
        cause = f"its deals add up to {old}, so if that was their total, they would count twice"
        fix = "'scorepad remove' the stored session first"
        yield Problem("warning", path, None, cause, fix, "maybe-total")
    for path, session, old_file in _rows(connection, "from ledgers_beside_deals order by all"):
        cause = f"with the stored {old_file}, the night {session} comes as a ledger and as deals"
        cause += ", so if they are one game, it would count twice"
        fix = "leave the file out, or 'scorepad remove' the stored session first"
        yield Problem("warning", path, None, cause, fix, COUNTS_TWICE)


def _other_stakes(connection: Connection) -> Iterator[Problem]:
    for row in _rows(connection, sql_file("import_steps/stakes")):
        path, game, session, day, rules_text, last_session, last_day, last_text = row
        rules, last = (
            rule_sets.from_stored(game, rules_text),
            rule_sets.from_stored(game, last_text),
        )
        keys = [key for key in rules.differences(last) if key not in _KEYS_OF_RECORDING]
        if keys:
            now = listed_briefly([f"{key} {rules.text(key)}" for key in keys], 4)
            then = listed_briefly([last.text(key) for key in keys], 4)
            title, last_title = session_title(session, day), session_title(last_session, last_day)
            cause = f"{title} has {now}, where the night before, {last_title}, had {then}"
            fix = "if that is a slip, mend the file and import it with --replace"
            yield Problem("warning", path, None, cause, fix, "chosen")
