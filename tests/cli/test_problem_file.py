"""`--problems FILE`"""

import csv
from pathlib import Path

import pyarrow.parquet as parquet
import pytest

from scorepad.cli.main import COMMANDS, cli
from scorepad.cli.output import problem_file
from scorepad.schemas.results import PROBLEMS

GOOD = "deal 1\nresult: Ann 3, Bob -3\n"
BAD = GOOD + "deal 2\nresult: Ann 3, Bob 3\n"
ARGUMENTS = {
    "stats": ["leaderboard"],
    "sql": ["select 1"],
    "report": ["--no-luck", "-o", "page.html"],
}
READERS = [
    name for name in COMMANDS if any(p.name == "shape" for p in cli.get_command(None, name).params)
]


def rows(*names):
    with open("problems.csv", encoding="utf-8", newline="") as file:
        reader = csv.DictReader(file)
        assert reader.fieldnames == PROBLEMS.names
        return [tuple(row[name] for name in names) for row in reader]


@pytest.mark.parametrize("command", READERS)
def test_every_command_that_reads_files_writes_their_problems(write, run, command):
    given = [command, *ARGUMENTS.get(command, []), "night.txt", "--problems", "problems.csv"]
    write(BAD)
    run(*given, status=None)
    assert rows("file", "line", "deal", "level", "code") == [
        ("night.txt", "4", "2", "error", "unbalanced")
    ]


def test_all_are_written_though_few_are_listed(write, run, monkeypatch):
    monkeypatch.setattr(problem_file, "_ROWS_AT_ONCE", 7)
    write("".join(f"deal {n}\nresult: Ann {n}, Bob 1\n" for n in range(1, 61)))
    assert (
        "40 more" in run("settle", "night.txt", "--problems", "problems.parquet", status=1).stderr
    )
    table = parquet.read_table("problems.parquet")
    assert (table.schema, table["deal"].to_pylist()) == (PROBLEMS, [str(n) for n in range(1, 61)])


@pytest.mark.parametrize("suffix", ["txt", "csv", "json", "jsonl", "parquet", "xlsx"])
def test_each_run_replaces_the_problems_of_the_last(write, run, suffix):
    path, seen = Path(f"problems.{suffix}"), set()
    for text, status in (BAD, 1), (GOOD, 0), (BAD + "deal 3\nresult: Ann x", 1):
        run("score", write(text), "--problems", path, status=status)
        seen.add(path.read_bytes())
    assert len(seen) == 3


@pytest.mark.parametrize("name", ["missing.txt", "night.txt"])
def test_a_file_that_cannot_be_read_is_a_problem(write, run, name):
    write(b"PAR1")
    run("score", name, "--problems", "problems.csv", status=2)
    assert rows("file", "level") == [(name, "unreadable")]


def test_a_database_has_no_problems_but_what_an_import_finds_in_it(write, run):
    run("import", write(GOOD))
    run("settle", "--problems", "problems.csv")
    assert rows() == []
    run("import", write(GOOD.replace("3", "4")), "--problems", "problems.csv", status=1)
    assert rows("file", "level") == [("night.txt", "error")]


@pytest.mark.parametrize(
    "wrong",
    ["score --problems -", "score --problems a.csv -o a.csv", "import --problems a.csv --db a.csv",
     "audit --problems a.csv --corrected ./a.csv", "import --problems a.doc", "import --problems no/a.csv",
     "score --problems a.csv --rules unknown", "score --problems night.txt --force"],
)  # fmt: skip
def test_a_wrong_call_writes_and_stores_nothing(write, run, wrong):
    run(*wrong.split(), write(GOOD), status=2)
    assert [(path.name, path.read_text()) for path in Path().iterdir()] == [("night.txt", GOOD)]


@pytest.mark.parametrize("command", ["settle", "report --no-luck -o page.html"])
def test_a_doubt_that_a_filter_raises_is_written(write, run, command):
    nights = (
        "date: 2026-03-06\nresult: Ann 10, Bob -10\n\ndate: 2026-03-13\nresult: Ann 4, Bob -4\n"
    )
    given = [*command.split(), write(nights + "paid: Bob to Ann 10"), "--last", 1]
    run(*given, "--problems", "problems.csv", status=1)
    assert rows("level", "code") == [("error", "older-debt")]
    run(*given, "--allow", "older-debt")


def test_what_an_import_left_out_is_a_warning_of_its_backup(write, run):
    run("import", write(BAD), "--skip-bad", status=1)
    run("export", "-o", "backup.txt")
    run("score", "backup.txt", "--problems", "problems.csv")
    assert rows("file", "deal", "level", "code") == [("night.txt", "2", "warning", "left-out")]
