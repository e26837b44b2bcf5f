"""The log of changes, and taking the last one back.

A change keeps only the rows that it alters or deletes, whatever their columns are. The deals that
it adds are known by their ids, which are above all earlier ones.
"""

from datetime import datetime
from io import BytesIO

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from duckdb import DuckDBPyConnection as Connection

from scorepad import writing
from scorepad.schemas.arrays import to_arrow, unchunked
from scorepad.schemas.errors import ScorepadError
from scorepad.store.database import rows, value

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


class Change:
    """One transaction, which can be undone. Call `keep` before altering or deleting a deal."""

    def __init__(self, connection: Connection, dry_run: bool) -> None:
        self.connection, self._dry_run, self._steps = connection, dry_run, 0
        connection.begin()
        self._id = value(connection, "select coalesce(max(change_id), 0) + 1 from stored.changes")
        self.last_deal_id = value(connection, "select coalesce(max(deal_id), 0) from stored.deals")
        self._before = {table: self._read(f"from stored.{table}") for table in _SMALL_TABLES}

    def keep(self, table: str, deal_ids: str) -> None:
        """Remember a table's rows for the deals whose ids a query gives."""
        keys = self._read(f"select distinct deal_id from ({deal_ids}) order by all")
        old_rows = self._read(f"from stored.{table} where deal_id in ({deal_ids})")
        self._add_step(table, keys, old_rows)

    def delete_deals(self, deal_ids: str) -> int:
        """Delete the deals whose ids a query gives, and say how many there were."""
        self.connection.execute(f"create temp table doomed as from ({deal_ids}) as ids (deal_id)")
        count: int = value(self.connection, "select count(*) from doomed")
        for table in DEAL_TABLES if count else ():
            self.keep(table, "from doomed")
            self.connection.execute(f"delete from stored.{table} where deal_id in (from doomed)")
        return count

    def commit(self, command: str, detail: str) -> None:
        for table, key in _SMALL_TABLES.items():
            old = self._before[table]
            keys = _differing(old, self._read(f"from stored.{table}")).select([key])
            self._add_step(table, keys, old.filter(pc.is_in(old[key], unchunked(keys[key]))))
        self.connection.execute(
            "insert into stored.changes values (?, ?, ?, ?, ?)",
            [self._id, datetime.now(), command, detail, self.last_deal_id],
        )
        _finish(self.connection, self._dry_run)

    def _read(self, query: str) -> pa.Table:
        return self.connection.sql(query).to_arrow_table()

    def _add_step(self, table: str, keys: pa.Table, old_rows: pa.Table) -> None:
        if len(keys) and not self._dry_run:
            self._steps += 1
            self.connection.execute(
                "insert into stored.undo_steps values (?, ?, ?, ?, ?)",
                [self._id, self._steps, table, _packed(keys), _packed(old_rows)],
            )


def _differing(old: pa.Table, new: pa.Table) -> pa.Table:
    """The rows that only one of the two has."""
    both = pa.concat_tables([old, new])
    texts = list(map(repr, both.to_pylist()))
    shared = set(texts[: len(old)]) & set(texts[len(old) :])
    return both.filter(to_arrow(np.array([text not in shared for text in texts]), pa.bool_()))


def log(connection: Connection) -> pa.Table:
    """The changes that can be taken back, the latest first."""
    return connection.sql(_LOG).to_arrow_table()


def undo(connection: Connection, dry_run: bool) -> str:
    """Take back the latest change, and say what it was."""
    if not (latest := rows(connection, f"{_LOG} limit 1")):
        raise ScorepadError("there is nothing to undo: the database's log of changes is empty")
    change_id, time, command, detail = latest[0]
    of_change = f"where change_id = {change_id}"
    connection.begin()
    last_deal_id = value(connection, f"select last_deal_id from stored.changes {of_change}")
    for table in DEAL_TABLES:
        connection.execute(f"delete from stored.{table} where deal_id > ?", [last_deal_id])
    steps = f"select table_name, keys, old_rows from stored.undo_steps {of_change}"
    for table, keys, old_rows in rows(connection, f"{steps} order by step desc"):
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
    return f"Took back the {command} made at {time}:\n  {detail}"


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
