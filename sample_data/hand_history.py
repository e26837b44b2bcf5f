"""Deals a made-up hand history of Pineapple, as a poker app writes one.

The players see only what they could at a table. They play the early streets by a rule of thumb,
and take one of the best few plays where those can be worked out.
"""

import json
from collections import Counter
from datetime import datetime, timedelta
from itertools import combinations, product
from random import Random
from typing import Any

import pyarrow as pa

import scorepad
from scorepad.schemas.cards import RANKS, ROWS

START = datetime(2026, 5, 8, 20, 0)
DEALS = 24
STAKES, RAKE_PERCENT = 2, 3
STRAYS = {"Ann": 1, "Kim": 4}
"""How far down the list of the best plays each player may stray."""
SETTINGS = {"game": "open-face", "progressive": "on"}
ROW_SIZES = (3, 5, 5)

Board = list[list[str]]


def _promise(board: Board) -> float:
    """It likes pairs, one suit at the back, and high cards in front."""
    total = 0.0
    for row, cards in enumerate(board):
        ranks = Counter(RANKS.index(card[0]) for card in cards)
        for rank, count in ranks.items():
            if row:
                total += (count - 1) * (3 + row) + count * row * rank / 20
            else:
                total += count * (1 if rank >= RANKS.index("Q") else -1)
        total -= len(ranks) ** 2 / 4
    suits = Counter(card[1] for card in board[2])
    return total + (1.5 * len(board[2]) if len(suits) == 1 else 0)


def _by_thumb(board: Board, drawn: list[str]) -> Board:
    boards = [
        [
            [*cards, *(card for card, to in zip(kept, rows, strict=True) if to == row)]
            for row, cards in enumerate(board)
        ]
        for kept in combinations(drawn, 2 if any(board) else 5)
        for rows in product(range(3), repeat=len(kept))
    ]
    fitting = (b for b in boards if all(len(b[row]) <= ROW_SIZES[row] for row in range(3)))
    return max(fitting, key=_promise)


def _by_advice(random: Random, name: str, board: Board, drawn: list[str], dead: list[str]) -> Board:
    plays = scorepad.advise(
        " ".join(drawn),
        board=" / ".join(map(" ".join, board)),
        dead=" ".join(dead),
        settings=SETTINGS,
    )
    play = random.choice(plays.to_pylist()[: STRAYS[name]])
    return [(play[row] or "").split() for row in ROWS]


def _play(random: Random, names: list[str], fantasy: dict[str, int]) -> list[dict[str, Any]]:
    """`fantasy` has the number of cards for each player who is in Fantasyland."""
    deck = random.sample([rank + suit for rank in RANKS for suit in "hdcs"], 52)
    boards: dict[str, Board] = {name: [[], [], []] for name in names}
    discards: dict[str, list[str]] = {name: [] for name in names}
    streets: dict[str, int] = {}
    for street, name in product(range(5), names):
        if street and name in fantasy:
            continue
        drawn = [deck.pop() for _ in range(fantasy.get(name, 3 if street else 5))]
        streets |= dict.fromkeys(drawn, street)
        if name in fantasy or street >= 3:
            others = (boards[other] for other in names if other != name and other not in fantasy)
            dead = [*discards[name], *(card for board in others for row in board for card in row)]
            boards[name] = _by_advice(random, name, boards[name], drawn, dead)
        else:
            boards[name] = _by_thumb(boards[name], drawn)
        discards[name] += [card for card in drawn if not any(card in row for row in boards[name])]

    def text(cards: list[str]) -> str:
        return " ".join(f"{card}{streets[card]}" for card in cards)

    return [
        {
            "playerId": f"made-up-{name.lower()}",
            "playerName": name,
            "orderIndex": seat,
            "inFantasy": name in fantasy,
            "rows": "/".join(map(text, boards[name])),
            "dead": text(discards[name]),
        }
        for seat, name in enumerate(names)
    ]


def _scored(players: list[dict[str, Any]]) -> list[dict[str, Any]]:
    rows = [
        {"deal": 1, "player": p["playerName"], "cards": p["rows"], "in_fantasyland": p["inFantasy"]}
        for p in players
    ]
    settings = SETTINGS | {"unit": str(STAKES), "rake_percent": str(RAKE_PERCENT)}
    return scorepad.score(pa.Table.from_pylist(rows), settings=settings).deals.to_pylist()


def _fantasy_cards(player: dict[str, Any]) -> int:
    """QQ earns 14 cards, KK 15, AA 16 and three of a kind 17. Staying earns 14."""
    ((rank, count),) = Counter(card[0] for card in player["rows"][:11].split()).most_common(1)
    return 14 if player["inFantasy"] else 17 if count == 3 else 14 + "QKA".index(rank)


def history(random: Random) -> str:
    names, fantasy, deals = list(STRAYS), dict[str, int](), []
    for number in range(1, DEALS + 1):
        players, fantasy = _play(random, names, fantasy), {}
        for player, scored in zip(players, _scored(players), strict=True):
            player["win"] = float(scored["net"])
            if scored["fantasyland"]:
                fantasy[player["playerName"]] = _fantasy_cards(player)
        deal = {
            "stakes": STAKES,
            "handData": {str(number): players},
            "price": "0.1EUR",
            "rules": "progressive17_nojokers",
            "endDateTime": str(START + timedelta(minutes=2 * number)),
            "roomId": "made-up",
        }
        deals.append(json.dumps(deal, indent=4))
        names.reverse()
    return "\n\n".join(deals) + "\n"
