"""Bringing staged deals into the database, all or nothing."""

from dataclasses import dataclass, field
from typing import Any

import pyarrow as pa
from duckdb import DuckDBPyConnection as Connection

from scorepad.schemas import results
from scorepad.schemas.deals import to_date
from scorepad.schemas.errors import counted, listed
from scorepad.schemas.names import player_key, session_key
from scorepad.schemas.problems import Problem
from scorepad.store import editing
from scorepad.store.editing import session_title
from scorepad.store.payments import PaymentChanges, change_payments
from scorepad.store.sql_files import sql_file
from scorepad.store.staging import NO_FILE, Staged

_TEXT, _NUMBER = pa.string(), pa.int64()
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
    players = _add_players(connection, staged)
    _add_sessions(connection, staged)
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


def _register(
    connection: Connection, name: str, rows: list[tuple[object, ...]], **kinds: pa.DataType
) -> None:
    records = (dict(zip(kinds, row, strict=True)) for row in rows)
    connection.register(name, results.from_rows(pa.schema(kinds), records))


def _add_players(connection: Connection, staged: Staged) -> dict[str, int]:
    """Each name's id. A spelling that was merged has the id of the player whom it means."""
    ids = dict(connection.execute("select key, player_id from stored.spellings").fetchall())
    paying = (name for _, paid in staged.payments for name in (paid.payer, paid.payee))
    names, last = list(dict.fromkeys([*staged.names, *paying])), max(ids.values(), default=0)
    fresh = [name for name in names if player_key(name) not in ids]
    new: list[tuple[object, ...]] = [
        (last + n, name, player_key(name)) for n, name in enumerate(fresh, 1)
    ]
    ids |= {key: player_id for player_id, _, key in new}
    _register(connection, "new_players", new, player_id=_NUMBER, player=_TEXT, key=_TEXT)
    connection.execute("""
        insert into stored.players from new_players;
        insert into stored.spellings select key, player_id from new_players
    """)
    known: list[tuple[object, ...]] = [(who, ids[player_key(n)]) for n, who in staged.names.items()]
    _register(connection, "new_ids", known, who=pa.int32(), player_id=pa.int32())
    return {name: ids[player_key(name)] for name in names}


def _add_sessions(connection: Connection, staged: Staged) -> None:
    rows = {(session_key(p.session), p.session, to_date(p.date)): None for _, p in staged.payments}
    _register(connection, "paid_sessions", list(rows), key=_TEXT, session=_TEXT, date=pa.date32())
    of_deals = "union select session_key, session, date from new_deals" if staged.tables else ""
    connection.execute(f"""
        insert into stored.sessions
        select (select coalesce(max(session_id), 0) from stored.sessions)
            + row_number() over (order by date, key), key, session, date
        from (from paid_sessions {of_deals}) as new
        anti join stored.sessions as old
            on old.key = new.key and old.date is not distinct from new.date
    """)


def _match_deals(connection: Connection, staged: Staged, replace: bool, done: Imported) -> None:
    _register(
        connection, "unsure", [(file,) for file in staged.with_errors | {NO_FILE}], file=_TEXT
    )
    connection.execute(sql_file("match"))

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
    if done.replaced or done.removed:
        editing.forget_the_unused(connection)
