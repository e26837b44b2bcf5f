"""Bringing staged deals into the database, all or nothing."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection as Connection

from scorepad.pipeline.batches import ScoredBatch
from scorepad.schemas import results
from scorepad.schemas.arrays import numbers_of, to_arrow
from scorepad.schemas.errors import counted, listed_briefly
from scorepad.schemas.problems import Problem
from scorepad.store import database, editing, notices
from scorepad.store.database import insert, rows
from scorepad.store.journal import Change
from scorepad.store.lookups import add_sessions, make_calendar, session_of
from scorepad.store.matching import GAINS_A_TIME, ImportTally, match_deals, other_currency
from scorepad.store.payments import change_payments
from scorepad.store.players import add_merges, add_players, mistyped_newcomers
from scorepad.store.staging import StagedDeals, stage

_NO_DEALS = """
    create temporary view new_deals as
    select * exclude (deal_id, session_id, files), 0 as number, '' as session_key, '' as session,
        null::date as date, '' as path, '' as part
    from stored.deals where false;
    create temporary view new_seats as select 0 as number, 0 as player_id where false
"""
# `written` has the deals that are to be stored, each with its id. Ids give the order of play, so
# the deals after one that was put in before them get new ids.
_WRITTEN = """
    create temporary table written as
    select * replace (
            if(state = 'unchanged', coalesce(time, old_time), time) as time,
            coalesce(old_file, file) as file
        ),
        if(old_id is null or displaced, {last_id} + 1 + number, old_id) as deal_id
    from (
        select *, coalesce(number > first_added, false) as displaced
        from incoming left join (
            select session_id, file, min(number) as first_added from incoming
            where state = 'added' group by all
        ) using (session_id, file)
    )
    where state <> 'unchanged' or displaced
"""
_ALL_ARE_WRITTEN = """
    create temporary table written as
    select new.*, session_id, [file] as files, number + 1 as deal_id
    from new_deals as new
    join stored.sessions as own on key = session_key and own.date is not distinct from new.date
"""


class ImportResult(NamedTuple):
    """What an import did, or would have done had it not been refused."""

    deals: ImportTally
    payments: ImportTally
    problems: list[Problem]

    @property
    def counts(self) -> dict[str, int]:
        """The first four count deals."""
        deals, payments = self.deals, self.payments
        of_deals = deals.added, deals.unchanged, deals.replaced, len(deals.removed)
        counts = *of_deals, payments.added, len(payments.removed)
        return dict(zip(results.IMPORTED.names, counts, strict=True))

    @property
    def errors(self) -> list[Problem]:
        """With any of these, which include the doubts, it is refused."""
        return [problem for problem in self.problems if problem.level != "warning"]


def import_deals(change: Change, staged: StagedDeals, replace: bool) -> ImportResult:
    """Nothing is committed where something is refused, or nothing is new."""
    connection = change.connection
    regulars = dict(rows(connection, "select player_id, player from stored.players"))
    players, problems = add_players(connection, staged)
    _offer(connection, staged, players)
    problems += add_merges(connection, staged)
    make_calendar(connection)
    deals = match_deals(connection, staged, players, replace)
    payments = change_payments(connection, staged, players, deals.moves, replace)
    problems += mistyped_newcomers(connection, staged, players, regulars)
    problems += deals.problems + payments.problems
    if deals.count or payments.added:
        problems += other_currency(connection, staged)
    judged = [each.judged(staged.allowed.get(each.file, frozenset())) for each in problems]
    done = ImportResult(deals, payments, judged)
    if done.errors:
        return done

    corrections = deals.replaced, deals.removed, deals.moved, payments.removed, payments.added
    corrects = replace and any(corrections)
    noticed = notices.change_notices(connection, staged, judged, deals.moves, replace, corrects)
    done.problems.extend(noticed.problems)
    if deals.count:
        connection.execute(_WRITTEN.format(last_id=change.last_deal_id))
        _change_stored_deals(change, deals)
        _insert_deals(connection, staged)
    if corrects or noticed.is_changed:
        editing.forget_the_unused(connection)
    if deals.count or payments.count or noticed.is_changed:
        change.commit("import", _summary(staged, done, noticed.deals_left_out))
    else:
        connection.rollback()
    return done


def database_of(batches: Iterable[ScoredBatch]) -> Connection:
    """A new database in memory that holds these deals. It has nothing to match, and no log."""
    staged, memory = stage(batches), database.in_memory()
    with database.reopened(memory) as connection:
        connection.begin()
        players, _ = add_players(connection, staged)
        _offer(connection, staged, players)
        change_payments(connection, staged, players, moves={}, replace=False)
        if staged.tables:
            connection.execute(_ALL_ARE_WRITTEN)
            _insert_deals(connection, staged)
        insert(connection, "stored.notices", notices.notices_of(connection, staged))
        connection.commit()
    return memory


def _offer(connection: Connection, staged: StagedDeals, players: dict[str, int]) -> None:
    """Offer the staged tables to SQL as `new_deals` and so on, and store their new sessions."""
    ids = np.array([players[name] for name in staged.names], np.int32)
    for name, parts in staged.tables.items():
        table = pa.concat_tables(parts, promote_options="default")
        for place, column in enumerate(table.column_names):
            if column in ("player_id", "opponent_id"):
                table = table.set_column(place, column, to_arrow(ids[numbers_of(table[column])]))
        connection.register(f"new_{name}", table)
    if not staged.tables:
        connection.execute(_NO_DEALS)
    of_deals = rows(connection, "select distinct session, date from new_deals")
    add_sessions(connection, [*of_deals, *(session_of(paid) for _, paid in staged.payments)])


def _change_stored_deals(change: Change, deals: ImportTally) -> None:
    """Gives them their new file names, currencies and times, and deletes those that make way."""
    if deals.updated or deals.timed:
        gaining = f"from incoming where (is_updated or {GAINS_A_TIME})"
        change.keep("deals", f"select old_id as deal_id {gaining}")
        change.connection.execute(f"""
            update stored.deals set files = incoming.files, currency = incoming.currency,
                time = coalesce(old_time, incoming.time)
            {gaining} and old_id = deal_id
        """)
    doomed = "select old_id from written where old_id is not null union select deal_id from moved"
    change.delete_deals(doomed + (" union select deal_id from gone" if deals.removed else ""))


def _insert_deals(connection: Connection, staged: StagedDeals) -> None:
    # A column that only some games have is missing from an import without such deals.
    stored, given = (connection.sql(f"from {name}").columns for name in ("stored.deals", "written"))
    columns = ", ".join(f'"{name}"' for name in stored if name in given)
    connection.execute(
        f"insert into stored.deals by name select {columns} from written order by deal_id"
    )
    for name in sorted(set(staged.tables) - {"deals"}):
        connection.execute(f"""
            insert into stored.{name} by name select * exclude (number)
            from new_{name} join (select number, deal_id from written) using (number)
        """)


def _summary(staged: StagedDeals, done: ImportResult, deals_left_out: int) -> str:
    deals, payments = done.deals, done.payments
    counts = [
        (deals.added, "deal", "added"),
        (deals.replaced, "deal", "replaced"),
        (len(deals.removed), "deal", "removed"),
        (len(deals.moved), "session", "moved"),
        (deals.timed, "deal", "given a time"),
        (payments.added, "payment", "added"),
        (len(payments.removed), "payment", "removed"),
        (deals_left_out, "deal", "left out"),
    ]
    what = ", ".join(f"{counted(count, noun)} {verb}" for count, noun, verb in counts if count)
    # The problems of a whole run come last, in a batch of no file.
    files = [file for file in staged.files if file]
    return f"{listed_briefly(files, 2)}: {what or 'nothing new but the file'}"
