"""64-bit hashes of whole columns. The database stores some, so these functions never change."""

from collections.abc import Callable

import numpy as np
import pyarrow as pa

from scorepad.schemas import arrays
from scorepad.schemas.arrays import Array, Words
from scorepad.schemas.cards import NO_CARD, UNSEEN


def mix(values: Array) -> Array:
    """Scatter integers over 64 bits, with the constants of SplitMix64."""
    state = values.astype(np.uint64)
    state += np.uint64(0x9E3779B97F4A7C15)
    state ^= state >> np.uint64(30)
    state *= np.uint64(0xBF58476D1CE4E5B9)
    state ^= state >> np.uint64(27)
    state *= np.uint64(0x94D049BB133111EB)
    state ^= state >> np.uint64(31)
    return state


def combine(first: Array, *others: Array) -> Array:
    """One hash per row of several columns, in which their order counts."""
    state = mix(first)
    for values in others:
        state = mix(state ^ values.astype(np.uint64))
    return state


def of_text(column: pa.Array) -> Array:
    """One hash per cell of a string column, taking eight bytes at a time."""
    offsets, data = arrays.string_buffers(column)
    padded = np.concatenate([data, np.zeros(8, np.uint8)])
    eights = np.ndarray(len(data) + 1, "<u8", padded.data, strides=(1,))
    sizes = np.diff(offsets)
    state = mix(sizes)
    for done in range(0, int(sizes.max(initial=0)), 8):
        rows = slice(None) if sizes.min() > done else np.flatnonzero(sizes > done)
        spare_bits = (64 - 8 * np.minimum(sizes[rows] - done, 8)).astype(np.uint64)
        state[rows] = mix(state[rows] ^ (eights[offsets[:-1][rows] + done] << spare_bits))
    return state


def of_words(column: Words, key: Callable[[str], str] = str) -> Array:
    """One hash per cell. Words that have the same `key` have the same hash."""
    return column.spread(of_text(arrays.strings([key(word) for word in column.words])), np.uint64)


_CARD = np.where(np.arange(NO_CARD + 1) < UNSEEN, mix(np.arange(NO_CARD + 1)), np.uint64(0))


def of_cards(cards: Array) -> Array:
    """One hash per row of cards, whatever their order; 0 where none is known."""
    total = np.zeros(len(cards), np.uint64)
    for place in range(cards.shape[1]):
        total += _CARD.take(cards[:, place])
    return total
