"""Warnings that need the whole run in view, such as a setting that did nothing."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Set

import numpy as np

from scorepad.games import registry
from scorepad.games.rule_sets import BUILT_IN
from scorepad.parsers.options import ReadOptions
from scorepad.pipeline.idle_keys import IdleKeys
from scorepad.pipeline.nights import NightCheck
from scorepad.pipeline.spool import Parsed
from scorepad.pipeline.typos import NameCheck
from scorepad.schemas.catalogue import CATALOGUE, Level
from scorepad.schemas.errors import counted, quoted
from scorepad.schemas.names import keyword
from scorepad.schemas.problems import PASSED_OVER, Problem
from scorepad.schemas.rules import Rules
from scorepad.scoring.outcome import Outcome, Scored
from scorepad.scoring.result_only import result_lines
from scorepad.scoring.tables import Totals

RESULTS_DIFFER = "results-differ"


class Review:
    def __init__(self, problems: list[Problem], options: ReadOptions, has_ledger: bool) -> None:
        self._untold, self._options = list(problems), options
        self._nights = NightCheck(has_ledger)
        self._told: set[object] = set()
        self._with_content: set[str] = set()
        self._games: dict[str, set[str]] = defaultdict(set)
        self._settings: dict[str, dict[str, int]] = defaultdict(dict)
        self._idle_in_file: dict[str, IdleKeys] = defaultdict(IdleKeys)
        self._idle_in_run = IdleKeys()
        self._names = NameCheck()
        self._sheets: dict[str, dict[str, Totals]] = defaultdict(dict)
        self._differing, self._first_difference = 0, ("", 0)

    def batch(self, source: str, parsed: Parsed, scored: Scored) -> list[Problem]:
        """Take note of a batch. Gives its problems, but for those that its file has had already."""
        file = parsed.file
        if parsed.games or parsed.payments or any(p.level != "warning" for p in parsed.problems):
            self._with_content.add(source)
        self._games[file] |= parsed.games
        self._settings[file] = {**parsed.settings, **self._settings[file]}
        self._idle_in_file[file].add_problems(scored.problems)
        self._idle_in_run.add_problems(scored.problems)
        self._names.add_deals([outcome.deals for outcome in scored.outcomes])
        for outcome in scored.outcomes:
            self._nights.add(file, outcome.deals)
            self._count_differences(outcome)
            if self._options.overrides:
                self._idle_in_run.add_deals(outcome.deals)
            self._idle_in_file[file].add_deals(outcome.deals)
            if file != source:
                self._sheets[source].setdefault(file, Totals()).add(outcome)
        for payment in parsed.payments:
            self._names.add_payment(payment)
        fresh, self._untold = self._untold, []
        for problem in parsed.problems:
            is_once = problem.code and CATALOGUE[problem.code].once
            key = (problem.file, problem.code) if is_once else problem
            if key not in self._told or not problem.code:
                self._told.add(key)
                fresh.append(problem)
        return fresh

    def _count_differences(self, outcome: Outcome) -> None:
        batch = outcome.deals
        deals = np.flatnonzero(batch.any_seat(outcome.differs()))
        if len(deals) and not self._differing:
            line = int(result_lines(batch)[deals[0]])
            self._first_difference = batch.deals.text("file", deals[0]), line
        self._differing += len(deals)

    def closing(self, sources: list[str], renames_used: Set[str]) -> list[Problem]:
        found = list(self._untold)
        level: Level = "warning" if self._with_content else "unreadable"
        for name in sources:
            if name not in self._with_content:
                fix = "check that this is the right file"
                found.append(Problem(level, name, None, "it holds no deals", fix, PASSED_OVER))
        if self._differing:
            deals = counted(self._differing, "deal")
            cause = f"in {deals} the recorded result differs from the cards"
            fix = "the cards count, and 'scorepad audit' says why"
            found.append(Problem("warning", *self._first_difference, cause, fix, RESULTS_DIFFER))
        found += [*self._idle_settings(), *self._idle_overrides(), *self._summaries()]
        for theirs, ours in self._options.columns.items() if any(self._games.values()) else ():
            if keyword(theirs) not in renames_used:
                cause, fix = f"no table has a column {quoted(theirs)}", "check its spelling"
                found.append(Problem("warning", f"--column {theirs}={ours}", None, cause, fix))
        return [*found, *self._nights.warnings(), *self._names.warnings()]

    def _summaries(self) -> Iterator[Problem]:
        """A sheet that only adds up the others doubles every result."""
        for sheets in self._sheets.values():
            nets = {file: totals.nets() for file, totals in sheets.items()}
            every = Counter[str]()
            for each in nets.values():
                every.update(each)
            for file, own in reversed(nets.items()):
                if any(own.values()) and all(
                    2 * own.get(name, 0) == n for name, n in every.items()
                ):
                    cause = "this sheet's results equal those of the other sheets together"
                    fix = "if it is their summary, it counts twice: name it Totals"
                    yield Problem("warning", file, None, cause, fix)
                    break

    def _idle_settings(self) -> Iterator[Problem]:
        """A key or a rule set of a game that the file does not have leaves the money as it was."""
        for file, settings in self._settings.items():
            yield from self._idle_in_file[file].warnings(file, settings)
            played = [game for game in registry.GAMES if game.name in self._games[file]]
            for name, line in settings.items():
                owners = _games_of(name)
                if not played or not owners or self._games[file] & {*owners}:
                    continue
                owner = registry.BY_NAME[owners[0]]
                unset = [game.stake for game in played if game.stake not in settings]
                fix = f"take it out, or set game to {owner.name} if that was played"
                if name == owner.stake and unset:
                    fix = f"did you mean '{unset[0]}'?"
                kind = "a rule set" if name in BUILT_IN else "a key"
                cause = f"{name} is {kind} of {owner.title} and does nothing here"
                yield Problem("warning", file, line or None, cause, fix)

    def _idle_overrides(self) -> Iterator[Problem]:
        played = set[str]().union(*self._games.values())
        for layer in self._options.overrides if played else ():
            if layer.name == "--set":
                yield from self._idle_in_run.warnings(layer.name, dict.fromkeys(layer.values, 0))
            # Each entry holds the games of which one must be played for an option to act.
            needs = [[layer.game]] if layer.game else [_games_of(name) for name in layer.values]
            for game in sorted({games[0] for games in needs if games and not played & {*games}}):
                cause = f"there is no deal of {registry.title(game)} for this to touch"
                option = layer.name if layer.name == "--set" else f"--rules {layer.name}"
                yield Problem("warning", option, None, cause, "check the option and the game")


def _games_of(name: str) -> list[str]:
    """The games whose own key or rule set this is."""
    if name in BUILT_IN:
        return [BUILT_IN[name].game]
    if name in Rules.declared_keys():
        return []
    return [game.name for game in registry.games_with_key(name)]
