"""What a game finds when it splits its deals' nets into cards, play and chance."""

from collections.abc import Callable, Mapping
from decimal import Decimal
from typing import Any, NamedTuple

import numpy as np

from scorepad.schemas.arrays import Array, Mask, sum_by
from scorepad.schemas.deals import Deals

MILLION = 1_000_000
"""Expected units and cents are kept in millionths."""


class Mistakes(NamedTuple):
    """What each decision that was judged gave away. A seat may have several, or none."""

    seats: Array
    given_away: Array
    """In millionths of a unit, to each opponent."""
    cost: Array
    """In millionths of a cent, over all opponents."""
    describe: Callable[[int], Mapping[str, str]]
    """For a decision, what was `played` and what was `better`, and any other words of its row."""

    def by_seat(self, count: int) -> tuple[Array, Mask]:
        """What each of the batch's seats gave away in all, and whether it was judged."""
        given_away = sum_by(self.seats, self.given_away, count)
        return given_away, np.bincount(self.seats, minlength=count) > 0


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
    compared: Mask | None = None
    """The seats whose play was held against an opponent's, where that is not so for all."""


class LuckJudge(NamedTuple):
    """What a game offers to `luck`."""

    split: Callable[[Any, Mask, Callable[[int], None]], LuckSplit]
    """Splits the wanted deals of an outcome, and tells the last argument how many more are done."""
    note: str
    """What play and luck mean in this game, for the page."""
    legend: str
    """What the parts of a net are in this game, for the terminal."""


def variance_in_deal(batch: Deals, values: Array, among: Mask) -> Array:
    """For each seat, the sample variance of the values of some seats in its deal, or else 0."""
    count = np.maximum(batch.total(among), 1)
    mean = np.add.reduceat(values * among, batch.starts) / count
    squares = np.add.reduceat((values - mean[batch.deal_of]) ** 2 * among, batch.starts)
    return (squares / np.maximum(count - 1, 1))[batch.deal_of]


def in_units(value: float) -> Decimal:
    """Millionths of a unit, to three decimals."""
    return Decimal(round(value * 1000 / MILLION)).scaleb(-3)
