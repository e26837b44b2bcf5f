from decimal import Decimal
from itertools import permutations
from math import sqrt
from random import Random
from statistics import pvariance, variance

import numpy as np
import pyarrow as pa
import pytest

from scorepad.analysis.luck import Luck, Play
from scorepad.games.chinese.rules import ChineseRules
from scorepad.games.chinese.strategy.search import best_arrangements, values_under
from scorepad.games.chinese.strategy.self_play import deal_hands
from scorepad.parsers.formats import sources
from scorepad.parsers.options import ReadOptions
from scorepad.pipeline.batches import read_and_score
from scorepad.schemas.cards import ROW_SLICES, ROWS, cards_text
from tests.greedy import greedy_arrangements

HANDS = {
    "Ann": "2h 3d 5c / 7s 8s 9d Jc Qc / Ah Ad Ac Kh Kd",
    "Bob": "4h 4d 2c / 6s 6d Tc Th 3s / Qh Qd Qs 9c 9h",
    "Cy": "Ks Kc As / 7h 7d 5h 3h 2d / Jh Jd 8h 8d 4c",
}


def judged(source):
    batches = read_and_score(sources.find([source]), ReadOptions())
    return Luck((o, np.ones(len(o.batch), bool)) for b in batches for o in b.scored.outcomes)


def chinese_table(names, settings):
    """Both have a row for each deal and a column for each seat."""
    return pa.Table.from_pylist(
        [
            {"deal": deal, "player": str(name)}
            | {row: cards_text(cards[at]) for row, at in zip(ROWS, ROW_SLICES, strict=True)}
            for deal in range(len(names))
            for name, cards in zip(names[deal], settings[deal], strict=True)
        ]
    )


def pots(results):
    """Telesina deals in which Ann wins or loses these amounts from Bob."""
    lines = {True: "Ann: in {0}\nBob: folded, in {0}", False: "Ann: folded, in {0}\nBob: in {0}"}
    return "\n".join(f"deal\n{lines[won > 0].format(abs(won))}" for won in results)


@pytest.mark.parametrize("seed", range(20))
def test_play_tells_a_careful_player_from_a_careless_one(seed):
    hands = deal_hands(np.random.default_rng(seed), 800).reshape(200, 4, 13)[:, :2]
    settings = best_arrangements(hands.reshape(-1, 13), values_under(ChineseRules()))[1]
    settings = settings.reshape(200, 2, 13)
    # The careless player takes the trouble four times in five.
    settings[::5, 1] = greedy_arrangements(hands[::5, 1])
    table = chinese_table([["careful", "careless"]] * 200, settings)
    first, second = judged(table).table().to_pylist()
    assert (first["player"], first["best_found"]) == ("careful", 100)
    assert (first["verdict"], second["verdict"]) == ("better", "worse")
    assert first["play"] - first["play_margin"] > 0 > second["play"] + second["play_margin"]
    assert second["gives_away"] - second["margin"] > first["gives_away"]


def test_twelve_players_with_one_strategy_get_no_verdict():
    random = np.random.default_rng(12)
    hands = deal_hands(random, 1200)
    hands[:, 3:] = np.where(random.random((1200, 1)) < 0.5, hands[:, 3:], hands[:, :2:-1])
    names = [[f"P{n}" for n in random.choice(12, 4, replace=False)] for _ in range(300)]
    rows = judged(chinese_table(names, hands.reshape(300, 4, 13))).table().to_pylist()
    assert [row["verdict"] for row in rows] == ["unclear"] * 12
    assert rows[0]["play"] - rows[-1]["play"] > 50


@pytest.mark.parametrize(
    ("deals", "fouls"), [(10, 0.01), (10, 0.2), (30, 0.05), (100, 0.01), (400, 0.05)]
)
def test_rare_and_dear_fouls_seldom_give_equals_a_verdict(deals, fouls):
    random, tables = np.random.default_rng(deals), 1000
    shape = (tables, deals, 4)
    lost = random.exponential(0.05, shape) + (random.random(shape) < fouls) * 5
    play = lost.sum(axis=2, keepdims=True) - 4 * lost
    among_equals = (play**2).mean(axis=2).sum(axis=1).repeat(4)
    sums = zip(play.sum(axis=1).flat, (play**2).sum(axis=1).flat, among_equals, strict=True)
    players = [Play(deals, *each) for each in sums]
    assert sum(each.verdict(False) != "unclear" for each in players) <= len(players) / 250
    assert sum(abs(each.total) > each.margin() for each in players) <= len(players) * 0.055


@pytest.mark.parametrize("bets", [None, {"Bob": 5, "Cy": 2}])
def test_the_margin_is_the_spread_over_every_swap_of_the_players(write, ask, bets):
    lines = [f"{name}: {hand}" for name, hand in HANDS.items()]
    pairs = {("Ann", "Bob"): 1, ("Ann", "Cy"): 1, ("Bob", "Cy"): 1}
    if bets:
        lines = ["banker: Ann", lines[0], f"{lines[1]}, bet 5", f"{lines[2]}, bet 2"]
        pairs = {("Ann", name): bet for name, bet in bets.items()}
    rows = ask("luck", write("\n".join(["deal", *lines] * 10)))
    swaps = [
        dict(zip(HANDS, lost, strict=True))
        for lost in permutations(float(row["gives_away"]) for row in rows)
    ]
    for row in rows:
        me = row["player"]
        own = {pair: stake for pair, stake in pairs.items() if me in pair}
        plays = [
            sum(stake * (lost[a] + lost[b] - 2 * lost[me]) for (a, b), stake in own.items())
            for lost in swaps
        ]
        assert float(row["play_margin"]) == pytest.approx(1.96 * sqrt(10 * pvariance(plays)), 0.002)
    assert len(rows) == 3


def test_a_player_who_swings_more_than_the_table_has_their_own_margin(write, ask):
    swings = Random(1).choices([-9, -4, 3, 8], k=30)
    night = pots(swings).replace("deal\n", "deal\nCy: folded, in 0\n")
    margins = {row["player"]: float(row["play_margin"]) for row in ask("luck", write(night))}
    assert margins["Ann"] == pytest.approx(1.96 * sqrt(30 * variance(swings)), abs=0.005)
    of_the_table = sum(2 * swing**2 / 3 for swing in swings)
    assert margins["Cy"] == pytest.approx(1.96 * sqrt(of_the_table), abs=0.005)


def test_telesina_makes_no_claim_of_skill(write, ask, run):
    name = write(pots([5] * 18 + [-5] * 2))
    assert [(row["player"], row["verdict"]) for row in ask("luck", name)] == [
        ("Ann", "ahead"),
        ("Bob", "behind"),
    ]
    printed = run("luck", name).stdout
    assert "cannot prove skill" in printed and "better" not in printed
    assert {row["verdict"] for row in ask("luck", write(pots([5] * 15 + [-5] * 5)))} == {"unclear"}


@pytest.mark.parametrize("deals", [1, 9, 10])
def test_a_margin_needs_ten_deals(write, ask, deals):
    lines = [f"{name}: {hand}" for name, hand in HANDS.items()]
    rows = ask("luck", write("\n".join(["deal", *lines] * deals)))
    found = {
        (r["margin"] is None, r["play_margin"] is None, r["verdict"] == "too few deals")
        for r in rows
    }
    assert found == {(deals < 10,) * 3}


def test_pooled_stakes_are_said_only_of_the_deals_shown(write, run, ask):
    name = write(f"session: one\n{pots([5, 5])}\nsession: two\nchip_value: 0.10\n{pots([5])}")
    assert "Telesina pools 2 stakes" in run("luck", name).stderr
    assert ask("luck", name)[0]["play"] == Decimal("10.50")
    assert run("luck", name, "--session", "two").stderr == ""


def test_where_nothing_can_be_judged_it_says_so(write, run):
    name = write("result: Ann 1, Bob -1")
    assert run("luck", name).stdout == "No deal could be judged.\n"
    assert "1 deal with only a result" in run("luck", name).stderr
    assert run("luck", name, "--format", "csv").stdout.startswith("player,game,deals,net,")
