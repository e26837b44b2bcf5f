"""`History` as a Jupyter notebook uses it, with the values that pandas, NumPy and Arrow give."""

import io
import pickle
from decimal import Decimal

import duckdb
import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

from scorepad import History, ScorepadError, ScorepadWarning, score

NIGHTS = """date,deal,game,unit,player,result
2026-03-06,1,chinese,0.5,Ann,4
2026-03-06,1,chinese,0.5,Bob,-4
2026-03-13,1,chinese,2,Ann,-3
2026-03-13,1,chinese,2,Cy,3
"""
FIRST, SECOND = {"Ann": 2, "Bob": -2}, {"Ann": -6, "Cy": 6}


@pytest.fixture(scope="module")
def history():
    return History.from_files(pd.read_csv(io.StringIO(NIGHTS)))


@pytest.mark.parametrize(
    ("filters", "nets"),
    [
        ({"player": pa.chunked_array([["Bob"], ["Cy"]])}, {"Bob": -2, "Cy": 6}),
        ({"opponent": pa.scalar("Cy"), "game": np.str_("chinese")}, SECOND),
        ({"stake": pa.array([Decimal("0.500000")])}, FIRST),
        ({"since": np.datetime64("2026-03-13T21:00", "ns")}, SECOND),
        ({"until": pd.Timestamp("2026-03-06 21:00", tz="Asia/Tokyo")}, FIRST),
        ({"session": pd.Series(pd.to_datetime(["2026-03-06"])).to_numpy()}, FIRST),
        ({"last": pa.scalar(1), "min_deals": np.int8(1), "by": None}, SECOND),
    ],
)
def test_a_filter_takes_the_values_of_a_frame_or_an_answer(history, filters, nets):
    rows = history.stats("leaderboard", **filters).to_pylist()
    assert {row["player"]: row["net"] for row in rows} == nets


def test_find_takes_them_too(history):
    assert history.find(min_net=pa.scalar(Decimal("6.00")))["player"].to_pylist() == ["Cy"]
    assert not len(history.find(hand=pd.Series(["flush", "pair"])))


@pytest.mark.parametrize(
    ("filters", "words"),
    [
        ({"player": []}, "--player: the list is empty"),
        ({"session": pd.Series([])}, "--session: the list is empty"),
        ({"stake": []}, "--stake: the list is empty"),
        ({"hand": []}, "--hand: the list is empty"),
        ({"hand": 5}, "--hand: 5 is not text"),
        ({"since": pd.NaT}, "--since: 'NaT' is not a date"),
        ({"since": pa.scalar(None, pa.date32())}, "--since: .* is not text"),
    ],
)
def test_a_missing_value_is_never_taken_for_no_filter(history, filters, words):
    with pytest.raises(ScorepadError, match=words):
        history.find(**filters)


def test_luck_is_the_same_from_files_and_from_a_database():
    """Files are scored whole, so there a deal with rake shares a batch with the chosen one."""
    cards = "Ann: Jh Js 5c / 8c 8d 8h 6s 4c / Ad Qd 9d 7d 3d\n"
    cards += "Bob: Kc 9c 2c / 5d 5h 4d 4h 3c / Tc Td 7c 7h As\n"
    night = f"game: chinese\ndate: 2026-03-06\ndeal 1\n{cards}"
    night += f"date: 2026-03-13\nrake_percent: 5\ndeal 2\n{cards.replace('5c', '6c')}"
    files, stored = History.from_files(io.StringIO(night)), History("season.duckdb")
    with pytest.warns(ScorepadWarning, match="rake_percent 5"):
        stored.add(io.StringIO(night))
    for day, rakes in ("2026-03-06", {None}), ("2026-03-13", {Decimal("0.15"), 0}):
        assert files.luck(session=day).equals(stored.luck(session=day), check_metadata=True)
        assert set(files.luck(session=day)["rake"].to_pylist()) == rakes


def test_a_history_names_its_file_and_can_be_sent_to_another_process(
    history, monkeypatch, tmp_path
):
    monkeypatch.setenv("HOME", str(tmp_path))
    (tmp_path / "nights.csv").write_text(NIGHTS.replace(",2,", ",0.5,"))
    stored = History("~/season.duckdb")
    stored.add("~/nights.csv")
    assert repr(stored) == f"History('{tmp_path / 'season.duckdb'}')"
    assert len(pickle.loads(pickle.dumps(stored)).find()) == 4
    with pytest.raises(TypeError, match="a History of files cannot be pickled"):
        pickle.dumps(history)
    with duckdb.connect("season.duckdb"), pytest.raises(ScorepadError, match="close that"):
        stored.add("nights.csv")
    assert stored.add("nights.csv").unchanged == 2


def test_what_is_no_table_gets_a_clear_error():
    with pytest.raises(ScorepadError, match=r"column player.*values of one type"):
        History.from_files(pd.DataFrame({"player": ["Ann", 7], "result": [1, -1]}))
    with pytest.raises(TypeError, match=r"a data frame.*not dict"):
        History.from_files({"player": ["Ann", "Bob"], "result": [1, -1]})


def test_the_index_of_a_sorted_frame_is_no_player():
    scores = score(pd.DataFrame({"Ann": [1, 2, 3], "Bob": [-1, -2, -3]}).iloc[[0, 2, 1]])
    assert {row["player"]: row["net"] for row in scores.players.to_pylist()} == {
        "Ann": 6,
        "Bob": -6,
    }
    assert not len(scores.problems)
