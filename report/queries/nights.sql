-- The latest $most nights, newest first, each with its stakes and its results from best to worst.
with latest as (
    select session_id, night, session, day, count(*) as deals
    from own_deals join session_order using (session_id)
    group by all
    order by night desc limit $most
),

stakes as (
    select session_id, list({game: game, stakes: stakes} order by game nulls last) as games
    from (
        select session_id, game,
            list(distinct stake order by stake) filter (stake is not null) as stakes
        from own_deals semi join latest using (session_id)
        group by session_id, game
    )
    group by session_id
),

results as (
    select session_id,
        list({player: player, net: net} order by net desc, sort_key) as results, sum(rake) as rake
    from (
        select session_id, player_id, sum(net) as net, sum(rake) as rake
        from own_seats semi join latest using (session_id)
        group by all
    ) join shown using (player_id)
    group by session_id
)

select session, day, deals, games, results, rake
from latest join stakes using (session_id) join results using (session_id)
order by night desc
