"""Cards as the pages draw them."""

from collections.abc import Iterable
from typing import NamedTuple

from scorepad.schemas.arrays import Array
from scorepad.schemas.cards import DIAMONDS, HEARTS, NO_CARD, ROW_SLICES, SUIT_SYMBOLS, card_text


class Card(NamedTuple):
    text: str
    is_red: bool


def cards_of(codes: Iterable[int]) -> list[Card]:
    return [
        Card(card_text(code, SUIT_SYMBOLS), code >> 4 in (HEARTS, DIAMONDS))
        for code in codes
        if code != NO_CARD
    ]


def rows_of(codes: Array) -> list[list[Card]]:
    """A whole hand of thirteen cards lies in rows."""
    rows = [codes[row] for row in ROW_SLICES] if codes[-1] != NO_CARD else [codes]
    return [cards for row in rows if (cards := cards_of(row))]
