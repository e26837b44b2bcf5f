"""The chosen deals of a database as deal tables again, and scored under their stored rules."""

from collections.abc import Iterable, Iterator

import numpy as np
import pyarrow as pa

from scorepad.games import registry, rule_sets
from scorepad.games.protocol import StoredTables
from scorepad.games.scorer import score
from scorepad.parsers.formats.sources import Source
from scorepad.pipeline import Batch
from scorepad.schemas import arrays
from scorepad.schemas.arrays import Array, Mask, Words, numbers_of
from scorepad.schemas.deals import DEALS, NO_DATE, SEATS, Deals
from scorepad.schemas.frame import Frame
from scorepad.schemas.results import amounts_from_arrow
from scorepad.scoring.outcome import Outcome
from scorepad.store.selection import Selection

_DEALS_AT_ONCE = 16_384
_SOME = """
    select *, row_number() over (order by deal_id) - 1 as place from chosen
    where deal_id between $first and $last and game is not distinct from $own_game
        and ($deal::varchar is null or deal = $deal)
"""
_DEALS = f"""
    select *, coalesce(date - date '1970-01-01', {NO_DATE}) as day from ({_SOME}) order by deal_id
"""
_SEATS = f"""
    select seats.*, player, place as deal,
        row_number() over (partition by deal_id order by seat) - 1 as position
    from stored.seats join ({_SOME}) using (deal_id) join stored.players using (player_id)
"""
_ACTIONS = f"""
    select actions.*, deal, position from stored.actions join ({_SEATS}) using (deal_id, player_id)
    order by deal_id, step
"""


def stored_outcomes(
    selection: Selection, deal: str | None = None
) -> Iterator[tuple[Outcome, Mask]]:
    """Each outcome with a mask of its chosen deals, which is all of them. `deal` is a label."""
    for batch in stored_deals(selection, deal):
        for outcome in score(batch).outcomes:
            yield outcome, np.ones(len(outcome.deals), bool)


def stored_batches(selection: Selection) -> Iterator[Batch]:
    """The chosen deals as the pipeline would give them."""
    for batch in stored_deals(selection):
        yield Batch(Source("database"), score(batch), [])


def chosen_outcomes(
    selection: Selection, batches: Iterable[Batch]
) -> Iterator[tuple[Outcome, Mask]]:
    """The same for a new database, from the scored batches that it was just made of."""
    numbers = numbers_of(selection.select("select deal_id - 1 from chosen")[0])
    for batch in batches:
        for outcome in batch.scored.outcomes:
            yield outcome, np.isin(outcome.deals.deals["number"], numbers)


def stored_deals(selection: Selection, deal: str | None = None) -> Iterator[Deals]:
    """Batches of one game each. A deal's number is its id."""
    ranges = selection.select(
        f"""
        select game as own_game, min(deal_id) as first, max(deal_id) as last
        from (
            select game, deal_id, row_number() over (partition by game order by deal_id) as place
            from chosen where $deal::varchar is null or deal = $deal
        )
        group by game, place // {_DEALS_AT_ONCE} order by game nulls last, first
        """,
        deal=deal,
    )
    for bounds in ranges.to_pylist():
        queries = _DEALS, f"{_SEATS} order by deal_id, seat", _ACTIONS
        stored = StoredTables(*(selection.select(query, deal=deal, **bounds) for query in queries))
        game, batch = registry.BY_NAME.get(bounds["own_game"]), _common_columns(stored)
        yield game.restore(batch, stored) if game else batch


def _words(column: pa.ChunkedArray) -> Words:
    return Words.of(arrays.fill_nulls(column.combine_chunks()))


def _if_written(name: str, amounts: pa.ChunkedArray) -> dict[str, Array]:
    return {name: amounts_from_arrow(amounts)} if amounts.null_count < len(amounts) else {}


def _common_columns(stored: StoredTables) -> Deals:
    deals, seats = stored.deals, stored.seats
    rules, games, deal_of = _words(deals["rules"]), _words(deals["game"]), numbers_of(seats["deal"])
    lines = numbers_of(deals["line"])
    return Deals(
        Frame(
            DEALS,
            len(deals),
            number=numbers_of(deals["deal_id"]),
            file=_words(deals["file"]),
            line=lines,
            game=games,
            session=_words(deals["session"]),
            date=numbers_of(deals["day"]),
            table=_words(deals["table"]),
            deal=deals["deal"].combine_chunks(),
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
