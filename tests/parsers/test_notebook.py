from decimal import Decimal

import pytest

import scorepad

BOB = "Bob: Ts 4s 3s / Js Jd 8s 6s 2s / Qs Qd 9s 7s 3d"
SCOOP = f"Ann: A98 / KK762 / 555TT\n{BOB}\n"


@pytest.mark.parametrize(
    "hand",
    [
        "Ah 9h 8c / Kh Kd 7c 6c 2c / 5h 5d 5c Th Tc",
        "5h 5d 5c Th Tc / Kh Kd 7c 6c 2c / Ah 9h 8c",
        "AH9H8C|KHKD7C6C2C|5H5D5C10H10C",
        "Ah9h8c KhKd7c6c2c 5h5d5cThTc",
        "5h 5d 5c Th Tc  Kh Kd 7c 6c 2c  Ah 9h 8c",
        "A♥️ 9♥️ 8♣️ / K♡ K♢ 7♧ 6♧ 2♧ / 5❤️ 5♦ 5♣ 10♥ 10♣",
        "(Ah, 9h, 8c) (Kh, Kd, 7c, 6c, 2c) (5h, 5d, 5c, Th, Tc).",
        "ah–9h–8c\u00a0/\u00a0kh-kd-7c-6c-2c / 5h-5d-5c-th-tc",
        "A98, Kk762, 5 5 5 10 10",
        "5551010 KK762 A98",
    ],
)
def test_a_hand_as_phones_type_it(write, hand):
    scores = scorepad.score(write(f"Deal #1:\nAnn : {hand}\n{BOB}\nResult: ANN +3; bob −3."))
    assert scores.problems.to_pylist() == []
    assert scores.deals["hands"][0].as_py() == "high card / pair / full house"


def test_thirteen_cards_in_one_run_are_read_front_first_with_a_warning(write):
    scores = scorepad.score(write(f"Ann: A 9 8 K K 7 6 2 5 5 5 T T\n{BOB}"))
    assert scores.problems["code"].to_pylist() == ["unsplit"]
    assert scores.players["net"].to_pylist() == [3, -3]


@pytest.mark.parametrize(
    ("notation", "hands", "vela"),
    [
        ("russian", ["Т♥ т♦ К♣ Д♠ 8♥", "В♥ В♦ 10♣ 9♠ 7♥"], "К♠"),
        ("italian", ["Ac Aq Kf Qp 8c", "Jc JQ 10f 9p 7c"], "Kp"),
    ],
)
def test_a_notation_is_set_and_never_guessed(write, notation, hands, vela):
    text = f"Marco: {hands[0]}, in 2\nLee: {hands[1]}, in 2\nvela: {vela}"
    assert f"notation: {notation}" in scorepad.score(write(text)).problems["fix"][0].as_py()
    scores = scorepad.score(write(f"notation: {notation}\n{text}"))
    assert scores.deals["hands"].to_pylist() == ["two pair", "pair"]


def test_an_italian_q_is_a_queen_or_diamonds_by_its_place(write):
    text = "notation: italian\nAnn: QQ4 / 99952 / AQ863q\nBob: Kq Kc 2p / Qc 7q 7c 3p 3f / JJJ88"
    hands = scorepad.score(write(text)).deals["hands"].to_pylist()
    assert hands == ["pair / three of a kind / flush", "pair / two pair / full house"]


def test_a_setting_holds_from_the_next_deals_first_player(write):
    text = f"deal\nunit: 2\n{SCOOP}unit: 3\ndeal\n{SCOOP}deal 7\n{SCOOP}deal\n{SCOOP}unit: 9"
    scores = scorepad.score(write(text))
    assert scores.deals["deal"].to_pylist()[::2] == ["1", "2", "7", "8"]
    assert scores.deals["net"].to_pylist()[::2] == [6, 9, 9, 9]
    assert "no deal follows 'unit: 9'" in scores.problems["cause"][0].as_py()


@pytest.mark.parametrize(
    ("header", "options", "units"),
    [
        ("rules: 1-6", {}, 6),
        ("scoop: 1\nrules: 1-6", {}, 4),
        ("rules: 1-6\nrules: telesina", {}, 6),
        ("scoop: 1", {"rules": "2-4"}, 4),
        ("scoop: 1", {"rules": "basic"}, 3),
        ("scoop: 1", {"rules": "italian-deck"}, 4),
        ("scoop: 1", {"rules": "1-6", "settings": {"scoop": "double", "overall": 1}}, 8),
    ],
)
def test_rules_from_weakest_to_strongest(write, header, options, units):
    best = scorepad.score(write(f"unit: 0,50\n{header}\n{SCOOP}"), **options).players.to_pylist()[0]
    assert (best["units"], best["net"]) == (units, Decimal(units) / 2)


@pytest.mark.parametrize(
    ("line", "fix"),
    [
        ("rule: specail", "did you mean 'rules'?"),
        ("rules: specail", "did you mean 'special'?"),
        ("unti: 0.50", "did you mean 'unit'?"),
        ("stakes: 0.50", "--keys"),
        ("scoop: dubble", "did you mean 'double'?"),
        ("unit: -1", "above 0"),
        ("unit 0.50", "unit: 0.50"),
        ("game: chinse", "did you mean 'chinese'?"),
        ("date: 31/02/2026", "2026-03-20"),
        ("date: 03/04/2026", "--date-order"),
    ],
)
def test_no_deal_is_scored_under_a_setting_that_cannot_be_read(write, line, fix):
    scores = scorepad.score(write(f"deal 1\n{SCOOP}\n{line}\ndeal 2\n{SCOOP}deal 3\n{SCOOP}"))
    assert set(scores.deals["deal"].to_pylist()) == {"1"}
    problems = scores.problems.to_pylist()
    assert [(p["deal"], p["line"], fix in p["fix"]) for p in problems] == [
        ("2", 5, True),
        ("3", 5, True),
    ]


def test_a_name_that_is_a_key_is_quoted(write, nets):
    text = '"Unit": A98 / KK762 / 555TT\n“Vela”: foul\nresult: "Unit" +3, Vela -3'
    assert nets(write(text)) == {"Unit": 3, "Vela": -3}


def test_a_label_used_twice_is_an_error(write):
    scores = scorepad.score(write(f"deal 1\n{SCOOP}deal 1\n{SCOOP}"))
    assert scores.problems["line"].to_pylist() == [4]
    assert len(scores.deals) == 2


def test_sessions_are_named_by_name_then_date_then_file(write):
    text = f"deal\n{SCOOP}\ndate: 6 March 2026\ndeal\n{SCOOP}\nsession: Club\ndeal\n{SCOOP}"
    assert scorepad.score(write(text)).deals["session"].to_pylist()[::2] == [
        "night",
        "2026-03-06",
        "Club",
    ]


@pytest.mark.parametrize(
    ("line", "payments"),
    [
        ("paid: Bob to Ann 1,50", "Bob pays Ann 1.50"),
        ("Paid: bob to ANN €1, Bob to Ann 2", "All square"),
        ("paid: Bob → Ann 1 and Bob to Ann 1. Bob to Ann 1.", "All square"),
        ("paid: Bob to Ann, 1", "Bob pays Ann 2.00"),
        ("paid: Bob to Ann 1 EUR,Bob to Ann 2 EUR", "All square"),
        ("paid: Bob to Back to Front 3", "Back to Front pays Ann 3.00"),
    ],
)
def test_payments(write, run, line, payments):
    text = f"{SCOOP}deal 2\nresult: Back to Front 0, Ann 0\n{line}"
    assert payments in run("settle", write(text)).stdout


@pytest.mark.parametrize(
    "line",
    [
        "paid: Bob 2",
        "paid: Bob to Ann 2, 50",
        "paid: Bob to Ann 5 on March 6",
        "paid: Bob to Bob 2",
        "paid: Bob to Ann -2",
        "payd: Bob to Ann 2",
    ],
)
def test_a_payment_that_cannot_be_read_stops_settling(write, run, line):
    result = run("settle", write(SCOOP + line), status=1)
    assert result.stdout == ""
    assert "night.txt:3" in result.stderr


def test_titles_and_strangers_in_payments_only_warn(write, run):
    said = run("settle", write(f"Game night at Ann’s\n\n{SCOOP}paid: Bob to Dee 2")).stderr
    assert "passed over" in said
    assert "'Dee' is in a payment, but in no deal" in said


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("ante: 1", "ante is a key of Telesina"),
        ("rules: italian-deck", "is a rule set of Telesina"),
    ],
)
def test_a_setting_of_a_game_that_is_not_played_is_pointed_out(write, run, line, words):
    assert words in run("score", write(f"{line}\n{SCOOP}")).stderr
    assert run("score", write(f"{line}\n{SCOOP}deal\nAnn: in 2\nBob: folded, in 1")).stderr == ""


def test_the_game_can_be_set_for_files_that_name_none(write, nets):
    flags = "--set", "game=chinese", "--set", "unit=2"
    assert nets(write("result: Ann 1, Bob -1"), *flags)["Ann"] == 2
    assert nets(write("Hand,Ann,Bob\n1,1,-1", "t.csv"), *flags)["Ann"] == 2
    named = write("game: telesina\nchip_value: 3\nresult: Ann 1, Bob -1")
    assert nets(named, *flags)["Ann"] == 3


@pytest.mark.parametrize("joker", ["Joker", "Jk", "🃏", "*"])
def test_a_joker_is_refused_by_name(write, run, joker):
    text = f"Ann: Ah 9h {joker} / KK762 / 555TT\nBob: foul"
    assert "has a joker" in run("score", write(text), status=1).stderr
