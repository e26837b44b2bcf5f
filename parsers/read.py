"""Tells a file's format from its contents, whatever its name, and hands it to its reader."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import IO

import pyarrow as pa

from scorepad.parsers.deals.raw import RawDeals
from scorepad.parsers.formats import delimited
from scorepad.parsers.formats.encoding import decode, split_lines
from scorepad.parsers.formats.sources import Source
from scorepad.parsers.notebook.reader import read_notebook
from scorepad.parsers.options import Origin, Reading
from scorepad.parsers.tables.table import read_table
from scorepad.schemas.errors import UnreadableFile
from scorepad.schemas.names import printable

_SAMPLE_BYTES = 1 << 16
_ROW_BYTES = 256
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_JSON = re.compile(r'(?:(?:#|//|```).*\n)*\s*(\{\s*["}]|\[\s*[{\]])')


def read_source(reading: Reading, source: Source) -> Iterator[RawDeals]:
    origin = Origin(printable(source.name), source.stem)
    try:
        if source.table is not None:
            from scorepad.parsers.formats.arrow import read_arrow

            yield from read_arrow(reading, origin, source.table)
        else:
            with source.open() as stream:
                yield from _read_stream(reading, origin, stream)
    except (pa.ArrowException, UnicodeError) as error:
        cause = f"it is damaged or too large ({str(error).splitlines()[0][:200]})"
        raise UnreadableFile(source.name, cause, "write it again, or in smaller files") from None


def _read_stream(reading: Reading, origin: Origin, stream: IO[bytes]) -> Iterator[RawDeals]:
    start, size = stream.read(_SAMPLE_BYTES), stream.seek(0, os.SEEK_END)
    stream.seek(0)
    if start.startswith((b"PAR1", b"ARROW1")):
        from scorepad.parsers.formats import arrow as typed

        if start.startswith(b"PAR1"):
            return typed.read_parquet(reading, origin, stream)
        return typed.read_arrow(reading, origin, pa.ipc.open_file(stream.read()).read_all())
    if start.startswith(_WORKBOOKS):
        from scorepad.parsers.formats.workbook import read_workbook

        return read_workbook(reading, origin, stream)
    if start.startswith(b"\x1f\x8b"):
        raise UnreadableFile(
            origin.file, "it is compressed", "unpack it, or pipe it in through zcat"
        )

    block = reading.options.batch_rows * min(len(start) // (start.count(b"\n") + 1) + 1, _ROW_BYTES)
    if (
        size > block
        and not reading.whole_files
        and (dialect := _streamable(reading, origin, start))
    ):
        chunks = delimited.regular_chunks(stream, dialect, block)
        return read_table(reading, origin._replace(whole=False), dialect.layout, chunks)
    return _read_text(reading, origin, stream.read())


def _streamable(reading: Reading, origin: Origin, start: bytes) -> delimited.Dialect | None:
    """The dialect, where a file begins as a UTF-8 table with a row for each player."""
    if not reading.options.encoding and b"\0" not in start:
        with suppress(UnicodeDecodeError):
            text = start[: start.rfind(b"\n") + 1].decode("utf-8-sig")
            if not _JSON.match(text):
                lines = split_lines(origin.file, text)
                dialect = delimited.sniff(origin.file, lines, reading.options.columns)
                return dialect if dialect and not dialect.layout.wide else None
    return None


def _read_text(reading: Reading, origin: Origin, data: bytes) -> Iterator[RawDeals]:
    text, problems = decode(origin.file, data, reading.options.encoding)
    del data
    if problems:
        yield RawDeals(origin, problems=problems)
    if _JSON.match(text):
        from scorepad.parsers.formats.json_rows import read_json

        yield from read_json(reading, origin, text)
        return
    lines = split_lines(origin.file, text)
    del text
    if dialect := delimited.sniff(origin.file, lines, reading.options.columns):
        chunk = delimited.any_chunk(origin.file, lines, dialect)
        del lines
        yield from read_table(reading, origin, dialect.layout, [chunk])
    else:
        yield from read_notebook(reading, origin, lines)
