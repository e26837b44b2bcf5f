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

-- A file's name may be used again for another night, so a deal is gone only where its session is
-- still in the file.
create temporary table gone as
select deal_id, deal, session, date, files, min(file) as file
from absent
semi join (select distinct session_id, file from incoming) using (session_id, file)
join stored.sessions using (session_id)
where file not in (from unsure)
group by all;

-- New deals that look like stored ones of another session, as when a date or a name was put right.
create temporary table twins as
select path, old.session_id, old.deal_id
from incoming as new join stored.deals as old using (cards_hash)
where state = 'added' and old.session_id <> new.session_id
union
select path, bare.session_id, deal_id
from bare join old_contents using (deal_id)
join (from incoming join new_contents using (number) where state = 'added') as new
    using (contents, deal)
where new.session_id <> bare.session_id;

-- Whole sessions that a file has lost. One stored after a deal that the file still has cannot be
-- from an earlier use of its name.
create temporary table lost as
select distinct file, session, date
from absent
join (select file, min(old_id) as first_id from incoming group by file) using (file)
anti join incoming using (session_id, file)
join stored.sessions using (session_id)
where deal_id > first_id and file not in (from unsure);
