-- Telesina: how loose and how aggressive each player is.
-- vpip is a percentage of deals, wtsd of third_cards and wsd of showdowns.
-- aggression is bets and raises for each of the calls.
-- fold_to_bet is a percentage of bets_faced.
with turns as (
    -- `bettor` made the bet or raise that the player faces. A bring-in is forced, and is neither.
    select deal_id, player_id, round, action, amount, bring_in,
        last_value(if(action in ('bets', 'raises'), player_id, null) ignore nulls) over (
            partition by deal_id, round order by step
            rows between unbounded preceding and 1 preceding
        ) as bettor
    from stored.actions join chosen using (deal_id)
),

moves as (
    select deal_id, player_id,
        bool_or(round = 1 and (action in ('calls', 'bets', 'raises')
            or (action = 'brings in' and amount > bring_in))) as voluntary,
        bool_or(round = 1 and action = 'folds') as out_at_once,
        how_many(round > 1 and action in ('bets', 'raises')) as bets,
        how_many(round > 1 and action = 'calls') as calls,
        how_many(faces_a_bet) as bets_faced,
        how_many(faces_a_bet and action = 'folds') as folds_to_bets
    from (select *, bettor in (select player_id from shown_opponents) as faces_a_bet from turns)
    group by all
),

dealt as (
    select cut, player_id, voluntary, bets, calls, bets_faced, folds_to_bets, won,
        show_order is not null as showdown,
        -- A third card comes only if two or more are still in after round 1.
        out_at_once is not true
            and sum((out_at_once is not true)::integer) over (partition by deal_id) > 1
            as third_card
    from played left join moves using (deal_id, player_id)
    where bring_in is not null
)

select cut, player,
    count(*) as deals,
    percent(how_many(voluntary), count(*)) as vpip,
    ratio(sum(bets), sum(calls))::decimal(18, 2) as aggression,
    coalesce(sum(calls), 0)::bigint as calls,
    percent(how_many(showdown), how_many(third_card)) as wtsd,
    how_many(third_card) as third_cards,
    percent(how_many(showdown and won > 0), how_many(showdown)) as wsd,
    how_many(showdown) as showdowns,
    percent(sum(folds_to_bets), sum(bets_faced)) as fold_to_bet,
    coalesce(sum(bets_faced), 0)::bigint as bets_faced
from dealt join shown using (player_id)
group by cut, player, sort_key
order by cut, sort_key
