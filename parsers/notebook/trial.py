"""Scores some typed deals on the side, to see what another reading would do to the money."""

from collections.abc import Mapping, Sequence
from copy import deepcopy
from dataclasses import replace
from typing import NamedTuple

from scorepad.games.scorer import score
from scorepad.parsers.deals.build import build
from scorepad.parsers.notebook.batches import as_raw_deals
from scorepad.parsers.notebook.deals import TypedDeal
from scorepad.parsers.options import Reading
from scorepad.schemas.errors import listed_briefly
from scorepad.schemas.money import to_decimal

_MOST_NAMED = 4


class DealResult(NamedTuple):
    """One deal's result by the players' names, in hundredths."""

    nets: dict[str, int]
    points: dict[str, int]


def on_the_side(reading: Reading) -> Reading:
    """A copy of a reading, which may be used without a trace on the real one."""
    return replace(
        reading,
        options=reading.options._replace(keep_roles=False),
        players=deepcopy(reading.players),
        sessions=deepcopy(reading.sessions),
        dates=deepcopy(reading.dates),
        amounts=deepcopy(reading.amounts),
        problems=[],
    )


def scores_of(reading: Reading, file: int, deals: Sequence[TypedDeal]) -> dict[int, DealResult]:
    """The score of each deal that has no error, by the deal's first line."""
    if not deals:
        return {}
    aside, found = on_the_side(reading), {}
    for batch in build(aside, as_raw_deals(aside, file, deals, [])).batches:
        for outcome in score(batch).outcomes:
            nets, points = outcome.net.tolist(), outcome.points.tolist()
            for deal, line in enumerate(outcome.deals.deals["line"].tolist()):
                seats = {outcome.deals.player(seat): seat for seat in outcome.deals.seats_of(deal)}
                found[line] = DealResult(
                    {name: nets[seat] for name, seat in seats.items()},
                    {name: points[seat] for name, seat in seats.items()},
                )
    return found


def nets_text(nets: Mapping[str, int]) -> str:
    """
    >>> nets_text({"Ann": 150, "Bob": -150})
    'Ann +1.50 and Bob -1.50'
    """
    return listed_briefly([f"{name} {to_decimal(n):+}" for name, n in nets.items()], _MOST_NAMED)
