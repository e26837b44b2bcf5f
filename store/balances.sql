-- What each player is still owed: their net, less what they were paid, plus what they paid.
select player, (100 * sum(owed))::hugeint as cents
from (
    select player_id, net as owed from played
    union all select payer_id, amount from chosen_payments
    union all select payee_id, -amount from chosen_payments
) join stored.players using (player_id)
group by player
