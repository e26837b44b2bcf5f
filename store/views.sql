-- What `scorepad sql` offers. Columns may be added; none is ever renamed or taken away.
-- They are made for each query: a stored view would tie the file to one version of DuckDB.
create temporary view deals as
select deal_id, session, date, "table", deal, game, nullif(rules, '') as rules, result_only, vela,
    file, line, stake, time::timestamp_s as time
from stored.deals join stored.sessions using (session_id);

create temporary view seats as
select deal_id, session, date, "table", deal, game, seat, player, units, net, hands, foul,
    show_order, put_in, won,
    row_of(cards, 1) as front,
    row_of(cards, 2) as middle,
    row_of(cards, 3) as back,
    declared, cards, if(folded, 'folded', status) as status, stack, result,
    royalties, fantasyland, in_fantasyland, discards, banker, bet, rake, deals.stake, time,
    streets, discard_streets
from stored.seats join temp.main.deals using (deal_id) join stored.players using (player_id);

create temporary view pairs as
select deal_id, session, date, "table", deal, game, ours.player, theirs.player as opponent,
    front, middle, back, units, net, stake, time
from stored.pairs as pair
join temp.main.deals using (deal_id)
join stored.players as ours on ours.player_id = pair.player_id
join stored.players as theirs on theirs.player_id = pair.opponent_id
where pair.units is not null;

create temporary view pots as
select deal_id, session, date, "table", deal, game, pot, amount, player, won, stake, time
from stored.pots join temp.main.deals using (deal_id) join stored.players using (player_id);

create temporary view actions as
select deal_id, session, date, "table", deal, game, step, round, player, action, amount, added,
    all_in, stake, time
from stored.actions join temp.main.deals using (deal_id) join stored.players using (player_id);

-- What a player is paid here, less what they pay, is their net.
create temporary view flows as
select deal_id, session, date, "table", deal, game, payer, payee, amount, kind, stake, time
from (
    select deal_id, 'play' as kind, abs(net) as amount,
        if(net > 0, theirs.player, ours.player) as payer,
        if(net > 0, ours.player, theirs.player) as payee
    from stored.pairs as pair
    join stored.players as ours on ours.player_id = pair.player_id
    join stored.players as theirs on theirs.player_id = pair.opponent_id
    union all
    -- A bare result does not say who was on the other side.
    select deal_id, 'result', abs(gain), if(gain < 0, player, null), if(gain > 0, player, null)
    from (select *, (net + coalesce(rake, 0))::decimal(18, 2) as gain from temp.main.seats)
    where deal_id in (select deal_id from stored.deals where result_only)
    union all
    select deal_id, 'rake', rake, player, '(house)' from temp.main.seats
) join temp.main.deals using (deal_id)
where amount > 0;

create temporary view payments as
select session, date, payer.player as payer, payee.player as payee, amount, file, line
from stored.payments
join stored.sessions using (session_id)
join stored.players as payer on payer.player_id = payer_id
join stored.players as payee on payee.player_id = payee_id;

create temporary view notices as
select session, date, "table", deal, game, if(doubt is null, 'left out', 'allowed') as kind, doubt,
    cause, file, line
from stored.notices join stored.sessions using (session_id);
