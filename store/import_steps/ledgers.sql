-- Nights that are new as a ledger and stored as deals, or the other way round, with two players or
-- more in both. As in pipeline/checks/nights.py, two sides that name different games are not one.
with deals as not materialized (
    select *, coalesce(day::varchar, key) as night, coalesce(day::varchar, session) as name,
        starts_with(deal, 'ledger') and result_only as is_ledger
    from (
        select false as is_new, deal_id as id, session_id, deal, result_only, game, file from earlier
        union all
        select true, number, session_id, deal, result_only, game, path from incoming
        where state = 'added'
    ) join calendar using (session_id)
),
sides as (select distinct night, is_new, is_ledger, game from deals),
rivals as (
    select distinct night, new.is_ledger from sides as new join sides as old using (night)
    where new.is_new and not old.is_new and new.is_ledger <> old.is_ledger
        and coalesce(new.game = old.game, true)
),
old as (
    select night, not is_ledger as is_ledger, player_id, min(file) as old_file
    from deals semi join rivals using (night) join stored.seats on deal_id = id
    where not is_new group by all
)
select min(file), min(name), min(old_file)
from deals semi join rivals using (night, is_ledger) join new_seats on number = id
join old using (night, is_ledger, player_id)
where is_new
group by night having count(distinct player_id) > 1 order by all
