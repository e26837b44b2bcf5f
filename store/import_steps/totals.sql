-- Stored nights of one result that their file no longer gives, and that equal all its deals together.
with old as (
    select deal_id, session_id, file, sum(hash(player_id, net::varchar)) as nets
    from absent semi join earlier using (deal_id) join stored.seats using (deal_id)
    where net <> 0
    group by all
),
of_file as (from incoming where file in (select file from old)),
new as (
    select file, sum(hash(player_id, net::varchar)) as nets
    from (
        select file, player_id, sum(net) as net
        from of_file join new_seats using (number) group by all
    )
    where net <> 0
    group by all
)
select path, title
from old join new using (file, nets)
semi join (
    select session_id from stored.deals group by all having count(*) = 1 and bool_and(result_only)
) using (session_id)
join (select file, min(path) as path from of_file group by file having count(*) > 1) using (file)
join calendar using (session_id)
order by all
