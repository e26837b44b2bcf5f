"""The search through all 72,072 arrangements of a hand, many hands at a time."""

from functools import cache

import numpy as np

from scorepad.games.chinese.strategy.values import rungs
from scorepad.games.rows.comparing import is_legal
from scorepad.schemas.arrays import Array
from scorepad.schemas.cards import HAND_SIZE
from scorepad.scoring import strength
from scorepad.scoring.deck import choices

_HANDS_AT_ONCE = 384


@cache
def _choices() -> tuple[Array, Array, Array]:
    """Every three and every five of a hand's places, and for each three the 252 fives that it
    leaves. Those are the middles, and read backwards they are the backs."""
    threes, fives = choices(HAND_SIZE, 3), choices(HAND_SIZE, 5)
    apart = (1 << threes).sum(axis=1)[:, None] & (1 << fives).sum(axis=1) == 0
    return threes, fives, np.nonzero(apart)[1].reshape(len(threes), -1)


def _rungs(cards: Array, wheel_second: bool) -> tuple[Array, Array]:
    """The rung of every three and of every five, with a column for each hand."""
    threes, fives, _ = _choices()
    keys = strength.hand_keys.singles.take(cards.T)
    front, five = (sum(keys[place] for place in rows.T) for rows in (threes, fives))
    of_fives = strength.from_keys(np.ravel(five)).reshape(len(fives), -1)
    of_threes = strength.front_from_keys(np.asarray(front))
    return rungs(of_threes, wheel_second), rungs(of_fives, wheel_second)


def best_arrangements(
    cards: Array, values: Array, equal_rows: bool = False, wheel_second: bool = False
) -> tuple[Array, Array]:
    """For each hand of 13, the value of its best legal arrangement, and its cards so arranged."""
    chunks = [slice(at, at + _HANDS_AT_ONCE) for at in range(0, len(cards), _HANDS_AT_ONCE)]
    parts = [_best(cards[some], values, equal_rows, wheel_second) for some in chunks]
    return np.concatenate([part[0] for part in parts]), np.concatenate([part[1] for part in parts])


def _best(cards: Array, values: Array, equal_rows: bool, wheel_second: bool) -> tuple[Array, Array]:
    threes, fives, middles = _choices()
    front, five = _rungs(cards, wheel_second)
    as_front = values[0].take(front)
    as_middle, as_back = values[1:].take(five, axis=1)
    # Lifted above zero, so that multiplying by "is legal" rules out the fouls.
    lift = 3 * max(int(np.abs(each).max()) for each in (as_front, as_middle, as_back)) + 1
    as_back += lift

    def rest(front: Array, rung: Array, middle: Array, back: Array) -> Array:
        """It writes over `middle`, which spares making two more arrays of that size."""
        middle += back[::-1]
        middle *= is_legal(front, rung, rung[::-1], equal_rows)
        return middle

    best = np.empty_like(as_front)
    for index, left in enumerate(middles):
        rows = (each.take(left, axis=0) for each in (five, as_middle, as_back))
        rest(front[index], *rows).max(axis=0, out=best[index])
    best = (best + as_front) * (best > 0)

    hands, top = np.arange(len(cards)), best.argmax(axis=0)
    left = middles[top].T
    found = rest(front[top, hands], *(each[left, hands] for each in (five, as_middle, as_back)))
    chosen = found.argmax(axis=0)
    places = np.hstack([threes[top], fives[left[chosen, hands]], fives[left[::-1][chosen, hands]]])
    return best[top, hands].astype(np.int64) - lift, np.take_along_axis(cards, places, axis=1)


def good_arrangements(
    cards: Array, values: Array, equal_rows: bool, count: int, wheel_second: bool = False
) -> list[tuple[int, Array]]:
    """One hand's best few, leaving out any that another equals or beats in every row."""
    threes, fives, middles = _choices()
    front, five = (each[:, 0] for each in _rungs(cards[None], wheel_second))
    fronts = np.arange(len(threes)).repeat(middles.shape[1])
    rows = np.stack([fronts, middles.ravel(), middles[:, ::-1].ravel()])
    held = np.stack([front[rows[0]], five[rows[1]], five[rows[2]]])
    total: Array = np.take_along_axis(values, held, axis=1).sum(axis=0, dtype=np.int64)
    left = np.flatnonzero(is_legal(held[0], held[1], held[2], equal_rows))
    found: list[tuple[int, Array]] = []
    while len(left) and len(found) < count:
        tied = left[total[left] == total[left].max()]
        best = tied[np.lexsort(-held[:, tied])[0]]
        places = np.concatenate([threes[rows[0, best]], fives[rows[1, best]], fives[rows[2, best]]])
        found.append((int(total[best]), cards[places]))
        left = left[(held[:, left] > held[:, [best]]).any(axis=0)]
    return found
