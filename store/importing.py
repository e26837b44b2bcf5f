"""Bringing staged deals into the database, all or nothing."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import pyarrow as pa
from duckdb import DuckDBPyConnection as Connection

from scorepad.pipeline.batches import Batch
from scorepad.schemas.deals import to_date
from scorepad.schemas.errors import counted, listed_briefly
from scorepad.schemas.names import session_key
from scorepad.schemas.problems import Problem
from scorepad.store import database, editing, notices
from scorepad.store.database import DATE, TEXT, register
from scorepad.store.journal import Change
from scorepad.store.lookups import register_named_days
from scorepad.store.matching import DealChanges, match_deals
from scorepad.store.notices import NoticeChanges
from scorepad.store.payments import PaymentChanges, change_payments
from scorepad.store.players import add_merges, add_players, mistyped_newcomers, stored_names
from scorepad.store.sql_files import sql_file
from scorepad.store.staging import StagedDeals, stage


@dataclass
class ImportResult:
    """What an import did, or would have done had it not been refused."""

    deals: DealChanges
    payments: PaymentChanges
    problems: list[Problem]
    notices: NoticeChanges = field(default_factory=NoticeChanges)

    @property
    def counts(self) -> dict[str, int]:
        """The first four count deals."""
        return {
            "added": self.deals.added,
            "unchanged": self.deals.unchanged,
            "replaced": self.deals.replaced,
            "removed": len(self.deals.removed),
            "payments_added": self.payments.added,
            "payments_removed": len(self.payments.removed),
        }

    @property
    def refused(self) -> bool:
        return any(problem.level != "warning" for problem in self.problems)


def import_deals(change: Change, staged: StagedDeals, replace: bool = False) -> ImportResult:
    """The change is abandoned where something is refused, or nothing is new."""
    done = _bring_in(change, staged, replace)
    if done.refused or not (done.deals.count or done.payments.count or done.notices.is_changed):
        change.abandon()
    else:
        change.commit("import", _summary(staged, done))
    return done


def database_of(batches: Iterable[Batch]) -> Connection:
    """A new database in memory that holds these deals."""
    connection = database.in_memory()
    with database.reopened(connection) as filling:
        _fill(filling, stage(batches))
    return connection


def _fill(connection: Connection, staged: StagedDeals) -> None:
    """A new database has nothing to match, and needs no log."""
    connection.begin()
    _register(connection, staged)
    players, _ = add_players(connection, staged)
    _add_sessions(connection, staged)
    change_payments(connection, staged, players, replace=False)
    if staged.tables:
        connection.execute(sql_file("import_steps/match"))
        _number_deals(connection)
        _insert_deals(connection, staged)
    if staged.noted:
        notices.add(connection, dict.fromkeys(notices.notices_of(connection, staged)))
    connection.commit()


def _register(connection: Connection, staged: StagedDeals) -> None:
    for name, parts in staged.tables.items():
        connection.register(f"new_{name}", pa.concat_tables(parts, promote_options="default"))


def _add_sessions(connection: Connection, staged: StagedDeals) -> None:
    rows = {(session_key(p.session), p.session, to_date(p.date)): None for _, p in staged.payments}
    register(connection, "paid_sessions", rows, key=TEXT, session=TEXT, date=DATE)
    of_deals = "union select session_key, session, date from new_deals" if staged.tables else ""
    connection.execute(f"""
        insert into stored.sessions
        select (select coalesce(max(session_id), 0) from stored.sessions)
            + row_number() over (order by date, key), key, session, date
        from (from paid_sessions {of_deals}) as new
        anti join stored.sessions as old
            on old.key = new.key and old.date is not distinct from new.date
    """)
    register_named_days(connection)


def _bring_in(change: Change, staged: StagedDeals, replace: bool) -> ImportResult:
    connection = change.connection
    _register(connection, staged)
    regulars = stored_names(connection)
    players, problems = add_players(connection, staged)
    if staged.merges:
        problems += add_merges(connection, staged)
    _add_sessions(connection, staged)
    deals = match_deals(connection, staged, replace) if staged.tables else DealChanges()
    payments = change_payments(connection, staged, players, replace)
    problems += mistyped_newcomers(connection, staged, regulars)
    problems += deals.problems + payments.problems
    judged = [each.judged(staged.allowed.get(each.file, frozenset())) for each in problems]
    done = ImportResult(deals, payments, judged)
    if done.refused:
        return done
    corrects = bool(deals.replaced or deals.removed or deals.moved or payments.removed)
    corrects |= replace and payments.added > 0
    done.notices = notices.change_notices(connection, staged, judged, replace, corrects)
    done.problems += done.notices.problems
    if deals.count:
        _number_deals(connection)
        _change_stored_deals(change, deals)
        _insert_deals(connection, staged)
    if corrects or done.notices.is_changed:
        editing.forget_the_unused(connection)
    return done


def _summary(staged: StagedDeals, done: ImportResult) -> str:
    deals, payments = done.deals, done.payments
    counts = [
        (deals.added, "deal", "added"),
        (deals.replaced, "deal", "replaced"),
        (len(deals.removed), "deal", "removed"),
        (len(deals.moved), "session", "moved"),
        (deals.timed, "deal", "given a time"),
        (payments.added, "payment", "added"),
        (len(payments.removed), "payment", "removed"),
        (sum(each.is_of_a_lost_deal for each in done.notices.added), "deal", "left out"),
    ]
    what = ", ".join(f"{counted(count, noun)} {verb}" for count, noun, verb in counts if count)
    return f"{listed_briefly(list(staged.files), 2)}: {what or 'nothing new but the file'}"


def _number_deals(connection: Connection) -> None:
    """Makes the table `written`: the deals that are to be stored, each with its id."""
    # Ids give the order of play, so the deals after one that was put in before them get new ids.
    connection.execute("""
        create temporary table written as
        select * replace (if(state = 'unchanged', coalesce(time, old_time), time) as time),
            if(old_id is null or displaced, last_id + 1 + number, old_id) as deal_id
        from (
            select *, (select coalesce(max(deal_id), 0) from stored.deals) as last_id,
                coalesce(number > first_added, false) as displaced
            from incoming left join (
                select session_id, file, min(number) as first_added from incoming
                where state = 'added' group by all
            ) using (session_id, file)
        )
        where state <> 'unchanged' or displaced
    """)


def _change_stored_deals(change: Change, done: DealChanges) -> None:
    """Gives them their new file names and times, and deletes those that make way."""
    connection = change.connection
    if done.new_names:
        change.keep("deals", "select old_id as deal_id from incoming where new_name")
        connection.execute("""
            update stored.deals set files = incoming.files
            from incoming where new_name and old_id = deal_id
        """)
    if done.timed:
        change.keep("deals", "select deal_id from timed")
        connection.execute("""
            update stored.deals set time = timed.time from timed where timed.deal_id = deals.deal_id
        """)
    doomed = "select old_id from written where old_id is not null"
    if done.removed:
        doomed += " union select deal_id from gone"
    if done.moved:
        doomed += " union select deal_id from moved"
    change.delete_deals(doomed)


def _insert_deals(connection: Connection, staged: StagedDeals) -> None:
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
