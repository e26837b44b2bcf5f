"""CSV and its kin. Arrow's reader takes a regular file; Python's takes any other."""

import csv
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from typing import IO, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.csv as arrow_csv

from scorepad.parsers.notebook.lines import is_notebook_line
from scorepad.parsers.options import WholeFileNeeded
from scorepad.parsers.tables.headers import TITLE_ROWS, Layout, find_header
from scorepad.parsers.tables.rows import Chunk
from scorepad.parsers.tables.table import grid_chunk
from scorepad.schemas import limits
from scorepad.schemas.errors import UnreadableFile

SAMPLE_LINES = TITLE_ROWS + 30
_DELIMITERS = ",;\t|"


class Dialect(NamedTuple):
    delimiter: str
    layout: Layout
    body_line: int
    """How many lines come before the first row of data."""


def sniff(file: str, lines: Sequence[str], renames: Mapping[str, str]) -> Dialect | None:
    """The separator under which the first lines hold the fullest header."""
    if any(map(is_notebook_line, lines[:SAMPLE_LINES])):
        return None
    stated = re.fullmatch(r'"?sep=(.)"?[,;\t]*', lines[0], re.I) if lines else None
    best: Dialect | None = None
    for delimiter in stated[1] if stated and stated[1] in _DELIMITERS else _DELIMITERS:
        if not any(delimiter in line for line in lines[:TITLE_ROWS]):
            continue
        records: list[tuple[list[str], int]] = []
        with suppress(csv.Error):
            records += islice(_records(lines[:SAMPLE_LINES], delimiter), SAMPLE_LINES)
        if found := find_header(file, [cells for cells, _ in records], renames):
            dialect = Dialect(delimiter, found[1], records[found[0]][1])
            best = max(best or dialect, dialect, key=_fullness)
    return best


def _fullness(dialect: Dialect) -> tuple[bool, int]:
    return not dialect.layout.wide, sum(map(bool, dialect.layout.header))


def _records(lines: Sequence[str], delimiter: str) -> Iterator[tuple[list[str], int]]:
    """Each record, with the line on which it ends."""
    reader = csv.reader((line + "\n" for line in lines), delimiter=delimiter, skipinitialspace=True)
    return ((cells, reader.line_num) for cells in reader)


def regular_chunks(stream: IO[bytes], dialect: Dialect, block_size: int) -> Iterator[Chunk]:
    """A UTF-8 file in which each line is one full row, block by block."""
    for _ in range(dialect.body_line):
        if b"\r" in stream.readline().rstrip(b"\r\n"):
            raise WholeFileNeeded
    line, block = dialect.body_line + 1, bytearray(block_size)
    while size := stream.readinto(block):  # type: ignore[attr-defined]
        end = block.rfind(b"\n") + 1 if size == len(block) else size
        stream.seek(end - size, os.SEEK_CUR)
        if end:
            yield (chunk := _regular_chunk(dialect, block, end, line))
            line += len(chunk.lines)
        elif size > limits.LINE_LENGTH:
            raise WholeFileNeeded
        else:
            block = bytearray(2 * size)


def _regular_chunk(dialect: Dialect, block: bytes | bytearray, end: int, line: int) -> Chunk:
    """The rows of `block[:end]`, which is not copied."""
    names = [str(index) for index in range(len(dialect.layout.header))]
    has_quotes, is_ascii = block.find(b'"', 0, end) >= 0, block.isascii()
    step = limits.LINE_LENGTH // 2
    long_line = any(block.find(b"\n", at, at + step) < 0 for at in range(0, end - step, step))
    if long_line or block.find(b"\0", 0, end) >= 0 or block.startswith(b"\xef\xbb\xbf"):
        raise WholeFileNeeded
    try:
        table = arrow_csv.read_csv(
            pa.py_buffer(block)[:end],
            arrow_csv.ReadOptions(use_threads=False, block_size=len(block) + 1, column_names=names),
            arrow_csv.ParseOptions(
                delimiter=dialect.delimiter, quote_char=has_quotes and '"', ignore_empty_lines=False
            ),
            arrow_csv.ConvertOptions(
                check_utf8=not is_ascii, column_types=dict.fromkeys(names, pa.string())
            ),
        )
    except pa.ArrowInvalid:
        raise WholeFileNeeded from None
    if has_quotes:
        # A cell that spans lines, or a space before a quote, needs the other reader.
        lines = block.count(b"\n", 0, end - 1) + 1
        spaced = block.find(f'{dialect.delimiter} "'.encode(), 0, end) >= 0
        if lines != len(table) or block.count(b'"', 0, end) % 2 or spaced:
            raise WholeFileNeeded
    columns = [c.chunk(0) if c.num_chunks == 1 else c.combine_chunks() for c in table.columns]
    return Chunk(columns, np.arange(line, line + len(table), dtype=np.int32), guarded=True)


def any_chunk(file: str, lines: list[str], dialect: Dialect) -> Chunk:
    """The whole table, whatever its rows' lengths and however its cells are quoted."""
    body = lines[dialect.body_line : len(lines) - (not lines[-1])]
    with suppress(WholeFileNeeded):
        if body and len(data := "\n".join(body).encode(errors="replace")) < 2**31 - 2:
            return _regular_chunk(dialect, data, len(data), dialect.body_line + 1)
    width = len(dialect.layout.header)
    rows, starts, line = [], [], 0
    open_quote = "a quotation mark is never closed", "close it, or take it out"
    try:
        for cells, end in _records(body, dialect.delimiter):
            if any(
                _swallows_rows(cell, dialect, end == len(body)) for cell in cells if "\n" in cell
            ):
                raise UnreadableFile(file, *open_quote, dialect.body_line + line + 1)
            rows.append(cells)
            starts.append(dialect.body_line + line + 1)
            line = end
    except csv.Error:
        raise UnreadableFile(file, *open_quote, dialect.body_line + line + 1) from None
    return grid_chunk(rows, starts, width)._replace(guarded=True)


def _swallows_rows(cell: str, dialect: Dialect, at_the_end: bool) -> bool:
    """Whether a cell of several lines is really some rows after a stray quotation mark."""
    later_lines = cell.split("\n")[1:]
    separators = max(len(dialect.layout.header) - 2, 2)
    looks_like_row = any(line.count(dialect.delimiter) >= separators for line in later_lines)
    return looks_like_row or (at_the_end and cell.endswith("\n"))
