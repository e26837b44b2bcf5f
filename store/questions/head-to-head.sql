-- Who beats whom.
select cut, shown.player, theirs.player as opponent, deals, units, net
from (
    select cut, player_id, opponent_id, count(*) as deals, sum(units)::bigint as units,
        sum(net) as net
    from sides
    group by all
) as totals
join shown using (player_id)
join shown_opponents as theirs on theirs.player_id = totals.opponent_id
order by cut, shown.sort_key, net desc, theirs.sort_key
