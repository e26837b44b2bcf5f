"""Deals whose results were worked out from the rules, one rule at a time."""

from decimal import Decimal

import pytest

import scorepad

STRONG, WEAK = "A98 / KK762 / 555QJ", "T43 / JJ862 / QQ973"
ROYAL, LOWEST = "Ah Kh Qh Jh Th", "As 7s 8s 9s Jd"

CHINESE = {
    "three rows": ("", [STRONG, WEAK], [3, -3]),
    "the last kicker counts": ("", ["432 / 99875 / KKQJ3", "432 / 99876 / KKQJ2"], [0, 0]),
    "the wheel is the lowest straight": (
        "",
        ["T98 / JJ987 / A2345", "T98 / JJ987 / 23456"],
        [-1, 1],
    ),
    "a front lacks two kickers": ("", ["996 / 99632 / AAAKQ", "887 / 88542 / KKKQJ"], [3, -3]),
    "equal rows foul": ("", ["432 / 6h7h8h9hTd / 6s7s8s9sTc", "432 / JJ532 / QQK85"], [-3, 3]),
    "unless allowed": (
        "equal_rows: allowed",
        ["432 / 6789T / 6789T", "432 / JJ532 / QQK85"],
        [2, -2],
    ),
    "a suit at the end makes a flush": (
        "",
        ["432 / 6789T / KJ853d", "432 / 6789T / TJQKA"],
        [1, -1],
    ),
    "2-4": ("rules: 2-4", [STRONG, "KQ2 / AA843 / 999T7"], [-2, 2]),
    "1-6": ("rules: 1-6", [STRONG, WEAK], [6, -6]),
    "overall comes before a doubled scoop": ("overall: 1\nscoop: double", [STRONG, WEAK], [8, -8]),
    "a home run needs four players": ("home_run: on", [STRONG, WEAK, "foul"], [6, 0, -6]),
    "fouls count as lost rows in a home run": (
        "home_run: on",
        [STRONG, "foul", "foul", "foul"],
        [18, -6, -6, -6],
    ),
    "a tied bonus earns nothing": (
        "rules: special",
        ["T42 / JJ863 / 56789h", "T32 / QQ743 / 56789d"],
        [0, 0],
    ),
    "bonuses count against a foul": ("rules: special", ["444 / 77722 / 9999K", "foul"], [9, -9]),
    "a surrender pays even a dragon just N": (
        "rules: special\nsurrender: 2",
        ["dragon", "surrender"],
        [2, -2],
    ),
    "a special is not doubled": (
        "rules: special\nscoop: double\noverall: 1",
        ["six pairs", STRONG],
        [3, -3],
    ),
    "an ace is low in a run of three": (
        "rules: special",
        ["three straights, A23 45678 TJQKA", "foul"],
        [3, -3],
    ),
}

TELESINA = {
    "a flush beats a full house": (
        "",
        ["7d 8d 9d Jd As, in 4", "Qh Qs Qc Th Ts, in 4"],
        "Kd",
        [4, -4],
    ),
    "a paired card's suit does not decide": (
        "",
        ["Qh Qd As 9h 8h, in 2", "Qs Qc Ac 9s 8s, in 2"],
        "7d",
        [-2, 2],
    ),
    "a player plays the better of two kickers": (
        "",
        ["Kh Kd Th Td 9s, in 2", "Ks Kc Ts Tc 9d, in 2"],
        "9h",
        [0, 0],
    ),
    "a low ace comes last": ("", ["Ah 7h 8h 9d Ts, in 2", "As 7s 8s 9s Tc, in 2"], "Kd", [-2, 2]),
    "lowest beats highest": ("", [f"{ROYAL}, in 5", f"{LOWEST}, in 5"], "Ts", [-5, 5]),
    "with any five of the six": ("", [f"{ROYAL}, in 5", "As 7s 8s 9s Js, in 5"], "Ts", [-5, 5]),
    "but not beside a mucked contender": (
        "",
        [f"{ROYAL}, in 5", f"{LOWEST}, in 5", "mucked, in 5"],
        "Ts",
        [10, -5, -5],
    ),
    "nor against another suit's highest": (
        "",
        ["Ac Kc Qc Jc Tc, in 5", f"{LOWEST}, in 5"],
        "Ts",
        [5, -5],
    ),
    "folded money cuts no pot": (
        "",
        [f"{ROYAL}, all-in 4", "7c 7d 8c 9d Qs, in 10", "folded, in 7"],
        "Ks",
        [8, -1, -7],
    ),
    "two players have a deck from nine": (
        "lowest_rank: players",
        ["As 9h Td Jc Qs, in 3", "Ah Ad Ac 9s Th, in 3"],
        "Jd",
        [3, -3],
    ),
    "odd chips go by the chip": (
        "chip: 5\nsuit_ties: none",
        ["folded, in 7", "Ah Kd 9c 8s 7h, in 10", "As Kc 9d 8h 7s, in 10"],
        "Qd",
        [-7, 7, 0],
    ),
    "half a cent a chip": ("chip_value: 0.005", ["folded, in 200", "in 300"], "Qd", [-1, 1]),
}


def results(write, settings, hands, extra=""):
    lines = "\n".join(f"P{seat}: {hand}" for seat, hand in enumerate(hands))
    scores = scorepad.score(write(f"{settings}\n\ndeal 1\n{lines}\n{extra}"))
    assert [c for c in scores.problems["cause"].to_pylist() if "does nothing" not in c] == []
    return scores.deals["net"].to_pylist()


@pytest.mark.parametrize("name", CHINESE)
def test_chinese(write, name):
    settings, hands, expected = CHINESE[name]
    assert results(write, settings, hands) == expected


@pytest.mark.parametrize("name", TELESINA)
def test_telesina(write, name):
    settings, hands, vela, expected = TELESINA[name]
    assert results(write, settings, hands, f"vela: {vela}") == expected


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ("", "3"),
        ("game: chinese\nunit: 0.50", "1.50"),
        ("game: chinese\nunit: 0.50\nresult_in: money", "3"),
        ("game: telesina\nchip_value: 0.20", "0.60"),
    ],
)
def test_a_bare_result_counts_as_given(write, settings, expected):
    paid = results(write, settings, [], "result: Ann +3, Bob -3")
    assert paid == [Decimal(expected), -Decimal(expected)]


def test_the_largest_amounts_add_up_exactly(write):
    text = "deal\nresult: Ann +9999999999.99, Bob -9999999999.99\n" * 1000
    assert scorepad.score(write(text)).players["net"][0].as_py() == Decimal("9999999999990.00")


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ("Ann: 432 / 6789T / AK863\nBob: foul", "AK863h"),
        ("Ann: 992 / KQ753 / 888JJ\nBob: foul", "KQ753h"),
        (f"Ann: {ROYAL}, in 30\nBob: {LOWEST}, in 3\nvela: 7d", "write 'all-in 3'"),
        ("Ann: foul\nBob: 432 / 6789T / AK863h\nresult: Ann +3, Bob -3", "in 1 deal the recorded"),
    ],
)
def test_a_likely_slip_of_the_pen_that_is_allowed_is_a_warning(write, lines, words):
    scores = scorepad.score(write(lines), allow="all")
    (problem,) = scores.problems.to_pylist()
    assert problem["level"] == "warning"
    assert words in problem["cause"] + problem["fix"]
    assert len(scores.deals) == 2
