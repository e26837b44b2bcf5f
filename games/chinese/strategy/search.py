"""The search through all 72,072 arrangements of a hand, by what each row is worth.

A row's value is against one sensible opponent, in millionths of a unit.
"""

import os
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from scorepad.games.advice import in_reading_order
from scorepad.games.chinese.rules import ChineseRules
from scorepad.games.chinese.scoring import row_values
from scorepad.games.rows.comparing import is_legal, row_strengths
from scorepad.schemas.arrays import Array
from scorepad.schemas.cards import HAND_SIZE, ROW_SLICES, cards_text
from scorepad.scoring import strength
from scorepad.scoring.deck import choices
from scorepad.scoring.luck import MILLION
from scorepad.scoring.strength import CATEGORY_SHIFT, ladder, with_wheel_second

TABLES = os.path.join(os.path.dirname(__file__), "opponents.npz")
"""By row, how often the opponent sets each strength of the ladder. self_play.py makes it."""
_HANDS_AT_ONCE = 384
_BASIC = ChineseRules()


class Arrangement(NamedTuple):
    """Thirteen cards, front first, and the millionths of a unit that they expect to win."""

    value: int
    cards: Array

    @property
    def rows(self) -> list[list[int]]:
        return [in_reading_order(self.cards[row]) for row in ROW_SLICES]

    @property
    def strengths(self) -> list[int]:
        return row_strengths(self.cards[None])[:, 0].tolist()

    def __str__(self) -> str:
        return " / ".join(map(cards_text, self.rows))


@cache
def _climbing_order(wheel_second: bool) -> Array:
    """The places of the ladder's strengths, from the weakest to the strongest."""
    return np.argsort(with_wheel_second(ladder()) if wheel_second else ladder())


@cache
def _rung_of(wheel_second: bool) -> Array:
    """It finds a wheel by either of its two strengths."""
    table, strengths = np.zeros(ladder()[-1] + 1, np.int16), ladder()[_climbing_order(wheel_second)]
    table[strengths] = table[with_wheel_second(strengths)] = np.arange(len(strengths))
    return table


def rungs(strengths: Array, wheel_second: bool = False) -> Array:
    """Each strength's place on the ladder. Rung 0 loses to every hand, as a foul does."""
    return _rung_of(wheel_second).take(strengths)


def values_against(opponent: Array, rules: ChineseRules) -> Array:
    """By row and rung: what the row collects from weaker ones, less what it pays to stronger."""
    chance = opponent / opponent.sum(axis=1, keepdims=True)
    pays = row_values(rules)[:, ladder() >> CATEGORY_SHIFT] * float(MILLION)
    weaker, paid_up_to = np.cumsum(chance, axis=1) - chance, np.cumsum(chance * pays, axis=1)
    values: Array = np.rint(weaker * pays - (paid_up_to[:, -1:] - paid_up_to))
    return values.astype(np.int32 if np.abs(values).max() < 2**27 else np.int64)


@lru_cache(maxsize=64)
def values_under(rules: ChineseRules) -> Array:
    """The same against the sensible opponent."""
    with np.load(TABLES) as tables:
        opponent = tables["bonuses" if rules.bonuses else "plain"]
    return values_against(opponent.take(_climbing_order(rules.wheel_is_second), axis=1), rules)


def arrangement_values(strengths: Array, rules: ChineseRules) -> Array:
    """The value of arrangements, from the strengths of their fronts, middles and backs."""
    held = rungs(strengths, rules.wheel_is_second)
    return np.take_along_axis(values_under(rules), held, axis=1).sum(axis=0, dtype=np.int64)


@cache
def _choices() -> tuple[Array, Array, Array]:
    """Every three and every five of a hand's places, and for each three the 252 fives that it
    leaves. Those are the middles, and read backwards they are the backs."""
    threes, fives = choices(HAND_SIZE, 3), choices(HAND_SIZE, 5)
    apart = (1 << threes).sum(axis=1)[:, None] & (1 << fives).sum(axis=1) == 0
    return threes, fives, np.nonzero(apart)[1].reshape(len(threes), -1)


def _rungs_of_choices(cards: Array, wheel_second: bool) -> tuple[Array, Array]:
    """The rung of every three and of every five, with a column for each hand."""
    threes, fives, _ = _choices()
    keys = strength.hand_keys.singles.take(cards.T)
    front, five = (sum(keys[place] for place in rows.T) for rows in (threes, fives))
    of_fives = strength.from_keys(np.ravel(five)).reshape(len(fives), -1)
    of_threes = strength.front_from_keys(np.asarray(front))
    return rungs(of_threes, wheel_second), rungs(of_fives, wheel_second)


def best_arrangements(
    cards: Array, values: Array, rules: ChineseRules = _BASIC
) -> tuple[Array, Array]:
    """For each hand of 13, the value of its best legal arrangement, and its cards so arranged."""
    chunks = np.split(cards, range(_HANDS_AT_ONCE, len(cards), _HANDS_AT_ONCE))
    best, arranged = zip(*(_best(hands, values, rules) for hands in chunks), strict=True)
    return np.concatenate(best), np.concatenate(arranged)


def _best(cards: Array, values: Array, rules: ChineseRules) -> tuple[Array, Array]:
    threes, fives, middles = _choices()
    front, five = _rungs_of_choices(cards, rules.wheel_is_second)
    as_front = values[0].take(front)
    as_middle, as_back = values[1:].take(five, axis=1)
    # Lifted above zero, so that multiplying by "is legal" rules out the fouls.
    lift = 3 * max(int(np.abs(each).max()) for each in (as_front, as_middle, as_back)) + 1
    as_back += lift

    def rest(front: Array, rung: Array, middle: Array, back: Array) -> Array:
        """It writes over `middle`, which spares making two more arrays of that size."""
        middle += back[::-1]
        middle *= is_legal(front, rung, rung[::-1], rules.allows_equal_rows)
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


def best_few(cards: Array, rules: ChineseRules, count: int) -> list[Arrangement]:
    """One hand's best few, best first, without any that another equals or beats in every row."""
    cards, (threes, fives, middles) = np.sort(cards), _choices()
    front, five = (each[:, 0] for each in _rungs_of_choices(cards[None], rules.wheel_is_second))
    fronts = np.arange(len(threes)).repeat(middles.shape[1])
    rows = np.stack([fronts, middles.ravel(), middles[:, ::-1].ravel()])
    held = np.stack([front[rows[0]], five[rows[1]], five[rows[2]]])
    total: Array = np.take_along_axis(values_under(rules), held, axis=1).sum(axis=0, dtype=np.int64)
    left = np.flatnonzero(is_legal(held[0], held[1], held[2], rules.allows_equal_rows))
    found: list[Arrangement] = []
    while len(left) and len(found) < count:
        tied = left[total[left] == total[left].max()]
        best = tied[np.lexsort(-held[:, tied])[0]]
        places = np.concatenate([threes[rows[0, best]], fives[rows[1, best]], fives[rows[2, best]]])
        found.append(Arrangement(int(total[best]), cards[places]))
        left = left[(held[:, left] > held[:, [best]]).any(axis=0)]
    return found
