"""Whether a player's `play` is more than noise."""

from math import sqrt
from typing import NamedTuple

from scorepad.schemas.margins import FEWEST_DEALS, MARGIN_ERRORS

VERDICT_ERRORS = 3
"""A verdict needs more, because a table tests many players at once. Noise alone goes this far for
about one player in 400. The bar is fixed, so that a verdict does not depend on who else is shown.
"""


class Play(NamedTuple):
    """One player's `play` over their deals, in any one unit of money."""

    deals: int
    total: float
    squares: float
    """The sum of each deal's square."""
    variance_among_equals: float
    """How much the total would vary, were the players of each deal equally good."""

    def standard_error(self) -> float:
        """The player's own spread, or that of their tables where it is greater.

        A foul is rare and dear. The deals of someone who has merely not fouled yet vary far too
        little, and by their own spread alone they would often seem the better player.
        """
        own = (self.deals * self.squares - self.total**2) / (self.deals - 1)
        return sqrt(max(own, self.variance_among_equals))

    def margin(self) -> float | None:
        return MARGIN_ERRORS * self.standard_error() if self.deals >= FEWEST_DEALS else None

    def verdict(self, holds_the_cards: bool) -> str:
        """Where `play` holds good and bad cards too, the words make no claim of skill."""
        if self.deals < FEWEST_DEALS:
            return "too few deals"
        if abs(self.total) <= VERDICT_ERRORS * self.standard_error():
            return "unclear"
        if holds_the_cards:
            return "ahead" if self.total > 0 else "behind"
        return "better" if self.total > 0 else "worse"
