"""Small files are read in bundles, and must give just what they give when each is read alone."""

import os
from contextlib import closing
from pathlib import Path
from random import Random

import duckdb
import pytest

from scorepad import bundles, pipeline
from scorepad.parsers.formats import delimited
from tests.small_files import Folder

FOLDERS = int(os.environ.get("BUNDLES", 3))
OPTIONS = [
    *([], [], [], [], ["--fill-down"], ["--year", "2026"], ["--date-order", "dmy"]),
    *(["--set", "home_run=on"], ["--unbalanced", "keep"], ["--column", "mood=ignore"]),
]
COMMANDS = [
    ["score"],
    ["score", "--by", "deal", "--format", "csv"],
    ["audit"],
    ["audit", "--strict", "--format", "csv"],
    ["import", "--skip-bad", "--db", "history.duckdb"],
]
ANN, BOB = "Ann,JJ5,88864,AQ973d", "Bob,K92,55443,TT77A"


def stored_rows():
    """Every table but the log, which has the time of the import."""
    if not Path("history.duckdb").exists():
        return None
    with closing(duckdb.connect("history.duckdb")) as connection:
        tables = "select table_name from duckdb_tables() where table_name not in ('changes')"
        return {
            name: connection.execute(f"from stored.{name} order by all").fetchall()
            for (name,) in connection.execute(f"{tables} and schema_name = 'stored'").fetchall()
        }


@pytest.fixture
def both_ways(run, monkeypatch):
    """All that the commands give for a folder: in bundles, and then file by file."""

    def answers(options):
        # Each command is given the same batches, which spares reading the files five times.
        batches, read = [], pipeline.run
        with monkeypatch.context() as patch:
            patch.setattr(
                pipeline, "run", lambda *given: batches or batches.extend(read(*given)) or batches
            )
            done = [run(*each, "in", *options, "--all-problems", status=None) for each in COMMANDS]
        found = [(each.exit_code, each.stdout, each.stderr) for each in done], stored_rows()
        Path("history.duckdb").unlink(missing_ok=True)
        return found

    def both_ways(options=()):
        bundled = answers(options)
        with monkeypatch.context() as patch:
            patch.setattr(bundles, "SMALL_BYTES", -1)
            patch.setattr(delimited, "TINY_BLOCK", 0)
            return bundled, answers(options)

    return both_ways


@pytest.mark.parametrize("seed", range(FOLDERS))
def test_a_folder_gives_the_same_in_bundles_as_file_by_file(seed, both_ways):
    random = Random(seed)
    Folder(random, oddness=random.choice([0.03, 0.1, 0.3])).write(Path("in"), 20)
    bundled, alone = both_ways(random.choice(OPTIONS))
    assert bundled == alone
