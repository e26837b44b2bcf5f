-- What every question starts from: the deals, seats and players that the filters leave.
-- A query is given only those tables that it names. A line that begins with `and` is a filter, and
-- is left out where its parameter is not given. lookups.py makes `calendar`.
with
chosen_sessions as (
    from calendar where true
        and session_id in (select unnest($sessions::integer[]))
        and day >= $since
        and day <= $until
),

chosen as not materialized (
    from stored.deals join chosen_sessions using (session_id) where true
        and game = $game
        and list_contains($tables, coalesce(table_key, ''))
        and list_contains($stakes::decimal(18, 6)[], stake)
        and deal_id in (select deal_id from stored.seats where list_contains($opponents, player_id))
),

-- The order of play. `night` counts the sessions from 1: by day, and those without one last.
session_order as (
    select session_id,
        row_number() over (order by day nulls last, min(time) nulls last, min(deal_id)) as night
    from chosen
    group by session_id, day
),

-- `turn` counts all the deals from 1. Those of a session go by their time, and one that has none
-- stays after the deal that was written before it.
deal_order as (
    select deal_id, night, row_number() over (order by night, clock nulls first, deal_id) as turn
    from (
        select deal_id, session_id,
            last_value(time ignore nulls) over (partition by session_id order by deal_id) as clock
        from chosen
    ) join session_order using (session_id)
),

-- `cut` says which part of an answer a seat belongs to. cuts.py writes it in.
played as not materialized (
    select *, {cut} as cut
    from (select * rename (stake as written_put_in) from stored.seats) join chosen using (deal_id)
),

-- Each stored pair from both sides.
both_ways as not materialized (
    select deal_id, player_id, opponent_id, front_sign, middle_sign, back_sign, both_foul, units, net
    from stored.pairs
    union all
    select deal_id, opponent_id, player_id, -front_sign, -middle_sign, -back_sign, both_foul,
        -units, -net
    from stored.pairs
),

sides as not materialized (
    select both_ways.*, cut from both_ways join played using (deal_id, player_id)
),

-- A payment has the game that was being played. One without goes by its session's deals.
chosen_payments as (
    from stored.payments join chosen_sessions using (session_id) where true
        and coalesce(game = $game, session_id in (select session_id from chosen))
),

named_payments as (
    select chosen_payments.*, payer.player as payer, payee.player as payee
    from chosen_payments
    join stored.players as payer on payer.player_id = payer_id
    join stored.players as payee on payee.player_id = payee_id
),

-- The players whose rows are shown. The others still count as their opponents.
shown as (
    from stored.players where true
        and list_contains($players, player_id)
        and player_id in (select player_id from played group by 1 having count(*) >= $min_deals)
),

-- Those against whom a figure is counted, where it has one opponent.
shown_opponents as (
    from stored.players where true
        and list_contains($opponents, player_id)
)
