"""The peer: what one would write with `csv` and `phevaluator` to total a Chinese Poker table.

It checks for cards dealt twice and for fouls, as scorepad does.
"""

import csv
import sys
from collections import Counter
from itertools import combinations, groupby

from phevaluator import evaluate_cards

RANKS = {rank: value for value, rank in enumerate("23456789TJQKA")}
# phevaluator counts down from the best hand: these are the worst of each kind.
LAST_STRAIGHT, LAST_TRIPS, LAST_TWO_PAIR, LAST_PAIR = 1609, 2467, 3325, 6185


def by_copies(cards: list[str]) -> list[int]:
    ranks = [RANKS[card[0]] for card in cards]
    return sorted(ranks, key=lambda rank: (ranks.count(rank), rank), reverse=True)


def front_value(cards: list[str]) -> tuple[int, list[int]]:
    ranks = by_copies(cards)
    return (3 if ranks[0] == ranks[2] else int(ranks[0] == ranks[1])), ranks


def beats_front(middle: int, cards: list[str], front: tuple[int, list[int]]) -> bool:
    kind = sum(middle <= last for last in (LAST_STRAIGHT, LAST_TRIPS, LAST_TWO_PAIR, LAST_PAIR))
    return kind > front[0] or (kind == front[0] and by_copies(cards) > front[1])


def main(path: str) -> None:
    totals: Counter[str] = Counter()
    with open(path, newline="", encoding="utf-8") as file:
        rows = csv.reader(file)
        next(rows)
        for _, deal in groupby(rows, lambda row: row[:2]):
            seats, seen = [], set[str]()
            for _, _, player, *texts in deal:
                front, middle, back = (text.split() for text in texts)
                seen.update(front, middle, back)
                hand = front_value(front), -evaluate_cards(*middle), -evaluate_cards(*back)
                legal = hand[2] > hand[1] and beats_front(-hand[1], middle, hand[0])
                seats.append((player, legal, hand))
            if len(seen) != 13 * len(seats):
                raise SystemExit("a card is dealt twice")
            for (one, legal, ours), (other, also, theirs) in combinations(seats, 2):
                units = 3 * (legal - also)
                if legal and also:
                    units = sum((a > b) - (a < b) for a, b in zip(ours, theirs, strict=True))
                totals[one] += units
                totals[other] -= units
    print("player,units", *(f"{player},{units}" for player, units in totals.items()), sep="\n")


if __name__ == "__main__":
    main(sys.argv[1])
