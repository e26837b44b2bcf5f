"""The chosen deals of a database as deal tables again, and scored under their stored rules.

A deal's number is one less than its id. That holds too for a database that was just made of files.
"""

from collections.abc import Iterable, Iterator

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection as Connection

from scorepad.games import registry, rule_sets
from scorepad.games.protocol import StoredTables
from scorepad.games.scorer import score
from scorepad.parsers.formats.sources import Source
from scorepad.pipeline.batches import ScoredBatch
from scorepad.schemas import arrays
from scorepad.schemas.arrays import Array, Mask, Words, numbers_of
from scorepad.schemas.deals import DEALS, NO_DATE, NO_TIME, SEATS, Deals, Payment
from scorepad.schemas.frame import Frame
from scorepad.schemas.problems import Problems
from scorepad.schemas.results import amounts_from_arrow
from scorepad.scoring.outcome import Outcome, ScoredDeals
from scorepad.store.selection import Selection

_DEALS_AT_ONCE = 16_384
_DAY = f"coalesce(date - date '1970-01-01', {NO_DATE})"
_WANTED = """
    select *, row_number() over (order by deal_id) - 1 as place
    from stored.deals join stored.sessions using (session_id)
    where deal_id between $first and $last and deal_id in (from wanted_ids)
"""
_DEALS = f"select *, {_DAY} as day from ({_WANTED}) order by deal_id"
# The span of ids is said again for each table, so that only that part of it is read.
_SEATS = f"""
    select seats.*, player, place as deal,
        row_number() over (partition by deal_id order by seat) - 1 as position
    from stored.seats join ({_WANTED}) using (deal_id) join stored.players using (player_id)
    where seats.deal_id between $first and $last
"""
_ACTIONS = f"""
    select actions.*, deal, position from stored.actions join ({_SEATS}) using (deal_id, player_id)
    where actions.deal_id between $first and $last
    order by deal_id, step
"""
_PAYMENTS = f"""
    select session, {_DAY}, coalesce(game, ''), payer, payee, (100 * amount)::bigint, 'database',
        payment_id
    from named_payments order by payment_id
"""


def stored_batches(selection: Selection) -> Iterator[ScoredBatch]:
    """The chosen deals as the pipeline would give them."""
    for batch in deals_listed(selection, selection.select("select deal_id, game from chosen")):
        yield ScoredBatch(Source("database"), score(batch), [])


def stored_payments(selection: Selection) -> ScoredBatch:
    """The same for the chosen payments."""
    payments = [Payment(*row) for row in selection.rows(_PAYMENTS)]
    return ScoredBatch(Source("database"), ScoredDeals([], Problems()), payments)


def chosen_outcomes(
    selection: Selection, batches: Iterable[ScoredBatch]
) -> Iterator[tuple[Outcome, Mask]]:
    """Each outcome with a mask of its chosen deals.

    The batches are `stored_batches`, or those of the files that the database was just made of.
    """
    numbers = numbers_of(selection.select("select deal_id - 1 from chosen")[0])
    for batch in batches:
        for outcome in batch.scored.outcomes:
            yield outcome, np.isin(outcome.batch.deals["number"], numbers)


def scored_alone(selection: Selection, listed: pa.Table) -> dict[int, Outcome]:
    """Each of the listed deals by its id, scored by itself so that it can be explained."""
    return {
        number + 1: outcome
        for batch in deals_listed(selection, listed)
        for number in batch.deals["number"].tolist()
        for outcome in score(batch.only(batch.deals["number"] == number)).outcomes
    }


def deals_listed(selection: Selection, listed: pa.Table) -> Iterator[Deals]:
    """The deals in a table of `deal_id` and `game`, in batches of one game each."""
    ids, games = numbers_of(listed["deal_id"]), _words(listed["game"])
    for name in sorted(games.words, key=lambda name: (name == registry.NO_GAME, name)):
        own = np.sort(ids[games.codes == games.words.index(name)])
        for start in range(0, len(own), _DEALS_AT_ONCE):
            yield _restored(selection.connection, name, own[start : start + _DEALS_AT_ONCE])


def _restored(connection: Connection, game: str, ids: Array) -> Deals:
    connection.register("wanted_ids", pa.Table.from_arrays([arrays.to_arrow(ids)], ["deal_id"]))
    span = {"first": int(ids[0]), "last": int(ids[-1])}
    queries = _DEALS, f"{_SEATS} order by deal_id, seat", _ACTIONS
    stored = StoredTables(*(connection.sql(each, params=span).to_arrow_table() for each in queries))
    batch = _common_columns(stored)
    return registry.BY_NAME[game].engine.restore(batch, stored) if game else batch


def _words(column: pa.ChunkedArray) -> Words:
    return Words.of(arrays.fill_nulls(arrays.unchunked(column)))


def _if_written(name: str, amounts: pa.ChunkedArray) -> dict[str, Array]:
    return {name: amounts_from_arrow(amounts)} if amounts.null_count < len(amounts) else {}


def _seconds(times: pa.ChunkedArray) -> Array:
    seconds = arrays.unchunked(times).cast(pa.timestamp("s"))
    return np.where(arrays.to_numpy(seconds.is_valid()), arrays.to_numpy(seconds), NO_TIME)


def _common_columns(stored: StoredTables) -> Deals:
    deals, seats = stored.deals, stored.seats
    rules, games, deal_of = _words(deals["rules"]), _words(deals["game"]), numbers_of(seats["deal"])
    lines = numbers_of(deals["line"])
    return Deals(
        Frame(
            DEALS,
            len(deals),
            number=numbers_of(deals["deal_id"]) - 1,
            file=_words(deals["file"]),
            line=lines,
            game=games,
            session=_words(deals["session"]),
            date=numbers_of(deals["day"]),
            time=_seconds(deals["time"]),
            table=_words(deals["table"]),
            deal=arrays.unchunked(deals["deal"]),
            size=np.bincount(deal_of),
            rules=rules.codes,
            result_only=arrays.flags_of(deals["result_only"]),
            **_if_written("deal_rake", deals["deal_rake"]),
        ),
        Frame(
            SEATS,
            len(seats),
            line=lines[deal_of],
            seat=numbers_of(seats["seat"]),
            player=_words(seats["player"]),
            result=amounts_from_arrow(seats["result"]),
            **_if_written("rake", seats["written_rake"]),
        ),
        rules=tuple(rule_sets.from_stored(games.at(0), text) for text in rules.words),
    )
