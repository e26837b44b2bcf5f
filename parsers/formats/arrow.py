"""Tables whose cells have types: Parquet, Arrow files and Arrow in memory. Each is read as text."""

from collections.abc import Callable, Collection, Iterable, Iterator
from decimal import Decimal
from typing import IO

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from scorepad.parsers.formats.records import Record, records_table
from scorepad.parsers.formats.table import SAMPLE_ROWS, Chunk, Row, Table, cell_text
from scorepad.schemas import arrays


def column_text(column: pa.Array, as_date: bool = False) -> pa.Array:
    kind, types = column.type, pa.types
    if types.is_dictionary(kind):
        return arrays.fill_nulls(column_text(column.dictionary, as_date).take(column.indices))
    if types.is_timestamp(kind) and as_date:
        column = pc.cast(column, pa.date32())
    elif types.is_timestamp(kind):
        # A midnight is a plain date. Neither a zero fraction nor the zone is anyone's concern.
        texts = arrays.fill_nulls(pc.cast(column, pa.string()))
        return pc.replace_substring_regex(
            texts, r"( 00:00:00)?(\.0+)?(Z|[+-]\d{4})?$", "", max_replacements=1
        )
    elif types.is_floating(kind) or (types.is_decimal(kind) and kind.scale > 2):
        # It goes by way of its shortest text, which a 32-bit 0.1 shares with a 64-bit one.
        number = float if types.is_floating(kind) else _decimal
        distinct = arrays.Words.of(arrays.fill_nulls(pc.cast(column, pa.string())))
        words = [cell_text(number(word)) if word else "" for word in distinct.words]
        return arrays.take(arrays.strings(words), distinct.codes)
    try:
        return arrays.fill_nulls(pc.cast(column, pa.string()))
    except (pa.ArrowNotImplementedError, pa.ArrowInvalid):
        return arrays.strings([cell_text(value) for value in column.to_pylist()])


def _decimal(text: str) -> Decimal:
    return Decimal(f"{Decimal(text).normalize():f}")


def batches_table(
    file: str, schema: pa.Schema, batches: Callable[[int], Iterable[pa.RecordBatch]], size: int
) -> Table:
    """`batches` gives the rows from the start, so many at a time. A row's line is its number."""
    if any(_holds_records(field.type) for field in schema):
        rows = (row for batch in batches(size) for row in batch.to_pylist())
        return records_table(file, [Record(row, line) for line, row in enumerate(rows, 1)])

    def chunks(rows: int, as_dates: Collection[int]) -> Iterator[Chunk]:
        line = 1
        for batch in batches(rows):
            if len(batch):
                batch.validate(full=True)
                columns = [column_text(each, n in as_dates) for n, each in enumerate(batch.columns)]
                yield Chunk(columns, np.arange(line, line + len(batch), dtype=np.int32))
                line += len(batch)

    first = next(chunks(SAMPLE_ROWS, ()), None)
    head = [Row(0, schema.names), *(first.rows() if first else [])]
    return Table(file, head, lambda _, as_dates: chunks(size, as_dates), has_header=True)


def _holds_records(kind: pa.DataType) -> bool:
    is_list = pa.types.is_list(kind) or pa.types.is_large_list(kind)
    return is_list and pa.types.is_struct(kind.value_type)


def arrow_table(file: str, table: pa.Table, size: int) -> Table:
    def batches(rows: int) -> Iterator[pa.RecordBatch]:
        for at in range(0, len(table), rows):
            yield from table.slice(at, rows).combine_chunks().to_batches()

    table.validate(full=True)
    return batches_table(file, table.schema, batches, size)


def parquet_table(file: str, stream: IO[bytes], size: int) -> Table:
    import pyarrow.parquet as parquet

    source = parquet.ParquetFile(stream, pre_buffer=False)
    return batches_table(
        file, source.schema_arrow, lambda rows: source.iter_batches(rows, use_threads=False), size
    )
