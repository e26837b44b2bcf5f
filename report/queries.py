"""The SQL behind the pages. It draws on the tables of store/chosen.sql."""

from collections.abc import Mapping
from typing import Any

import pyarrow as pa

from scorepad.schemas.deals import LEDGER_LABEL
from scorepad.store.selection import Selection

Row = dict[str, Any]

# The seats of the players who are shown, and the deals in which one of them sat.
# A night's `age` counts back from 1, and the sessions of one day share it.
_OWN = f"""
    with own_seats as not materialized (
        from played semi join shown using (player_id)
    ),

    own_deals as not materialized (
        select *, result_only and starts_with(deal, '{LEDGER_LABEL}') as is_ledger
        from chosen semi join own_seats using (deal_id)
    ),

    own_nights as not materialized (
        select session_id, night, session, date, day, count(*) as deals,
            how_many(is_ledger) as ledgers,
            dense_rank() over (order by day desc nulls first, if(day is null, night, 0) desc) as age
        from own_deals join session_order using (session_id)
        group by session_id, night, session, date, day
    )
"""

# What a page says of its deals as a whole.
SUMMARY = """
    select count(*) as deals,
        count(distinct session_id) as sessions,
        count(distinct session_id) filter (day is null) as undated,
        min(day) as first,
        max(day) as last,
        min(session) as session,
        how_many(result_only) as result_only,
        bool_and(is_ledger) as is_ledgers
    from own_deals
"""

# The stakes of each game, lowest first. Results that name no game come last, and have none.
STAKES = """
    select game, list(distinct stake order by stake) filter (stake is not null) as stakes
    from own_deals
    group by game
    order by game nulls last
"""

# The latest $most nights, newest first, each with its stakes and its results from best to worst.
NIGHTS = """
    with latest as (
        select *, count(*) over (partition by age) > 1 as shares_day
        from own_nights
        order by night desc limit $most
    ),

    stakes as (
        select session_id, list({game: game, stakes: stakes} order by game nulls last) as games,
            list_sort(list_distinct(flatten(list(files)))) as files
        from (
            select session_id, game, list(distinct file) as files,
                list(distinct stake order by stake) filter (stake is not null) as stakes
            from own_deals semi join latest using (session_id)
            group by session_id, game
        )
        group by session_id
    ),

    results as (
        select session_id,
            list({player: player, net: net} order by net desc, sort_key) as results
        from (
            select session_id, player_id, sum(net) as net
            from own_seats semi join latest using (session_id)
            group by all
        ) join shown using (player_id)
        group by session_id
    )

    select latest.*, games, files, results
    from latest join stakes using (session_id) join results using (session_id)
    order by night desc
"""

# What each player won in all the sessions of the last night, from best to worst.
LAST_NIGHT = """
    with last as (
        from own_nights where age = 1
    )

    select player, sum(net) as net, sum(rake) as rake, (select count(*) from last) as sessions
    from own_seats semi join last using (session_id) join shown using (player_id)
    group by player, sort_key
    order by net desc, sort_key
"""

# The last $most deals of the latest $nights nights, and the deals $also, newest first.
DEALS = """
    with dealt as (
        select deal_id, session_id, game, "table", deal, turn, deals - ledgers as in_session,
            age <= $nights and row_number() over (order by turn desc) <= $most as is_latest
        from own_deals join own_nights using (session_id) join deal_order using (deal_id)
        where not is_ledger
    )

    from dealt where is_latest or list_contains($also::bigint[], deal_id) order by turn desc
"""

# For each row of the table `records`: whether it comes from a ledger, and the deals that fit it.
# Several fit where its player sat in two games or at two tables that gave a deal the same label.
RECORDS = """
    select record, bool_and(is_ledger) as is_ledger,
        coalesce(
            list({deal_id: deal_id, game: game, "table": "table"} order by deal_id)
                filter (records.deal is not null and not is_ledger),
            []
        )[:4] as fitting
    from records
    join shown using (player)
    join stored.seats using (player_id)
    join own_deals using (deal_id)
    where own_deals.session = records.session
        and own_deals.date is not distinct from records.date
        and coalesce(own_deals.deal = records.deal, true)
        and (record <> 'biggest pot' or won > 0)
    group by record
"""

# The latest $most payments that were made, newest first, and how many there are in all.
PAID = """
    select day, session, payer.player as payer, payee.player as payee, amount,
        count(*) over () as total, count(*) filter (amount < 0) over () as debts
    from chosen_payments
    join stored.players as payer on payer.player_id = payer_id
    join stored.players as payee on payee.player_id = payee_id
    where $players::integer[] is null
        or list_contains($players, payer_id) or list_contains($players, payee_id)
    order by day desc nulls first, payment_id desc
    limit $most
"""

# The net of each of the players $names at each step: a session where $by_session, and else a deal.
# Steps are joined so that a line has no more than $points. `expected` is the net without luck: it
# comes from the table `judged`, and is the net itself in a deal that is not there.
RUNNING = """
    with steps as (
        select deal_id, turn, dense_rank() over (order by if($by_session, night, turn)) as step,
            if($one_session and not is_ledger, 'deal ' || deal, coalesce(day::varchar, session))
                as label
        from own_deals join deal_order using (deal_id)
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
        select point, player, sum(net) as net, sum(coalesce(expected, net)) as expected
        from stored.seats
        join points using (deal_id)
        join shown using (player_id)
        left join (select number + $id_offset as deal_id, player, expected from judged)
            using (deal_id, player)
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
    found = selection.select(f"{_OWN}from ({query})", **parameters).to_pylist()
    for name in tables:
        selection.connection.unregister(name)
    return found


def records(selection: Selection) -> list[Row]:
    """The rows of `stats records`, each with what `RECORDS` adds."""
    table = selection.answer("records")
    added = {row["record"]: row for row in rows(selection, RECORDS, {"records": table})}
    return [row | added[row["record"]] for row in table.to_pylist()]
