"""What a release printed and stored, which every later release must keep.

samples.txt holds what each command printed for the sample data. format-1.duckdb.gz was made by
importing the folder `files` and merging Annie into Ann, and format-1.txt holds what it answered.
None of these is ever made again: a later release may add columns, list more and wrap a line that was
too wide. It also withholds a margin that rests on fewer than ten deals, and changes nothing else.
"""

import csv
import gzip
import re
import shlex
from html import unescape
from pathlib import Path

import pytest

from scorepad.games import registry, rule_sets

HERE = Path(__file__).parent
LISTINGS = ("rules --format", "rules --keys", "stats --format")


def rules_of(text):
    """The rules of a deal that is played by this rules file."""
    Path("printed.toml").write_text(text, "utf-8")
    rule_set = rule_sets.load("printed.toml")
    return registry.rules_from(rule_set.game, rule_set.values)


def replay(run, transcript):
    for entry in (HERE / transcript).read_text("utf-8").split("$ scorepad ")[1:]:
        command, status, released = entry.split("\n", 2)
        printed = run(*shlex.split(command), status=int(status.strip("[exit ]"))).stdout
        if re.fullmatch(r"rules [\w-]+", command):
            lines = released.splitlines()
            assert [line for line in printed.splitlines() if line in lines] == lines, command
            assert rules_of(printed) == rules_of(released), command
            continue
        if command.endswith(("--format json", "--format jsonl")):
            for line, old in zip(printed.splitlines(), released.splitlines(), strict=True):
                assert line == old or line.startswith(old.rstrip("},") + ', "'), command
            continue
        if command.startswith("show") and max(map(len, released.splitlines())) > 80:
            assert printed.split() == released.split(), command
            continue
        if not command.endswith("--format csv"):
            assert printed == released, command
            continue
        released = list(csv.reader(released.splitlines()))
        rows = [row[: len(released[0])] for row in csv.reader(printed.splitlines())]
        if command.startswith(LISTINGS):
            rows = [row for row in rows if row in released]
        if command.startswith("stats leaderboard"):
            released[1:] = [
                [*row[:-1], row[-1] if int(row[2]) >= 10 else ""] for row in released[1:]
            ]
        assert rows == released, command


def test_every_command_prints_what_it_printed_for_the_samples(run):
    Path("sample_data").symlink_to(HERE.parents[1] / "sample_data")
    replay(run, "samples.txt")
    page = " ".join(unescape(re.sub("<[^>]*>", " ", Path("page.html").read_text("utf-8"))).split())
    released = (HERE / "page.txt").read_text("utf-8").splitlines()
    assert [line for line in released if line not in page] == []


@pytest.mark.parametrize("made_by", ["the release", "this code"])
def test_a_database_with_everything_in_it_answers_as_it_did_and_imports_as_unchanged(run, made_by):
    Path("files").symlink_to(HERE / "files")
    if made_by == "the release":
        stored = gzip.decompress((HERE / "format-1.duckdb.gz").read_bytes())
        Path("scorepad.duckdb").write_bytes(stored)
    else:
        run("import", "files", "--allow", "all")
        run("merge", "Annie", "Ann")
    replay(run, "format-1.txt")
