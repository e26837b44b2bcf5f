-- The stakes of each game, lowest first. Results that name no game come last, and have none.
select game, list(distinct stake order by stake) filter (stake is not null) as stakes
from own_deals
group by game
order by game nulls last
