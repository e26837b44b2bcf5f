"""Finds the settings that were written and had no effect.

Such a setting is a doubt where the money would differ if it had one, and a warning otherwise. To
tell which, the deals are scored again under the rules that may have been meant.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from scorepad.games import registry
from scorepad.games.protocol import Game
from scorepad.games.rule_sets import BUILT_IN
from scorepad.games.scorer import score
from scorepad.schemas.arrays import Words
from scorepad.schemas.deals import Deals
from scorepad.schemas.errors import listed_briefly
from scorepad.schemas.problems import Problem, Problems
from scorepad.schemas.rules import Key, Need, Rules
from scorepad.scoring import rake

_MOST_NAMED = 3


class IdleKeys:
    """Watches the deals of one file, or of a whole run. `where` is what its problems name."""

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

    def add_problems(self, problems: Problems) -> None:
        self._saw_every_deal &= not problems.deals_left_out()

    def add_deals(self, batch: Deals) -> None:
        if batch.deals["result_only"][0] or not self.written:
            return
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
            owners = games_of(name)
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
        """Call this when every deal has been added. Another game's stake is told elsewhere."""
        for need in self._unmet.values() if self._saw_every_deal else ():
            if idle := self._idle(need):
                verb = "does" if len(idle) == 1 else "do"
                cause = f"{listed_briefly(idle, _MOST_NAMED)} {verb} nothing {need.lack}"
                yield self._problem(idle, cause, need.fix)
        for name in self.written if self.games & registry.BY_NAME.keys() else ():
            owners = games_of(name)
            is_stake = any(name == game.stake for game in registry.GAMES)
            if owners and not is_stake and not self.games & {*owners}:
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


def games_of(name: str) -> list[str]:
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
