"""Makes opponents.npz by averaged self-play.

Run it as `python -m scorepad.games.chinese.strategy.self_play`.

Each round sets fresh hands as well as they can be set against the opponent so far, and round k is
then blended into that opponent with weight 2 / (k + 1). Taking each round whole does not converge.
"""

from collections.abc import Iterator

import numpy as np

from scorepad.games.chinese.rules import ChineseRules
from scorepad.games.chinese.strategy.search import TABLES, best_arrangements, rungs, values_against
from scorepad.games.rows.comparing import row_strengths
from scorepad.schemas.arrays import Array
from scorepad.schemas.cards import HAND_SIZE, card
from scorepad.scoring.strength import ladder

SEED, ROUNDS, HANDS = 13, 20, 40_000
_DECK = np.array([card(rank, suit) for rank in range(13) for suit in range(4)], np.uint8)


def deal_hands(random: np.random.Generator, count: int) -> Array:
    """Hands of 13. Each four in a row come from one deck."""
    decks = random.permuted(np.tile(_DECK, (-(-count // 4), 1)), axis=1)
    return decks.reshape(-1, HAND_SIZE)[:count]


def _shares(settings: Array) -> Array:
    counts = [np.bincount(row, minlength=len(ladder())) for row in rungs(row_strengths(settings))]
    return np.array(counts) / len(settings)


def play(rules: ChineseRules, rounds: int = ROUNDS, hands: int = HANDS) -> Iterator[Array]:
    """The opponent after each round. The first sets its cards as they fall."""
    random = np.random.default_rng(SEED)
    opponent = _shares(deal_hands(random, hands))
    for k in range(1, rounds + 1):
        _, settings = best_arrangements(deal_hands(random, hands), values_against(opponent, rules))
        opponent = opponent + 2 / (k + 1) * (_shares(settings) - opponent)
        yield opponent


def main() -> None:
    tables = {}
    for name, rules in ("plain", ChineseRules()), ("bonuses", ChineseRules(bonuses=True)):
        *_, before, last = play(rules)
        moved = np.abs(np.cumsum(last - before, axis=1)).max()
        print(f"{name}: the last round moved no row's chance of winning by more than {moved:.4f}")
        tables[name] = np.rint(last * 10**7).astype(np.uint32)
    np.savez_compressed(TABLES, plain=tables["plain"], bonuses=tables["bonuses"])


if __name__ == "__main__":
    main()
