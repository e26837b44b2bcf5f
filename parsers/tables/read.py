"""From tables whose header has been found, whatever their format, to raw deals."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain

import numpy as np

from scorepad.cells.backup_entries import LEFT_OUT_KEY, MERGE
from scorepad.parsers.deals.raw import RawDeals
from scorepad.parsers.deals.vocabulary import is_hand
from scorepad.parsers.formats.table import Chunk, Table
from scorepad.parsers.options import Reading
from scorepad.parsers.tables.columns import ALLOW, SITS_OUT, bare, looks_like_amount, of_whole_file
from scorepad.parsers.tables.doubts.columns import question_header
from scorepad.parsers.tables.doubts.unread_text import UnreadText
from scorepad.parsers.tables.grouping import Grouper
from scorepad.parsers.tables.headers import find_header
from scorepad.parsers.tables.refusals import unknown_table
from scorepad.parsers.tables.rows import Rows
from scorepad.parsers.tables.section import Section
from scorepad.parsers.tables.shapes import SHAPES
from scorepad.parsers.tables.splitter import sections
from scorepad.schemas import arrays
from scorepad.schemas.arrays import Words
from scorepad.schemas.threads import ahead

_LAST_ROWS = 256
"""The start of a batch's last deal is looked for among so many rows first."""


def first_section(
    reading: Reading, file: int, table: Table, only_first: bool = False
) -> Section | None:
    """The table under its header, if one is found. With `only_first` that must be its first row."""
    layout = find_header(table.file, table.head, reading.options, only_first)
    return Section(reading, file, table, layout, UnreadText(reading)) if layout else None


def under_own_header(reading: Reading, file: int, table: Table) -> Section | None:
    """As `first_section`, where the format names the columns. None is for a table with no rows."""
    if len(table.head) < 2:
        return None
    if found := first_section(reading, file, table, only_first=True):
        return found
    raise unknown_table(table.file, table.head, table.nested)


def read_table(start: Section) -> Iterator[RawDeals]:
    """Each section is read by its shape, and its rows are grouped into deals."""
    for section in sections(start):
        yield from _group(start.file, section)
    start.unread_text.question()


def read_parts(reading: Reading, file: int, parts: Iterable[Section]) -> Iterator[RawDeals]:
    """A dataset's parts are one table, so a deal may go on from one part into the next."""
    unread_text = UnreadText(reading)
    every = (each for part in parts for each in sections(replace(part, unread_text=unread_text)))
    if first := next(every, None):
        yield from _group(file, first, every)
    unread_text.question()


def _group(file: int, first: Section, others: Iterable[Section] = ()) -> Iterator[RawDeals]:
    grouper = Grouper(first.reading, file, rows_are_deals=not first.layout.row_per_player)
    rows = chain.from_iterable(map(_section_rows, chain([first], others)))
    for batch in ahead(_whole_deals(first.reading, ahead(rows))):
        for raw in grouper.raw_deals(batch):
            raw.ignored = first.ignored
            first.unread_text.add_deals(raw)
            yield raw


def _section_rows(section: Section) -> Iterator[Rows]:
    """The section's rows, with its settings as columns."""
    layout, reading, late = section.layout, section.reading, section.late_settings
    question_header(section)
    takers: dict[str, Callable[[str, int], None]]
    takers = {"currency": reading.amounts.note_currency, ALLOW: partial(_take_answer, section)}
    for key in (MERGE, LEFT_OUT_KEY) if layout.row_per_player else ():
        takers[key] = partial(reading.note_backup_entry, section.file, key)
    for index in layout.others:
        title = layout.title(index)
        if take := takers.get("currency" if bare(title) == "currency" else of_whole_file(title)):
            section.chunks = _noting(section.chunks, index, take)
    settings = {"result_in": "money"} | layout.settings if layout.in_money else layout.settings
    for rows in SHAPES[layout.shape].read(section):
        if late:
            last_deal = rows.lines[rows.filled("player")].max(initial=0)
            late[:] = [each for each in late if each.line > last_deal]
        yield rows.with_texts(**{key: settings[key] for key in settings.keys() - rows.cells.keys()})


def _take_answer(section: Section, text: str, line: int) -> None:
    """Where the columns are players, one of them may be called Allow."""
    is_play = looks_like_amount(text) or is_hand(text) or re.match(SITS_OUT, text, re.I)
    if section.layout.row_per_player or not is_play:
        section.allow(text, line)


def _noting(
    chunks: Iterable[Chunk], index: int, note: Callable[[str, int], None]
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
            cut = _start_of_last_deal(batch, max(len(batch) - _LAST_ROWS, 0))
            cut = cut or _start_of_last_deal(batch, 0)
            held, count = [batch.select(np.s_[cut:])], 0
            if cut:
                reading.was_batched = True
                yield batch.select(np.s_[:cut])
    if held:
        batch = Rows.concat(held)
        held.clear()
        yield batch


def _start_of_last_deal(rows: Rows, first: int) -> int:
    """From `first` on, the last row whose label or session is written anew; or else 0."""
    starts = [0]
    for name in rows.cells.keys() & {"deal", "session"}:
        written = first + np.flatnonzero(arrays.filled(rows.cells[name][first:]))
        starts += written[arrays.changes(arrays.take(rows.cells[name], written))][1:][-1:].tolist()
    return max(starts)
