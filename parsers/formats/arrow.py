"""Tables whose cells have types: Parquet, Arrow files and Arrow in memory. Each is read as text."""

import json
from collections.abc import Callable, Collection, Iterable, Iterator
from datetime import tzinfo
from decimal import Decimal
from functools import partial
from typing import IO

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from scorepad.cells.times import ahead_of_utc, time_zone
from scorepad.parsers.formats import format_of
from scorepad.parsers.formats.records import Record, may_hold_rows, records_table
from scorepad.parsers.formats.table import SAMPLE_ROWS, Chunk, Meaning, Row, Table, cell_text
from scorepad.parsers.options import ReadOptions
from scorepad.schemas import arrays
from scorepad.schemas.errors import InvalidValue

_TICKS = {"s": 1, "ms": 10**3, "us": 10**6, "ns": 10**9}
_PERIOD = "pandas.period"
_PERIOD_UNITS = {"Y": "Y", "A": "Y", "M": "M", "D": "D"} | dict.fromkeys(("h", "H"), "h")
_PERIOD_UNITS |= {"min": "m", "T": "m", "S": "s"} | {unit: unit for unit in _TICKS}
"""The lengths of pandas's periods that NumPy has too, by their old and their new names."""


def memory_table(file: str, table: pa.Table, options: ReadOptions, meaning: Meaning) -> Table:
    def batches(rows: int) -> Iterator[pa.RecordBatch]:
        for at in range(0, len(table), rows):
            yield from table.slice(at, rows).combine_chunks().to_batches()

    table.validate(full=True)
    return _table(file, table.schema, batches, options, meaning)


def file_table(file: str, stream: IO[bytes], options: ReadOptions, meaning: Meaning) -> Table:
    """From Parquet, which is read as it is wanted, or from an Arrow file or stream."""
    if (kind := format_of(stream)) != "parquet":
        opener = pa.ipc.open_file if kind == "arrow" else pa.ipc.open_stream
        return memory_table(file, opener(stream.read()).read_all(), options, meaning)
    import pyarrow.parquet as parquet

    source = parquet.ParquetFile(stream, pre_buffer=False)
    batches = partial(source.iter_batches, use_threads=False)
    return _table(file, source.schema_arrow, batches, options, meaning)


def _as_text(column: pa.Array, as_date: bool, zone: tzinfo | None) -> pa.Array:
    """A moment that has a time zone is given as the clocks of `zone` show it, or else its own."""
    kind, types = column.type, pa.types
    if types.is_dictionary(kind):
        words = _as_text(column.dictionary, as_date, zone)
        return arrays.fill_nulls(words.take(column.indices))
    if types.is_timestamp(kind) and kind.tz:
        column = _on_the_clock(column, zone)
    if types.is_timestamp(kind) and as_date:
        column = pc.cast(column, pa.date32())
    elif types.is_timestamp(kind):
        # A midnight is a plain date, and a zero fraction is nobody's concern.
        texts = arrays.fill_nulls(pc.cast(column, pa.string()))
        return pc.replace_substring_regex(texts, r"( 00:00:00)?(\.0+)?$", "", max_replacements=1)
    elif types.is_floating(kind) or (types.is_decimal(kind) and kind.scale > 2):
        # It goes by way of its shortest text, which a 32-bit 0.1 shares with a 64-bit one.
        number = float if types.is_floating(kind) else _decimal
        return _respelled(column, lambda word: cell_text(number(word)))
    try:
        return arrays.fill_nulls(pc.cast(column, pa.string()))
    except (pa.ArrowNotImplementedError, pa.ArrowInvalid):
        return arrays.strings([cell_text(value) for value in column.to_pylist()])


def _on_the_clock(column: pa.Array, zone: tzinfo | None) -> pa.Array:
    """Arrow could do this itself, but it needs a database of zones that Windows does not have."""
    try:
        zone = zone or time_zone(column.type.tz)
    except InvalidValue as bad:
        raise pa.ArrowInvalid(bad.cause) from None
    unit, ticks = column.type.unit, column.view(pa.int64())
    ahead = ahead_of_utc(zone, arrays.to_numpy(ticks) // _TICKS[unit]) * _TICKS[unit]
    return pc.add(ticks, arrays.to_arrow(ahead, pa.int64())).view(pa.timestamp(unit))


def _period_length(field: pa.Field) -> str | None:
    """For a column of pandas's periods. Until pandas is loaded, only metadata shows one."""
    if getattr(field.type, "extension_name", None) == _PERIOD:
        return str(field.type.freq)
    about = field.metadata or {}
    if about.get(b"ARROW:extension:name") == _PERIOD.encode():
        return str(json.loads(about[b"ARROW:extension:metadata"])["freq"])
    return None


def _periods_as_text(column: pa.Array, length: str, as_date: bool) -> pa.Array:
    """A period is stored as its number since 1970, which would pass for a spreadsheet's date."""
    unit = _PERIOD_UNITS.get(length.lstrip("0123456789").removesuffix("-DEC"))

    def spelled(number: str) -> str:
        if not unit:
            return f"period {number} ({length})"
        start = np.array(int(number)).astype(f"M8[{unit}]")
        return str(start if unit in "YMD" else start.astype("M8[D]" if as_date else "M8[s]"))

    return _respelled(getattr(column, "storage", column), spelled)


def _respelled(numbers: pa.Array, spell: Callable[[str], str]) -> pa.Array:
    """`spell` is given Arrow's own text for each distinct number."""
    distinct = arrays.Words.of(arrays.fill_nulls(pc.cast(numbers, pa.string())))
    words = [word and spell(word) for word in distinct.words]
    return arrays.take(arrays.strings(words), distinct.codes)


def _decimal(text: str) -> Decimal:
    return Decimal(f"{Decimal(text).normalize():f}")


def _table(
    file: str,
    schema: pa.Schema,
    batches: Callable[[int], Iterable[pa.RecordBatch]],
    options: ReadOptions,
    meaning: Meaning,
) -> Table:
    """`batches` gives the rows from the start, so many at a time. A row's line is its number."""
    size = options.batch_rows
    if any(_holds_records(field, meaning) for field in schema):
        rows = (row for batch in batches(size) for row in batch.to_pylist())
        return records_table(file, [Record(row, line) for line, row in enumerate(rows, 1)], meaning)

    def text(index: int, column: pa.Array, as_date: bool) -> pa.Array:
        if length := _period_length(schema.field(index)):
            return _periods_as_text(column, length, as_date)
        return _as_text(column, as_date, options.time_zone)

    def chunks(rows: int, as_dates: Collection[int]) -> Iterator[Chunk]:
        line = 1
        for batch in batches(rows):
            if len(batch):
                batch.validate(full=True)
                columns = [text(n, each, n in as_dates) for n, each in enumerate(batch.columns)]
                yield Chunk(columns, np.arange(line, line + len(batch), dtype=np.int32))
                line += len(batch)

    first = next(chunks(SAMPLE_ROWS, ()), None)
    head = [Row(0, schema.names), *(first.rows() if first else [])]
    nested = {field.name: 0 for field in schema if pa.types.is_nested(_stored(field.type))}
    return Table(file, head, lambda _, dates: chunks(size, dates), has_header=True, nested=nested)


def _stored(kind: pa.DataType) -> pa.DataType:
    return kind.value_type if pa.types.is_dictionary(kind) else getattr(kind, "storage_type", kind)


def _holds_records(field: pa.Field, meaning: Meaning) -> bool:
    """Whether the column must be read object by object, as JSON is."""
    kind = _stored(field.type)
    if pa.types.is_struct(kind) or pa.types.is_map(kind):
        return may_hold_rows(field.name, meaning) or _has_our_field(kind, meaning)
    if not pa.types.is_nested(kind) or pa.types.is_union(kind):
        return False
    return pa.types.is_struct(kind.value_type) or meaning(field.name) in ("buy_in", "rebuy")


def _has_our_field(kind: pa.DataType, meaning: Meaning) -> bool:
    """Whether a struct or a map has a field that we read, at any depth."""
    fields = [kind.field(n) for n in range(kind.num_fields)]
    return any(
        meaning(f.name) or f.name == "out" or _has_our_field(f.type, meaning) for f in fields
    )
