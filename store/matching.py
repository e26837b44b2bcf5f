"""Holds an import's deals against the stored ones, and words what it finds. Nothing is written."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from duckdb import DuckDBPyConnection as Connection

from scorepad.games import rule_sets
from scorepad.parsers.formats.sources import NAMELESS
from scorepad.pipeline.checks.nights import COUNTS_TWICE
from scorepad.schemas.errors import counted, listed, listed_briefly
from scorepad.schemas.money import distinct_currencies
from scorepad.schemas.problems import Problem
from scorepad.store.database import has_rows, insert, rows, value
from scorepad.store.sql_files import sql_file
from scorepad.store.staging import StagedDeals

GAINS_A_TIME = "state = 'unchanged' and old_time is null and incoming.time is not null"
_CLUES = {
    "moved": ["same_lines", "same_cards"],
    "recognised": [
        "absent",
        "incoming where state = 'changed'",
        "stored.payments semi join incoming using (session_id)",
    ],
    "gone": ["absent"],
    "lost": ["given_again"],
    "left_behind": ["absent", "same_nights"],
    "copies": ["bare", "same_cards"],
    "given_elsewhere": ["lost", "absent"],
    "totals": ["absent"],
    "ledgers": [f"{deals} where deal like 'ledger%'" for deals in ("incoming", "stored.deals")],
    "stakes": ["(select rules from incoming union select rules from stored.deals) offset 1"],
}
"""A step of import_steps/ can find something only if one of these has a row. To ask that takes
DuckDB a tenth as long as to plan the step."""
_COUNTS = f"""
    select count(*) filter (state = 'added'), count(*) filter (state = 'unchanged'),
        count(*) filter (state = 'changed'), count(*) filter (is_updated),
        count(*) filter ({GAINS_A_TIME})
    from incoming
"""
_MERGED_IN_ONE_DEAL = """
    select path, line, deal, player
    from new_seats join stored.players using (player_id) join incoming using (number)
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
_GONE = (
    "select deal, title, file, files from gone join calendar using (session_id) order by deal_id"
)
_MOVED = """
    select old.title, new.title, count(*), min(path)
    from moved join calendar as old using (session_id)
    join calendar as new on new.session_id = new_session_id
    where path not in (select path from other_records)
    group by old.date, old.title, new.date, new.title
    order by old.date, old.title, new.date, new.title
"""
_ADDED_BY_MOVING = """
    with old as (from moved join stored.deals using (deal_id))
    select count(*) from incoming where state = 'added' and (
        (session_id, deal) in (select (new_session_id, deal) from old)
        or cards_hash in (select cards_hash from old)
    )
"""
_SESSION_MOVES = """
    select session_id, list(distinct new_session_id order by new_session_id), session_id not in (
        select session_id from stored.deals
        anti join moved using (deal_id) anti join gone using (deal_id)
    )
    from moved group by session_id
"""
_STORED_CURRENCIES = """
    select distinct currency,
        currency in (select currency from earlier union select currency from incoming) as stays
    from stored.deals where currency is not null order by all
"""
_KEYS_OF_RECORDING = ("result_in", "unbalanced")
"""They say how a night was written down, and not how it was played."""


class SessionMove(NamedTuple):
    """Where the deals of a stored session went, and whether none is left."""

    to: list[int]
    is_whole: bool


@dataclass
class ImportTally:
    """What an import does to the stored deals, or to the stored payments."""

    added: int = 0
    unchanged: int = 0
    replaced: int = 0
    updated: int = 0
    """The stored ones that now have another file, or a deal's currency or a payment's game."""
    timed: int = 0
    """Stored deals that had no time, and are given one."""
    removed: list[str] = field(default_factory=list)
    moved: list[str] = field(default_factory=list)
    """What came again under another date or session. Deals are listed a session at a time."""
    moves: dict[int, SessionMove] = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)

    @property
    def count(self) -> int:
        touched = self.replaced + len(self.removed) + len(self.moved) + self.updated + self.timed
        return self.added + touched

    @property
    def has_errors(self) -> bool:
        return any(problem.level == "error" for problem in self.problems)


def match_deals(
    connection: Connection, staged: StagedDeals, players: dict[str, int], replace: bool
) -> ImportTally:
    """Leaves the temporary tables of match.sql, from which the import is then written."""
    connection.execute(sql_file("import_steps/match"))
    changes = ImportTally()
    if not staged.tables:
        return changes
    if len({players[name] for name in staged.names}) < len(staged.names):
        for path, line, deal, player in rows(connection, _MERGED_IN_ONE_DEAL):
            cause, fix = f"two of its names were merged into {player}", "give one another name"
            changes.problems.append(Problem("error", path, line, cause, fix, deal=deal))
    if has_rows(connection, "stored.deals"):
        _compare(connection, staged, replace, changes)
    else:
        changes.added = value(connection, "select count(*) from incoming")
    for file in sorted(staged.with_errors) if replace else ():
        cause, fix = "nothing is removed for a file that has errors", "mend them first"
        changes.problems.append(Problem("warning", file, None, cause, fix, "stored"))
    if not changes.has_errors:
        changes.problems += _other_stakes(connection)
    return changes


def _step(connection: Connection, name: str) -> list[Any]:
    if not has_rows(connection, *_CLUES[name]):
        return []
    return rows(connection, sql_file(f"import_steps/{name}"))


def _compare(
    connection: Connection, staged: StagedDeals, replace: bool, changes: ImportTally
) -> None:
    connection.execute(sql_file("import_steps/compare"))
    unsure = staged.with_errors.union(NAMELESS)
    names = [(file, name) for file, parts in staged.files.items() for name in {file, *parts}]
    insert(connection, "files_read", [(file, name, file in unsure) for file, name in names])
    for step in "moved", "recognised", "gone", "lost":
        _step(connection, step)

    (counts,) = rows(connection, _COUNTS)
    changes.added, changes.unchanged, changed, changes.updated, changes.timed = counts
    changes.problems += _other_records(connection)
    gone, moved = rows(connection, _GONE), []
    if has_rows(connection, "moved"):
        moved = rows(connection, _MOVED)
        changes.moves = {old: SessionMove(*to) for old, *to in rows(connection, _SESSION_MOVES)}
        changes.added -= value(connection, _ADDED_BY_MOVING)
    if replace:
        changes.replaced, changes.removed = changed, [_deal_in_words(*each) for each in gone]
        changes.moved = [f"{counted(n, 'deal')} of {old} to {new}" for old, new, n, _ in moved]
    else:
        changes.problems += _in_need_of_replace(connection, moved, gone)
    changes.problems += _counted_twice(connection)
    if not changes.has_errors:
        changes.problems += _left_as_stored(connection)


def _other_records(connection: Connection) -> Iterator[Problem]:
    """Even `replace` keeps the deals with which a file shares little but a date and some labels."""
    query = "select path, title, date, old_file from other_records join calendar using (session_id)"
    for path, session, day, old_file in rows(connection, f"{query} order by session_id, path"):
        stored = f"the stored session {session}, from {old_file}"
        cause = f"it differs too much from {stored}, to be taken for a correction"
        dating = "correct its 'date:'" if day else "add a 'date:' line at its top"
        fix = (
            f"if it is another night, {dating}; if another table, add a line 'table: 2' at its "
            "top; and if the stored one is wrong, 'scorepad remove' it first"
        )
        yield Problem("error", path, None, cause, fix)


def _deal_in_words(deal: str, session: str, file: str, files: list[str]) -> str:
    others = listed(sorted(set(files) - {file}))
    return f"deal {deal} of {session}, from {file}" + (f" ({others} had it too)" if others else "")


def _in_need_of_replace(
    connection: Connection, moved: list[Any], gone: list[Any]
) -> Iterator[Problem]:
    for path, line, deal, session, might_be_new in rows(connection, _CHANGED):
        cause = f"it differs from the stored deal of {session}"
        fix = "pass --replace if it is right"
        if might_be_new:
            fix = f"add a 'date:' line if this is another night, or else {fix}"
        yield Problem("error", path, line, cause, fix, deal=deal)
    for session, _, count, path in moved:
        stored = f"{counted(count, 'deal')} stored under {session}"
        cause = f"it now gives another date or session to {stored}, which would count twice"
        yield Problem("error", path, None, cause, "pass --replace to move them")
    for deal, _, file, _ in gone[:1]:
        cause = f"it no longer has {counted(len(gone), 'stored deal')}, such as deal {deal}"
        yield Problem("warning", file, None, cause, "--replace removes them", "stored")


def _left_as_stored(connection: Connection) -> Iterator[Problem]:
    """What stays stored, though it may be wrong."""
    lost = "select distinct file, title from lost join calendar using (session_id) order by all"
    for file, session in rows(connection, lost):
        cause = f"it no longer has the session {session}, which stays stored"
        fix = "if it should go, see 'scorepad remove'"
        yield Problem("warning", file, None, cause, fix, "stored")
    for path, session, count in _step(connection, "left_behind"):
        stored = f"{counted(count, 'stored deal')} of {session}"
        cause = f"it lacks {stored}, which may be another file's, and will stay"
        fix = "if that is wrong, 'scorepad remove' the session and import its files again"
        yield Problem("warning", path, None, cause, fix, "stored")


def _counted_twice(connection: Connection) -> Iterator[Problem]:
    remove = "'scorepad remove' the stored session first"
    leave_out, copied = f"leave the file out, or {remove}", set()
    for path, new, old, count in _step(connection, "copies"):
        copied.add(old)
        cause = f"{new} repeats {counted(count, 'deal')} of the stored session {old}"
        cause += ", so if they are one night, it would count twice"
        yield Problem("warning", path, None, cause, leave_out, "copy")
    for path, old in _step(connection, "given_elsewhere"):
        if old not in copied:
            cause = f"it no longer has the stored session {old}, and gives some of that elsewhere"
            cause += ", which would count twice"
            yield Problem("warning", path, None, cause, remove, "copy")
    for path, old in _step(connection, "totals"):
        cause = f"its deals add up to a result that it gave before for {old}"
        cause += ", so if that was their total, they would count twice"
        yield Problem("warning", path, None, cause, remove, "maybe-total")
    for path, night, old_file in _step(connection, "ledgers"):
        cause = f"with the stored {old_file}, the night {night} comes as a ledger and as deals"
        cause += ", so if they are one game, it would count twice"
        yield Problem("warning", path, None, cause, leave_out, COUNTS_TWICE)


def other_currency(connection: Connection, staged: StagedDeals) -> Iterator[Problem]:
    """The files name a currency that no stored deal has, and stored deals keep another."""
    stays = dict(rows(connection, _STORED_CURRENCIES)) if staged.currencies else {}
    for name, (path, line) in staged.currencies.items():
        apart = distinct_currencies([each for each in stays if stays[each]] + [name])
        if name not in stays and name in apart[1:]:
            cause = f"its amounts are in {name}, and would be added to those stored in {apart[0]}"
            fix = "convert them to one currency, or give each a database of its own, with --db"
            yield Problem("warning", path, line, cause, fix, "currencies")


def _other_stakes(connection: Connection) -> Iterator[Problem]:
    for path, game, session, last_session, *texts in _step(connection, "stakes"):
        rules, last = (rule_sets.from_stored(game, text) for text in texts)
        if keys := [key for key in rules.differences(last) if key not in _KEYS_OF_RECORDING]:
            now = listed_briefly([f"{key} {rules.text(key)}" for key in keys], 4)
            then = listed_briefly([last.text(key) for key in keys], 4)
            cause = f"{session} has {now}, where the night before, {last_session}, had {then}"
            fix = "if that is a slip, mend the file and import it with --replace"
            yield Problem("warning", path, None, cause, fix, "chosen")
