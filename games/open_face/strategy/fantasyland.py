"""Sets a Fantasyland hand of 13 to 17 cards.

Seventeen cards can be set in 171 million ways, but they make only 6,868 hands of three or five.
Each of those is ranked once, and for each row they fall into a few groups that pay the same. The
choices of three groups are tried from the richest down, until their hands fit together.

A set of hands is an integer with a bit for each hand, and the stronger hands have the higher bits.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations, product
from typing import NamedTuple

import numpy as np

from scorepad.games.open_face.strategy.worth import Placement, Worth
from scorepad.schemas.arrays import Array, Mask, stable_order
from scorepad.scoring.deck import choices
from scorepad.scoring.strength import evaluate

Candidates = dict[int, int]
"""For each row that is still open, the set of hands that may go there."""


class _PayGroup(NamedTuple):
    """Hands that pay the same in one row."""

    hands: int
    royalty: int
    fantasyland: float


def best_settings(cards: Sequence[int], worth: Worth) -> Iterator[Placement]:
    """The best legal setting for each way to earn royalties, the richest first.

    A setting is skipped if an earlier one is at least as strong in every row.
    """
    ladder = _Ladder(cards, worth)
    found: list[Array] = []
    for groups in sorted(product(*map(ladder.groups, range(3))), key=_worth_of, reverse=True):
        rows = {row: group.hands for row, group in enumerate(groups)}
        if not all(ladder.can_pair(*pair) for pair in combinations(rows.items(), 2)):
            continue
        if chosen := ladder.fit(rows):
            hands = [chosen[row] for row in rows]
            strengths = ladder.strengths[hands]
            if not any((earlier >= strengths).all() for earlier in found):
                found.append(strengths)
                board = [[cards[place] for place in ladder.places(hand)] for hand in hands]
                discards = [code for code in cards if not any(code in row for row in board)]
                yield Placement(board, discards, *worth.of_boards(strengths).tolist())


def _worth_of(groups: Sequence[_PayGroup]) -> float:
    front, middle, back = groups
    fantasyland = max(front.fantasyland, middle.fantasyland, back.fantasyland)
    return front.royalty + middle.royalty + back.royalty + fantasyland


def _as_set(hands: Mask) -> int:
    return int.from_bytes(np.packbits(hands, bitorder="little").tobytes(), "little")


@cache
def _all_hands(cards: int) -> tuple[list[list[int]], Array]:
    """Every hand of three and then of five, as places among so many cards, and as their bits."""
    threes, fives = choices(cards, 3), choices(cards, 5)
    bits = np.concatenate([(1 << places).sum(axis=1) for places in (threes, fives)])
    return threes.tolist() + fives.tolist(), bits.astype(np.int32)


class _Ladder:
    """Every hand that some cards make, numbered from the weakest."""

    def __init__(self, cards: Sequence[int], worth: Worth) -> None:
        codes, count = np.array(cards, np.uint8), len(cards)
        fronts, fives = (evaluate(codes.take(choices(count, size))) for size in (3, 5))
        strengths = np.concatenate([fronts, fives])
        self._order, self._worth = stable_order(strengths), worth
        self.strengths, self._is_front = strengths[self._order], self._order < len(fronts)
        self._places, bits = _all_hands(count)
        bits = bits[self._order]
        self._without = [_as_set(bits & 1 << place == 0) for place in range(count)]
        self._known_pairs: dict[tuple[tuple[int, int], ...], bool] = {}
        self._known_neighbours: dict[int, tuple[int, int]] = {}

    def places(self, hand: int) -> list[int]:
        return self._places[self._order[hand]]

    def groups(self, row: int) -> list[_PayGroup]:
        """The row's groups, the strongest first."""
        royalties, fantasyland, _ = self._worth.of_row(row, self.strengths)
        changes = (royalties[1:] != royalties[:-1]) | (fantasyland[1:] != fantasyland[:-1])
        starts = [0, *(np.flatnonzero(changes) + 1).tolist()]
        of_size = _as_set(self._is_front == (row == 0))
        groups = [
            _PayGroup(of_size & (1 << end) - (1 << at), int(royalties[at]), float(fantasyland[at]))
            for at, end in zip(starts, [*starts[1:], len(royalties)], strict=True)
        ]
        return [group for group in reversed(groups) if group.hands]

    def can_pair(self, *two_rows: tuple[int, int]) -> bool:
        """Whether two groups fit without a third. Most choices fail on this, so it is kept."""
        if two_rows not in self._known_pairs:
            self._known_pairs[two_rows] = self.fit(dict(two_rows)) is not None
        return self._known_pairs[two_rows]

    def fit(self, rows: Candidates) -> dict[int, int] | None:
        """A hand for each row, such that they share no card and do not foul, if there is a way.

        The row with the fewest candidates is filled first, and stronger hands are tried first.
        """
        if not rows:
            return {}
        row = min(rows, key=lambda each: rows[each].bit_count())
        untried = rows[row]
        while untried:
            hand = untried.bit_length() - 1
            untried ^= 1 << hand
            before, behind = self._neighbours(hand)
            others = {
                other: hands & (before if other < row else behind)
                for other, hands in rows.items()
                if other != row
            }
            if all(others.values()) and (chosen := self.fit(others)) is not None:
                return chosen | {row: hand}
        return None

    def _neighbours(self, hand: int) -> tuple[int, int]:
        """The hands that may stand before this one, and those that may stand behind it.

        A hand of three never equals one of five, so only the middle and the back can be equal.
        """
        if hand not in self._known_neighbours:
            apart = -1
            for place in self.places(hand):
                apart &= self._without[place]
            strength = self.strengths[hand]
            weaker = (1 << int(self.strengths.searchsorted(strength, "left"))) - 1
            no_stronger = (1 << int(self.strengths.searchsorted(strength, "right"))) - 1
            if self._worth.allows_equal_rows:
                self._known_neighbours[hand] = apart & no_stronger, apart & ~weaker
            else:
                self._known_neighbours[hand] = apart & weaker, apart & ~no_stronger
        return self._known_neighbours[hand]
