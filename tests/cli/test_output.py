"""What reaches the terminal, a pipe or a file."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest
from click import unstyle
from click.shell_completion import ShellComplete

from scorepad.cli.main import cli
from scorepad.cli.output.fitting import PrintedColumn, fitted
from scorepad.store.sql_files import QUESTIONS

SAMPLES = Path(__file__).parents[2] / "sample_data"
NIGHT = "result: Zoë 1, 陳大文 -1"


def test_every_table_of_the_samples_fits_80_columns(run):
    files = [SAMPLES / "chinese/2026-01-09.txt", SAMPLES / "telesina", SAMPLES / "open-face"]
    run("import", *files)
    for command in (
        *(["score", *files, "--by", by] for by in ("player", "deal", "pair", "pot")),
        *(["stats", question] for question in QUESTIONS),
        *(["stats"], ["rules"], ["rules", "--keys"], ["log"], ["settle", "--explain"]),
        *(["sql", "from seats"], ["luck", "--game", "chinese"]),
    ):
        assert max(map(len, run(*command).stdout.splitlines())) <= 80, command


@pytest.mark.parametrize("seed", range(15))
def test_a_fitted_table_keeps_every_word_whole(seed):
    random = Random(seed)
    words = ["2026-03-06", "three", "of", "a", "kind", "all-in", "Marguerite", "-1234.50"]
    names = random.sample(
        ["session", "date", "deal", "player", *"abcdefghij"], random.randint(1, 14)
    )
    columns = [
        PrintedColumn(
            name, [" ".join(random.choices(words, k=most)) + f" {name}{n}" for n in range(5)]
        )
        for name, most in zip(names, random.choices([0, 1, 6, 20], k=14), strict=False)
    ]
    lines = list(map(unstyle, fitted(columns, 80)))
    assert max(map(len, lines)) <= 80
    printed = set(re.split(r"[\s,:]+", " ".join(lines)))
    written = {word for column in columns for cell in column.cells for word in cell.split()}
    assert written <= printed <= written | {*names, ""}


def test_output_replaces_no_database_and_no_read_only_file(write, run):
    run("import", write(NIGHT), "--db", "books.csv")
    Path("link.csv").symlink_to("books.csv")
    Path(write("mine", "kept.csv")).chmod(0o444)
    before = {path: path.read_bytes() for path in Path().iterdir()}
    for target in "books.csv", "link.csv", "books.csv.wal", "kept.csv":
        said = run("score", "night.txt", "--format", "csv", "-o", target, status=2).stderr
        assert ("read-only" if target == "kept.csv" else "a database") in said
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_names_survive_a_pipe_under_any_code_page(write):
    command = [sys.executable, "-m", "scorepad", "settle", write(NIGHT)]
    said = subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert said.decode().strip() == "陳大文 pays Zoë 1.00"


def test_json_is_valid_for_every_type(write, run):
    def refuse(word):
        raise ValueError(word)

    run("import", write(NIGHT))
    for query in (
        "select ['nan'::double, '-inf'] as a, {'x': 'inf'::float} as b, map {1: [0.5]} as c",
        "select 0::decimal(38, 20) as a, 1e300 as b, '\\xff'::blob as c, 'a\"b'::enum('a\"b') as d",
        "select 'infinity'::date as a, [uuid()] as c",
        "select 1 where false",
    ):
        rows = json.loads(run("sql", query, "--format", "json").stdout, parse_constant=refuse)
        assert len(rows) == ("false" not in query)
    assert run("sql", "select ['infinity'::date]", "--format", "json", status=2).stdout == ""


@pytest.mark.parametrize("typed", ["score", "show", "import a.txt", "log --db", "export -o"])
def test_the_shell_is_asked_to_complete_file_names(typed):
    offers = ShellComplete(cli, {}, "scorepad", "").get_completions(typed.split(), "fri")
    assert [(offer.type, offer.value) for offer in offers] == [("file", "fri")]
