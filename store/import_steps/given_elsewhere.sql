-- Lost sessions that their file may now give elsewhere: a player has the same cards or result in a
-- new deal of the same label.
select min(path), title
from lost join calendar using (session_id) join stored.seats as old using (deal_id)
join (from incoming join new_seats using (number) where state <> 'unchanged') as new
    using (file, deal, player_id)
where coalesce(old.cards, old.result::varchar) = coalesce(new.cards, new.result::varchar)
group by all
union
-- So may an undated night without cards that was mended as it got its date, if a third of its
-- results come again. Otherwise the file's name was used for another night.
select min(new.path), title
from (from absent semi join (from earlier where result_only) using (deal_id))
anti join incoming using (session_id) anti join lost using (session_id)
join calendar using (session_id) join stored.seats using (deal_id)
left join (
    select file, deal, player_id, result, path
    from incoming join new_seats using (number) where state = 'added'
) as new using (file, deal, player_id, result)
where date is null
group by session_id, title
having 3 * count(new.path) >= count(*)
order by all
