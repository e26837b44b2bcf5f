"""Every way to choose some of a number of cards."""

from functools import cache
from itertools import chain, combinations
from math import comb

import numpy as np

from scorepad.schemas.arrays import Array


@cache
def choices(cards: int, size: int) -> Array:
    """A row for each choice, with the places of its cards from low to high."""
    every = np.fromiter(chain.from_iterable(combinations(range(cards), size)), np.int64)
    return every.reshape(comb(cards, size), size)
