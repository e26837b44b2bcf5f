"""`luck`: the search for the best setting, all-ins, and many stakes or rule sets."""

from collections.abc import Iterator
from pathlib import Path
from random import Random

import numpy as np
import pyarrow as pa
import pyarrow.csv as csv

from benchmarks import data
from benchmarks.strategy import advised_against_greedy
from benchmarks.timing import Command, Figure, ours, ratio, same, seconds
from sample_data.betting import Mood, Stakes, play
from sample_data.deal import shuffled_deck
from scorepad.games.chinese.rules import ChineseRules
from scorepad.games.chinese.strategy.search import best_arrangements
from scorepad.games.chinese.strategy.self_play import deal_hands
from scorepad.games.chinese.strategy.values import values_under

CSV = ("--format", "csv")
_RULE_SETS = 3000
_EARLY_ALL_IN = """
lowest_rank: 2
ante: 1
bring_in: 0
Ann: Ah Kh 9c 4s 2d, stack 100
Bob: Qs Qd 7h 5c 3s, stack 100
vela: Td
round 1: Ann all-in, Bob calls
"""


def luck() -> Iterator[Figure]:
    hands, values = deal_hands(np.random.default_rng(1), 4000), values_under(ChineseRules())
    (taken,) = seconds(lambda: best_arrangements(hands, values), times=3)
    work = "the search for the best setting"
    yield Figure(work, len(hands) / taken, "hands a second", f"{taken:.3f} s", 2000, None, True)
    paths = [data.table("chinese", rows) for rows in (40_000, 4_000)]
    large, small = (ours("luck", path, *CSV) for path in paths)
    same("the totals", small.column("net"), ours("score", paths[1], *CSV).column("net"))
    yield ratio("`luck`, 10,000 deals beside 1,000", seconds(large, small, times=1))
    predicted, realised = advised_against_greedy(10_000)
    work = "the advised setting's gain over the greedy one, on 10,000 deals"
    yield Figure(work, realised, "units", f"{predicted:.3f} predicted", 0.75, None, True)


def all_ins() -> Iterator[Figure]:
    path = _all_in_night(200)
    _judging_every_deal(path)
    report = ("report", path, "-o", data.FOLDER / "page.html")
    times = seconds(ours(*report), ours(*report, "--no-luck"), times=5)
    yield ratio(
        "`report`, 200 Telesina deals that are all all-ins, beside `--no-luck`", times, 3, 2
    )

    path = data.kept("early-all-in.txt", lambda path: path.write_text(_EARLY_ALL_IN, "utf-8"))
    peak, basis = _judging_every_deal(path).megabytes(), ours("score", path).megabytes()
    work = "`luck`, an all-in of two in round 1 with 52 cards, peak memory"
    yield Figure(work, peak, "MB", f"{basis:.0f} MB for `score`", 400)


def many_rules() -> Iterator[Figure]:
    kinds = {"stakes": "stakes", "payouts": "rule sets that differ in payouts", "one": ""}
    *many, one = seconds(*(_judging_every_deal(_ruled(kind)) for kind in kinds), times=3)
    for words, taken in zip(kinds.values(), many, strict=False):
        yield ratio(f"`luck`, {_RULE_SETS:,} {words}, beside one", [taken, one], 3)


def _judging_every_deal(path: Path) -> Command:
    """The command, once it is known to leave no deal out."""
    command, score = ours("luck", path, *CSV), ours("score", path, *CSV)
    for column in ("deals", "net"):
        same(f"the players' {column}", command.column(column), score.column(column))
    return command


def _shoving_in(wanted: int) -> Mood:
    """Players check and call until this round. Then they go all-in, or one in four folds."""
    return lambda _, number: (0.25, 1, 1) if number == wanted else (0, 0, 0)


def all_in_deal(random: Random, players: int, last_round: int) -> str:
    """A deal in which two or more are all-in in this round. Their stacks differ."""
    names = random.sample(data.NAMES[:6], players)
    while True:
        deck, stacks = shuffled_deck(random, "789TJQKA"), random.sample(range(20, 200), players)
        played = play(random, stacks, deck[1::5], Stakes(), _shoving_in(last_round))
        if players - len(played.folded) > 1 and played.moves[-1].round == last_round:
            break
    lines = [f"deal\nvela: {deck[-1]}"]
    for seat, name in enumerate(names):
        cards = deck[5 * seat :][: played.cards_dealt(seat)]
        lines.append(f"{name}: {' '.join(cards)}, stack {stacks[seat]}")
    lines += [f"round {number}: {moves}" for number, moves in played.rounds(names).items()]
    return "\n".join(lines)


def _all_in_night(deals: int) -> Path:
    """Tables of two to five, with as many all-ins in each of the four rounds before the Vela."""

    def make(path: Path) -> None:
        random = Random(deals)
        texts = [all_in_deal(random, 2 + deal % 4, 1 + deal // 4 % 4) for deal in range(deals)]
        path.write_text("\n\n".join(["ante: 1", *texts]) + "\n", "utf-8")

    return data.kept(f"all-ins-{deals}.txt", make)


def _ruled(kind: str) -> Path:
    """The same Chinese Poker deals, under one rule set, or each with its own stake or payouts."""

    def make(path: Path) -> None:
        table = csv.read_csv(data.table("chinese", 4 * _RULE_SETS))
        deal = np.arange(_RULE_SETS).repeat(4)
        stake, payout = (deal * (kind == each) for each in ("stakes", "payouts"))
        columns = {
            "bonuses": np.full(len(deal), "on"),
            "specials": np.full(len(deal), "on"),
            "unit": 1 + stake,
            "front_trips": 2 + payout % 15,
            "middle_full_house": 2 + payout // 15 % 15,
            "back_quads": 2 + payout // 225,
        }
        for name, values in columns.items():
            table = table.append_column(name, pa.array(values))
        csv.write_csv(table, path)

    data.table("chinese", 4 * _RULE_SETS)
    return data.kept(f"ruled-{kind}-{_RULE_SETS}.csv", make)
