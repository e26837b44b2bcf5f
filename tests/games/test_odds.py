import re
from fractions import Fraction
from itertools import combinations
from random import Random

import pytest

import scorepad
from tests import judge

DECK = [rank + suit for rank in "789TJQKA" for suit in "hdcs"]


def every_fall(hands, deck):
    if not hands:
        yield [], deck
        return
    for drawn in combinations(deck, 5 - len(hands[0])):
        for others, rest in every_fall(hands[1:], [card for card in deck if card not in drawn]):
            yield [hands[0] + list(drawn), *others], rest


def slow_odds(hands, vela, deck, rules):
    """Each hand's win, tie and share in percent, from a showdown for every fall."""
    falls, totals = 0, [[0, 0, 0] for _ in hands]
    for whole, rest in every_fall(hands, deck):
        for last in [vela] if vela or rules.get("velas") == 0 else rest:
            seats = [{"cards": cards, "put": 60} for cards in whole]
            ((_, winners),) = judge.telesina_pots(seats, last, rules)[1]
            falls += 1
            for seat in winners:
                totals[seat][len(winners) > 1] += 1
                totals[seat][2] += Fraction(1, len(winners))
    return [[Fraction(100 * total, falls) for total in own] for own in totals]


def figures(table):
    return [[Fraction(row[name]) for name in ("win", "tie", "share")] for row in table.to_pylist()]


def assert_counted(hands, vela, deck, rules):
    used = [*(card for hand in hands for card in hand), vela, *deck]
    dead = [card for card in DECK if card not in used]
    typed = [["??", *hand][-5:] for hand in hands]
    table = scorepad.odds(typed, vela=vela, dead=dead, settings=rules)
    exact = slow_odds(hands, vela, deck, rules)
    assert figures(table) == [[round(each, 2) for each in own] for own in exact]
    assert b"was counted" in table.schema.metadata[b"remarks"]
    return exact


@pytest.mark.parametrize(
    ("known", "is_turned", "rules"),
    [
        ((4, 4), False, {}),
        ((3, 4), False, {"suit_ties": "none"}),
        ((5, 2), False, {"suit_ties": "every-card"}),
        ((3, 4), True, {}),
        ((1, 5), True, {"suit_ties": "none"}),
        ((5, 5), True, {}),
        ((4, 3), False, {"velas": 0}),
        ((4, 5, 4), False, {"suit_ties": "none"}),
        ((5, 3, 4, 5), True, {}),
        ((5, 5, 5), True, {}),
    ],
)
def test_odds_are_those_of_a_showdown_for_every_fall(known, is_turned, rules):
    deck = Random(str(known)).sample(DECK, 32)
    hands = [[deck.pop() for _ in range(count)] for count in known]
    assert_counted(hands, deck.pop() if is_turned else "", deck[:7], rules)


def test_lowest_beats_highest_and_equal_hands_split():
    hands = [["Ah", "Kh", "Qh", "Jh", "Th"], ["As", "7s", "8s"]]
    assert assert_counted(hands, "", ["9s", "Ts", "7d", "7c", "8d"], {})[1][0] == 30
    hands = [["Ah", "Kh", "7c", "8c"], ["Ad", "Kd", "7s", "8s"]]
    assert assert_counted(hands, "", ["Qh", "Qd", "Qs", "Ac"], {"suit_ties": "none"})[0][1] == 50


def test_a_sample_says_so_and_gives_equal_hands_equal_shares(run):
    table = scorepad.odds(["??", "?? ??", "??"])
    assert b"a sample of 10,000" in table.schema.metadata[b"remarks"]
    assert all(abs(share - Fraction(100, 3)) < 1.5 for *_, share in figures(table))
    assert "a sample of 10,000" in run("odds", "Ah", "Kd", "--format", "csv").stderr


def test_the_command_gives_the_hands_in_order_as_python_does(ask):
    # Of the 14 cards left, only the two other queens save the second hand.
    hands = "Ah Ad Kc 9s 7d", "Qh Qd 8c Js 7s"
    printed = ask("odds", *hands, "--dead", "8h 8d 8s", "--dead", "Jh Jd Jc 7h 7c")
    assert [row["hand"] for row in printed] == list(hands)
    assert [str(row["win"]) for row in printed] == ["85.71", "14.29"]
    assert scorepad.odds(hands, dead="8h 8d 8s Jh Jd Jc 7h 7c").to_pylist() == printed


@pytest.mark.parametrize(
    ("given", "words"),
    [
        (["Ah As"], "2 to 6 hands, not 1"),
        (DECK[:7], "2 to 6 hands, not 7"),
        (["Ah As", ""], "has 0 cards"),
        (["Ah As Ad Ac Kh Ks", "Qh"], "has 6 cards"),
        (["Ah As", "KK"], "without a suit"),
        (["Ah As", "Kh", "--vela", "Ah"], "Ah is given twice"),
        (["Ah As", "Kh 6h"], "6h is not in the deck, which runs from 7"),
        (["Ah As", "Kh 8h", "--rules", "italian-deck"], "which runs from 9"),
        (["Ah", "Kh", "--vela", "7h 8h"], "is not one card"),
        (["Ah", "Kh", "--vela", "7h", "--set", "velas=0"], "no Vela"),
        (["Ah", "Kh", "--dead", " ".join(DECK[:22])], "8 cards left, too few"),
        (["Ah", "Kh", "--set", "game=chinese"], "odds are for Telesina"),
    ],
)
def test_what_cannot_be_dealt_is_refused(run, given, words):
    assert words in " ".join(run("odds", *given, status=2).stderr.split())


DEAL = """
    ante: 1
    bring_in: 0
    opener: any
    vela: 9d
    Ann: Ah As Kd 9c 7d, stack 50
    Bob: Qh Jh Th 7c 8s, stack 50
    Cy: 8h Kc Qs, stack 50
    round 1: Ann bets 2, Bob calls, Cy calls
    round 2: Ann bets 4, Bob calls, Cy folds
"""


def shown_odds(printed):
    lines = printed.partition("\nOdds")[2].partition("\n\n")[0].splitlines()[1:]
    return {line.split()[1]: list(map(float, re.findall(r"([\d.]+)%", line))) for line in lines}


def test_show_gives_the_shares_of_those_still_in_after_each_round(write, run):
    def shares(*hands, dead=""):
        found = scorepad.odds(hands, dead=dead)["share"].to_pylist()
        return pytest.approx(list(map(float, found)), abs=0.056)

    assert shown_odds(run("show", write(DEAL)).stdout) == {
        "1": shares("Ah As", "Qh Jh", "8h Kc"),
        "2": shares("Ah As Kd", "Qh Jh Th", dead="8h Kc Qs"),
        "3": shares("Ah As Kd 9c", "Qh Jh Th 7c", dead="8h Kc Qs"),
        "4": shares("Ah As Kd 9c 7d", "Qh Jh Th 7c 8s", dead="8h Kc Qs"),
        "5": [0, 100],
    }


def test_show_has_no_odds_where_a_hand_is_not_known(write, run):
    night = "vela: 9\nAnn: AAK97, in 5\nBob: QJT78, in 5"
    assert "Odds" not in run("show", write(night)).stdout
