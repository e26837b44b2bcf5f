"""The statuses and the betting verbs. Their numbers go into stored hashes, so none ever changes."""

from enum import IntEnum

import numpy as np

from scorepad.schemas.arrays import Mask
from scorepad.schemas.deals import Deals

BREACHES = ("wrong-bring-in", "out-of-turn", "under-minimum", "over-pot-limit", "not-reopened")
WRONG_WINNER = "wrong-winner"
"""The code of the warning that the cards contradict `won`."""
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


def said_all_in(batch: Deals) -> Mask:
    """The seats whose own line says all-in."""
    status = batch.seats["status"]
    also = (status == np.uint8(Status.ALL_IN_MUCKED)) | (status == np.uint8(Status.ALL_IN_WON))
    return (status == np.uint8(Status.ALL_IN)) | also


def said_won(batch: Deals) -> Mask:
    """The seats whose own line says that they won."""
    status = batch.seats["status"]
    return (status == np.uint8(Status.WON)) | (status == np.uint8(Status.ALL_IN_WON))


def is_mucked(batch: Deals) -> Mask:
    """The seats whose own line says that they mucked."""
    status = batch.seats["status"]
    return (status == np.uint8(Status.MUCKED)) | (status == np.uint8(Status.ALL_IN_MUCKED))
