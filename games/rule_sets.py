"""Rule sets: the built-in ones, rules files, and what `--rules` and `--set` lay over a file."""

import os
import re
from collections.abc import Iterable, Mapping
from decimal import Decimal
from functools import cache
from typing import Any, NamedTuple

from scorepad.schemas.errors import InvalidValue, ScorepadError, UnreadableFile, quoted, suggest
from scorepad.schemas.names import keyword
from scorepad.schemas.rules import (
    GAME_NAMES,
    GAME_TITLES,
    KEY_SPELLINGS,
    KEYS,
    STAKES,
    Game,
    Rules,
    changed_keys,
    parse_game,
    play_keys,
)

BUILT_IN = ("basic", "special", "2-4", "1-6", "telesina", "italian-deck")
_PRESETS = os.path.join(os.path.dirname(__file__), "presets")


class RuleSet(NamedTuple):
    name: str
    game: Game
    """The game whose deals it touches; NONE touches all."""
    values: Mapping[str, Any]
    about: str = ""

    def over(self, rules: Rules, game: Game) -> Rules:
        return rules.changed(self.values) if self.game in (game, Game.NONE) else rules


def key_name(text: str) -> str:
    if name := KEY_SPELLINGS.get(keyword(text)):
        return name
    fix = suggest(text, KEY_SPELLINGS.values(), "'scorepad rules --keys' lists them")
    raise InvalidValue(f"there is no rule key {quoted(text)}", fix)


def built_in(text: str) -> RuleSet:
    for name in BUILT_IN:
        if keyword(re.sub("[–—−/]", "-", text)) == keyword(name):
            return _preset(name)
    fix = "pass a rules file with --rules" if text.endswith(".toml") else suggest(text, BUILT_IN)
    raise InvalidValue(f"there is no rule set {quoted(text)}", fix)


@cache
def _preset(name: str) -> RuleSet:
    read = _read_toml(os.path.join(_PRESETS, f"{name}.toml"))
    defaults = {key: getattr(Rules(), key) for key in play_keys(read.game)}
    return read._replace(name=name, values=defaults | dict(read.values))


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
        text = data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
        entries = tomllib.loads(text, parse_float=Decimal)
    except OSError as error:
        raise UnreadableFile(
            path, f"cannot be opened ({error.strerror})", "check its name"
        ) from None
    except (ValueError, RecursionError) as error:
        fix = "write lines such as bonuses = \"on\"; 'scorepad rules special' prints an example"
        raise UnreadableFile(path, f"is not a TOML file ({error})", fix) from None
    about = str(entries.pop("about", ""))
    game, values = Game.NONE, {}
    for key, value in sorted(entries.items(), key=lambda entry: keyword(entry[0]) != "rules"):
        try:
            if keyword(key) == "game":
                game = parse_game(str(value))
            elif (name := key_name(key)) == "rules":
                base = built_in(str(value))
                game, values = base.game, dict(base.values)
            else:
                values[name] = KEYS[name].parse(name, value_text(value))
        except InvalidValue as bad:
            line = re.search(rf"^\W*?{re.escape(key)}\b", text, re.M)
            number = text.count("\n", 0, line.end()) + 1 if line else None
            raise UnreadableFile(path, bad.cause, bad.fix, number) from None
    for name in values:
        if game and KEYS[name].game not in (game, Game.NONE):
            cause = f"{name} is not a key of {GAME_TITLES[game]}"
            raise UnreadableFile(path, cause, "take it out, or take out the game to serve both")
    return RuleSet(path, game, values, about)


def value_text(value: object) -> str:
    """A typed value as text. Three decimals get a fourth, so that they never read as thousands."""
    text = str(value)
    return text + "0" if not isinstance(value, str) and text[-4:-3] == "." else text


def overrides(rules: Iterable[str], keys: Iterable[tuple[str, str]]) -> tuple[RuleSet, ...]:
    """What `--rules` and then `--set` lay over each file's own settings, weakest first."""
    layers, values = [load(name) for name in rules], {}
    for key, text in keys:
        try:
            if (name := key_name(key)) == "rules":
                layers.append(load(text))
            else:
                values[name] = KEYS[name].parse(name, text)
        except InvalidValue as bad:
            raise ScorepadError(f"--set {key}={text}: {bad}") from None
    return (*layers, RuleSet("--set", Game.NONE, values))


def to_toml(rule_set: RuleSet) -> str:
    """A rules file that `load` reads back."""
    lines = [f"# {' '.join(rule_set.about.split())}"] if rule_set.about else []
    if rule_set.game:
        lines.append(f'game = "{GAME_NAMES[rule_set.game]}"')

    def entry(name: str, value: Any) -> str:
        text = KEYS[name].text(value)
        return f"{name} = " + (text if text[0].isdigit() else f'"{text}"')

    for name, value in rule_set.values.items():
        lines.append(f"{entry(name, value):<28} # {KEYS[name].about}")
    stakes = [n for n in STAKES if KEYS[n].game == rule_set.game and n not in rule_set.values]
    if stakes:
        lines.append("\n# The stakes are left to the deal file. Take out a # to set one here.")
        lines += [f"# {entry(n, getattr(Rules(), n)):<26} # {KEYS[n].about}" for n in stakes]
    return "\n".join(lines) + "\n"


def nearest(rules: Rules, game: Game) -> tuple[str, dict[str, str]]:
    """The built-in rule set that is closest to these rules, and the keys that differ from it."""
    sets = [found for found in map(built_in, BUILT_IN) if found.game == game]
    choices = [(s.name, changed_keys(rules, game, s.over(Rules(), game))) for s in sets]
    return min(choices, key=lambda choice: len(choice[1]))


def describe(rules: Rules, game: Game) -> str:
    """The rules and stakes in one line.

    >>> describe(Rules(scoop=3, bonuses=False, unit=50), Game.CHINESE)
    'Chinese Poker, rules 1-6, unit 0.50'
    """
    if not game:
        return GAME_TITLES[game]
    name, keys = nearest(rules, game)
    stake = "unit" if game == Game.CHINESE else "chip_value"
    keys.setdefault(stake, rules.text(stake))
    return ", ".join([GAME_TITLES[game], f"rules {name}", *(f"{k} {v}" for k, v in keys.items())])
