-- Holds the deals of an import (new_deals, new_seats) against those that are stored.

-- Each new deal, with the id of the stored deal that has its identity.
create temporary table incoming as
select new.*, sessions.session_id,
    coalesce(old.deal_id, (select coalesce(max(deal_id), 0) from stored.deals) + 1 + number)
        as deal_id,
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

-- The stored deals that came from a file of the same name, and that this import does not have.
create temporary table absent as
select deal_id, session_id, deal, file from stored.deals as old
anti join incoming using (deal_id)
anti join unread on unread.file = old.file and unread.deal = old.deal
where old.file in (select file from incoming) and old.file <> $no_file;

-- What was recorded, as one number a deal, wherever there is something to compare.
create temporary table new_contents as
select number, sum(hash(digest, player_id)) as contents
from new_seats join new_ids using (who)
where exists (from incoming where state <> 'added') or exists (from absent)
group by number;

create temporary table old_contents as
select deal_id, sum(hash(digest, player_id)) as contents, count(cards) > 0 as has_cards
from stored.seats
where deal_id in (select deal_id from incoming union all select deal_id from absent)
group by deal_id;

update incoming set state = 'changed'
from new_contents as new, old_contents as old
where new.number = incoming.number and old.deal_id = incoming.deal_id
    and new.contents <> old.contents;

-- An absent deal that comes back whole in another session: its date or session was put right.
create temporary table twins as
select absent.deal_id, absent.session_id, number, has_cards
from absent join old_contents using (deal_id)
join (from incoming join new_contents using (number) where state = 'added') as new
    using (contents, deal, file)
where new.session_id <> absent.session_id;

-- A file's name may be used again for another night, so a deal is gone only where its session
-- is in the file, or where deals of that session have moved.
create temporary table gone as
select deal_id, deal, session, date, file,
    (select min(number) from twins where twins.deal_id = absent.deal_id and has_cards) as moved_to
from absent join stored.sessions using (session_id)
where (session_id, file) in (select distinct (session_id, file) from incoming)
    or session_id in (select session_id from twins where has_cards);
