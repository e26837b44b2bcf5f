-- What an import would count twice, though it cannot be sure. This follows gone.sql.

-- New deals that look like stored ones of another session, as when a date or a name was put right.
create temporary table twins as
select path, session_id, deal_id from same_cards
union
select path, bare.session_id, deal_id
from bare join old_contents using (deal_id)
join (from incoming join new_contents using (number) where state = 'added') as new
    using (contents, deal)
where new.session_id <> bare.session_id;

delete from twins where deal_id in (select deal_id from moved);

-- Nights that are new as a ledger and stored as deals, or the other way round, with two players or
-- more in both.
create temporary table ledgers_beside_deals as
with nights as (
    select session_id, session, coalesce(date::varchar, named_day::varchar, key) as night
    from stored.sessions left join named_days using (session_id)
),
old as (
    select deal_id, night, starts_with(deal, 'ledger') and result_only as is_ledger
    from stored.deals join nights using (session_id)
    anti join incoming on old_id = deal_id
    anti join moved using (deal_id)
),
new as (
    select number, path, nights.session, night,
        starts_with(deal, 'ledger') and result_only as is_ledger
    from incoming join nights using (session_id)
    where state = 'added' and (night, not is_ledger) in (select (night, is_ledger) from old)
)
select min(path) as path, min(session) as session
from new join new_seats using (number) join new_ids using (who)
semi join (
    select night, not is_ledger as is_ledger, player_id
    from old semi join new using (night) join stored.seats using (deal_id)
) using (night, is_ledger, player_id)
group by night
having count(distinct player_id) > 1;
