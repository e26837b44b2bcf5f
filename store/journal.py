"""The log of changes, and taking the last one back.

A change keeps only the rows that it alters or deletes, whatever their columns are. The deals that
it adds are known by their ids, which are above all earlier ones.
"""

from datetime import datetime
from io import BytesIO
from typing import NamedTuple

import pyarrow as pa
from duckdb import DuckDBPyConnection as Connection

from scorepad import writing
from scorepad.schemas.errors import ScorepadError

DEAL_TABLES = ("seats", "pairs", "pots", "actions", "deals")
_SMALL_TABLES = {
    "players": "player_id",
    "spellings": "key",
    "sessions": "session_id",
    "payments": "payment_id",
    "notices": "session_id",
}
"""With the column by which their rows are put back. These are compared whole, before and after."""
_LOG = """
    select change_id as change, strftime(made_at, '%Y-%m-%d %H:%M') as time, command, detail
    from stored.changes order by change_id desc
"""


class LogEntry(NamedTuple):
    """A change, as `log` lists it."""

    command: str
    detail: str
    time: str


class Change:
    """One transaction, which can be undone. Call `keep` before altering or deleting a deal."""

    def __init__(self, connection: Connection, dry_run: bool = False) -> None:
        self.connection, self._dry_run, self._steps = connection, dry_run, 0
        connection.begin()
        self._id, self._last_deal_id = connection.execute("""
            select (select coalesce(max(change_id), 0) + 1 from stored.changes),
                (select coalesce(max(deal_id), 0) from stored.deals)
        """).fetchall()[0]
        for table in _SMALL_TABLES:
            connection.execute(
                f"create or replace temp table {table}_before as from stored.{table}"
            )

    def keep(self, table: str, deal_ids: str) -> None:
        """Remember a table's rows for the deals whose ids a query gives."""
        self._add_step(table, f"stored.{table}", f"select distinct deal_id from ({deal_ids})")

    def delete_deals(self, deal_ids: str) -> int:
        """Delete the deals whose ids a query gives, and say how many there were."""
        execute = self.connection.execute
        execute(f"create or replace temp table doomed as from ({deal_ids}) as ids (deal_id)")
        count = int(execute("select count(distinct deal_id) from doomed").fetchall()[0][0])
        for table in DEAL_TABLES if count else ():
            self.keep(table, "from doomed")
            execute(f"delete from stored.{table} where deal_id in (from doomed)")
        return count

    def commit(self, command: str, detail: str) -> None:
        for table, key in _SMALL_TABLES.items():
            old, new = f"from {table}_before", f"from stored.{table}"
            differing = f"({old} except {new}) union all ({new} except {old})"
            self._add_step(table, f"{table}_before", f"select distinct {key} from ({differing})")
        self.connection.execute(
            "insert into stored.changes values (?, ?, ?, ?, ?)",
            [self._id, datetime.now(), command, detail, self._last_deal_id],
        )
        _finish(self.connection, self._dry_run)

    def abandon(self) -> None:
        self.connection.rollback()

    def _add_step(self, table: str, source: str, keys_query: str) -> None:
        keys = self.connection.sql(f"{keys_query} order by all").to_arrow_table()
        if not len(keys) or self._dry_run:
            return
        key = keys.column_names[0]
        old_rows = self.connection.sql(f"from {source} where {key} in ({keys_query})")
        self._steps += 1
        self.connection.execute(
            "insert into stored.undo_steps values (?, ?, ?, ?, ?)",
            [self._id, self._steps, table, _packed(keys), _packed(old_rows.to_arrow_table())],
        )


def log(connection: Connection) -> pa.Table:
    """The changes that can be taken back, the latest first."""
    return connection.sql(_LOG).to_arrow_table()


def undo(connection: Connection, dry_run: bool = False) -> LogEntry:
    """Take back the latest change, and say what it was."""
    latest = connection.execute(f"{_LOG} limit 1").fetchall()
    if not latest:
        raise ScorepadError("there is nothing to undo: the database's log of changes is empty")
    change_id, time, command, detail = latest[0]
    of_change = f"where change_id = {change_id}"
    connection.begin()
    for table in DEAL_TABLES:
        connection.execute(f"""
            delete from stored.{table}
            where deal_id > (select last_deal_id from stored.changes {of_change})
        """)
    steps = f"select table_name, keys, old_rows from stored.undo_steps {of_change}"
    for table, keys, old_rows in connection.execute(f"{steps} order by step desc").fetchall():
        if table not in DEAL_TABLES and table not in _SMALL_TABLES:
            raise ScorepadError("the database's log is damaged, so nothing can be undone")
        connection.register("undone_keys", _unpacked(keys))
        connection.register("old_rows", _unpacked(old_rows))
        connection.execute(f"""
            delete from stored.{table}
            where {_SMALL_TABLES.get(table, "deal_id")} in (from undone_keys);
            insert into stored.{table} by name from old_rows
        """)
    connection.execute(f"delete from stored.undo_steps {of_change}")
    connection.execute(f"delete from stored.changes {of_change}")
    _finish(connection, dry_run)
    return LogEntry(command, detail, time)


def _finish(connection: Connection, dry_run: bool) -> None:
    if dry_run:
        connection.rollback()
        return
    with writing.publishing:
        connection.commit()
        # No change goes to a write-ahead log, so this is what stores it.
        connection.execute("checkpoint")
        writing.committed.set()


def _packed(table: pa.Table) -> bytes:
    import pyarrow.parquet as parquet

    parquet.write_table(table, buffer := BytesIO(), compression="zstd")
    return buffer.getvalue()


def _unpacked(blob: bytes) -> pa.Table:
    import pyarrow.parquet as parquet

    return parquet.ParquetFile(pa.BufferReader(blob)).read()
