"""Tells a file's format from its contents, whatever its name, and hands it to its reader."""

import re
from collections.abc import Generator, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from typing import IO, TYPE_CHECKING

import pyarrow as pa

from scorepad.parsers import readers
from scorepad.parsers.deals.raw import RawDeals
from scorepad.parsers.formats import format_of
from scorepad.parsers.formats.sources import Source
from scorepad.parsers.formats.table import Meaning
from scorepad.parsers.formats.text import CODE_PAGES, TextFile
from scorepad.parsers.options import Reading
from scorepad.parsers.table_or_notebook import find_table
from scorepad.parsers.tables.columns import IGNORE, meaning_of, our_name
from scorepad.schemas.errors import UnreadableFile
from scorepad.schemas.names import keyword, printable

if TYPE_CHECKING:
    from scorepad.parsers.tables.section import Section

_HAND_HISTORY = re.compile(r'\s*\{.*"handData"\s*:', re.S)
_JSON = re.compile(r'(?:(?:#|//|```).*\n)*\s*(\{\s*["}]|\[\s*[{\]])')


def read_source(reading: Reading, source: Source) -> Generator[RawDeals, None, None]:
    """Its deals, batch by batch."""
    file = reading.open_account(printable(source.name), source.stem)
    with refusing_damage(source.name):
        if source.parts:
            yield from readers.dataset.read_dataset(reading, file, source)
        elif source.table is not None:
            meaning = _key_meanings(reading)
            table = readers.arrow.memory_table(source.name, source.table, reading.options, meaning)
            reading.accounts[file].format = "Arrow"
            if found := readers.tables.under_own_header(reading, file, table):
                yield from readers.tables.read_table(found)
        else:
            with source.open() as stream:
                yield from _read_file(reading, file, stream)


@contextmanager
def refusing_damage(name: str) -> Iterator[None]:
    """What Arrow or a decoder raises becomes a refusal of the file."""
    try:
        yield
    except MemoryError:
        raise
    except (pa.ArrowException, UnicodeError) as error:
        cause = f"it is damaged or too large ({str(error).splitlines()[0][:200]})"
        raise UnreadableFile(name, cause, "write it again, or in smaller files") from None


def _read_file(reading: Reading, file: int, stream: IO[bytes]) -> Iterator[RawDeals]:
    if format_of(stream) in ("zip", "xls"):
        return readers.sheets.read_workbook(reading, file, stream)
    found = open_file(reading, file, stream, {})
    if not isinstance(found, TextFile):
        return readers.tables.read_table(found) if found else iter(())
    if _HAND_HISTORY.match(found.start()):
        return readers.hand_history.read_hand_history(reading, file, found.whole())
    return _read_text(reading, file, found)


def _read_text(reading: Reading, file: int, text: TextFile) -> Iterator[RawDeals]:
    """Text that is no table is a notebook. If it is none either, say what it seems to be."""
    try:
        yield from readers.notebook.read_notebook(reading, file, text.lines)
    except readers.notebook.NotANotebook:
        raise readers.refusals.unknown_text(text.file, text.lines()) from None


def open_file(
    reading: Reading, file: int, stream: IO[bytes], constants: Mapping[str, str]
) -> "Section | TextFile | None":
    """A table's first section, or text that is no table, or None for a table with no rows.

    `constants` are the columns that its folders give.
    """
    account, meaning = reading.accounts[file], _key_meanings(reading)
    reading.amounts.separator = ""
    if (kind := format_of(stream)) in ("parquet", "arrow", "arrow stream"):
        table = readers.arrow.file_table(account.file, stream, reading.options, meaning)
        account.format = "Parquet" if kind == "parquet" else "Arrow"
    else:
        text = _open_text(reading, file, stream)
        if _HAND_HISTORY.match(text.start()):
            return text
        if not _JSON.match(text.start()):
            return find_table(reading, file, text, constants) or text
        table = readers.json_rows.json_table(reading, file, text.whole(), meaning)
        account.format = "JSON"
    return readers.tables.under_own_header(reading, file, table.with_constants(constants))


def _open_text(reading: Reading, file: int, stream: IO[bytes]) -> TextFile:
    account = reading.accounts[file]
    text = TextFile(account.file, stream, reading.options.encoding)
    account.encoding = text.encoding
    if text.is_guess:
        account.guesses[f"the encoding is {text.encoding}"] = "--encoding"
        if page := CODE_PAGES.get(text.encoding):
            cause = f"this is not UTF-8, so it was read as {page} ({text.encoding})"
            reading.warn(file, None, cause, "if names look wrong, pass --encoding", "encoding")
    return text


def _key_meanings(reading: Reading) -> Meaning:
    """What the keys of objects stand for. `--column` wins over the usual words."""
    renames = {keyword(theirs): ours for theirs, ours in reading.options.columns.items()}

    @cache
    def meaning(key: str) -> str | None:
        if ours := renames.get(keyword(key)):
            return our_name(ours) or IGNORE
        return meaning_of(key)

    return meaning
