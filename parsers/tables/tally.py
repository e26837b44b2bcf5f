"""The sums of the rows read so far, against which a row of totals is checked."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple


class Sum(NamedTuple):
    """What is added up: one column, of one player or of all."""

    player: str
    column: str


class Tally:
    def __init__(self) -> None:
        self._every: Counter[Sum] = Counter()
        self._recent: Counter[Sum] = Counter()
        """Of the rows since the totals before these."""
        self._cells: Counter[Sum] = Counter()
        self._after_totals = False

    def add(self, sums: Mapping[Sum, int], cells: Mapping[Sum, int]) -> None:
        """Count some rows. `cells` says how many amounts went into each sum."""
        if self._after_totals:
            self._recent, self._after_totals = Counter(), False
        self._every.update(sums)
        self._recent.update(sums)
        self._cells.update(cells)

    def first_difference(self, written: Mapping[Sum, int]) -> tuple[Sum, int] | None:
        """A total that fits neither all the rows above nor the latest, with its right value."""
        self._after_totals = True
        if all(self._recent[key] == amount for key, amount in written.items()):
            return None
        wrong = (key for key, amount in written.items() if self._every[key] != amount)
        return next(((key, self._every[key]) for key in wrong), None)

    def are_averages(self, written: Mapping[Sum, int]) -> bool:
        """Whether these are the averages of the rows above, as far as they were rounded."""
        for key, amount in written.items():
            half_a_step = 50 if amount % 100 == 0 else 5 if amount % 10 == 0 else 1
            if abs(amount * self._cells[key] - self._every[key]) > half_a_step * self._cells[key]:
                return False
        return any(self._cells[key] for key in written)
