-- What every question starts from: the deals, seats and players that the filters leave.
-- A session's day is its date, or else the date that its name is. Filters and order go by that.
with chosen_sessions as (
    select * exclude (named_day), coalesce(date, named_day) as day
    from stored.sessions left join named_days using (session_id)
    where ($sessions::varchar[] is null or list_contains($sessions, key))
        and ($since::date is null or day >= $since)
        and ($until::date is null or day <= $until)
),

chosen as not materialized (
    from stored.deals join chosen_sessions using (session_id)
    where $game::varchar is null or game = $game
),

played as not materialized (
    from stored.seats join chosen using (deal_id)
),

-- Each pair from both sides.
sides as not materialized (
    select side.* from (
        select deal_id, player_id, opponent_id, front_sign, middle_sign, back_sign, both_foul,
            units, net
        from stored.pairs
        union all
        select deal_id, opponent_id, player_id, -front_sign, -middle_sign, -back_sign, both_foul,
            -units, -net
        from stored.pairs
    ) as side semi join chosen using (deal_id)
),

-- A payment has the game that was being played. One without goes by its session's deals.
chosen_payments as (
    from stored.payments join chosen_sessions using (session_id)
    where $game::varchar is null
        or coalesce(game = $game, session_id in (select session_id from chosen))
),

-- The players whose rows are shown. The others still count as their opponents.
shown as (
    from stored.players
    where $players::integer[] is null or list_contains($players, player_id)
)
