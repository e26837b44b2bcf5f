"""How files are to be read, and what is shared while they are."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from scorepad.games.rule_sets import RuleSet
from scorepad.schemas.names import Roster, session_key


class ReadOptions(NamedTuple):
    overrides: tuple[RuleSet, ...] = ()
    """From `--rules` and `--set`, weakest first."""
    columns: Mapping[str, str] = {}
    """Their header to ours."""
    fill_down: bool = False
    encoding: str | None = None
    date_order: str | None = None
    decimal_mark: str | None = None
    batch_rows: int = 65_536


class WholeFileNeeded(Exception):
    """A batch cannot be understood without the rest of its file.

    Large files are first read batch by batch, which suits a tidy one. This starts the run again
    with each file read whole.
    """


@dataclass
class Reading:
    """One pass over some files."""

    options: ReadOptions
    whole_files: bool = False
    players: Roster = field(default_factory=Roster)
    sessions: Roster = field(default_factory=lambda: Roster(session_key))
    deals_read: int = 0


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
