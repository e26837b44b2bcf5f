"""Deals the made-up seasons in this folder: `python -m sample_data.deal`."""

import csv
import io
from collections import Counter
from collections.abc import Iterator
from datetime import date, timedelta
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
import pyarrow as pa

import scorepad
from sample_data import hand_history, open_face
from sample_data.betting import Betting, BettingRules, play
from scorepad.games.chinese.rules import ChineseRules
from scorepad.games.chinese.strategy.advice import specials_held
from scorepad.games.chinese.strategy.search import Arrangement, best_few
from scorepad.schemas.cards import cards_in, cards_text

SEED = 2026
MADE_UP = "# Made up: these players do not exist, and deal.py dealt their cards."
FRIDAYS = [date(2026, 1, 9) + timedelta(weeks=2 * night) for night in range(8)]
# How far down the list of good settings each player may stray, and how often they foul.
CHINESE_PLAYERS = {
    "Ann": (2, 0),
    "Bob": (12, 0.02),
    "Cy": (30, 0.05),
    "Dee": (5, 0),
    "Zoë": (8, 0.01),
}
# How readily each folds, and how readily each raises.
TELESINA_PLAYERS = {
    "Marco": (0.3, 0.35),
    "Ann": (0.5, 0.25),
    "Lee": (0.2, 0.1),
    "Kim": (0.45, 0.15),
    "Dee": (0.35, 0.2),
}

Row = dict[str, Any]


def shuffled_deck(random: Random, ranks: str) -> list[str]:
    deck = [rank + suit for rank in ranks for suit in "hdcs"]
    random.shuffle(deck)
    return deck


def chinese_deal(random: Random, names: list[str]) -> Iterator[Row]:
    deck, rules = shuffled_deck(random, "23456789TJQKA"), ChineseRules(bonuses=True, specials=True)
    for seat, name in enumerate(names):
        strays, fouls = CHINESE_PLAYERS[name]
        hand = np.array(cards_in(" ".join(deck[13 * seat : 13 * seat + 13])), np.uint8)
        good, specials = best_few(hand, rules, strays), specials_held(hand, rules.ranked_specials)
        cards = good[int(len(good) * random.random() ** 2)].cards
        if random.random() < fouls:
            cards = cards[np.r_[0:3, 8:13, 3:8]]
        front, middle, back = map(cards_text, Arrangement(0, cards).rows)
        declared = specials[0].name if specials else ""
        yield {"player": name, "front": front, "middle": middle, "back": back, "declared": declared}


def chinese_night(random: Random, day: date) -> str:
    names = ["Ann", *random.sample(list(CHINESE_PLAYERS)[1:], 3)]
    lines = [
        MADE_UP,
        "game: chinese",
        "session: Friday at Ann's",
        f"date: {day}",
        "rules: special",
        "unit: 0.50",
    ]
    for number in range(1, 13):
        lines += ["", f"deal {number}"]
        for row in chinese_deal(random, names):
            declared = f"{row['declared']}, " if row["declared"] else ""
            lines.append(
                f"{row['player']}: {declared}{row['front']} / {row['middle']} / {row['back']}"
            )
    if day == FRIDAYS[3]:
        lines += ["", "paid: Cy to Ann 10"]
    return "\n".join(lines) + "\n"


def telesina_deal(random: Random, names: list[str]) -> tuple[list[str], str, Betting]:
    """Each player's cards as far as they were seen, the Vela if it was turned, and the betting."""
    deck = shuffled_deck(random, "789TJQKA")
    hands = [deck[5 * seat : 5 * seat + 5] for seat in range(len(names))]

    def mood(seat: int, number: int) -> tuple[float, float, float]:
        folds, raises = TELESINA_PLAYERS[names[seat]]
        held = [card[0] for card in hands[seat][: number + 1]]
        strong = len(held) - len(Counter(held)) > number // 3
        return (folds / 4, 1.5 * raises, 0.1) if strong else (folds, raises / 2, 0.02)

    stacks = [random.choice((15, 25, 40, 40, 60)) for _ in names]
    betting = play(random, stacks, [hand[1] for hand in hands], BettingRules(), mood)
    showdown = len(names) - len(betting.folded) > 1
    seen = [
        " ".join(
            [
                hand[0] if showdown and seat not in betting.folded else "??",
                *hand[1 : betting.cards_dealt(seat)],
            ]
        )
        for seat, hand in enumerate(hands)
    ]
    return seen, deck[-1] if showdown or betting.moves[-1].round == 5 else "", betting


def telesina_season(random: Random) -> Iterator[Row]:
    for day in (friday + timedelta(days=5) for friday in FRIDAYS[:-1]):
        names = ["Marco", *random.sample(list(TELESINA_PLAYERS)[1:], 3)]
        for number in range(1, 11):
            seen, vela, betting = telesina_deal(random, names)
            for seat, name in enumerate(names):
                folded = seat in betting.folded
                all_in = betting.put[seat] == betting.stacks[seat]
                yield {
                    "session": "Marco's kitchen",
                    "date": day,
                    "deal": number,
                    "player": name,
                    "cards": seen[seat],
                    "vela": "" if seat else vela,
                    "put_in": betting.put[seat],
                    "status": "folded" if folded else "all-in" if all_in else "",
                    "last_bet": "true" if seat == betting.last_bettor and not folded else "",
                    "ante": 1,
                    "chip_value": "0.10",
                }


def telesina_night(random: Random) -> str:
    names, day = list(TELESINA_PLAYERS)[:4], FRIDAYS[-1] + timedelta(days=5)
    lines = [
        MADE_UP,
        "game: telesina",
        "session: Marco's kitchen",
        f"date: {day}",
        "ante: 1",
        "chip_value: 0.10",
    ]
    for number in range(1, 15):
        seen, vela, betting = telesina_deal(random, names)
        lines += ["", f"deal {number}"]
        lines += [f"{name}: {seen[s]}, stack {betting.stacks[s]}" for s, name in enumerate(names)]
        if vela:
            lines.append(f"vela: {vela}")
        lines += [f"round {n}: {text}" for n, text in betting.rounds(names, lambda: False).items()]
    return "\n".join(lines) + "\n"


def ledger(random: Random) -> list[Row]:
    """A club night as its secretary wrote it down, with the slips that README.md lists."""
    names = ["Ann", "Bob", "Cy", "Dee"]
    rows = [
        {"session": "Club night", "deal": number, **row, "rules": "special"}
        for number in range(1, 21)
        for row in chinese_deal(random, names)
    ]
    rows += [row | {"deal": 21} for row in rows[24:28]]

    def units(**settings: str) -> list[int]:
        return (
            scorepad.score(pa.Table.from_pylist(rows), settings=settings).deals["units"].to_pylist()
        )

    results, no_bonuses = units(), units(bonuses="off")
    forgetful = 4 * next(
        n for n in range(11, 20) if results[4 * n : 4 * n + 4] != no_bonuses[4 * n : 4 * n + 4]
    )
    results[forgetful : forgetful + 4] = no_bonuses[forgetful : forgetful + 4]
    high, low = (pick(range(8, 12), key=results.__getitem__) for pick in (max, min))
    results[high], results[low] = results[low], results[high]
    results[min(range(32, 36), key=results.__getitem__)] *= -1
    return [row | {"result": result} for row, result in zip(rows, results, strict=True)]


def as_csv(rows: list[Row]) -> str:
    writer = csv.DictWriter(text := io.StringIO(), list(rows[0]), lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def files() -> dict[str, str]:
    random = Random(SEED)
    made = {f"chinese/{day}.txt": chinese_night(random, day) for day in FRIDAYS}
    made["telesina/season.csv"] = as_csv(list(telesina_season(random)))
    made["telesina/with-betting.txt"] = telesina_night(random)
    made["ledger.csv"] = as_csv(ledger(random))
    made[f"open-face/{open_face.DAY}.txt"] = open_face.night(random, MADE_UP)
    made[f"hand-history/{hand_history.START.date()}.hh"] = hand_history.history(Random(SEED))
    return made


if __name__ == "__main__":
    for name, contents in files().items():
        path = Path(__file__).parent / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(contents, encoding="utf-8")
