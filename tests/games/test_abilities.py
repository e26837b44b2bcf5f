"""Each part that a game lists works. One that it leaves out is done without, or refused in words."""

import os
import subprocess
import sys
from pathlib import Path
from pkgutil import resolve_name

import pytest

from scorepad.games import protocol, registry

DEAL = "Ann: A98 / KK762 / 555QJ\nBob: foul\nresult: Ann -3, Bob +3"
HAND = "Qh Qd 4c 9s 9d 9c 5s 2d Ah Kh 8h 6h 3h"
MISCOUNTED_DEALS = {
    "chinese": DEAL,
    "open-face": DEAL.replace("3", "6"),
    "telesina": "Ann: Ah Kd 9c 8s 7h, in 3\nBob: Ks Kc Qd Jh 7s, in 3\nvela: 8d\nresult: Ann 3, Bob -3",
}


@pytest.mark.parametrize("game", registry.GAMES, ids=lambda game: game.name)
def test_the_commands_use_every_part_of_a_game(monkeypatch, write, run, game):
    """A part is named by a string, which mypy cannot follow."""
    loaded = set()

    def load(name):
        loaded.add(name.removeprefix("scorepad.games."))
        return resolve_name(name)

    monkeypatch.setattr(protocol, "resolve_name", load)
    monkeypatch.delitem(vars(game), "engine", raising=False)
    night = write(f"game: {game.name}\ndeal 1\n{MISCOUNTED_DEALS[game.name]}\n")
    assert "Ann" in run("show", night).stdout
    assert "players-swapped" in run("audit", night, status=1).stdout
    run("luck", night)
    run("fairness", night)
    run("record", night, stdin="\n" * 5)
    run("advise", HAND, "--set", f"game={game.name}", status=0 if "adviser" in game.parts else 2)
    assert loaded == set(game.parts.values())


@pytest.fixture
def plain_game(monkeypatch):
    for ability in "recorder", "slip_finder", "luck_judge", "shuffle_evidence":
        monkeypatch.delitem(registry.BY_NAME["chinese"].parts, ability)


def test_an_audit_still_finds_the_slips_of_writing(plain_game, write, run):
    assert "players-swapped" in run("audit", write(DEAL), status=1).stdout


@pytest.mark.parametrize(
    ("command", "words"),
    [("luck", "whose luck cannot be judged"), ("fairness", "the play decides which cards")],
)
def test_its_deals_are_counted_as_left_out(plain_game, write, run, command, words):
    assert words in " ".join(run(command, write(DEAL), status=None).output.split())


def test_record_refuses_it(plain_game, write, run):
    told = run("record", write(DEAL), stdin="\n" * 5, status=2).output
    assert "Chinese Poker cannot be recorded" in told


def test_a_night_loads_only_the_engine_of_its_own_game(write):
    script = f"import sys, scorepad; scorepad.score({write(DEAL)!r}); print(*sys.modules)"
    root = {"PYTHONPATH": str(Path(__file__).parents[2])}
    loaded = subprocess.check_output([sys.executable, "-c", script], env=os.environ | root).split()
    engines = {name.split(b".")[2] for name in loaded if name.endswith(b".engine")}
    assert engines == {b"chinese", b"rows"}
