"""Outcomes as the result tables: by player, by deal, by pair and by pot."""

from collections import Counter, defaultdict
from collections.abc import Callable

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


class Totals:
    """Each player's deals, units, net and rake, added up batch by batch."""

    def __init__(self) -> None:
        self._players: dict[str, Counter[str]] = defaultdict(Counter)

    def add(self, outcome: Outcome) -> None:
        codes, names = outcome.batch.seats.words("player")
        codes = codes.astype(np.intp)
        columns = {"net": outcome.net}
        if outcome.units is not None:
            columns["units"] = outcome.units
        if outcome.rake is not None:
            columns |= {"rake": outcome.rake, "raked": _is_raked(outcome)}
        deals = np.bincount(codes, minlength=len(names))
        sums = {name: _exact_sums(codes, values, len(names)) for name, values in columns.items()}
        for code in np.flatnonzero(deals).tolist():
            own = self._players[names[code]]
            own["deals"] += int(deals[code])
            for name, by_player in sums.items():
                own[name] += by_player[code]

    def nets(self) -> dict[str, int]:
        return {name: own["net"] for name, own in self._players.items()}

    def table(self) -> pa.Table:
        """Best first. A player's units or rake are null where none of their deals had any."""
        rows = []
        for name, net in sorted(self.nets().items(), key=lambda it: (-it[1], player_key(it[0]))):
            own = self._players[name]
            paid = to_decimal(own["rake"]) if own["raked"] else None
            rows.append({**own, "player": name, "net": to_decimal(net), "rake": paid})
        return results.from_rows(results.PLAYERS, rows)


def _is_raked(outcome: Outcome) -> Mask:
    """The seats of the deals that are played with rake. Any other's is null, and not zero."""
    return rake.applies(outcome.batch)[outcome.batch.deal_of]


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
    batch = outcome.batch
    columns = {"seat": to_arrow(batch.seats["seat"], pa.int64())}
    columns["net"] = to_arrow(outcome.net, AMOUNT)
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
            batch = outcome.batch
            names = {name: player_names(batch, seats) for name, seats in rows.seats.items()}
            columns = deal_columns(batch.deals, rows.deal) | names | rows.columns
            tables.append(assemble(SCHEMAS[by], len(rows.deal), columns))
            numbers.append(batch.deals["number"][rows.deal])
    if len(tables) < 2:
        return tables[0] if tables else assemble(SCHEMAS[by], 0, {})
    order = np.argsort(np.concatenate(numbers), kind="stable")
    return arrays.take(pa.concat_tables(tables), order)
