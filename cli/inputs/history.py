"""The deals that a command asks about: the database, or files brought into one in memory."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from scorepad.cli.inputs.files import READING_OPTIONS, Files
from scorepad.cli.output import terminal
from scorepad.pipeline import Batch
from scorepad.schemas.arrays import Mask
from scorepad.schemas.errors import ScorepadError, counted, listed
from scorepad.scoring.outcome import Outcome
from scorepad.store import database, restoring
from scorepad.store.filters import GivenFilters, read_filters
from scorepad.store.importing import load
from scorepad.store.selection import Selection
from scorepad.store.staging import stage


def given_filters(chosen: Mapping[str, Any]) -> dict[str, Any]:
    return {name: chosen[name] for name in GivenFilters.__annotations__ if name in chosen}


class Archive:
    def __init__(self, names: Sequence[str], chosen: Mapping[str, Any]) -> None:
        self.files = Files(names, chosen) if names else None
        self.path = database.path_of(chosen["db"])
        self.inputs = [self.path, *(self.files.inputs if self.files else ())]
        self.filters = read_filters(**given_filters(chosen))
        self._batches: list[Batch] = []
        for name, flag in READING_OPTIONS.items():
            if chosen.get(name) and not names:
                cause = f"{flag} is for files, and stored deals keep their rules"
                raise ScorepadError(f"{cause}; name a file, or import it again with --replace")

    @contextmanager
    def opened(self) -> Iterator[Selection]:
        """When all is done, tells the files' problems and exits with their status."""
        staged = None
        if self.files:
            self._batches = list(self.files.batches())
            staged = stage(self._batches)
        with database.in_memory() if staged else database.opened(self.path) as connection:
            if staged:
                load(connection, staged)
            history = Selection(connection, self.filters)
            yield history
            undated = zip(history.undated_left_out(), ("deal", "payment"), strict=True)
            if what := listed(counted(count, noun) for count, noun in undated if count):
                terminal.complain(
                    f"warning: --since and --until leave out {what} with no date", "yellow"
                )
        if self.files:
            self.files.finish()

    def batches(self, history: Selection) -> Iterable[Batch]:
        """Every deal of the files, or the chosen ones of the database."""
        return self._batches if self.files else restoring.stored_batches(history)

    def outcomes(self, history: Selection) -> Iterator[tuple[Outcome, Mask]]:
        """The scored deals, each outcome with those of its deals that the filters choose."""
        if self.files:
            return restoring.chosen_outcomes(history, self._batches)
        return restoring.stored_outcomes(history)
