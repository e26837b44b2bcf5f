"""How a run ends when its output cannot be written, or memory runs out."""

import errno
import os
import subprocess
import sys

import duckdb
import pyarrow as pa
import pytest

from scorepad.cli.inputs import files
from scorepad.cli.output import destination

NIGHT = "date: 2026-03-06\nresult: Ann 3, Bob -3"
needs_a_full_device = pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")


def ended(command, stdout, stderr=subprocess.PIPE):
    arguments = [sys.executable, "-m", "scorepad", *command.split()]
    return subprocess.run(arguments, stdout=stdout, stderr=stderr, text=True, timeout=120)


@needs_a_full_device
@pytest.mark.parametrize(("command", "changes"), [("import other.txt", 2), ("undo", 0)])
def test_a_stored_change_is_a_success_though_the_disk_is_full(write, run, ask, command, changes):
    run("import", write(NIGHT))
    write("result: Cy 1, Di -1", "other.txt")
    with open("/dev/full", "w") as full:
        result = ended(command, full)
    assert (result.returncode, "The change was stored" in result.stderr) == (0, True)
    assert len(ask("log")) == changes


@needs_a_full_device
def test_it_is_one_though_nothing_can_be_said_at_all(write, run, ask):
    run("import", write(NIGHT))
    reading, writing = os.pipe()
    os.close(reading)
    with open("/dev/full", "w") as full, open(writing, "w") as closed:
        assert ended("pay Bob Ann 9", closed, full).returncode == 0
        assert ended("pay Bob Ann 9 --dry-run", full).returncode == 2
    assert len(ask("log")) == 2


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
