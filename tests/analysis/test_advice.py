from decimal import Decimal
from functools import cache
from itertools import combinations

import numpy as np
import pytest

from scorepad.games.chinese.rules import ChineseRules
from scorepad.games.chinese.strategy import self_play
from scorepad.games.chinese.strategy.search import TABLES, best_arrangements, rungs, values_under
from scorepad.schemas.cards import card, card_text
from scorepad.scoring.luck import MILLION
from scorepad.scoring.strength import evaluate, ladder
from tests import judge
from tests.greedy import advised_against_greedy


def codes(cards):
    return np.array(
        [[card(judge.RANKS.index(c[0]), judge.SUITS.index(c[1])) for c in cards]], np.uint8
    )


def judged(row):
    place, ranks = judge.hand(row)
    return place, *ranks


@cache
def settings_in_order(cards):
    """The rungs and the judge's hands of each different setting that fouls under no rule."""
    hands = {row: judged(row) for size in (3, 5) for row in combinations(cards, size)}
    examples = {hand: row for row, hand in hands.items()}
    rung = {hand: int(rungs(evaluate(codes(row)))[0]) for hand, row in examples.items()}
    settings = {tuple(hands[tuple(row)] for row in rows) for rows in judge.splits(cards)}
    in_order = (list(rows) for rows in settings if rows[0] < rows[1] <= rows[2])
    return [([rung[hand] for hand in rows], rows) for rows in in_order]


def brute_force(cards, values, equal_rows=False):
    """Every legal setting's value and the judge's view of its rows."""
    fronts, middles, backs = values.tolist()
    for (front, middle, back), hands in settings_in_order(tuple(cards)):
        if equal_rows or hands[1] != hands[2]:
            yield fronts[front] + middles[middle] + backs[back], hands


HANDS = [list(map(card_text, hand)) for hand in self_play.deal_hands(np.random.default_rng(1), 1)]
TWIN_STRAIGHTS = ["Ah", "Kd", "Qc", "Js", "Th", "As", "Kh", "Qd", "Jc", "Ts", "2h", "2d", "2c"]


@pytest.mark.parametrize("cards", [*HANDS, TWIN_STRAIGHTS])
@pytest.mark.parametrize(
    "rules", [ChineseRules(), ChineseRules(bonuses=True, equal_rows="allowed", front_trips=500)]
)
def test_the_search_equals_brute_force(cards, rules):
    values, equal_rows = values_under(rules), rules.equal_rows == "allowed"
    (best,), (setting,) = best_arrangements(codes(cards), values, rules)
    settings = list(brute_force(cards, values, equal_rows))
    assert best == max(value for value, _ in settings)
    found = list(map(card_text, setting))
    assert sorted(found) == sorted(cards)
    assert (best, [judged(row) for row in (found[:3], found[3:8], found[8:])]) in settings


def test_advise_lists_the_best_that_nothing_beats_in_every_row(ask):
    settings = list(brute_force(HANDS[0], values_under(ChineseRules())))
    rows = ask("advise", *HANDS[0])
    assert [r["expected"] for r in rows] == sorted((r["expected"] for r in rows), reverse=True)
    assert rows[0]["expected"] == round(Decimal(max(settings)[0]) / MILLION, 3)
    for row in rows:
        ours = [judged(row[name].split()) for name in ("front", "middle", "back")]
        no_worse = [
            theirs
            for _, theirs in settings
            if all(t >= o for t, o in zip(theirs, ours, strict=True))
        ]
        assert no_worse
        assert all(theirs == ours for theirs in no_worse)


def test_a_rows_value_is_what_it_takes_less_what_it_pays():
    with np.load(TABLES) as tables:
        middles = tables["bonuses"][1]
    full_house = int(evaluate(codes(["9h", "9d", "9c", "5s", "5d"]))[0])
    pays = {6: 2, 7: 4, 8: 5}
    total = sum(
        int(weight) * (2 if other < full_house else -pays[other >> 20])
        for other, weight in zip(ladder().tolist(), middles, strict=True)
        if other != full_house
    )
    found = values_under(ChineseRules(bonuses=True))[1][rungs(np.array([full_house]))[0]]
    assert found == round(MILLION * total / int(middles.sum()))


def test_the_shipped_tables_are_what_self_play_leads_to():
    *_, opponent = self_play.play(ChineseRules(), rounds=6, hands=600)
    with np.load(TABLES) as tables:
        shipped = tables["plain"] / tables["plain"].sum(axis=1, keepdims=True)
    # Other seeds end from 0.03 to 0.05 away. After only four rounds, all are 0.07 away or more.
    assert np.abs(np.cumsum(opponent - shipped, axis=1)).max() < 0.06


def test_advice_beats_the_greedy_setting_by_what_it_predicts():
    predicted, realised = advised_against_greedy(500)
    assert realised >= 0.75
    # From one sample of 500 deals to another, the difference has a standard deviation of 0.015.
    assert abs(predicted - realised) <= 0.05


@pytest.mark.parametrize(
    ("hand", "words"),
    [
        ("2h 3d 5c / Ah Ad Ac Kh Kd / 7s 8s 9d Jc Qc", "fouls, as the middle beats the back"),
        ("2h 3d 5c / 7s 8s 9d Jc Qc / Ah Ad Ac Kh Kd", "gives away"),
        (
            "2h 2d 3c 3s 4d 4c 5s 5d Ah Ad 8h 8d Kh",
            "could declare six pairs where specials are agreed",
        ),
        ("QQ4 99952 AK863", "no suit"),
    ],
)
def test_remarks(run, hand, words):
    assert words in run("advise", hand).stdout


@pytest.mark.parametrize(
    ("hand", "words"), [("Ah Kh", "2 cards"), ("Ah " * 13, "twice"), ("foul", "0 cards")]
)
def test_a_bad_hand(run, hand, words):
    assert words in run("advise", hand, status=2).stderr
