"""A game that leaves out a further ability still serves the commands, or is refused in words."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from scorepad.games import registry

DEAL = "Ann: A98 / KK762 / 555QJ\nBob: foul\nresult: Ann -3, Bob +3"


@pytest.fixture(autouse=True)
def plain_game(monkeypatch):
    for ability in "recorder", "slip_finder", "luck_judge", "shuffle_evidence":
        monkeypatch.delitem(registry.BY_NAME["chinese"].parts, ability)


def test_an_audit_still_finds_the_slips_of_writing(write, run):
    assert "players-swapped" in run("audit", write(DEAL), status=1).stdout


@pytest.mark.parametrize(
    ("command", "words"),
    [("luck", "whose luck cannot be judged"), ("fairness", "the play decides which cards")],
)
def test_its_deals_are_counted_as_left_out(write, run, command, words):
    assert words in " ".join(run(command, write(DEAL), status=None).output.split())


def test_record_refuses_it(write, run):
    told = run("record", write(DEAL), stdin="\n" * 5, status=2).output
    assert "Chinese Poker cannot be recorded" in told


def test_a_night_loads_only_the_engine_of_its_own_game(write):
    script = f"import sys, scorepad; scorepad.score({write(DEAL)!r}); print(*sys.modules)"
    root = {"PYTHONPATH": str(Path(__file__).parents[2])}
    loaded = subprocess.check_output([sys.executable, "-c", script], env=os.environ | root).split()
    engines = {name.split(b".")[2] for name in loaded if name.endswith(b".engine")}
    assert engines == {b"chinese", b"rows"}
