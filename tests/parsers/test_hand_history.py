"""The hand histories of poker apps."""

import gzip
import json
import zipfile
from pathlib import Path

import pytest

from tests.games.test_streets import ANN, BOB, DISCARDS


def deal(label="7", ann=(), bob=(), **fields):
    """Ann takes 24 units, which are 12 chips. She is listed first, and sits second."""
    players = [
        {"playerId": "a", "playerName": "Ann", "orderIndex": 1, "inFantasy": False}
        | {"rows": ANN.replace(" / ", "/"), "dead": DISCARDS, "result": 99, **dict(ann)},
        {"playerId": "b", "playerName": "Bob", "orderIndex": 0, "inFantasy": False}
        | {"rows": BOB.replace(" / ", "/"), "dead": "", "result": 99, **dict(bob)},
    ]
    whole = {"stakes": 0.5, "handData": {label: players}, "rules": "progressive17_nojokers"}
    whole |= {"endDateTime": "2026-05-08 21:00:00", "roomId": "r1", "joined": True} | fields
    return json.dumps({k: v for k, v in whole.items() if v is not None}, indent=4) + "\n\n"


OTHER_CARDS = {"ann": {"dead": "", "rows": ANN.replace("2c4", "2h4")}}
LINES = deal().count("\n")


def said(result):
    return " ".join(result.stderr.split())


def test_a_deal_has_its_seats_time_table_stakes_and_streets(write, run, ask):
    result = run("import", write(deal(ann={"win": 12}, bob={"win": -12}), "a.hh"))
    assert result.stderr == ""
    query = "select player, units, net, result, streets, discard_streets from seats order by seat"
    assert [list(row.values()) for row in ask("sql", query)] == [
        ["Bob", -24, -12, -12, BOB, None],
        ["Ann", 24, 12, 12, ANN, DISCARDS],
    ]
    (row,) = ask("sql", 'select deal, "table", date, time::varchar as t, rules from deals')
    assert list(row.values()) == [
        "7",
        "r1",
        "2026-05-08",
        "2026-05-08 21:00:00",
        "progressive=on result_in=money unit=0.50",
    ]


def test_histories_are_found_in_folders_and_archives_and_under_any_name(write, nets, ask):
    Path("app").mkdir()
    Path("app/1.hh").write_text(deal("1"))
    Path("app/2.HH.gz").write_bytes(gzip.compress(deal("2", **OTHER_CARDS).encode()))
    with zipfile.ZipFile("app.zip", "w") as archive:
        archive.write("app/1.hh")
    assert nets("app")["Ann"] == 24
    assert nets("app.zip") == nets(write(deal(), "a.txt")) == nets("-", stdin=deal())


@pytest.mark.parametrize("between", ["", " ", "\r\n", "\n\x1a\ufeff"])
def test_any_space_may_stand_between_deals(write, nets, between):
    one, two = (json.dumps(json.loads(each)) for each in (deal("1"), deal("2", **OTHER_CARDS)))
    assert nets(write(one + between + two, "a.hh"))["Ann"] == 24


def test_a_missing_field_is_not_taken_from_the_deal_above(write, ask):
    text = deal("1") + deal("2", roomId=None, endDateTime=None, rules="classic", **OTHER_CARDS)
    last = ask("score", write(text, "a.hh"), "--by", "deal")[-1]
    assert (last["table"], last["date"], last["session"]) == (None, None, "a")


def test_the_id_says_who_a_player_is(write, nets):
    renamed = {"ann": OTHER_CARDS["ann"] | {"playerName": "Queen"}}
    assert nets(write(deal("1") + deal("2", **renamed), "a.hh")) == {"Ann": 24, "Bob": -24}


def test_fantasyland_has_no_streets(write, run, ask):
    at_once = {"inFantasy": True, "rows": "/".join(BOB.split(" / ")), "dead": "2d0 3h1 3c2"}
    run("import", write(deal(bob=at_once), "a.hh"))
    query = "select streets, discard_streets, discards from seats where in_fantasyland"
    assert ask("sql", query) == [{"streets": None, "discard_streets": None, "discards": "2d 3h 3c"}]


def test_a_label_with_other_cards_is_another_deal_and_a_copy_counts_once(write, run, ask):
    name = write(deal() + deal(endDateTime="2026-05-08 21:01:00", **OTHER_CARDS) + deal(), "a.hh")
    assert [row["deal"] for row in ask("score", name, "--by", "deal")][::2] == ["7", "7 (2)"]
    assert "stands at line 1 with the same cards, and counts once" in said(run("score", name))


@pytest.mark.parametrize(
    ("bad", "words"),
    [
        (deal(bob={"rows": "Ac0/Jh0 Js0/Qh0 Qs0"}), "unfinished: Bob has placed 5 of 13 cards"),
        (deal(bob={"rows": "//"}), "unfinished: Bob has placed 0 of 13 cards"),
        (deal(rules="progressive17_jokers"), "'progressive17_jokers' have jokers"),
        (deal(rules="lowball_nojokers"), "'lowball_nojokers' are unknown"),
        (deal(stakes=None), "it has no stakes"),
        (deal(stakes="many"), "many"),
        (deal(bob={"orderIndex": 1}), "two players have seat 2"),
        (deal(bob={"dead": "Kh1"}), "twice"),
        (deal(bob={"win": 1.125}), "decimals"),
        (deal(endDateTime="soon"), "soon"),
        (deal()[:400] + "\n", "is no whole deal"),
        (deal()[:400], "is no whole deal"),
        (deal(handData={"7": [3]}), "is no whole deal"),
        (deal(handData={}), "is no whole deal"),
        (deal("1", stakes=5), "stands at line 1 with the same cards, but differs otherwise"),
    ],
)
def test_a_bad_deal_is_an_error_that_spares_the_others(write, run, bad, words):
    name = write(deal("1") + bad + deal("2", **OTHER_CARDS), "a.hh")
    result = run("score", name, "--format", "json", status=1)
    assert words in said(result) and f"a.hh:{LINES + 1}: " in said(result)
    assert [row["net"] for row in json.loads(result.stdout)] == [24, -24]


@pytest.mark.parametrize(
    ("price", "status"), [("1.60AUD", 0), (None, 0), ("1AUD", 1), ("1.6USD", 1)]
)
def test_chips_of_different_prices_are_different_currencies(write, run, price, status):
    one, two = deal("1", price="1.6AUD"), deal("2", price=price, **OTHER_CARDS)
    for files in [write(one + two, "both.hh")], [write(one, "1.hh"), write(two, "2.hh")]:
        assert ("chips of 1.6 AUD" in said(run("settle", *files, status=status))) == status
        assert run("settle", *files, "--allow", "currencies").stdout == "Bob pays Ann 24.00\n"


def test_the_database_remembers_the_price_of_its_chips(write, run):
    run("import", write(deal("1", price="1.6AUD"), "1.hh"))
    other = write(deal("2", price="1AUD", **OTHER_CARDS), "2.hh")
    assert "stored in chips of 1.6 AUD" in run("import", other, status=1).stderr
