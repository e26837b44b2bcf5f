-- a / b to two decimals, half away from zero, in exact arithmetic; null where b is zero.
create temporary macro ratio(a, b) as
    (sign(a) * (((200 * abs(a))::hugeint + b) // nullif(2 * b, 0)))::decimal(30, 0) * 0.01;

create temporary macro percent(a, b) as ratio(100 * a, b)::decimal(5, 2);

-- count_if gives null for no rows, and a 128-bit integer.
create temporary macro how_many(condition) as count(*) filter (condition);

-- The 95% margin of an average. The two numbers come from schemas/margins.py.
create temporary macro fewest_deals() as {FEWEST_DEALS};
create temporary macro errors_in_margin() as {MARGIN_ERRORS};
create temporary macro margin_of(net) as if(
    count(*) >= fewest_deals(), errors_in_margin() * stddev_samp(net) / sqrt(count(*)), null
)::decimal(18, 2);

-- The front (1), the middle (2) or the back (3) of stored cards; null where they are not in rows.
create temporary macro row_of(cards, place) as
    if(contains(cards, ' / '), split_part(cards, ' / ', place), null);
