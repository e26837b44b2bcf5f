"""Rule sets: the built-in ones, rules files, and what `--rules` and `--set` lay over a file."""

import os
import re
from collections.abc import Iterable
from decimal import Decimal
from functools import cache

from scorepad.games import registry
from scorepad.games.protocol import Game
from scorepad.games.registry import GAMES, KEY_SPELLINGS, KEYS, NO_GAME
from scorepad.schemas.encoding import detect
from scorepad.schemas.errors import InvalidValue, ScorepadError, UnreadableFile, quoted, suggest
from scorepad.schemas.money import value_text
from scorepad.schemas.names import keyword
from scorepad.schemas.rules import Rules, RuleSet


def _with_defaults(game: Game, rule_set: RuleSet) -> RuleSet:
    """A built-in rule set sets every key of its own game but the stakes and the banker."""
    defaults = {
        name: key.default
        for name, key in game.keys.items()
        if not key.is_stake and not key.names_a_player and name not in Rules.declared_keys()
    }
    return rule_set._replace(values=defaults | dict(rule_set.values))


BUILT_IN = {each.name: _with_defaults(game, each) for game in GAMES for each in game.rule_sets}


_NOT_SCORED = {
    "jokers?|wild ?cards?|wilds?": "jokers are not scored",
    "low ?(in the )?middle|middle ?low(ball)?|lowball|2 ?7( in the middle| middle)?": (
        "a low middle is not scored"
    ),
}


def not_scored(text: str) -> InvalidValue | None:
    """The refusal of a key or a rule set that names a rule which we know and do not score."""
    for pattern, cause in _NOT_SCORED.items():
        if re.fullmatch(pattern, re.sub(r"[\s_-]+", " ", text.strip()), re.I):
            return InvalidValue(cause, "take it out, and write such deals as results")
    return None


def _key_name(text: str) -> str:
    """The rule key that the text spells."""
    if name := KEY_SPELLINGS.get(keyword(text)):
        return name
    fix = suggest(text, KEY_SPELLINGS.values(), "'scorepad rules --keys' lists them")
    raise not_scored(text) or InvalidValue(f"there is no rule key {quoted(text)}", fix)


def built_in(text: str) -> RuleSet:
    """The built-in rule set that the text names."""
    for name, rule_set in BUILT_IN.items():
        if keyword(re.sub("[–—−/]", "-", text)) == keyword(name):
            return rule_set
    fix = "pass a rules file with --rules" if text.endswith(".toml") else suggest(text, BUILT_IN)
    raise not_scored(text) or InvalidValue(f"there is no rule set {quoted(text)}", fix)


def load(name_or_path: str) -> RuleSet:
    """A built-in rule set, or a rules file."""
    is_file = name_or_path.lower().endswith(".toml") or os.path.isfile(name_or_path)
    if is_file and name_or_path not in BUILT_IN:
        return _read_toml(name_or_path)
    return built_in(name_or_path)


def _read_toml(path: str) -> RuleSet:
    import tomllib

    try:
        with open(path, "rb") as file:
            data = file.read()
        text = data.decode(found.name if (found := detect(data)) else "utf_8").lstrip("\ufeff")
        entries = tomllib.loads(text, parse_float=Decimal)
    except OSError as error:
        cause = f"cannot be opened ({error.strerror})"
        raise UnreadableFile(path, cause, "check its name") from None
    except (ValueError, RecursionError) as error:
        fix = "write lines such as bonuses = \"on\"; 'scorepad rules special' prints an example"
        raise UnreadableFile(path, f"is not a TOML file ({error})", fix) from None
    about = str(entries.pop("about", ""))
    game, values = NO_GAME, {}
    for key, value in sorted(entries.items(), key=lambda entry: keyword(entry[0]) != "rules"):
        try:
            if keyword(key) == "game":
                game = registry.parse_game(str(value))
            elif (name := _key_name(key)) == "rules":
                base = built_in(str(value))
                game, values = base.game, dict(base.values)
            else:
                values[name] = KEYS[name].parse(name, value_text(value))
        except InvalidValue as bad:
            line = re.search(rf"^\W*?{re.escape(key)}\b", text, re.M)
            number = text.count("\n", 0, line.end()) + 1 if line else None
            raise UnreadableFile(path, bad.cause, bad.fix, number) from None
    for name in values:
        if game and name not in registry.BY_NAME[game].keys:
            cause = f"{name} is not a key of {registry.title(game)}"
            raise UnreadableFile(path, cause, "take it out, or take out the game to serve all")
    return RuleSet(path, game, values, about)


def overrides(rules: Iterable[str], keys: Iterable[tuple[str, str]]) -> tuple[RuleSet, ...]:
    """What `--rules` and then `--set` lay over each file's own settings, weakest first."""
    layers, values = [load(name) for name in rules], {}
    for key, text in keys:
        try:
            if (name := _key_name(key)) == "rules":
                layers.append(load(text))
            else:
                values[name] = KEYS[name].parse(name, text)
        except InvalidValue as bad:
            raise ScorepadError(f"--set {key}={text}: {bad}") from None
    return (*layers, RuleSet("--set", NO_GAME, values))


@cache
def from_stored(game: str, text: str) -> Rules:
    """The rules that the database keeps as `key=value key=value`."""
    written = dict(pair.split("=") for pair in text.split())
    values = {name: KEYS[name].parse(name, value) for name, value in written.items()}
    return registry.rules_from(game, values)


def describe(rules: Rules, name: str) -> str:
    """The game, the nearest built-in rule set, and the keys that differ from it, in one line.

    >>> describe(from_stored("chinese", "scoop=3 unit=0.50"), "chinese")
    'Chinese Poker, rules 1-6, unit 0.50'
    """
    if not (game := registry.BY_NAME.get(name)):
        return registry.title(name)
    differences = {
        each.name: rules.differences(game.rules().changed(each.values)) for each in game.rule_sets
    }

    def distance(rule_set: RuleSet) -> int:
        of_play = [key for key in differences[rule_set.name] if not KEYS[key].is_stake]
        return len(of_play) * (2 if rule_set.is_regional else 1)

    nearest = min(game.rule_sets, key=distance).name
    keys = differences[nearest]
    keys.setdefault(game.stake, rules.text(game.stake))
    return ", ".join([game.title, f"rules {nearest}", *(f"{k} {v}" for k, v in keys.items())])
