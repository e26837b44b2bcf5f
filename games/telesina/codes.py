"""The statuses and the betting verbs. Their numbers go into stored hashes, so none ever changes."""

from enum import IntEnum
from functools import reduce
from typing import Literal

import numpy as np

from scorepad.schemas.arrays import Array, Mask
from scorepad.schemas.deals import Deals

BREACHES = ("wrong-bring-in", "out-of-turn", "under-minimum", "over-pot-limit", "not-reopened")
WRONG_WINNER = "wrong-winner"
"""The code of the warning that the cards contradict `won`."""
MAX_PLAYERS = 6
HAND_SIZE = 5
ROUNDS = 5
ROUND_COLUMNS = tuple(f"round{number}" for number in range(1, ROUNDS + 1))


class Status(IntEnum):
    """What a player's own line says of them."""

    LIVE = 0
    ALL_IN = 1
    FOLDED = 2
    MUCKED = 3
    ALL_IN_MUCKED = 4
    WON = 5
    ALL_IN_WON = 6


class Verb(IntEnum):
    """A move in a round of betting."""

    BRINGS_IN = 0
    CHECKS = 1
    CALLS = 2
    BETS = 3
    RAISES = 4
    ALL_IN = 5
    FOLDS = 6


STATUS_NAMES = ["", "all-in", "folded", "mucked", "all-in, mucked", "won", "all-in, won"]
VERB_NAMES = ["brings in", "checks", "calls", "bets", "raises to", "all-in", "folds"]


def says(batch: Deals, word: Literal["all-in", "folded", "mucked", "won"]) -> Mask:
    """The seats whose own line says this."""
    codes = [code for code, name in enumerate(STATUS_NAMES) if word in name]
    return reduce(np.logical_or, (batch.seats["status"] == code for code in codes))


def with_all_in(status: Array, all_in: Mask) -> Array:
    """The same statuses, in which these seats are all-in as well, unless they folded."""
    before = [all_in & (status == each) for each in (Status.LIVE, Status.MUCKED, Status.WON)]
    return np.select(before, [Status.ALL_IN, Status.ALL_IN_MUCKED, Status.ALL_IN_WON], status)
