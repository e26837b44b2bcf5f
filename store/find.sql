-- The players' rows that meet every condition of `find`, in the order of play.
select deal_id, session, deal, seat, player, units, net, hands, foul, show_order, put_in, won,
    game, date, "table", royalties, fantasyland, rake
from played join shown using (player_id) join deal_order using (deal_id)
where ($hands::varchar[] is null or list_has_any(string_split(hands, ' / '), $hands))
    and (not $foul or foul)
    and ($least_cents::bigint is null or 100 * net::decimal(38, 2) >= $least_cents)
    and ($most_cents::bigint is null or 100 * net::decimal(38, 2) <= $most_cents)
order by turn, seat
