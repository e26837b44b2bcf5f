-- Each night's result, and the running total.
with results as (
    select cut, session_id, player_id, count(*) as deals, sum(net) as net from played group by all
)

select cut, session, date, player, deals, net,
    sum(net) over (partition by cut, player_id order by night) as running
from results
join chosen_sessions using (session_id)
join session_order using (session_id)
join shown using (player_id)
order by cut, night, net desc, sort_key
