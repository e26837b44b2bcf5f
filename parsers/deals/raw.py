"""Deals whose identity and players are known, and whose cells are still text.

The notebook reader and the table readers both end here, so a cell is read in one way only.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from scorepad.cells.batch import DealCells
from scorepad.cells.dates import lacks_year
from scorepad.parsers.options import Reading
from scorepad.schemas import arrays
from scorepad.schemas.arrays import Array, Mask, Words
from scorepad.schemas.deals import DEALS, NO_DATE, SEATS, Deals, Payment, to_date
from scorepad.schemas.errors import InvalidValue
from scorepad.schemas.frame import Frame
from scorepad.schemas.problems import DealProblem


class Setting(NamedTuple):
    """A rule key or a rule set, as the file gives it."""

    name: str
    text: str
    line: int = 0
    """0 where it stands on the deal's own rows."""
    bad: InvalidValue | None = None


class Places(NamedTuple):
    """Sessions and dates, read."""

    sessions: Words
    days: Array
    dates: Words
    bad_dates: Mapping[int, InvalidValue]
    """By the code in `dates`."""

    def select(self, rows: Array) -> "Places":
        return Places(
            self.sessions.select(rows), self.days[rows], self.dates.select(rows), self.bad_dates
        )

    def problems(self, lines: Array) -> list[DealProblem]:
        rows = np.flatnonzero(np.isin(self.dates.codes, list(self.bad_dates))).tolist()
        return [DealProblem.of(r, lines[r], self.bad_dates[self.dates.codes[r]]) for r in rows]


def read_places(reading: Reading, files: Array | int, sessions: Words, dates: Words) -> Places:
    """A session is named by its own name, else by its date, else by the file.

    A date without a year is no date. It becomes part of the name, which keeps its night apart.
    """
    days, bad = reading.dates.read(dates.words)
    yearless = [
        text if day == NO_DATE and lacks_year(text) else ""
        for text, day in zip(dates.words, days, strict=True)
    ]
    if any(yearless) or not all(sessions.words):
        sizes = len(reading.accounts), len(sessions.words), len(days)
        keys = np.ravel_multi_index((files, sessions.codes, dates.codes), sizes)
        distinct, codes = np.unique(keys, return_inverse=True)
        names = []
        for file, session, date in zip(*np.unravel_index(distinct, sizes), strict=True):
            name = f"{sessions.words[session]} {yearless[date]}".strip()
            names.append(name or str(to_date(days[date]) or reading.accounts[file].session))
        sessions = Words(codes, names)
    return Places(sessions.mapped(reading.sessions), dates.spread(days, np.int32), dates, bad)


def unread_deals(
    reading: Reading,
    sessions: Words,
    days: Array,
    deals: dict[str, object],
    player: Words,
    **seats: object,
) -> Deals:
    """Deal tables that hold who played when, and nothing yet of the play."""
    count = len(days)
    reading.deals_read += count
    return Deals(
        Frame(
            DEALS,
            count,
            number=np.arange(reading.deals_read - count, reading.deals_read),
            session=sessions,
            date=days,
            **deals,
        ),
        Frame(SEATS, len(player.codes), player=player.mapped(reading.players), **seats),
    )


@dataclass
class RawDeals:
    """A batch of deals of any games, with all else that was found among them."""

    file: int
    """The place among the accounts of the file, the sheet or the dataset that it is from."""
    batch: Deals = field(default_factory=lambda: Deals(Frame(DEALS, 0), Frame(SEATS, 0)))
    """Their `rules` column counts into `settings`."""
    cells: dict[str, pa.Array] = field(default_factory=dict)
    deal_cells: dict[str, DealCells] = field(default_factory=dict)
    settings: list[tuple[Setting, ...]] = field(default_factory=list)
    deal_problems: list[DealProblem] = field(default_factory=list)
    payments: list[Payment] = field(default_factory=list)
    ignored: tuple[str, ...] = ()
    """The headers of the columns that were not read."""
    keys_filled: tuple[str, ...] = ()
    """The rule columns that are filled, though perhaps only for deals of another game."""

    def fills(self, *names: str) -> Mask:
        """The deals that have something in one of these columns."""
        batch, found = self.batch, np.zeros(len(self.batch), bool)
        for name in names:
            if found.all():
                break
            if name in self.cells:
                edges = arrays.string_buffers(self.cells[name])[0]
                found |= edges.take(batch.starts + batch.deals["size"]) > edges.take(batch.starts)
            elif name in self.deal_cells:
                found |= arrays.filled(self.deal_cells[name].texts)
        return found

    def only(self, keep: Mask) -> "RawDeals":
        """Some of the deals with their cells, and none of the problems or payments."""
        some = replace(self, deal_problems=[], payments=[])
        if not keep.all():
            deals = np.flatnonzero(keep)
            seats = self.batch.seat_rows(deals)
            some.batch = self.batch.only(keep)
            some.cells = {name: arrays.take(cells, seats) for name, cells in self.cells.items()}
            some.deal_cells = {name: cells.select(deals) for name, cells in self.deal_cells.items()}
        return some
