"""Plays the three cards of street 3 or 4: two are placed, and one is discarded."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain, combinations_with_replacement, product
from math import comb
from typing import NamedTuple

import numpy as np

from scorepad.games.open_face.strategy.worth import Board, Placement, Worth
from scorepad.games.rows.comparing import row_strengths
from scorepad.schemas.arrays import Array
from scorepad.schemas.cards import HAND_SIZE, NO_CARD, ROW_SLICES, SUITLESS
from scorepad.scoring.strength import from_keys, front_from_keys, hand_keys

ROW_SIZES = [row.stop - row.start for row in ROW_SLICES]
DRAWN = 3
"""The cards of each street after the first."""


def street_4(board: Board, drawn: Sequence[int], worth: Worth) -> list[Placement]:
    """Every play on a board of 11, best first. Of two that are worth the same, the one with the
    stronger rows is first."""
    ways = list(_placements(board, drawn))
    strengths = row_strengths(np.array([list(chain(*rows)) for rows, _ in ways], np.uint8))
    figures = worth.of_boards(strengths)
    order = np.lexsort([*strengths[::-1], figures[0]])[::-1]
    return [Placement(*ways[way], *figures[:, way].tolist()) for way in order.tolist()]


def street_3(
    board: Board, drawn: Sequence[int], unseen: Sequence[int], worth: Worth
) -> list[Placement]:
    """Every play on a board of 9, best first, by the mean over all draws of street 4.

    Each play is finished with every two sorts of unseen card, both ways round. A draw is then as
    good as the best of the three pairs in it.
    """
    ways = list(_placements(board, drawn))
    sorts, copies = _sorts_of_card(board, unseen)
    draws = _draws(len(sorts))
    pairs = hand_keys.singles[sorts][draws.pairs]
    figures = worth.of_boards(_finished([rows for rows, _ in ways], pairs))

    # Worth comes in halves of a unit. The number of a board is kept below it, to find it again.
    count = figures.shape[1]
    ranked = (2 * figures[0]).astype(np.int64) << count.bit_length() | np.arange(count)
    of_pairs = ranked.reshape(2, len(pairs), len(ways)).max(axis=0)
    first, second, third = (of_pairs.take(each, axis=0) for each in draws.pairs_held)
    best = np.maximum(np.maximum(first, second, out=first), third, out=first)
    best &= (1 << count.bit_length()) - 1
    times_best = np.bincount(best.ravel(), draws.times(copies).repeat(len(ways)), count)
    totals = (figures * times_best).reshape(len(figures), -1, len(ways)).sum(axis=1)
    means = totals / comb(len(unseen), DRAWN)
    plays = [Placement(*way, *own) for way, own in zip(ways, means.T.tolist(), strict=True)]
    return sorted(plays, key=lambda play: (-play.worth, play.foul))


def _placements(board: Board, drawn: Sequence[int]) -> Iterator[tuple[Board, list[int]]]:
    """Each board that two of the drawn cards can make, and the card that is left."""
    open_rows = [row for row, size in enumerate(ROW_SIZES) if len(board[row]) < size]
    for discard in drawn:
        one, other = (code for code in drawn if code != discard)
        for row, other_row in product(open_rows, repeat=2):
            if row != other_row or len(board[row]) + 2 <= ROW_SIZES[row]:
                rows = [list(cards) for cards in board]
                rows[row].append(one)
                rows[other_row].append(other)
                yield rows, [discard]


def _finished(boards: Sequence[Board], pairs: Array) -> list[Array]:
    """Each row's strengths: for each way round, for each pair of cards' keys, for each board."""
    cards = np.full((len(boards), HAND_SIZE), NO_CARD, np.uint8)
    for own, board in zip(cards, boards, strict=True):
        for row, placed in zip(ROW_SLICES, board, strict=True):
            own[row][: len(placed)] = placed
    gaps = np.nonzero(cards == NO_CARD)[1].reshape(-1, 2).T
    ones, others = np.concatenate([pairs, pairs[:, ::-1]]).T[:, :, None]
    keys = []
    for row in ROW_SLICES:
        takes_one, takes_other = (row.start <= gaps) & (gaps < row.stop)
        keys.append((hand_keys(cards[:, row]) + ones * takes_one + others * takes_other).ravel())
    return [front_from_keys(keys[0]), from_keys(keys[1]), from_keys(keys[2])]


def _sorts_of_card(board: Board, unseen: Sequence[int]) -> tuple[list[int], Array]:
    """The unseen cards as far as this board can tell them apart, and how many there are of each.

    A card keeps its suit only if that can still make a flush.
    """
    suits = [{code >> 4 for code in row} for row in board[1:] if len(row) < 5]
    flushes = {suit for held in suits if len(held) == 1 for suit in held}
    copies = Counter(code if code >> 4 in flushes else SUITLESS + (code & 15) for code in unseen)
    return list(copies), np.array(list(copies.values()))


class _PossibleDraws(NamedTuple):
    """Every choice of two and of three among some sorts of card, where a sort may come again."""

    pairs: Array
    triples: Array
    """A column for each."""
    pairs_held: Array
    """A column for each triple, with the numbers of its three pairs."""
    repeats: Array
    """For each card of each triple, how many before it are of its sort."""

    def times(self, copies: Array) -> Array:
        """In how many ways each triple can be drawn, from so many copies of each sort."""
        in_order = (copies.take(self.triples) - self.repeats).prod(axis=0)
        return in_order // (self.repeats + 1).prod(axis=0)


@cache
def _draws(sorts: int) -> _PossibleDraws:
    pairs, triples = (
        np.array(list(combinations_with_replacement(range(sorts), size))) for size in (2, DRAWN)
    )
    numbers = np.zeros((sorts, sorts), np.intp)
    numbers[pairs[:, 0], pairs[:, 1]] = np.arange(len(pairs))
    low, middle, high = columns = np.ascontiguousarray(triples.T)
    pairs_held = np.stack([numbers[low, middle], numbers[low, high], numbers[middle, high]])
    repeats = np.stack([(columns[:place] == columns[place]).sum(axis=0) for place in range(DRAWN)])
    return _PossibleDraws(pairs, columns, pairs_held, repeats)
