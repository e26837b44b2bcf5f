"""Python rows as a table that SQL can read."""

from collections.abc import Iterable, Sequence

import pyarrow as pa
from duckdb import DuckDBPyConnection as Connection

from scorepad.schemas import results

TEXT, NUMBER, DATE = pa.string(), pa.int32(), pa.date32()


def register(
    connection: Connection, name: str, rows: Iterable[Sequence[object]], **kinds: pa.DataType
) -> None:
    """`kinds` gives each column's name and type."""
    records = (dict(zip(kinds, row, strict=True)) for row in rows)
    connection.register(name, results.from_rows(pa.schema(kinds), records))
