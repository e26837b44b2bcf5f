"""One set of deals gives one result, whatever its format, the order of its rows or the batches."""

import subprocess
import sys
from datetime import date
from decimal import Decimal
from random import Random

import pyarrow as pa
import pytest

import scorepad
from scorepad.parsers.formats import sources
from scorepad.parsers.options import ReadOptions
from scorepad.pipeline.batches import read_and_score
from tests import dealer

MADE = dealer.deals(7, 36, dealer.EVERY_KIND)
ROWS = dealer.rows(MADE)


def answers(source, batch_rows=65_536, counts=None):
    """`counts` is given what the progress display would be: below zero where a file is read again."""
    options, progress = (
        ReadOptions(batch_rows=batch_rows),
        ([] if counts is None else counts).append,
    )
    batches = read_and_score(sources.find([source]), options, progress)
    scores = scorepad.Scores([batch.scored for batch in batches])
    tables = scores.players, scores.deals, scores.pairs, scores.pots
    errors = [p["deal"] for p in scores.problems.to_pylist() if p["level"] == "error"]
    return [sorted(map(str, table.to_pylist())) for table in tables], sorted(errors)


@pytest.fixture(scope="module")
def notebook(tmp_path_factory):
    path = tmp_path_factory.mktemp("formats") / "night.txt"
    path.write_text(dealer.notebook(MADE), "utf-8")
    return path


@pytest.fixture(scope="module")
def expected(notebook):
    return answers(notebook)


@pytest.fixture(autouse=True)
def _as_if_large(monkeypatch):
    """Batches of some tens of rows get the threads and the file on disk that a large table gets."""
    monkeypatch.setattr("scorepad.schemas.threads.ROWS_WORTH_A_THREAD", 10)
    monkeypatch.setattr("scorepad.pipeline.batches.ROWS_WORTH_A_THREAD", 10)
    monkeypatch.setattr("scorepad.pipeline.spool.SEATS_IN_MEMORY", len(ROWS) // 2)


@pytest.mark.parametrize(
    ("suffix", "shuffled", "batch_rows"),
    [
        (".csv", False, 35),
        (".csv", True, 50),
        (".jsonl", False, 50),
        (".jsonl", True, 65_536),
        (".parquet", False, 65_536),
        (".parquet", True, 50),
        (None, False, 50),
    ],
)
def test_tables_agree_with_the_notebook(tmp_path, expected, suffix, shuffled, batch_rows):
    rows = Random(1).sample(ROWS, len(ROWS)) if shuffled else ROWS
    source = dealer.write(tmp_path / f"t{suffix}", rows) if suffix else pa.Table.from_pylist(rows)
    counts = []
    assert answers(source, batch_rows, counts) == expected
    assert shuffled or min(counts) >= 0, "a tidy table is read once"


def test_a_notebook_in_batches(notebook, expected):
    assert answers(notebook, 96) == expected


def test_what_shows_only_late_in_a_file_reaches_its_early_batches(tmp_path):
    rows = [dict(row) for row in ROWS]
    rows.append(rows.pop(0))
    for row in rows:
        year, month, _ = row["date"].split("-")
        row["date"] = f"{'15' if row['deal'] == '36' else '02'}/{month}/{year}"
    rows[60]["player"] = ""
    path = dealer.write(tmp_path / "late.csv", rows)
    path.write_bytes(path.read_text().encode("cp1252"))
    found, errors = answers(path, 50)
    assert (found, errors) == answers(path)
    assert errors == [rows[60]["deal"]]


def test_typed_columns_read_as_their_text():
    table = pa.table(
        {
            "date": [date(2026, 3, 6)] * 2,
            "deal": [1.0, 1.0],
            "seat": pa.array([2, 1], pa.int8()),
            "player": pa.array(["Ann", "Bob"]).dictionary_encode(),
            "front": [987, 654],
            "middle": pa.array(["KK762", "JJ832"], pa.large_string()),
            "back": [["5", "5", "5", "Q", "J"], ["Q", "Q", "9", "7", "3"]],
            "bonuses": [True, True],
            "unit": pa.array([0.1, 0.1], pa.float32()),
            "result": pa.array([Decimal("3.000"), None], pa.decimal128(9, 3)),
        }
    )
    scores = scorepad.score(table)
    assert scores.problems.num_rows == 0
    rows = [(r["deal"], r["player"], r["net"], r["date"]) for r in scores.deals.to_pylist()]
    assert rows == [
        ("1", name, Decimal(net), date(2026, 3, 6))
        for name, net in (("Bob", "-0.3"), ("Ann", "0.3"))
    ]


def test_a_typed_number_with_three_decimals_is_never_thousands():
    table = pa.table({"deal": [1, 1], "player": ["Ann", "Bob"], "result": [1.255, -1.255]})
    assert "more than 2 decimals" in scorepad.score(table).problems["cause"][0].as_py()


def test_labels_stay_text(write, ask):
    text = "deal,player,result\n01,Ann,1\n01,Bob,-1\n1,Ann,2\n1,Bob,-2\n"
    assert [row["deal"] for row in ask("score", write(text, "t.csv"), "--by", "deal")] == [
        "01",
        "01",
        "1",
        "1",
    ]


def test_lines_are_true_after_blank_lines_and_quoted_line_ends(write):
    text = 'deal,player,result,notes\n\n1,Ann,1,"two\nlines"\n1,Bob,-1,\n\n2,Ann,x,\n2,Bob,-1,\n'
    assert scorepad.score(write(text, "t.csv")).problems["line"].to_pylist() == [7]


def test_a_broken_json_line_spoils_its_own_deal(write):
    lines = [f'{{"deal": {n // 3}, "player": "P{n % 3}", "result": {n % 3 - 1}}}' for n in range(9)]
    lines[4] = lines[4][:-5]
    scores = scorepad.score(write("\n".join(lines), "t.jsonl"))
    assert [(p["deal"], p["line"]) for p in scores.problems.to_pylist()] == [("1", 5)]
    assert set(scores.deals["deal"].to_pylist()) == {"0", "2"}


def test_folders_standard_input_and_a_file_named_twice(write, nets, run):
    write("result: Ann 1, Bob -1", "season/a.txt")
    write("result: ann 2, BOB -2", "season/b.txt")
    write("What these are.", "season/README.md")
    write("?", "season/scan.docx")
    assert nets("season", "season/a.txt", "-", stdin="result: Ann 4, Bob -4") == {
        "Ann": 7,
        "Bob": -7,
    }
    assert "scan.docx" in run("score", "season").stderr


def test_a_deal_counts_once_however_many_files_give_it(write, nets, run):
    night = "session: Friday\ndeal 1\nresult: Ann {0}, Bob -{0}\npaid: Bob to Ann 1"
    files = write(night.format(3), "a.txt"), write(night.format(3), "b.txt")
    assert nets(*files) == {"Ann": 3, "Bob": -3}
    assert run("settle", *files).stdout == "Bob pays Ann 2.00\n"
    assert "a.txt:2" in run("score", files[0], write(night.format(4), "c.txt"), status=1).stderr


def test_one_label_in_two_games_tables_or_dates_is_so_many_deals(write, ask):
    text = """
        session,date,table,game,deal,player,result
        Friday,2026-01-02,A,chinese,1,Ann,1
        Friday,2026-01-02,A,chinese,1,Bob,-1
        Friday,2026-01-02,A,telesina,1,Ann,1
        Friday,2026-01-02,A,telesina,1,Bob,-1
        Friday,2026-01-02,B,telesina,1,Ann,1
        Friday,2026-01-02,B,telesina,1,Bob,-1
        Friday,2026-01-09,B,telesina,1,Ann,1
        Friday,2026-01-09,B,telesina,1,Bob,-1
    """
    assert ask("score", write(text, "t.csv"))[0]["deals"] == 4


@pytest.mark.parametrize(
    ("text", "unwanted"),
    [
        ("# Friday, late\nAnn: foul\nBob: A98 KK762 555QJ, rake 0\n", "parsers.tables.shapes"),
        ("deal,player,result\n1,Ann,3\n1,Bob,-3\n", "parsers.notebook"),
    ],
)
def test_only_the_reader_of_the_format_is_loaded(write, text, unwanted):
    script = f"""
import sys
from scorepad.cli.main import cli
cli(["score", {write(text)!r}], standalone_mode=False)
print(*sys.modules)
"""
    output = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert "Ann" in output
    assert unwanted not in output


@pytest.mark.parametrize(
    "above", ["game: chinese", "session: Friday, late\nplayers: Ann, Net, Paid"]
)
def test_a_comment_among_settings_is_no_header(write, run, above):
    name = write(f"{above}\n# seats: Ann, Net, Paid\n")
    assert "a notebook" in run("inspect", name, status=2).stdout


def test_a_header_below_a_setting_may_begin_with_a_number_sign(write, nets):
    text = "session: Friday\n# of deal,Ann,Bob\n1,3,-3\n2,1,-1\n"
    assert nets(write(text)) == {"Ann": 4, "Bob": -4}


def test_the_rows_of_a_table_may_begin_like_settings(write, nets):
    assert nets(write("Table:,Ann,Bob\nTable: 1,3,-3\nTable: 2,1,-1\n")) == {"Ann": 4, "Bob": -4}
