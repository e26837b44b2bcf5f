-- What an import may count twice, though it cannot be sure. This follows gone.sql.

-- The stored deals that stay and that this import does not give. Among those that it gives, the
-- pipeline has already looked for what comes twice.
create temporary view earlier as
from stored.deals anti join incoming on old_id = deal_id
anti join moved using (deal_id) anti join gone using (deal_id);

create temporary view days as
select session_id, key, session, date, coalesce(date, named_day) as day
from stored.sessions left join named_days using (session_id);

-- New nights that repeat a stored one, and have not moved: they have no cards, or other names.
create temporary table copies as
with twins as (
    select bare.session_id, deal_id, number, new.session_id as new_session_id, path, new.file,
        false as by_cards
    from bare semi join earlier using (deal_id) join old_contents using (deal_id)
    join (from incoming join new_contents using (number) where state = 'added') as new
        using (contents, deal)
    where new.session_id <> bare.session_id
    union all
    select same.session_id, deal_id, number, new_session_id, path, same.file, true
    from same_cards as same semi join earlier using (deal_id) where same_label
),
latest as (
    select file, arg_max(session_id, deal_id) as session_id
    from (select deal_id, session_id, unnest(files) as file from stored.deals)
    where file in (select file from twins) group by file
),
nights as (
    select session_id, new_session_id, min(path) as path, count(distinct deal_id) as deals,
        count(distinct abs(net)) filter (net <> 0) as amounts, bool_or(by_cards) as by_cards,
        bool_or((file, session_id) in (select (file, session_id) from latest)) as was_in_the_file
    from twins join stored.seats using (deal_id)
    group by all
)
select path, new.session, new.date, old.session as old_session, old.date as old_date, deals
from nights join days as old using (session_id) join days as new on new.session_id = new_session_id
join (select session_id, count(*) as old_size from stored.deals group by all) as stored_size
    on stored_size.session_id = old.session_id
join (select session_id as new_session_id, count(*) as new_size from incoming group by all)
    using (new_session_id)
where by_cards and deals > 1 and 2 * deals >= old_size or not by_cards and amounts > 0 and (
    (amounts >= 4 or deals >= 6) and 3 * deals >= 2 * old_size
    -- A few small results come again by chance. Then all must, and the nights must be near.
    or deals = old_size and 2 * deals >= new_size and (
        was_in_the_file or coalesce(abs(new.day - old.day), 0) <= if(amounts = 1, 1, 7)
    )
);

-- Lost sessions that their file may now give elsewhere: a player has the same cards or result in a
-- new deal of the same label.
create temporary table given_elsewhere as
select min(path) as path, lost.session, lost.date
from lost join stored.seats as old using (deal_id)
join (from incoming join new_hands using (number) where state <> 'unchanged') as new
    using (file, deal, player_id)
where coalesce(old.cards, old.result::varchar) = coalesce(new.cards, new.result::varchar)
group by all
union
-- So may an undated night without cards that was mended as it got its date, if a third of its
-- results come again. Otherwise the file's name was used for another night.
select min(new.path), session, date
from (
    select deal_id, session_id, absent.deal, absent.file from absent
    semi join (from earlier where result_only) using (deal_id)
    anti join incoming using (session_id)
) as old
join stored.sessions using (session_id)
join stored.seats as seat using (deal_id)
left join (
    select file, deal, player_id, result, path
    from incoming join new_hands using (number) where state = 'added'
) as new using (file, deal, player_id, result)
where date is null and session_id not in (select session_id from lost join stored.deals using (deal_id))
group by session_id, session, date
having 3 * count(new.path) >= count(*);

-- Stored nights of one result that their file no longer gives, and that equal all its deals together.
create temporary table stored_totals as
with old as (
    select deal_id, session_id, file, sum(hash(player_id, net::varchar)) as nets
    from absent join stored.seats using (deal_id)
    where net <> 0 and deal_id not in (select deal_id from moved union all select deal_id from gone)
    group by all
),
of_file as (from incoming where file in (select file from old)),
new as (
    select file, sum(hash(player_id, net::varchar)) as nets
    from (
        select file, player_id, sum(net) as net
        from of_file join new_hands using (number) group by all
    )
    where net <> 0
    group by all
)
select path, session, date
from old join new using (file, nets)
semi join (
    select session_id from stored.deals group by all having count(*) = 1 and bool_and(result_only)
) using (session_id)
join (select file, min(path) as path from of_file group by file having count(*) > 1) using (file)
join stored.sessions using (session_id);

-- Nights that are new as a ledger and stored as deals, or the other way round, with two players or
-- more in both.
create temporary table ledgers_beside_deals as
with nights as (
    select session_id, coalesce(day::varchar, session) as session, coalesce(day::varchar, key) as night
    from days
),
old as (
    select deal_id, night, file, starts_with(deal, 'ledger') and result_only as is_ledger
    from earlier join nights using (session_id)
),
new as (
    select number, path, nights.session, night,
        starts_with(deal, 'ledger') and result_only as is_ledger
    from incoming join nights using (session_id)
    where state = 'added' and (night, not is_ledger) in (select (night, is_ledger) from old)
)
select min(path) as path, min(session) as session, min(old_file) as old_file
from new join new_seats using (number) join new_ids using (who)
join (
    select night, not is_ledger as is_ledger, player_id, min(file) as old_file
    from old semi join new using (night) join stored.seats using (deal_id)
    group by all
) using (night, is_ledger, player_id)
group by night
having count(distinct player_id) > 1;
