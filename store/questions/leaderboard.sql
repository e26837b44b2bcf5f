-- Who is up, and by how much a deal.
-- per_deal is net per deal, give or take margin (95%).
select cut, player, sessions, deals, units, net, ratio(net, deals)::decimal(18, 2) as per_deal,
    margin, rake
from (
    select cut, player_id,
        count(distinct session_id) as sessions,
        count(*) as deals,
        sum(units)::bigint as units,
        sum(net) as net,
        sum(rake) as rake,
        margin_of(net) as margin
    from played
    group by cut, player_id
) join shown using (player_id)
order by cut, net desc, sort_key
