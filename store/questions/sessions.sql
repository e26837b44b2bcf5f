-- Each night's result, and the running total.
with nights as (
    select session_id, session, date, day, min(deal_id) as opened from chosen group by all
),

results as (
    select session_id, player_id, count(*) as deals, sum(net) as net from played group by all
)

select session, date, player, deals, net,
    sum(net) over (partition by player_id order by day nulls last, opened) as running
from results join nights using (session_id) join shown using (player_id)
order by day nulls last, opened, net desc, sort_key
