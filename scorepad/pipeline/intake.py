"""Reads every file of a run into a spool. A large one may have to be read twice.

A file is read batch by batch, and what comes late in it can overturn what was made of its start:

- a deal's rows turn out to be scattered, so the rows must be gathered before they are grouped;
- a late date shows whether the day or the month comes first;
- a late amount shows that a mark which was taken for thousands marks decimals;
- a late row has an earlier name for a player's id.

Then what was read of the file is dropped, and it is read again with that known. Nothing is scored
until all is read, so whoever takes the batches sees each deal once.
"""

from collections.abc import Callable
from contextlib import closing

import numpy as np

from scorepad.cells.amounts import AmountReader
from scorepad.cells.backup_entries import Merge
from scorepad.cells.dates import DateReader
from scorepad.cells.players import PlayerIds
from scorepad.cells.times import DAY
from scorepad.games import fingerprints
from scorepad.parsers.deals.build import build
from scorepad.parsers.deals.raw import RawDeals
from scorepad.parsers.deals.stakes import unused_stakes
from scorepad.parsers.formats.sources import Source
from scorepad.parsers.options import Reading, ReadOptions
from scorepad.parsers.read import read_source
from scorepad.parsers.tables.timing import LONGEST_PAUSE
from scorepad.pipeline.spool import ParsedBatch, Spool
from scorepad.schemas import arrays
from scorepad.schemas.arrays import Array, Words
from scorepad.schemas.deals import NO_TIME, to_date
from scorepad.schemas.errors import UnreadableFile
from scorepad.schemas.frame import Frame
from scorepad.schemas.names import Roster, session_key
from scorepad.schemas.problems import Problem


class Intake:
    """`progress` is told of each batch's number of deals, and of a negative one for a restart."""

    def __init__(self, options: ReadOptions, spool: Spool, progress: Callable[[int], None]) -> None:
        self._options, self._spool, self._progress = options, spool, progress
        self._players, self._sessions, self._deals_read = Roster(), Roster(session_key), 0
        self._identities: list[Array] = []
        self.ids = PlayerIds()
        self.has_ledger = False
        self.renames_used: set[str] = set()
        self.default_sessions: dict[str, str] = {}
        """For each file and sheet, the session of a deal that has neither a session nor a date."""
        self.listed_players = frozenset[str]()
        self.merges: list[tuple[Merge, str, int]] = []
        self.currencies: dict[str, tuple[str, int]] = {}
        """Each that was named, with the file and the line where it first was."""
        self._allowed: dict[str, frozenset[str]] = {}

    def allowed(self, file: str) -> frozenset[str]:
        """The doubts about a file or a sheet that the options or the file itself answer."""
        return self._allowed.get(file, self._options.allowed)

    def names(self) -> list[str]:
        """Every player's name in the run."""
        return self._players.names()

    def vouched_for(self) -> set[str]:
        """The names that have an id, or stand on a `players:` line."""
        return {self._players(name) for name in (*self.ids.shown.values(), *self.listed_players)}

    def repeated_identities(self) -> Array:
        """Those that more than one deal of the run has."""
        return _repeated(self._identities)

    def read(self, index: int, source: Source) -> None:
        """`index` is the file's place among those of the run."""
        reading = self._reading(source.name)
        batches, players, sessions = len(self._spool), len(self._players), len(self._sessions)

        def forget_the_file() -> None:
            self._spool.cut(batches)
            self._players.cut(players)
            self._sessions.cut(sessions)

        try:
            while (identities := self._attempt(index, source, reading)) is None:
                forget_the_file()
                self._progress(self._deals_read - reading.deals_read)
                reading = self._reading(source.name, reading)
        except UnreadableFile as error:
            # Nothing of a refused file may count.
            forget_the_file()
            for account in reading.accounts:
                account.roles.clear()
            problems = [Problem.unreadable(error)]
        else:
            reading.report_conventions()
            self.ids = reading.ids
            self.has_ledger |= reading.has_ledger
            problems = reading.problems
            self._deals_read = reading.deals_read
            self._identities += identities
            self.merges += reading.merges
            self.currencies = reading.amounts.currencies | self.currencies
            self.listed_players |= reading.listed_players
            self.default_sessions |= {each.file: each.session for each in reading.accounts}
            for account in reading.accounts if reading.allowed else ():
                self._allowed[account.file] = self._options.allowed | reading.allowed
        self.renames_used |= reading.renames_used
        self._spool.append(
            ParsedBatch(index, source.name, problems=problems, accounts=reading.accounts)
        )

    def _reading(self, file: str, earlier: Reading | None = None) -> Reading:
        """A fresh start, which knows what an earlier reading of the file found out."""
        options = self._options
        reading = Reading(
            options,
            self._players,
            self._sessions,
            self.ids.for_next_file(),
            DateReader(options.date_order, options.year),
            AmountReader(file, options.decimal_mark, options.scale),
            self._deals_read,
        )
        if earlier:
            reading.dates.orders_shown = earlier.dates.orders_shown
            reading.amounts.decimal_marks = earlier.amounts.decimal_marks
            reading.ids.earliest = earlier.ids.earliest
            reading.rows_are_scattered = earlier.rows_are_scattered
        return reading

    def _attempt(self, index: int, source: Source, reading: Reading) -> list[Array] | None:
        """The identities of the file's deals, or None if it must be read again."""
        identities, places = [], []
        with closing(read_source(reading, source)) as batches:
            for count, raw in enumerate(batches, 1):
                deals = raw.deals.deals
                place = fingerprints.place(deals)
                identities.append(fingerprints.identity(deals, place))
                places += [place, _places_on_the_day_before(deals, self._options.day_starts)]
                # An early look spares reading most of a shuffled file in vain.
                if count in (2, 16, 128) and _finds_rows_scattered(reading, places):
                    return None
                self._keep(index, reading, raw)
                self._progress(len(raw.deals))
        readers = reading.dates, reading.amounts, reading.ids
        if _finds_rows_scattered(reading, places) or any(each.guessed_wrongly for each in readers):
            return None
        return identities

    def _keep(self, index: int, reading: Reading, raw: RawDeals) -> None:
        self._spool.append(
            ParsedBatch.of(index, reading.accounts[raw.file].file, raw, build(reading, raw))
        )
        reading.problems += unused_stakes(reading, raw)


def _finds_rows_scattered(reading: Reading, places: list[Array]) -> bool:
    """Whether a table that was read in batches has one label in two of them."""
    if reading.was_batched and len(_repeated(places)):
        reading.rows_are_scattered = True
        return True
    return False


def _places_on_the_day_before(deals: Frame, day_starts: int) -> Array:
    """A deal early in the day may be the rest of one that began the day before."""
    if not deals.has("time"):
        return np.zeros(0, np.uint64)
    is_early = (deals["time"] != NO_TIME) & ((deals["time"] - day_starts) // DAY == deals["date"])
    early = deals.take(
        np.flatnonzero(is_early & ((deals["time"] - day_starts) % DAY < LONGEST_PAUSE))
    )
    day_before = early["date"] - 1
    names = [
        str(to_date(day)) if name == str(to_date(day + 1)) else name
        for name, day in zip(early.arrow("session").to_pylist(), day_before.tolist(), strict=True)
    ]
    return fingerprints.place(
        early.replace(date=day_before, session=Words.of(arrays.strings(names)))
    )


def _repeated(hashes: list[Array]) -> Array:
    every = np.concatenate([np.zeros(0, np.uint64), *hashes])
    every.sort()
    return every[1:][every[1:] == every[:-1]]
