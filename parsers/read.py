"""Hands a file, a dataset or a table in memory to its reader."""

from collections.abc import Generator, Iterator
from itertools import islice
from typing import IO

from scorepad.parsers import formats, readers
from scorepad.parsers.dataset import read_dataset
from scorepad.parsers.deals.raw import RawDeals
from scorepad.parsers.formats import delimited, format_of
from scorepad.parsers.formats.sources import Source
from scorepad.parsers.formats.table import SAMPLE_ROWS
from scorepad.parsers.formats.text import TextFile
from scorepad.parsers.opening import is_hand_history, key_meanings, open_file, refusing_damage
from scorepad.parsers.options import Reading
from scorepad.schemas.names import printable


def read_source(reading: Reading, source: Source) -> Generator[RawDeals, None, None]:
    """Its deals, batch by batch."""
    file = reading.open_account(printable(source.name), source.stem)
    with refusing_damage(source.name):
        if source.parts:
            yield from read_dataset(reading, file, source)
        elif source.table is not None:
            meaning = key_meanings(reading)
            table = formats.arrow.memory_table(source.name, source.table, reading.options, meaning)
            reading.accounts[file].format = "Arrow"
            if found := readers.tables.under_own_header(reading, file, table):
                yield from readers.tables.read_table(reading, found)
        else:
            with source.open() as stream:
                yield from _read_file(reading, file, stream)


def _read_file(reading: Reading, file: int, stream: IO[bytes]) -> Iterator[RawDeals]:
    if format_of(stream) in ("zip", "xls"):
        return readers.sheets.read_workbook(reading, file, stream)
    found = open_file(reading, file, stream, {})
    if not isinstance(found, TextFile):
        return readers.tables.read_table(reading, found) if found else iter(())
    if is_hand_history(found):
        return readers.hand_history.read_hand_history(reading, file, found.whole())
    return _read_text(reading, file, found)


def _read_text(reading: Reading, file: int, text: TextFile) -> Iterator[RawDeals]:
    """Text that is no table is a notebook. If it is none either, say what it seems to be."""
    try:
        yield from readers.notebook.read_notebook(reading, file, text.lines)
    except readers.notebook.NotANotebook:
        lines = list(islice(text.lines(), SAMPLE_ROWS))
        tables = [delimited.first_rows(lines, each) for each in delimited.likely_separators(lines)]
        raise readers.refusals.unknown_text(text.file, lines, tables) from None
