"""A table whose columns can be read as NumPy or as Arrow arrays."""

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
import pyarrow as pa

from scorepad.schemas import arrays
from scorepad.schemas.arrays import Array, Words

WORDS = pa.dictionary(pa.int32(), pa.string())
Column: TypeAlias = Array | Words | pa.Array


def column(name: str, kind: pa.DataType, default: int = 0) -> pa.Field:
    """A field of a deal table. These hold no nulls: `default` stands for "not recorded"."""
    return pa.field(name, kind, nullable=False, metadata={"default": str(default)})


class Frame:
    """One table of a batch. `frame["net"]` cannot be written to, and is not a copy.

    It holds only the columns that were given, and any other reads as its default. So a column
    that one game needs costs the other games nothing. A column stays in the form in which it
    was given until it is asked for in another.
    """

    def __init__(self, schema: pa.Schema, count: int, **columns: Any) -> None:
        """Each column is a NumPy array, a `Words` or an Arrow array."""
        self.schema, self._count = schema, count
        self._columns = {name: self._typed(name, values) for name, values in columns.items()}
        self._views: dict[str, Array] = {}
        self._words: dict[str, Words] = {}

    def _typed(self, name: str, values: Any) -> Column:
        if isinstance(values, pa.Array):
            return values
        if isinstance(values, Words):
            return Words(_read_only(values.codes, "i4"), list(values.words))
        kind = self.schema.field(name).type
        if pa.types.is_decimal(kind) or pa.types.is_boolean(kind):
            return arrays.to_arrow(values, kind)
        return _read_only(values, arrays.numpy_type(kind))

    @classmethod
    def concat(cls, frames: Sequence["Frame"]) -> "Frame":
        """A copy, even of one frame."""

        def joined(name: str) -> Column:
            first = frames[0]._columns.get(name)
            if isinstance(first, np.ndarray):
                return np.concatenate([frame[name] for frame in frames])
            if isinstance(first, Words) and len(frames) == 1:
                return Words(first.codes.copy(), first.words)
            return pa.concat_arrays([frame.arrow(name) for frame in frames])

        names = {name for frame in frames for name in frame._columns}
        return cls(frames[0].schema, sum(map(len, frames)), **{n: joined(n) for n in names})

    def __getstate__(self) -> dict[str, Any]:
        """A pickle leaves out the views, which it would turn into copies."""
        columns = {name: self.arrow(name) for name in self._columns}
        return vars(self) | {"_columns": columns, "_views": {}, "_words": {}}

    def __len__(self) -> int:
        return self._count

    def __getitem__(self, name: str) -> Array:
        """A column's numbers; for a column of words, their codes."""
        if name not in self._views:
            values = self._column(name)
            if isinstance(values, pa.Array):
                values = arrays.to_numpy(values.indices if values.type == WORDS else values)
            self._views[name] = values.codes if isinstance(values, Words) else values
        return self._views[name]

    def _column(self, name: str) -> Column:
        if name in self._columns:
            return self._columns[name]
        return self._typed(name, _defaults(self.schema.field(name), self._count))

    def has(self, name: str) -> bool:
        """Whether the column was given. If it was not, every row holds the default."""
        return name in self._columns

    def arrow(self, name: str) -> pa.Array:
        values = self._column(name)
        if isinstance(values, Words):
            codes = arrays.to_arrow(values.codes, pa.int32())
            return pa.DictionaryArray.from_arrays(codes, arrays.strings(values.words), safe=False)
        if isinstance(values, np.ndarray):
            return arrays.to_arrow(values, self.schema.field(name).type)
        return values

    def words(self, name: str) -> Words:
        if name not in self._words:
            values = self._column(name)
            if isinstance(values, pa.Array):
                values = Words(self[name], values.dictionary.to_pylist())
            assert isinstance(values, Words)
            self._words[name] = values
        return self._words[name]

    def text(self, name: str, row: int) -> str:
        if name not in self._columns:
            return ""
        values = self._columns[name]
        return values.at(row) if isinstance(values, Words) else self.arrow(name)[int(row)].as_py()

    def take(self, rows: Array) -> "Frame":
        def taken(values: Column) -> Column:
            if isinstance(values, Words):
                return values.select(rows)
            if isinstance(values, np.ndarray):
                return values.take(rows, 0)
            return arrays.take(values, rows)

        return Frame(self.schema, len(rows), **{n: taken(c) for n, c in self._columns.items()})

    def part(self, rows: slice) -> "Frame":
        columns = {
            name: values.select(rows) if isinstance(values, Words) else values[rows]
            for name, values in self._columns.items()
        }
        return Frame(self.schema, len(range(self._count)[rows]), **columns)

    def replace(self, **columns: Any) -> "Frame":
        changed = Frame(self.schema, self._count, **columns)
        changed._columns = self._columns | changed._columns
        return changed


def _read_only(values: Array, kind: str) -> Array:
    view = np.ascontiguousarray(values, kind).view()
    view.flags.writeable = False
    return view


def _defaults(field: pa.Field, count: int) -> Column:
    kind = field.type
    if kind == WORDS:
        return Words.constant("", count)
    if kind == pa.string():
        return arrays.repeated("", count)
    shape = (count, kind.byte_width) if pa.types.is_fixed_size_binary(kind) else count
    return np.full(shape, int(field.metadata[b"default"]), arrays.numpy_type(kind))
