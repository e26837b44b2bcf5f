"""What a row is worth against one sensible opponent, in millionths of a unit."""

import os
from functools import cache, lru_cache

import numpy as np

from scorepad.games.chinese.rules import ChineseRules
from scorepad.games.chinese.scoring import row_values
from scorepad.schemas.arrays import Array
from scorepad.scoring.luck import MILLION
from scorepad.scoring.strength import CATEGORY_SHIFT, Category, ladder, with_wheel_second

UNIT = MILLION
TABLES = os.path.join(os.path.dirname(__file__), "opponents.npz")
"""By row, how often the opponent sets each strength of the ladder. self_play.py makes it."""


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


def _odds_against(opponent: Array) -> Array:
    """By row, category and rung: how often the row collects that category's payout from this
    opponent, less how often it pays it. The winner's category is what is paid."""
    chance = (opponent / opponent.sum(axis=1, keepdims=True))[:, None]
    in_category = np.arange(len(Category))[:, None] == ladder() >> CATEGORY_SHIFT
    weaker = np.cumsum(chance, axis=2) - chance
    up_to = np.cumsum(chance * in_category, axis=2)
    return weaker * in_category - (up_to[:, :, -1:] - up_to)


@cache
def _stored_odds(bonuses: bool, wheel_second: bool) -> Array:
    with np.load(TABLES) as tables:
        opponent = tables["bonuses" if bonuses else "plain"]
    return _odds_against(opponent.take(_climbing_order(wheel_second), axis=1))


def _at_payouts(odds: Array, rules: ChineseRules) -> Array:
    pays = row_values(rules) * float(UNIT)
    values: Array = np.rint(np.einsum("rc,rcs->rs", pays, odds))
    return values.astype(np.int32 if np.abs(values).max() < 2**27 else np.int64)


def values_against(opponent: Array, rules: ChineseRules) -> Array:
    """By row and rung: what the row collects from weaker ones, less what it pays to stronger."""
    return _at_payouts(_odds_against(opponent), rules)


@lru_cache(maxsize=64)
def values_under(rules: ChineseRules) -> Array:
    """The same against the sensible opponent."""
    return _at_payouts(_stored_odds(rules.bonuses, rules.wheel_is_second), rules)


def arrangement_values(values: Array, strengths: Array, wheel_second: bool = False) -> Array:
    """The value of arrangements, from the strengths of their fronts, middles and backs."""
    return np.take_along_axis(values, rungs(strengths, wheel_second), axis=1).sum(0, np.int64)
