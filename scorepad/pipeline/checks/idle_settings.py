"""Finds the settings that were written and had no effect.

Such a setting is a doubt where the money would differ if it had one, and a warning otherwise. To
tell which, the deals are scored again under the rules that may have been meant.
"""

from collections.abc import Iterator, Mapping, Set
from dataclasses import replace
from typing import Any

from scorepad.games import registry
from scorepad.games.protocol import Game
from scorepad.games.rule_sets import BUILT_IN
from scorepad.games.scorer import score
from scorepad.parsers.deals.build import ParsedBatch
from scorepad.parsers.deals.stakes import stake_doubt
from scorepad.parsers.deals.vocabulary import STAKES
from scorepad.parsers.options import ReadOptions
from scorepad.schemas.arrays import Words
from scorepad.schemas.deals import Deals
from scorepad.schemas.errors import listed_briefly, quoted
from scorepad.schemas.names import keyword
from scorepad.schemas.problems import Problem
from scorepad.schemas.rules import Key, Need, Rules, RuleSet
from scorepad.scoring import rake
from scorepad.scoring.outcome import ScoredDeals

_MOST_NAMED = 3
_SET = "--set"


class IdleSettingCheck:
    """Watches the settings of each file, and the options. `renames_used` are the `--column`
    headers that some table had."""

    def __init__(self, options: ReadOptions, renames_used: Set[str]) -> None:
        self._options, self._renames_used = options, renames_used
        self._of_files: dict[str, _WrittenKeys] = {}
        self._of_run = _WrittenKeys(_SET)
        for layer in options.overrides:
            if layer.name == _SET:
                self._of_run.written = dict.fromkeys(layer.values, 0)
        self._at_default_stake: set[str] = set()
        """The games of which some deal is scored at 1 a point."""

    def add(self, parsed: ParsedBatch, scored: ScoredDeals) -> None:
        of_file = self._of_files.setdefault(parsed.file, _WrittenKeys(parsed.file))
        of_file.written = {**parsed.settings, **of_file.written}
        of_file.add(parsed.games, scored)
        self._of_run.add(parsed.games, scored)
        for outcome in scored.outcomes:
            if self._of_run.written and (outcome.points == outcome.before_rake).all():
                self._at_default_stake.add(outcome.batch.game)

    def problems(self) -> Iterator[Problem]:
        for keys in self._of_files.values():
            yield from keys.problems()
        if not self._of_run.games:
            return
        yield from self._of_run.problems()
        for layer in self._options.overrides:
            yield from self._unused_stake(layer) if layer.name == _SET else self._idle_rules(layer)
        for theirs, ours in self._options.columns.items():
            if keyword(theirs) not in self._renames_used:
                cause, fix = f"no table has a column {quoted(theirs)}", "check its spelling"
                option = f"--column {theirs}={ours}"
                yield Problem("warning", option, None, cause, fix, "idle-setting")

    def _idle_rules(self, layer: RuleSet) -> Iterator[Problem]:
        """`--rules` gave rules for a game that was not played."""
        # Each entry holds the games of which one must be played for the rules to act.
        needs = [[layer.game]] if layer.game else [_games_of(name) for name in layer.values]
        played = self._of_run.games
        for game in sorted({games[0] for games in needs if games and played.isdisjoint(games)}):
            cause = f"there is no deal of {registry.title(game)} for this to touch"
            fix = "check the option and the game"
            yield Problem("warning", f"--rules {layer.name}", None, cause, fix, "idle-setting")

    def _unused_stake(self, layer: RuleSet) -> Iterator[Problem]:
        """`--set` gave the stake of a game that was not played, and none for the one that was."""
        played = [game for game in registry.GAMES if game.name in self._of_run.games]
        without_stake = [game for game in played if game.name in self._at_default_stake]
        if not without_stake or any(game.stake in layer.values for game in played):
            return
        for other in registry.GAMES:
            rules = other.rules().changed(layer.values)
            if rules.point_value != other.rules().point_value:
                cause, fix = stake_doubt(without_stake[0], other.stake, rules.text(other.stake))
                yield Problem("warning", _SET, None, cause, fix, "unused-stake")
                return


class _WrittenKeys:
    """The keys of one file, or of `--set`, and what came of them. `where` names their place."""

    def __init__(self, where: str) -> None:
        self._where = where
        self.written: dict[str, int] = {}
        """Each key and rule set that was set, with its line, or 0 for a column or an option."""
        self.games: set[str] = set()
        self._unmet: dict[str, Need] = {}
        self._met: set[str] = set()
        self._changed: set[str] = set()
        self._worth_money: set[str] = set()
        self._saw_every_deal = True

    def add(self, games: Set[str], scored: ScoredDeals) -> None:
        self.games |= games
        self._saw_every_deal &= not scored.problems.deals_left_out()
        for outcome in scored.outcomes:
            if self.written.keys() - STAKES and not outcome.result_only:
                self._add_played(outcome.batch)

    def _add_played(self, batch: Deals) -> None:
        batch, game = batch.without_unused_rules(), registry.BY_NAME[batch.game]
        self._changed.update(*(rules.differences() for rules in batch.rules))
        for need in (*game.engine.needs(batch), rake.need(batch)):
            if need.is_met:
                self._met.update(need.keys)
                continue
            self._unmet[need.lack] = need
            # A file that itself says `bonuses: off` has settled it.
            if self.written.keys() >= need.turn_on.keys():
                continue
            for name in set(self._idle(need)) - self._worth_money:
                without = {name: _no_value(game.keys[name])}
                if _nets(batch, need.turn_on) != _nets(batch, {**need.turn_on, **without}):
                    self._worth_money.add(name)
        for name in self.written.keys() - self._worth_money:
            owners = _games_of(name)
            if owners and game.name not in owners and _would_matter(name, batch, owners[0]):
                self._worth_money.add(name)

    def _idle(self, need: Need) -> list[str]:
        """`home_run: off` asks for nothing, and nor does a column that repeats a default."""
        return [
            name
            for name in need.keys
            if name in self.written
            and name not in self._met
            and (name in self._changed or (self.written[name] and not registry.KEYS[name].words))
        ]

    def problems(self) -> Iterator[Problem]:
        """Another game's stake is told elsewhere."""
        for need in self._unmet.values() if self._saw_every_deal else ():
            if idle := self._idle(need):
                verb = "does" if len(idle) == 1 else "do"
                cause = f"{listed_briefly(idle, _MOST_NAMED)} {verb} nothing {need.lack}"
                yield self._problem(idle, cause, need.fix)
        for name in self.written if self.games & registry.BY_NAME.keys() else ():
            owners = _games_of(name)
            if owners and name not in STAKES and not self.games & {*owners}:
                kind = "a rule set" if name in BUILT_IN else "a key"
                cause = f"{name} is {kind} of {registry.title(owners[0])} and does nothing here"
                fix = f"take it out, or set game to {owners[0]} if that was played"
                yield self._problem([name], cause, fix)

    def _problem(self, names: list[str], cause: str, fix: str) -> Problem:
        line = self.written[names[0]] or None
        if self._worth_money.isdisjoint(names):
            return Problem("warning", self._where, line, cause, fix, "idle-setting")
        cause += ", but would change who wins what if it counted"
        return Problem("warning", self._where, line, cause, fix, "unused-rule")


def _games_of(name: str) -> list[str]:
    """The games whose own key or rule set this is."""
    if name in BUILT_IN:
        return [BUILT_IN[name].game]
    if name in Rules.declared_keys():
        return []
    return [game.name for game in registry.games_with_key(name)]


def _would_matter(name: str, batch: Deals, owner_name: str) -> bool:
    """Whether another game's key or rule set bears on these deals. It can only where the two
    games are played with the same hands."""
    game, owner = registry.BY_NAME[batch.game], registry.BY_NAME[owner_name]
    if game.points != owner.points:
        return False
    as_theirs = _as_deals_of(owner, batch)
    if not owner.is_guessed:
        # The host may have meant that game, which has to be named.
        return _nets(as_theirs, {}) != _nets(batch, {})
    if name in BUILT_IN:
        return _nets(batch, BUILT_IN[name].values) != _nets(batch, {})
    needs = [need.turn_on for need in owner.engine.needs(as_theirs) if name in need.keys]
    low, high = ({**needs[0], name: value} if needs else {name: value} for value in _two(name))
    return _nets(as_theirs, low) != _nets(as_theirs, high)


def _as_deals_of(game: Game, batch: Deals) -> Deals:
    renamed = batch.deals.replace(game=Words.constant(game.name, len(batch)))
    return replace(batch, deals=renamed).under(lambda rules: game.rules().changed(vars(rules)))


def _nets(batch: Deals, values: Mapping[str, Any]) -> list[bytes]:
    outcomes = score(batch.under(lambda rules: rules.changed(values))).outcomes
    return [outcome.net.tobytes() for outcome in outcomes]


def _no_value(key: Key) -> Any:
    """The value with which a key pays nothing, or else its default."""
    return 0 if key.numbers and not key.is_stake else key.default


def _two(name: str) -> list[Any]:
    """Two different values of a key, where it has as many."""
    key = registry.KEYS[name]
    values = list(key.numbers[:2] if key.numbers else key.words.values())
    return [values[0], values[-1]]
