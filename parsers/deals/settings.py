"""The rules in force for each deal: the defaults, the file's settings, then the overrides."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from scorepad.games.rule_sets import RuleSet, built_in
from scorepad.parsers.cells.amounts import Amounts
from scorepad.parsers.deals.raw import Setting
from scorepad.schemas.arrays import Array
from scorepad.schemas.errors import InvalidValue
from scorepad.schemas.problems import Checker, DealProblem, Problem
from scorepad.schemas.rules import KEYS, Game, Rules


def resolve(
    checker: Checker,
    settings: list[tuple[Setting, ...]],
    overrides: Sequence[RuleSet],
    amounts: Amounts,
    problems: list[Problem],
) -> tuple[Array, tuple[Rules, ...]]:
    """The distinct rules of a batch, and each deal's index into them."""
    deals = checker.deals.deals
    kinds = deals["rules"] * len(Game) + deals["game"]
    used = np.flatnonzero(np.bincount(kinds))
    index: dict[Rules, int] = {}
    recode = np.zeros(used[-1] + 1, np.int32)
    errors: dict[int, DealProblem] = {}
    for kind in used.tolist():
        own, game = settings[kind // len(Game)], Game(kind % len(Game))
        layers = [layer for layer in overrides if layer.game in (game, Game.NONE)]
        rules = Rules()
        for setting in sorted(own, key=lambda setting: setting.name != "rules"):
            try:
                if not any(setting.name in layer.values for layer in layers):
                    rules = _apply(setting, rules, game, amounts, problems)
            except InvalidValue as bad:
                errors.setdefault(kind, DealProblem.of(0, setting.line, bad))
        for layer in layers:
            rules = layer.over(rules, game)
        recode[kind] = index.setdefault(rules, len(index))
    if errors:
        spoiled = np.flatnonzero(np.isin(kinds, list(errors)))
        deal_problems = [errors[kind] for kind in kinds[spoiled].tolist()]
        lines = np.array([problem.line for problem in deal_problems])
        lines = np.where(lines, lines, deals["line"][spoiled])
        checker.at(spoiled, lines, lambda k: (deal_problems[k].cause, deal_problems[k].fix))
    return recode.take(kinds), tuple(index)


def _apply(
    setting: Setting, rules: Rules, game: Game, amounts: Amounts, problems: list[Problem]
) -> Rules:
    name, text, line, bad = setting
    if bad:
        raise bad
    if name == "rules":
        return built_in(text).over(rules, game)
    value = KEYS[name].parse(name, text, partial(_amount, amounts, line, problems))
    return rules.changed({name: value})


def _amount(amounts: Amounts, line: int, problems: list[Problem], text: str, places: int) -> int:
    return amounts.one(text, line, problems, places)
