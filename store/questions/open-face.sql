-- Open Face: royalties, fouls and Fantasyland.
-- royalties is units a deal. The rates are percentages: foul_rate of deals,
-- entry_rate of deals not in_fantasyland, and stay_rate of those that were.
select cut, player,
    count(*) as deals,
    ratio(sum(royalties), count(*))::decimal(18, 2) as royalties,
    percent(how_many(foul), count(*)) as foul_rate,
    percent(how_many(fantasyland and not in_fantasyland), how_many(not in_fantasyland)) as entry_rate,
    how_many(in_fantasyland) as in_fantasyland,
    percent(how_many(fantasyland and played.in_fantasyland), how_many(played.in_fantasyland))
        as stay_rate
from played join shown using (player_id)
where game = 'open-face' and not result_only
group by cut, player, sort_key
order by cut, sort_key
