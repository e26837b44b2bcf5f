-- What was recorded of the new deals beside the stored ones, and which of those may have moved.

-- The stored deals without cards to tell them by, such as bare results, that a new one might repeat.
create temporary table bare as
select deal_id, session_id, deal from stored.deals
where cards_hash is null
    and deal in (select deal from incoming where cards_hash is null and state = 'added');

-- What was recorded, as one number a deal, wherever there is something to compare.
create temporary table new_contents as
select number, sum(hash(digest, player_id)) as contents from new_seats
where exists (from incoming where state <> 'added') or exists (from bare)
group by number;

create temporary table old_contents as
select deal_id, sum(hash(digest, player_id)) as contents from stored.seats
where deal_id in (select old_id from incoming union all select deal_id from bare)
group by deal_id;

update incoming set state = 'changed'
from new_contents as new, old_contents as old
where new.number = incoming.number and old.deal_id = old_id and new.contents <> old.contents;

-- The stored deals that the import still gives in their place. One whose place has other cards now
-- may have moved, as when the dates of two nights were mixed up.
create temporary view in_place as
select old_id as deal_id from incoming as new join stored.deals as old on old.deal_id = old_id
where not coalesce(old.cards_hash <> new.cards_hash, false);

-- New deals with the cards of a deal that is stored in another session.
create temporary table same_cards as
select old.deal_id, old.session_id, old.file, new.number, new.session_id as new_session_id,
    new.path, old.deal = new.deal as same_label
from incoming as new join stored.deals as old using (cards_hash)
where old.session_id <> new.session_id
    and (state = 'added' or state = 'changed' and old_id not in (from in_place));

-- New deals on the line of a stored one, whose file may now be read otherwise: with its folders as
-- columns, its times, --day-starts or --year. A ledger that gains its time may be on any line.
create temporary table same_lines as
select old.deal_id, old.session_id, new.part as file, new.path, new.number,
    new.session_id as new_session_id,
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
);

-- matching.py fills this with each file's own name and those of its parts. Nothing is taken for gone
-- from a file that is unsure: it has errors, or no name.
create temporary table files_read (file text, old_name text, is_unsure boolean);

-- moved.sql fills this.
create temporary table same_nights (
    session_id int, file text, new_session_id int, path text, deal_ids bigint[], is_whole boolean
);
