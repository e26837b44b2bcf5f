"""What a reader must know for an answer's numbers not to mislead."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import Any, NamedTuple

from scorepad.games import registry
from scorepad.schemas.deals import LEDGER_LABEL
from scorepad.schemas.errors import counted, listed, listed_briefly
from scorepad.store.filters import stake_text
from scorepad.store.selection import Selection

_OF_MONEY = ("leaderboard", "head-to-head", "sessions", "records", "risk", "starts")
_OF_SEVERAL_GAMES = (*_OF_MONEY, "rows", "hands")
_WITH_UNITS = ("leaderboard", "head-to-head")
_PER_DEAL = ("leaderboard", "risk")
_MOST_LISTED = 4
# The kinds of deal that each part of an answer counts, by all that may need a remark.
_KINDS = """
    select dense_rank() over (order by cut) as part, * exclude (cut)
    from (
        select distinct cut, game, stake, result_only,
            result_only and starts_with(deal, $ledger) as is_night,
            units is not null as has_units,
            (bet <> stake) is true as has_bets,
            (rake > 0) is true as has_rake
        from played semi join shown using (player_id)
        where case
            when $question in ('rows', 'hands') then foul is not null
            when $question = 'starts' then game = 'telesina' and not result_only
            else true
        end
    )
"""


class _Kind(NamedTuple):
    """A kind of deal that one part of the answer counts."""

    part: int
    game: str | None
    stake: Decimal | None
    result_only: bool
    is_night: bool
    has_units: bool
    has_bets: bool
    has_rake: bool


def remarks(
    selection: Selection, question: str, by: Sequence[str], advises: bool = True
) -> list[str]:
    """Sentences on what the answer to a question pools or leaves out.

    `advises` is whether they name the option that would part what is pooled.
    """
    found = []
    if least := selection.filters.min_deals:
        found.append(f"Any player or row with fewer than {counted(least, 'deal')} is hidden.")
    if question not in _OF_SEVERAL_GAMES:
        return found
    rows = selection.rows(_KINDS, by, question=question, ledger=LEDGER_LABEL)
    kinds = [_Kind(*row) for row in rows]
    if question == "head-to-head":
        if any(kind.result_only for kind in kinds):
            found.append("Deals with only a result do not say who paid whom, and are not counted.")
        kinds = [kind for kind in kinds if not kind.result_only]
        if any(kind.has_rake for kind in kinds):
            found.append("net is before rake here.")
    return [*_pooling(kinds, question, advises), *_uneven_deals(kinds, question, by), *found]


def _pooled(kinds: Sequence[_Kind], field: str) -> list[Any]:
    """The values of a field that share some part of the answer with another value."""
    of_parts = defaultdict(set)
    for kind in kinds:
        of_parts[kind.part].add(getattr(kind, field))
    pooled = {value for values in of_parts.values() if len(values) > 1 for value in values}
    return sorted(pooled, key=lambda value: (value is None, value))


def _pooling(kinds: Sequence[_Kind], question: str, advises: bool) -> Iterator[str]:
    def pools(what: str, cut: str) -> str:
        return f"This pools {what}; --by {cut} parts them." if advises else f"This pools {what}."

    if games := _pooled(kinds, "game"):
        titles = [registry.title(game) if game else "results with no game" for game in games]
        yield pools(listed(titles), "game")
    if question not in _OF_MONEY:
        return
    if stakes := _pooled([kind for kind in kinds if kind.stake], "stake"):
        amounts = listed_briefly([stake_text(stake) for stake in stakes], _MOST_LISTED)
        yield pools(f"stakes of {amounts}", "stake")
    if any(kind.has_bets for kind in kinds):
        yield "Some bets against a banker were not the deal's stake."


def _uneven_deals(kinds: Sequence[_Kind], question: str, by: Sequence[str]) -> Iterator[str]:
    """Where the deals that a row counts are not all alike."""
    if question in _WITH_UNITS and _pooled(kinds, "has_units"):
        yield "units covers only some of the deals, and net covers them all."
    if question in _PER_DEAL and any(kind.is_night for kind in kinds):
        yield "A whole night of a ledger counts as one deal here."
    if "seat" in by and any(kind.result_only for kind in kinds):
        yield "In a deal with only a result, seat may be no more than the order of the names."
