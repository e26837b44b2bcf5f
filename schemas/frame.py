"""An Arrow record batch whose columns are read as NumPy arrays."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
import pyarrow as pa

from scorepad.schemas import arrays
from scorepad.schemas.arrays import Array, Words

WORDS = pa.dictionary(pa.int32(), pa.string())
_KEPT_ROWS = 1 << 17


def column(name: str, kind: pa.DataType, default: int = 0) -> pa.Field:
    """A field of a deal table. These hold no nulls: `default` stands for "not recorded"."""
    return pa.field(name, kind, nullable=False, metadata={"default": str(default)})


class Frame:
    """One table of a batch. `frame["net"]` is a view of the Arrow buffer, not a copy."""

    def __init__(self, batch: pa.RecordBatch) -> None:
        self.batch = batch
        self._views: dict[str, Array] = {}
        self._words: dict[str, Words] = {}

    @classmethod
    def build(cls, schema: pa.Schema, count: int, **columns: Any) -> "Frame":
        """From NumPy arrays, `Words` or Arrow strings. A column left out gets its default."""
        made = [_as_arrow(field, columns.pop(field.name, None), count) for field in schema]
        assert not columns, f"not in the schema: {list(columns)}"
        return cls(pa.RecordBatch.from_arrays(made, schema=schema))

    @classmethod
    def concat(cls, frames: Sequence["Frame"]) -> "Frame":
        schema = frames[0].batch.schema
        made = [pa.concat_arrays([f.batch.column(name) for f in frames]) for name in schema.names]
        return cls(pa.RecordBatch.from_arrays(made, schema=schema))

    def __len__(self) -> int:
        return self.batch.num_rows

    def __getitem__(self, name: str) -> Array:
        """A column's numbers; for a column of words, their codes."""
        if name not in self._views:
            values = self.batch.column(name)
            self._views[name] = arrays.to_numpy(values.indices if values.type == WORDS else values)
        return self._views[name]

    def words(self, name: str) -> Words:
        if name not in self._words:
            self._words[name] = Words(self[name], self.batch.column(name).dictionary.to_pylist())
        return self._words[name]

    def text(self, name: str, row: int) -> str:
        return self.batch.column(name)[int(row)].as_py()

    def take(self, rows: Array) -> "Frame":
        return Frame(arrays.compute("take", self.batch, arrays.to_arrow(rows)))

    def replace(self, **columns: Any) -> "Frame":
        kept = dict(zip(self.batch.schema.names, self.batch.columns, strict=True))
        return Frame.build(self.batch.schema, len(self), **(kept | columns))


def _as_arrow(field: pa.Field, values: Any, count: int) -> pa.Array:
    kind = field.type
    if isinstance(values, pa.Array):
        return values
    if kind == WORDS:
        codes, words = values or Words.constant("", count)
        indices = arrays.to_arrow(codes, pa.int32())
        return pa.DictionaryArray.from_arrays(indices, arrays.strings(words), safe=False)
    if kind == pa.string():
        return arrays.repeated("", count)
    if values is None:
        return _filled(kind, int(field.metadata[b"default"]), count)
    return arrays.to_arrow(values, kind)


def _filled(kind: pa.DataType, value: int, count: int) -> pa.Array:
    """A column of one value. Those of a batch's size are slices of one that is kept."""
    if count > _KEPT_ROWS:
        return _new_filled(kind, value, count)
    return _kept_filled(kind, value, 1 << count.bit_length())[:count]


def _new_filled(kind: pa.DataType, value: int, count: int) -> pa.Array:
    shape = (count, kind.byte_width) if pa.types.is_fixed_size_binary(kind) else count
    return arrays.to_arrow(np.full(shape, value, arrays.numpy_type(kind)), kind)


_kept_filled = cache(_new_filled)
