"""Which deals an audit is asked about. The others are still there to be duplicated."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

import numpy as np

from scorepad.cells.dates import day_named
from scorepad.schemas.arrays import Array, Mask, among_sorted
from scorepad.schemas.deals import EPOCH, NO_DATE, Deals
from scorepad.schemas.errors import ScorepadError, quoted, suggest
from scorepad.schemas.frame import Frame
from scorepad.schemas.names import player_key, session_key
from scorepad.schemas.problems import NO_DEAL, Problem


class Scope(NamedTuple):
    """The filters of `stats`. The players choose only whose rows are shown."""

    game: str = ""
    players: tuple[str, ...] = ()
    sessions: tuple[str, ...] = ()
    since: date | None = None
    until: date | None = None
    outside: Array | None = None
    """The sorted numbers of the deals that the filters leave out, where a database has said so."""

    @property
    def is_narrowed(self) -> bool:
        has_filter = self.game or self.players or self.sessions or self.since or self.until
        return bool(has_filter) or self.outside is not None

    def _is_outside(self, numbers: Array) -> Mask:
        if self.outside is None or not len(self.outside):
            return np.zeros(len(numbers), bool)
        return among_sorted(numbers, self.outside)

    def deals(self, batch: Deals) -> Mask:
        chosen = self._at_any_time(batch) & ~self._is_outside(batch.deals["number"])
        if self.since or self.until:
            days = days_of(batch.deals)
            chosen &= days >= ((self.since or date.min) - EPOCH).days
            chosen &= days <= ((self.until or date.max) - EPOCH).days
        return chosen

    def undated_left_out(self, batch: Deals) -> int:
        if not (self.since or self.until):
            return 0
        return int((self._at_any_time(batch) & (days_of(batch.deals) == NO_DATE)).sum())

    def _at_any_time(self, batch: Deals) -> Mask:
        chosen = np.full(len(batch), self.game in ("", batch.game))
        if self.sessions:
            sessions = batch.deals.words("session")
            chosen &= sessions.spread(list(map(self._has_session, sessions.words)), bool)
        return chosen

    def _has_session(self, name: str) -> bool:
        return not self.sessions or session_key(name) in map(session_key, self.sessions)

    def has_player(self, name: str) -> bool:
        return not self.players or player_key(name) in map(player_key, self.players)

    def with_its_players(self, batch: Deals) -> Mask:
        """The deals in which one of the players sat."""
        if not self.players:
            return np.ones(len(batch), bool)
        names = batch.seats.words("player")
        return batch.any_seat(names.spread(list(map(self.has_player, names.words)), bool))

    def shown(self, batch: Deals) -> Mask:
        """The chosen deals in which one of the players sat."""
        return self.deals(batch) & self.with_its_players(batch)

    def has_problem(self, problem: Problem) -> bool:
        """A problem is kept wherever it is not known to lie outside."""
        if problem.number == NO_DEAL or not self.is_narrowed:
            return True
        day = problem.date or day_named(problem.session or "")
        return (
            not self._is_outside(np.array([problem.number]))[0]
            and (not self.game or problem.game in (self.game, None))
            and self._has_session(problem.session or "")
            and (not day or (self.since or date.min) <= day <= (self.until or date.max))
        )

    def check_names(self, batches: Sequence[Deals]) -> None:
        """A mistyped name must not pass for a clean audit. A database has checked its own."""
        if self.outside is not None or not (self.players or self.sessions):
            return
        for noun, asked, tables, key in (
            ("player", self.players, [batch.seats for batch in batches], player_key),
            ("session", self.sessions, [batch.deals for batch in batches], session_key),
        ):
            known = {name for table in tables for name in table.words(noun).words}
            for name in asked:
                if key(name) not in map(key, known):
                    fix = suggest(name, sorted(known), "check the name")
                    raise ScorepadError(f"there is no {noun} {quoted(name)}; {fix}")


def days_of(deals: Frame) -> Array:
    """Each deal's date, or else the date that its session's name is."""
    sessions = deals.words("session")
    named = [(day - EPOCH).days if (day := day_named(n)) else NO_DATE for n in sessions.words]
    return np.where(deals["date"] == NO_DATE, sessions.spread(named, np.int32), deals["date"])
