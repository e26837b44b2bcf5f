"""The scored deals that the filters choose, for a command that asks the database nothing else."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

import numpy as np

from scorepad.cli.inputs.history import Archive
from scorepad.schemas.arrays import Mask
from scorepad.scoring.outcome import Outcome


class ChosenDeals(NamedTuple):
    outcomes: Iterator[tuple[Outcome, Mask]]
    players: Sequence[str] = ()
    """The names that `--player` asked for, as they are shown."""


@contextmanager
def chosen_deals(archive: Archive) -> Iterator[ChosenDeals]:
    """Files with no filter need no database, and making one takes longer than scoring them."""
    if archive.files and not any(archive.filters):
        outcomes = (each for batch in archive.files.batches() for each in batch.scored.outcomes)
        yield ChosenDeals((each, np.ones(len(each.deals), bool)) for each in outcomes)
        archive.files.finish()
    else:
        with archive.opened() as history:
            yield ChosenDeals(archive.outcomes(history), history.players)
