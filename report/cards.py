"""Cards as the pages draw them."""

from collections.abc import Iterable
from typing import NamedTuple

from scorepad.schemas.cards import (
    DIAMONDS,
    HEARTS,
    NO_CARD,
    SUIT_SYMBOLS,
    card_text,
    cards_in,
)

_FOUL = " (foul)"


class Card(NamedTuple):
    rank: str
    suit: str
    is_red: bool


class HandPicture(NamedTuple):
    """One way to play thirteen cards: three rows, or else a declaration."""

    rows: list[list[Card]]
    declared: str = ""
    is_foul: bool = False

    @classmethod
    def of(cls, text: str) -> "HandPicture":
        """From the words of `luck --mistakes`."""
        if " / " not in text:
            return cls([], declared=text)
        rows = [cards_of(cards_in(row)) for row in text.removesuffix(_FOUL).split(" / ")]
        return cls(rows, is_foul=text.endswith(_FOUL))


def cards_of(codes: Iterable[int]) -> list[Card]:
    return [_card(code) for code in codes if code != NO_CARD]


def _card(code: int) -> Card:
    text = card_text(code, SUIT_SYMBOLS)
    return Card(text[0].replace("T", "10"), text[1:], code >> 4 in (HEARTS, DIAMONDS))
