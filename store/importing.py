"""Bringing staged deals into the database, all or nothing."""

from dataclasses import dataclass, field
from typing import Any

import pyarrow as pa
from duckdb import DuckDBPyConnection as Connection

from scorepad.schemas.errors import counted, listed
from scorepad.schemas.problems import Problem
from scorepad.store import editing
from scorepad.store.arrow_views import TEXT, register
from scorepad.store.editing import session_title
from scorepad.store.payments import PaymentChanges, change_payments
from scorepad.store.players import add_players
from scorepad.store.sessions import add_sessions, register_named_days
from scorepad.store.sql_files import sql_file
from scorepad.store.staging import NO_FILE, Staged

_MERGED_IN_ONE_DEAL = """
    select path, line, deal, player
    from new_seats join new_ids using (who) join stored.players using (player_id)
    join incoming using (number)
    group by number, path, line, deal, player having count(*) > 1 order by number
"""
# A deal whose game was put right has a new identity, and takes the place of one that is gone.
_CHANGED = """
    select path, line, deal, session from incoming
    where state = 'changed' or state = 'added' and (session_id, deal) in (
        select (session_id, deal) from stored.deals semi join gone using (deal_id)
    )
    order by number
"""
_MOVED = """
    select session, date, min(file), count(distinct deal_id), min(path)
    from moved join stored.sessions using (session_id)
    group by session_id, session, date order by session_id
"""
_REPEATED_SESSIONS = """
    select min(path), session, date, count(distinct deal_id) as repeated
    from twins join stored.sessions using (session_id)
    join (select session_id, count(*) as size from stored.deals group by all) using (session_id)
    group by session_id, session, date, size having 2 * repeated >= size order by session_id
"""


@dataclass
class Imported:
    added: int = 0
    unchanged: int = 0
    replaced: int = 0
    removed: list[str] = field(default_factory=list)
    moved: list[str] = field(default_factory=list)
    """The stored deals that came again under another date or session, a session at a time."""
    new_names: int = 0
    """Stored deals that came in a file of another name this time."""
    payments: PaymentChanges = field(default_factory=PaymentChanges)
    problems: list[Problem] = field(default_factory=list)

    @property
    def refused(self) -> bool:
        return any(problem.level == "error" for problem in self.problems)


def import_deals(connection: Connection, staged: Staged, replace: bool = False) -> Imported:
    """One transaction. It is rolled back where something is refused, or nothing is new."""
    connection.begin()
    done = Imported()
    for name, parts in staged.tables.items():
        connection.register(f"new_{name}", pa.concat_tables(parts, promote_options="default"))
    players, done.problems = add_players(connection, staged)
    add_sessions(connection, staged)
    if staged.tables:
        _match_deals(connection, staged, replace, done)
    done.payments = change_payments(connection, staged, players, replace)
    done.problems += done.payments.problems
    changes = done.added + done.replaced + len(done.removed) + done.new_names + done.payments.count
    if done.refused or not changes:
        connection.rollback()
        return done
    if staged.tables:
        _write_deals(connection, staged, done)
    connection.commit()
    return done


def _match_deals(connection: Connection, staged: Staged, replace: bool, done: Imported) -> None:
    register(connection, "unsure", [(file,) for file in staged.with_errors | {NO_FILE}], file=TEXT)
    register_named_days(connection)
    connection.execute(sql_file("match") + sql_file("doubles"))

    def rows(query: str) -> list[Any]:
        return connection.execute(query).fetchall()

    counts = dict(rows("select state, count(*) from incoming group by all"))
    done.added, done.unchanged = counts.get("added", 0), counts.get("unchanged", 0)
    done.new_names = rows("select how_many(new_name) from incoming")[0][0]
    if rows("select count(*) > count(distinct player_id) from new_ids")[0][0]:
        for path, line, deal, player in rows(_MERGED_IN_ONE_DEAL):
            cause, fix = f"two of its names were merged into {player}", "give one another name"
            done.problems.append(Problem("error", path, line, cause, fix, deal=deal))

    gone = rows("select deal, session, date, file, files from gone order by deal_id")
    if replace:
        done.replaced = counts.get("changed", 0)
        for deal, session, day, file, files in gone:
            others = listed(sorted(set(files) - {file}))
            also = f" ({others} had it too)" if others else ""
            done.removed.append(f"deal {deal} of {session_title(session, day)}, from {file}{also}")
        for session, day, file, count, _ in rows(_MOVED):
            title = session_title(session, day)
            done.moved.append(f"{counted(count, 'deal')} of {title}, from {file}")
        for file in sorted(staged.with_errors):
            cause, fix = "nothing is removed for a file that has errors", "mend them first"
            done.problems.append(Problem("warning", file, None, cause, fix))
    else:
        for path, line, deal, session in rows(_CHANGED):
            cause, fix = (
                f"it differs from the stored deal of {session}",
                "pass --replace if it is right",
            )
            done.problems.append(Problem("error", path, line, cause, fix, deal=deal))
        for session, day, _, count, path in rows(_MOVED):
            stored = f"{counted(count, 'deal')} stored under {session_title(session, day)}"
            cause = f"it now gives another date or session to {stored}, which would count twice"
            fix = "pass --replace to move them, or rename the file if it is another night"
            done.problems.append(Problem("error", path, None, cause, fix))
        for deal, _, _, file, _ in gone[:1]:
            cause = f"it no longer has {counted(len(gone), 'stored deal')}, such as deal {deal}"
            done.problems.append(Problem("warning", file, None, cause, "--replace removes them"))
    for file, session, day in rows("from lost order by all"):
        cause = f"it no longer has the session {session_title(session, day)}, which stays stored"
        fix = "if it should go, see 'scorepad remove'"
        done.problems.append(Problem("warning", file, None, cause, fix))
    for path, session, day, count in rows(_REPEATED_SESSIONS):
        cause = f"it repeats {counted(count, 'deal')} of the session {session_title(session, day)}"
        fix = "if that is the same night, it now counts twice: see 'scorepad remove'"
        done.problems.append(Problem("warning", path, None, cause, fix))
    for path, session in rows("from ledgers_beside_deals order by all"):
        cause = f"the night {session} is now stored as a ledger and as deals, and so counts twice"
        fix = "if they are the same game, see 'scorepad remove'"
        done.problems.append(Problem("warning", path, None, cause, fix))


def _write_deals(connection: Connection, staged: Staged, done: Imported) -> None:
    # Ids give the order of play, so the deals after one that was put in before them get new ids.
    connection.execute("""
        create temporary table written as
        select *, if(old_id is null or displaced, last_id + 1 + number, old_id) as deal_id
        from (
            select *, (select coalesce(max(deal_id), 0) from stored.deals) as last_id,
                coalesce(number > first_added, false) as displaced
            from incoming left join (
                select session_id, file, min(number) as first_added from incoming
                where state = 'added' group by all
            ) using (session_id, file)
        )
        where state <> 'unchanged' or displaced;
        update stored.deals set files = incoming.files
        from incoming where new_name and old_id = deal_id
    """)
    doomed = "select old_id from written where old_id is not null"
    if done.removed:
        doomed += " union select deal_id from gone"
    if done.moved:
        doomed += " union select deal_id from moved"
    editing.delete_deals(connection, doomed)
    # A column that only some games have is missing from an import without such deals.
    stored = {row[0] for row in connection.execute("describe stored.deals").fetchall()}
    given = {row[0] for row in connection.execute("describe written").fetchall()}
    columns = ", ".join(f'"{name}"' for name in sorted(stored & given - {"file"}))
    connection.execute(f"""
        insert into stored.deals by name
        select {columns}, coalesce(old_file, file) as file from written order by deal_id
    """)
    for name in sorted(set(staged.tables) - {"deals"}):
        staged_only, ids, joins = "number, who", "ours.player_id", ""
        if "whom" in staged.tables[name][0].column_names:
            staged_only += ", whom"
            ids += ", theirs.player_id as opponent_id"
            joins = "join new_ids as theirs on theirs.who = whom"
        connection.execute(f"""
            insert into stored.{name} by name
            select new.* exclude ({staged_only}), deal_id, {ids}
            from new_{name} as new
            join (select number, deal_id from written) using (number)
            join new_ids as ours on ours.who = new.who {joins}
        """)
    if done.replaced or done.removed or done.moved:
        editing.forget_the_unused(connection)
