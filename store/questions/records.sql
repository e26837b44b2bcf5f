-- The biggest pot, the best and worst night, the longest streak and the rarest hand.

-- Of two equal records, the earlier one stands.
with own as materialized (
    select cut, player_id, deal_id, session_id, turn, game, net, hands, declared, foul
    from played join deal_order using (deal_id) semi join shown using (player_id)
),

takes as (
    select cut, player_id, deal_id, turn, chips, chips * stake as amount
    from (
        select deal_id, player_id, sum(won)::decimal(28, 2) as chips from stored.pots group by all
    ) join own using (deal_id, player_id) join chosen using (deal_id)
),

nights as (
    select cut, player_id, session_id, min(turn) as turn, sum(net) as net, count(*) as deals
    from own
    group by all
),

-- The deals between two that a player did not win share a count of those before them.
runs as (
    select cut, player_id, deal_id, turn, net,
        sum((net <= 0)::integer) over (
            partition by cut, player_id order by turn rows unbounded preceding
        ) as losses
    from own
),

streaks as (
    select cut, player_id, count(*) as deals, sum(net) as net, min(turn) as turn,
        arg_min(deal_id, turn) as deal_id
    from runs
    where net > 0
    group by cut, player_id, losses
),

-- Rarest first. Telesina's flush is rarer than its full house, and Chinese Poker's is not.
-- A special that is not listed stands with those that are the most common.
rarity (place, game, pattern, hand) as (
    values
    (1, 'chinese', 'suited dragon', 'suited dragon'),
    (2, 'chinese', 'three quads', 'three quads'),
    (3, 'chinese', 'three straight flushes', 'three straight flushes'),
    (4, 'chinese', 'twelve royals', 'twelve royals'),
    (5, 'chinese', 'four trips', 'four trips'),
    (6, 'chinese', 'one colour', 'one colour'),
    (7, 'chinese', 'all big', 'all big'),
    (7, 'chinese', 'all small', 'all small'),
    (8, 'chinese', 'complete straight', 'complete straight'),
    (9, 'chinese', 'five pairs and trips', 'five pairs and trips'),
    (10, null, '%straight flush%', 'straight flush'),
    (11, null, '%four of a kind%', 'four of a kind'),
    (12, null, 'three of a kind / %', 'three of a kind in front'),
    (13, 'chinese', 'six pairs', 'six pairs'),
    (14, 'chinese', 'three straights', 'three straights'),
    (15, 'chinese', 'three flushes', 'three flushes'),
    (16, 'telesina', 'flush', 'flush'),
    (17, null, '%full house%', 'full house'),
    (18, null, '%flush%', 'flush'),
    (19, null, '%straight%', 'straight'),
    (20, null, '%three of a kind%', 'three of a kind'),
    (21, null, '%two pair%', 'two pair'),
    (22, null, '%pair%', 'pair')
    union all
    select distinct 15.5, game, hands, hands from own
    where hands = declared and declared <> 'surrender'
),

named as (
    select held.game, hands, min(place) as place, arg_min(hand, place) as hand
    from (select distinct game, hands from own) as held
    join rarity on hands like pattern and coalesce(rarity.game = held.game, true)
    group by all
),

records as (
    (
        select distinct on (cut) cut, 1 as place, 'biggest pot' as record, player, amount,
            rtrim(rtrim(chips::varchar, '0'), '.') || ' chips' as detail,
            deal_id, null as session_id
        from takes join shown using (player_id)
        order by amount desc, turn, sort_key
    )
    union all (
        select distinct on (cut) cut, 2, 'best night', player, net,
            deals || if(deals = 1, ' deal', ' deals'), null, session_id
        from nights join shown using (player_id)
        where net > 0
        order by net desc, turn, sort_key
    )
    union all (
        select distinct on (cut) cut, 3, 'worst night', player, net,
            deals || if(deals = 1, ' deal', ' deals'), null, session_id
        from nights join shown using (player_id)
        where net < 0
        order by net, turn, sort_key
    )
    union all (
        select distinct on (cut) cut, 4, 'longest streak', player, net,
            deals || if(deals = 1, ' deal won', ' deals won in a row'), deal_id, null
        from streaks join shown using (player_id)
        order by deals desc, net desc, turn, sort_key
    )
    union all (
        select distinct on (cut) cut, 5, 'rarest hand', player, null, hand, deal_id, null
        from own join named using (game, hands) join shown using (player_id)
        where foul is not true
        order by place, turn, sort_key
    )
)

select cut, record, player, amount::decimal(38, 2) as amount, detail, session, date, deal
from records
left join stored.deals using (deal_id)
join stored.sessions on sessions.session_id = coalesce(records.session_id, deals.session_id)
order by cut, place
