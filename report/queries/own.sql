-- What the pages' queries draw on, beside the tables of store/chosen.sql: the seats of the players
-- who are shown, and the deals in which one of them sat.
with own_seats as not materialized (
    from played semi join shown using (player_id)
),

own_deals as not materialized (
    from chosen semi join own_seats using (deal_id)
)
