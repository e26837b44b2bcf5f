-- What a file no longer has. This follows recognised.sql.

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

create temporary table gone as
with known as (from stretches semi join recognised using (deal_id, file))
select deal_id, deal, session_id, session, date, files, min(file) as file
from absent
join stored.sessions using (session_id)
where file not in (from unsure) and (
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

-- Deals that stay, though they came under the name of a file that has their session and table, or
-- belong to a night that moved.
create temporary table left_behind as
select min(path) as path, session, date, count(distinct deal_id) as deals
from (
    select deal_id, old.session_id, new.path
    from (from absent join stretches using (deal_id, session_id, file)) as old
    join (select distinct session_id, file, table_key, path from incoming) as new
        on (old.session_id, old.file) = (new.session_id, new.file)
        and old.table_key is not distinct from new.table_key
    where old.file not in (from unsure)
    union all
    select deal_id, session_id, path from stored.deals join same_nights using (session_id, file)
    where is_whole
)
join stored.sessions using (session_id)
where deal_id not in (
    select deal_id from gone union all select deal_id from moved
    union all select old_id from incoming where old_id is not null
)
group by session_id, session, date;

-- Whole sessions that a file, or a dataset's part, has lost. One stored after a deal that the file
-- still gives, in its place or moved, cannot be from an earlier use of its name.
create temporary table lost as
with still_given as (
    select file, old_id as deal_id from incoming
    union all
    select new.file, deal_id from moved
    join (select distinct file, path from incoming) as new using (path)
)
select deal_id, deal, file, session, date
from (select deal_id, session_id, deal, unnest(files) as old_name from stored.deals)
join file_names using (old_name)
join (select file, min(deal_id) as first_id from still_given group by file) using (file)
anti join incoming using (session_id, file)
join stored.sessions using (session_id)
where deal_id > first_id and file not in (from unsure)
    and deal_id not in (select deal_id from moved union all select deal_id from gone);
