import csv
import json
import os
import pty
import re
import subprocess
import sys
from contextlib import redirect_stdout, suppress
from decimal import Decimal
from pathlib import Path

import pyarrow.parquet as parquet
import pytest

import scorepad
from scorepad.cli.main import COMMANDS, cli
from tests import dealer

GOOD = "Ann: Ah 9h 8c / KK762 / 555QJ\nBob: foul\n"
COLUMNS = {
    "player": "player deals units net rake",
    "deal": "session deal seat player units net hands foul show_order put_in won game date table royalties fantasyland rake",
    "pair": "session deal player opponent front middle back units net game date table",
    "pot": "session deal pot amount player won game date table",
}


@pytest.mark.parametrize("by", COLUMNS)
def test_each_table_has_its_columns_and_is_the_librarys(write, run, by):
    name = write(dealer.notebook(dealer.deals(8, 6, dealer.EVERY_KIND)))
    run("score", name, "--by", by, "-o", "out.parquet")
    table = parquet.read_table("out.parquet")
    assert table.column_names == COLUMNS[by].split()
    assert len(table) and table == getattr(scorepad.score(name), f"{by}s")


def test_every_format_holds_the_same_table(write, run):
    name = write(dealer.notebook(dealer.deals(8, 12, dealer.EVERY_KIND)))
    for suffix in ("csv", "json", "jsonl", "parquet"):
        assert run("score", name, "--by", "deal", "-o", f"out.{suffix}").stdout == ""
    table = parquet.read_table("out.parquet")

    def texts(rows):
        spelled = {None: "", True: "true", False: "false"}
        return [
            {k: spelled[v] if v is None or isinstance(v, bool) else str(v) for k, v in r.items()}
            for r in rows
        ]

    lines = {
        suffix: Path(f"out.{suffix}").read_text("utf-8").splitlines()
        for suffix in ("csv", "json", "jsonl")
    }
    assert list(csv.DictReader(lines["csv"])) == texts(table.to_pylist())
    assert texts(json.loads("".join(lines["json"]), parse_float=Decimal)) == texts(
        table.to_pylist()
    )
    assert texts(json.loads(line, parse_float=Decimal) for line in lines["jsonl"]) == texts(
        table.to_pylist()
    )


def test_the_terminal_form_hides_empty_columns_and_names_the_rules(write, run):
    lines = run(
        "score", write(f"rules: 2-4\nunit: 0.50\n{GOOD}"), "--by", "deal"
    ).stdout.splitlines()
    assert lines[0].split() == [
        "deal",
        "seat",
        "player",
        "units",
        "net",
        "hands",
        "foul",
    ]
    assert lines[-1] == "1 deal: Chinese Poker, rules 2-4, unit 0.50"
    assert json.loads(run("score", "night.txt", "--by", "pot", "--format", "json").stdout) == []


@pytest.mark.parametrize("command", COMMANDS)
def test_help_has_an_example(run, command):
    assert f"scorepad {command} " in run(command, "--help").stdout.partition("Example:")[2]


def test_help_gives_each_command_one_whole_line_at_80_columns(run):
    lines = [
        " ".join(line.split()) for line in run("--help").stdout.splitlines() if len(line) <= 80
    ]
    for name in COMMANDS:
        summary = run(name, "--help").stdout.split("\n\n")[1]
        assert " ".join([name, *summary.split()]) in lines


def test_help_groups_the_commands_by_user_and_the_options_by_purpose(run):
    def sections(*command):
        parts = run(*command, "--help").stdout.split("\n\n")
        return {part.partition(":")[0]: re.findall(r"^  ([\w-]+)", part, re.M) for part in parts}

    commands = sections()
    assert "settle" in commands["For the host"]
    assert "audit" in commands["For the auditor"]
    assert "luck" in commands["For the player"]
    options = sections("stats")
    assert "--by" in options["Options"]
    assert "--last" in options["Filters"]
    assert "--encoding" in options["How to read the files"]


def test_a_command_loads_only_the_libraries_that_it_needs(write):
    script = """
import sys
from scorepad.cli.main import cli
cli(["--help"], standalone_mode=False)
assert not {"numpy", "pyarrow"} & set(sys.modules)
cli(["score", "night.txt"], standalone_mode=False)
assert not {"charset_normalizer", "gzip", "pyarrow.json", "xml.etree", "zipfile"} & set(sys.modules)
for command in "settle", "show", "audit":
    cli([command, "night.txt"], standalone_mode=False)
    assert not {"duckdb", "jinja2", "pandas", "xlsxwriter", "xlrd", "python_calamine"} & set(sys.modules), command
"""
    write(GOOD)
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_the_corrected_file_of_a_database_has_its_payments(write, run):
    run("import", write(f"date: 2026-03-06\n{GOOD}result: Ann 9, Bob -9\npaid: Bob to Ann 0.50"))
    for _ in range(2):
        run("pay", "Bob", "Ann", "1", "--date", "2026-03-09")
    run("audit", "--corrected", "right.txt", status=1)
    assert run("settle", "right.txt").stdout == "Bob pays Ann 0.50\n"
    run("audit", "--since", "2026-01-01", "--corrected", "part.txt", status=1)
    assert run("settle", "part.txt").stdout == "Bob pays Ann 3.00\n"


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("scor night.txt", "did you mean 'score'"),
        ("score nigth.txt", "did you mean 'night.txt'"),
        ("score night.txt --set scop=1", "did you mean 'scoop'"),
        ("score night.txt --set scoop", "KEY=VALUE"),
        ("score night.txt --rules specail", "did you mean 'special'"),
        ("score night.txt --column a=playr", "did you mean 'player'"),
        ("score night.txt --encoding klingon", "no such encoding"),
        ("score night.txt -o night.txt", "overwrite an input"),
        ("score . -o ./night.txt", "overwrite an input"),
        ("score night.txt -o out.docx", "do not write .docx"),
        ("score night.txt -o nowhere/out.csv", "no such folder"),
        ("stats leaderbord night.txt", "did you mean 'leaderboard'"),
        ("stats rows night.txt --since 03/04/2026", "may be 3 April or 4 March"),
        ("show night.txt --deal 9", "no deal with deal 9"),
    ],
)
def test_a_wrong_call(write, run, arguments, words):
    write(GOOD)
    assert words in run(*arguments.split(), status=2).stderr
    assert Path("night.txt").read_text() == GOOD


@pytest.mark.parametrize(
    "contents",
    [
        b"",
        b"\0\1\2\xff" * 99,
        b"Dear Ann,\nsee you soon.",
        b"PAR1...",
        b"PK\3\4",
        b"[1, 2]",
        b'{"a": 1}',
    ],
)
def test_a_file_that_cannot_be_read_leaves_the_output_as_it_was(write, run, contents):
    write("kept", "out.csv")
    assert run("score", write(contents, "bad.txt"), "-o", "out.csv", status=2).stderr.startswith(
        "bad.txt"
    )
    assert sorted(map(str, Path().iterdir())) == ["bad.txt", "out.csv"]
    assert Path("out.csv").read_text() == "kept"
    with pytest.raises(scorepad.ScorepadError):
        scorepad.score("bad.txt")


def test_other_files_are_still_scored_beside_an_unreadable_one(write, run, nets):
    files = write(b"\0\1\2\xff" * 99, "bad.txt"), write(GOOD)
    assert nets(*files, status=2) == {"Ann": 3, "Bob": -3}
    assert run("settle", *files, "--skip-bad", status=2).stdout == ""


def test_a_thousand_bad_deals_print_a_few_and_a_count(write, run):
    name = write("deal\nresult: Ann 1, Bob -2\n" * 1000)
    lines = run("score", name, status=1).stderr.splitlines()
    assert len(lines) == 21
    assert lines[0].startswith("night.txt:2: deal 1: the results sum to -1, not to zero; ")
    assert "1,000 errors" in lines[-1]
    assert len(run("score", name, "--all-problems", status=1).stderr.splitlines()) == 1000
    assert len(run("audit", name, status=1).stdout.splitlines()) < 100


@pytest.mark.parametrize("kind", ["table", "csv"])
def test_a_closed_pipe_is_no_error(write, capsys, kind):
    reading, writing = os.pipe()
    os.close(reading)
    with open(writing, "w") as pipe, redirect_stdout(pipe):
        assert cli(["score", write(GOOD), "--format", kind], standalone_mode=False) is None
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize(("no_colour", "coloured"), [("", True), ("1", False)])
def test_colour_follows_the_terminal(write, run, monkeypatch, no_colour, coloured):
    assert "\x1b" not in run("show", write(GOOD)).stdout
    ours, theirs = pty.openpty()
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("NO_COLOR", no_colour)
    with open(theirs, "w", encoding="utf-8") as terminal, redirect_stdout(terminal):
        cli(["show", "night.txt"], standalone_mode=False)
    shown = b""
    with open(ours, "rb", buffering=0) as screen, suppress(OSError):
        while part := screen.read(4096):
            shown += part
    assert "A♥".encode() in shown
    assert (b"\x1b[" in shown) == coloured


def test_a_rule_key_that_is_typed_as_an_option_is_pointed_to_set(run):
    assert "--set chip_value=VALUE" in run("audit", "--chip-value", "2", status=2).stderr
    assert "--set" not in run("undo", "--unit", "2", status=2).stderr
    assert "--until" in run("audit", "--untill", "2026", status=2).stderr
