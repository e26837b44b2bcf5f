-- Each player's net at each step: a session where there are enough of them, and else a deal.
-- Steps are joined so that a line has no more than $points.
with nights as (
    select session_id, count(*) over () >= 5 as by_session,
        row_number() over (order by day nulls last, min(deal_id)) as night
    from chosen
    group by session_id, day
),

steps as (
    select deal_id, by_session, coalesce(date::varchar, session) as session, deal,
        dense_rank() over (order by night, if(by_session, 0, deal_id)) as step
    from chosen join nights using (session_id)
),

points as (
    select *, (step * least(max(step) over (), $points) - 1) // max(step) over () + 1 as point
    from steps
)

select point, player, sum(net) as net, any_value(by_session) as by_session,
    arg_min(if(by_session, points.session, 'deal ' || points.deal), step) as first,
    arg_max(if(by_session, points.session, 'deal ' || points.deal), step) as last
from stored.seats join points using (deal_id) left join shown using (player_id)
group by point, player
order by point
