"""What a finished board is worth: its royalties, and the Fantasyland that it earns.

The rows that it would win from opponents are left out.
"""

from collections.abc import Sequence
from functools import lru_cache, reduce
from typing import NamedTuple

import numpy as np

from scorepad.games.advice import in_reading_order
from scorepad.games.open_face.rules import OpenFaceRules
from scorepad.games.open_face.scoring import (
    KIND_SHIFT,
    KINDS,
    least_for_fantasyland,
    royalties_by_kind,
)
from scorepad.games.rows.comparing import is_legal, row_strengths
from scorepad.schemas.arrays import Array
from scorepad.schemas.cards import cards_text

FOUL_WORTH = -6
_MOST_FURTHER_CARDS = 3

Board = Sequence[Sequence[int]]
"""The cards of the front, the middle and the back. A row need not be full."""


class Placement(NamedTuple):
    """One way to play some cards, and what is expected of it if the rest is played as well as
    it can be."""

    board: Board
    discards: Sequence[int]
    worth: float
    royalties: float
    foul: float
    """The chance of a foul, from 0 to 1."""
    fantasyland: float
    """The chance of playing the next deal in Fantasyland."""


def row_texts(board: Board) -> list[str]:
    """Each row as it is typed."""
    return [cards_text(in_reading_order(row)) for row in board]


class Worth(NamedTuple):
    """What each kind of hand brings in each row, under some rules."""

    royalties: Array
    fantasyland: Array
    """The worth of the Fantasyland that the row earns by itself."""
    earns: Array
    """Whether it earns one, since the rules may say that it is worth nothing."""
    allows_equal_rows: bool

    def of_row(self, row: int, strengths: Array) -> tuple[Array, Array, Array]:
        """The three figures above for these hands in one row."""
        kinds = (strengths >> KIND_SHIFT).astype(np.intp)
        return self.royalties[row][kinds], self.fantasyland[row][kinds], self.earns[row][kinds]

    def of_boards(self, strengths: Sequence[Array] | Array) -> Array:
        """A column for each finished board, with the four figures of a `Placement`."""
        front, middle, back = strengths
        legal = is_legal(front, middle, back, self.allows_equal_rows)
        paid, next_deal, earned = zip(*map(self.of_row, range(3), strengths), strict=True)
        royalties = sum(paid) * legal
        worth = np.where(legal, royalties + reduce(np.maximum, next_deal), FOUL_WORTH)
        return np.array([worth, royalties, ~legal, reduce(np.logical_or, earned) & legal])

    def of_play(self, board: Board, discards: Sequence[int]) -> Placement:
        """The play that ends in this finished board."""
        cards = np.array([[code for row in board for code in row]], np.uint8)
        return Placement(board, discards, *self.of_boards(row_strengths(cards))[:, 0].tolist())


@lru_cache(maxsize=64)
def worth_under(rules: OpenFaceRules, in_fantasyland: bool) -> Worth:
    """What each kind of hand brings, to a player who is in Fantasyland or is not."""
    kinds, further_cards = np.arange(KINDS), np.zeros(KINDS)
    earns = kinds >= np.array(least_for_fantasyland(rules, in_fantasyland))[:, None]
    if rules.progressive and not in_fantasyland:
        # The kinds rise from QQ to KK and AA, and every three of a kind comes after those.
        further_cards = np.clip(kinds - earns[0].argmax(), 0, _MOST_FURTHER_CARDS)
    fantasyland = earns * rules.fantasyland_value * (1 + further_cards / 2)
    return Worth(royalties_by_kind(rules), fantasyland, earns, rules.allows_equal_rows)
