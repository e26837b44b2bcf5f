-- Which hands each player held, and how many of them won.
with worst as (
    select deal_id, player_id, min(units) as units,
        [min(front_sign), min(middle_sign), min(back_sign)] as signs
    from both_ways semi join chosen using (deal_id)
    group by all
),

held as (
    select cut, player_id, place, ['front', 'middle', 'back'][place] as "row",
        split_part(hands, ' / ', place) as category, signs[place] = 1 as won
    from played join worst using (deal_id, player_id), range(1, 4) as places (place)
    where hands like '% / %'
    union all
    select cut, player_id, 4, 'special', hands, worst.units > 0
    from played join worst using (deal_id, player_id)
    where hands = declared and declared <> 'surrender'
    union all
    select cut, player_id, 5, 'showdown', hands, played.won > 0
    from played
    where game = 'telesina' and hands is not null
)

select cut, player, "row", category, count(*) as "count", how_many(won) as won
from held join shown using (player_id)
group by cut, player, sort_key, place, "row", category
order by cut, sort_key, place, "count" desc, category
