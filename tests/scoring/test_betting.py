"""Breaches warn, and the deal is scored as played. Everyone antes 1; Bob's ace is highest."""

import pytest

import scorepad

TABLE = """
Ann: 7c Kh 8c 9c Jd, stack 100
Bob: 7d Ah 8d 9d Qs, stack 100
Cy: 7s As Ts Th Tc, stack {stack}
vela: Kc
"""
CALLED = "round 1: Bob brings in, Cy calls, Ann calls|"

# The settings, Cy's stack, the rounds, the breach, and the nets. Cy has the best hand, then Ann.
PLAYS = [
    ("", 100, "round 1: Cy brings in, Ann folds, Bob folds", "wrong-bring-in", [-1, -1, 2]),
    ("opener: any", 100, "round 1: Cy brings in, Ann folds, Bob folds", None, [-1, -1, 2]),
    ("", 100, "round 1: Bob brings in 1, Cy calls, Ann folds", "wrong-bring-in", [-1, -2, 3]),
    ("", 100, "round 1: Bob brings in, Ann calls, Cy calls", "out-of-turn", [-3, -3, 6]),
    ("", 100, CALLED + "round 2: Bob checks, Ann checks", "out-of-turn", [-3, -3, 6]),
    ("opener: any", 100, CALLED + "round 2: Bob checks, Ann checks", None, [-3, -3, 6]),
    ("", 100, CALLED + "round 2: Cy bets 2, Ann folds, Bob calls 2", None, [-3, -5, 8]),
    (
        "",
        100,
        "round 1: Bob brings in, Cy raises to 3, Ann folds, Bob calls 1",
        "under-minimum",
        [-1, -4, 5],
    ),
    (
        "min_bet: 3",
        100,
        CALLED + "round 3: Ann bets 2, Bob folds, Cy folds",
        "under-minimum",
        [6, -3, -3],
    ),
    ("", 4, "round 1: Bob brings in, Cy all-in, Ann calls, Bob calls", None, [-4, -4, 8]),
    (
        "",
        4,
        "round 1: Bob brings in, Cy all-in, Ann calls, Bob raises to 9, Ann folds",
        "not-reopened",
        [-4, -4, 8],
    ),
    (
        "",
        5,
        "round 1: Bob brings in, Cy all-in, Ann calls, Bob raises to 9, Ann folds",
        None,
        [-5, -5, 10],
    ),
    ("", 4, "round 1: Bob brings in, Cy all-in, Ann raises to 5, Bob calls", None, [-2, -6, 8]),
    (
        "min_bet: 4",
        4,
        CALLED + "round 2: Cy all-in, Ann raises to 9, Bob folds",
        "not-reopened",
        [-4, -3, 7],
    ),
    ("", 100, CALLED[:-1] + ", Bob raises to 6, Cy calls, Ann folds", "not-reopened", [-3, -7, 10]),
    (
        "limit: pot-limit",
        100,
        "round 1: Bob brings in, Cy raises to 9, Ann folds, Bob folds",
        None,
        [-1, -3, 4],
    ),
    (
        "limit: pot-limit",
        100,
        CALLED + "round 4: Ann bets 10, Bob folds, Cy folds",
        "over-pot-limit",
        [6, -3, -3],
    ),
    (
        "limit: pot-limit\nbring_in: 8",
        100,
        "round 1: Bob brings in, Cy folds, Ann folds",
        None,
        [-1, 2, -1],
    ),
    (
        "limit: pot-limit",
        100,
        "round 1: Bob brings in 4, Cy folds, Ann folds",
        "over-pot-limit",
        [-1, 2, -1],
    ),
    ("bring_in: 0", 100, "round 1: Ann checks, Cy bets 1, Ann calls, Bob folds", None, [-2, -1, 3]),
]


@pytest.mark.parametrize(("settings", "stack", "rounds", "breach", "expected"), PLAYS)
def test_play(write, settings, stack, rounds, breach, expected):
    text = f"ante: 1\n{settings}\ndeal 1" + TABLE.format(stack=stack) + rounds.replace("|", "\n")
    scores = scorepad.score(write(text))
    assert scores.problems["code"].to_pylist() == [breach] * bool(breach)
    assert scores.deals["net"].to_pylist() == expected
    assert scorepad.audit("night.txt")["cause"].to_pylist() == [breach] * bool(breach)


def test_a_player_all_in_on_the_ante_passes_the_bring_in_on(write):
    table = TABLE.format(stack=100).replace("Qs, stack 100", "Qs, stack 1")
    scores = scorepad.score(write(f"ante: 1\n{table}round 1: Cy brings in, Ann calls"))
    assert scores.problems.num_rows == 0
    assert scores.deals["net"].to_pylist() == [-3, -1, 4]


@pytest.mark.parametrize(
    "name",
    [
        "Ann calls",
        "folds",
        "J. R. all-in",
        "Smith, Jo",
        "007",
        "bets 5",
        "Dr: No",
        "Dealer",
        "陳 大文",
    ],
)
def test_any_name_may_bet(write, name):
    rounds = f"round 1: {name} brings in 2,50, Ann raises to 6, {name} calls\nround 2: {name} bets 3, Ann folds"
    text = f"ante: 1\ndeal 1\n{name}: 7c Ah\nAnn: 7d Kh\n{rounds}\nresult: {name} +7, Ann -7"
    scores = scorepad.score(write(text))
    assert scores.problems.to_pylist() == []
    best = scores.players.to_pylist()[0]
    assert best == {"player": name, "deals": 1, "units": None, "net": 7, "rake": None}


def test_an_all_in_takes_its_size_from_the_total_on_the_line(write):
    text = "ante: 1\nAnn: 7c Ah, in 3\nBob: 7d Kh, in 12\nround 1: Ann brings in, Bob all-in, Ann folds"
    assert scorepad.score(write(text)).deals["put_in"].to_pylist() == [3, 3]


def test_raises_under_the_minimum_never_add_up_to_reopen_the_raising(write):
    moves = (
        "Bob brings in 10, Cy raises to 15, Ann raises to 20, Bob raises to 40, Cy folds, Ann folds"
    )
    scores = scorepad.score(write(f"ante: 1\n{TABLE.format(stack=100)}round 1: {moves}"))
    assert sorted(scores.problems["code"].to_pylist()) == [
        "not-reopened",
        "under-minimum",
        "under-minimum",
    ]


def test_the_ace_of_hearts_is_higher_than_any_unseen_up_card(write):
    text = "ante: 1\nAnn: stack 9\nBob: ?? {}\nround 1: Ann brings in, Bob folds"
    codes = [
        scorepad.score(write(text.format(card))).problems["code"].to_pylist()
        for card in ("Ah", "Ad")
    ]
    assert codes == [["wrong-bring-in"], []]
