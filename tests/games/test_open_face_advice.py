from decimal import Decimal
from fractions import Fraction
from itertools import chain
from random import Random

import pytest

import scorepad
from tests import judge
from tests import slow_open_face as slow

OPEN_FACE = ("--set", "game=open-face")
BOARD = "Qs Qd / Ac 8d 8s / 4h 9h Jh Kh"
RULES = [
    {},
    {"progressive": "on", "fantasyland_value": 7, "stay": "full-house"},
    {"equal_rows": "foul", "royalty_back_full_house": 0, "royalty_back_trips": 30},
]


def advice(cards, rules, **position):
    settings = {"game": "open-face"} | rules
    return scorepad.advise(cards, settings=settings, top=100, **position).to_pylist()


def rows_of(play):
    return tuple(frozenset(play[row].split()) for row in ("front", "middle", "back"))


def near(printed, exact, places=3):
    return abs(Fraction(printed) - exact) <= Fraction(1, 2 * 10**places)


def hand_of(seed, count):
    """Odd seeds deal from the high cards only, which make more royalties."""
    return Random(seed).sample(slow.DECK[24 * (seed % 2) :], count)


@pytest.mark.parametrize(("seed", "count"), [(1, 13), (2, 13), (9, 13)])
def test_fantasyland_is_set_as_a_slow_search_sets_it(seed, count):
    cards, rules = hand_of(seed, count), RULES[seed % 3]
    assert advice(cards, rules)[0]["expected"] == slow.fantasyland(cards, rules)


@pytest.mark.parametrize("count", [14, 15, 16, 17])
def test_a_larger_hand_is_as_good_as_the_best_hand_with_one_card_less(count):
    def best(cards):
        return scorepad.advise(cards, top=1, settings={"game": "ofc"})["expected"][0].as_py()

    cards = hand_of(count, count)
    assert best(cards) == max(best(set(cards) - {card}) for card in cards)


@pytest.mark.parametrize("seed", range(5))
def test_each_listed_setting_is_legal_and_worth_what_is_said(seed):
    cards, rules = hand_of(seed, 13 + seed), RULES[seed % 3]
    plays = advice(cards, rules)
    for play in plays:
        worth, royalties, fouls, stays = slow.figures(rows_of(play), rules, True)
        assert (play["expected"], play["royalties"]) == (worth, royalties)
        assert (fouls, play["foul"], play["fantasyland"]) == (False, 0, 100 * stays)
        assert play["gives_away"] == plays[0]["expected"] - play["expected"]
        assert sorted(chain(*rows_of(play), (play["discards"] or "").split())) == sorted(cards)
    assert plays == sorted(plays, key=lambda play: play["gives_away"])


def test_equal_rows_are_used_only_where_they_are_allowed():
    cards = "Ah Ad 2c 5h 6d 7c 8s 9h 5c 6s 7d 8h 9c"
    assert advice(cards, {})[0]["expected"] == 9 + 4 + 2
    assert advice(cards, {"equal_rows": "foul"})[0]["expected"] < 15


def position(seed, placed, unseen):
    """A board that is a legal one less some cards, a draw, the unseen cards and the dead ones."""
    random = Random(seed)
    deck = hand_of(seed, 28)
    whole = [deck[:3], *sorted([deck[3:8], deck[8:13]], key=judge.hand)]
    kept = random.sample(deck[:13], placed)
    board = [[card for card in row if card in kept] for row in whole]
    rest = [card for card in deck if card not in kept]
    random.shuffle(rest)
    drawn, to_come = rest[:3], rest[3 : 3 + unseen]
    dead = [card for card in slow.DECK if card not in (*kept, *drawn, *to_come)]
    return board, drawn, to_come, {"board": " / ".join(map(" ".join, board)), "dead": dead}


@pytest.mark.parametrize("seed", range(9))
def test_every_play_of_street_3_has_the_figures_of_a_slow_search(seed):
    board, drawn, unseen, typed = position(seed, 9, 8)
    rules = RULES[seed % 3]
    plays = advice(drawn, rules, **typed)
    assert sorted(map(rows_of, plays), key=hash) == sorted(slow.placements(board, drawn), key=hash)
    for play in plays:
        worth, royalties, foul, fantasyland = slow.expected(rows_of(play), unseen, rules)
        assert near(play["expected"], worth)
        assert near(play["royalties"], royalties)
        assert near(play["foul"], 100 * foul, 2)
        assert near(play["fantasyland"], 100 * fantasyland, 2)
        assert {play["discards"]} == set(drawn).difference(*rows_of(play))
    assert plays == sorted(plays, key=lambda play: -play["expected"])


@pytest.mark.parametrize("seed", range(12))
def test_street_4_ends_in_the_best_board(seed):
    board, drawn, _, typed = position(seed, 11, 0)
    rules = RULES[seed % 3]
    plays = advice(drawn, rules, **typed)
    assert plays[0]["expected"] == slow.last_street(board, drawn, rules)[0]
    assert all(play["expected"] == slow.figures(rows_of(play), rules)[0] for play in plays)


@pytest.mark.parametrize(
    ("front", "royalty", "fantasyland"),
    [("Jh Jd 2c", 6, 0), ("Qh Qd 2c", 7, 10), ("Kh Kd 2c", 8, 15), ("Ah Ad 2c", 9, 20),
     ("2h 2d 2c", 10, 25)],
)  # fmt: skip
def test_a_progressive_fantasyland_is_worth_more_for_each_card(front, royalty, fantasyland):
    board = f"{front} / 3h 3d 3c 9s / 4h 4d 4c 9h"
    (best, *_) = advice("5s 7s 8s", {"progressive": "on"}, board=board)
    assert best["expected"] == royalty + 2 + fantasyland


def test_the_chances_of_a_flush_draw_are_those_counted_by_hand(ask):
    # Of 36 unseen cards 6 are hearts, and a draw of three misses them in 4,060 of 7,140 ways.
    board = ("--board", "Qs Qd 3c / 8d 8s / 4h 9h Jh Kh", "--dead", "7h 7d 7s", "--dead", "8h")
    plays = ask("advise", "8c 7c 2h", *board, *OPEN_FACE, "--top", 100)
    (draw,) = (play for play in plays if play["middle"] == "8d 8c 8s 7c")
    assert draw["fantasyland"] == round(100 * (1 - Decimal(4060) / 7140), 2)


def test_a_row_may_be_empty_and_python_gives_what_the_command_prints(ask):
    board = " / 7c 8c 7h 9s / Js Jh Jc 2c 2s"
    printed = ask("advise", "Kd Kc 6c", "--board", board, "--dead", "4d", *OPEN_FACE, "--top", 100)
    assert advice(["Kd", "Kc", "6c"], {}, board=board, dead="4d") == printed


def test_it_says_what_a_given_setting_gives_away_and_what_is_left_out(run):
    # Queens, three nines and a flush are 7 + 2 + 4. Three queens, a flush and a full house are
    # 20 + 8 + 6, and stay.
    hand = "Qh Qd 4c / 9s 9d 9c 5s 2d / Ah Kh 8h 6h 3h 5d Qs"
    said = run("advise", hand, *OPEN_FACE).stdout
    assert "Your setting expects 13.000 and gives away 31.000 units." in said
    assert "The rows won from opponents are left out." in said


@pytest.mark.parametrize(
    ("given", "words"),
    [
        (["Ah Kd 7c 2d 2s"], "street 0 cannot be solved exactly"),
        (["Ah 7c 2d", "--board", "Qs / 8d 8s / 4h 9h"], "street 1 cannot be solved exactly"),
        (["Ah 7c 2d", "--board", "Qs Qd / 8d 8s / 4h 9h Jh"], "street 2 cannot be solved exactly"),
        (["Ah 7c 2d", "--board", "Qs Qd / 8d 8s / 4h 9h Jh Kh"], "the board has 8 cards"),
        (["Ah 7c 2d", "--board", "Qs Qd Ac 8d / 8s / 4h 9h Jh Kh"], "has 4 cards and takes 3"),
        (["Ah 7c 2d", "--board", "Qs Qd Ac 8d 8s / 4h 9h Jh Kh"], "has 2 rows"),
        (["Ah 7c 2d"], "has 3 cards; give 13 to 17"),
        (slow.DECK[:18], "has 18 cards"),
        (["Ah 7c", "--board", BOARD], "street 3 is played with 3 cards, not 2"),
        (["Ah 7c Qs", "--board", BOARD], "Qs is given twice"),
        (["Ah 7c 2d", "--board", BOARD, "--dead", "7c"], "7c is given twice"),
        (["A 7 2", "--board", BOARD], "without a suit"),
        (["Ah 7c ??", "--board", BOARD], "was not seen"),
        (["Ah 7c joker", "--board", BOARD], "has a joker"),
    ],
)
def test_what_cannot_be_solved_is_refused_in_words(run, given, words):
    assert words in " ".join(run("advise", *given, *OPEN_FACE, status=2).stderr.split())


def test_a_deck_with_no_last_draw_is_refused():
    _, drawn, _, typed = position(0, 9, 2)
    with pytest.raises(scorepad.ScorepadError, match="2 cards left"):
        advice(drawn, {}, **typed)


def test_the_game_must_be_named_and_must_have_advice(run):
    assert "game=open-face" in run("advise", "Ah 7c 2d", "--board", BOARD, status=2).stderr
    assert (
        "no advice for Telesina" in run("advise", "Ah", "--set", "game=telesina", status=2).stderr
    )
