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
from dataclasses import dataclass, field

import numpy as np

from scorepad.cells.amounts import AmountReader
from scorepad.cells.backup_entries import Merge
from scorepad.cells.dates import DateReader
from scorepad.cells.players import PlayerIds
from scorepad.cells.times import DAY, LONGEST_PAUSE
from scorepad.games import fingerprints
from scorepad.parsers.account import Account
from scorepad.parsers.deals.build import ParsedBatch, build
from scorepad.parsers.formats.sources import Source
from scorepad.parsers.options import Reading, ReadOptions
from scorepad.parsers.read import read_source
from scorepad.pipeline.spool import Spool
from scorepad.schemas import arrays
from scorepad.schemas.arrays import Array, Words
from scorepad.schemas.deals import NO_TIME, to_date
from scorepad.schemas.errors import UnreadableFile
from scorepad.schemas.frame import Frame
from scorepad.schemas.names import Roster, printable, session_key
from scorepad.schemas.problems import Problem


@dataclass
class RunPlayers:
    """Who is who, by all the files of a run."""

    roster: Roster = field(default_factory=Roster)
    ids: PlayerIds = field(default_factory=PlayerIds)
    listed: set[str] = field(default_factory=set)
    """The names on `players:` lines, none of which is a slip for another."""
    merges: list[tuple[Merge, str, int]] = field(default_factory=list)
    """Those that a backup carries, each with its file and line."""


class Intake:
    """`progress` is told of each batch's number of deals, and of a negative one for a restart."""

    def __init__(self, options: ReadOptions, spool: Spool, progress: Callable[[int], None]) -> None:
        self._options, self._spool, self._progress = options, spool, progress
        self._sessions, self._deals_read = Roster(session_key), 0
        self._identities: list[Array] = []
        self._allowed: dict[str, frozenset[str]] = {}
        self.players = RunPlayers()
        self.accounts: list[list[Account]] = []
        """For each file that was read, in order."""
        self.has_ledger = False
        self.renames_used: set[str] = set()
        self.default_sessions: dict[str, str] = {}
        """For each file and sheet, the session of a deal that has neither a session nor a date."""
        self.currencies: dict[str, tuple[str, int]] = {}
        """Each that was named, with the file and the line where it first was."""
        self.currencies_of_files: list[dict[str, tuple[str, int]]] = []

    def allowed(self, file: str) -> frozenset[str]:
        """The doubts about a file or a sheet that the options or the file itself answer."""
        return self._allowed.get(file, self._options.allowed)

    def repeated_identities(self) -> Array:
        """Those that more than one deal of the run has."""
        return _repeated(self._identities)

    def read(self, source: Source) -> None:
        """Put a file's batches in the spool, and last one with its problems and accounts."""
        reading, roster = self._reading(source.name), self.players.roster
        batches, players, sessions = len(self._spool), len(roster), len(self._sessions)

        def forget_the_file() -> None:
            self._spool.cut(batches)
            roster.cut(players)
            self._sessions.cut(sessions)

        try:
            while (identities := self._attempt(source, reading)) is None:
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
            self._learn_from(reading)
            self._identities += identities
            problems = reading.problems
        self.renames_used |= reading.renames_used
        last = ParsedBatch(source.name, problems=problems, accounts=reading.accounts)
        self._spool.append(last._replace(source=len(self.accounts)))
        self.accounts.append(reading.accounts)
        self.currencies_of_files.append(reading.amounts.currencies)

    def _learn_from(self, reading: Reading) -> None:
        """Keep what a file that was read whole tells of the run."""
        self._deals_read = reading.deals_read
        self.players.ids = reading.ids
        self.players.listed |= reading.listed_players
        self.players.merges += reading.merges
        self.has_ledger |= reading.has_ledger
        self.currencies = reading.amounts.currencies | self.currencies
        for account in reading.accounts:
            self.default_sessions[account.file] = account.session
            if reading.allowed:
                self._allowed[account.file] = self._options.allowed | reading.allowed

    def _reading(self, file: str, earlier: Reading | None = None) -> Reading:
        """A fresh start, which knows what an earlier reading of the file found out."""
        options = self._options
        reading = Reading(
            options,
            self.players.roster,
            self._sessions,
            self.players.ids.for_next_file(),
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

    def _attempt(self, source: Source, reading: Reading) -> list[Array] | None:
        """The identities of the file's deals, or None if it must be read again."""
        identities, places = [], []
        with closing(read_source(reading, source)) as batches:
            for count, raw in enumerate(batches, 1):
                deals = raw.batch.deals
                place = fingerprints.place(deals)
                identities.append(fingerprints.identity(deals, place))
                places += [place, _places_on_the_day_before(deals, self._options.day_starts)]
                # An early look spares reading most of a shuffled file in vain.
                if count in (2, 16, 128) and _finds_rows_scattered(reading, places):
                    return None
                self._spool.append(build(reading, raw)._replace(source=len(self.accounts)))
                self._progress(len(raw.batch))
        readers = reading.dates, reading.amounts, reading.ids
        if _finds_rows_scattered(reading, places) or any(each.guessed_wrongly for each in readers):
            return None
        return identities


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
    days, seconds = np.divmod(deals["time"] - day_starts, DAY)
    is_early = (deals["time"] != NO_TIME) & (days == deals["date"]) & (seconds < LONGEST_PAUSE)
    early = deals.take(np.flatnonzero(is_early))
    day_before = early["date"] - 1
    names = [
        str(to_date(day)) if name == str(to_date(day + 1)) else name
        for name, day in zip(early.arrow("session").to_pylist(), day_before.tolist(), strict=True)
    ]
    sessions = Words.of(arrays.strings(names))
    return fingerprints.place(early.replace(date=day_before, session=sessions))


def _repeated(hashes: list[Array]) -> Array:
    every = np.concatenate([np.zeros(0, np.uint64), *hashes])
    every.sort()
    return every[1:][every[1:] == every[:-1]]


def read_alone(source: Source, options: ReadOptions) -> tuple[list[ParsedBatch], frozenset[str]]:
    """One file's batches, not scored, and the doubts that are answered for it."""
    with closing(Spool()) as spool:
        intake = Intake(options, spool, lambda deals: None)
        intake.read(source)
        return list(spool.drain()), intake.allowed(printable(source.name))
