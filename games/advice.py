"""A player's question, for `advise` or `odds`: how its cards are read and its answer is worded."""

from collections import Counter
from collections.abc import Callable, Iterable
from decimal import Decimal
from fractions import Fraction
from typing import Any, NamedTuple

import pyarrow as pa

from scorepad.cells.card_errors import not_cards
from scorepad.cells.cards import tokenize
from scorepad.schemas import arrays
from scorepad.schemas.cards import SUITLESS, UNSEEN, card_text, plural_rank
from scorepad.schemas.errors import InvalidValue, quoted
from scorepad.scoring.deck import DECK_SIZE


class Position(NamedTuple):
    """A decision, as it was typed."""

    cards: str
    """Those that are to be played."""
    board: str | None = None
    """Those that the player has placed already."""
    dead: str | None = None
    """Any others that the player has seen."""


Adviser = Callable[[Position, Any, int], pa.Table]
"""Lists so many of the best plays under the game's rules, best first and with remarks."""


def read_cards(text: str, what: str, notation: str, may_be_unseen: bool = False) -> list[int]:
    """Any number of cards, each with its suit. `what` names them in a refusal."""
    if not text.strip():
        return []
    found, about = tokenize(arrays.strings([text]), notation, DECK_SIZE), f"{what} {quoted(text)}"
    if found.bad[0]:
        bad = not_cards(text, notation, range(DECK_SIZE + 1), [])
        raise InvalidValue(f"{about} {bad.cause}", bad.fix)
    cards: list[int] = found.cards[0, : found.counts[0]].tolist()
    if any(SUITLESS <= code < UNSEEN for code in cards):
        raise InvalidValue(f"{about} has a card without a suit", "give every card its suit")
    if UNSEEN in cards and not may_be_unseen:
        raise InvalidValue(f"{about} has a card that was not seen", "give only known cards")
    return cards


def check_distinct(cards: Iterable[int]) -> None:
    """Refuse a card that is given twice, and a rank that is given five times."""
    known, fix = [code for code in cards if code < UNSEEN], "check the cards for a slip of the pen"
    for code, count in Counter(known).items():
        if count > 1 and code < SUITLESS:
            raise InvalidValue(f"the card {card_text(code)} is given twice", fix)
    for rank, count in Counter(code & 15 for code in known).items():
        if count > 4:
            raise InvalidValue(f"the deck has four {plural_rank(rank)}, and {count} are given", fix)


def in_reading_order(row: Iterable[int]) -> list[int]:
    """A row with its pairs first, and otherwise from high to low."""
    cards = [int(code) for code in row]
    ranks = [code & 15 for code in cards]
    return sorted(cards, key=lambda code: (ranks.count(code & 15), code & 15, code), reverse=True)


def on_your_setting(expected: Decimal, lost: Decimal, foul: str) -> str:
    """The remark on a setting that was given. `foul` is empty, or says that it fouls."""
    verdict = f"gives away {lost} units" if lost else "is the best, and gives away nothing"
    return f"Your setting {foul + '. It ' if foul else ''}expects {expected} and {verdict}."


def rounded(value: float | Fraction, places: int = 3) -> Decimal:
    """A figure of an answer, to so many decimals."""
    return Decimal(round(value * 10**places)).scaleb(-places)
