"""`find` and a stored `show`, beside a plain search of the same seeded deals."""

import io
import re
from fractions import Fraction

import pytest

import scorepad
from tests import dealer, judge

MADE = dealer.deals(5, 90, dealer.EVERY_KIND)
IN_ORDER_OF_PLAY = sorted(MADE, key=lambda deal: deal["date"])
NOTEBOOK = dealer.notebook(MADE)


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    path = tmp_path_factory.mktemp("find") / "book.duckdb"
    with pytest.warns(scorepad.ScorepadWarning):
        scorepad.History(path).add(io.StringIO(NOTEBOOK))
    return path


def found(book, **conditions):
    rows = scorepad.History(book).find(**conditions).to_pylist()
    return [(row["deal"], row["player"]) for row in rows]


def searched(wanted):
    seats = [
        (deal["deal"], seat["name"])
        for deal in IN_ORDER_OF_PLAY
        for seat, net in zip(deal["seats"], judge.nets(deal), strict=True)
        if wanted(deal, seat, net)
    ]
    assert seats
    return seats


def test_with_no_condition_it_gives_the_rows_of_score(book):
    scored = scorepad.score(io.StringIO(NOTEBOOK)).deals
    assert scorepad.History(book).find().equals(scored.sort_by("date"))


@pytest.mark.parametrize("hands", [["flush"], ["pair"], ["four of a kind", "straight flush"]])
def test_a_hand_is_one_whole_category_in_any_row(book, hands):
    def holds(deal, seat, net):
        if deal["game"] != "open-face" or not seat.get("rows"):
            return False
        return any(judge.CHINESE[judge.hand(row)[0]] in hands for row in seat["rows"])

    assert found(book, hand=hands, game="open-face") == searched(holds)


def test_the_count_of_a_hand_is_that_of_stats_hands(book):
    counts = scorepad.History(book).stats("hands", game="telesina").to_pylist()
    full_houses = sum(row["count"] for row in counts if row["category"] == "full house")
    assert len(found(book, hand="A Full-House", game="telesina")) == full_houses > 0


def test_fouls(book):
    assert found(book, foul=True, game="open-face") == searched(
        lambda deal, seat, _: (
            deal["game"] == "open-face" and judge.open_face_fouls(seat, deal["rules"])
        )
    )


def test_one_player_meets_every_condition_and_the_bounds_count(book):
    assert found(book, min_net="-6", max_net="3,00", player="ann") == searched(
        lambda _, seat, net: seat["name"] == "Ann" and -6 <= net <= 3
    )
    best = max(net for deal in MADE for net in judge.nets(deal))
    assert found(book, min_net=dealer.text(best)) == searched(lambda _, __, net: net == best)
    assert found(book, min_net=dealer.text(best + Fraction(1, 100))) == []


def test_show_explains_each_deal_once_as_the_command_show_does(book, run):
    labels = list(dict(searched(lambda deal, _, net: deal["date"] >= "2020-12" and net >= 0)))
    shown = run("find", "--db", book, "--min-net", 0, "--since", "2020-12-01", "--show").stdout
    assert re.findall(r"^Deal (\d+),", shown, re.M) == labels
    alone = run("show", "--db", book, "--deal", labels[3]).stdout
    assert re.sub(r"Odds .*?\n\n", "", alone, flags=re.S) in shown


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--hand", "four of a kin"], "did you mean 'four of a kind'?"),
        (["--min-net", "lots"], "--min-net: 'lots' is not an amount"),
        (["--min-net", "1.250"], "may mark thousands or decimals"),
        (["--min-net", "5", "--max-net", "-5"], "swap them"),
        (["--show", "--format", "csv"], "--show gives text"),
    ],
)
def test_wrong_conditions(book, run, options, words):
    assert words in run("find", "--db", book, *options, status=2).stderr


def test_nothing_found_is_said_and_is_no_error(book, run):
    assert (
        run("find", "--db", book, "--min-net", 999999).stdout == "No deal meets those conditions.\n"
    )


def test_an_audit_takes_every_filter(run, ask, write):
    night = """
        session: Fridays
        date: 2026-03-{}
        unit: {}
        deal
        Ann: {} / 98765 / AAKKK
        {other}: 532 / TT876 / JJJ22
        result: Ann +9, {other} -9
    """
    nights = [("06", 1, 432, "Bob"), ("13", 2, 433, "Cy"), ("20", 2, 443, "Bob")]
    name = write("".join(night.format(*values, other=other) for *values, other in nights))
    run("import", name)

    def days(*given):
        return sorted({row["date"][-2:] for row in ask("audit", *given, status=1)})

    assert days("--last", 1) == days(name, "--last", 1) == ["20"]
    assert days("--opponent", "Bob") == ["06", "20"]
    assert days("--stake", 2) == ["13", "20"]
    assert days(name, "--session", "13 March 2026") == ["13"]
