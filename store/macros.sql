-- Each is defined only for a query that names it, and may draw on those above it.

-- a / b to two decimals, half away from zero, in exact arithmetic; null where b is zero.
create or replace temp macro ratio(a, b) as
    (sign(a) * (((200 * abs(a))::hugeint + b) // nullif(2 * b, 0)))::decimal(30, 0) * 0.01;

create or replace temp macro percent(a, b) as ratio(100 * a, b)::decimal(5, 2);

-- count_if gives null for no rows, and a 128-bit integer.
create or replace temp macro how_many(condition) as count(*) filter (condition);

-- The 95% margin of an average. The two numbers come from schemas/margins.py.
create or replace temp macro fewest_deals() as {FEWEST_DEALS};
create or replace temp macro errors_in_margin() as {MARGIN_ERRORS};
create or replace temp macro margin_of(net) as if(
    count(*) >= fewest_deals(), errors_in_margin() * stddev_samp(net) / sqrt(count(*)), null
)::decimal(18, 2);

-- The front (1), the middle (2) or the back (3) of stored cards; null where they are not in rows.
create or replace temp macro row_of(cards, place) as
    if(contains(cards, ' / '), split_part(cards, ' / ', place), null);

-- What a hand in the middle or at the back earns in Open Face. It is the value of its rule key,
-- among the deal's own rules or else among the defaults, which come from games/open_face/rules.py.
create or replace temp macro royalty(rules, place, category, cards) as coalesce(try_cast(split_part(
    split_part(rules || ' {ROYALTIES}', 'royalty_' || place || '_' || case
        when category = 'three of a kind' then 'trips'
        when category = 'four of a kind' then 'quads'
        when category = 'straight flush' and cards like '%A%' and cards like '%K%' then 'royal_flush'
        else replace(category, ' ', '_')
    end || '=', 2),
    ' ', 1
) as integer), 0);
