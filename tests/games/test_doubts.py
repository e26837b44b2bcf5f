"""Deals that can be read in two ways, their answers, and the honest deals that look like them."""

from typing import NamedTuple

import pytest

import scorepad

ANN, BOB, CY = "JJ5 / 88864 / AQ973d", "K92 / 55443 / TT77A", "632 / KK962 / QQQJ3"
NO_SUIT = f"Ann: {ANN.removesuffix('d')}\nBob: {BOB}\n"
BET = f"Ann: {ANN}\nBob: {BOB}, bet 5\n"
OWN_BET = f"banker: Ann\nAnn: {ANN}, bet 5\nBob: {BOB}\n"
# Ann scoops for 6, and has royalties of 8, 4 and 6 against Bob's 2.
STACK = "game: open-face\nAnn: KK2 / 34567 / 999TT\nBob: A83 / JJ752 / 8TJQ9, stack 10\n"
TWO_WON = "Ann: won, all-in 10\nBob: won, in 30\nCy: in 30\n"
TWO_SHOWN = "Ann: AAAK9, won, all-in 10\nBob: QQQ97, won, in 30\nCy: JJT87, in 30\nvela: 8\n"
SHORT = "Ann: QQQ99, in 15\nBob: AKJ8T, in 150\nvela: 7\n"
UNDER_ANTE = "ante: 2\nAnn: in 5\nBob: folded, in 1\n"
NO_VELA = "Ann: AA987, won, in 10\nBob: KKKJ7, in 10\n"


class Doubt(NamedTuple):
    code: str
    night: str
    as_it_stands: list[int]
    says: str


DOUBTS = [
    Doubt("unused-bet", BET, [3, -3], "no banker"),
    Doubt("unused-bet", OWN_BET, [3, -3], "the banker's own"),
    Doubt("unused-bet", f"Ann: {ANN}\nBob: {BOB}, bet 1\nCy: foul", [6, 0, -6], "every pair"),
    Doubt("missing-suit", NO_SUIT, [-3, 3], "-3.00 as a foul or +3.00 with a flush"),
    Doubt("missing-suit", f"{NO_SUIT}result: Ann 3, Bob -3", [-3, 3], "AQ973h"),
    Doubt("missing-suit", "Ann: JJ5 / K8642 / AQ973\nBob: foul", [0, 0], "K8642 and AQ973"),
    Doubt("missing-suit", f"game: open-face\n{NO_SUIT}", [-6, 6], "+18.00 with a flush"),
    Doubt("missing-stack", STACK, [22, -22], "(Ann +10.00, Bob -10.00)"),
    Doubt("two-winners", TWO_WON, [5, 25, -30], "(Ann +20.00, Bob +10.00, Cy -30.00)"),
    Doubt("two-winners", TWO_WON.replace("Cy: in 30", "Cy: folded, in 20"), [5, 15, -20], "split"),
    Doubt("maybe-all-in", SHORT, [15, -15], "'all-in 15'"),
    Doubt("maybe-all-in", f"{SHORT}result: Ann 150, Bob -150", [15, -15], "'all-in 15'"),
    Doubt("maybe-all-in", SHORT.replace("in 15\n", "in 15, stack 200\n"), [15, -15], "the 150"),
    Doubt("maybe-all-in", UNDER_ANTE, [1, -1], "the ante of 2"),
    Doubt("missing-card", NO_VELA, [10, -10], "(Ann -10.00, Bob +10.00)"),
]


def scored(name, **options):
    scores = scorepad.score(name, **options)
    return scores.deals["net"].to_pylist(), scores.problems["code"].to_pylist()


@pytest.mark.parametrize("doubt", DOUBTS, ids=lambda doubt: doubt.code)
def test_a_doubt_stops_the_payments_until_it_is_allowed(write, run, doubt):
    refused = run("settle", write(doubt.night), status=1)
    assert refused.stdout == ""
    assert doubt.says in refused.stderr
    assert refused.stderr.count("--allow") == refused.stderr.count(f"--allow {doubt.code}") == 1
    assert scored("night.txt", allow=doubt.code)[0] == doubt.as_it_stands


@pytest.mark.parametrize(
    ("night", "nets"),
    [
        (f"banker: Ann\n{BET}", [15, -15]),
        (f"banker: Ann\nAnn: {ANN}, bet 0\nBob: {BOB}", [3, -3]),
        (f"Ann: {ANN}\nBob: {BOB}", [3, -3]),
        (NO_SUIT.replace("AQ973", "AQ973, foul"), [-3, 3]),
        (f"{NO_SUIT}result: Ann -3, Bob 3", [-3, 3]),
        # With a flush or without, Ann loses every row.
        ("Ann: 432 / 55667 / J9832\nBob: AK4 / QQQ87 / TTTKK", [-3, 3]),
        # No flush would lift the middle over the front.
        ("Ann: KK5 / 88764 / AQ973\nBob: foul", [0, 0]),
        (STACK.replace("999TT", "999TT, stack 50"), [10, -10]),
        (STACK.replace("stack 10", "stack 22"), [22, -22]),
        (f"{STACK}result: Ann 22, Bob -22", [22, -22]),
        ("Ann: won, all-in 10\nBob: in 30\nCy: mucked, in 30", [20, 10, -30]),
        (f"{TWO_WON}result: Ann 5, Bob 25, Cy -30", [5, 25, -30]),
        (TWO_SHOWN, [20, 10, -30]),
        (TWO_WON.replace("all-in 10", "in 30"), [15, 15, -30]),
        # What Bob put in above Ann's stake goes back, so there is only one pot.
        (TWO_WON.replace("Cy: in 30", "Cy: folded, in 4"), [2, 2, -4]),
        (SHORT.replace("in 15\n", "all-in 15\n"), [15, -15]),
        (SHORT.replace("in 15\n", "in 15, stack 15\n"), [15, -15]),
        (SHORT.replace("in 15\n", "folded, in 15\n"), [-15, 15]),
        (f"{NO_VELA}vela: A", [10, -10]),
        (f"{NO_VELA}vela: ??", [10, -10]),
        (f"{NO_VELA}result: Ann 10, Bob -10", [10, -10]),
        (NO_VELA.replace("AA987", "AAA87"), [10, -10]),
        (NO_VELA.replace("AA987, ", ""), [10, -10]),
    ],
)
def test_an_answer_or_an_honest_deal_gives_no_problem(write, night, nets):
    assert scored(write(night)) == (nets, [])


def test_without_velas_the_five_cards_count_over_won(write):
    assert scored(write(f"velas: 0\n{NO_VELA}")) == ([-10, 10], ["wrong-winner"])


def test_of_two_who_won_one_may_still_be_wrong(write):
    assert scored(write(TWO_SHOWN.replace("AAAK9", "AAKT9"))) == ([-10, 40, -30], ["wrong-winner"])


@pytest.mark.parametrize(
    ("night", "mended"),
    [
        (f"unit: 5\n{BET}", f"unit: 5\nbanker: Ann\n{BET}"),
        (f"{OWN_BET.strip()}, bet 2", f"banker: Ann\nAnn: {ANN}\nBob: {BOB}, bet 2"),
        (f"unit: 5\n{OWN_BET}", f"unit: 5\nbanker: Ann\n{BET}"),
    ],
)
def test_a_bet_that_could_change_nothing_is_a_warning(write, night, mended):
    nets, codes = scored(write(night))
    assert (codes, scored(write(mended))) == (["idle-setting"], (nets, []))


def test_a_bet_beside_a_bare_result_is_a_doubt_only_in_units(write, run):
    table = write("game,deal,player,bet,result\nchinese,1,Ann,,3\nchinese,1,Bob,5,-3", "t.csv")
    assert "--allow unused-bet" in run("score", table, status=1).stderr
    assert scored(table, settings={"result_in": "money"}) == ([3, -3], [])


@pytest.mark.parametrize(
    ("name", "text", "nets"),
    [
        ("t.csv", "deal,player,cards,put_in,vela\n1,Ann,QQQ99,15,7\n1,Bob,AKJ8T,150,7", [15, -15]),
        ("t.csv", "deal,player,put_in,status,ante\n1,Ann,5,,2\n1,Bob,1,folded,2", [1, -1]),
        ("night.txt", f"{SHORT}result: Ann 15, Bob -15", [15, -15]),
        ("night.txt", f"{UNDER_ANTE}result: Ann 1, Bob -1", [1, -1]),
    ],
)
def test_a_short_stake_is_a_warning_in_a_table_or_beside_its_result(write, name, text, nets):
    assert scored(write(text, name)) == (nets, ["short-stake"])


def test_only_the_deals_in_doubt_are_named_each_with_its_own_amounts(write):
    deals = [f"Ann: {ANN}\nBob: {BOB}", f"Cy: {CY}\n{NO_SUIT}", f"unit: 2\ndeal 3\n{NO_SUIT}"]
    night = write(f"deal 1\n{deals[0]}\ndeal 2\n{deals[1]}\n{deals[2]}")
    with pytest.warns(scorepad.ScorepadWarning, match="depends on 2 doubts"):
        second, third = scorepad.score(night).problems.to_pylist()
    assert (second["deal"], third["deal"]) == ("2", "3")
    assert "-6.00 as a foul or +6.00 with" in second["cause"]
    assert "-6.00 as a foul or +6.00 with" in third["cause"]


def test_a_stored_deal_raises_no_doubt(write, run):
    one_of_each = {each.code: each.night for each in DOUBTS}
    nights = [
        write(f"session: {code}\n{text}", f"{code}.txt") for code, text in one_of_each.items()
    ]
    run("import", *nights, "--allow", "all")
    for code in one_of_each.keys() - {"maybe-all-in"}:
        assert run("show", "--session", code).stderr == ""
    assert "doubt" not in scorepad.History("scorepad.duckdb").audit()["kind"].to_pylist()
    assert (
        "--allow" not in run("report", "-o", "page.html", "--no-luck").output + run("settle").output
    )
