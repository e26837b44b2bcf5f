"""Each filter beside a file that holds only the deals that it should choose."""

from collections import Counter
from datetime import date, datetime
from decimal import Decimal

import pytest

from scorepad.schemas.errors import ScorepadError
from scorepad.store.filters import Filters, read_filters
from tests.store.season import SEASON, holding, names_of, stake_of


def last_nights(count, made):
    days = sorted({deal["date"] for deal in made})[-count:]
    return [deal for deal in made if deal["date"] in days]


# Between them they draw on the seats, the pairs, the actions and the order of play.
ONE_FOR_EACH_TABLE = ("head-to-head", "betting", "risk")
AT_TWO = [deal for deal in SEASON if stake_of(deal) == 2]
NOT_IN_THE_KITCHEN = [deal for deal in SEASON if deal["table"] != "Kitchen"]
WITH_DEE = [deal for deal in SEASON if "Dee" in names_of(deal)]


@pytest.mark.parametrize(
    ("filters", "wanted"),
    [
        ({"table": ["back  ROOM", "none"], "last": 4}, last_nights(4, NOT_IN_THE_KITCHEN)),
        ({"stake": "2.000", "last": 4}, last_nights(4, AT_TWO)),
        ({"session": "15.03.2020"}, [d for d in SEASON if d["date"] == "2020-03-15"]),
        ({"opponent": "dee", "last": 4}, last_nights(4, WITH_DEE)),
    ],
    ids=lambda given: "-".join(given) if isinstance(given, dict) else "",
)
def test_a_filter_answers_as_a_file_of_only_those_deals(chosen, filters, wanted):
    assert 0 < len(wanted) < len(SEASON)
    with holding(wanted) as only:
        ours, theirs = chosen(**filters), only(opponent=filters.get("opponent"))
        for question in ONE_FOR_EACH_TABLE:
            assert ours.answer(question) == theirs.answer(question), question
        assert ours.nets() == only().nets()


def test_an_opponent_picks_the_rows_of_head_to_head(chosen):
    every = chosen().answer("head-to-head").to_pylist()
    rows = chosen(opponent=["Dee", "Cy"]).answer("head-to-head").to_pylist()
    assert rows == [row for row in every if row["opponent"] in ("Dee", "Cy")]


def test_the_last_sessions_of_a_player_are_those_that_they_played(chosen):
    own = [deal for deal in AT_TWO if "Bob" in names_of(deal)]
    days = sorted({deal["date"] for deal in own})[-3:]
    assert days != sorted({deal["date"] for deal in AT_TWO})[-3:]
    selection = chosen(player="Bob", stake=2, last=3)
    rows = selection.answer("sessions").to_pylist()
    assert [str(row["date"] or "none") for row in rows] == days
    assert selection.everyone().count() == sum(deal["date"] in days for deal in AT_TWO)
    assert len(selection.everyone().answer("leaderboard")) > 1


def test_min_deals_hides_players_and_rows_and_changes_no_figure(chosen):
    deals = Counter(name for deal in SEASON for name in names_of(deal))
    least = sorted(deals.values())[4]
    regulars = {name for name, count in deals.items() if count >= least}
    assert set(chosen(min_deals=least).players) == regulars != set(deals)
    for question, by, least_here in ("hands", (), least), ("betting", (), 17), ("risk", "game", 20):
        every = chosen().answer(question, by).to_pylist()
        wanted = [row for row in every if row.get("deals", deals[row["player"]]) >= least_here]
        assert 0 < len(wanted) < len(every)
        assert chosen(min_deals=least_here).answer(question, by).to_pylist() == wanted
    assert not len(chosen(min_deals=1000).answer("leaderboard"))
    with pytest.raises(ScorepadError, match="no chosen player has 1,000 deals"):
        _ = chosen(min_deals=1000).players


@pytest.mark.parametrize(
    ("filters", "words"),
    [
        ({"opponent": "Deee"}, "did you mean 'Dee'"),
        ({"table": "kitchn"}, "did you mean 'Kitchen'"),
        ({"table": "x'; drop"}, "the tables are none, Back room and Kitchen"),
        ({"stake": "0.003"}, r"no deal at a stake of 0\.003; use .*1\.00"),
        ({"session": date(2020, 3, 17)}, "the nearest is on 2020-03-15"),
        ({"session": "03/04/2020"}, "may be 3 April or 4 March"),
        ({"session": "44000"}, "there is no session '44000'"),
        ({"last": 0}, "--last: 0"),
        ({"last": True}, "--last: True"),
        ({"last": "3"}, "whole number"),
        ({"min_deals": -1}, "--min-deals: -1"),
        ({"stake": 0.5}, "not an exact amount"),
        ({"stake": Decimal("NaN")}, "not an amount"),
        ({"stake": "0"}, "not above zero"),
        ({"player": 7}, "--player: 7 is not text"),
        ({"game": ["chinese"]}, "not text"),
        ({"since": 2026}, "not text"),
        ({"since": "May 17"}, "has no year"),
    ],
)
def test_a_filter_that_cannot_be_met_is_an_error(chosen, filters, words):
    with pytest.raises(ScorepadError, match=words):
        chosen(**filters)


def test_values_from_python():
    assert read_filters(
        stake=[Decimal("5E-1"), "0,50", 2], since=datetime(2026, 3, 1, 9)
    ) == Filters(stakes=(Decimal("0.5"), Decimal("0.5"), Decimal(2)), since=date(2026, 3, 1))
    with pytest.raises(TypeError, match="did you mean 'player'"):
        read_filters(players="Ann")


def test_a_session_that_is_named_like_a_date_is_found_by_its_name_alone(write, ask):
    name = write("""
        session: 2026-03-20
        result: Ann 1, Bob -1

        session: Friday
        date: 2026-03-20
        deal
        result: Ann 2, Bob -2
    """)
    for session, net in ("2026-03-20", 1), ("20 March 2026", 3):
        assert ask("stats", "leaderboard", name, "--session", session)[0]["net"] == net


def test_last_warns_where_an_undated_session_pushes_out_a_dated_one(chosen):
    assert chosen(last=1).warnings() == ["--last takes the sessions with no date for the latest"]
    assert chosen(last=100).warnings() == []


def test_settling_the_last_night_takes_off_what_was_paid_since_and_says_so(write, run):
    run("import", write("""
        date: 2026-03-06
        deal 1
        result: Ann 7, Cy -7

        date: 2026-03-13
        deal 1
        result: Ann 5, Bob -5
    """))  # fmt: skip
    run("pay", "Cy", "Ann", "4", "--date", "2026-03-07")
    assert run("settle", "--last", 1).output == "Bob pays Ann 5.00\n"
    run("pay", "Bob", "Ann", "2", "--date", "2026-03-14")
    done = run("settle", "--last", 1)
    assert done.stdout == "Bob pays Ann 3.00\n"
    assert done.stderr == "Already paid, and taken off:\n  Bob paid Ann 2.00\n"
    assert run("settle", "--last", 2).stdout == "Bob pays Ann 3.00\nCy pays Ann 3.00\n"

    run("pay", "Cy", "Ann", "3", "--session", "2026-03-13")
    assert (
        "leaves out 1 payment"
        in run("settle", "--last", 1, "--player", "Cy", "--allow", "older-debt").stderr
    )
    assert "No such option" in run("settle", "--stake", 1, status=2).stderr
