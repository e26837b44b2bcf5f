"""A table answers its own doubts, with a title row or with a column."""

import json

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import scorepad
from scorepad.parsers.formats import sources
from scorepad.parsers.options import ReadOptions
from scorepad.pipeline.batches import read_and_score

SHEET = "Hand,Ann,Bob\n1,$1,-$1\n2,€2,-€2\n"
ROWS = [
    {"deal": "1", "player": "Ann", "result": "$3", "allow": None},
    {"deal": "1", "player": "Bob", "result": "-€3", "allow": "copy currencies"},
]


@pytest.mark.parametrize(
    "text",
    [
        f"allow: currencies\n{SHEET}",
        f"Friday,Allow: copy,Currencies\n{SHEET}",
        f"{SHEET}allow: all\n",
        "Hand,Ann,Bob,allow\n1,$1,-$1,\n2,€2,-€2,currencies\n",
        "deal,player,result,Allow\n1,Ann,$3,\n1,Bob,-€3,\n,,,currencies\n",
        "Date,Player,Net,allow\n2026-03-06,Ann,$3,currencies\n,Bob,-€3,currencies\n",
        "Player,2026-03-06,2026-03-13,allow\nAnn,$1,€2,\nBob,-$1,-€2,currencies\n",
        json.dumps(ROWS),
    ],
)
def test_a_table_answers_a_doubt(write, text):
    scores = scorepad.score(write(text, "t.csv"))
    assert scores.players["net"].to_pylist() == [3, -3]
    (problem,) = scores.problems.to_pylist()
    assert (problem["level"], problem["code"]) == ("warning", "currencies")


def test_an_answer_to_another_doubt_is_none(write, run):
    run("score", write(f"allow: copy\n{SHEET}", "t.csv"), status=1)


def test_parquet_answers_a_doubt(nets):
    pq.write_table(pa.Table.from_pylist(ROWS), "t.parquet")
    assert nets("t.parquet") == {"Ann": 3, "Bob": -3}


@pytest.mark.parametrize(
    ("text", "line"), [("allow: cpy\nAnn,Bob\n1,-1\n", 1), ("Ann,Bob,allow\n1,-1,cpy\n", 2)]
)
def test_a_wrong_code_is_an_error(write, run, text, line):
    said = run("score", write(text, "t.csv"), status=1).stderr
    assert (
        f"t.csv:{line}: allow: 'cpy' is no doubt that can be allowed; did you mean 'copy'" in said
    )


@pytest.mark.parametrize(
    "text", ["Hand,Allow,Bob\n1,3,-3\n2,out,0\n", "Allow,Bob\n3,-3\n", "Hand,Bob,Allow\n1,-3,3\n"]
)
def test_a_player_may_be_called_allow(write, nets, text):
    assert nets(write(text.replace("out,0", "x,x"), "t.csv")) == {"Allow": 3, "Bob": -3}


@pytest.mark.parametrize(
    "title", ["players: Ann, Anne", '"Players: Ann, Anne"', "Players:,Ann,Anne"]
)
def test_a_title_lists_the_players(write, title):
    name = write(f"{title}\nHand,Ann,Anne,Bob\n1,3,,-3\n2,,1,-1\n", "t.csv")
    batches = list(read_and_score(sources.find([name]), ReadOptions()))
    assert not [problem for batch in batches for problem in batch.scored.problems]
