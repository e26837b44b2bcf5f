"""Result tables as JSON. Amounts keep their exact digits."""

import json
import math
from collections.abc import Iterable
from io import BytesIO
from typing import IO

import pyarrow as pa
import pyarrow.compute as pc

from scorepad.output.formats import CONTROLS, as_text, each_distinct, is_number, write_lines
from scorepad.schemas import arrays


def write_json_lines(stream: IO[bytes], parts: Iterable[pa.Table]) -> None:
    for part in parts:
        _write_objects(stream, part, "", "\n")


def write_json(stream: IO[bytes], parts: Iterable[pa.Table]) -> None:
    stream.write(b"[")
    for number, part in enumerate(parts):
        _write_objects(buffer := BytesIO(), part, ",\n  ", "")
        rows = buffer.getvalue()
        stream.write(rows if number else rows.removeprefix(b","))
    stream.write(b"\n]\n")


def _write_objects(stream: IO[bytes], table: pa.Table, before: str, after: str) -> None:
    """Each row as an object, between `before` and `after`."""
    parts: list[pa.Array] = []
    for name, column in zip(table.column_names, table.columns, strict=True):
        key = f"{', ' if parts else before + '{'}{json.dumps(name, ensure_ascii=False)}: "
        parts += [arrays.strings([key])[0], _json_values(arrays.unchunked(column))]
    write_lines(stream, parts, "", "}" + after)


def _json_values(column: pa.Array) -> pa.Array:
    if pa.types.is_nested(column.type):
        return arrays.strings([_nested_json(value) for value in column.to_pylist()])
    if is_number(column.type) or pa.types.is_boolean(column.type):
        texts = as_text(column, "null")
        return (
            pc.replace_substring_regex(texts, "^-?(nan|inf)$", "null")
            if pa.types.is_floating(column.type)
            else texts
        )
    texts = each_distinct(as_text(column), lambda text: json.dumps(text)[1:-1], f'"\\{CONTROLS}')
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
