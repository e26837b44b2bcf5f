-- Chinese Poker: how often each row wins, with scoops and fouls.
-- The wins are percentages of the rows compared.
with compared as (
    -- A sign plus one is two halves for a win and one for a tie. Of two fouls, both lose.
    select cut, player_id,
        count(*) as compared,
        sum(if(both_foul, 0, front_sign + 1)) as front_halves,
        sum(if(both_foul, 0, middle_sign + 1)) as middle_halves,
        sum(if(both_foul, 0, back_sign + 1)) as back_halves,
        how_many(front_sign + middle_sign + back_sign = 3) as scoops,
        how_many(front_sign + middle_sign + back_sign = -3) as scooped
    from sides
    where front_sign is not null
    group by cut, player_id
),

dealt as (
    select cut, player_id, count(*) as deals, how_many(foul) as fouls
    from played
    where foul is not null
    group by cut, player_id
)

select dealt.cut, player, deals,
    coalesce(compared, 0) as compared,
    percent(front_halves, 2 * compared) as front_win,
    percent(middle_halves, 2 * compared) as middle_win,
    percent(back_halves, 2 * compared) as back_win,
    coalesce(scoops, 0) as scoops,
    coalesce(scooped, 0) as scooped,
    fouls
from dealt
join shown using (player_id)
left join compared
    on compared.player_id = dealt.player_id and compared.cut is not distinct from dealt.cut
order by dealt.cut, sort_key
