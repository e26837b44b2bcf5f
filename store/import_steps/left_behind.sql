-- Deals that stay, though they came under the name of a file that has their session and table, or
-- belong to a night that moved.
select min(path), title, count(distinct deal_id)
from (
    select deal_id, old.session_id, new.path from absent as old
    join (select distinct session_id, file, table_key, path from incoming) as new
        on (old.session_id, old.file) = (new.session_id, new.file)
        and old.table_key is not distinct from new.table_key
    where old.file not in (select file from files_read where is_unsure)
    union all
    select deal_id, session_id, path from stored.deals join same_nights using (session_id, file)
    where is_whole
)
semi join earlier using (deal_id) join calendar using (session_id)
group by session_id, title order by all
