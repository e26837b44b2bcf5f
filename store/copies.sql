-- New sessions that have the cards of another new one, as friday.txt and its copy "friday (1).txt".
-- This follows match.sql.
with new as (from incoming where state = 'added' and cards_hash is not null),

shared as (
    select cards_hash, min(session_id) as first_id from new
    group by cards_hash having min(session_id) <> max(session_id)
),

sizes as (select session_id, count(*) as size from new group by all),

copied as (
    select min(path) as path, new.session_id, first_id, count(*) as deals
    from new join shared using (cards_hash) join sizes using (session_id)
    join sizes as first_sizes on first_sizes.session_id = first_id
    where new.session_id <> first_id
    group by new.session_id, first_id, sizes.size, first_sizes.size
    having deals > 1 and 2 * deals >= least(sizes.size, first_sizes.size)
)

select path, copy.session, copy.date, first.session, first.date, deals
from copied join stored.sessions as copy using (session_id)
join stored.sessions as first on first.session_id = first_id
order by copy.session_id, first_id
