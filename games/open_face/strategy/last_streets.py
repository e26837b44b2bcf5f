"""Plays the three cards of street 3 or 4: two are placed, and one is discarded."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain, product

import numpy as np

from scorepad.games.open_face.strategy.worth import Board, Play, Worth
from scorepad.games.rows.comparing import row_strengths
from scorepad.schemas.arrays import Array
from scorepad.schemas.cards import HAND_SIZE, NO_CARD, ROW_SLICES
from scorepad.scoring.choices import choices
from scorepad.scoring.strength import from_keys, front_from_keys, hand_keys

ROW_SIZES = [row.stop - row.start for row in ROW_SLICES]
DRAWN = 3
"""The cards of each street after the first."""


def street_4(board: Board, drawn: Sequence[int], worth: Worth) -> list[Play]:
    """Every play on a board of 11, best first. Of two that are worth the same, the one with the
    stronger rows is first."""
    ways = list(_placements(board, drawn))
    strengths = row_strengths(np.array([list(chain(*rows)) for rows, _ in ways], np.uint8))
    figures = worth.of_boards(strengths)
    order = np.lexsort([*strengths[::-1], figures[0]])[::-1]
    return [Play(*ways[way], *figures[:, way].tolist()) for way in order.tolist()]


def street_3(board: Board, drawn: Sequence[int], unseen: Sequence[int], worth: Worth) -> list[Play]:
    """Every play on a board of 9, best first, by the mean over all draws of street 4.

    Each play is finished with every two unseen cards, both ways round. A draw is then as good as
    the best of the three pairs in it.
    """
    ways = list(_placements(board, drawn))
    pairs = hand_keys.singles[list(unseen)][choices(len(unseen), 2)]
    figures = worth.of_boards(_finished([rows for rows, _ in ways], pairs))

    # Worth comes in halves of a unit. The number of a board is kept below it, to find it again.
    count = figures.shape[1]
    ranked = (2 * figures[0]).astype(np.int64) << count.bit_length() | np.arange(count)
    of_pairs = ranked.reshape(2, len(pairs), len(ways)).max(axis=0)
    first, second, third = (of_pairs.take(each, axis=0) for each in _pairs_of_draws(len(unseen)))
    best = np.maximum(np.maximum(first, second, out=first), third, out=first)
    best &= (1 << count.bit_length()) - 1
    times_best = np.bincount(best.ravel(), minlength=count)
    means = (figures * times_best).reshape(len(figures), -1, len(ways)).sum(axis=1) / len(best)
    plays = [Play(*way, *own) for way, own in zip(ways, means.T.tolist(), strict=True)]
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


@cache
def _pairs_of_draws(cards: int) -> Array:
    """A column for each draw of three cards, with the numbers of its three pairs."""
    pairs, numbers = choices(cards, 2), np.zeros((cards, cards), np.intp)
    numbers[pairs[:, 0], pairs[:, 1]] = np.arange(len(pairs))
    low, middle, high = choices(cards, DRAWN).T
    return np.stack([numbers[low, middle], numbers[low, high], numbers[middle, high]])
