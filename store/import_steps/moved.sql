-- The stored deals that an import gives again under another date or session.

-- A deal on the same line has moved if half its seats are the same. For a timed ledger, half its
-- players will do.
create temporary table read_otherwise as
with alike as (
    select deal_id, number, count(*) as seats, count(new.digest) as same_seats,
        count(back.player_id) as same_players
    from (from same_lines join stored.seats using (deal_id)) as old
    left join (select distinct number, digest from new_seats) as new using (number, digest)
    left join new_seats as back using (number, player_id)
    group by all
),
found as (
    select deal_id, session_id, file, min(path) as path, min(new_session_id) as new_session_id
    from same_lines join alike using (deal_id, number)
    where 2 * if(is_certain, same_players, same_seats) >= seats
    group by all
)
-- One bare result may equal another by chance, so most of those that might have moved must.
from found semi join (
    select session_id, file from same_lines left join found using (deal_id, session_id, file)
    group by all
    having 2 * count(distinct deal_id) filter (found.path is not null) > count(distinct deal_id)
) using (session_id, file);

-- A night whose date or name was corrected. A few cards can be alike by chance, and other people
-- may play the same cards on purpose. So some player must hold the same hand, in half or more of
-- the deals with cards that the stored file or the new session has. A lone deal keeps its label.
insert into same_nights
with repeated as (
    from same_cards
    semi join (
        select deal_id, number
        from same_cards join stored.seats as old using (deal_id)
        join new_seats as new using (number, player_id)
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
select * exclude (alike) from (
    select session_id, file, new_session_id, min(path), list(distinct deal_id),
        least(count(distinct deal_id), count(distinct number)) as alike, 2 * alike >= old_size
    from repeated join old_sizes using (session_id, file) join new_sizes using (new_session_id)
    group by session_id, file, new_session_id, old_size, new_size
    having 2 * alike >= least(old_size, new_size) and (alike > 1 or bool_or(same_label))
);

-- A night that moved takes along those of its deals that only a label can tell: bare results, and
-- hands that were corrected at the same time.
insert into moved
select deal_id, session_id, min(file), min(path), min(new_session_id)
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
set state = 'added', old_id = null, old_file = null, files = [file], is_updated = false
where old_id in (select deal_id from moved);

delete from absent where deal_id in (select deal_id from moved);
