"""Times that say their zone, and pandas's periods."""

import subprocess
import sys
from datetime import UTC, date, datetime

import pandas as pd
import pyarrow as pa
import pytest

import scorepad

SHEET = "date,deal,player,result\n{0},1,Ann,3\n{0},1,Bob,-3\n"
ROWS = {"deal": [1, 1], "player": ["Ann", "Bob"], "result": [3, -3]}


def day(source, **options):
    return str(scorepad.score(source, **options).deals["date"][0])


@pytest.mark.parametrize(
    ("written", "zone", "expected"),
    [
        ("2026-03-07T01:30:00.000Z", None, "2026-03-07"),
        ("2026-03-07T01:30:00.000Z", "America/New_York", "2026-03-06"),
        ("2026-03-07T01:30:00Z", "UTC-5", "2026-03-06"),
        ("2026-01-07 04:30 UTC", "America/New_York", "2026-01-06"),
        ("2026-07-07 04:30 UTC", "America/New_York", "2026-07-07"),  # in summer time
        ("2026-03-06T20:00:00-05:00", "Europe/Rome", "2026-03-07"),
        ("2026-03-07T05:20:00+05:30", "UTC", "2026-03-06"),
        ("1772847000", "America/New_York", "2026-03-06"),  # 01:30 on the 7th, in UTC
        ("2026-03-07 01:30", "America/New_York", "2026-03-07"),
        ("2026-03-07", "America/New_York", "2026-03-07"),
    ],
)
def test_only_a_time_that_has_a_zone_is_moved(write, written, zone, expected):
    assert day(write(SHEET.format(written), "t.csv"), time_zone=zone) == expected


@pytest.mark.parametrize(
    ("own", "zone", "expected"),
    [
        ("UTC", None, "2026-03-07"),
        ("America/Chicago", None, "2026-03-06"),
        ("-03:00", None, "2026-03-06"),
        ("UTC", "America/Chicago", "2026-03-06"),
    ],
)
def test_a_typed_moment_is_in_the_chosen_zone_or_else_its_own(own, zone, expected):
    moments = pa.array([datetime(2026, 3, 7, tzinfo=UTC), None], pa.timestamp("ms", own))
    assert day(pa.table(ROWS | {"date": moments}), time_zone=zone) == expected


@pytest.mark.parametrize(
    ("zone", "says"),
    [("new york", "'America/New_York'"), ("Europe/Rom", "'Europe/Rome'"), ("../x", "such as")],
)
def test_a_wrong_zone_is_refused(write, zone, says):
    with pytest.raises(scorepad.ScorepadError, match=says):
        day(write(SHEET.format("2026-03-07"), "t.csv"), time_zone=zone)


@pytest.mark.parametrize("length", ["D", "h", "min", "s"])
def test_a_period_is_its_day(length):
    frame = pd.DataFrame(ROWS | {"date": pd.Period("2026-03-20 21:00", length)})
    assert day(frame) == "2026-03-20"


@pytest.mark.parametrize("length", ["W", "M", "Q", "Y"])
def test_a_period_of_many_days_is_no_date(run, length):
    frame = pd.DataFrame(ROWS | {"date": pd.Period("2026-03-20", length)})
    frame.to_parquet("t.parquet")
    assert "is not a date" in run("score", "t.parquet", status=1).stderr


def test_a_month_names_a_session():
    frame = pd.DataFrame(ROWS | {"session": pd.Period("2026-03", "M")})
    assert scorepad.score(frame).deals["session"][0].as_py() == "2026-03"


def test_a_stored_period_is_read_where_pandas_is_not_loaded():
    pd.DataFrame(ROWS | {"date": pd.Period(date(2026, 3, 20), "D")}).to_parquet("t.parquet")
    code = "import scorepad; print(scorepad.score('t.parquet').deals['date'][0])"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "2026-03-20\n"
