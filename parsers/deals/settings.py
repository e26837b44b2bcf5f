"""The rules in force for each deal: the defaults, the file's settings, then the overrides."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from scorepad.games import registry
from scorepad.games.registry import KEYS
from scorepad.games.rule_sets import built_in
from scorepad.parsers.deals.raw import RawDeals, Setting
from scorepad.parsers.options import Reading
from scorepad.schemas import arrays
from scorepad.schemas.deals import Deals
from scorepad.schemas.errors import InvalidValue
from scorepad.schemas.problems import Checker, DealProblem
from scorepad.schemas.rules import Rules


def under_their_rules(reading: Reading, raw: RawDeals) -> Checker:
    """A checker of deals of one game, with their rules. It refuses those under a bad setting."""
    batch = raw.batch
    written = batch.deals["rules"]
    index: dict[Rules, int] = {}
    recode = np.zeros(len(raw.settings), np.int32)
    errors: dict[int, DealProblem] = {}
    for code in dict.fromkeys(written[arrays.first_rows(written)].tolist()):
        values, error = values_in_force(reading, raw.settings[code], batch.game)
        if error:
            errors[code] = error
        rules = registry.rules_from(batch.game, values)
        recode[code] = index.setdefault(rules, len(index))

    deals = batch.deals.replace(rules=recode.take(written))
    checker = Checker(replace(batch, deals=deals, rules=tuple(index)))
    if errors:
        _refuse(checker, batch, errors)
    return checker


def settings_named(raw: RawDeals) -> dict[str, int]:
    """The rule keys and rule sets that the deals stand under, each with its first line."""
    named = dict.fromkeys(raw.keys_filled, 0)
    for setting in (setting for each in raw.settings for setting in each):
        with suppress(InvalidValue):
            name = built_in(setting.text).name if setting.name == "rules" else setting.name
            named.setdefault(name, setting.line)
    return named


def values_in_force(
    reading: Reading, settings: Sequence[Setting], game: str
) -> tuple[dict[str, object], DealProblem | None]:
    """The value of each key that is set, and the first setting that cannot be read."""
    overridden: dict[str, object] = {}
    for layer in reading.options.overrides:
        if layer.touches(game):
            overridden |= layer.values
    values: dict[str, object] = {}
    for setting in sorted(settings, key=lambda setting: setting.name != "rules"):
        try:
            if setting.name not in overridden:
                values |= _read(reading, setting, game)
        except InvalidValue as bad:
            return {}, DealProblem.of(0, setting.line, bad)
    return values | overridden, None


def _read(reading: Reading, setting: Setting, game: str) -> dict[str, object]:
    if setting.bad:
        raise setting.bad
    if setting.name == "rules":
        rule_set = built_in(setting.text)
        return dict(rule_set.values) if rule_set.touches(game) else {}

    def amount(text: str, places: int) -> int:
        return reading.amounts.one(text, setting.line, places)

    return {setting.name: KEYS[setting.name].parse(setting.name, setting.text, amount)}


def _refuse(checker: Checker, batch: Deals, errors: dict[int, DealProblem]) -> None:
    """`errors` goes by the number that the deals' settings have in `batch`."""
    spoiled = np.flatnonzero(np.isin(batch.deals["rules"], list(errors)))
    found = [errors[code] for code in batch.deals["rules"][spoiled].tolist()]
    lines = np.array([problem.line for problem in found])
    lines = np.where(lines, lines, batch.deals["line"][spoiled])
    checker.at(spoiled, lines, lambda index: (found[index].cause, found[index].fix))
