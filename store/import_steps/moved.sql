-- The stored deals that an import gives again under another date or session. This follows
-- compare.sql.

create temporary view new_hands as
from new_seats join new_ids using (who)
-- An import of bare results has no such column.
union all by name select null::varchar as cards where false;

-- Stored deals that their file gives again under another date or session, because it is now read
-- otherwise: with its folders as columns, its times, --day-starts or --year. Such a deal stands on
-- the same line, and half its seats are the same. For a timed ledger, half its players will do.
create temporary table read_otherwise as
with candidates as (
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
    )
),
alike as (
    select deal_id, number, count(*) as seats, count(new.digest) as same_seats,
        count(back.player_id) as same_players
    from (from candidates join stored.seats using (deal_id)) as old
    left join (select distinct number, digest from new_seats) as new using (number, digest)
    left join new_hands as back using (number, player_id)
    group by all
),
found as (
    select deal_id, session_id, file, min(path) as path, min(new_session_id) as new_session_id
    from candidates join alike using (deal_id, number)
    where 2 * if(is_certain, same_players, same_seats) >= seats
    group by all
)
-- One bare result may equal another by chance, so most of those that might have moved must.
from found semi join (
    select session_id, file from candidates left join found using (deal_id, session_id, file)
    group by all
    having 2 * count(distinct deal_id) filter (found.path is not null) > count(distinct deal_id)
) using (session_id, file);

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

-- A night whose date or name was corrected. A few cards can be alike by chance, and other people
-- may play the same cards on purpose. So some player must hold the same hand, in half or more of
-- the deals with cards that the stored file or the new session has. A lone deal keeps its label.
create temporary table same_nights as
with repeated as (
    from same_cards
    semi join (
        select deal_id, number
        from same_cards join stored.seats as old using (deal_id)
        join new_hands as new using (number, player_id)
        where old.cards = new.cards or old.cards is not null and old.digest = new.digest
    ) using (deal_id, number)
    where deal_id not in (from in_place)
),
old_sizes as (
    select session_id, file, count(cards_hash) as old_size from stored.deals
    where session_id in (select session_id from same_cards) group by all
),
new_sizes as (
    select session_id as new_session_id, count(cards_hash) as new_size from incoming
    where session_id in (select new_session_id from same_cards) group by all
)
select session_id, file, new_session_id, min(path) as path, list(distinct deal_id) as deal_ids,
    least(count(distinct deal_id), count(distinct number)) as alike,
    2 * alike >= old_size as is_whole
from repeated join old_sizes using (session_id, file) join new_sizes using (new_session_id)
group by session_id, file, new_session_id, old_size, new_size
having 2 * alike >= least(old_size, new_size) and (alike > 1 or bool_or(same_label));

-- A night that moved takes along those of its deals that only a label can tell: bare results, and
-- hands that were corrected at the same time.
create temporary table moved as
select deal_id, session_id, min(file) as file, min(path) as path,
    min(new_session_id) as new_session_id
from (
    from read_otherwise
    union all by name
    select unnest(deal_ids) as deal_id, session_id, file, path, new_session_id from same_nights
    union all by name
    select deal_id, night.session_id, night.file, night.path, new_session_id
    from same_nights as night join stored.deals as old using (session_id, file)
    semi join incoming as new
        on new.session_id = new_session_id and new.deal = old.deal and state <> 'unchanged'
    where is_whole and (
        deal_id not in (select old_id from incoming where old_id is not null)
        -- Another night that moved has taken its place.
        or old.session_id in (select new_session_id from same_nights)
            and deal_id in (select old_id from incoming where state = 'changed')
    )
)
group by all;

-- A deal that takes the place of one that moved away is new there.
update incoming
set state = 'added', old_id = null, old_file = null, files = [file], new_name = false
where old_id in (select deal_id from moved);

delete from absent where deal_id in (select deal_id from moved);
