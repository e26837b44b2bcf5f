-- Telesina: how loose and how aggressive each player is.
-- vpip is a percentage of deals, wtsd of third_cards and wsd of showdowns.
-- aggression is bets and raises for each of the calls.
with moves as (
    select deal_id, player_id,
        bool_or(round = 1 and (action in ('calls', 'bets', 'raises')
            or (action = 'brings in' and amount > bring_in))) as voluntary,
        bool_or(round = 1 and action = 'folds') as out_at_once,
        how_many(round > 1 and action in ('bets', 'raises')) as bets,
        how_many(round > 1 and action = 'calls') as calls
    from stored.actions join chosen using (deal_id)
    group by all
),

dealt as (
    select player_id, voluntary, bets, calls, won,
        show_order is not null as showdown,
        -- A third card comes only if two or more are still in after round 1.
        out_at_once is not true
            and count(*) filter (out_at_once is not true) over (partition by deal_id) > 1
            as third_card
    from played left join moves using (deal_id, player_id)
    where bring_in is not null
)

select player,
    count(*) as deals,
    percent(how_many(voluntary), count(*)) as vpip,
    ratio(sum(bets), sum(calls))::decimal(18, 2) as aggression,
    coalesce(sum(calls), 0)::bigint as calls,
    percent(how_many(showdown), how_many(third_card)) as wtsd,
    how_many(third_card) as third_cards,
    percent(how_many(showdown and won > 0), how_many(showdown)) as wsd,
    how_many(showdown) as showdowns
from dealt join shown using (player_id)
group by player, sort_key
order by sort_key
