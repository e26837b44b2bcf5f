-- What a page says of its deals as a whole.
select count(*) as deals,
    count(distinct session_id) as sessions,
    count(distinct session_id) filter (day is null) as undated,
    min(day) as first,
    max(day) as last,
    min(session) as session,
    how_many(result_only) as result_only
from own_deals
