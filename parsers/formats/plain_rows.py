"""A table that we wrote ourselves, read back as rows of text: its header is its first row."""

import csv
import json
import re
from collections.abc import Iterable, Sequence
from typing import IO, Any

import pyarrow as pa

from scorepad.parsers import readers
from scorepad.parsers.formats import delimited, format_of
from scorepad.parsers.formats.sources import Source
from scorepad.parsers.formats.table import cell_text
from scorepad.parsers.formats.text import TextFile
from scorepad.schemas.errors import UnreadableFile
from scorepad.schemas.names import FORMULA

NumberedRows = list[tuple[int, dict[str, str]]]
"""Each row's number, with its cells by their headers."""


def read_rows(path: str) -> NumberedRows:
    """From CSV, JSON, JSON Lines, Parquet or a workbook's first sheet."""
    try:
        with Source(path).open() as stream:
            return _read(path, stream)
    except (ValueError, AttributeError, RecursionError, csv.Error, pa.ArrowException):
        cause, fix = "this cannot be read as a table", "check that this is the right file"
        raise UnreadableFile(path, cause, fix) from None


def _read(path: str, stream: IO[bytes]) -> NumberedRows:
    if (kind := format_of(stream)) == "zip":
        sheets = readers.workbook.read_sheets(path, stream)[:1]
        return _under_header([row.cells for sheet in sheets for row in sheet.table.head])
    if kind == "parquet":
        import pyarrow.parquet as parquet

        return _records(parquet.ParquetFile(stream).read().to_pylist())
    text = TextFile(path, stream, None).whole().strip()
    if text.startswith("["):
        return _records(json.loads(text))
    if text.startswith("{"):
        return _records(json.loads(line) for line in text.split("\n") if line.strip())
    separator = max(delimited.SEPARATORS, key=text.partition("\n")[0].count)
    rows = csv.reader((f"{line}\n" for line in text.split("\n")), delimiter=separator)
    guard = re.compile(f"^'(?={FORMULA})")
    return _under_header([[guard.sub("", cell) for cell in row] for row in rows])


def _records(records: Iterable[dict[str, Any]]) -> NumberedRows:
    return [
        (number, {name: cell_text(value) for name, value in record.items()})
        for number, record in enumerate(records, 1)
    ]


def _under_header(rows: Sequence[Sequence[str]]) -> NumberedRows:
    header = rows[0] if rows else []
    blank = dict.fromkeys(header, "")
    return [
        (number, blank | dict(zip(header, cells, strict=False)))
        for number, cells in enumerate(rows[1:], 2)
        if any(cells)
    ]
