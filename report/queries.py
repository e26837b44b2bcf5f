"""What the pages ask of the database. The SQL draws on the tables of store/chosen.sql."""

from collections import defaultdict
from collections.abc import Mapping
from decimal import Decimal
from itertools import groupby
from typing import Any

import pyarrow as pa

from scorepad.schemas.deals import LEDGER_LABEL
from scorepad.schemas.errors import ScorepadError
from scorepad.store.selection import Selection

Row = dict[str, Any]

# The deals in which one of the players who are shown sat.
_OWN_DEALS = f"""(
    select *, result_only and starts_with(deal, '{LEDGER_LABEL}') as is_ledger
    from chosen semi join (from played semi join shown using (player_id)) using (deal_id)
)"""

# A row for each game of each session, newest first.
_GAMES = f"""
    select session_id, night, session, date, day, game, count(*) as deals,
        how_many(is_ledger) as ledgers, how_many(result_only) as result_only,
        list(distinct stake) as stakes, list(distinct file) as files
    from {_OWN_DEALS} join session_order using (session_id)
    group by all
    order by night desc
"""

# What each player won in each of the sessions $ids, or in all of them $together. The best is first.
_RESULTS = """
    select if($together, null, session_id) as part, player, sum(net) as net, sum(rake) as rake
    from played join shown using (player_id)
    where session_id in (select unnest($ids))
    group by part, player, sort_key
    order by net desc, sort_key
"""

# The last $most deals of the sessions $ids, and the deals $also, newest first.
DEALS = f"""
    select deal_id, session_id, game, "table", deal,
        list_contains($also::bigint[], deal_id) as has_record,
        count(*) over (partition by session_id) as in_session,
        row_number() over (order by turn desc) <= $most and list_contains($ids, session_id)
            as is_latest
    from {_OWN_DEALS} join deal_order using (deal_id)
    where not is_ledger
    qualify is_latest or has_record
    order by turn desc
"""

# For each row of the table `records`: whether it comes from a ledger, and the deals that fit it.
# Several fit where its player sat in two games or at two tables that gave a deal the same label.
_RECORDS = f"""
    select record, bool_and(is_ledger) as is_ledger,
        coalesce(
            list(struct_pack(deal_id, game, "table") order by deal_id)
                filter (records.deal is not null and not is_ledger),
            []
        )[:4] as fitting
    from records
    join shown using (player)
    join stored.seats using (player_id)
    join {_OWN_DEALS} as own_deals using (deal_id)
    where own_deals.session = records.session
        and own_deals.date is not distinct from records.date
        and coalesce(own_deals.deal = records.deal, true)
        and (record <> 'biggest pot' or won > 0)
    group by record
"""

# The latest $most payments that were made, newest first, and how many there are in all.
PAID = """
    select day, session, payer, payee, amount,
        count(*) over () as total, count(*) filter (amount < 0) over () as debts
    from named_payments
    where $players::integer[] is null
        or list_contains($players, payer_id) or list_contains($players, payee_id)
    order by day desc nulls first, payment_id desc
    limit $most
"""

# The net of each of the players $names at each step: a session where $by_session, and else a deal.
# Steps are joined so that a line has no more than $points. `expected` is the net less the luck that
# the table `judged` has.
RUNNING = f"""
    with steps as (
        select deal_id, turn, dense_rank() over (order by if($by_session, night, turn)) as step,
            if($one_session and not is_ledger, 'deal ' || deal, coalesce(day::varchar, session))
                as label
        from {_OWN_DEALS} join deal_order using (deal_id)
    ),

    points as (
        select *, (step * least(max(step) over (), $points) - 1) // max(step) over () + 1 as point
        from steps
    ),

    ends as (
        select arg_min(label, turn) as first, arg_max(label, turn) as last, max(point) as points
        from points
    ),

    sums as (
        select point, player, sum(net) as net, sum(net - coalesce(luck, 0)) as expected
        from stored.seats
        join points using (deal_id)
        join shown using (player_id)
        left join (
            select number + 1 as deal_id, player, coalesce(cards, 0) + chance as luck
            from judged
        ) using (deal_id, player)
        where list_contains($names, player)
        group by point, player
    )

    from sums, ends
"""


def rows(
    selection: Selection, query: str, tables: Mapping[str, pa.Table] = {}, **parameters: Any
) -> list[Row]:
    """Run one of the queries above, which may draw on `tables` too."""
    for name, table in tables.items():
        selection.connection.register(name, table)
    found = selection.rows(f"select whole_row from ({query}) as whole_row", **parameters)
    return [row for (row,) in found]


def records(selection: Selection) -> list[Row]:
    """The rows of `stats records`, each with what `_RECORDS` adds."""
    table = selection.answer("records")
    added = {row["record"]: row for row in rows(selection, _RECORDS, {"records": table})}
    return [row | added[row["record"]] for row in table.to_pylist()]


def nights(selection: Selection, most: int) -> Row:
    """The `summary` of all the sessions, the latest `nights`, and the results of the `last_night`.

    A night's `age` counts back from 1, and the sessions of one day share it.
    """
    if not (games := rows(selection, _GAMES)):
        raise ScorepadError("there is no deal to report on; check the files and the filters")
    sessions: list[Row] = []
    for age, (_, of_day) in enumerate(groupby(games, lambda row: row["day"] or row["night"]), 1):
        own = [_together(list(parts)) for _, parts in groupby(of_day, lambda row: row["night"])]
        sessions += (each | {"age": age, "of_its_day": len(own)} for each in own)
    latest = {each["session_id"]: each for each in sessions[:most]}
    for row in rows(selection, _RESULTS, ids=list(latest), together=False):
        latest[row["part"]].setdefault("results", []).append(row)
    last = [each["session_id"] for each in sessions if each["age"] == 1]
    days = [each["day"] for each in sessions if each["day"]] or [None]
    span = {"sessions": len(sessions), "first": days[-1], "last": days[0]}
    return {
        "summary": _together(games) | span,
        "nights": list(latest.values()),
        "last_night": rows(selection, _RESULTS, ids=last, together=True),
    }


def _together(parts: list[Row]) -> Row:
    """Some rows of `_GAMES` as one. Results that name no game come last, and have no stakes."""
    whole = parts[0] | {"files": sorted({file for part in parts for file in part["files"]})}
    for count in "deals", "ledgers", "result_only":
        whole[count] = sum(part[count] for part in parts)
    stakes: dict[str | None, set[Decimal]] = defaultdict(set)
    for part in sorted(parts, key=lambda part: (not part["game"], part["game"])):
        stakes[part["game"]].update(stake for stake in part["stakes"] if stake is not None)
    games = [{"game": game, "stakes": sorted(amounts)} for game, amounts in stakes.items()]
    return whole | {"games": games, "is_ledgers": whole["ledgers"] == whole["deals"]}
