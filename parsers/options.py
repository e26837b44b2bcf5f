"""How files are to be read, and what is kept while one is."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from scorepad.parsers.cells.amounts import AmountReader
from scorepad.parsers.cells.dates import DateReader
from scorepad.schemas.names import Roster
from scorepad.schemas.rules import RuleSet


class ReadOptions(NamedTuple):
    overrides: tuple[RuleSet, ...] = ()
    """From `--rules` and `--set`, weakest first."""
    game: str = ""
    """From `--set game=NAME`: the game of the deals whose file names none."""
    columns: Mapping[str, str] = {}
    """Their header to ours."""
    fill_down: bool = False
    encoding: str | None = None
    date_order: str | None = None
    decimal_mark: str | None = None
    batch_rows: int = 65_536


class WholeFileNeeded(Exception):
    """A batch cannot be understood without the rest of its file."""


@dataclass
class Reading:
    """What the readers of one file share."""

    options: ReadOptions
    players: Roster
    sessions: Roster
    dates: DateReader
    amounts: AmountReader
    deals_read: int
    """How many deals the run has had so far, in this file and before it."""
    whole_files: bool = False


class Origin(NamedTuple):
    """A file, or one sheet of a workbook."""

    file: str
    """As problems name it."""
    session: str
    """The session of a deal that has neither a session nor a date."""
    whole: bool = True
    """It is read in one piece."""

    def need_whole(self) -> None:
        if not self.whole:
            raise WholeFileNeeded
