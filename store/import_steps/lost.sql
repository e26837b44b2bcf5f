-- Whole sessions that a file, or a dataset's part, has lost. One stored after a deal that the file
-- still gives cannot be from an earlier use of its name.
insert into lost
select deal_id, session_id, deal, file
from (select deal_id, session_id, deal, unnest(files) as old_name from stored.deals)
join files_read using (old_name)
join (select file, min(deal_id) as first_id from given_again group by file) using (file)
anti join incoming using (session_id, file)
where deal_id > first_id and not is_unsure
    and deal_id not in (select deal_id from moved union all select deal_id from gone)
