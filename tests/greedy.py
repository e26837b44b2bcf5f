"""How much better the advised setting does than the greedy one, on fresh deals."""

import numpy as np

from scorepad.games.chinese.rules import ChineseRules
from scorepad.games.chinese.strategy.search import (
    arrangement_values,
    best_arrangements,
    values_under,
)
from scorepad.games.chinese.strategy.self_play import deal_hands
from scorepad.games.rows.comparing import row_strengths
from scorepad.schemas.arrays import Array
from scorepad.scoring.luck import MILLION
from scorepad.scoring.strength import ladder


def greedy_arrangements(hands: Array) -> Array:
    """The best back, then the best middle: each rung of the back outweighs the whole middle."""
    rung = np.arange(len(ladder()), dtype=np.int32)
    return best_arrangements(hands, np.stack([0 * rung, rung, len(rung) * rung]))[1]


def advised_against_greedy(deals: int) -> tuple[float, float]:
    """The predicted and the realised gain, in units a deal per opponent, under the basic rules.

    Each seat in turn plays both settings against the three others, who play the advised one.
    """
    hands, rules = deal_hands(np.random.default_rng(2026), 4 * deals), ChineseRules()
    advised = row_strengths(best_arrangements(hands, values_under(rules))[1])
    greedy = row_strengths(greedy_arrangements(hands))
    gains = arrangement_values(advised, rules) - arrangement_values(greedy, rules)

    def units(ours: Array) -> float:
        table = advised.reshape(3, deals, 4)
        rows = [
            np.sign(ours.reshape(3, deals, 4) - np.roll(table, turn, axis=2)) for turn in (1, 2, 3)
        ]
        return float(np.sum(rows) / (3 * len(hands)))

    return float(gains.mean() / MILLION), units(advised) - units(greedy)
