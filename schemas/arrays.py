"""Passing columns between Arrow and NumPy without a copy.

`pyarrow.array()` and `to_numpy()` import pandas where it is installed, which would slow every
start, so these helpers work on the columns' buffers.
"""

from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

Array = np.ndarray[tuple[Any, ...], np.dtype[Any]]
Mask = np.ndarray[tuple[Any, ...], np.dtype[np.bool_]]


def matches(column: pa.Array, pattern: str) -> Mask:
    """Which cells match an RE2 pattern, in any letter case."""
    return to_numpy(pc.match_substring_regex(column, pattern, ignore_case=True))


def has_letter(column: pa.Array, letter: str) -> bool:
    """Whether any cell has this lower-case ASCII letter, in either case. It is very quick."""
    text = string_buffers(column)[1].tobytes()
    return letter.encode() in text or letter.upper().encode() in text


def has_only_digits(column: pa.Array) -> bool:
    """Whether the cells hold nothing but the digits 0 to 9. It is very quick."""
    text = string_buffers(column)[1]
    return bool(text.min(initial=255) >= ord("0") and text.max(initial=0) <= ord("9"))


def to_numpy(column: pa.Array) -> Array:
    """A read-only view of a fixed-width column that has no nulls."""
    kind, data = column.type, column.buffers()[1] or b""
    window = slice(column.offset, column.offset + len(column))
    if pa.types.is_boolean(kind):
        return np.unpackbits(np.frombuffer(data, np.uint8), bitorder="little")[window].view(bool)
    if pa.types.is_decimal(kind):
        return np.frombuffer(data, np.int64, 2 * window.stop)[::2][window]
    if pa.types.is_fixed_size_binary(kind):
        flat = np.frombuffer(data, np.uint8, kind.byte_width * window.stop)
        return flat.reshape(-1, kind.byte_width)[window]
    return np.frombuffer(data, numpy_type(kind), window.stop)[window]


def numpy_type(kind: pa.DataType) -> str:
    """The NumPy type that views the buffer of this Arrow type."""
    if pa.types.is_fixed_size_binary(kind):
        return "u1"
    return f"{'u' if pa.types.is_unsigned_integer(kind) else 'i'}{kind.byte_width}"


def to_arrow(values: Array, kind: pa.DataType = None, valid: Mask | None = None) -> pa.Array:
    """An Arrow column, null where `valid` is false. A decimal is given in its smallest unit."""
    kind = kind or pa.from_numpy_dtype(values.dtype)
    if pa.types.is_boolean(kind):
        data = np.packbits(values.astype(bool), bitorder="little")
    elif pa.types.is_decimal(kind):
        data = np.empty((len(values), 2), np.int64)
        data[:, 0] = values
        data[:, 1] = data[:, 0] >> 63
    else:
        data = np.ascontiguousarray(values, numpy_type(kind))
    bitmap = None if valid is None else pa.py_buffer(np.packbits(valid, bitorder="little"))
    return pa.Array.from_buffers(kind, len(values), [bitmap, pa.py_buffer(data.reshape(-1))])


def strings(texts: Sequence[str]) -> pa.Array:
    """An Arrow string column."""
    whole = "".join(texts)
    parts = texts if whole.isascii() else [text.encode(errors="replace") for text in texts]
    offsets = np.fromiter(accumulate(map(len, parts), initial=0), np.int32, len(texts) + 1)
    buffers = [None, pa.py_buffer(offsets), pa.py_buffer(whole.encode(errors="replace"))]
    return pa.Array.from_buffers(pa.string(), len(texts), buffers)


def repeated(text: str, count: int) -> pa.Array:
    """A string column that has one text in every cell."""
    return take(strings([text]), np.zeros(count, np.int32))


def string_buffers(column: pa.Array) -> tuple[Array, Array]:
    """The offsets (from 0, one more than the cells) and the UTF-8 bytes of a string column."""
    if not len(column):
        return np.zeros(1, np.int32), np.zeros(0, np.uint8)
    _, offsets, data = column.buffers()
    edges = np.frombuffer(offsets, np.int32, len(column) + 1, 4 * column.offset)
    text = np.frombuffer(data or b"", np.uint8)[edges[0] : edges[-1]]
    return edges - edges[0] if edges[0] else edges, text


def lengths(column: pa.Array) -> Array:
    """The number of bytes in each cell of a string column."""
    edges = string_buffers(column)[0]
    return edges[1:] - edges[:-1]


def filled(column: pa.Array) -> Mask:
    """Which cells of a string column are not empty."""
    edges = string_buffers(column)[0]
    return edges[1:] > edges[:-1]


def take(column: pa.Array, rows: Array, valid: Mask | None = None) -> pa.Array:
    """Some rows of a column, null where `valid` is false."""
    return pc.take(column, to_arrow(rows, valid=valid))


def fill_nulls(column: pa.Array, text: str = "") -> pa.Array:
    return pc.coalesce(column, strings([text])[0]) if column.null_count else column


def choose(where: Mask, yes: pa.Array, no: pa.Array) -> pa.Array:
    """As `np.where`, for Arrow columns."""
    return pc.if_else(to_arrow(where), yes, no)


def joined(columns: Sequence[pa.Array], joint: str) -> pa.Array:
    """Several string columns as one, cell by cell."""
    return pc.binary_join_element_wise(*columns, strings([joint])[0])


def changes(column: pa.Array) -> Mask:
    """Which cells differ from the one above. The first does."""
    differs = np.ones(len(column), bool)
    if len(column) > 1:
        differs[1:] = to_numpy(pc.not_equal(column[1:], column[:-1]))
    return differs


def starts_of(sizes: Array) -> Array:
    """Where each of some consecutive groups begins."""
    return np.cumsum(sizes, dtype=np.int64) - sizes


def first_rows(groups: Array) -> Array:
    """Where each run of equal numbers begins.

    >>> first_rows(np.array([0, 0, 1, 3, 3])).tolist()
    [0, 2, 3]
    """
    is_first = np.ones(len(groups), bool)
    is_first[1:] = groups[1:] != groups[:-1]
    return np.flatnonzero(is_first)


def distinct(values: Array) -> list[int]:
    """The different numbers, lowest first. `np.unique` would load all of `numpy.ma` for this.

    >>> distinct(np.array([2, 0, 2]))
    [0, 2]
    """
    ordered = np.sort(values[first_rows(values)])
    return ordered[first_rows(ordered)].tolist()


def stable_order(keys: Array) -> Array:
    """The places of some numbers from 0 up, lowest first. Equal ones keep their order.

    NumPy sorts numbers several times as fast as places, so each place rides in the low bits.

    >>> stable_order(np.array([2, 0, 2, 1])).tolist()
    [1, 3, 0, 2]
    """
    bits = len(keys).bit_length()
    if int(keys.max(initial=0)).bit_length() + bits > 63:
        return np.argsort(keys, kind="stable")
    return np.sort(keys.astype(np.int64) << bits | np.arange(len(keys))) & ((1 << bits) - 1)


def among_sorted(values: Array, known: Array) -> Mask:
    """As `np.isin`, which would sort `known` anew. It must be sorted already, and not be empty.

    >>> among_sorted(np.array([0, 3, 4, 9]), np.array([3, 5])).tolist()
    [False, True, False, False]
    """
    return known.take(np.searchsorted(known, values), mode="clip") == values


def ranges(starts: Array, sizes: Array) -> Array:
    """Every index of some groups.

    >>> ranges(np.array([5, 0]), np.array([2, 3])).tolist()
    [5, 6, 0, 1, 2]
    """
    return np.repeat(starts - starts_of(sizes), sizes) + np.arange(sizes.sum())


def sum_by(groups: Array, values: Array, count: int) -> Array:
    """Exact sums by group; `bincount` would add in floats."""
    sums = np.zeros(count, np.uint64 if values.dtype == np.uint64 else np.int64)
    np.add.at(sums, groups, values.astype(sums.dtype, copy=False))
    return sums


def scaled(values: Array, times: Array | int, over: Array | int) -> Array:
    """Each value times one number and over another, rounded down, and never overflowing.

    The answers are Python's integers only if one of them does not fit in 64 bits.
    """
    if int(np.abs(values).max(initial=0)) * int(np.max(times, initial=0)) < 2**63:
        return values * times // over
    exact = values.astype(object) * np.asarray(times, object) // np.asarray(over, object)
    return exact if np.abs(exact).max() >= 2**63 else exact.astype(np.int64)


class Words(NamedTuple):
    """A text column as its distinct values, so that Python sees each value once."""

    codes: Array
    words: list[str]

    @classmethod
    def of(cls, column: pa.Array) -> "Words":
        encoded = pc.dictionary_encode(column)
        return cls(to_numpy(encoded.indices), encoded.dictionary.to_pylist())

    @classmethod
    def constant(cls, word: str, count: int) -> "Words":
        return cls(np.zeros(count, np.int32), [word])

    def mapped(self, change: Callable[[str], str]) -> "Words":
        """Change each value, and merge those that become equal."""
        seen: dict[str, int] = {}
        recode = [seen.setdefault(change(word), len(seen)) for word in self.words]
        same = len(seen) == len(self.words)
        return Words(self.codes if same else np.array(recode, np.int32)[self.codes], list(seen))

    def spread(self, values: Sequence[Any] | Array, kind: Any) -> Array:
        """For each cell, the entry of `values` that belongs to its word."""
        table = np.array(values, kind)
        if table.shape == (1,):
            return np.full(self.codes.shape, table[0], table.dtype)
        return table.take(self.codes)

    def select(self, rows: Array | slice) -> "Words":
        return Words(self.codes[rows], self.words)

    def in_use(self) -> list[str]:
        """The words that some cell has."""
        return [self.words[code] for code in distinct(self.codes)]

    def at(self, row: int) -> str:
        return self.words[self.codes[row]]

    def to_text(self) -> pa.Array:
        """A plain string column, null where the text is empty."""
        filled = self.spread([bool(word) for word in self.words], bool)
        return take(strings(self.words), self.codes, filled)


def codes_of(column: pa.ChunkedArray, names: Sequence[str]) -> Array:
    """The place of each cell's text among `names`. A null counts as the empty text."""
    cells = Words.of(fill_nulls(unchunked(column)))
    return cells.spread([names.index(word) for word in cells.words], np.uint8)


def unchunked(column: pa.ChunkedArray) -> pa.Array:
    """As `combine_chunks`, which imports pandas for a column with no chunks."""
    return column.combine_chunks() if column.num_chunks else pa.nulls(0, column.type)


def numbers_of(column: pa.ChunkedArray) -> Array:
    """A column of whole numbers that has no nulls."""
    return to_numpy(unchunked(column))


def flags_of(column: pa.ChunkedArray) -> Mask:
    """A column of truth values. A null counts as false."""
    values = unchunked(column)
    return to_numpy(values) & to_numpy(values.is_valid())
