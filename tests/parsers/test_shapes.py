"""Ledgers, running totals and the other shapes, as people keep them."""

from decimal import Decimal
from random import Random

import numpy as np
import pytest

import scorepad
from scorepad.parsers.deals.ledger import change_little

POKERNOW = """
    player_nickname,player_id,session_start_at,session_end_at,buy_in,buy_out,stack,net
    Ann again,k3X,2026-03-07T00:30:00.000Z,,2000,,5250,3250
    Bob,K3x,2026-03-06T20:02:00.000Z,2026-03-06T23:00:00.000Z,2000,750,0,-1250
    Ann,k3X,2026-03-06T20:01:00.000Z,2026-03-07T00:10:00.000Z,2000,0,0,-2000
"""
OFF = "Date,Player,Buy-in,Cash-out\n2026-03-06,Ann,10,20\n,Bob,10,30\n,Cy,40,11\n"


@pytest.mark.parametrize(
    ("text", "flags"),
    [
        ("Player Name,Amount Bought In,Amount Taken Home\nAnn,20,23\nBob,20,17\n", ""),
        ("Date,Player Name,Profit\n2026-03-06,Ann,5\n,Bob,-3\n,Ann,-2\n", ""),
        ("Player,Net\nAnn,3\nBob,-3\n", "--shape ledger"),
        ("Player,2026-03-06,2026-03-13,Total,Rank\nAnn,5,-2,3,1\nBob,-5,2,-3,2\n", ""),
        (
            "Player,Spring,Summer,Total\nAnn,5,-2,3\nBob,-5,2,-3\nTotal,0,0,0\n",
            "--shape nights-across",
        ),
        ("Hand,Ann,Bob,Cy\n1,1,1,-2\n2,5,-3,\n3,3,,0\nTotal,3,-3,0\n", "--shape running-totals"),
        ("Ann,Bob\n0,0\n5,-5\n3,-3\n", "--shape running-totals"),
        ("Hand,Ann,Bob\n1,300,-300\n", "--scale 0.01"),
        ("Ann,Bob\n1,-1\n0.5,-0.5\n1.5,-1.5\n", "--totals labelled"),
        ("Stakes,Blinds\nAnn,Bob\n3,-3\n", "--header-row 2"),
        ("Day,Ann,Bob,Cost\n2026-03-06,3,-3,9\n", "--column Cost=ignore"),
        ("Date,Notes,Ann,Bob\n2026-03-06,,3,-3\n2026-03-07,Total balance,3,-3\n", ""),
        ("Player,Week 1,Week 2,+/-\nAnn,5,-2,3\nBob,-5,2,-3\n", "--shape nights-across"),
        ("Player,Week 1,Week 2,Week 3\nAnn,1,0.5,1.5\nBob,-1,-0.5,-1.5\n", "--shape nights-across"),
        (
            "Player,6.3.26,7.3.26\nAnn,1,2\nBob,-1,-2\n\nPlayer,6.4.26,7.4.26\nBob,1,-1\nAnn,-1,1\n",
            "",
        ),
        ("Date,Player,Net\n6.3.26,Ann,1\n,Bob,-1\n7.3.26,Ann,2\n,Bob,-2\n\n,Ann,3\n,Bob,-3\n", ""),
        ("Player,Buy-in,Rebuy,Rebuy 2,Cash-out\nAnn,5,,,8\nBob,5,5,5,12\n", ""),
        ("Date,Ann,Bob,Notes\n6.3.26,3,-3,\n7.3.26,3,-3,Total so far\n", ""),
        ("Night,Hand,Ann,Bob\nA,1,4,-4\nB,0,0,0\n,1,2,-2\n,2,-1,1\n", "--shape running-totals"),
        ("deal,player,score,chips\n1,Ann,9,3\n1,Bob,-9,-3\n", "--column chips=result"),
    ],
)
def test_shapes_and_their_options(write, nets, text, flags):
    found = nets(write(text, "t.csv"), *flags.split())
    assert {name: net for name, net in found.items() if net} == {"Ann": 3, "Bob": -3}


def test_a_pokernow_ledger_is_one_night_and_goes_by_ids(write):
    rows = scorepad.score(write(POKERNOW, "t.csv"), scale="0.01").deals.to_pylist()
    assert [(r["player"], r["net"], str(r["date"])) for r in rows] == [
        ("Ann", Decimal("12.50"), "2026-03-06"),
        ("Bob", Decimal("-12.50"), "2026-03-06"),
    ]


def test_a_pokernow_net_checks_its_row(write, run):
    said = run("score", write(POKERNOW.replace(",3250", ",3200"), "t.csv"), status=1).stderr
    assert "net is given as 3200" in said


def test_a_night_that_does_not_balance(write, run, nets):
    name = write(OFF, "t.csv")
    assert "--unbalanced" in run("score", name, status=1).stderr
    assert nets(name, "--unbalanced", "keep") == {"Ann": 10, "Bob": 20, "Cy": -29}
    assert "(house) pays Ann 1.00" in run("settle", name, "--unbalanced", "keep").stdout
    # Cy lost 29, of which a third is 9.666... and two thirds are 19.333...
    shares = {"Ann": Decimal("9.67"), "Bob": Decimal("19.33"), "Cy": -29}
    assert nets(name, "--unbalanced", "winners") == shares


def test_winners_absorb_any_difference_exactly(write):
    random = Random(5)
    nights = [[random.randint(1, 999), *random.choices(range(-999, 999), k=4)] for _ in range(60)]
    text = "Hand,A,B,C,D,E\n" + "".join(f"{n},{str(row)[1:-1]}\n" for n, row in enumerate(nights))
    found = scorepad.score(write(text, "t.csv"), unbalanced="winners").deals["net"].to_pylist()
    for at, written in enumerate(nights):
        own = found[5 * at : 5 * at + 5]
        won, lost = sum(a for a in written if a > 0), -sum(a for a in written if a < 0)
        assert sum(own) == 0
        for net, amount in zip(own, written, strict=True):
            assert abs(net - (Decimal(amount * lost) / won if amount > 0 else amount)) < 0.01


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Date,Ann,Bob\n17/05,1,-1\n24/05,2,-2\n", "--year"),
        ("Hand,Ann,Bob\n1,$1,-$1\n2,€2,-€2\n", "$ and €"),
        ("Hand,Ann,Bob\n1,1,-1\n2,5,-5\n3,4,-4\nFinal total,4,-4\n", "--shape running-totals"),
        ("deal,player,buy_in,cash_out,result\n1,Ann,1,4,6\n1,Bob,4,1,-6\n", "ledger and seats"),
        ("Hand,Ann,Bob,Cy,Pot\n1,1,-1,0,2\n2,2,-1,-1,3\n", "--column 'Pot=ignore'"),
        ("Hand,Ann,Bob\n1,1,-1\nTotal,1,-1\nIn dollars,2,-2\n", "'In dollars' stands below"),
        ("Hand,Ann,Bob,Notes\n1,1,-1,#REF!\n", "'#REF!'"),
        ("time,deal,player,result\n2026-03-06 20:00,1,A,0\n,1,B,0\n", "--column 'time=date'"),
        ("7,-7\nHand,Ann,Bob\n1,1,-1\n", "'7, -7' was not counted"),
    ],
)
def test_warnings(write, text, words):
    problems = scorepad.score(write(text, "t.csv")).problems.to_pylist()
    assert any(words in f"{p['cause']} {p['fix']}" for p in problems)


def test_a_year_is_carried_over_new_year(write):
    text = "Date,Ann,Bob\n20/12,1,-1\n17/01,2,-2\n"
    dates = scorepad.score(write(text, "t.csv"), year=2025).deals["date"].to_pylist()
    assert list(map(str, dates[::2])) == ["2025-12-20", "2026-01-17"]


def test_a_night_as_deals_and_as_a_ledger(write, run):
    deals = write("date: 2026-03-06\nresult: Ann 10, Bob -10")
    ledger = write("Date,Player,Net\n2026-03-06,Ann,10\n,Bob,-10\n", "t.csv")
    assert "counts twice" in run("score", deals, ledger, status=1).stderr


def test_honest_sheets_seldom_pass_for_running_totals_and_running_totals_mostly_do(write, run):
    random, sheets = Random(2), []
    for _ in range(60):
        players, deals = random.randint(3, 5), random.randint(8, 20)
        columns = np.array([random.choices(range(-9, 10), k=deals) for _ in range(players - 1)])
        sheets.append(np.column_stack([*columns, -columns.sum(axis=0)]))
    assert not any(map(change_little, sheets))
    found = [totals for rows in sheets if change_little(totals := rows.cumsum(axis=0))]
    assert len(found) > 45
    rows = [
        ("Hand", *"ABCDE"[: found[0].shape[1]]),
        *((n, *row) for n, row in enumerate(found[0], 1)),
    ]
    text = "\n".join(",".join(map(str, row)) for row in rows)
    assert "--shape running-totals" in run("score", write(text, "t.csv"), status=1).stderr


TIMED = """
    session,timestamp,deal,player,result
    Fri,2026-03-06 23:59:58,1,Ann,1
    Fri,2026-03-07 00:00:03,1,Bob,-1
    Fri,2026-03-07 00:10:00,2,Ann,2
    Fri,2026-03-07 00:10:00,2,Bob,-2
"""


def test_midnight_splits_no_deal_and_with_day_starts_no_night(write, run):
    name = write(TIMED, "t.csv")
    assert "--day-starts" in run("score", name).stderr
    for day_starts, second in (None, "2026-03-07"), ("06:00", "2026-03-06"):
        dates = scorepad.score(name, day_starts=day_starts).deals["date"].to_pylist()
        assert list(map(str, dates)) == ["2026-03-06", "2026-03-06", second, second]


@pytest.mark.parametrize("time", ["1772827260", "1772827260000", "1772827260.5"])
def test_epoch_times(write, time):
    text = f"timestamp,deal,player,result\n{time},1,Ann,1\n{time},1,Bob,-1\n"
    assert str(scorepad.score(write(text, "t.csv")).deals["date"][0]) == "2026-03-06"


def test_ids_say_who_is_who(write, nets):
    text = "deal,player_id,player,result\n1,a,Alex,1\n1,A,Alex,-1\n2,a,Lexi,2\n2,A,Alex,-2\n"
    assert nets(write(text, "t.csv")) == {"Alex": 3, "Alex (2)": -3}


def test_a_date_alone_in_a_ledger_dates_the_rows_below(write):
    text = "Player,Buy-in,Cash-out\n2026-03-06\nAnn,5,6\nBob,5,4\n13 March 2026\nAnn,5,7\nBob,5,3\n"
    dates = scorepad.score(write(text, "t.csv")).deals["date"].to_pylist()
    assert list(map(str, dates)) == ["2026-03-06"] * 2 + ["2026-03-13"] * 2


def test_the_earliest_name_goes_by_the_date(write, nets):
    rows = "13.3.26,1,a,Annie,1\n,,b,Bob,-1\n6.3.26,1,a,Ann,2\n,,b,Bob,-2\n"
    assert nets(write(f"date,deal,player_id,player,result\n{rows}", "t.csv"))["Ann"] == 3


def test_a_player_with_an_id_may_be_called_total(write, nets):
    assert nets(write(POKERNOW.replace("Bob", "Total"), "t.csv"), "--scale", 1)["Total"] == -1250


def test_naming_a_column_as_a_player_points_to_the_shape_that_it_needs(write, run, nets):
    sheet = write("Hand,Day,Ann,Bob\n1,2,-1,-1\n2,3,-3,0\n", "t.csv"), "--column", "Day=player"
    assert "--shape scores" in run("score", *sheet, status=2).stderr
    assert nets(*sheet, "--shape", "scores") == {"Day": 5, "Ann": -4, "Bob": -1}


def test_a_column_of_remarks_that_is_called_merge_may_label_a_total(write, nets):
    text = "Merge,Ann,Bob\nx,3,-3\ny,1,-1\nTotal,4,-4\n"
    assert nets(write(text, "t.csv")) == {"Ann": 4, "Bob": -4}


def test_a_summary_is_checked_whole_though_a_setting_stands_in_it(write, run):
    text = "deal,player,result\n1,Ann,3\n1,Bob,-3\n\nPlayer,Won\nAnn,5\nTable: 2\nBob,-5\n"
    assert "total-differs" in run("score", write(text, "t.csv"), status=1).stderr
