"""The streets of Pineapple, read, checked and stored. A digit after a card's suit is its street."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from scorepad.cells.batch import Cells
from scorepad.cells.cards import GAP_CHARACTERS, tokenize
from scorepad.games.stored_cards import cards_to_text
from scorepad.schemas import arrays, hashing
from scorepad.schemas.arrays import Array
from scorepad.schemas.cards import HAND_SIZE, NO_CARD, ROW_SLICES, ROWS
from scorepad.schemas.deals import MOST_DISCARDS, NO_STREET
from scorepad.schemas.errors import counted
from scorepad.schemas.frame import Frame
from scorepad.schemas.problems import Checker
from scorepad.scoring.refusals import flag_seats

PLACED = (5, 2, 2, 2, 2)
"""How many cards are placed on each street. One is discarded on each but the first."""

_HAND_COLUMNS = (*ROWS, "cards")
_RANK, _END = "(?:10|[2-9tjqkaвдкт])", rf"($|[{re.escape(GAP_CHARACTERS)}])"
_MARKED = rf"(?i)({_RANK}[scdhpfq♠-♧❤]\x{{fe0f}}?|\?\?)(\d){_END}"
"""A card, its street, and what ends the word."""
_SURELY_MARKED = rf"({_RANK}[scdhpf♠-♧❤]\x{{fe0f}}?|\?\?)\d{_END}"
"""A q is a suit in Italian, but KQ2 is three cards unless the rest of its hand has streets."""


class WrittenStreets(NamedTuple):
    """By seat, the streets in the order in which the cards are written."""

    hands: Array
    discards: Array


def take_out(cells: Cells) -> WrittenStreets | None:
    """Leave the cells with plain cards, and give their streets if any has some."""
    names = [name for name in (*_HAND_COLUMNS, "discards") if name in cells.of_seats]
    marked = np.any([arrays.matches(cells.of_seats[n], _SURELY_MARKED) for n in names], axis=0)
    if not marked.any():
        return None
    empty = arrays.repeated("", len(marked))
    written = {name: arrays.choose(marked, cells.of_seats[name], empty) for name in names}
    for name, column in written.items():
        plain = pc.replace_substring_regex(column, _MARKED, r"\1\3")
        cells.of_seats[name] = arrays.choose(marked, plain, cells.of_seats[name])
    hands, discards = _hands(written, empty), written.get("discards", empty)
    return WrittenStreets(_digits(hands, HAND_SIZE), _digits(discards, MOST_DISCARDS))


def read(cells: Cells, written: WrittenStreets, seats: Frame) -> Frame:
    """The seats, whose cards have been read, with their streets. Fantasyland has none."""
    # The rows may have been written in another order, so each card is looked for by itself.
    hands = _hands(cells.of_seats, arrays.repeated("", len(seats)))
    cards = np.empty_like(seats["cards"])
    for own in cells.notations():
        cards[own.rows] = tokenize(own.of(hands), own.notation, HAND_SIZE).cards
    places = (seats["cards"][:, :, None] == cards[:, None, :]).argmax(axis=2)
    placed, thrown = np.take_along_axis(written.hands, places, axis=1), written.discards
    placed[seats["in_fantasyland"] != 0] = thrown[seats["in_fantasyland"] != 0] = NO_STREET
    return seats.replace(streets=placed, discard_streets=thrown)


def _hands(columns: Mapping[str, pa.Array], empty: pa.Array) -> pa.Array:
    return arrays.joined([columns.get(name, empty) for name in _HAND_COLUMNS], "/")


def _digits(column: pa.Array, most: int) -> Array:
    """The first few streets of each cell."""
    flagged = pc.replace_substring_regex(column, _MARKED, "\x01\\2")
    digits = pc.replace_substring_regex(flagged, r"\x01(\d?)|[^\x01]+", r"\1")
    padded = pc.utf8_slice_codeunits(pc.ascii_rpad(digits, most), 0, most)
    text = arrays.string_buffers(padded)[1].reshape(-1, most)
    return np.where(text == ord(" "), np.uint8(NO_STREET), text - ord("0"))


def check(checker: Checker) -> None:
    """A hand that has streets has them on every card, and in the right numbers."""
    batch, seats = checker.batch, checker.batch.seats
    placed, thrown = seats["streets"], seats["discard_streets"]
    streets = np.hstack([placed, thrown])
    missing = ((streets == NO_STREET) & (all_cards(seats) != NO_CARD)).sum(axis=1)
    checker.in_seats(
        (streets != NO_STREET).any(axis=1) & (missing > 0),
        lambda seat: (
            f"{batch.player(seat)}'s hand has streets, but not on {counted(missing[seat], 'card')}",
            "give a street on every card and discard, as in Qh0, or on none",
        ),
    )
    counts = _counts(placed, range(len(PLACED)))

    def wording(seat: int) -> tuple[str, str]:
        street = int(np.argmax(counts[seat] != PLACED))
        found = counted(counts[seat, street], "card")
        cause = f"{batch.player(seat)} places {found} on street {street}, not {PLACED[street]}"
        return cause, "five cards are placed on street 0, and two on each of streets 1 to 4"

    is_whole = (placed != NO_STREET).all(axis=1) & (missing == 0)
    checker.in_seats(is_whole & (counts != PLACED).any(axis=1), wording)
    different = (_counts(thrown, range(1, len(PLACED))) > 0).sum(axis=1)
    cause = "{player}'s discards are not each of another street from 1 to 4"
    rule = "one card is discarded on each of those streets"
    fix = f"{rule}; if the hand was set at once, mark it as played in Fantasyland"
    flag_seats(checker, different != (thrown != NO_STREET).sum(axis=1), cause, fix)


def all_cards(seats: Frame) -> Array:
    """Each seat's cards with its discards after them."""
    return np.hstack([seats["cards"], seats["discards"]])


def _counts(streets: Array, wanted: Sequence[int]) -> Array:
    """By seat, how many cards came on each of these streets."""
    return np.stack([(streets == street).sum(axis=1) for street in wanted], axis=1)


def hashes(seats: Frame) -> Array:
    """For each seat, which card came on which street. It is 0 where there are no streets."""
    if not seats.has("streets"):
        return np.zeros(len(seats), np.uint64)
    streets = np.hstack([seats["streets"], seats["discard_streets"]])
    each = hashing.combine(all_cards(seats), streets)
    return np.where(streets == NO_STREET, np.uint64(0), each).sum(axis=1, dtype=np.uint64)


def stored_columns(seats: Frame) -> dict[str, pa.Array]:
    """The cards and the discards as text with their streets, and null where they have none."""
    if not seats.has("streets"):
        return {}

    def text(cards: Array, streets: Array, row_starts: tuple[int, ...] = ()) -> pa.Array:
        return cards_to_text(np.where(streets == NO_STREET, NO_CARD, cards), row_starts, streets)

    return {
        "streets": text(seats["cards"], seats["streets"], tuple(row.start for row in ROW_SLICES)),
        "discard_streets": text(seats["discards"], seats["discard_streets"]),
    }


def restored_columns(stored: pa.Table) -> dict[str, Array]:
    """The seats' columns again, from what `stored_columns` gave."""
    sizes = {"streets": HAND_SIZE, "discard_streets": MOST_DISCARDS}
    if all(stored[name].null_count == len(stored) for name in sizes):
        return {}
    texts = {name: arrays.fill_nulls(arrays.unchunked(stored[name])) for name in sizes}
    return {name: _digits(texts[name], most) for name, most in sizes.items()}
