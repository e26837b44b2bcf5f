"""How a run ends when its output cannot be written, or memory runs out."""

import errno
import os
import subprocess
import sys
from contextlib import redirect_stdout, suppress

import duckdb
import pyarrow as pa
import pytest

from scorepad.cli.inputs import files
from scorepad.cli.main import cli
from scorepad.cli.output import destination

NIGHT = "date: 2026-03-06\nresult: Ann 3, Bob -3"
needs_a_full_device = pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")


def status_of(command, stdout):
    with redirect_stdout(stdout):
        return cli(command.split(), standalone_mode=False) or 0


@needs_a_full_device
def test_a_stored_change_is_a_success_though_the_disk_is_full(write, ask, capsys):
    for command, changes in (f"import {write(NIGHT)}", 1), ("undo", 0):
        with open("/dev/full", "w") as full:
            assert status_of(command, full) == 0
        assert "The change was stored" in capsys.readouterr().err
        assert len(ask("log")) == changes


@needs_a_full_device
def test_it_is_one_though_nothing_can_be_said_at_all(write, run, ask):
    run("import", write(NIGHT))
    reading, writing = os.pipe()
    os.close(reading)
    with open("/dev/full", "w") as full, open(writing, "w") as closed:
        pay = [sys.executable, "-m", "scorepad", "pay", "Bob", "Ann", "9"]
        assert subprocess.run(pay, stdout=closed, stderr=full, timeout=120).returncode == 0
    with suppress(OSError), open("/dev/full", "w") as full:
        status = status_of("pay Bob Ann 9 --dry-run", full)
    assert (status, len(ask("log"))) == (2, 2)


def test_it_is_one_though_its_problems_cannot_be_written(write, run, ask, monkeypatch):
    def fail(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(destination, "write_tables", fail)
        said = run("import", write(NIGHT), "--problems", "problems.csv").stderr
        assert "No space left" in said and "The change was stored" in said
        run("score", "night.txt", "--problems", "problems.csv", status=2)
    assert len(ask("log")) == 1


@pytest.mark.parametrize(
    "error",
    [
        MemoryError(),
        pa.ArrowMemoryError("malloc of size 64 failed"),
        duckdb.OutOfMemoryException("Out of Memory Error: Allocation failure"),
        OSError(errno.ENOMEM, "Cannot allocate memory"),
        RuntimeError("can't start new thread"),
    ],
)
def test_running_out_of_memory_is_named(write, run, monkeypatch, error):
    def fail(*_):
        raise error

    monkeypatch.setattr(files, "read_and_score", fail)
    assert "ran out of memory; close other programs" in run("score", write(NIGHT), status=2).stderr
