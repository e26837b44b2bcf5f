-- Open Face: royalties, fouls and Fantasyland.
-- royalties is units a deal, of which front, middle and back are the parts.
-- inside and outside are the units won in a deal in Fantasyland, and in any other.
-- The rates are percentages: foul_rate of deals, entry_rate of deals not
-- in_fantasyland, and stay_rate of those that were. qq, kk, aa and trips count the
-- entries. tries had QQ or better in front, and try_foul_rate of them fouled.
with boards as (
    select cut, player_id, units, foul, fantasyland, in_fantasyland, royalties,
        if(foul, 0, royalty(rules, 'middle', split_part(hands, ' / ', 2), row_of(cards, 2))) as middle,
        if(foul, 0, royalty(rules, 'back', split_part(hands, ' / ', 3), row_of(cards, 3))) as back,
        -- The front of an ordinary hand, if it is good enough for Fantasyland.
        case
            when in_fantasyland then null
            when starts_with(hands, 'three of a kind') then 'trips'
            when row_of(cards, 1) like '%Q%Q%' then 'qq'
            when row_of(cards, 1) like '%K%K%' then 'kk'
            when row_of(cards, 1) like '%A%A%' then 'aa'
        end as try
    from played
    where game = 'open-face' and not result_only
)

select cut, player,
    count(*) as deals,
    ratio(sum(royalties), count(*))::decimal(18, 2) as royalties,
    percent(how_many(foul), count(*)) as foul_rate,
    percent(how_many(fantasyland and not in_fantasyland), how_many(not in_fantasyland)) as entry_rate,
    how_many(in_fantasyland) as in_fantasyland,
    percent(how_many(fantasyland and boards.in_fantasyland), how_many(boards.in_fantasyland))
        as stay_rate,
    ratio(sum(units) filter (boards.in_fantasyland), how_many(boards.in_fantasyland))::decimal(18, 2)
        as inside,
    ratio(
        sum(units) filter (not boards.in_fantasyland), how_many(not boards.in_fantasyland)
    )::decimal(18, 2) as outside,
    ratio(sum(boards.royalties - boards.middle - boards.back), count(*))::decimal(18, 2) as front,
    ratio(sum(boards.middle), count(*))::decimal(18, 2) as middle,
    ratio(sum(boards.back), count(*))::decimal(18, 2) as back,
    how_many(fantasyland and try = 'qq') as qq,
    how_many(fantasyland and try = 'kk') as kk,
    how_many(fantasyland and try = 'aa') as aa,
    how_many(fantasyland and try = 'trips') as trips,
    count(try) as tries,
    percent(how_many(foul and try is not null), count(try)) as try_foul_rate
from boards join shown using (player_id)
group by cut, player, sort_key
order by cut, sort_key
