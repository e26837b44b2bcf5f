"""Outcomes as the result tables: by player, by deal, by pair and by pot."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from scorepad.schemas import arrays, results
from scorepad.schemas.arrays import Array, Mask, to_arrow
from scorepad.schemas.deals import NO_DATE, Deals
from scorepad.schemas.frame import Frame
from scorepad.schemas.money import to_decimal
from scorepad.schemas.names import player_key
from scorepad.schemas.results import AMOUNT
from scorepad.scoring import rake
from scorepad.scoring.outcome import Columns, Outcome, ResultRows, ScoredDeals


@dataclass(slots=True)
class _Total:
    """One player's sums. None stands where no deal had units, or rake."""

    deals: int = 0
    units: int | None = None
    net: int = 0
    rake: int | None = None


class Totals:
    """Each player's deals, units, net and rake, added up batch by batch."""

    def __init__(self) -> None:
        self._players: dict[str, _Total] = defaultdict(_Total)

    def add(self, outcome: Outcome) -> None:
        codes, names = outcome.deals.seats.words("player")
        codes = codes.astype(np.intp)
        deals = np.bincount(codes, minlength=len(names))
        nets = _exact_sums(codes, outcome.net, len(names))
        units = None if outcome.units is None else _exact_sums(codes, outcome.units, len(names))
        for code in np.flatnonzero(deals).tolist():
            total = self._players[names[code]]
            total.deals += int(deals[code])
            total.net += nets[code]
            if units:
                total.units = (total.units or 0) + units[code]
        if outcome.rake is not None:
            paid = _exact_sums(codes, outcome.rake, len(names))
            for code in np.flatnonzero(np.bincount(codes[_is_raked(outcome)])).tolist():
                total = self._players[names[code]]
                total.rake = (total.rake or 0) + paid[code]

    def nets(self) -> dict[str, int]:
        return {name: total.net for name, total in self._players.items()}

    def table(self) -> pa.Table:
        ranked = sorted(self._players.items(), key=lambda each: (-each[1].net, player_key(each[0])))
        rows = (
            {
                "player": name,
                "deals": own.deals,
                "units": own.units,
                "net": to_decimal(own.net),
                "rake": None if own.rake is None else to_decimal(own.rake),
            }
            for name, own in ranked
        )
        return results.from_rows(results.PLAYERS, rows)


def _is_raked(outcome: Outcome) -> Mask:
    """The seats of the deals that are played with rake. Any other's is null, and not zero."""
    return rake.applies(outcome.deals)[outcome.deals.deal_of]


def _exact_sums(groups: Array, values: Array, count: int) -> list[int]:
    """Sums by group. A long run of the largest amounts would overflow 64 bits."""
    fits = int(np.abs(values).max()) * len(values) < 2**63
    sums = np.zeros(count, np.int64 if fits else object)
    np.add.at(sums, groups, values.astype(sums.dtype, copy=False))
    return sums.tolist()


def player_names(batch: Deals, seats: Array) -> pa.Array:
    return batch.seats.words("player").select(seats).to_text()


def deal_columns(deals: Frame, rows: Array) -> Columns:
    """The columns that identify a deal."""
    dates = deals["date"][rows]
    return {
        "session": deals.words("session").select(rows).to_text(),
        "deal": arrays.take(deals.arrow("deal"), rows),
        "game": deals.words("game").select(rows).to_text(),
        "date": to_arrow(dates, pa.date32(), dates != NO_DATE),
        "table": deals.words("table").select(rows).to_text(),
    }


def seat_rows(outcome: Outcome) -> ResultRows:
    """The rows of `score --by deal`."""
    batch = outcome.deals
    columns = {
        "seat": to_arrow(batch.seats["seat"], pa.int64()),
        "net": to_arrow(outcome.net, AMOUNT),
    }
    if outcome.units is not None:
        columns["units"] = to_arrow(outcome.units)
    if outcome.rake is not None:
        columns["rake"] = to_arrow(outcome.rake, AMOUNT, _is_raked(outcome))
    seats = {"player": np.arange(len(batch.seats))}
    return ResultRows(batch.deal_of, seats, columns | outcome.seat_columns())


SCHEMAS = {"deal": results.SEAT_RESULTS, "pair": results.PAIRS, "pot": results.POTS}
_ROWS: dict[str, Callable[[Outcome], ResultRows | None]] = {
    "deal": seat_rows,
    "pair": lambda outcome: outcome.pair_rows(),
    "pot": lambda outcome: outcome.pot_rows(),
}


def assemble(schema: pa.Schema, count: int, columns: Columns) -> pa.Table:
    """A table of these columns, in which any other of the schema's is null."""
    filled = [columns[f.name] if f.name in columns else pa.nulls(count, f.type) for f in schema]
    return pa.Table.from_arrays(filled, schema=schema)


def table(scored: ScoredDeals, by: str) -> pa.Table:
    """One batch's rows of the table by deal, pair or pot, in the order of the deals."""
    tables, numbers = [], []
    for outcome in scored.outcomes:
        if rows := _ROWS[by](outcome):
            batch = outcome.deals
            names = {name: player_names(batch, seats) for name, seats in rows.seats.items()}
            columns = deal_columns(batch.deals, rows.deal) | names | rows.columns
            tables.append(assemble(SCHEMAS[by], len(rows.deal), columns))
            numbers.append(batch.deals["number"][rows.deal])
    if len(tables) < 2:
        return tables[0] if tables else assemble(SCHEMAS[by], 0, {})
    order = np.argsort(np.concatenate(numbers), kind="stable")
    return arrays.take(pa.concat_tables(tables), order)
