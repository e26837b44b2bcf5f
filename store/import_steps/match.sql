-- Holds the deals of an import (new_deals, new_seats) against those that are stored. matching.py
-- says which steps follow this one.

-- Each new deal, with the id of the stored deal that has its identity.
create temporary table incoming as
select new.* replace (coalesce(new.currency, old.currency) as currency), sessions.session_id,
    old.deal_id as old_id, old.file as old_file, old.time as old_time,
    list_distinct(list_append(old.files, new.file)) as files,
    coalesce(not list_contains(old.files, new.file), false) or old.deal_id is not null
        and coalesce(new.currency <> coalesce(old.currency, ''), false) as is_updated,
    case when old.deal_id is null then 'added'
        -- A time that only one of the two has is no difference. The database keeps or gains it.
        when old.rules = new.rules and coalesce(old.time = new.time, true) then 'unchanged'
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
from (select deal_id, session_id, table_key, deal, files, unnest(files) as file from stored.deals) as old
anti join incoming on old_id = old.deal_id
where old.file in (select file from incoming);

-- Later steps fill these, and say what they are. A step is not run where it can find nothing.
create temporary table moved (deal_id bigint, session_id int, file text, path text, new_session_id int);
create temporary table recognised (deal_id bigint, file text);
create temporary table other_records (session_id int, path text, old_file text);
create temporary table gone (deal_id bigint, session_id int, deal text, file text, files text[]);
create temporary table lost (deal_id bigint, session_id int, deal text, file text);

-- The stored deals that a file gives again, in their place or moved.
create temporary view given_again as
select old_id as deal_id, file from incoming where old_id is not null
union all
select deal_id, new.file from moved join (select distinct path, file from incoming) as new using (path);

-- The stored deals that stay and that this import does not give. Among those that it gives, the
-- pipeline has already looked for what comes twice.
create temporary view earlier as
from stored.deals anti join incoming on old_id = deal_id
anti join moved using (deal_id) anti join gone using (deal_id);
