-- Telesina: what each kind of first two cards won or lost.
-- A high card is a jack or better. per_deal is net per deal, give or take
-- margin (95%). win_rate and fold_rate are percentages of deals. Where
-- the folded hands are not known, the other rows look better than they were.
with dealt as (
    -- Every part is empty where a card is unseen or has no suit.
    select cut, player_id, net, folded,
        regexp_extract(
            coalesce(cards, ''), '^(\w)([scdh]) (\w)([scdh])',
            ['down_rank', 'down_suit', 'up_rank', 'up_suit']
        ) as two
    from played
    where game = 'telesina' and not result_only
),

told as (
    select cut, player_id, net, folded,
        two.down_rank <> '' as is_known,
        two.down_rank = two.up_rank as is_pair,
        two.down_suit = two.up_suit as is_suited,
        contains('JQKA', two.down_rank)::integer + contains('JQKA', two.up_rank)::integer as high
    from dealt
),

starts (place, start, is_pair, high, is_suited) as (
    values
    (1, 'high pair', true, 2, false),
    (2, 'low pair', true, 0, false),
    (3, 'two high, suited', false, 2, true),
    (4, 'two high', false, 2, false),
    (5, 'one high, suited', false, 1, true),
    (6, 'one high', false, 1, false),
    (7, 'two low, suited', false, 0, true),
    (8, 'two low', false, 0, false)
)

select cut, player, coalesce(start, 'not known') as start,
    count(*) as deals,
    sum(net) as net,
    ratio(sum(net), count(*))::decimal(18, 2) as per_deal,
    margin_of(net) as margin,
    percent(how_many(told.net > 0), count(*)) as win_rate,
    percent(how_many(folded), count(*)) as fold_rate
from told
join shown using (player_id)
left join starts
    on is_known and told.is_pair = starts.is_pair and told.high = starts.high
    and told.is_suited = starts.is_suited
group by cut, player, sort_key, place, starts.start
order by cut, sort_key, place nulls last
