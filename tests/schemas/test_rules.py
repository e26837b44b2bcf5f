import pickle
from dataclasses import FrozenInstanceError

import pytest

from scorepad.games import rule_sets
from scorepad.games.registry import GAMES, KEYS
from scorepad.games.rows.declarations import SPECIAL_KEYS
from scorepad.schemas.rules import Rules

SCOOP = "unit: 2\nAnn: A98 / KK762 / 555QJ\nBob: foul"


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)
def test_every_key_has_a_default_that_reads_back(game):
    for name in game.keys:
        assert KEYS[name].parse(name, game.rules().text(name)) == getattr(game.rules(), name)


@pytest.mark.parametrize("value", [5_000, 1_125_000, 12_345_678, 2_000_000_000])
def test_a_chip_value_reads_back(value):
    assert KEYS["chip_value"].parse("chip_value", KEYS["chip_value"].text(value)) == value


@pytest.mark.parametrize("name", rule_sets.BUILT_IN)
def test_a_printed_rule_set_reads_back(run, name):
    run("rules", name, "-o", "copy.toml")
    assert rule_sets.load("copy.toml")[1:3] == rule_sets.built_in(name)[1:3]
    assert name in run("rules").stdout


def test_a_rules_file_sets_only_what_it_names(write, nets):
    house = write('rules = "2-4"\nscoop = "double"\nhome_run = true', "house.toml")
    assert nets(write(SCOOP), "--rules", house)["Ann"] == 16
    assert nets("night.txt", "--rules", write("unit = 0.1", "cheap.toml"))["Ann"] * 10 == 3


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("# ours\n\nscop = 3", "house.toml:3: there is no rule key 'scop'; did you mean 'scoop'?"),
        ("scoop: 3", "not a TOML file"),
        ("unit = 1.125", "more than 2 decimals"),
        ('game = "chinese"\nante = 1', "not a key of Chinese Poker"),
    ],
)
def test_a_bad_rules_file(write, run, text, words):
    assert (
        words in run("score", write(SCOOP), "--rules", write(text, "house.toml"), status=2).stderr
    )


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
    with pytest.raises(FrozenInstanceError):
        Rules().unbalanced = "keep"
    with pytest.raises(TypeError, match="bonus"):
        Rules(bonus=True)


def test_the_specials_have_keys_in_the_order_of_their_ranks():
    assert [key for key in KEYS if key in SPECIAL_KEYS] == SPECIAL_KEYS
