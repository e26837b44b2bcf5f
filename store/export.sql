-- The chosen deals as they were recorded, one row per player per deal, and then the payments.
with written as (
    select player_id,
        if(regexp_full_match(player, '\pL+'), player, '"' || replace(player, '"', '""') || '"') as name
    from stored.players
),

rounds as (
    select deal_id, round, string_agg(
        concat_ws(' ', name, written, regexp_replace(written_amount::varchar, '\.00$', '')),
        ', ' order by step
    ) as moves
    from stored.actions semi join chosen using (deal_id) join written using (player_id)
    group by all
),

betting as (
    select deal_id,
        any_value(moves) filter (round = 1) as round1,
        any_value(moves) filter (round = 2) as round2,
        any_value(moves) filter (round = 3) as round3,
        any_value(moves) filter (round = 4) as round4,
        any_value(moves) filter (round = 5) as round5
    from rounds
    group by deal_id
),

bankers as (
    select deal_id, player as name from played join stored.players using (player_id) where banker
),

recorded as (
    select deal_id, session, date, "table", deal, game, seat, player,
        row_of(coalesce(streets, cards), 1) as front,
        row_of(coalesce(streets, cards), 2) as middle,
        row_of(coalesce(streets, cards), 3) as back,
        declared,
        if(row_of(cards, 1) is null, cards, null) as cards,
        vela, written_put_in as put_in, status, nullif(last_bet, false) as last_bet, stack,
        round1, round2, round3, round4, round5, result,
        nullif(in_fantasyland, false) as in_fantasyland,
        coalesce(discard_streets, discards) as discards, bet,
        written_rake as rake, deal_rake, time::varchar as deal_time,
        -- Where some deal has a banker, each that could have one says so.
        coalesce(bankers.name, if(game = 'chinese' and exists (from bankers), 'none', null)) as banker,
        coalesce(game, '') || ' ' || rules as game_and_rules
    from played join stored.players using (player_id) left join betting using (deal_id)
    left join bankers using (deal_id)
    union all by name
    select payment_id, session, date, game,
        payer.name || if(amount < 0, ' owes ', ' to ') || payee.name || ' ' || abs(amount) as paid
    from chosen_payments
    join written as payer on payer.player_id = payer_id
    join written as payee on payee.player_id = payee_id
)

select * exclude (deal_id, payment_id) from recorded order by deal_id nulls last, seat, payment_id
