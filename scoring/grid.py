"""Seats laid out as a grid, so that a whole table is compared in a few array operations."""

import numpy as np

from scorepad.schemas.arrays import Array, Mask
from scorepad.schemas.deals import Deals
from scorepad.schemas.errors import listed


class SeatGrid:
    """One row per place at the table and one column per deal."""

    def __init__(self, batch: Deals) -> None:
        sizes = batch.deals["size"]
        self.count = len(sizes)
        self.width = int(sizes.max(initial=1))
        self.present = np.arange(self.width)[:, None] < sizes
        self._full = self.width * self.count == len(batch.seats)
        if not self._full:
            self._cells = batch.positions * self.count + batch.deal_of

    def spread(self, values: Array, empty: int = 0) -> Array:
        """From one value per seat."""
        if self._full:
            return np.ascontiguousarray(values.reshape(self.count, self.width).T)
        cells = np.full(self.width * self.count, empty, values.dtype)
        cells[self._cells] = values
        return cells.reshape(self.width, self.count)

    def gather(self, cells: Array) -> Array:
        """Back to one value per seat."""
        if self._full:
            return np.stack(list(cells), axis=1).ravel()
        return cells.ravel().take(self._cells)


def players_at(batch: Deals, deal: int, places: Mask) -> str:
    """The players of one deal who are marked in a grid, as a sentence lists them."""
    return listed(batch.player_at(deal, place) for place in places[:, deal].nonzero()[0].tolist())
