"""Tells a file's format from its contents, whatever its name, and hands it to its reader."""

import re
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from functools import cache
from itertools import islice
from typing import IO

import numpy as np
import pyarrow as pa

from scorepad.parsers import formats
from scorepad.parsers.deals.raw import RawDeals
from scorepad.parsers.formats import datasets, delimited, format_of
from scorepad.parsers.formats.sources import Source
from scorepad.parsers.formats.table import HEADER_ROWS, SAMPLE_ROWS, Meaning, Table
from scorepad.parsers.formats.text import CODE_PAGES, TextFile
from scorepad.parsers.notebook.chat import is_chat
from scorepad.parsers.notebook.lines import is_notebook_line
from scorepad.parsers.notebook.reader import NotANotebook, read_notebook
from scorepad.parsers.notebook.written import outweighs_a_table
from scorepad.parsers.options import Reading
from scorepad.parsers.tables.columns import IGNORE, KEY_COLUMNS, may_mean, meaning_of, our_name
from scorepad.parsers.tables.headers import find_header
from scorepad.parsers.tables.read import FoundTable, read_dataset, read_table
from scorepad.parsers.tables.refusals import unknown_table, unknown_text
from scorepad.schemas.errors import UnreadableFile, listed, quoted
from scorepad.schemas.names import keyword, printable

_HAND_HISTORY = re.compile(r'\s*\{.*"handData"\s*:', re.S)
_JSON = re.compile(r'(?:(?:#|//|```).*\n)*\s*(\{\s*["}]|\[\s*[{\]])')


def read_source(reading: Reading, source: Source) -> Generator[RawDeals, None, None]:
    """The deals of a file, a dataset or a table in memory, batch by batch."""
    file = reading.open_account(printable(source.name), source.stem)
    with _refusing_damage(source.name):
        if source.parts:
            reading.accounts[file].format = f"a dataset of {len(source.parts):,} files"
            yield from _read_dataset(reading, file, source)
        elif source.table is not None:
            meaning = _meaning(reading)
            table = formats.arrow.memory_table(source.name, source.table, reading.options, meaning)
            if found := _with_header(reading, file, table, "Arrow"):
                yield from read_table(reading, found)
        else:
            with source.open() as stream:
                yield from _read_file(reading, file, stream)


@contextmanager
def _refusing_damage(name: str) -> Iterator[None]:
    try:
        yield
    except MemoryError:
        raise
    except (pa.ArrowException, UnicodeError) as error:
        cause = f"it is damaged or too large ({str(error).splitlines()[0][:200]})"
        raise UnreadableFile(name, cause, "write it again, or in smaller files") from None


def _read_file(reading: Reading, file: int, stream: IO[bytes]) -> Iterator[RawDeals]:
    if format_of(stream) in ("zip", "xls"):
        from scorepad.parsers.sheets import read_workbook

        return read_workbook(reading, file, stream)
    found = _open_file(reading, file, stream, {})
    if isinstance(found, TextFile) and _HAND_HISTORY.match(found.start()):
        from scorepad.parsers.hand_history import read_hand_history

        return read_hand_history(reading, file, found.whole())
    if isinstance(found, TextFile):
        return _read_text(reading, file, found)
    return read_table(reading, found) if found else iter(())


def _read_text(reading: Reading, file: int, text: TextFile) -> Iterator[RawDeals]:
    """Text that is no table is a notebook. If it is none either, say what it seems to be."""
    try:
        yield from read_notebook(reading, file, text.lines)
    except NotANotebook:
        lines = list(islice(text.lines(), SAMPLE_ROWS))
        tables = [delimited.first_rows(lines, each) for each in delimited.likely_separators(lines)]
        raise unknown_text(text.file, lines, tables) from None


def _meaning(reading: Reading) -> Meaning:
    """What the keys of objects stand for. `--column` wins over the usual words."""
    renames = {keyword(theirs): ours for theirs, ours in reading.options.columns.items()}

    @cache
    def meaning(key: str) -> str | None:
        if ours := renames.get(keyword(key)):
            return our_name(ours) or IGNORE
        return meaning_of(key)

    return meaning


def _read_dataset(reading: Reading, file: int, dataset: Source) -> Iterator[RawDeals]:
    """A folder's name that is not read matters if it is near to one of ours, or parts a deal."""
    unread = {printable(part.name): _folder_columns(reading, part)[1] for part in dataset.parts}
    keys = list({key: None for values in unread.values() for key in values})
    for key in keys:
        if (meant := may_mean(key)) and meant not in KEY_COLUMNS:
            cause = f"the folders' {quoted(key)} was not read, and may be meant as {meant}"
            fix = f"pass --column '{key}={meant}', or --column '{key}=ignore'"
            reading.warn(file, None, cause, fix, "unread-column")
    joining: set[str] = set()
    for raw in read_dataset(reading, file, _parts(reading, dataset)):
        if keys and raw.deals.seats.has("file"):
            files, deals = raw.deals.seats.words("file"), raw.deals.deal_of
            goes_on = (np.diff(files.codes) != 0) & (np.diff(deals) == 0)
            for seat in np.flatnonzero(goes_on).tolist():
                one, other = (unread.get(files.at(each), {}) for each in (seat, seat + 1))
                joining |= {key for key in keys if one.get(key) != other.get(key)}
        yield raw
    for key in sorted(joining):
        cause = f"rows from folders that differ in {quoted(key)} were read as one deal"
        fix = f"if they are two, pass --column '{key}=table', and else --column '{key}=ignore'"
        reading.warn(file, None, cause, fix, "unread-column")
    if keys and not joining:
        cause = f"the folders' {listed(map(quoted, keys))} was not read as a column"
        reading.warn(file, None, cause, "to read one, pass --column THEIRS=OURS", "folders")


def _folder_columns(reading: Reading, part: Source) -> tuple[dict[str, str], dict[str, str]]:
    """The values that a part's folders give: those that are read, and those that are not."""
    known = {"currency", *map(keyword, reading.options.columns)}
    values = datasets.partition_values(part.name)
    read = {key: text for key, text in values.items() if our_name(key) or keyword(key) in known}
    return read, {key: text for key, text in values.items() if key not in read}


def _parts(reading: Reading, dataset: Source) -> Iterator[FoundTable]:
    """Each part stays open until the next is asked for."""
    for part in dataset.parts:
        file = reading.open_account(printable(part.name), dataset.stem)
        constants, _ = _folder_columns(reading, part)
        with _refusing_damage(part.name), part.open() as stream:
            found = _open_file(reading, file, stream, constants)
            if isinstance(found, FoundTable):
                yield found
            elif found and any(map(str.strip, found.lines())):
                cause = "this part of a dataset is no table of deals"
                raise UnreadableFile(part.name, cause, "check its header, or move it out")


def _open_file(
    reading: Reading, file: int, stream: IO[bytes], constants: dict[str, str]
) -> FoundTable | TextFile | None:
    """A table with its header, or text that is no table, or None for a table with no rows."""
    account, options = reading.accounts[file], reading.options
    reading.amounts.separator = ""
    if (kind := format_of(stream)) in ("parquet", "arrow", "arrow stream"):
        table = formats.arrow.file_table(account.file, stream, options, _meaning(reading))
        name = "Parquet" if kind == "parquet" else "Arrow"
        return _with_header(reading, file, table.with_constants(constants), name)
    text = TextFile(account.file, stream, options.encoding)
    account.encoding, start = text.encoding, text.start()
    if text.is_guess:
        account.guess(f"the encoding is {text.encoding}", "--encoding")
        if page := CODE_PAGES.get(text.encoding):
            cause = f"this is not UTF-8, so it was read as {page} ({text.encoding})"
            reading.warn(file, None, cause, "if names look wrong, pass --encoding", "encoding")
    if _HAND_HISTORY.match(start) or is_chat(start.splitlines()):
        return text
    if _JSON.match(start):
        table = formats.json_rows.json_table(reading, file, text.whole(), _meaning(reading))
        return _with_header(reading, file, table.with_constants(constants), "JSON")
    return _delimited(reading, file, text, constants) or text


def _with_header(reading: Reading, file: int, table: Table, name: str) -> FoundTable | None:
    """A table whose format names its columns."""
    reading.accounts[file].format = name
    if len(table.head) < 2:
        return None
    if found := find_header(table.file, table.head, reading.options, only_first=True):
        return FoundTable(file, table, found)
    raise unknown_table(table.file, table.head, table.nested)


def _delimited(
    reading: Reading, file: int, text: TextFile, constants: dict[str, str]
) -> FoundTable | None:
    """The table under the separator that gives the fullest header, if the text is no notebook."""
    options, candidates, refusals = reading.options, [], []
    lines = list(islice(text.lines(), (options.header_row or HEADER_ROWS) + SAMPLE_ROWS + 10))
    separators = delimited.likely_separators(lines)
    if not (separators or options.shape or options.header_row):
        return None
    if not options.header_row and outweighs_a_table(lines):
        return None
    has_notebook_lines = any(map(is_notebook_line, lines))
    may_be_a_table = not has_notebook_lines
    for separator in separators:
        head = delimited.first_rows(lines, separator)
        # A line inside a quoted cell is no notebook's, and nor is any below a table's first line.
        row_starts = (lines[row.line - 1] for row in head)
        in_notebook = has_notebook_lines and any(map(is_notebook_line, row_starts))
        if not head or (in_notebook and is_notebook_line(lines[0])):
            continue
        may_be_a_table |= not in_notebook
        table = delimited.delimited_table(reading, text, separator, head).with_constants(constants)
        try:
            only_first = in_notebook or bool(constants)
            found = find_header(text.file, table.head, options, only_first=only_first)
        except UnreadableFile as error:
            refusals += [] if in_notebook else [error]
            continue
        if found and (not in_notebook or found.row_per_player):
            candidates.append((FoundTable(file, table, found), separator))
    if candidates:
        best, separator = max(candidates, key=lambda each: _fullness(each[0]))
        reading.accounts[file].format = f"CSV, parted by {delimited.SEPARATORS[separator]}"
        reading.amounts.separator = separator
        return best
    if refusals:
        raise refusals[0]
    if may_be_a_table and any(lines) and (options.shape or options.header_row):
        raise _no_such_header(text.file, options.shape, options.header_row)
    return None


def _fullness(found: FoundTable) -> tuple[bool, int]:
    layout = found.layout
    return layout.row_per_player, sum(map(bool, layout.header))


def _no_such_header(file: str, shape: str | None, line: int | None) -> UnreadableFile:
    where = f"line {line} is no header" if line else "no row is a header"
    cause = f"{where} of a table of the shape {shape}" if shape else f"{where} of a table of deals"
    fix = "check --shape and --header-row, or name its columns with --column"
    return UnreadableFile(file, cause, fix)
