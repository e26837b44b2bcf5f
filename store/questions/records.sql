-- The biggest pot, the best and worst night, the longest streak and the rarest hand.
with own as (
    from played join shown using (player_id)
),

nights as (
    select player, sort_key, session, date, min(deal_id) as deal_id, sum(net) as net,
        count(*) as deals
    from own
    group by player, sort_key, session_id, session, date
),

-- The deals between two that a player did not win share a count of those before them.
runs as (
    select player, sort_key, session, date, day, deal, deal_id, opened, net,
        count(*) filter (net <= 0) over (
            partition by player_id order by day nulls last, opened, deal_id
        ) as losses
    from own join (select session_id, min(deal_id) as opened from chosen group by all)
        using (session_id)
),

streaks as (
    select player, sort_key, count(*) as deals, sum(net) as net,
        first({session: session, date: date, deal: deal, id: deal_id}
            order by day nulls last, opened, deal_id) as start
    from runs
    where net > 0
    group by player, sort_key, losses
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
)

select record, player, amount::decimal(38, 2) as amount, detail, session, date, deal
from (
    (
        select 1 as place, 'biggest pot' as record, player, amount * chip_value as amount,
            rtrim(rtrim(amount::varchar, '0'), '.') || ' chips' as detail, session, date, deal
        from (
            select deal_id, player_id, sum(won)::decimal(28, 2) as amount from stored.pots
            group by all
        ) join chosen using (deal_id) join shown using (player_id)
        order by 4 desc, deal_id, sort_key limit 1
    )
    union all (
        select 2, 'best night', player, net, deals || if(deals = 1, ' deal', ' deals'),
            session, date, null
        from nights where net > 0 order by net desc, deal_id, sort_key limit 1
    )
    union all (
        select 3, 'worst night', player, net, deals || if(deals = 1, ' deal', ' deals'),
            session, date, null
        from nights where net < 0 order by net, deal_id, sort_key limit 1
    )
    union all (
        select 4, 'longest streak', player, net,
            deals || if(deals = 1, ' deal won', ' deals won in a row'),
            start.session, start.date, start.deal
        from streaks order by deals desc, net desc, start.id, sort_key limit 1
    )
    union all (
        select 5, 'rarest hand', player, null, hand, session, date, deal
        from own join named using (game, hands)
        where foul is not true
        order by place, deal_id, sort_key limit 1
    )
)
order by place
