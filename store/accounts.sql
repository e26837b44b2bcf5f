-- Each player's account. What came before the last of the chosen sessions is carried into it.
with nights as (
    select session_id, day, row_number() over (order by day desc nulls first, min(deal_id) desc) = 1
        as is_last
    from chosen group by session_id, day
),

-- A payment that belongs to no night's play is placed by its date. One below zero is a debt.
payments as (
    select payer_id, payee_id, amount,
        coalesce(not is_last, payment.day < (select day from nights where is_last), false)
            or amount < 0 as is_carried
    from chosen_payments as payment left join nights using (session_id)
),

entries as (
    select player_id, if(is_last, 'last_session', 'carried') as kind, net as amount
    from played join nights using (session_id)
    union all
    select payer_id, if(is_carried, 'carried', 'paid'), amount from payments
    union all
    select payee_id, if(is_carried, 'carried', 'received'), -amount from payments
)

select player,
    coalesce(sum(amount) filter (kind = 'carried'), 0) as carried,
    coalesce(sum(amount) filter (kind = 'last_session'), 0) as last_session,
    coalesce(sum(amount) filter (kind = 'paid'), 0) as paid,
    coalesce(-sum(amount) filter (kind = 'received'), 0) as received,
    sum(amount) as balance
from entries join stored.players using (player_id)
group by player, sort_key
order by balance desc, sort_key
