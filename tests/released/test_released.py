"""What a release answered and stored, which every later release must keep.

A transcript has each command, its exit status, and the columns and amounts that it gave. No prose
is pinned. A later release may add columns at the end, and rule keys. These are never made again:

- samples.txt is the transcript for the sample data.
- format-1.duckdb.gz was made by importing `files` and merging Annie into Ann.
- format-2.duckdb.gz has more.txt too, and then a payment. backup.txt is its export.
- format-1.txt and format-2.txt are what those two databases answered.
"""

import csv
import gzip
import json
import re
import shlex
from pathlib import Path

import pytest

from scorepad.games import registry, rule_sets

HERE = Path(__file__).parent
PROSE = {"about", "detail", "note"}
FILES = {1: [HERE / "files"], 2: [HERE / "files", HERE / "more.txt"]}


def rules_of(text):
    """The rules of a deal that is played by this rules file."""
    Path("printed.toml").write_text(text, "utf-8")
    rule_set = rule_sets.load("printed.toml")
    return registry.rules_from(rule_set.game, rule_set.values)


def rows_of(text, form):
    if form == "csv":
        return list(csv.DictReader(text.splitlines()))
    rows = text.splitlines() if form == "jsonl" else [text]
    parsed = [json.loads(row, parse_float=str) for row in rows]
    return parsed if form == "jsonl" else parsed[0]


def assert_same_table(command, printed, released):
    rows, old_rows = (rows_of(text, command.split()[-1]) for text in (printed, released))
    columns = list(old_rows[0])
    assert list(rows[0])[: len(columns)] == columns, command
    pinned = [name for name in columns if name not in PROSE]
    cells, old_cells = (
        [[row[name] for name in pinned] for row in each] for each in (rows, old_rows)
    )
    if command.startswith("rules --keys"):
        cells = [row for row in cells if row in old_cells]
    assert cells == old_cells, command


def replay(run, transcript, only=""):
    """`only` is how the commands that are run begin, if not all are."""
    for entry in (HERE / transcript).read_text("utf-8").split("$ scorepad ")[1:]:
        command, status, released = entry.split("\n", 2)
        if not command.startswith(only):
            continue
        printed = run(*shlex.split(command), status=int(status.strip("[exit ]"))).stdout
        if "--format" in command:
            assert_same_table(command, printed, released)
        elif command.startswith("rules"):
            assert rules_of(printed) == rules_of(released), command
        elif command.startswith("show"):
            assert re.findall(r"[-+]?\d+\.\d\d\b", printed) == released.split(), command


def restore(version):
    stored = gzip.decompress((HERE / f"format-{version}.duckdb.gz").read_bytes())
    Path("scorepad.duckdb").write_bytes(stored)


def test_every_command_gives_what_it_gave_for_the_samples(run):
    Path("sample_data").symlink_to(HERE.parents[1] / "sample_data")
    replay(run, "samples.txt")


@pytest.mark.parametrize("version", FILES)
def test_a_released_database_holds_its_files_and_answers_as_it_did(run, ask, version):
    restore(version)
    (counts,) = ask("import", *FILES[version], "--allow", "all", "--dry-run")
    assert [name for name, count in counts.items() if count] == ["unchanged"]
    replay(run, f"format-{version}.txt")


def test_the_released_files_are_stored_as_they_were(run):
    run("import", *FILES[2], "--allow", "all")
    run("merge", "Annie", "Ann")
    run("pay", "Bob", "Ann", "1.25", "--date", "2026-03-28")
    replay(run, "format-2.txt", only=("sql", "export"))


def test_a_released_backup_has_all_that_its_database_has(ask):
    restore(2)
    for command in ("stats", "sessions"), ("settle",):
        assert ask(*command, HERE / "backup.txt", "--allow", "all") == ask(*command)
