"""A notebook's deals as columns of text, and their scores where a doubt depends on the money."""

from collections.abc import Mapping, Sequence
from copy import deepcopy
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from scorepad.cells.batch import DealCells
from scorepad.games import registry
from scorepad.games.scorer import score
from scorepad.parsers.deals.build import build
from scorepad.parsers.deals.payments import PaidLine, add_payments
from scorepad.parsers.deals.raw import RawDeals, read_places, unread_deals
from scorepad.parsers.deals.vocabulary import DEAL_COLUMNS
from scorepad.parsers.notebook.deals import TypedDeal
from scorepad.parsers.notebook.lines import Line
from scorepad.parsers.notebook.notebook import Notebook
from scorepad.parsers.notebook.settings import SettingsInForce
from scorepad.parsers.options import Reading
from scorepad.schemas import arrays
from scorepad.schemas.arrays import Words
from scorepad.schemas.errors import listed_briefly
from scorepad.schemas.money import to_decimal

_MOST_NAMED = 4


def as_raw_deals(
    reading: Reading,
    file: int,
    deals: Sequence[TypedDeal],
    paid: Sequence[tuple[PaidLine, SettingsInForce]],
) -> RawDeals:
    """Some deals and payments. Many share their settings, which are read once for all of them."""
    of_each = [deal.standing for deal in deals] + [at for _, at in paid]
    distinct = {id(standing): standing for standing in of_each}
    index = {key: code for code, key in enumerate(distinct)}
    codes = np.array([index[id(standing)] for standing in of_each], np.int32)
    standings, of_deals, of_payments = [*distinct.values()], *np.split(codes, [len(deals)])

    sessions, dates, tables = (
        Words(np.arange(len(standings)), [each.place[part] for each in standings])
        for part in range(3)
    )
    places = read_places(reading, file, sessions, dates)
    for deal, code in zip(deals, of_deals.tolist(), strict=True):
        if bad := places.bad_dates.get(code):
            deal.spoil(standings[code].date_line, bad)

    seats = [seat for deal in deals for seat in deal.seats]
    sizes = np.array([len(deal.seats) for deal in deals], np.int32)
    games = np.array([registry.NAMES.index(deal.game) for deal in deals], np.int32)
    batch = unread_deals(
        reading,
        places.sessions.select(of_deals),
        places.days[of_deals],
        {
            "file": Words.constant(reading.accounts[file].file, len(deals)),
            "line": np.array([deal.line for deal in deals]),
            "result_line": _deal_cells(deals, "result").lines,
            "game": Words(games, registry.NAMES),
            "table": tables.mapped(reading.sessions).select(of_deals),
            "deal": arrays.strings([deal.label for deal in deals]),
            "size": sizes,
            "rules": of_deals,
            "in_notebook": np.ones(len(deals), bool),
        },
        player=Words.of(arrays.strings([seat.name for seat in seats])),
        seat=arrays.ranges(np.ones_like(sizes), sizes),
        line=np.array([seat.line for seat in seats]),
    )
    if reading.options.keep_roles:
        numbers = batch.deals["number"].repeat([len(deal.line_numbers) for deal in deals])
        reading.mark(file, [n for deal in deals for n in deal.line_numbers], "deal", deals=numbers)

    seat_columns = sorted({name for seat in seats for name in seat.cells})
    deal_columns = {key for deal in deals for key in deal.lines}
    raw = RawDeals(
        file,
        batch,
        {n: arrays.strings([seat.cells.get(n, "") for seat in seats]) for n in seat_columns},
        {key: _deal_cells(deals, key) for key in DEAL_COLUMNS if key in deal_columns},
        [each.rules for each in standings],
        [deal.problems[0]._replace(deal=n) for n, deal in enumerate(deals) if deal.problems],
    )
    add_payments(reading, raw, [line for line, _ in paid], places.select(of_payments))
    return raw


def _deal_cells(deals: Sequence[TypedDeal], key: str) -> DealCells:
    missing = Line("", 0)
    lines = [deal.lines.get(key, missing) for deal in deals]
    texts = arrays.strings([line.text for line in lines])
    return DealCells(texts, np.array([line.number for line in lines], int))


class DealScore(NamedTuple):
    """One deal's result by the players' names, in hundredths."""

    nets: dict[str, int]
    points: dict[str, int]


def on_the_side(reading: Reading) -> Reading:
    """A copy of a reading, which may be used without a trace on the real one."""
    players, sessions, dates = deepcopy((reading.players, reading.sessions, reading.dates))
    aside, options = reading.aside(), reading.options._replace(keep_roles=False)
    return replace(aside, options=options, players=players, sessions=sessions, dates=dates)


def scores_of(book: Notebook, deals: Sequence[TypedDeal]) -> dict[int, DealScore]:
    """The score of each deal that has no error, by the deal's first line."""
    if not deals:
        return {}
    aside, found = on_the_side(book.reading), {}
    for batch in build(aside, as_raw_deals(aside, book.file, deals, [])).batches:
        for outcome in score(batch).outcomes:
            nets, points = outcome.net.tolist(), outcome.points.tolist()
            for deal, line in enumerate(outcome.batch.deals["line"].tolist()):
                seats = {outcome.batch.player(seat): seat for seat in outcome.batch.seats_of(deal)}
                found[line] = DealScore(
                    {name: nets[seat] for name, seat in seats.items()},
                    {name: points[seat] for name, seat in seats.items()},
                )
    return found


def nets_text(nets: Mapping[str, int]) -> str:
    """
    >>> nets_text({"Ann": 150, "Bob": -150})
    'Ann +1.50 and Bob -1.50'
    """
    return listed_briefly([f"{name} {to_decimal(n):+}" for name, n in nets.items()], _MOST_NAMED)
