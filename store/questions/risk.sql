-- How far each player's results swing, and how long until they mean something.
-- deviation is the usual swing of one deal. drawdown is the deepest fall from
-- a peak, and longest_dip the most deals in a row below one. deals_needed is
-- how many deals in all would tell this win rate from zero (95%).
with totals as (
    select cut, player_id, turn, net, sum(net) over so_far as running
    from played join deal_order using (deal_id) semi join shown using (player_id)
    window so_far as (partition by cut, player_id order by turn rows unbounded preceding)
),

-- Everyone starts at zero, which is their first peak.
falls as (
    select *, greatest(max(running) over so_far, 0) - running as fall
    from totals
    window so_far as (partition by cut, player_id order by turn rows unbounded preceding)
),

-- The deals of one dip share a count of the peaks before them.
dips as (
    select *, sum((fall = 0)::integer) over so_far as peaks
    from falls
    window so_far as (partition by cut, player_id order by turn rows unbounded preceding)
),

longest_dips as (
    select cut, player_id, max(deals) as longest_dip, max(depth) as drawdown
    from (
        select cut, player_id, peaks, how_many(fall > 0) as deals, max(fall) as depth
        from dips
        group by all
    )
    group by all
),

spreads as (
    select cut, player_id, count(*) as deals, sum(net) as net, stddev_samp(net) as deviation
    from played
    group by all
)

select spreads.cut, player, deals, net, deviation::decimal(18, 2) as deviation, drawdown,
    longest_dip,
    -- With so many deals, the leaderboard's margin would be no larger than its per_deal.
    if(deals >= fewest_deals() and net <> 0,
        try_cast(greatest(ceil((errors_in_margin() * deviation * deals / net) ** 2), fewest_deals())
            as bigint),
        null
    ) as deals_needed
from spreads
join shown using (player_id)
join longest_dips as dip
    on dip.player_id = spreads.player_id and dip.cut is not distinct from spreads.cut
order by spreads.cut, net desc, sort_key
