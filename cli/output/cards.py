"""Cards for the terminal, with suit symbols and colour."""

from collections.abc import Iterable

import click

from scorepad.schemas.cards import DIAMONDS, HEARTS, NO_CARD, SUIT_SYMBOLS, card_text


def cards_view(codes: Iterable[int]) -> str:
    return " ".join(_card(int(code)) for code in codes if code != NO_CARD)


def _card(code: int) -> str:
    text = card_text(code, SUIT_SYMBOLS)
    return click.style(text, fg="red") if code >> 4 in (HEARTS, DIAMONDS) else text
