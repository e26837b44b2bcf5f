"""A notebook's deals as columns of text.

Making columns takes about as long for one deal as for a hundred. So that is a step of its own,
which the deals of many small notebooks can take together.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from scorepad.games import registry
from scorepad.parsers.cells.batch import DealCells
from scorepad.parsers.deals.payments import PaidLine, add_payments
from scorepad.parsers.deals.raw import RawDeals, Setting, read_places, unread_deals
from scorepad.parsers.deals.vocabulary import DEAL_COLUMNS
from scorepad.parsers.notebook.deals import Line, TypedDeal
from scorepad.parsers.notebook.settings import Standing
from scorepad.parsers.options import Reading
from scorepad.schemas import arrays
from scorepad.schemas.arrays import Words


class _Setup(NamedTuple):
    """Where and under which rules some deals were played."""

    file: str
    session: str
    day: int
    table: str
    rules: tuple[Setting, ...]


class TypedBatch(NamedTuple):
    """Some deals of one notebook, whose names and places have been read."""

    deals: Sequence[TypedDeal]
    setups: list[_Setup]
    codes: list[int]
    """Each deal's place among `setups`."""
    rest: RawDeals
    """It has no deals, but the settings and the payments that stand among them."""

    @property
    def columns(self) -> tuple[frozenset[str], frozenset[str]]:
        """Those that its seats have, and those that its deals have."""
        return (
            frozenset(name for deal in self.deals for seat in deal.seats for name in seat.cells),
            frozenset(key for deal in self.deals for key in deal.lines),
        )


def typed_batch(
    reading: Reading,
    file: int,
    deals: Sequence[TypedDeal],
    paid: Sequence[tuple[PaidLine, Standing]],
) -> TypedBatch:
    """Read all that depends on the file, or on the names that were met before."""
    standings = [deal.standing for deal in deals if deal.standing]
    distinct = {id(each): each for each in [*standings, *(at for _, at in paid)]}
    index = {key: code for code, key in enumerate(distinct)}
    codes = [index[id(each)] for each in standings]
    sessions, dates = (
        Words(np.arange(len(index)), [each.place[part] for each in distinct.values()])
        for part in range(2)
    )
    places, name = read_places(reading, file, sessions, dates), reading.accounts[file].file
    setups = [
        _Setup(name, places.sessions.at(n), places.days[n], reading.sessions(at.place[2]), at.rules)
        for n, at in enumerate(distinct.values())
    ]
    for player in dict.fromkeys(seat.name for deal in deals for seat in deal.seats):
        reading.players(player)
    for deal, standing, code in zip(deals, standings, codes, strict=True):
        if bad := places.bad_dates.get(code):
            deal.spoil(standing.date_line, bad)

    rest = RawDeals(file, settings=[each.rules for each in setups])
    if paid:
        paid_codes = np.array([index[id(at)] for _, at in paid], np.int32)
        add_payments(reading, rest, [line for line, _ in paid], places.select(paid_codes))
    return TypedBatch(deals, setups, codes, rest)


def as_raw_deals(reading: Reading, batches: Sequence[TypedBatch]) -> RawDeals:
    """The deals of some batches that have the same columns."""
    deals = [deal for batch in batches for deal in batch.deals]
    seats = [seat for deal in deals for seat in deal.seats]
    setups, numbered = list[_Setup](), list[int]()
    for each in batches:
        numbered += [len(setups) + code for code in each.codes]
        setups += each.setups
    codes = np.array(numbered, np.int32)
    sizes = np.array([len(deal.seats) for deal in deals], np.int32)
    games = np.array([registry.NAMES.index(deal.game) for deal in deals], np.int32)
    batch = unread_deals(
        reading,
        Words(codes, [each.session for each in setups]).mapped(str),
        np.array([each.day for each in setups], np.int32)[codes],
        {
            "file": Words(codes, [each.file for each in setups]).mapped(str),
            "line": np.array([deal.line for deal in deals]),
            "result_line": _deal_cells(deals, "result").lines,
            "game": Words(games, registry.NAMES),
            "table": Words(codes, [each.table for each in setups]).mapped(str),
            "deal": arrays.strings([deal.label for deal in deals]),
            "size": sizes,
            "rules": codes,
        },
        player=Words.of(arrays.strings([seat.name for seat in seats])),
        seat=arrays.ranges(np.ones_like(sizes), sizes),
        line=np.array([seat.line for seat in seats]),
    )
    file, (of_seats, of_deals) = batches[0].rest.file, batches[0].columns
    if reading.options.keep_roles:
        numbers = batch.deals["number"].repeat([len(deal.line_numbers) for deal in deals])
        reading.mark(file, [n for deal in deals for n in deal.line_numbers], "deal", deals=numbers)
    return RawDeals(
        file,
        batch,
        {n: arrays.strings([seat.cells.get(n, "") for seat in seats]) for n in sorted(of_seats)},
        {key: _deal_cells(deals, key) for key in DEAL_COLUMNS if key in of_deals},
        [each.rules for each in setups],
        [deal.problems[0]._replace(deal=n) for n, deal in enumerate(deals) if deal.problems],
        [payment for each in batches for payment in each.rest.payments],
    )


def _deal_cells(deals: Sequence[TypedDeal], key: str) -> DealCells:
    missing = Line("", 0)
    lines = [deal.lines.get(key, missing) for deal in deals]
    texts = arrays.strings([line.text for line in lines])
    return DealCells(texts, np.array([line.number for line in lines], int))
