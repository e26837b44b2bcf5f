"""A game that leaves out a further ability still serves the commands, or is refused in words."""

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
