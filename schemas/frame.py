"""An Arrow record batch whose columns are read as NumPy arrays."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pyarrow as pa

from scorepad.schemas import arrays
from scorepad.schemas.arrays import Array, Words

WORDS = pa.dictionary(pa.int32(), pa.string())


def column(name: str, kind: pa.DataType, default: int = 0) -> pa.Field:
    """A field of a deal table. These hold no nulls: `default` stands for "not recorded"."""
    return pa.field(name, kind, nullable=False, metadata={"default": str(default)})


class Frame:
    """One table of a batch. `frame["net"]` is a view of the Arrow buffer, not a copy.

    It holds only the columns that were given, and any other reads as its default. So a column
    that one game needs costs the other games nothing.
    """

    def __init__(self, schema: pa.Schema, count: int, **columns: Any) -> None:
        """Each column is a NumPy array, a `Words` or an Arrow array."""
        self.schema, self._count = schema, count
        self._columns = {
            name: _as_arrow(schema.field(name).type, values) for name, values in columns.items()
        }
        self._views: dict[str, Array] = {}
        self._words: dict[str, Words] = {}

    @classmethod
    def concat(cls, frames: Sequence["Frame"]) -> "Frame":
        names = {name for frame in frames for name in frame._columns}
        columns = {name: pa.concat_arrays([f.arrow(name) for f in frames]) for name in names}
        return cls(frames[0].schema, sum(map(len, frames)), **columns)

    def __getstate__(self) -> dict[str, Any]:
        """A pickle leaves out the views, which it would turn into copies."""
        return vars(self) | {"_views": {}, "_words": {}}

    def __len__(self) -> int:
        return self._count

    def __getitem__(self, name: str) -> Array:
        """A column's numbers; for a column of words, their codes."""
        if name not in self._views:
            values = self.arrow(name)
            self._views[name] = arrays.to_numpy(values.indices if values.type == WORDS else values)
        return self._views[name]

    def has(self, name: str) -> bool:
        """Whether the column was given. If it was not, every row holds the default."""
        return name in self._columns

    def arrow(self, name: str) -> pa.Array:
        if name in self._columns:
            return self._columns[name]
        return _defaults(self.schema.field(name), self._count)

    def words(self, name: str) -> Words:
        if name not in self._words:
            self._words[name] = Words(self[name], self.arrow(name).dictionary.to_pylist())
        return self._words[name]

    def text(self, name: str, row: int) -> str:
        return self._columns[name][int(row)].as_py() if name in self._columns else ""

    def take(self, rows: Array) -> "Frame":
        indices = arrays.to_arrow(rows)
        columns = {name: values.take(indices) for name, values in self._columns.items()}
        return Frame(self.schema, len(rows), **columns)

    def part(self, rows: slice) -> "Frame":
        columns = {name: values[rows] for name, values in self._columns.items()}
        return Frame(self.schema, len(range(self._count)[rows]), **columns)

    def replace(self, **columns: Any) -> "Frame":
        return Frame(self.schema, self._count, **(self._columns | columns))


def _as_arrow(kind: pa.DataType, values: Any) -> pa.Array:
    if isinstance(values, pa.Array):
        return values
    if isinstance(values, Words):
        codes = arrays.to_arrow(values.codes, pa.int32())
        return pa.DictionaryArray.from_arrays(codes, arrays.strings(values.words), safe=False)
    return arrays.to_arrow(values, kind)


def _defaults(field: pa.Field, count: int) -> pa.Array:
    kind = field.type
    if kind == WORDS:
        return _as_arrow(kind, Words.constant("", count))
    if kind == pa.string():
        return arrays.repeated("", count)
    shape = (count, kind.byte_width) if pa.types.is_fixed_size_binary(kind) else count
    default = int(field.metadata[b"default"])
    return arrays.to_arrow(np.full(shape, default, arrays.numpy_type(kind)), kind)
