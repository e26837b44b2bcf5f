"""The write-ahead log that a crash leaves behind: ours, an older release's or another program's."""

import os
import shutil
import time
from pathlib import Path

import duckdb
import pytest

from scorepad import ScorepadError
from scorepad.store import database
from tests.store.test_database import DATABASE, restore

LOG = Path("scorepad.duckdb.wal")
BEFORE, AFTER = "Bob pays Ann 2.50\nCy pays Ann 1.00\n", "Bob pays Ann 4.50\nCy pays Ann 1.00\n"


def crash():
    """A change is committed, which takes out Bob's payment of 2, but is only in the log."""
    with duckdb.connect(DATABASE) as connection:
        connection.execute("pragma disable_checkpoint_on_shutdown; delete from stored.payments")
    assert LOG.stat().st_size
    # A file's times go by a clock that may tick only every few milliseconds.
    time.sleep(0.02)


@pytest.mark.parametrize(
    ("moment", "owed"),
    [("before_header", BEFORE), ("after_free_list_write", BEFORE), ("before_truncate", AFTER)],
)
def test_after_a_crash_in_our_own_write_a_copy_says_what_the_database_does(run, moment, owed):
    restore()
    with pytest.raises(ScorepadError), database.opened(str(DATABASE), write=True) as connection:
        connection.execute(f"set debug_checkpoint_abort = '{moment}'")
        connection.execute("delete from stored.payments; checkpoint")
    assert LOG.exists()
    assert run("settle", "--db", shutil.copy(DATABASE, "copy.duckdb")).stdout == owed
    assert run("settle").stdout == owed
    assert not LOG.exists()


@pytest.mark.parametrize("version", [1, 2])
def test_the_first_command_after_a_crash_makes_the_file_whole(run, version):
    restore(version)
    crash()
    assert run("settle").stdout == AFTER
    assert not LOG.exists()
    assert run("settle", "--db", shutil.copy(DATABASE, "copy.duckdb")).stdout == AFTER


def test_a_folder_that_may_not_be_written_is_read_with_its_log(monkeypatch, run):
    restore()
    crash()
    before = {path: path.read_bytes() for path in Path().iterdir()}
    monkeypatch.setattr("os.access", lambda path, mode: False)
    assert run("settle").stdout == AFTER
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


@pytest.mark.parametrize(
    ("put_back", "changed_since"), [(shutil.copy, False), (shutil.copy2, True), (os.replace, False)]
)
def test_a_restored_copy_is_never_mixed_with_the_log(run, put_back, changed_since):
    restore()
    backup = Path(shutil.copy2(DATABASE, "backup")).read_bytes()
    if changed_since:
        run("pay", "Cy", "Ann", "1")
    crash()
    put_back("backup", DATABASE)
    for command in ["settle"], ["pay", "Bob", "Ann", "1"]:
        assert "scorepad.duckdb.wal, which a crash left" in run(*command, status=2).stderr
    assert DATABASE.read_bytes() == backup
    LOG.unlink()
    assert run("settle").stdout == BEFORE


def test_the_log_of_a_file_that_was_only_moved_can_be_kept(run):
    restore()
    crash()
    DATABASE.rename("aside").rename(DATABASE)
    assert "'touch' it" in run("settle", status=2).stderr
    LOG.touch()
    assert run("settle").stdout == AFTER
