"""Finds stored deals: by what a player held and won, or by a label."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pyarrow as pa

from scorepad.games import registry
from scorepad.schemas import arrays, results
from scorepad.schemas.arrays import Array, numbers_of
from scorepad.schemas.deals import Deals
from scorepad.schemas.errors import ScorepadError, counted, listed, quoted, suggest
from scorepad.schemas.names import keyword
from scorepad.schemas.remarks import with_remarks
from scorepad.scoring.outcome import Outcome
from scorepad.scoring.strength import CATEGORY_NAMES
from scorepad.store.filters import exact_cents, texts
from scorepad.store.restoring import deals_listed, scored_alone
from scorepad.store.selection import Selection

NOTHING_FOUND = "No deal meets those conditions."
_HANDS = [*CATEGORY_NAMES, *(name for game in registry.GAMES for name in game.special_hands)]
_OTHER_NAMES = {
    "one pair": "pair",
    "two pairs": "two pair",
    "trips": "three of a kind",
    "quads": "four of a kind",
}
_EXPLAINED_AT_ONCE = 256
# The players' rows that meet every condition of `find`, in the order of play.
_FOUND = """
    select deal_id, session, deal, seat, player, units, net, hands, foul, show_order, put_in, won,
        game, date, "table", royalties, fantasyland, rake
    from played join shown using (player_id) join deal_order using (deal_id)
    where ($hands::varchar[] is null or list_has_any(string_split(hands, ' / '), $hands))
        and (not $foul or foul)
        and ($least_cents::bigint is null or 100 * net::decimal(38, 2) >= $least_cents)
        and ($most_cents::bigint is null or 100 * net::decimal(38, 2) <= $most_cents)
    order by turn, seat
"""
_LAST_WITH_LABEL = """
    select deal_id, game from chosen
    where ($label::varchar is null or deal = $label)
        and ($own_table::varchar is null or table_key = $own_table)
    order by deal_id desc limit $most
"""


def read_conditions(
    hand: object = None, foul: bool = False, min_net: object = None, max_net: object = None
) -> dict[str, Any]:
    """What one player's row must meet, as the parameters of the query."""
    hands = [_hand(text) for text in texts("--hand", hand)]
    least = None if min_net is None else exact_cents("--min-net", min_net)
    most = None if max_net is None else exact_cents("--max-net", max_net)
    if least is not None and most is not None and least > most:
        raise ScorepadError(f"--min-net {min_net} is above --max-net {max_net}; swap them")
    return {"hands": hands or None, "foul": bool(foul), "least_cents": least, "most_cents": most}


def _hand(text: str) -> str:
    known = {name: name for name in _HANDS} | _OTHER_NAMES
    for spelling, name in known.items():
        if keyword(text) in (keyword(spelling), keyword(f"a {spelling}")):
            return name
    fix = suggest(text, _HANDS, f"use a special or {listed(CATEGORY_NAMES, 'or')}")
    raise ScorepadError(f"--hand: there is no hand {quoted(text)}; {fix}")


def found_rows(selection: Selection, conditions: dict[str, Any]) -> pa.Table:
    """In the columns of `score --by deal`."""
    rows = selection.select(_FOUND, **conditions)
    table = rows.select(results.SEAT_RESULTS.names).cast(results.SEAT_RESULTS)
    deals = counted(len(_first_rows(rows)), "deal")
    found = f"{counted(len(rows), 'row')} in {deals}. --show explains each deal."
    return with_remarks(table, [found if len(rows) else NOTHING_FOUND])


def _first_rows(rows: pa.Table) -> Array:
    """Where each deal's rows begin."""
    return np.flatnonzero(np.diff(numbers_of(rows["deal_id"]), prepend=0))


def found_deals(selection: Selection, conditions: dict[str, Any]) -> Iterator[Outcome]:
    """Each deal that has such a row, scored by itself, in the order of play."""
    rows = selection.select(_FOUND, **conditions)
    deals = arrays.take(rows.select(["deal_id", "game"]), _first_rows(rows))
    for start in range(0, len(deals), _EXPLAINED_AT_ONCE):
        some = deals.slice(start, _EXPLAINED_AT_ONCE)
        by_id = scored_alone(selection, some)
        yield from (by_id[deal_id] for deal_id in numbers_of(some["deal_id"]).tolist())


def last_deals(
    selection: Selection, label: str | None, table_key: str | None, most: int
) -> list[Deals]:
    """Those that were stored last, of the chosen deals that have this label and table."""
    last = selection.select(_LAST_WITH_LABEL, label=label, own_table=table_key, most=most)
    return list(deals_listed(selection, last))
