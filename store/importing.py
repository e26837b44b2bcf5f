"""Bringing staged deals into the database, all or nothing."""

from dataclasses import dataclass, field

import pyarrow as pa
from duckdb import DuckDBPyConnection as Connection

from scorepad.schemas import results
from scorepad.schemas.deals import to_date
from scorepad.schemas.errors import counted
from scorepad.schemas.names import player_key, session_key
from scorepad.schemas.problems import Problem
from scorepad.store import editing
from scorepad.store.payments import PaymentChanges, change_payments
from scorepad.store.sql_files import sql_file
from scorepad.store.staging import NO_FILE, Staged

_TEXT, _NUMBER = pa.string(), pa.int64()


@dataclass
class Imported:
    added: int = 0
    unchanged: int = 0
    replaced: int = 0
    removed: list[str] = field(default_factory=list)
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
    changes = done.added + done.replaced + len(done.removed) + done.payments.count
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
    unread: list[tuple[object, ...]] = [(file, p.deal) for file, p in staged.errors if p.deal]
    _register(connection, "unread", unread, file=_TEXT, deal=_TEXT)
    connection.execute(sql_file("match").replace("$no_file", f"'{NO_FILE}'"))
    counts = dict(
        connection.execute("select state, count(*) from incoming group by all").fetchall()
    )
    done.added, done.unchanged = counts.get("added", 0), counts.get("unchanged", 0)

    def tell(level: str, query: str, fix: str) -> None:
        for file, line, deal, cause in connection.execute(query).fetchall():
            done.problems.append(Problem(level, file, line, cause, fix, deal=deal))  # type: ignore[arg-type]

    if (
        len(set(staged.names.values()))
        > connection.sql("select distinct player_id from new_ids").shape[0]
    ):
        query = """
            select path, line, deal, 'two of its names were merged into ' || any_value(player)
            from new_seats join new_ids using (who) join stored.players using (player_id)
            join incoming using (number)
            group by number, path, line, deal, player_id having count(*) > 1 order by number
        """
        tell("error", query, "if they are two people, give one another name")
    gone = connection.execute(
        "select deal, session, date, file from gone order by deal_id"
    ).fetchall()
    if replace:
        done.replaced = counts.get("changed", 0)
        done.removed = [
            f"deal {d} of {editing.session_title(s, day)}, from {f}" for d, s, day, f in gone
        ]
    else:
        query = """
            select path, line, deal, 'it differs from the stored deal of ' || session
            from incoming where state = 'changed'
            union all
            select path, new.line, new.deal, 'it is stored already, in the session ' || gone.session
                || coalesce(' of ' || gone.date, '')
            from gone join incoming as new on new.number = gone.moved_to
            order by all
        """
        tell("error", query, "pass --replace if the file is right")
        if gone and not done.refused:
            cause = (
                f"{counted(len(gone), 'stored deal')} from this file, such as deal {gone[0][0]}, "
            )
            cause += "is no longer in it" if len(gone) == 1 else "are no longer in it"
            done.problems.append(
                Problem("warning", gone[0][3], None, cause, "--replace removes them")
            )
    query = """
        select any_value(path), null, null,
            'it repeats every result of the stored session ' || old.session
            || coalesce(' of ' || old.date, '')
        from twins join incoming using (number) join stored.sessions as old
            on old.session_id = twins.session_id
        where not has_cards
        group by old.session_id, old.session, old.date
        having count(distinct twins.deal_id)
            = (select count(*) from stored.deals as d where d.session_id = old.session_id)
    """
    tell("warning", query, "if it is the same night, take that one out with 'scorepad remove'")


def _write_deals(connection: Connection, staged: Staged, done: Imported) -> None:
    if done.replaced or done.removed:
        doomed = (
            "select deal_id from incoming where state = 'changed' union select deal_id from gone"
        )
        editing.delete_deals(connection, doomed)
    connection.execute("""
        create temporary table written as from incoming where state <> 'unchanged';
        insert into stored.deals by name
        select * exclude (number, state, path, session, session_key, date) from written
        order by deal_id
    """)
    for name in sorted(set(staged.tables) - {"deals"}):
        opponent = "join new_ids as theirs on theirs.who = whom" if name == "pairs" else ""
        connection.execute(f"""
            insert into stored.{name} by name
            select new.* exclude (number, who {", whom" * bool(opponent)}), deal_id, ours.player_id
                {", theirs.player_id as opponent_id" * bool(opponent)}
            from new_{name} as new
            join (select number, deal_id from written) using (number)
            join new_ids as ours on ours.who = new.who {opponent}
        """)
    if done.replaced or done.removed:
        editing.forget_the_unused(connection)
