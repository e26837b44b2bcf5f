"""What every format gives for a table: its rows as text, with their lines."""

import datetime
import math
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice, zip_longest
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa

from scorepad.parsers.account import Account
from scorepad.schemas import arrays, limits
from scorepad.schemas.arrays import Array
from scorepad.schemas.errors import UnreadableFile
from scorepad.schemas.money import value_text
from scorepad.schemas.names import keyword
from scorepad.schemas.problems import Problem

HEADER_ROWS = 50
"""How far down a header is looked for."""
SAMPLE_ROWS = 20
"""How many rows below a header are looked at to tell what its columns hold."""
Meaning = Callable[[str], str | None]
"""Gives the column of ours that a key stands for, if any."""


class Row(NamedTuple):
    line: int
    cells: Sequence[str]


@dataclass(kw_only=True)
class SkippedSheet(Account):
    """A sheet with figures that was not read. Only the other sheets' nets show if that matters."""

    rows: list[Row]
    why: Problem


@dataclass(frozen=True, eq=False)
class Chunk:
    """Some rows of a table, column by column. Chunks of one table may differ in width."""

    columns: list[pa.Array]
    lines: Array
    errors: Array | None = None
    """For each row, None or the InvalidValue that says why it cannot be read."""

    @classmethod
    def of_rows(cls, file: str, rows: Sequence[Row]) -> "Chunk":
        for row in rows:
            check_width(file, row)
        by_column = zip_longest(*(row.cells for row in rows), fillvalue="")
        columns = [arrays.strings(cells) for cells in islice(by_column, limits.COLUMNS)]
        return cls(columns, np.array([row.line for row in rows], np.int32))

    @staticmethod
    def concat(chunks: Sequence["Chunk"]) -> "Chunk":
        if len(chunks) == 1:
            return chunks[0]
        width = max(len(chunk.columns) for chunk in chunks)
        columns = [pa.concat_arrays([each.column(n) for each in chunks]) for n in range(width)]
        lines = np.concatenate([chunk.lines for chunk in chunks])
        return Chunk(columns, lines, joined_errors([(each.errors, len(each)) for each in chunks]))

    def __len__(self) -> int:
        return len(self.lines)

    def column(self, index: int) -> pa.Array:
        return self.columns[index] if index < len(self.columns) else arrays.repeated("", len(self))

    def select(self, rows: Array | slice) -> "Chunk":
        errors = None if self.errors is None else self.errors[rows]
        return Chunk([selected(each, rows) for each in self.columns], self.lines[rows], errors)

    def rows(self) -> list[Row]:
        """Row by row, without blanks round the cells. This is for a few rows, not for all."""
        rows = zip(self.lines.tolist(), *(each.to_pylist() for each in self.columns), strict=True)
        return [Row(line, [cell.strip() for cell in cells]) for line, *cells in rows]


def selected(column: pa.Array, rows: Array | slice) -> pa.Array:
    return column[rows] if isinstance(rows, slice) else arrays.take(column, rows)


def joined_errors(parts: Sequence[tuple[Array | None, int]]) -> Array | None:
    """The errors of some runs of rows, each given with its number of rows, as one array."""
    if all(errors is None for errors, _ in parts):
        return None
    return np.concatenate([np.full(n, None) if errors is None else errors for errors, n in parts])


def check_width(file: str, row: Row) -> None:
    """Refuse a row with more cells than the limit."""
    if any(row.cells[limits.COLUMNS :]):
        cause = f"it has more than {limits.COLUMNS:,} columns"
        raise UnreadableFile(file, cause, "check that this is a table of deals", row.line or None)


@dataclass(frozen=True, eq=False)
class Table:
    """A file or a sheet of rows, whose header is yet to be found."""

    file: str
    """As problems name it."""
    head: list[Row]
    """The first rows, among which the header stands."""
    body: Callable[[int, Collection[int]], Iterator[Chunk]]
    """Gives the rows that follow so many of the head's. In the columns that it is given, a cell
    that the format knows for a moment in time is spelled as its date alone."""
    has_header: bool = False
    """The format names the columns itself. They are the first row of the head, on line 0."""
    from_spreadsheet: bool = False
    """A cell such as #REF! is an error, and a leading apostrophe may guard against formulas."""
    nested: Mapping[str, int] = field(default_factory=dict)
    """The titles of the columns that hold objects or lists, each with such a line, or 0."""

    def with_constants(self, constants: Mapping[str, str]) -> "Table":
        """The table with a column in front for each constant. Its header must be its first row."""
        own = {keyword(title) for row in self.head[:1] for title in row.cells}
        constants = {name: text for name, text in constants.items() if keyword(name) not in own}
        if not constants or not self.head:
            return self
        names, values = list(constants), list(constants.values())

        def body(after: int, as_dates: Collection[int]) -> Iterator[Chunk]:
            for chunk in self.body(after, {index - len(names) for index in as_dates}):
                filled = sum(map(arrays.lengths, chunk.columns), np.zeros(len(chunk), int)) > 0
                front = [
                    arrays.take(arrays.strings(["", text]), filled.view(np.int8)) for text in values
                ]
                yield replace(chunk, columns=front + chunk.columns)

        first, *rest = self.head
        head = [Row(first.line, [*names, *first.cells])]
        head += [Row(line, [*values, *cells]) for line, cells in rest]
        return replace(self, head=head, body=body, has_header=True)


def cell_text(value: Any, as_date: bool = False) -> str:
    """A typed cell as a user would have typed it.

    >>> [cell_text(value) for value in (99853.0, 0.1 + 0.2, True, None)]
    ['99853', '0.3', 'true', '']
    """
    if isinstance(value, str):
        return value
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return ""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        # A spreadsheet's sums carry noise beyond the 15 digits that it shows.
        value = round(float(f"{value:.15g}"), 9) + 0.0
        return str(int(value)) if value.is_integer() else value_text(value)
    if isinstance(value, datetime.datetime) and not as_date and value.time() != datetime.time():
        return value.isoformat(" ")
    if isinstance(value, datetime.date):
        return value.isoformat()[:10]
    if isinstance(value, dict) and not value:
        return ""
    if isinstance(value, list):
        return " ".join(map(cell_text, value))
    return value_text(value)
