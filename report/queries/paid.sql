-- The latest $most payments that were made, newest first, and how many there are in all.
select day, session, payer.player as payer, payee.player as payee, amount, count(*) over () as total
from chosen_payments
join stored.players as payer on payer.player_id = payer_id
join stored.players as payee on payee.player_id = payee_id
where $players::integer[] is null
    or list_contains($players, payer_id) or list_contains($players, payee_id)
order by day desc nulls first, payment_id desc
limit $most
