"""Outcomes as the result tables: by player, by deal, by pair and by pot."""

from collections.abc import Callable
from itertools import product
from typing import Any

import numpy as np
import pyarrow as pa

from scorepad.games.chinese.scoring import ChineseOutcome
from scorepad.games.scorer import Scored
from scorepad.games.telesina.scoring import TelesinaOutcome
from scorepad.schemas import arrays, results
from scorepad.schemas.arrays import Array, Words, to_arrow
from scorepad.schemas.cards import ROWS
from scorepad.schemas.deals import DECLARED_NAMES, NO_DATE, Deals, Declared
from scorepad.schemas.frame import Frame
from scorepad.schemas.money import to_decimal
from scorepad.schemas.names import player_key
from scorepad.schemas.results import AMOUNT
from scorepad.schemas.rules import GAME_NAMES
from scorepad.scoring.outcome import Outcome
from scorepad.scoring.strength import CATEGORY_NAMES, TELESINA_ORDER, categories

Columns = dict[str, Any]
Rows = tuple[Array, Columns]
"""Each row's deal, and its columns. A column that is left out is null."""

_SETTINGS = [" / ".join(rows) for rows in product(CATEGORY_NAMES, repeat=3)]


class Totals:
    """Each player's deals, units and net, added up batch by batch."""

    def __init__(self) -> None:
        self._places: dict[str, int] = {}
        self._sums = np.zeros((4, 0), object)
        """Deals, deals with units, units and net, as Python's unbounded integers."""

    def add(self, part: Outcome) -> None:
        codes, names = part.deals.seats.words("player")
        codes = codes.astype(np.intp)
        deals = np.bincount(codes, minlength=len(names))
        units = deals * 0 if part.units is None else arrays.sum_by(codes, part.units, len(names))
        # In two halves, as a long run of the largest amounts would overflow 64 bits.
        halves = [part.net] if np.abs(part.net).max() < 2**32 else np.divmod(part.net, 2**32)[::-1]
        sums = (arrays.sum_by(codes, half, len(names)).astype(object) for half in halves)
        nets = sum(each << 32 * half for half, each in enumerate(sums))
        played = np.flatnonzero(deals)
        places = [
            self._places.setdefault(names[code], len(self._places)) for code in played.tolist()
        ]
        if (more := len(self._places) - self._sums.shape[1]) > 0:
            self._sums = np.hstack([self._sums, np.zeros((4, more), object)])
        with_units = deals * (part.units is not None)
        self._sums[:, places] += np.array([deals, with_units, units, nets], object)[:, played]

    def nets(self) -> dict[str, int]:
        return dict(zip(self._places, self._sums[-1], strict=True))

    def table(self) -> pa.Table:
        players = zip(self._places, *self._sums, strict=True)
        ranked = sorted(players, key=lambda player: (-player[-1], player_key(player[0])))
        rows = (
            {
                "player": name,
                "deals": deals,
                "net": to_decimal(net),
                "units": units if some else None,
            }
            for name, deals, some, units, net in ranked
        )
        return results.from_rows(results.PLAYERS, rows)


def player_names(batch: Deals, seats: Array) -> pa.Array:
    return batch.seats.words("player").select(seats).to_text()


def deal_columns(deals: Frame, rows: Array) -> Columns:
    """The columns that identify a deal."""
    dates = deals["date"][rows]
    return {
        "session": deals.words("session").select(rows).to_text(),
        "deal": arrays.take(deals.arrow("deal"), rows),
        "game": Words(deals["game"][rows], list(GAME_NAMES)).to_text(),
        "date": to_arrow(dates, pa.date32(), dates != NO_DATE),
        "table": deals.words("table").select(rows).to_text(),
    }


def hand_names(part: Outcome) -> Words:
    """Each seat's hand by the rule book's names; empty where none was shown."""
    if isinstance(part, ChineseOutcome):
        front, middle, back = categories(part.hands.strengths).astype(np.int32)
        declared = part.deals.seats["declared"]
        setting = len(DECLARED_NAMES) + (front * 9 + middle) * 9 + back
        codes = np.where(part.hands.is_set, setting, declared * (declared != Declared.FOUL))
        return Words(codes, DECLARED_NAMES + _SETTINGS)
    if isinstance(part, TelesinaOutcome):
        codes = (categories(part.shown.strength, TELESINA_ORDER) + 1) * (part.shown.power > 0)
        return Words(codes, ["", *CATEGORY_NAMES])
    return Words.constant("", len(part.net))


def seat_rows(part: Outcome) -> Rows:
    seats = part.deals.seats
    columns = {
        "seat": to_arrow(seats["seat"], pa.int64()),
        "player": seats.words("player").to_text(),
        "net": to_arrow(part.net, AMOUNT),
        "hands": hand_names(part).to_text(),
    }
    if part.units is not None:
        columns["units"] = to_arrow(part.units)
    if isinstance(part, ChineseOutcome):
        columns["foul"] = to_arrow(part.hands.foul)
    if isinstance(part, TelesinaOutcome):
        columns["show_order"] = to_arrow(part.show_order, valid=part.show_order > 0)
        columns["put_in"] = to_arrow(part.put_in, AMOUNT)
        columns["won"] = to_arrow(part.won, AMOUNT)
    return part.deals.deal_of, columns


def pair_seats(part: ChineseOutcome) -> tuple[Array, Array, Array, Array]:
    """Each pair of each deal, in compass order: the deal, the pair and its two seats."""
    grid, first, second = part.pairs[:3]
    deal, pair = np.nonzero(grid.present[second].T)
    return deal, pair, part.deals.starts[deal] + first[pair], part.deals.starts[deal] + second[pair]


def pair_amounts(part: ChineseOutcome, deal: Array, pair: Array) -> Columns:
    units, compared = (
        part.pair_units[pair, deal].astype(np.int64),
        part.pairs.compared[pair, deal],
    )
    rows = zip(ROWS, part.row_units, strict=True)
    return {name: to_arrow(row[pair, deal], pa.int64(), compared) for name, row in rows} | {
        "units": to_arrow(units),
        "net": to_arrow(units * part.deals.rule(lambda rules: rules.unit)[deal], AMOUNT),
    }


def pair_rows(part: Outcome) -> Rows | None:
    if not isinstance(part, ChineseOutcome):
        return None
    deal, pair, first, second = pair_seats(part)
    names = {
        "player": player_names(part.deals, first),
        "opponent": player_names(part.deals, second),
    }
    return deal, names | pair_amounts(part, deal, pair)


def pot_winners(part: TelesinaOutcome) -> Array:
    """Five rows: the deal, the pot's number, its amount, a winner's seat and their share."""
    found = [np.zeros((5, 0), np.int64)]
    for number, pots in enumerate(part.pots, 1):
        pot, place = np.nonzero(pots.wins.T)
        deal = pots.deals[pot]
        seat = part.deals.starts[deal] + place
        found.append(
            np.stack([deal, deal * 0 + number, pots.amount[pot], seat, pots.won[place, pot]])
        )
    winners = np.hstack(found)
    return winners[:, np.argsort(winners[0], kind="stable")]


def pot_rows(part: Outcome) -> Rows | None:
    if not isinstance(part, TelesinaOutcome):
        return None
    deal, number, amount, seat, won = pot_winners(part)
    return deal, {
        "pot": to_arrow(number),
        "amount": to_arrow(amount, AMOUNT),
        "player": player_names(part.deals, seat),
        "won": to_arrow(won, AMOUNT),
    }


BY: dict[str, tuple[pa.Schema, Callable[[Outcome], Rows | None]]] = {
    "deal": (results.SEAT_RESULTS, seat_rows),
    "pair": (results.PAIRS, pair_rows),
    "pot": (results.POTS, pot_rows),
}


def assemble(schema: pa.Schema, count: int, columns: Columns) -> pa.Table:
    filled = [columns[f.name] if f.name in columns else pa.nulls(count, f.type) for f in schema]
    return pa.Table.from_arrays(filled, schema=schema)


def table(scored: Scored, by: str) -> pa.Table:
    """One batch's rows of the table by deal, pair or pot, in the order of the deals."""
    schema, rows_of = BY[by]
    tables, numbers = [], []
    for part in scored.parts:
        if rows := rows_of(part):
            deal, columns = rows
            tables.append(
                assemble(schema, len(deal), deal_columns(part.deals.deals, deal) | columns)
            )
            numbers.append(part.deals.deals["number"][deal])
    if len(tables) < 2:
        return tables[0] if tables else assemble(schema, 0, {})
    order = np.argsort(np.concatenate(numbers), kind="stable")
    return arrays.take(pa.concat_tables(tables), order)
