"""What a game is asked when a player wants advice, and how the rows of an answer are written."""

from collections.abc import Callable, Iterable
from decimal import Decimal
from fractions import Fraction
from typing import Any, NamedTuple

import pyarrow as pa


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
