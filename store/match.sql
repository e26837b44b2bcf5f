-- Holds the deals of an import (new_deals, new_seats) against those that are stored.

-- Each new deal, with the id of the stored deal that has its identity.
create temporary table incoming as
select new.*, sessions.session_id, old.deal_id as old_id, old.file as old_file,
    list_distinct(list_append(old.files, new.file)) as files,
    coalesce(not list_contains(old.files, new.file), false) as new_name,
    case when old.deal_id is null then 'added'
        when old.rules = new.rules then 'unchanged'
        else 'changed'
    end as state
from new_deals as new
join stored.sessions on sessions.key = new.session_key and sessions.date is not distinct from new.date
left join stored.deals as old
    on old.session_id = sessions.session_id
    and old.deal = new.deal
    and old.game is not distinct from new.game
    and old.table_key is not distinct from new.table_key;

-- The stored deals that once came in a file of the same name, and that this import does not have.
create temporary table absent as
from (select deal_id, session_id, deal, files, unnest(files) as file from stored.deals) as old
anti join incoming on old_id = old.deal_id
where old.file in (select file from incoming);

-- The stored bare results that a new one might repeat.
create temporary table bare as
select deal_id, session_id, deal from stored.deals
where result_only and deal in (select deal from incoming where result_only and state = 'added');

-- What was recorded, as one number a deal, wherever there is something to compare.
create temporary table new_contents as
select number, sum(hash(digest, player_id)) as contents
from new_seats join new_ids using (who)
where exists (from incoming where state <> 'added') or exists (from bare)
group by number;

create temporary table old_contents as
select deal_id, sum(hash(digest, player_id)) as contents
from stored.seats
where deal_id in (select old_id from incoming union all select deal_id from bare)
group by deal_id;

update incoming set state = 'changed'
from new_contents as new, old_contents as old
where new.number = incoming.number and old.deal_id = old_id and new.contents <> old.contents;

-- Stored deals that their file gives again under another date or session, because it is now read
-- otherwise: with its folders as columns, its times, --day-starts or --year. Such a deal stands on
-- the same line, and half its seats are the same. A timed ledger is known by its file alone.
create temporary table moved as
with candidates as (
    select old.deal_id, old.session_id, new.part as file, new.path, new.number,
        new.deal = 'ledger' and was.key = new.session_key and was.date is null
            and new.written_date is not null as is_certain
    from incoming as new
    join (select *, unnest(files) as old_part from stored.deals) as old
        on old.old_part = new.part and old.deal = new.deal and old.session_id <> new.session_id
    join stored.sessions as was on was.session_id = old.session_id
    anti join incoming as same on same.old_id = old.deal_id
    where new.state = 'added' and (old.line = new.line or is_certain) and (
        was.date is null and (new.date is not null or new.part <> new.file)
        or new.written_date - was.date in (0, 1)
    )
),
alike as (
    select deal_id, number, count(*) as seats, count(new.digest) as same_seats
    from (from candidates join stored.seats using (deal_id)) as old
    left join (select distinct number, digest from new_seats) as new using (number, digest)
    group by all
),
found as (
    select distinct deal_id, session_id, file, min(path) over (partition by deal_id) as path
    from candidates join alike using (deal_id, number)
    where is_certain or 2 * same_seats >= seats
)
-- One bare result may equal another by chance, so most of those that might have moved must.
from found semi join (
    select session_id, file from candidates left join found using (deal_id, session_id, file)
    group by all
    having 2 * count(distinct deal_id) filter (found.path is not null) > count(distinct deal_id)
) using (session_id, file);

delete from absent where deal_id in (select deal_id from moved);

-- A file's name may be used again for another night, so a deal is gone only where its session is
-- still in the file.
create temporary table gone as
select deal_id, deal, session, date, files, min(file) as file
from absent
semi join (select distinct session_id, file from incoming) using (session_id, file)
join stored.sessions using (session_id)
where file not in (from unsure)
group by all;

-- Whole sessions that a file has lost. One stored after a deal that the file still has cannot be
-- from an earlier use of its name.
create temporary table lost as
select distinct file, session, date
from absent
join (select file, min(old_id) as first_id from incoming group by file) using (file)
anti join incoming using (session_id, file)
join stored.sessions using (session_id)
where deal_id > first_id and file not in (from unsure);
