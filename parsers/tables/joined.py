"""Reads small tables that have one header as if they were one, which is far quicker.

Only a table that is nothing but its header and rows of play is joined to others. That is found
by trial: the usual reader is given all the rows, and a table in which it remarks on a row is
taken out.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from scorepad.parsers.deals.raw import RawDeals
from scorepad.parsers.formats.table import Chunk
from scorepad.parsers.options import Reading
from scorepad.parsers.tables.columns import RULE_COLUMNS, bare
from scorepad.parsers.tables.grouping import Grouper
from scorepad.parsers.tables.read import LOOKED_INTO, FoundTable, section_rows
from scorepad.parsers.tables.rows import Rows
from scorepad.parsers.tables.section import TableReading
from scorepad.parsers.tables.sections import sections
from scorepad.parsers.tables.shapes import seats
from scorepad.schemas.arrays import Array
from scorepad.schemas.errors import UnreadableFile

_NEVER_JOINED = {"paid", "player_id", "rules"}
"""What is made of these columns is kept file by file."""
_FIRST_LINE = 2
"""In a trial the rows of all the tables are numbered on from here, below one header."""


class Loaded(NamedTuple):
    """A table with all its rows in memory."""

    found: FoundTable
    rows: Chunk


class Joined(NamedTuple):
    rows: Rows
    """Their `files` say which table each is from."""
    ignored: tuple[str, ...]
    of_header: Reading
    """What was made of the header, which holds for each of the tables."""

    def tell_of_header(self, reading: Reading) -> None:
        """Give the reading of one of the tables what it would have made of the header itself."""
        account = reading.accounts[0]
        account.headers = self.of_header.accounts[0].headers
        reading.problems += [each._replace(file=account.file) for each in self.of_header.problems]
        reading.renames_used |= self.of_header.renames_used

    def raw_deals(self, reading: Reading, files: range) -> list[RawDeals]:
        """The deals of the tables that are among `files`. The reading has an account for each."""
        rows = self.rows.part(slice(*np.searchsorted(self.rows.files, [files.start, files.stop])))
        rows = replace(rows, files=rows.files - files.start)
        grouper = Grouper(reading, int(rows.files[0]), rows_are_deals=False)
        found = grouper.raw_deals(rows)
        return [replace(raw, ignored=self.ignored) for raw in found]


def loaded(found: FoundTable, most_rows: int) -> Loaded | None:
    """The table with its rows, if its header and its length allow it to be joined to others."""
    layout = found.header.layout
    if layout.shape != seats.NAME or found.header.place or layout.columns.keys() & _NEVER_JOINED:
        return None
    if any(bare(layout.header[index]) in LOOKED_INTO for index in layout.others):
        return None
    chunks = []
    for chunk in found.table.body(1, layout.naming_columns):
        chunks.append(chunk)
        if sum(map(len, chunks)) > most_rows:
            return None
    rows = Chunk.concat(chunks) if chunks else Chunk([], np.zeros(0, np.int32))
    return Loaded(_with_rows(found, rows), rows)


def join(tables: Mapping[int, Loaded], new_reading: Callable[[], Reading]) -> dict[int, Joined]:
    """For each table that is plain, the rows of all that have its header."""
    alike: dict[object, dict[int, Loaded]] = defaultdict(dict)
    for file, table in tables.items():
        alike[_kind(table.found)][file] = table
    joined: dict[int, Joined] = {}
    for own in alike.values():
        # A second trial is without the tables that the first found fault with.
        for _ in range(2):
            if len(own) < 2:
                break
            done = _trial(new_reading(), own)
            if isinstance(done, Joined):
                joined |= dict.fromkeys(np.unique(done.rows.files).tolist(), done)
                break
            own = {file: table for file, table in own.items() if file not in done}
    return joined


def _kind(found: FoundTable) -> object:
    """What two tables must share for their rows to be read alike."""
    table, layout = found.table, found.header.layout
    stored = table.has_header, table.from_spreadsheet, table.guarded
    return stored, (*layout.header,), (*layout.columns.items(),), (*found.header.other_shapes,)


def _with_rows(found: FoundTable, rows: Chunk) -> FoundTable:
    chunks = [rows] if len(rows) else []
    return found._replace(table=replace(found.table, body=lambda after, as_dates: iter(chunks)))


def _trial(reading: Reading, tables: dict[int, Loaded]) -> Joined | set[int]:
    """The tables' rows, or else the tables that are not plain."""
    every = Chunk.concat([table.rows for table in tables.values()])
    files = np.repeat(np.array([*tables], np.int32), [len(each.rows) for each in tables.values()])
    numbered = replace(every, lines=np.arange(len(every), dtype=np.int32) + _FIRST_LINE)
    first = _with_rows(next(iter(tables.values())).found, numbered)
    reading.options = reading.options._replace(keep_roles=True)
    of_table = TableReading(reading, reading.open_account(first.table.file, ""), first.table)
    parts: list[Rows] = []
    ignored: tuple[str, ...] = ()
    try:
        for section in sections(of_table, first.header):
            parts += section_rows(section)
            ignored = section.ignored
    except UnreadableFile:
        return set(tables)
    if len(remarked := _remarked_rows(reading)):
        return set(files[remarked].tolist())
    if not parts:
        return set(tables)
    rows = Rows.concat(parts)
    places = rows.lines - _FIRST_LINE
    rows = replace(rows, lines=every.lines[places], files=files[places])
    if reading.options.fill_down and rows.cells.keys() & {*RULE_COLUMNS}:
        return set(tables)
    return _leaving_a_rule_blank(rows) or Joined(rows, ignored, reading)


def _remarked_rows(reading: Reading) -> Array:
    """The rows below the header that were given a role or a warning. A row of play has neither."""
    lines = [line for some in reading.accounts[0].roles for line in some.lines.tolist()]
    lines += [problem.line for problem in reading.problems if problem.line]
    return np.array([line - _FIRST_LINE for line in lines if line >= _FIRST_LINE], int)


def _leaving_a_rule_blank(rows: Rows) -> set[int]:
    """The tables that never fill a rule's column which others do."""
    files, found = set(np.unique(rows.files).tolist()), set[int]()
    for name in rows.cells.keys() & {*RULE_COLUMNS}:
        if filling := set(np.unique(rows.files[rows.filled(name)]).tolist()):
            found |= files - filling
    return found
