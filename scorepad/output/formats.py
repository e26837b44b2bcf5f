"""Result tables as CSV, JSON, Parquet or a workbook. Amounts keep their exact digits."""

import json
import math
import re
from collections.abc import Callable, Iterable
from typing import IO

import pyarrow as pa
import pyarrow.compute as pc

from scorepad.schemas import arrays
from scorepad.schemas.names import CONTROL, FORMULA, printable

FORMATS = ("csv", "json", "jsonl", "parquet", "xlsx")
PLACES = ("session", "date", "table", "game", "file")
"""The columns that say where a deal was played. The terminal form may make headings of them."""
_ROWS_AT_ONCE = 65_536
_CONTROLS = "".join(map(chr, range(32))) + "\x7f\x9b"


def write_tables(
    stream: IO[bytes], kind: str, schema: pa.Schema, tables: Iterable[pa.Table]
) -> None:
    """Write some tables as one, in the format `kind`. Its library is loaded only now."""
    parts = (t.slice(at, _ROWS_AT_ONCE) for t in tables for at in range(0, len(t), _ROWS_AT_ONCE))
    if kind == "parquet":
        import pyarrow.parquet as parquet

        with parquet.ParquetWriter(stream, schema, store_decimal_as_integer=True) as writer:
            for part in parts:
                writer.write_table(part)
    elif kind == "xlsx":
        from scorepad.output.workbook import write_workbook

        write_workbook(stream, schema, parts)
    elif kind == "csv":
        stream.write((",".join(map(_csv_cell, schema.names)) + "\n").encode())
        stream.writelines(map(_csv_rows, parts))
    elif kind == "jsonl":
        stream.writelines(_json_objects(part, "", "\n") for part in parts)
    else:
        stream.write(b"[")
        for number, part in enumerate(parts):
            rows = _json_objects(part, ",\n  ", "")
            stream.write(rows if number else rows[1:])  # No comma stands before the first.
        stream.write(b"\n]\n")


def is_number(kind: pa.DataType) -> bool:
    return pa.types.is_integer(kind) or pa.types.is_decimal(kind) or pa.types.is_floating(kind)


def as_text(column: pa.Array | pa.ChunkedArray, empty: str = "") -> pa.Array:
    """Any column as strings, with `empty` for a null."""
    column = arrays.unchunked(column) if isinstance(column, pa.ChunkedArray) else column
    try:
        texts = pc.cast(column, pa.string())
    except (pa.ArrowNotImplementedError, pa.ArrowInvalid):
        return arrays.strings([empty if v is None else str(v) for v in column.to_pylist()])
    return arrays.fill_nulls(texts, empty)


def _each_distinct(column: pa.Array, change: Callable[[str], str], when: str) -> pa.Array:
    """Change the cells, if any has one of the characters `when`."""
    data = arrays.string_buffers(column)[1].tobytes()
    if not any(character in data for character in when.encode()):
        return column
    distinct = arrays.Words.of(column)
    return arrays.take(arrays.strings([change(word) for word in distinct.words]), distinct.codes)


def _rows(parts: list[pa.Array], joint: str, end: str) -> memoryview:
    """The text of some rows, each made of its cell of every part."""
    parts[-1] = arrays.joined([parts[-1], arrays.strings([""])[0]], end)
    return arrays.string_buffers(arrays.joined(parts, joint))[1].data


def _csv_cell(text: str) -> str:
    if text.isalnum():
        return text
    text = "'" + text if re.match(FORMULA, text.lstrip()) else text
    text = CONTROL.sub(lambda match: match[0] if match[0] == "\n" else printable(match[0]), text)
    return '"' + text.replace('"', '""') + '"' if re.search('[,"\n]', text) else text


def _csv_rows(table: pa.Table) -> memoryview:
    """Text that a spreadsheet would run as a formula gets an apostrophe before it."""
    cells = []
    for column in table.columns:
        plain = is_number(column.type) or pa.types.is_date(column.type)
        texts = as_text(column)
        cells.append(texts if plain else _each_distinct(texts, _csv_cell, f',"=+-@#{_CONTROLS}'))
    return _rows(cells, ",", "\n")


def _json_objects(table: pa.Table, before: str, after: str) -> memoryview:
    """Each row as an object, between `before` and `after`."""
    parts: list[pa.Array] = []
    for name, column in zip(table.column_names, table.columns, strict=True):
        key = f"{', ' if parts else before + '{'}{json.dumps(name, ensure_ascii=False)}: "
        parts += [arrays.strings([key])[0], _json_values(arrays.unchunked(column))]
    return _rows(parts, "", "}" + after)


def _json_values(column: pa.Array) -> pa.Array:
    if pa.types.is_nested(column.type):
        return arrays.strings([_nested_json(value) for value in column.to_pylist()])
    if is_number(column.type) or pa.types.is_boolean(column.type):
        texts = as_text(column, "null")
        if pa.types.is_floating(column.type):
            return pc.replace_substring_regex(texts, "^-?(nan|inf)$", "null")
        return texts
    texts = _each_distinct(as_text(column), lambda text: json.dumps(text)[1:-1], f'"\\{_CONTROLS}')
    empty = arrays.strings([""])[0]
    in_quotes = arrays.joined([empty, texts, empty], '"')
    return pc.if_else(pc.is_valid(column), in_quotes, arrays.strings(["null"])[0])


def _nested_json(value: object) -> str:
    """A value of a list, a struct or a map. JSON has no word for NaN or infinity but null."""
    if isinstance(value, dict):
        pairs = (f"{json.dumps(str(key))}: {_nested_json(each)}" for key, each in value.items())
        return f"{{{', '.join(pairs)}}}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_nested_json, value))}]"
    if isinstance(value, float) and not math.isfinite(value):
        return "null"
    return json.dumps(value, default=str)
