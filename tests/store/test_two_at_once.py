"""Several programs that use one database or notebook at the same time."""

import os
import subprocess
import sys
from contextlib import contextmanager
from subprocess import PIPE

import duckdb
import pytest

from scorepad import History, ScorepadError
from scorepad.cli.output import terminal
from scorepad.store import database, migrations
from tests.store.contents import balances, stored
from tests.store.test_import import night

HOLD = "import duckdb; held = duckdb.connect('scorepad.duckdb', read_only={}); print(flush=True); input()"


def started(*arguments):
    command = [sys.executable, "-m", "scorepad", *map(str, arguments)]
    return subprocess.Popen(command, stdin=PIPE, stdout=PIPE, stderr=PIPE, text=True)


@contextmanager
def another_program(read_only):
    """Has the database open. Gives the function that ends it."""
    command = [sys.executable, "-c", HOLD.format(read_only)]
    with subprocess.Popen(command, stdin=PIPE, stdout=PIPE, stderr=PIPE) as other:
        other.stdout.readline()
        yield lambda: other.communicate(b"\n")


@pytest.mark.parametrize(
    ("command", "other_only_reads", "answer"),
    [
        ("pay Bob Ann 1", True, "Bob paid Ann 1.00"),
        ("import night.txt", True, "1 unchanged"),
        ("settle", False, "Bob pays Ann 3.00"),
    ],
)
def test_a_command_says_that_it_waits_and_then_takes_its_turn(
    monkeypatch, start, run, command, other_only_reads, answer
):
    start(night(1))
    with another_program(other_only_reads) as end:
        said = []
        monkeypatch.setattr(terminal, "complain", lambda text: (said.append(text), end()))
        assert answer in run(*command.split()).stdout
    assert said == ["scorepad.duckdb: another program is using the database; waiting for it..."]


def test_readers_do_not_wait_for_each_other_and_a_writer_not_for_ever(monkeypatch, start, run):
    start(night(1))
    monkeypatch.setattr(database, "SECONDS_TO_WAIT", 0.1)
    with another_program(read_only=True):
        assert run("settle").output == "Bob pays Ann 3.00\n"
        assert "locked" in run("pay", "Bob", "Ann", "1", status=2).stderr


def test_a_call_leaves_the_lock_of_the_programs_own_connection(start):
    start(night(1))
    with duckdb.connect("scorepad.duckdb"):
        with pytest.raises(ScorepadError, match="close that connection"):
            History().settle()
        other = subprocess.run(
            [sys.executable, "-c", HOLD.format(False)], input="\n", capture_output=True, text=True
        )
    assert "IOException" in other.stderr


def test_a_first_import_that_another_overtakes_joins_its_database(monkeypatch, write, run):
    def overtaken(connection):
        monkeypatch.setattr(migrations, "create", create)
        run("import", write(night(2), "other.txt"))
        create(connection)

    create = migrations.create
    monkeypatch.setattr(migrations, "create", overtaken)
    run("import", write(night(1)))
    assert balances()["Ann"] == 6
    assert sorted(os.listdir()) == ["night.txt", "other.txt", "scorepad.duckdb"]


def test_eight_processes_write_side_by_side_and_lose_nothing(write):
    def side_by_side(commands):
        for process in [started(*command) for command in commands]:
            _, said = process.communicate()
            assert process.returncode == 0, said

    names = [write(f"deal 1\nresult: Ann {n}00, Bob -{n}00", f"{n}.txt") for n in range(1, 7)]
    side_by_side(["import", name] for name in names[:2])
    payments = [["pay", "Bob", "Ann", amount] for amount in (1, 2, 3, 4)]
    side_by_side([*payments, *(["import", name] for name in names[2:])])
    assert (balances()["Ann"], len(stored()["changes"])) == (2100 - 10, 10)
    assert sorted(os.listdir()) == [*names, "scorepad.duckdb"]


def test_a_second_record_is_refused_until_the_first_has_ended_even_by_a_kill(write, run):
    write(night(1))
    with started("record", "night.txt") as first:
        first.stdout.read(1)
        assert "another 'scorepad record'" in run("record", "./night.txt", status=2).stderr
        run("record", "other.txt", stdin="")
        first.kill()
    run("record", "night.txt", stdin="")
    assert os.listdir() == ["night.txt"]
