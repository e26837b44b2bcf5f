"""What a table says and was not read. It is judged at the end, and a setting is tried."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from scorepad.games import registry
from scorepad.games.scorer import score
from scorepad.parsers.deals.build import build
from scorepad.parsers.deals.raw import RawDeals, Setting
from scorepad.parsers.options import Reading
from scorepad.parsers.tables.notes import Note, question_note
from scorepad.schemas.arrays import Words
from scorepad.schemas.money import amount_text
from scorepad.schemas.rules import Rules

_MOST_DEALS = 5000
"""Of a longer table only so many are tried."""


class UnreadSetting(NamedTuple):
    """Words that may be meant as a setting."""

    file: int
    line: int | None
    readings: Sequence[Setting]
    """What it may mean: a rule key, a rule set or `game`, with a value."""
    cause: str
    fix: str
    code: str
    """That of the doubt, if one of its readings would change the money."""
    is_hint: bool = False
    """It gives way to what the table sets, and is not worth a warning."""


class _Money(NamedTuple):
    nets: dict[tuple[int, str], int]
    """By the deal's number and the player."""
    rules: set[Rules]
    has_unused_stake: bool


class Trials:
    """Keeps a table's first deals, as a setting may stand below the last."""

    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self.settings: list[UnreadSetting] = []
        self.notes: list[Note] = []
        self.game_is_named = bool(reading.options.game)
        self._deals: list[RawDeals] = []
        self._room = _MOST_DEALS

    def add(self, raw: RawDeals) -> None:
        if self._room > 0 and len(raw.deals):
            keep = np.arange(len(raw.deals)) < self._room
            keep[[problem.deal for problem in raw.deal_problems]] = False
            self._deals += [raw.only(keep)] if keep.any() else []
        self._room -= len(raw.deals)

    def question(self) -> None:
        """Give each setting and each note its doubt, or else a warning, once all is read."""
        as_read = self._money(self._deals) if self.settings else None
        for unread in self.settings:
            assert as_read
            changes = (self._change(as_read, each, unread.is_hint) for each in unread.readings)
            if change := next(filter(None, changes), None):
                cause = f"{unread.cause}, and {change}"
                self._reading.warn(unread.file, unread.line, cause, unread.fix, unread.code)
            elif not unread.is_hint:
                cause = unread.cause + (", but no money depends on it" if unread.readings else "")
                self._reading.warn(unread.file, unread.line, cause, unread.fix, "idle-setting")
        for note in self.notes:
            question_note(self._reading, note)

    def _change(self, as_read: _Money, setting: Setting, is_hint: bool) -> str | None:
        """What the setting would do to the money, in words."""
        if is_hint and setting.name == "game" and self.game_is_named:
            return None
        tried = self._money([_under(raw, setting, is_hint) for raw in self._deals])
        seats = [seat for seat in as_read.nets if seat in tried.nets]
        words = f"{setting.name} {setting.text} would"
        if player := next((s[1] for s in seats if as_read.nets[s] != tried.nets[s]), None):
            before, after = (
                amount_text(sum(money.nets[s] for s in seats if s[1] == player), signed=True)
                for money in (as_read, tried)
            )
            if self._room < 0 or before == after:
                return f"{words} change what {player} wins or loses"
            return f"{words} give {player} {after} and not {before}"
        if tried.has_unused_stake and not as_read.has_unused_stake:
            return f"{words} change every result, once its game is named"
        if self._room < 0 and not is_hint and tried.rules != as_read.rules:
            return f"{words} change the rules of the deals"
        return None

    def _money(self, deals: list[RawDeals]) -> _Money:
        aside = self._reading.aside()
        batches = [batch for raw in deals for batch in build(aside, raw).batches]
        nets: dict[tuple[int, str], int] = {}
        for outcome in (outcome for batch in batches for outcome in score(batch).outcomes):
            numbers = outcome.deals.deals["number"][outcome.deals.deal_of].tolist()
            seats = zip(numbers, outcome.deals.seats.arrow("player").to_pylist(), strict=True)
            nets.update(zip(seats, outcome.net.tolist(), strict=True))
        rules = {each for batch in batches for each in batch.rules}
        return _Money(nets, rules, any(each.code == "unused-stake" for each in aside.problems))


def _under(raw: RawDeals, setting: Setting, gives_way: bool) -> RawDeals:
    if setting.name == "game":
        place = registry.NAMES.index(registry.parse_game(setting.text))
        games = Words(np.full(len(raw.deals), place), registry.NAMES)
        return replace(raw, deals=replace(raw.deals, deals=raw.deals.deals.replace(game=games)))
    settings = [(setting, *own) if gives_way else (*own, setting) for own in raw.settings]
    return replace(raw, settings=settings)
