-- The stored deals that a file no longer has.

-- The stored deals by the file that gave them. Where the lines of one name start again, or the
-- table is another, so may the file be.
create temporary table stretches as
select *, count(*) filter (starts_again) over same_name as stretch
from (
    select *, line <= lag(line) over same_name as starts_again
    from (select deal_id, session_id, table_key, line, unnest(files) as file from stored.deals)
    semi join absent using (session_id, file)
    window same_name as (partition by session_id, file, table_key order by deal_id)
)
window same_name as (partition by session_id, file, table_key order by deal_id);

insert into gone
with known as (from stretches semi join recognised using (deal_id, file))
select deal_id, session_id, deal, min(file), files from absent
where file not in (select file from files_read where is_unsure) and (
    (deal_id, file) in (
        select (deal_id, file) from stretches as old semi join known
            on (known.session_id, known.file, known.stretch) = (old.session_id, old.file, old.stretch)
            and known.table_key is not distinct from old.table_key
    )
    -- What is left of a night that the same file now gives under another date or name.
    or (session_id, file) in (
        select (night.session_id, night.file) from same_nights as night
        semi join incoming as new on new.session_id = new_session_id and new.file = night.file
        where is_whole
    )
)
group by all;
