"""Columns of card text to arrays of cards, straight from Arrow's buffers."""

import re
from enum import IntEnum
from functools import cache
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from scorepad.schemas import arrays
from scorepad.schemas.arrays import Array, Mask
from scorepad.schemas.cards import NO_CARD, NO_SUIT, RANKS, SUIT_SYMBOLS, SUITLESS, SUITS, UNSEEN
from scorepad.schemas.money import MINUS_SIGNS

# What a character is. 0 to 12 are the ranks.
_UNKNOWN = 13  # half of ??
_SUIT = 16  # to 19
_QUEEN_OR_DIAMONDS = 20  # q, in Italian
_ONE, _ZERO = 21, 22
_GAP = 32  # plus how widely it parts two cards
_BAD = 255

_SYMBOLS = ("♠♤", "♣♧", "♦♢", "♥♡❤")
_RUSSIAN_RANKS = {"В": "J", "Д": "Q", "К": "K", "Т": "A"}
_ITALIAN_SUITS = "pfqc"
_GAPS = {
    "\ufe0e\ufe0f\u200b\u200c\u200d\u200e\u200f\u2060\ufeff": 0,
    " \u00a0\u2002\u2003\u2007\u2009\u200a\u202f\u3000\"'“”‘’": 1,
    f",.，、·\t{MINUS_SIGNS}": 2,
    "[](){};\r\n": 8,
    "/|\\／｜": 100,
}
GAP_CHARACTERS = "".join(characters for characters, width in _GAPS.items() if width)
"""What may part two cards."""
_CARD_CHARACTERS = re.escape(
    "".join([*_SYMBOLS, *_RUSSIAN_RANKS, *_GAPS, RANKS, SUITS, _ITALIAN_SUITS, "10?x"])
)
ONLY_CARDS = re.compile(f"[{_CARD_CHARACTERS}]*", re.I)
"""Text that has nothing but what may stand among cards, in any notation."""


class CardError(IntEnum):
    """What is wrong with a cell of cards."""

    NONE = 0
    NOT_CARDS = 1
    COUNT = 2
    ROW_SIZES = 3
    SOME_SUITS = 4
    UNSEEN = 5
    TWO_DECLARATIONS = 6


@cache
def _classes(notation: str) -> Array:
    meanings = {rank: index for index, rank in enumerate(RANKS)}
    meanings |= {"?": _UNKNOWN, "x": _UNKNOWN, "1": _ONE, "0": _ZERO}
    for suit, letter in enumerate(_ITALIAN_SUITS if notation == "italian" else SUITS):
        meanings |= dict.fromkeys(letter + _SYMBOLS[suit], _SUIT + suit)
    if notation == "italian":
        meanings["q"] = _QUEEN_OR_DIAMONDS
    if notation == "russian":
        meanings |= {letter: RANKS.index(rank) for letter, rank in _RUSSIAN_RANKS.items()}
    for characters, width in _GAPS.items():
        meanings |= dict.fromkeys(characters, _GAP + width)
    table = np.full(1 << 16, _BAD, np.uint8)
    for character, meaning in meanings.items():
        table[[ord(character.lower()), ord(character.upper())]] = meaning
    return table


@cache
def _tidy_tables(notation: str) -> tuple[Array, Array]:
    """The card that two bytes spell, and the suitless card that one does."""
    classes = _classes(notation)[:256].copy()
    classes[128:] = _BAD
    either = classes == _QUEEN_OR_DIAMONDS
    rank = np.where(either, RANKS.index("Q"), classes)
    suit = np.where(either, _ITALIAN_SUITS.index("q"), classes - _SUIT)[:, None]
    pairs = np.where((rank < _UNKNOWN) & (suit < 4), 16 * suit + rank, _BAD).astype(np.uint8)
    pairs[ord("?"), ord("?")] = UNSEEN
    return pairs.ravel(), np.where(rank < _UNKNOWN, SUITLESS + rank, _BAD).astype(np.uint8)


def shortened(column: pa.Array, notation: str) -> pa.Array:
    """The cells with T for 10 and letters for suit symbols, so that more of them are tidy."""
    data = arrays.string_buffers(column)[1].tobytes()
    letters = zip(SUIT_SYMBOLS, SUITS, strict=True) if notation != "italian" else ()
    for long, short in ("10", "T"), *letters:
        if long.encode() in data:
            column = pc.replace_substring(column, long, short)
    return column


def read_tidy(column: pa.Array, notation: str, out: Array, step: int, sizes: Array) -> Mask:
    """Fill `out` from the cells of one exact form, and say which those are.

    `step` is the bytes to a card: 3 for `Qh Qd 4c`, 2 for `QhQd4c` and 1 for `QQ4`.
    """
    count = out.shape[1]
    width = count * step - (step == 3)
    fits = sizes == width
    rows: slice | Array = slice(None)
    if not fits.all():
        rows = np.flatnonzero(fits)
        if not len(rows):
            return fits
        if sizes.sum() != width * len(rows):
            column = arrays.take(column, rows)
    data = arrays.string_buffers(column)[1]
    cells = len(data) // width
    table = _tidy_tables(notation)[step == 1]
    good: Mask | bool = True
    for place in range(count):
        text = np.ndarray(cells, "u1" if step == 1 else "<u2", data.data, place * step, (width,))
        out[rows, place] = cards = table.take(text, mode="wrap")
        if cards.max() == _BAD:
            good &= cards != _BAD
    spaced = good is True and np.count_nonzero(data == ord(" ")) == cells * (count - 1)
    if step == 3 and not spaced:
        good &= (data.reshape(cells, width)[:, 2::3] == ord(" ")).all(axis=1)
    fits[rows] = good
    return fits


class Tokens(NamedTuple):
    """The first few cards of each cell."""

    cards: Array
    gaps: Array
    """How widely each card is parted from the one before."""
    counts: Array
    bad: Mask


def tokenize(column: pa.Array, notation: str, most: int) -> Tokens:
    """Read cards however they are spelled and spaced."""
    offsets, points = arrays.string_buffers(column)
    if points.max(initial=0) >= 128:
        offsets = np.concatenate([[0], np.cumsum(points >> 6 != 2, dtype=np.int32)])[offsets]
        wide = np.frombuffer(points.tobytes().decode().encode("utf-32-le"), np.uint32)
        points = np.minimum(wide, 0xFFFF)
    classes = _classes(notation).take(points)
    cell = np.repeat(np.arange(len(column), dtype=np.int32), np.diff(offsets))
    ones = np.flatnonzero(classes[:-1] == _ONE)
    tens = ones[(classes[ones + 1] == _ZERO) & (cell[ones] == cell[ones + 1])]
    classes[tens], classes[tens + 1] = RANKS.index("T"), _GAP

    bad = np.zeros(len(column), bool)
    bad[cell[(classes == _ONE) | (classes == _ZERO) | (classes == _BAD)]] = True
    at = np.flatnonzero(classes <= _QUEEN_OR_DIAMONDS)
    width = np.cumsum((classes - _GAP) * (classes >= _GAP), dtype=np.int32).take(at)
    gaps = np.minimum(np.diff(width, prepend=0), 255).astype(np.uint8)
    tokens, cell = classes.take(at), cell.take(at)
    if notation == "italian":
        _settle_queens(tokens, cell, gaps, len(column))
    unknown = np.flatnonzero(tokens == _UNKNOWN)
    second_halves = unknown[_places(cell[unknown], len(column))[0] % 2 == 1]
    tokens[second_halves] = _SUIT + NO_SUIT + 1

    # A suit follows its rank, and ?? is a rank and a suit.
    is_rank = tokens < _SUIT
    suited = np.zeros(len(tokens), bool)
    suited[:-1] = is_rank[:-1] & ~is_rank[1:] & (cell[:-1] == cell[1:]) & (gaps[1:] < 8)
    bad[cell[~is_rank & ~np.roll(suited, 1)]] = True
    ranks = np.flatnonzero(is_rank)
    rank, cell = tokens.take(ranks), cell.take(ranks)
    suit = np.where(suited, np.roll(tokens, -1) - _SUIT, np.uint8(NO_SUIT)).take(ranks)
    bad[cell[(rank == _UNKNOWN) != (suit > NO_SUIT)]] = True

    place, counts = _places(cell, len(column))
    slots = cell.astype(np.intp) * (most + 1) + np.minimum(place, most)
    cards = np.full((len(column), most + 1), NO_CARD, np.uint8)
    before = np.zeros_like(cards)
    cards.ravel()[slots] = np.minimum(16 * suit + rank, UNSEEN)
    before.ravel()[slots] = gaps.take(ranks)
    return Tokens(cards[:, :most], before[:, :most], counts, bad)


def _places(cell: Array, cells: int) -> tuple[Array, Array]:
    """Each token's place within its cell, and each cell's number of tokens."""
    counts = np.bincount(cell, minlength=cells)
    return np.arange(len(cell)) - arrays.starts_of(counts).take(cell), counts


def _settle_queens(tokens: Array, cell: Array, gaps: Array, cells: int) -> None:
    """A q is a suit where ranks and suits alternate in its row, or where it ends a full row."""
    row_starts = (np.diff(cell, prepend=-1) != 0) | (gaps >= 8)
    row = np.cumsum(row_starts) - 1
    place, counts = _places(row, cells)
    either, in_suit_place = tokens == _QUEEN_OR_DIAMONDS, place % 2 == 1
    alternates = counts % 2 == 0
    alternates[row[in_suit_place & (tokens < _UNKNOWN)]] = False
    alternates[row[~in_suit_place & (tokens >= _SUIT) & ~either]] = False
    ends_row = (place == counts[row] - 1) & ((place == 3) | (place == 5))
    is_suit = (alternates[row] & in_suit_place) | ends_row
    tokens[either] = np.where(is_suit, _SUIT + _ITALIAN_SUITS.index("q"), RANKS.index("Q"))[either]


def spread_suit(row: Array) -> Mask:
    """Give a suit at the end of a row to all its cards. Says which rows mix suits with none."""
    suits = row >> 4
    others_bare = (suits[:, :-1] == NO_SUIT).all(axis=1)
    row[others_bare] = row[others_bare] & 15 | row[others_bare, -1:] & 0xF0
    return ~others_bare & (suits == NO_SUIT).any(axis=1)


def first_stray(text: str, notation: str) -> str | None:
    """The first character that is no part of a card."""
    classes, text = _classes(notation), text.replace("10", "T")
    strays = (c for c in text if classes[min(ord(c), 0xFFFF)] in (_BAD, _ONE, _ZERO))
    return next(strays, None)


def read_suited(column: pa.Array, notation: str, most: int) -> tuple[Array, Array]:
    """Up to `most` cards from each cell, all with suits or all without, and each cell's error."""
    cards, errors = np.full((len(column), most), NO_CARD, np.uint8), np.zeros(len(column), np.uint8)
    sizes = arrays.lengths(column)
    done = sizes == 0
    for count in range(most, 0, -1):
        if not done.all():
            done |= read_tidy(column, notation, cards[:, :count], 3, sizes)
    if len(rest := np.flatnonzero(~done)):
        found, _, counts, bad = tokenize(arrays.take(column, rest), notation, most)
        for count in range(2, most + 1):
            own = np.flatnonzero((counts == count) & (found[:, count - 1] < UNSEEN))
            spread_suit(row := found[own, :count])
            found[own, :count] = row
        mixed = (found >> 4 == NO_SUIT).any(axis=1) & (found < SUITLESS).any(axis=1)
        kinds = [CardError.NOT_CARDS, CardError.COUNT, CardError.SOME_SUITS]
        errors[rest] = np.select([bad, counts > most, mixed], kinds)
        cards[rest] = found
    return cards, errors
