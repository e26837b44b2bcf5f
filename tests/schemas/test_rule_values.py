"""Batches keep each distinct set of rules once, so rules must be equal just where all keys are."""

import pickle

import pytest

from scorepad.games.registry import GAMES
from scorepad.schemas.rules import Rules


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)
def test_every_key_tells_two_sets_of_rules_apart(game):
    defaults = game.rules()
    for name, key in game.keys.items():
        other = defaults.changed({name: "something else"})
        assert getattr(defaults, name) == key.default
        assert other != defaults
        assert {defaults: "found"}[other.changed({name: key.default})] == "found"
        assert {other: "found"}[pickle.loads(pickle.dumps(other))] == "found"


def test_the_rules_of_two_games_are_never_equal():
    assert len({Rules(), *(game.rules() for game in GAMES)}) == len(GAMES) + 1


def test_rules_cannot_be_changed_in_place_or_given_an_unknown_key():
    with pytest.raises(AttributeError, match="changed"):
        Rules().unbalanced = "keep"
    with pytest.raises(TypeError, match="bonus"):
        Rules(bonus=True)
