"""Cards as the pages draw them."""

from collections.abc import Iterable
from typing import NamedTuple

import pyarrow as pa

from scorepad.games.stored_cards import cards_from_text
from scorepad.schemas import arrays
from scorepad.schemas.arrays import Array
from scorepad.schemas.cards import (
    DIAMONDS,
    HAND_SIZE,
    HEARTS,
    NO_CARD,
    ROW_SLICES,
    SUIT_SYMBOLS,
    card_text,
)

_FOUL = " (foul)"


class Card(NamedTuple):
    rank: str
    suit: str
    is_red: bool


class Setting(NamedTuple):
    """One way to play thirteen cards: three rows, or else a declaration."""

    rows: list[list[Card]]
    declared: str = ""
    is_foul: bool = False

    @classmethod
    def of(cls, text: str) -> "Setting":
        """From the words of `luck --mistakes`."""
        if " / " not in text:
            return cls([], declared=text)
        cards = pa.chunked_array([arrays.strings([text.removesuffix(_FOUL)])])
        return cls(rows_of(cards_from_text(cards, HAND_SIZE)[0]), is_foul=text.endswith(_FOUL))


def cards_of(codes: Iterable[int]) -> list[Card]:
    return [_card(code) for code in codes if code != NO_CARD]


def _card(code: int) -> Card:
    text = card_text(code, SUIT_SYMBOLS)
    return Card(text[0].replace("T", "10"), text[1:], code >> 4 in (HEARTS, DIAMONDS))


def rows_of(codes: Array) -> list[list[Card]]:
    """A whole hand of thirteen cards lies in rows."""
    rows = [codes[row] for row in ROW_SLICES] if codes[-1] != NO_CARD else [codes]
    return [cards for row in rows if (cards := cards_of(row))]
