"""Kills and Ctrl-C, landed at chosen points of a write rather than by the clock."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.store.contents import balances, stored
from tests.store.test_import import night

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs signals")
DATABASE = Path("scorepad.duckdb")
IMPORT = "import changed/night.txt --replace"
# Runs scorepad, and sends it a signal when all is written, just before or just after the commit.
SIGNALLED = """
import os, sys, threading
from scorepad.cli.main import main
from scorepad.store import journal

number, moment, finish = int(sys.argv.pop(1)), sys.argv.pop(1), journal._finish

def signalled(*arguments):
    if moment == "after":
        finish(*arguments)
    os.kill(os.getpid(), number)
    threading.Event().wait()

journal._finish = signalled
main()
"""


def signalled(number, moment, command):
    arguments = [sys.executable, "-c", SIGNALLED, str(int(number)), moment, *command.split()]
    return subprocess.run(
        arguments,
        capture_output=True,
        text=True,
        timeout=120,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )


@pytest.fixture
def before(start, write):
    """What is stored, for IMPORT to change."""
    start(night(1, 2))
    write(night(1, 3, tail="paid: Bob to Ann 2"), "changed/night.txt")
    return stored()


@pytest.mark.parametrize("command", [IMPORT, "undo"])
def test_a_kill_during_the_write_leaves_nothing(run, before, command):
    """`pay`, `merge` and `remove` are each one `Change`, as an import is."""
    assert signalled(signal.SIGKILL, "before", command).returncode == -signal.SIGKILL
    assert stored() == before
    run(*command.split())
    assert stored() != before


def test_a_kill_just_after_the_commit_loses_nothing(before):
    """Every command commits in the same way."""
    assert signalled(signal.SIGKILL, "after", IMPORT).returncode == -signal.SIGKILL
    assert not Path("scorepad.duckdb.wal").exists(), "a copy of the file alone would lack it"
    assert (len(stored()["changes"]), balances()["Ann"]) == (2, 6 - 2)


@pytest.mark.parametrize(
    ("moment", "words", "changes"),
    [("before", "Nothing was changed", 1), ("after", "was stored", 2)],
)
def test_ctrl_c_says_whether_the_change_was_stored(before, moment, words, changes):
    result = signalled(signal.SIGINT, moment, IMPORT)
    assert (result.returncode, words in result.stderr) == (130, True)
    assert len(stored()["changes"]) == changes


def test_ctrl_c_in_a_first_import_leaves_no_file(write):
    result = signalled(signal.SIGINT, "after", f"import {write(night(1))}")
    assert (result.returncode, "Nothing was changed" in result.stderr) == (130, True)
    assert list(Path().iterdir()) == [Path("night.txt")]


def test_a_kill_in_a_first_import_leaves_no_database_and_hinders_no_other(write, run):
    signalled(signal.SIGKILL, "after", f"import {write(night(1))}")
    assert not DATABASE.exists()
    assert "1 deal added" in run("import", "night.txt").stdout


def test_a_full_disk_is_not_taken_for_damage(before):
    import resource

    result = subprocess.run(
        [sys.executable, "-m", "scorepad", *IMPORT.split()],
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)),
    )
    assert (result.returncode, "the disk is full" in result.stderr) == (2, True)
    assert stored() == before
