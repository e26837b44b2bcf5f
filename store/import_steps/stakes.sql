-- The nights of an import that are new, and begin at rules which the night before did not have.
-- Only nights of one game are compared.
with played as (
    select session_id, game, rules, false as is_new, min(deal_id) as place, null as path
    from stored.deals
    where game is not null and deal_id not in (select deal_id from moved)
    group by all
    union all
    select session_id, game, rules, true, min(number), min(path)
    from incoming where state = 'added' and game is not null
    group by all
),

nights as (
    select session_id, game, bool_and(is_new) as is_new_night, min(path) as path,
        min((is_new, place)) as opened, list(rules order by is_new, place) as rule_texts
    from played group by all
)

select path, game, title, lag(title) over in_order, rule_texts[1], lag(rule_texts[-1]) over in_order
from nights join calendar using (session_id)
window in_order as (partition by game order by day nulls last, opened)
qualify is_new_night and not list_contains(lag(rule_texts) over in_order, rule_texts[1])
order by day nulls last, opened
