"""Deals whose identity and players are known, and whose cells are still text.

The notebook reader and the table readers both end here, so a cell is read in one way only.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from scorepad.parsers.cells.amounts import Amounts
from scorepad.parsers.cells.dates import read_dates
from scorepad.parsers.cells.entries import read_payment, split_payments
from scorepad.parsers.options import Origin, Reading
from scorepad.schemas import arrays
from scorepad.schemas.arrays import Array, Words
from scorepad.schemas.deals import DEALS, ROUNDS, SEATS, Deals, Payment, to_date
from scorepad.schemas.errors import InvalidValue
from scorepad.schemas.frame import Frame
from scorepad.schemas.names import player_key
from scorepad.schemas.problems import DealProblem, Problem
from scorepad.schemas.rules import STAKES, Game

ROUND_COLUMNS = tuple(f"round{number}" for number in range(1, ROUNDS + 1))
AMOUNT_COLUMNS = ("result", "put_in", "stack", "buy_in", "rebuy", "cash_out")


class Setting(NamedTuple):
    """A rule key or a rule set, as the file gives it."""

    name: str
    text: str
    line: int = 0
    """0 where it stands on the deal's own rows."""
    bad: InvalidValue | None = None


class DealCells(NamedTuple):
    """A cell that belongs to the whole deal, with the line on which it stands."""

    texts: pa.Array
    lines: Array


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

    def deal_problems(self, lines: Array) -> list[DealProblem]:
        rows = np.flatnonzero(np.isin(self.dates.codes, list(self.bad_dates))).tolist()
        return [
            DealProblem.of(row, lines[row], self.bad_dates[self.dates.codes[row]]) for row in rows
        ]


def read_places(reading: Reading, origin: Origin, sessions: Words, dates: Words) -> Places:
    """A session is named by its own name, else by its date, else by the file."""
    days, bad = read_dates(dates.words, origin, reading.options.date_order)
    unnamed = [str(to_date(day) or origin.session) for day in days]
    named = sessions.spread([bool(name) for name in sessions.words], bool)
    if not named.all():
        codes = np.where(named, sessions.codes, len(sessions.words) + dates.codes)
        sessions = Words(codes, sessions.words + unnamed)
    return Places(sessions.mapped(reading.sessions), dates.spread(days, np.int32), dates, bad)


def skeleton(
    reading: Reading, origin: Origin, places: Places, deals: dict[str, object], **seats: object
) -> Deals:
    """Deal tables that hold who played when, and nothing yet of the play."""
    count, players = len(places.days), seats.pop("player")
    assert isinstance(players, Words)
    reading.deals_read += count
    return Deals(
        Frame(
            DEALS,
            count,
            number=np.arange(reading.deals_read - count, reading.deals_read),
            file=Words.constant(origin.file, count),
            session=places.sessions,
            date=places.days,
            **deals,
        ),
        Frame(SEATS, len(players.codes), player=players.mapped(reading.players), **seats),
    )


class PaidLine(NamedTuple):
    text: str
    line: int
    game: int


@dataclass
class RawDeals:
    origin: Origin
    deals: Deals = field(default_factory=lambda: Deals(Frame(DEALS, 0), Frame(SEATS, 0)))
    """Their `rules` column counts into `settings`."""
    cells: dict[str, pa.Array] = field(default_factory=dict)
    deal_cells: dict[str, DealCells] = field(default_factory=dict)
    settings: list[tuple[Setting, ...]] = field(default_factory=list)
    deal_problems: list[DealProblem] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    """Problems that belong to no deal."""
    payments: list[Payment] = field(default_factory=list)
    ignored: tuple[str, ...] = ()
    """The headers of the columns that were not read."""
    amounts: Amounts | None = None

    @property
    def has_results(self) -> bool:
        results = (self.cells[name] for name in ("result", "buy_in") if name in self.cells)
        return any(len(arrays.string_buffers(cells)[1]) for cells in results)

    def finish(
        self, reading: Reading, paid: list[PaidLine], places: Places
    ) -> Iterator["RawDeals"]:
        """Read the payments, which stand at `places`, and hand on the deals in batches."""
        stakes = [s.text for each in self.settings for s in each if s.name in STAKES]
        texts = [cells for name, cells in self.cells.items() if name in AMOUNT_COLUMNS]
        texts += [cell.texts for cell in self.deal_cells.values()]
        texts.append(arrays.strings(stakes + [line.text for line in paid]))
        self.amounts = Amounts(self.origin, reading.options.decimal_mark, texts)
        for row, line in enumerate(paid):
            for text in split_payments(line.text):
                try:
                    self.payments.append(self._payment(reading, text, line, places, row))
                except InvalidValue as bad:
                    self.problems.append(
                        Problem("error", self.origin.file, line.line, bad.cause, bad.fix)
                    )
        yield from self._batches(reading.options.batch_rows)

    def _payment(
        self, reading: Reading, text: str, paid: PaidLine, at: Places, row: int
    ) -> Payment:
        assert self.amounts
        if bad := at.bad_dates.get(at.dates.codes[row]):
            raise bad
        *names, written = read_payment(text, reading.players)
        amount = self.amounts.one(written, paid.line, self.problems)
        if amount <= 0:
            raise InvalidValue("a payment must be above zero", "name the payer first, with no sign")
        payer, payee = map(reading.players, names)
        if player_key(payer) == player_key(payee) or not (payer and payee):
            raise InvalidValue("a payment needs two different players", "check the names")
        place = at.sessions.at(row), int(at.days[row]), Game(paid.game)
        return Payment(*place, payer, payee, amount, self.origin.file, paid.line)

    def _batches(self, rows: int) -> Iterator["RawDeals"]:
        deals = self.deals
        if len(deals.seats) <= 1.5 * rows:
            yield self
            return
        edges = [*np.flatnonzero(np.diff(deals.starts // rows, prepend=-1)).tolist(), len(deals)]
        deal_problems: list[list[DealProblem]] = [[] for _ in edges]
        for problem in self.deal_problems:
            part = int(np.searchsorted(edges, problem.deal, "right")) - 1
            deal_problems[part].append(problem._replace(deal=problem.deal - edges[part]))
        for part, first in enumerate(edges[:-1]):
            own = slice(first, edges[part + 1])
            seats = slice(deals.starts[first], deals.seats_of(own.stop - 1).stop)
            yield replace(
                self,
                deals=Deals(deals.deals.part(own), deals.seats.part(seats)),
                cells={name: cells[seats] for name, cells in self.cells.items()},
                deal_cells={
                    n: DealCells(s.texts[own], s.lines[own]) for n, s in self.deal_cells.items()
                },
                deal_problems=deal_problems[part],
                problems=[] if part else self.problems,
                payments=[] if part else self.payments,
            )
