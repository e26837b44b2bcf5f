-- The stored deals that a file shows to be its own, if in a corrected form.
-- A date, a label and a file's name prove nothing, as they are used again and again.

-- Each new deal beside the stored one of its label and table. This is worked out only for the
-- sessions in which something differs.
create temporary table counterparts as
select old.deal_id, new.number, session_id, new.file, old.file as old_file, state,
    list_contains(old.files, new.file) as same_name,
    old.cards_hash is not null and new.cards_hash is not null as have_cards,
    old.cards_hash = new.cards_hash and old.deal_id = old_id as same_cards,
    old.time <> new.time as other_time,
    -- A ledger that was fetched again later in the night began at the same moment.
    starts_with(deal, 'ledger') and old.time = new.time and old.time > old.time::date as same_start
from incoming as new join stored.deals as old using (session_id, deal)
where (
        old.deal_id = old_id
        or state = 'added' and old.table_key is not distinct from new.table_key
            and old.deal_id not in (select old_id from incoming where old_id is not null)
            and old.deal_id not in (select deal_id from moved)
    )
    and session_id in (
        select session_id from absent union select session_id from incoming where state = 'changed'
        union select session_id from stored.payments
    );

-- Cards do not come again by chance: a whole deal's, or one player's whole hand.
create temporary table same_hands as
select deal_id, file from counterparts where same_cards
union
select old.deal_id, new.file
from incoming as new join stored.deals as old using (session_id, cards_hash)
join stored.seats using (deal_id) join new_seats using (number, player_id)
where state <> 'unchanged'
union
select deal_id, file
from counterparts join stored.seats as old using (deal_id)
join new_seats as new using (number, player_id)
where state <> 'unchanged' and old.digest = new.digest
    and length(old.cards) >= 14 and not contains(old.cards, '?');

-- In each session, the stored files of which a new file is shown to be a later form.
create temporary table same_records as
with plain as (
    select session_id, same_hands.file, old.file as old_file
    from same_hands join stored.deals as old using (deal_id)
    union
    select session_id, file, old_file from counterparts semi join (
        select file, old_file from incoming where old_id is not null
        group by all having 2 * count(*) filter (state = 'unchanged') >= count(*)
    ) using (file, old_file)
),
-- Results can be equal by chance, so many must be. A seat with no money says nothing.
seats as (
    select pair.*, new.player_id is not null as is_back, new.net / nullif(old.net, 0) as growth,
        case when old.cards is not null and new.cards is not null
                then levenshtein(old.cards, new.cards) <= length(old.cards) // 4
            when have_cards or old.net = 0 and coalesce(new.net, 0) = 0 then null
            else coalesce(old.digest = new.digest or old.net = new.net or old.result = new.result, false)
        end as is_alike
    from (from counterparts anti join plain using (session_id, file, old_file)) as pair
    join stored.seats as old using (deal_id) left join new_seats as new using (number, player_id)
)
from plain
union
select session_id, file, old_file from seats
group by all
having (bool_and(same_name) or 2 * count(*) filter (is_back) > count(*)) and (
    -- To mend one result takes two, which leaves only a third of a lone deal among three.
    if(count(distinct deal_id) = 1, 3, 2) * count(*) filter (is_alike)
        >= greatest(count(is_alike), 1)
    or bool_and(same_name and coalesce(same_start, false))
        and 2 * count(*) filter (is_back) > count(*)
    -- One number was mended: the scale of all results, or the only result between two players.
    or bool_and(same_name and is_back and not have_cards and not coalesce(other_time, false))
        and coalesce(max(growth) - min(growth), 0) < 1e-9
);

insert into recognised
from same_hands
union
select deal_id, file from counterparts semi join same_records using (session_id, file, old_file);

-- The files that would take the place of stored deals which are not shown to be theirs.
insert into other_records
select session_id, path, min(old_file)
from incoming anti join same_records using (session_id, file, old_file)
where state = 'changed'
group by all;
