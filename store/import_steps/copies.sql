-- New nights that repeat a stored one, and have not moved: they have no cards, or other names.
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
select path, new.title, old.title, deals
from nights join calendar as old using (session_id)
join calendar as new on new.session_id = new_session_id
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
)
order by all
