-- The chosen payments whose payer still owed money from the earlier play that the filters leave
-- out, in which the payee took part and was no debtor. This draws on chosen.sql.
with unsure as (
    from named_payments
    -- `pay --session` says which night a payment is for.
    where amount > 0
        and (file is not null or session_id not in (select session_id from stored.deals))
),

earlier_sessions as (
    select session_id from calendar
    where exists (from unsure)
        and coalesce(day <= (select max(coalesce(day, 'infinity')) from unsure), true)
),

entries as (
    select player_id, game, net as amount
    from stored.deals semi join earlier_sessions using (session_id) anti join chosen using (deal_id)
    join stored.seats using (deal_id)
    union all
    select unnest([payer_id, payee_id]), game, unnest([amount, -amount])
    from stored.payments semi join earlier_sessions using (session_id)
    anti join chosen_payments using (payment_id)
),

-- Under --game, a payment that names its game is for no other.
balances as (
    select player_id, sum(amount) as in_all,
        sum(amount) filter (coalesce(game = $game, true)) as in_the_game
    from entries group by player_id
)

select payer, payee, amount, title, -if(game is null, payers.in_all, payers.in_the_game) as owed
from unsure
join balances as payers on payers.player_id = payer_id
join balances as payees on payees.player_id = payee_id
where owed > 0 and if(game is null, payees.in_all, payees.in_the_game) >= 0
order by payment_id
