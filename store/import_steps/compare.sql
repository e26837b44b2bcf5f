-- What was recorded of the new deals (new_seats) beside the stored ones. This follows match.sql.

-- The stored deals that once came in a file of the same name, and that this import does not have.
create temporary table absent as
from (select deal_id, session_id, deal, files, unnest(files) as file from stored.deals) as old
anti join incoming on old_id = old.deal_id
where old.file in (select file from incoming);

-- The stored deals without cards to tell them by, such as bare results, that a new one might repeat.
create temporary table bare as
select deal_id, session_id, deal from stored.deals
where cards_hash is null
    and deal in (select deal from incoming where cards_hash is null and state = 'added');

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
