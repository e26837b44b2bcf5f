"""Rake in every game, against the slow judge and in deals worked out by hand."""

import re
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import pytest

import scorepad
from tests import dealer, raked

KINDS = ("chinese", "telesina", "betting", "open-face")
# Ann takes 3 units from each of the others, and Bob 3 from Cy.
ANN, BOB, CY = "Ann: A98 / KK762 / 555QJ", "Bob: T43 / JJ862 / QQ973", "Cy: foul"
HANDS = f"{ANN}\n{BOB}\n{CY}\n"
POT = "Ann: Ks Kd Kc 9h 9s, in 40{}\nBob: Ah Qh Jd 8c Tc, in 40\nvela: 7h\n"


def amounts(rows, column):
    return {row["player"]: row[column] for row in rows}


def decimals(**values):
    return {name: Decimal(str(value)) for name, value in values.items()}


@pytest.mark.parametrize(("percent", "cap"), [("2.5", None), ("7.125", "0.40"), ("100", "3")])
def test_a_percentage_is_taken_as_the_judge_takes_it(write, percent, cap):
    made = dealer.deals(11, 40, KINDS)
    settings = {"rake_percent": Decimal(percent), "rake_cap": cap or "none"}
    rows = scorepad.score(write(dealer.notebook(made)), settings=settings).deals.to_pylist()
    expected = [
        pair
        for deal in made
        for pair in zip(raked.nets(deal, percent, cap), raked.rake(deal, percent, cap), strict=True)
    ]
    assert [(Fraction(row["net"]), Fraction(row["rake"])) for row in rows] == expected


def test_a_written_rake_comes_before_the_percentage(write, ask):
    text = f"""rake_percent: 50%
        deal own\n{ANN}, rake 0.25\n{BOB}\n{CY}
        deal whole\n{POT.format("")}deal rake: 1.01
        deal neither\n{HANDS}"""
    rows = ask("score", write(text), "--by", "deal")
    assert [str(row["rake"]) for row in rows if row["player"] == "Ann"] == ["0.25", "1.01", "3.00"]
    assert [row["units"] for row in rows if row["player"] == "Ann"] == [6, None, 6]


def test_the_cents_left_of_a_whole_deals_rake_go_to_the_earliest_winner(write, ask):
    text = f"{CY}\nDee: foul\n{BOB}\n{ANN}\ndeal_rake: 0.10"
    # Bob wins 3 and Ann 9: 2.5 and 7.5 cents.
    paid = amounts(ask("score", write(text)), "rake")
    assert paid == decimals(Ann="0.07", Bob="0.03", Cy=0, Dee=0)


def test_a_result_in_chips_is_after_rake_and_one_in_units_before_it(write, run):
    text = f"unit: 1\nchip_value: 0.5\nrake_percent: 5\ndeal 1\n{POT.format('')}result: Ann 36, Bob -40\n"
    text += f"deal 2\n{HANDS}result: Ann 6, Bob 0, Cy -6"
    assert "Nothing is wrong" in run("audit", write(text)).stdout
    assert "after a rake of 2.00" in run("show", "night.txt", "--deal", 1).stdout


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (f"{ANN}\n{BOB}\n{CY}, rake 1", "Cy has a rake of 1 and no winnings.*deal_rake"),
        (f"{ANN}, rake 7\n{BOB}\n{CY}", "more than their winnings of 6"),
        (f"{HANDS}deal_rake: 7", "more than their winnings of 6"),
        (f"{ANN}, rake -1\n{BOB}\n{CY}", "negative"),
        (f"{ANN}, rake 1\n{BOB}\n{CY}\ndeal_rake: 2", "deal_rake is 2.*comes to 1"),
        (f"{ANN}, rake 1, rake 2\n{BOB}\n{CY}", "two amounts for rake"),
        ("Ann: foul\nBob: foul\ndeal_rake: 1", "nobody has winnings"),
        (f"{HANDS}deal_rake: lots", "deal_rake 'lots' is not an amount"),
        (f"rake_percent: 101\n{HANDS}", "a percentage from 0 to 100"),
        (f"{HANDS}Rake: 3", "whose rake.*deal_rake"),
        (f"rake: 3\n{HANDS}", "rake_percent.*deal_rake"),
        ("result: Ann 95, Bob -100\ndeal_rake: 4", "and the rake of 4 sum to -1"),
        ("rake_percent: 5\nresult: Ann 100, Bob -100", "and the rake of 5 sum to [+]5"),
        ("rake_percent: 5\nresult: Ann 9, Bob -100", "not to zero"),
    ],
)
def test_a_rake_that_cannot_be_is_refused(write, run, text, words):
    assert re.search(words, run("score", write(text), status=1).stderr)


@pytest.mark.parametrize(
    ("text", "net", "paid"),
    [
        ("result: Ann 95, Bob -100\ndeal_rake: 5", 95, 5),
        ("deal\nAnn: rake 5\nBob:\nresult: Ann 95, Bob -100", 95, 5),
        ("rake_percent: 5\nresult: Ann 95, Bob -100", 95, 5),
        ("game: chinese\nunit: 2\nrake_percent: 5\nresult: Ann 10, Bob -10", 19, 1),
        ("game: telesina\nchip_value: 2\nresult: Ann 9, Bob -10\ndeal_rake: 2", 18, 2),
        ("game: telesina\nrake_percent: 5\nresult: Ann 45, Bob -50", 45, 5),
        ("unbalanced: winners\nresult: Ann 99, Bob -100\ndeal_rake: 5", 95, 5),
        ("date,player,buy_in,cash_out,rake\n2026-01-09,Ann,50,40,3\n2026-01-09,Ann,50,150,2\n2026-01-09,Bob,95,0,", 90, 5),
        ("deal,Ann,Bob,deal_rake\n1,95,-100,5", 95, 5),
    ],
)  # fmt: skip
def test_a_bare_result_and_its_rake_sum_to_zero(write, ask, text, net, paid):
    rows = ask("score", write(text))
    assert (rows[0]["player"], rows[0]["net"], rows[0]["rake"]) == ("Ann", net, paid)
    assert sum(row["net"] + row["rake"] for row in rows) == 0


@pytest.mark.parametrize(
    "text",
    [
        "deal 1\nRake: A98 / KK762 / 555QJ\nBob: foul\nresult: Rake 3, Bob -3",
        "deal 1\nRake 432 / KK762 / 555QJ\nBob: foul\nnote: rake 5",
        "result: Bob -3, Rake 3",
        "deal,Bob,Rake\n1,-3,3",
        "deal,Bob,Rake\n1,foul,A98 / KK762 / 555QJ",
        "deal,player,net\n1,Rake,3\n1,Bob,-3",
    ],
)
def test_a_player_may_be_called_rake(write, ask, text):
    rows = ask("score", write(text))
    assert amounts(rows, "net") == {"Rake": 3, "Bob": -3}
    assert amounts(rows, "rake") == {"Rake": None, "Bob": None}


def test_a_cap_without_a_percentage_is_warned_of(write, run):
    assert "rake_cap does nothing" in run("score", write(f"rake_cap: 9\n{HANDS}")).stderr


NIGHT = f"""session: Club
deal 1\n{ANN}, rake 0.25\n{BOB}\n{CY}
deal 2\n{POT.format("")}deal_rake: 2
deal 3\nAnn: rake 5\nBob:\nresult: Ann 95, Bob -100

rake_percent: 10
rake_cap: 0.50
deal 4\n{HANDS.replace("Cy", "Dee")}
deal 5\n{HANDS.replace("Cy", "Eve")}deal_rake: 0
"""


def test_rake_is_stored_and_exported_as_it_was_written(write, run, ask):
    scored = ask("score", write(NIGHT))
    assert amounts(scored, "rake")["Ann"] == Decimal("7.75")
    run("import", "night.txt")
    assert amounts(ask("stats", "leaderboard"), "rake") == amounts(scored, "rake")
    assert ask("sql", "select sum(net) + sum(rake) as rest from seats") == [{"rest": 0}]
    assert "after a rake of 2.00" in run("show", "--deal", 2).stdout
    for name in "back.txt", "back.csv", "back.xlsx":
        run("export", "-o", name)
        assert "0 deals added, 5 unchanged" in run("import", name).output
    write(NIGHT.replace("rake 0.25", "rake 0.26"))
    run("import", "night.txt", status=1)


def test_every_command_knows_of_the_house(write, run, ask):
    name = write(f"deal 1\n{ANN}, rake 0.25\n{BOB}\n{CY}\ndeal 2\n{POT.format(', rake 2')}")
    paid = ask("settle", name)
    assert sum(row["amount"] for row in paid if row["payee"] == "(house)") == Decimal("2.25")
    for row in ask("luck", name):
        parts = sum(row[part] or 0 for part in ("cards", "play", "chance"))
        assert parts - row["rake"] == row["net"]
    against_bob = ask("stats", "head-to-head", name, "--player", "Ann")
    assert [row["net"] for row in against_bob if row["opponent"] == "Bob"] == [43]
    run("report", name, "-o", "page.html")
    assert "Net is after rake." in Path("page.html").read_text("utf-8")
