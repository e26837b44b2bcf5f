"""A table's rows under our column names."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from scorepad.parsers.formats.table import joined_errors, selected
from scorepad.schemas import arrays
from scorepad.schemas.arrays import Array, Mask
from scorepad.schemas.errors import InvalidValue
from scorepad.schemas.names import FORMULA

_BLANKS = " \t\r\n\v\f\u00a0\u2007\u2009\u202f\u3000\u200b\ufeff"


@dataclass(frozen=True, eq=False)
class Rows:
    """Each cell is text. A column that the table lacks is not among `cells`."""

    cells: dict[str, pa.Array]
    lines: Array
    files: Array
    """Each row's file, by its place among the accounts. Only a dataset's rows have several."""
    errors: Array | None = None
    """For each row, None or the InvalidValue that spoils its deal."""

    def __len__(self) -> int:
        return len(self.lines)

    def select(self, rows: Array | slice) -> "Rows":
        cells = {name: selected(column, rows) for name, column in self.cells.items()}
        errors = None if self.errors is None else self.errors[rows]
        return Rows(cells, self.lines[rows], self.files[rows], errors)

    def only(self, keep: Mask) -> "Rows":
        return self if keep.all() else self.select(np.flatnonzero(keep))

    def narrowed(self, *names: str) -> "Rows":
        """With only those of these columns that it has."""
        return replace(self, cells={name: self.cells[name] for name in names if name in self.cells})

    def column(self, name: str) -> pa.Array:
        return self.cells[name] if name in self.cells else arrays.repeated("", len(self))

    def columns(self, *names: str) -> list[pa.Array]:
        """Those of these columns that it has."""
        return [self.cells[name] for name in names if name in self.cells]

    def with_cells(self, **cells: pa.Array) -> "Rows":
        return replace(self, cells=self.cells | cells)

    def with_texts(self, **texts: str) -> "Rows":
        """With some columns that each have one text in every row."""
        return self.with_cells(**{name: arrays.repeated(texts[name], len(self)) for name in texts})

    def with_errors(self, found: Mapping[int, InvalidValue]) -> "Rows":
        """A row keeps only its first error."""
        if not found:
            return self
        errors = np.full(len(self), None) if self.errors is None else self.errors.copy()
        for row, error in found.items():
            errors[row] = errors[row] or error
        return replace(self, errors=errors)

    @property
    def spoiled(self) -> Mask:
        return np.zeros(len(self), bool) if self.errors is None else self.errors.astype(bool)

    @property
    def after_gaps(self) -> Mask:
        """The rows that do not stand right below the row before them."""
        return np.diff(self.lines, prepend=self.lines[:1]) > 1

    def filled(self, *names: str) -> Mask:
        """The rows that have something in one of these columns."""
        found = np.zeros(len(self), bool)
        for column in self.columns(*names):
            if not found.all():
                found |= arrays.filled(column)
        return found

    def match(self, pattern: str, *names: str, also: Sequence[pa.Array] = ()) -> Mask:
        """The rows in which one of these columns matches a pattern. `also` are some of no name."""
        found = np.zeros(len(self), bool)
        for column in (*self.columns(*names), *also):
            found |= arrays.matches(column, pattern)
        return found

    @staticmethod
    def concat(parts: Sequence["Rows"]) -> "Rows":
        if len(parts) == 1:
            return parts[0]
        names = {name: None for part in parts for name in part.cells}
        return Rows(
            {name: pa.concat_arrays([part.column(name) for part in parts]) for name in names},
            np.concatenate([part.lines for part in parts]),
            np.concatenate([part.files for part in parts]),
            joined_errors([(part.errors, len(part)) for part in parts]),
        )

    @staticmethod
    def interleaved(parts: Sequence[tuple["Rows", Mask]]) -> "Rows":
        """Of parts that are equally long, the rows that their masks keep: all first rows first."""
        places = np.concatenate([np.flatnonzero(keep) for _, keep in parts])
        kept = Rows.concat([rows.only(keep) for rows, keep in parts])
        return kept.select(np.argsort(places, kind="stable"))


def first_bytes(column: pa.Array) -> Array:
    """The first byte of each cell. What it is for an empty cell means nothing."""
    offsets, data = arrays.string_buffers(column)
    return data.take(offsets[:-1], mode="clip") if len(data) else np.zeros(len(column), np.uint8)


def numbered(columns: Iterable[pa.Array], count: int) -> Mask:
    """Of so many rows, those that begin with a digit in one of these columns."""
    found = np.zeros(count, bool)
    for column in columns:
        if arrays.has_only_digits(column):
            found |= arrays.filled(column)
        elif not found.all():
            first = first_bytes(column)
            found |= (first >= ord("0")) & (first <= ord("9")) & arrays.filled(column)
    return found


def trimmed(column: pa.Array) -> pa.Array:
    return pc.utf8_trim(column, _BLANKS)


def unguarded(column: pa.Array) -> pa.Array:
    """The cells without the apostrophe that our CSV puts before what looks like a formula."""
    return pc.replace_substring_regex(column, f"^'({FORMULA})", r"\1")


def last_where(where: Mask) -> Array:
    """For each row, the last one up to it where this holds, or -1."""
    return np.maximum.accumulate(np.where(where, np.arange(len(where)), -1))


def as_above(column: pa.Array) -> pa.Array:
    """With each blank filled from the cell above it."""
    return arrays.take(column, np.maximum(last_where(arrays.filled(column)), 0))
