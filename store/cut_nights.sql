-- The sittings that midnight made two sessions of, of which the filters choose only one. This
-- draws on chosen.sql.
with timed as (
    select session_id, title, date, if(session = date::varchar, '', key) as own_name,
        min(time) as first_time, max(time) as last_time,
        session_id in (select session_id from chosen) as is_chosen
    from stored.deals join calendar using (session_id)
    where time is not null and coalesce(game = $game, $game is null)
    group by session_id, session, title, date, key
),

players as (
    select distinct session_id, player_id from stored.deals join stored.seats using (deal_id)
    where time is not null
)

select before.title, after.title
from timed as before
join timed as after on after.own_name = before.own_name and after.date = before.date + 1
where before.is_chosen <> after.is_chosen
    and before.last_time < after.date and after.first_time < before.last_time + interval 3 hours
    and exists (
        from players as early join players as late using (player_id)
        where early.session_id = before.session_id and late.session_id = after.session_id
    )
order by before.date
