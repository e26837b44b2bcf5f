"""Reads the streets of Pineapple: a digit after a card's suit says when the card came."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from scorepad.cells.batch import Cells
from scorepad.cells.cards import tokenize
from scorepad.schemas import arrays
from scorepad.schemas.arrays import Array
from scorepad.schemas.cards import HAND_SIZE, NO_CARD, ROWS
from scorepad.schemas.deals import MOST_DISCARDS, NO_STREET, Deals
from scorepad.schemas.errors import counted
from scorepad.schemas.problems import Checker

PLACED = (5, 2, 2, 2, 2)
"""How many cards are placed on each street. One is discarded on each but the first."""

_HAND_COLUMNS = (*ROWS, "cards")
_CARD = r"(?:10|[2-9tjqkaвдкт])[{}\p{{So}}]\x{{fe0f}}?|\?\?"
_WITH_STREET = r"(?is)({})(\d)($|[\s\pP\pZ|])"
_MARKED = _WITH_STREET.format(_CARD.format("scdhpfq"))
_SURELY_MARKED = _WITH_STREET.format(_CARD.format("scdhpf"))
"""A q is a suit in Italian, but KQ2 is three cards unless the rest of its hand has streets."""


class WrittenStreets(NamedTuple):
    """The cells of each seat as they were written. They are empty for a seat without streets."""

    hands: pa.Array
    discards: pa.Array


def take_out(cells: Cells) -> WrittenStreets | None:
    """Leave the cells with plain cards, and give what they held if any has streets."""
    names = [name for name in (*_HAND_COLUMNS, "discards") if name in cells.of_seats]
    marked = np.any([arrays.matches(cells.of_seats[n], _SURELY_MARKED) for n in names], axis=0)
    if not marked.any():
        return None
    has_streets, empty = arrays.to_arrow(marked), arrays.repeated("", len(marked))
    written = {name: pc.if_else(has_streets, cells.of_seats[name], empty) for name in names}
    for name, column in written.items():
        plain = pc.replace_substring_regex(column, _MARKED, r"\1\3")
        cells.of_seats[name] = pc.if_else(has_streets, plain, cells.of_seats[name])
    hands = arrays.joined([written.get(name, empty) for name in _HAND_COLUMNS], " ")
    return WrittenStreets(hands, written.get("discards", empty))


def read(cells: Cells, written: WrittenStreets, batch: Deals) -> dict[str, Array]:
    """The seats' columns `streets` and `discard_streets`, for cards that have been read."""
    # The rows may have been written in another order, so each card is looked for by itself.
    marked, cards = _only(written.hands, r"\1 "), np.empty_like(batch.seats["cards"])
    for own in cells.notations():
        cards[own.rows] = tokenize(own.of(marked), own.notation, HAND_SIZE).cards
    same = batch.seats["cards"][:, :, None] == cards[:, None, :]
    streets = np.take_along_axis(_digits(written.hands, HAND_SIZE), same.argmax(axis=2), axis=1)
    streets[~same.any(axis=2)] = NO_STREET
    of_discards = _digits(written.discards, MOST_DISCARDS)
    in_fantasyland = batch.seats["in_fantasyland"] != 0
    streets[in_fantasyland] = of_discards[in_fantasyland] = NO_STREET
    return {"streets": streets, "discard_streets": of_discards}


def _only(column: pa.Array, part: str) -> pa.Array:
    """Of each card that has a street this part, and nothing else of the cell."""
    return pc.replace_substring_regex(column, f"(?s).*?{_MARKED}|.+", part)


def _digits(column: pa.Array, most: int) -> Array:
    """The first few streets of each cell, in the order in which they are written."""
    padded = pc.utf8_slice_codeunits(pc.ascii_rpad(_only(column, r"\2"), most), 0, most)
    text = arrays.string_buffers(padded)[1].reshape(-1, most)
    return np.where(text == ord(" "), np.uint8(NO_STREET), text - ord("0"))


def check(checker: Checker) -> None:
    """A hand that has streets has them on every card, and in the right numbers."""
    batch, seats = checker.deals, checker.deals.seats
    placed, thrown = seats["streets"], seats["discard_streets"]
    streets, cards = np.hstack([placed, thrown]), np.hstack([seats["cards"], seats["discards"]])
    missing = ((streets == NO_STREET) & (cards != NO_CARD)).sum(axis=1)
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
    checker.in_seats(
        different != (thrown != NO_STREET).sum(axis=1),
        lambda seat: (
            f"{batch.player(seat)}'s discards are not each of another street from 1 to 4",
            "one card is discarded on each of those streets; if the hand was set at once, mark "
            "it as played in Fantasyland",
        ),
    )


def _counts(streets: Array, wanted: Sequence[int]) -> Array:
    """By seat, how many cards came on each of these streets."""
    return np.stack([(streets == street).sum(axis=1) for street in wanted], axis=1)
