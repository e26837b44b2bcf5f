-- The net of each of the players $names at each step: a session where $by_session, and else a deal.
-- Steps are joined so that a line has no more than $points. `expected` is the net without luck: it
-- comes from the table `judged`, and is the net itself in a deal that is not there.
with steps as (
    select deal_id, turn, dense_rank() over (order by if($by_session, night, turn)) as step,
        if($one_session, 'deal ' || deal, coalesce(day::varchar, session)) as label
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
