"""PokerNow's ledgers: cents or not, money in escrow, and stamps in UTC."""

from decimal import Decimal

import pytest

import scorepad

HEADER = "player_nickname,player_id,session_start_at,session_end_at,buy_in,buy_out,stack"


def ledger(ann="2000,,3250,1250", bob="2000,750,0,-1250", start="20:01", more="net"):
    stamp = f"2026-03-07T{start}:00.000Z"
    return f"{HEADER},{more}\nAnn,a,{stamp},,{ann}\nBob,b,{stamp},,{bob}\n"


def test_whole_amounts_may_be_cents(write, run):
    result = run("settle", write(ledger(), "t.csv"), status=1)
    assert "pays" not in result.stdout
    assert "Ann's net may be 12.50 or 1250.00; pass --scale 0.01" in result.stderr


@pytest.mark.parametrize(
    ("answer", "net"),
    [
        ("--scale 0.01", "12.50"),
        ("--scale 1", "1250"),
        ("--allow cents", "1250"),
        ("--set result_in=money", "1250"),
    ],
)
def test_the_answers_to_cents(write, nets, answer, net):
    assert nets(write(ledger(), "t.csv"), *answer.split())["Ann"] == Decimal(net)


@pytest.mark.parametrize(
    ("ann", "bob", "net"),
    [
        ("20,,32.50,12.50", "20,7.5,0,-12.5", "12.50"),
        ("$20,,$32,$12", "$20,$8,0,-$12", "12"),
        ("2000,,2000,0", "2000,2000,0,0", "0"),
    ],
)
def test_amounts_that_leave_no_doubt(write, nets, ann, bob, net):
    assert nets(write(ledger(ann, bob), "t.csv"))["Ann"] == Decimal(net)


def test_money_in_escrow_is_still_its_players(write, run):
    text = ledger("2000,,3050,200,1250", "2000,750,0,0,-1250", more="nit_escrow,net")
    result = run("settle", write(text, "t.csv"), "--scale", "0.01")
    assert (result.stdout, result.stderr) == ("Bob pays Ann 12.50\n", "")


def test_an_american_evening(write):
    name = write(ledger(start="01:30"), "t.csv")
    in_utc = scorepad.score(name, scale=1)
    at_home = scorepad.score(name, scale=1, time_zone="America/New_York")
    assert [str(each.deals["date"][0]) for each in (in_utc, at_home)] == [
        "2026-03-07",
        "2026-03-06",
    ]
    assert "--time-zone" in in_utc.problems["fix"][0].as_py()
    assert len(at_home.problems) == 0
    assert in_utc.players == at_home.players
