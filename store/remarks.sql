-- The kinds of deal that each part of an answer counts, by all that may need a remark.
select dense_rank() over (order by cut) as part, * exclude (cut)
from (
    select distinct cut, game, stake, result_only,
        result_only and starts_with(deal, $ledger) as is_night,
        units is not null as has_units,
        (bet <> stake) is true as has_bets,
        (rake > 0) is true as has_rake
    from played semi join shown using (player_id)
    where case
        when $question in ('rows', 'hands') then foul is not null
        when $question = 'starts' then game = 'telesina' and not result_only
        else true
    end
)
