"""Deals a made-up night of Pineapple. Each player is simply shown 13 cards, and sets them."""

from datetime import date
from random import Random

import numpy as np
import pyarrow as pa

import scorepad
from scorepad.games.chinese.rules import ChineseRules
from scorepad.games.chinese.strategy.search import Arrangement, best_few
from scorepad.schemas.cards import ROWS, cards_in, cards_text

FOUL_CHANCES = {"Ann": 0.1, "Kim": 0.2, "Zoë": 0.3}
DAY = date(2026, 5, 1)


def _rows(random: Random, cards: list[str], foul_chance: float) -> list[str]:
    """The good arrangement with the best front, since a strong front earns Fantasyland."""
    good = best_few(np.array(cards_in(" ".join(cards)), np.uint8), ChineseRules(), 10)
    held = max(good, key=lambda arrangement: arrangement.strengths[0]).cards
    if random.random() < foul_chance:
        held = held[np.r_[0:3, 8:13, 3:8]]
    return [cards_text(row) for row in Arrangement(0, held).rows]


def night(random: Random, made_up: str) -> str:
    lines = [made_up, "game: open-face", "session: Pineapple night", f"date: {DAY}", "unit: 0.25"]
    in_fantasyland = dict.fromkeys(FOUL_CHANCES, False)
    for number in range(1, 13):
        deck = random.sample([rank + suit for rank in "23456789TJQKA" for suit in "hdcs"], 52)
        lines += ["", f"deal {number}"]
        table = []
        for seat, (name, foul_chance) in enumerate(FOUL_CHANCES.items()):
            dealt, marked = deck[17 * seat : 17 * seat + 17], in_fantasyland[name]
            rows = _rows(random, dealt[:13], 0 if marked else foul_chance)
            tail = (
                f"fantasyland, discards {dealt[13]}"
                if marked
                else f"discards {' '.join(dealt[13:])}"
            )
            lines.append(f"{name}: {' / '.join(rows)}, {tail}")
            cells = dict(zip(ROWS, rows, strict=True))
            table.append({"deal": number, "player": name, "in_fantasyland": marked} | cells)
        scored = scorepad.score(pa.Table.from_pylist(table), settings={"game": "open-face"})
        in_fantasyland = {row["player"]: row["fantasyland"] for row in scored.deals.to_pylist()}
    return "\n".join(lines) + "\n"
