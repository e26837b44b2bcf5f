"""Reads every file of a run into a spool. Only this module knows that one may be read twice.

A file is read batch by batch, and what comes late in it can overturn what was made of its start:

- a deal's rows turn out to be scattered, so the rows must be gathered before they are grouped;
- a late date shows whether the day or the month comes first;
- a late amount shows that a mark which was taken for thousands marks decimals.

Then what was read of the file is dropped, and it is read again with that known. Nothing is scored
until all is read, so whoever takes the batches sees each deal once.
"""

from collections.abc import Callable

import numpy as np

from scorepad.games import fingerprints
from scorepad.parsers.cells.amounts import AmountReader
from scorepad.parsers.cells.dates import DateReader
from scorepad.parsers.deals.build import build
from scorepad.parsers.deals.raw import RawDeals
from scorepad.parsers.deals.settings import settings_named
from scorepad.parsers.formats.sources import Source
from scorepad.parsers.options import Origin, Reading, ReadOptions, WholeFileNeeded
from scorepad.parsers.read import read_source
from scorepad.schemas.arrays import Array
from scorepad.schemas.errors import UnreadableFile
from scorepad.schemas.names import Roster, session_key
from scorepad.schemas.problems import Problem
from scorepad.spool import Parsed, Spool


class Intake:
    """`progress` is told of each batch's number of deals, and of a negative one for a restart."""

    def __init__(self, options: ReadOptions, spool: Spool, progress: Callable[[int], None]) -> None:
        self._options, self._spool, self._progress = options, spool, progress
        self._players, self._sessions, self._deals_read = Roster(), Roster(session_key), 0
        self._identities: list[Array] = []

    def repeated_identities(self) -> Array:
        """Those that more than one deal of the run has."""
        return _repeated(self._identities)

    def read(self, index: int, source: Source) -> None:
        start, reading = len(self._spool), self._reading(source)
        try:
            while (identities := self._attempt(index, source, reading)) is None:
                self._spool.cut(start)
                self._progress(self._deals_read - reading.deals_read)
                reading = self._reading(source, reading)
        except UnreadableFile as error:
            # Nothing of a refused file may count.
            self._spool.cut(start)
            self._keep_problems(index, source, reading, [Problem.unreadable(error)])
            return
        self._keep_problems(index, source, reading, reading.amounts.warnings())
        self._players, self._sessions = reading.players, reading.sessions
        self._deals_read = reading.deals_read
        self._identities += identities

    def _reading(self, source: Source, earlier: Reading | None = None) -> Reading:
        """A fresh start, which knows what an earlier reading of the file found out."""
        reading = Reading(
            self._options,
            self._players.copy(),
            self._sessions.copy(),
            DateReader(self._options.date_order),
            AmountReader(source.name, self._options.decimal_mark),
            self._deals_read,
        )
        if earlier:
            reading.dates.orders_shown = earlier.dates.orders_shown
            reading.amounts.decimal_marks = earlier.amounts.decimal_marks
            reading.whole_files = earlier.whole_files
        return reading

    def _attempt(self, index: int, source: Source, reading: Reading) -> list[Array] | None:
        """The identities of the file's deals, or None if it must be read again."""
        identities = []
        try:
            for raw in read_source(reading, source):
                identities.append(fingerprints.identity(raw.deals.deals))
                self._keep(index, reading, raw)
                self._progress(len(raw.deals))
            if not reading.whole_files and len(_repeated(identities)):
                raise WholeFileNeeded
        except WholeFileNeeded:
            reading.whole_files = True
            return None
        if reading.dates.guessed_wrongly or reading.amounts.guessed_wrongly:
            return None
        return identities

    def _keep_problems(
        self, index: int, source: Source, reading: Reading, problems: list[Problem]
    ) -> None:
        if problems:
            self._keep(index, reading, RawDeals(Origin(source.name, ""), problems=problems))

    def _keep(self, index: int, reading: Reading, raw: RawDeals) -> None:
        built, games = build(reading, raw), raw.deals.deals.words("game")
        self._spool.append(
            Parsed(
                source=index,
                file=raw.origin.file,
                batches=built.batches,
                deal_problems=built.deal_problems,
                problems=built.problems,
                payments=raw.payments,
                games={games.words[code] for code in np.flatnonzero(np.bincount(games.codes))},
                settings=settings_named(raw),
                ignored=raw.ignored,
                has_results=raw.has_results,
            )
        )


def _repeated(identities: list[Array]) -> Array:
    every = np.concatenate([np.zeros(0, np.uint64), *identities])
    every.sort()
    return np.unique(every[1:][every[1:] == every[:-1]])
