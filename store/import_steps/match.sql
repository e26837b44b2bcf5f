-- Holds the deals of an import (new_deals) against those that are stored.

-- Each new deal, with the id of the stored deal that has its identity.
create temporary table incoming as
select new.*, sessions.session_id, old.deal_id as old_id, old.file as old_file,
    old.time as old_time,
    list_distinct(list_append(old.files, new.file)) as files,
    coalesce(not list_contains(old.files, new.file), false) as new_name,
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
