"""Problems of whole nights: one that midnight parts in two, and one that counts twice."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from scorepad.cells.dates import day_named
from scorepad.games.registry import NO_GAME
from scorepad.parsers.deals.build import ParsedBatch
from scorepad.schemas import hashing
from scorepad.schemas.arrays import Array
from scorepad.schemas.deals import NO_TIME, Deals, to_date
from scorepad.schemas.errors import listed_briefly
from scorepad.schemas.names import session_key
from scorepad.schemas.problems import Problem
from scorepad.scoring.outcome import ScoredDeals

COUNTS_TWICE = "counts-twice"
"""The code of the doubt that a night comes both as a ledger and as deals."""
_SAME_SITTING = 3 * 3600
"""Deals that are closer in time than this were played at one sitting."""


def night_hashes(batch: Deals) -> Array:
    """For each deal, a number that stands for its session and date."""
    return hashing.combine(hashing.of_words(batch.deals.words("session")), batch.deals["date"])


@dataclass
class _NightSpan:
    """Where a night begins, who played, and from when to when."""

    file: str
    line: int
    session: str
    players: set[str] = field(default_factory=set)
    games: set[str] = field(default_factory=set)
    first_time: int = 2**62
    last_time: int = NO_TIME


class NightCheck:
    """Without a ledger in the run, only deals with times need looking at."""

    def __init__(self, has_ledger: bool) -> None:
        self._has_ledger = has_ledger
        self._timed: dict[tuple[str, str, int], _NightSpan] = {}
        """By file, the session's own name if it has one, and date."""
        self._played: dict[object, _NightSpan] = {}
        self._ledgers: dict[object, _NightSpan] = {}
        """These two go by the date, or by the session's name where there is none."""

    def add(self, parsed: ParsedBatch, scored: ScoredDeals) -> None:
        for outcome in scored.outcomes:
            if self._has_ledger or outcome.batch.deals.has("time"):
                self._add_deals(parsed.file, outcome.batch)

    def _add_deals(self, file: str, batch: Deals) -> None:
        is_ledger = batch.is_ledger()
        keys = np.stack([is_ledger, batch.deals["session"], batch.deals["date"]])
        order = np.lexsort(keys)
        for deals in np.split(order, np.flatnonzero(np.diff(keys[:, order]).any(axis=0)) + 1):
            self._add_night(file, batch, deals, bool(is_ledger[deals[0]]))

    def _add_night(self, file: str, batch: Deals, deals: Array, is_ledger: bool) -> None:
        table, first = batch.deals, deals[0]
        session, day = table.text("session", first), int(table["date"][first])

        def night_in(nights: dict[Any, _NightSpan], key: object) -> _NightSpan:
            return nights.setdefault(key, _NightSpan(file, int(table["line"][first]), session))

        times = table["time"][deals]
        if len(times := times[times != NO_TIME]) and not is_ledger:
            own_name = "" if session == str(to_date(day)) else session
            night = night_in(self._timed, (file, own_name, day))
            night.first_time = min(night.first_time, int(times.min()))
            night.last_time = max(night.last_time, int(times.max()))
        if self._has_ledger:
            key = to_date(day) or day_named(session) or session_key(session)
            night = night_in(self._ledgers if is_ledger else self._played, key)
            night.games.add(batch.game)
            players = batch.seats.words("player").select(batch.seat_rows(deals))
            night.players.update(players.in_use())

    def problems(self) -> Iterator[Problem]:
        told = set()
        for (file, name, day), night in self._timed.items():
            before = self._timed.get((file, name, day - 1))
            if before and night.first_time - before.last_time < _SAME_SITTING and file not in told:
                told.add(file)
                session = f"the session {name}" if name else f"the night of {to_date(day - 1)}"
                cause = f"{session} goes on into {to_date(day)}, and so counts as two sessions"
                fix = "to keep a night whole, pass --day-starts 06:00"
                yield Problem("warning", file, night.line, cause, fix, "two-days")
        for key, ledger in self._ledgers.items():
            played = self._played.get(key)
            if not played or _are_of_different_games(played, ledger):
                continue
            if len(both := sorted(played.players & ledger.players)) >= 2:
                cause = (
                    f"{ledger.session} comes as a ledger here and as deals at {played.file}:"
                    f"{played.line}, so the night of {listed_briefly(both, 4)} counts twice "
                    "if they are the same game"
                )
                fix = "leave one out, and let 'scorepad audit' compare them"
                yield Problem("warning", ledger.file, ledger.line, cause, fix, COUNTS_TWICE)


def _are_of_different_games(one: _NightSpan, other: _NightSpan) -> bool:
    """A result that names no game may be of any."""
    return NO_GAME not in one.games | other.games and not one.games & other.games
