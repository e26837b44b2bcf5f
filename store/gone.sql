-- What a file no longer has. This follows moved.sql. A name proves nothing, as tonight.txt and
-- part-0.csv are used again and again, so a file must show that it is the one that was stored.

-- The stored deals that a file still has, if in a corrected form. This is worked out only for the
-- sessions in which something differs.
create temporary table recognised as
with new as (
    from incoming where session_id in (
        select session_id from absent union select session_id from incoming where state = 'changed'
        union select session_id from stored.payments
    )
),
same_label as (
    select old.deal_id, new.number, new.file, old.result_only or new.result_only as is_bare,
        old.table_key is not distinct from new.table_key as same_table,
        old.deal_id is not distinct from old_id as same_identity
    from new join stored.deals as old using (session_id, deal)
    where state <> 'unchanged'
)
select old_id as deal_id, file from new where state = 'unchanged'
union
select old.deal_id, new.file from new join stored.deals as old using (session_id, cards_hash)
where state <> 'unchanged' and (old.deal_id = old_id or (old.deal_id, number) in (
    select (deal_id, number)
    from new join stored.deals using (session_id, cards_hash) join stored.seats using (deal_id)
    join new_hands using (number, player_id)
    where state <> 'unchanged'
))
union
-- One player's whole hand, or their result, is what it was.
select deal_id, file
from same_label join stored.seats as old using (deal_id)
join new_hands as seat using (number, player_id)
where same_table and (
    is_bare and (old.result = seat.result or same_identity)
    or old.digest = seat.digest and length(old.cards) >= 14 and not contains(old.cards, '?')
);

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

-- Sessions to which a file gives only other hands than those that are stored: another night.
create temporary table other_nights as
select session_id, path, session, date, file, how_many(state = 'changed') as deals
from incoming as new
left join (select deal_id as old_id, cards_hash as old_hash from stored.deals) using (old_id)
anti join (select distinct session_id, recognised.file from recognised join stored.deals using (deal_id))
    using (session_id, file)
where session_id in (select session_id from incoming where state = 'changed')
group by all
having bool_or(state = 'changed' and cards_hash <> old_hash);

-- Whole sessions that a file has lost. One stored after a deal that the file still has cannot be
-- from an earlier use of its name.
create temporary table lost as
select distinct file, session, date
from absent
join (select file, min(old_id) as first_id from incoming group by file) using (file)
anti join incoming using (session_id, file)
join stored.sessions using (session_id)
where deal_id > first_id and file not in (from unsure);
