"""Cards as the database keeps them: as text, in the spelling that `card_text` gives."""

import numpy as np
import pyarrow as pa

from scorepad.cells.cards import tokenize
from scorepad.schemas import arrays
from scorepad.schemas.arrays import Array
from scorepad.schemas.cards import NO_CARD, card_text

_CARD_BYTES = np.array([card_text(code).encode() for code in range(NO_CARD + 1)], "S2").view("<u2")


def cards_to_text(
    cards: Array, row_starts: tuple[int, ...] = (), streets: Array | None = None
) -> pa.Array:
    """Each row of cards as it is typed, or null. A slash stands before each of `row_starts`.

    Every card is given two bytes, and a third for its street. Those that stand for nothing are
    zero, and are taken out last.
    """
    gaps = [b"", *(b" / " if at in row_starts else b" " for at in range(1, cards.shape[1]))]
    width = 2 if streets is None else 3
    text = np.zeros((sum(len(gap) + width for gap in gaps), len(cards)), np.uint8)
    at = 0
    for place, (gap, codes) in enumerate(zip(gaps, cards.T, strict=True)):
        text[at : at + len(gap)] = np.frombuffer(gap, np.uint8)[:, None] * (codes != NO_CARD)
        at += len(gap)
        text[at : at + 2] = _CARD_BYTES.take(codes).view(np.uint8).reshape(-1, 2).T
        if streets is not None:
            text[at + 2] = (streets[:, place] + ord("0")) * (codes != NO_CARD)
        at += width
    sizes, data = (text != 0).sum(axis=0, dtype=np.uint8), text.T.ravel()
    offsets = np.concatenate([[0], np.cumsum(sizes)]).astype(np.int32)
    valid = np.packbits(sizes > 0, bitorder="little")
    buffers = [valid, offsets, data if data.all() else data[data != 0]]
    return pa.Array.from_buffers(pa.string(), len(cards), list(map(pa.py_buffer, buffers)))


def cards_from_text(column: pa.ChunkedArray, most: int) -> Array:
    """The cards that `cards_to_text` wrote."""
    return tokenize(arrays.fill_nulls(arrays.unchunked(column)), "english", most).cards
