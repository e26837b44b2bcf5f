"""Result tables as text: for the terminal and as CSV. Amounts keep their exact digits."""

import re
from collections.abc import Callable
from typing import IO

import pyarrow as pa
import pyarrow.compute as pc

from scorepad.schemas import arrays
from scorepad.schemas.names import CONTROL, FORMULA, printable

PLACES = ("session", "date", "table", "game", "file")
"""The columns that say where a deal was played. The terminal form may make headings of them."""
CONTROLS = "".join(map(chr, range(32))) + "\x7f\x9b"


def is_number(kind: pa.DataType) -> bool:
    return pa.types.is_integer(kind) or pa.types.is_decimal(kind) or pa.types.is_floating(kind)


def as_text(column: pa.Array | pa.ChunkedArray, empty: str = "") -> pa.Array:
    column = arrays.unchunked(column) if isinstance(column, pa.ChunkedArray) else column
    try:
        texts = pc.cast(column, pa.string())
    except (pa.ArrowNotImplementedError, pa.ArrowInvalid):
        return arrays.strings([empty if v is None else str(v) for v in column.to_pylist()])
    return arrays.fill_nulls(texts, empty)


def each_distinct(column: pa.Array, change: Callable[[str], str], when: str) -> pa.Array:
    """Change the cells, if any has one of the characters `when`."""
    data = arrays.string_buffers(column)[1].tobytes()
    if not any(character in data for character in when.encode()):
        return column
    distinct = arrays.Words.of(column)
    return arrays.take(arrays.strings([change(word) for word in distinct.words]), distinct.codes)


def write_lines(stream: IO[bytes], parts: list[pa.Array], joint: str, end: str) -> None:
    parts[-1] = arrays.joined([parts[-1], arrays.strings([""])[0]], end)
    stream.write(arrays.string_buffers(arrays.joined(parts, joint))[1].data)


def _csv_cell(text: str) -> str:
    if text.isalnum():
        return text
    text = "'" + text if re.match(FORMULA, text.lstrip()) else text
    text = CONTROL.sub(lambda match: match[0] if match[0] == "\n" else printable(match[0]), text)
    return '"' + text.replace('"', '""') + '"' if re.search('[,"\n]', text) else text


def csv_header(schema: pa.Schema) -> bytes:
    return (",".join(map(_csv_cell, schema.names)) + "\n").encode()


def write_csv(stream: IO[bytes], table: pa.Table) -> None:
    """Text that a spreadsheet would run as a formula gets an apostrophe before it."""
    cells = []
    for column in table.columns:
        plain = is_number(column.type) or pa.types.is_date(column.type)
        texts = as_text(column)
        cells.append(texts if plain else each_distinct(texts, _csv_cell, f',"=+-@#{CONTROLS}'))
    write_lines(stream, cells, ",", "\n")
