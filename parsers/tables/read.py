"""From tables whose header has been found, whatever their format, to raw deals."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain
from typing import NamedTuple

import numpy as np

from scorepad.cells.backup_entries import LEFT_OUT_KEY, MERGE
from scorepad.cells.dates import is_date
from scorepad.parsers.deals.raw import RawDeals
from scorepad.parsers.deals.vocabulary import is_hand
from scorepad.parsers.formats.table import HEADER_ROWS, Chunk, Table
from scorepad.parsers.options import Reading
from scorepad.parsers.tables.columns import ALLOW, SITS_OUT, bare, looks_like_amount
from scorepad.parsers.tables.doubts.unread_text import Trials
from scorepad.parsers.tables.grouping import Grouper
from scorepad.parsers.tables.header_doubts import question_header
from scorepad.parsers.tables.headers import FoundHeader
from scorepad.parsers.tables.rows import Rows
from scorepad.parsers.tables.section import Section, TableReading
from scorepad.parsers.tables.shapes import SHAPES
from scorepad.parsers.tables.splitter import sections
from scorepad.schemas import arrays
from scorepad.schemas.arrays import Words
from scorepad.schemas.errors import quoted
from scorepad.schemas.threads import ahead

_LAST_ROWS = 256
"""The start of a batch's last deal is looked for among so many rows first."""


class FoundTable(NamedTuple):
    """A table whose header has been found."""

    file: int
    """Its place among the accounts."""
    table: Table
    header: FoundHeader


def read_table(reading: Reading, found: FoundTable) -> Iterator[RawDeals]:
    """Each section is read by its shape, and its rows are grouped into deals."""
    trials = Trials(reading)
    for section in _sections(reading, found, trials):
        yield from _group(reading, found.file, [section], trials)
    trials.question()


def read_dataset(reading: Reading, file: int, parts: Iterable[FoundTable]) -> Iterator[RawDeals]:
    """The parts are one table, so a deal may go on from one part into the next."""
    trials = Trials(reading)
    every = (section for part in parts for section in _sections(reading, part, trials))
    yield from _group(reading, file, every, trials)
    trials.question()


def _sections(reading: Reading, found: FoundTable, trials: Trials) -> Iterator[Section]:
    account = reading.accounts[found.file]
    if not found.table.has_header and not reading.options.header_row:
        account.guess(f"the header is on line {found.header.layout.line}", "--header-row")
    of_table = TableReading(reading, found.file, found.table, trials)
    if account.format == "a sheet":
        of_table.look_for_hints(account.session, None)
    return sections(of_table, found.header)


def _group(
    reading: Reading, file: int, parts: Iterable[Section], trials: Trials
) -> Iterator[RawDeals]:
    parts = iter(parts)
    if not (first := next(parts, None)):
        return
    grouper = Grouper(reading, file, rows_are_deals=not first.layout.row_per_player)
    rows = (each for section in chain([first], parts) for each in _section_rows(section))
    for batch in ahead(_whole_deals(reading, ahead(rows))):
        for raw in grouper.raw_deals(batch):
            raw.ignored = first.ignored
            trials.add(raw)
            yield raw


def _section_rows(section: Section) -> Iterator[Rows]:
    """The section's rows, with its settings as columns."""
    layout, of_table = section.layout, section.of_table
    settings = {"result_in": "money"} | layout.settings if layout.in_money else layout.settings
    question_header(section)
    for index in layout.others:
        if bare(layout.header[index]) == "currency":
            section.chunks = _noting(section.chunks, index, section.reading.amounts.note_currency)
        elif bare(layout.header[index]) == MERGE and layout.row_per_player:
            take = partial(section.reading.note_merges, section.of_table.file)
            section.chunks = _noting(section.chunks, index, take)
        elif layout.header[index] == LEFT_OUT_KEY and layout.row_per_player:
            take = partial(section.reading.note_left_out, section.of_table.file)
            section.chunks = _noting(section.chunks, index, take)
        elif bare(layout.header[index]) == ALLOW:
            section.chunks = _noting(section.chunks, index, partial(_take_answer, section))
        elif bare(layout.header[index]) == "time" and "date" not in layout.columns:
            _warn_of_dates_unread(section, index)
    for rows in SHAPES[layout.shape].read(section):
        if of_table.unfollowed:
            last_deal = rows.lines[rows.filled("player")].max(initial=0)
            of_table.unfollowed[:] = [each for each in of_table.unfollowed if each.line > last_deal]
        missing = settings.keys() - rows.cells.keys()
        yield rows.with_cells(
            **{name: arrays.repeated(settings[name], len(rows)) for name in missing}
        )


def _warn_of_dates_unread(section: Section, index: int) -> None:
    """A column called Time is a remark, even if it has dates."""
    title, head = section.layout.header[index].strip(), section.of_table.table.head[:HEADER_ROWS]
    if any(is_date(cell) for row in head for cell in row.cells[index : index + 1]):
        cause = f"the column {quoted(title)} has dates, and was not read"
        section.warn(None, cause, f"to read them, pass --column '{title}=date'", "time")


def _take_answer(section: Section, text: str, line: int) -> None:
    """Where the columns are players, one of them may be called Allow."""
    is_play = looks_like_amount(text) or is_hand(text) or re.match(SITS_OUT, text, re.I)
    if section.layout.row_per_player or not is_play:
        section.of_table.allow(text, line)


def _noting(
    chunks: Iterator[Chunk], index: int, note: Callable[[str, int], None]
) -> Iterator[Chunk]:
    """The same chunks. `note` is given each text of a column, with the line where it first is."""
    seen = {""}
    for chunk in chunks:
        cells = Words.of(chunk.column(index))
        first_lines = chunk.lines[np.unique(cells.codes, return_index=True)[1]].tolist()
        for text, line in zip(map(str.strip, cells.words), first_lines, strict=True):
            if text not in seen:
                seen.add(text)
                note(text, line)
        yield chunk


def _whole_deals(reading: Reading, parts: Iterable[Rows]) -> Iterator[Rows]:
    """Batches of rows. A deal that may go on is held back."""
    held: list[Rows] = []
    # This is asked once, as another thread may find the rows scattered and give up this reading.
    count, streams = 0, not reading.rows_are_scattered
    for rows in filter(len, parts):
        held.append(rows)
        count += len(rows)
        if count > reading.options.batch_rows // 2 and streams:
            batch = Rows.concat(held)
            cut = _start_of_last_deal(batch)
            held, count = [batch.part(np.s_[cut:])], 0
            if cut:
                reading.was_batched = True
                yield batch.part(np.s_[:cut])
    if held:
        batch = Rows.concat(held)
        held.clear()
        yield batch


def _start_of_last_deal(rows: Rows) -> int:
    """The last row whose label or session is written, and is not the one written before it."""
    above = len(rows) - _LAST_ROWS
    if above > 0 and (start := _start_of_last_deal(rows.part(np.s_[above:]))):
        return above + start
    starts = [0]
    for name in rows.cells.keys() & {"deal", "session"}:
        written = np.flatnonzero(rows.filled(name))
        cells = (
            rows.cells[name]
            if len(written) == len(rows)
            else arrays.take(rows.cells[name], written)
        )
        starts += written[arrays.changes(cells)][1:][-1:].tolist()
    return max(starts)
