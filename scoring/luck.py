"""What a game finds when it splits its deals' nets into cards, play and chance."""

from collections.abc import Callable, Mapping
from decimal import Decimal
from typing import Any, NamedTuple

from scorepad.schemas.arrays import Array, Mask

MILLION = 1_000_000
"""Expected units and cents are kept in millionths."""


class Mistakes(NamedTuple):
    """What each seat gave away by how it played."""

    given_away: Array
    """In millionths of a unit, to each opponent."""
    cost: Array
    """In millionths of a cent, over all opponents."""
    describe: Callable[[int], tuple[str, str]]
    """For a seat, what was played and what would have been better."""


class LuckSplit(NamedTuple):
    """The nets of one outcome, split into their parts."""

    unjudged: Mapping[str, Mask]
    """The wanted deals that cannot be judged, by words that finish "3 deals ..."."""
    parts: Mapping[str, Array] = {}
    """Each seat's `play` and `chance`, and its `cards` where the game can tell those from play.
    They are whole millionths of a cent, and sum to the seat's net before rake."""
    variances: Mapping[str, Array] = {}
    """`play_variance` is how much each seat's play would vary, were the players of its deal
    equally good. `sample_variance` is that of the error in `chance`, where a sample gave it. Both
    are in millionths of a cent, squared."""
    caveats: Mapping[str, Mask] = {}
    """The judged deals in which something is left out, by words that finish "In 3 deals, ..."."""
    mistakes: Mistakes | None = None


class LuckJudge(NamedTuple):
    """What a game offers to `luck`."""

    split: Callable[[Any, Mask, Callable[[int], None]], LuckSplit]
    """Splits the wanted deals of an outcome, and tells the last argument how many more are done."""
    note: str
    """What play and luck mean in this game, for the page."""


def in_units(value: float) -> Decimal:
    """Millionths of a unit, to three decimals."""
    return Decimal(round(value * 1000 / MILLION)).scaleb(-3)
