"""Fits a table to the terminal's width, without breaking a word or a date.

Each step is taken only if the table is still too wide: the columns that say where a deal was played
become headings, then text wraps between words, then a column of zeros becomes a line below, and
then the table goes on in a second part.
"""

from collections.abc import Sequence
from itertools import groupby, zip_longest
from typing import NamedTuple

import pyarrow as pa

from scorepad.cli.output import terminal
from scorepad.output.formats import PLACES, as_text, is_number
from scorepad.schemas.names import CONTROL, printable

_GAP = 2
_GAINS = {"net", "running", "cards", "play", "chance", "carried", "last_session", "balance"}
_NAMED = ("table", "stake", "seat")
"""The columns whose cells mean nothing in a heading without the column's name."""
_KEYS = ("deal", "player", "opponent")
"""The columns that each part of a table repeats; the first one, where it has none of them."""


class PrintedColumn(NamedTuple):
    name: str
    cells: list[str]
    """They may be styled, if they are numbers."""
    is_number: bool = False
    is_cut: bool = False
    """It groups the rows, as a month does."""

    def is_place(self) -> bool:
        return self.is_cut or self.name in PLACES

    def width(self) -> int:
        return max(map(terminal.width, {self.name, *self.cells}))

    def is_all_zero(self) -> bool:
        """A count that is 0 throughout, of which a sentence says as much as a column."""
        return self.is_number and self.name not in _KEYS and set(self.cells) == {"0"}

    def least_width(self) -> int:
        words = {word for cell in set(self.cells) for word in cell.split()}
        return max(map(terminal.width, {self.name, *words}))


def terminal_lines(table: pa.Table, cuts: Sequence[str] = ()) -> list[str]:
    """Aligned columns under a header. A column that is empty throughout is left out."""
    columns = []
    for name, column in zip(table.column_names, table.columns, strict=True):
        if column.null_count < len(table) or not len(table):
            cells = as_text(column).to_pylist()
            if CONTROL.search("".join(cells)):
                cells = list(map(printable, cells))
            of_numbers = is_number(column.type)
            if name in _GAINS and of_numbers:
                cells = list(map(terminal.signed, cells))
            columns.append(PrintedColumn(printable(name), cells, of_numbers, name in cuts))
    return fitted(columns, terminal.room()) if columns else []


def fitted(columns: Sequence[PrintedColumn], room: int) -> list[str]:
    """The lines of a table, with its header."""
    if _total([column.width() for column in columns]) <= room:
        return _lines(columns, room)
    places = [column for column in columns if column.is_place()]
    others = [column for column in columns if not column.is_place()]
    headings = [_heading(places, cells) for cells in zip(*(c.cells for c in places), strict=True)]
    runs = [(heading, len(list(rows))) for heading, rows in groupby(headings)]
    # A heading for nearly every row is harder to read than a wrapped cell.
    is_worth_it = 2 * len(runs) <= len(headings) or not _can_wrap(columns, room)
    if not (runs and others and is_worth_it):
        others, runs = list(columns), []
    zeros = [] if _can_wrap(others, room) else [each for each in others if each.is_all_zero()]
    others = [column for column in others if column not in zeros] or others[:1]
    lines: list[str] = []
    for part in _parts(others, room):
        lines += ["", *_lines(part, room, runs)]
    if zeros:
        names = ", ".join(column.name for column in zeros)
        lines += terminal.wrapped(f"0 in every row: {names}", room)
    return lines[1:]


def listing(rows: Sequence[Sequence[str]], room: int, indent: str = "") -> list[str]:
    """Rows of plain text with no header, wrapped to fit."""
    columns = [PrintedColumn("", list(cells)) for cells in zip(*rows, strict=True)]
    return [(indent + line).rstrip() for line in _lines(columns, room - len(indent))[1:]]


def _total(widths: Sequence[int]) -> int:
    return sum(widths) + _GAP * (len(widths) - 1)


def _can_wrap(columns: Sequence[PrintedColumn], room: int) -> bool:
    """Whether they fit and can still be read. Text is hard to read at a word a line."""
    return _total([max(each.least_width(), min(each.width(), 16)) for each in columns]) <= room


def _heading(places: Sequence[PrintedColumn], cells: Sequence[str]) -> str:
    named = zip(places, cells, strict=True)
    words = (f"{of.name} {cell}" if of.name in _NAMED else cell for of, cell in named if cell)
    return ", ".join(dict.fromkeys(words)) or "(none)"


def _parts(columns: Sequence[PrintedColumn], room: int) -> list[list[PrintedColumn]]:
    if _can_wrap(columns, room):
        return [list(columns)]
    keys = [column for column in columns if column.name in _KEYS] or [columns[0]]
    parts = [list(keys)]
    for column in columns:
        if not any(column is key for key in keys):
            if len(parts[-1]) > len(keys) and not _can_wrap([*parts[-1], column], room):
                parts.append(list(keys))
            parts[-1].append(column)
    return parts


def _widths(columns: Sequence[PrintedColumn], room: int) -> list[int]:
    """The widest text gives way first."""
    widths = [column.width() for column in columns]
    least = [column.least_width() for column in columns] if _total(widths) > room else widths
    widths = [max(min(width, room), most) for width, most in zip(widths, least, strict=True)]
    while _total(widths) > room:
        loose = [place for place in range(len(widths)) if widths[place] > least[place]]
        if not loose:
            break
        widths[max(loose, key=widths.__getitem__)] -= 1
    return widths


def _lines(
    columns: Sequence[PrintedColumn], room: int, runs: Sequence[tuple[str, int]] = ()
) -> list[str]:
    """`runs` gives each heading, and how many rows stand under it."""
    widths = _widths(columns, room)
    texts = [
        {cell: terminal.wrapped(cell, width) for cell in set(column.cells)}
        for column, width in zip(columns, widths, strict=True)
    ]
    rows: list[Sequence[str]] = [[c.name and terminal.bold(c.name) for c in columns]]
    starts = []
    for cells in zip(*(column.cells for column in columns), strict=True):
        starts.append(len(rows))
        rows += zip_longest(*map(dict.__getitem__, texts, cells), fillvalue="")
    body = terminal.grid(rows, [column.is_number for column in columns])
    if not runs:
        return body
    starts.append(len(body))
    lines, row = body[:1], 0
    for heading, count in runs:
        lines += map(terminal.bold, terminal.wrapped(f"{heading}:", room))
        lines += body[starts[row] : starts[row + count]]
        row += count
    return lines
