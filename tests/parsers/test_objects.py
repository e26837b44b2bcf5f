"""Results in nested objects, amounts behind an apostrophe, and what a refused file is told."""

import io
import json
from itertools import product

import openpyxl
import pyarrow as pa
import pyarrow.parquet as parquet
import pytest

import scorepad

DAYS = ("2026-03-06", "2026-03-13")
NIGHTS = ({"Ann": 7, "Bob": -7}, {"Ann": -2, "Bob": -1, "Cy": 3})
NETS = {"Ann": 5, "Bob": -8, "Cy": 3}
IDS = {"Ann": 1, "Bob": 2, "Cy": 3}


def games(of_night):
    return [{"date": day} | of_night(night) for day, night in zip(DAYS, NIGHTS, strict=True)]


def each(of_player, key="players"):
    return games(lambda night: {key: [of_player(name, net) for name, net in night.items()]})


def keyed(key, of_net):
    return lambda night: {key: {name: of_net(net) for name, net in night.items()}}


def person(name):
    return {"id": IDS[name], "name": name, "profit": 99}


BY_NAME = games(keyed("results", int))
PAID_IN, TAKEN_OUT = keyed("buyIns", lambda _: [10, 100]), keyed("cashOuts", lambda n: 110 + n)
LISTS = {
    "by name": BY_NAME,
    "a plural": games(keyed("scores", int)),
    "no dates": [{"results": night} for night in NIGHTS],
    "objects by name": games(keyed("players", lambda n: {"buy_in": 20, "cash_out": 20 + n})),
    "any key": games(keyed("ledger", lambda net: {"in": 20, "out": 20 + net})),
    "no key": games(lambda night: {name: {"net": net} for name, net in night.items()}),
    "in and out": games(lambda night: PAID_IN(night) | TAKEN_OUT(night)),
    "beside names": games(lambda n: {"name": "Friday", "players": list(n), "results": n}),
    "beside people": games(lambda n: {"players": [{"name": p} for p in n], "results": n}),
    "beside pots": games(lambda n: {"results": n, "pots": [{"size": 4}, {"size": 9}]}),
    "by id": games(lambda n: {"players": {f"k{n[p]}": {"name": p, "net": n[p]} for p in n}}),
    "a person": each(lambda name, net: {"id": net, "player": person(name), "profit": net}),
    "a user": each(lambda name, net: {"user": person(name), "net": net}, "results"),
    "details": each(lambda name, net: {"name": name, "net": net, "bets": [{"n": 1}, {"n": 2}]}),
    "flat": [
        {"date": day, "player": person(name), "net": net}
        for day, night in zip(DAYS, NIGHTS, strict=True)
        for name, net in night.items()
    ],
    "each player's history": [
        {
            "name": name,
            "net": total,
            "games": [
                {"date": day, "profit": night[name]}
                for day, night in zip(DAYS, NIGHTS, strict=True)
                if name in night
            ],
        }
        for name, total in NETS.items()
    ],
}
DOCUMENTS = {
    "a roster": {"players": [person(name) for name in NETS], "games": BY_NAME},
    "results by id": {
        "players": [person(name) for name in NETS],
        "games": games(lambda night: {"results": {IDS[p]: net for p, net in night.items()}}),
    },
    "rows by id": {
        "players": {IDS[name]: {"name": name} for name in NETS},
        "games": each(lambda name, net: {"playerId": IDS[name], "net": net}, "results"),
    },
    "by date": dict(zip(DAYS, NIGHTS, strict=True)),
    "games by date": {"games": {game["date"]: {"results": game["results"]} for game in BY_NAME}},
    "games by id": {"games": {"a": BY_NAME[0], "b": BY_NAME[1]}},
    "by year": {"2025": BY_NAME[:1], "2026": BY_NAME[1:]},
}


def as_parquet(table):
    parquet.write_table(table, buffer := io.BytesIO())
    return buffer.getvalue()


FORMATS = {
    "json": lambda rows: json.dumps({"data": rows}, indent=1).encode(),
    "jsonl": lambda rows: "\n".join(map(json.dumps, rows)).encode(),
    "parquet": lambda rows: as_parquet(pa.Table.from_struct_array(pa.array(rows))),
}


@pytest.mark.parametrize(
    ("layout", "kind"),
    [*product(LISTS, ["json", "parquet"]), ("by name", "jsonl"), ("a person", "jsonl")],
)
def test_a_list_of_games(write, nets, layout, kind):
    assert nets(write(FORMATS[kind](LISTS[layout]), f"t.{kind}")) == NETS


@pytest.mark.parametrize("layout", DOCUMENTS)
def test_an_object_of_games(write, nets, layout):
    assert nets(write(json.dumps(DOCUMENTS[layout]), "t.json")) == NETS


def test_a_map_in_memory():
    results = pa.array([list(night.items()) for night in NIGHTS], pa.map_(pa.string(), pa.int8()))
    totals = scorepad.score(pa.table({"date": DAYS, "results": results})).players
    assert {row["player"]: row["net"] for row in totals.to_pylist()} == NETS


def test_an_unknown_key_is_read_once_it_is_named(write, run, nets):
    file = write(json.dumps(games(keyed("balances", int))), "t.json")
    assert "--column 'balances=result'" in run("score", file, status=2).stderr
    assert nets(file, "--column", "balances=result") == NETS


def test_two_results_by_name_stop(write, run, nets):
    file = write(json.dumps(games(lambda n: {"results": n} | keyed("points", abs)(n))), "t.json")
    assert "both be result" in run("score", file, status=2).stderr
    assert nets(file, "--column", "points=ignore") == NETS


def test_a_list_of_payments_is_a_doubt(write, run, nets):
    paid = {"payments": [{"from": "Bob", "to": "Ann", "amount": 7}]}
    file = write(json.dumps([BY_NAME[0] | paid, BY_NAME[1]]), "t.json")
    assert "may hold payments" in run("settle", file, status=1).stderr
    assert nets(file, "--column", "payments=ignore") == NETS


def test_places_count_where_results_need_not_balance(write, nets):
    file = write("Hand,Ann,Bob\n1,1,2\n2,1,2\n", "t.csv")
    assert nets(file, "--unbalanced", "keep") == {"Ann": 2, "Bob": 4}


def test_an_error_has_the_line_of_its_game(write, run):
    text = '{"games": [\n{"deal": 1, "results": {"A": 1, "B": -1}},\n'
    text += '{"deal": 2, "results": {"A": 2, "B": -1}}]}'
    assert "t.json:3: deal 2" in run("score", write(text, "t.json"), status=1).stderr


@pytest.mark.parametrize("kind", FORMATS)
@pytest.mark.parametrize("key", ["player", "session", "player_id"])
@pytest.mark.parametrize("wrap", [lambda n: [n], lambda n: {"x": n}, lambda n: {"name": {"x": n}}])
def test_no_object_or_list_becomes_a_name(write, run, kind, key, wrap):
    rows = [{"deal": 1, "player": p, "result": n} | {key: wrap(p)} for p, n in NIGHTS[0].items()]
    said = run("score", write(FORMATS[kind](rows), f"t.{kind}"), status=2).stderr
    assert f"'{key}' holds an object or a list" in said


SHEETS = {
    "seats": "deal,player,result\n1,Ann,'+12.40\n1,Bob,'-12.40",
    "scores": "Hand,Ann,Bob,Cy\n1,12.40,'-12.40,'-\nTotal,12.40,'-12.40,",
    "running-totals": "Hand,Ann,Bob\n1,'-2,2\n2,12.40,'-12.40",
    "ledger": "Date,Player,Buy-in,Cash-out,Net\n"
    "2026-03-06,Ann,20,32.40,12.40\n2026-03-06,Bob,20,7.60,'-$12.40",
    "nights-across": "Player,2026-03-06,2026-03-13,Total\nAnn,'-1,13.40,12.40\n"
    "Bob,1,'-13.40,'-12.40",
    "pokernow": "player_nickname,player_id,session_start_at,buy_in,buy_out,stack,net\n"
    "Ann,a,2026-03-06T20:01:00Z,20,,32.40,12.40\nBob,b,2026-03-06T20:01:00Z,20,7.60,0,'-12.40",
}


def as_workbook(rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(buffer := io.BytesIO())
    return buffer.getvalue()


@pytest.mark.parametrize(
    ("shape", "kind"), [*product(SHEETS, ["csv"]), ("scores", "jsonl"), ("ledger", "xlsx")]
)
def test_an_apostrophe_before_a_sign(write, nets, shape, kind):
    header, *rows = [line.split(",") for line in SHEETS[shape].split("\n")]
    contents = SHEETS[shape]
    if kind == "jsonl":
        contents = FORMATS["jsonl"]([dict(zip(header, row, strict=True)) for row in rows])
    elif kind == "xlsx":
        contents = as_workbook([header, *rows])
    options = ["--shape", shape] if shape == "running-totals" else []
    found = nets(write(contents, f"t.{kind}"), *options)
    assert {name: str(net) for name, net in found.items()} == {"Ann": "12.40", "Bob": "-12.40"}


PLACES, LOG = "no results between players, only finishing", "no results between players, only one"
A, B = DAYS


@pytest.mark.parametrize(
    ("contents", "said"),
    [
        (f"Date,Player,Place\n{A},Ann,1\n{A},Bob,2\n", PLACES),
        ("Game,Name,Position\n1,Ann,1\n1,Bob,2\n", PLACES),
        (f"Date,1st,2nd,3rd\n{A},Ann,Bob,Cy\n{B},Cy,Ann,Bob\n", PLACES),
        (f"Date,Ann,Bob,Cy\n{A},1,3,2\n{B},2,,1\n", PLACES),
        ("Friday\n1. Ann\n2. Bob\n3. Cy\n", PLACES),
        (json.dumps(each(lambda name, net: {"name": name, "rank": abs(net)})), PLACES),
        (as_workbook([["Date", "Winner"], [A, "Ann"]]), PLACES),
        (f"Date,Casino,Buy-in,Cash-out\n{A},Aria,200,350\n{B},Wynn,200,0\n", LOG),
        (f"Date,Hours,Profit\n{A},4,150\n{B},3,-200\n", LOG),
        (f"Date,Profit\n{A},150\n{B},-200\n", LOG),
        (f"Date,Player,Net\n{A},Ann,150\n{B},Ann,-200\n", LOG),
        (json.dumps(games(lambda night: {"buyIn": 20, "cashOut": 20 + night["Ann"]})), LOG),
        (f"Date,Spieler,Result\n{A},Ann,1\n{A},Bob,-1\n", "no player column, only 'Date'"),
        (
            f"Wann,Wer,Betrag\n{A},Ann,1\n{A},Bob,-1\n",
            "pass --column 'Wer=player' --column 'Betrag=result' --column 'Wann=date'",
        ),
        ("Dear Ann,\nthank you.\n", "begins with 'Dear Ann,'"),
        ('{\n"results": {"Ann": 1,\n"Ann": -1}}', "'Ann' is given twice"),
    ],
    ids=lambda value: "" if len(value) > 20 else None,
)
def test_a_refused_file_is_told_what_it_holds(write, run, contents, said):
    assert said in run("score", write(contents, "t"), status=2).stderr
