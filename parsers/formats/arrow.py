"""Tables whose cells have types: Parquet, Arrow files and Arrow in memory. Each is read as text."""

import datetime
import math
from collections.abc import Iterable, Iterator
from decimal import Decimal
from itertools import chain
from typing import IO, Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from scorepad.parsers.deals.raw import RawDeals
from scorepad.parsers.options import Origin, Reading
from scorepad.parsers.tables.headers import find_header
from scorepad.parsers.tables.rows import Chunk
from scorepad.parsers.tables.table import read_table
from scorepad.schemas import arrays
from scorepad.schemas.errors import UnreadableFile, listed, quoted
from scorepad.schemas.money import value_text


def cell_text(value: Any) -> str:
    """A typed cell as a user would have typed it.

    >>> [cell_text(value) for value in (99853.0, 0.1 + 0.2, True, None)]
    ['99853', '0.3', 'true', '']
    """
    if isinstance(value, str):
        return value
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return ""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        # A spreadsheet's sums carry noise beyond the 15 digits that it shows.
        value = round(float(f"{value:.15g}"), 9) + 0.0
        return str(int(value)) if value.is_integer() else value_text(value)
    if isinstance(value, datetime.date):
        return value.isoformat()[:10]
    if isinstance(value, list):
        return " ".join(map(cell_text, value))
    return value_text(value)


def column_text(column: pa.Array) -> pa.Array:
    kind, types = column.type, pa.types
    if types.is_dictionary(kind):
        return column_text(column.dictionary_decode())
    if types.is_timestamp(kind):
        column = pc.cast(column, pa.date32())
    elif types.is_floating(kind) or (types.is_decimal(kind) and kind.scale > 2):
        # By way of its shortest text, which a 32-bit 0.1 shares with a 64-bit one.
        number = float if types.is_floating(kind) else _decimal
        texts = arrays.Words.of(arrays.fill_nulls(pc.cast(column, pa.string())))
        words = [cell_text(number(word)) if word else "" for word in texts.words]
        return arrays.take(arrays.strings(words), texts.codes)
    try:
        return arrays.fill_nulls(pc.cast(column, pa.string()))
    except (pa.ArrowNotImplementedError, pa.ArrowInvalid):
        return arrays.strings([cell_text(value) for value in column.to_pylist()])


def _decimal(text: str) -> Decimal:
    return Decimal(f"{Decimal(text).normalize():f}")


def read_chunks(
    reading: Reading, origin: Origin, header: list[str], chunks: Iterator[Chunk]
) -> Iterator[RawDeals]:
    """A table whose header is known."""
    first = next(chunks, None)
    if first is None:
        return
    sample = zip(*(column[:20].to_pylist() for column in first.columns), strict=True)
    found = find_header(origin.file, [header, *sample], reading.options.columns)
    if not found or found[0]:
        names = listed([quoted(name) for name in header[:8]])
        fix = "name ours with --column THEIRS=OURS: deal, player and the game's own"
        raise UnreadableFile(origin.file, f"its columns {names} make no table of deals", fix)
    origin = origin._replace(whole=origin.whole or found[1].wide)
    yield from read_table(reading, origin, found[1], chain([first], chunks))


def read_batches(
    reading: Reading, origin: Origin, names: list[str], rows: int, batches: Iterable[pa.RecordBatch]
) -> Iterator[RawDeals]:
    """Problems give a row's number, from 1, as its line."""

    def chunks() -> Iterator[Chunk]:
        line = 1
        for batch in batches:
            if len(batch):
                lines = np.arange(line, line + len(batch), dtype=np.int32)
                yield Chunk([column_text(column) for column in batch.columns], lines)
                line += len(batch)

    whole = reading.whole_files or rows <= reading.options.batch_rows
    return read_chunks(reading, origin._replace(whole=whole), names, chunks())


def read_arrow(reading: Reading, origin: Origin, table: pa.Table) -> Iterator[RawDeals]:
    table.validate(full=True)
    size = reading.options.batch_rows
    parts = (table.slice(at, size).combine_chunks() for at in range(0, len(table), size))
    batches = (batch for part in parts for batch in part.to_batches())
    return read_batches(reading, origin, table.column_names, len(table), batches)


def read_parquet(reading: Reading, origin: Origin, stream: IO[bytes]) -> Iterator[RawDeals]:
    import pyarrow.parquet as parquet

    def checked(batch: pa.RecordBatch) -> pa.RecordBatch:
        batch.validate(full=True)
        return batch

    file = parquet.ParquetFile(stream, pre_buffer=False)
    batches = map(checked, file.iter_batches(reading.options.batch_rows, use_threads=False))
    return read_batches(reading, origin, file.schema_arrow.names, file.metadata.num_rows, batches)
