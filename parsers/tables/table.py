"""From the chunks of any table, whatever its file's format, to sheets."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

import numpy as np
import pyarrow as pa

from scorepad.parsers.deals.raw import RawDeals
from scorepad.parsers.options import Origin, Reading
from scorepad.parsers.tables.columns import is_remark, is_row_total, may_mean
from scorepad.parsers.tables.deal_keys import run_starts
from scorepad.parsers.tables.grouping import Grouper
from scorepad.parsers.tables.headers import Layout
from scorepad.parsers.tables.parts import split_tables
from scorepad.parsers.tables.rows import Chunk, Rows, named_rows
from scorepad.schemas import arrays
from scorepad.schemas.errors import listed, quoted
from scorepad.schemas.names import clean
from scorepad.schemas.problems import Problem
from scorepad.schemas.threads import ahead


def read_table(
    reading: Reading, origin: Origin, layout: Layout, chunks: Iterable[Chunk]
) -> Iterator[RawDeals]:
    counts = Counter[tuple[str, ...]]()
    if not origin.whole:
        yield from _read_part(reading, origin, layout, chunks, counts)
        return
    problems: list[Problem] = []
    whole = _joined(list(chunks))
    parts = list(split_tables(origin.file, layout, whole, reading.options.columns, problems))
    del whole, chunks
    for own_layout, chunk in parts:
        yield from _read_part(reading, origin, own_layout, [chunk], counts)
    if problems:
        yield RawDeals(origin, problems=problems)


def _read_part(
    reading: Reading,
    origin: Origin,
    layout: Layout,
    chunks: Iterable[Chunk],
    counts: Counter[tuple[str, ...]],
) -> Iterator[RawDeals]:
    problems = [Problem("warning", origin.file, None, cause, fix) for cause, fix in layout.doubts]
    unread = layout.others
    if layout.wide:
        from scorepad.parsers.tables.wide import wide_rows

        (chunk,) = chunks
        rows, unread = wide_rows(origin, layout, chunk, problems, counts)
        batches: Iterable[Rows] = [rows]
    else:
        batches = (named_rows(origin, layout, chunk) for chunk in chunks)

    titles = (clean(layout.header[index]) for index in sorted(unread))
    ignored = tuple(title for title in titles if title)
    if worth_a_word := [t for t in ignored if not is_remark(t) and not is_row_total(t)]:
        problems.append(_ignored_warning(origin, worth_a_word))
    grouper = Grouper(reading, origin, ignored)
    whole = ((rows, run_starts(rows)) for rows in batches if len(rows.lines))
    for rows, new_run in whole if origin.whole else ahead(_whole_runs(batches)):
        for name, text in (layout.implied | layout.settings).items():
            rows.cells.setdefault(name, arrays.repeated(text, len(rows.lines)))
        yield from grouper.raw_deals(rows, new_run, problems)
        problems = []
    if problems:
        yield RawDeals(origin, problems=problems, ignored=ignored)


def _whole_runs(batches: Iterable[Rows]) -> Iterator[tuple[Rows, np.ndarray]]:
    """Hold back each batch's last deal, which may go on in the next."""
    held: Rows | None = None
    for rows in batches:
        rows = Rows.concat([held, rows]) if held else rows
        if len(rows.lines):
            new_run = run_starts(rows)
            last = len(new_run) - 1 - int(new_run[::-1].argmax())
            held = rows.part(np.s_[last:])
            if last:
                yield rows.part(np.s_[:last]), new_run[:last]
    if held and len(held.lines):
        yield held, run_starts(held)


def _joined(chunks: list[Chunk]) -> Chunk:
    if len(chunks) == 1:
        return chunks[0]
    columns = [pa.concat_arrays(parts) for parts in zip(*(c.columns for c in chunks), strict=True)]
    return chunks[0]._replace(columns=columns, lines=np.concatenate([c.lines for c in chunks]))


def _ignored_warning(origin: Origin, titles: list[str]) -> Problem:
    shown = [quoted(title) for title in titles[:8]] + [f"{len(titles) - 8} more"] * (
        len(titles) > 8
    )
    cause = f"the columns {listed(shown)} were" if titles[1:] else f"the column {shown[0]} was"
    fix = "to read one, pass --column THEIRS=OURS"
    for title in titles[:20]:
        if meant := may_mean(title):
            fix = f"did you mean '{meant}'? Pass --column '{title}={meant}'"
            break
    return Problem("warning", origin.file, None, f"{cause} not read", fix, "ignored-columns")


def grid_chunk(rows: Sequence[Sequence[str]], lines: Sequence[int], width: int) -> Chunk:
    """Rows of any length as a chunk. Cells beyond the header spoil their row's deal."""
    fault = (
        f"the row has more cells than the header's {width}; quote a cell that holds the separator"
    )
    faults = [fault if len(row) > width and "".join(row[width:]).strip() else "" for row in rows]
    padding = [""] * width
    even = [row if len(row) == width else [*row, *padding][:width] for row in rows]
    columns = list(zip(*even, strict=True)) or [()] * width
    texts = [arrays.strings(column) for column in columns]
    return Chunk(texts, np.array(lines, np.int32), arrays.strings(faults) if any(faults) else None)
