"""How files are to be read, and what is kept while one is."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import tzinfo
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from scorepad.cells.amounts import AmountReader
from scorepad.cells.backup_entries import MERGE, Merge, read_left_out, read_merges
from scorepad.cells.dates import DateReader
from scorepad.cells.players import PlayerIds
from scorepad.parsers.account import Account, LinesWithRole, Role
from scorepad.schemas.arrays import Array
from scorepad.schemas.catalogue import read_allowed
from scorepad.schemas.errors import InvalidValue, quoted
from scorepad.schemas.names import Roster
from scorepad.schemas.problems import Problem
from scorepad.schemas.rules import RuleSet

SHAPE_NAMES = ("pokernow", "ledger", "seats", "nights-across", "deals", "scores", "running-totals")
"""Each has a module in `tables/shapes/`. Where two fit a header, the earlier is taken."""


class ReadOptions(NamedTuple):
    """Each is the reading option of the same name, unless it says otherwise."""

    overrides: tuple[RuleSet, ...] = ()
    """From `--rules`, `--set` and `--unbalanced`, weakest first."""
    game: str = ""
    """From `--set game=NAME`: the game of the deals whose file names none."""
    columns: Mapping[str, str] = {}
    """Their header to ours."""
    fill_down: bool = False
    encoding: str | None = None
    date_order: str | None = None
    decimal_mark: str | None = None
    shape: str | None = None
    header_row: int | None = None
    sheets: tuple[str, ...] = ()
    labelled_totals: bool = False
    scale: Fraction = Fraction(1)
    scale_is_chosen: bool = False
    """`--scale` was given, if only as 1."""
    year: int | None = None
    day_starts: int = 0
    """In seconds after midnight."""
    time_zone: tzinfo | None = None
    """Without one, a time counts as it is written, so a file gives the same dates anywhere."""
    allowed: frozenset[str] = frozenset()
    """From `--allow`: the codes of the doubts that are taken as they stand."""
    knows_both: Callable[[str, str], bool] | None = None
    """In an import, whether the database settles if two like names are one player."""
    keep_roles: bool = False
    """Keep the role of every line, for `inspect`."""
    batch_rows: int = 100_000
    """Smaller batches make two threads wait for each other more, and larger ones cost memory."""


@dataclass
class Reading:
    """What the readers of one file share."""

    options: ReadOptions
    players: Roster
    sessions: Roster
    ids: PlayerIds
    dates: DateReader
    amounts: AmountReader
    deals_read: int
    """How many deals the run has had so far, in this file and before it."""
    rows_are_scattered: bool = False
    """A deal's rows may stand anywhere in their table, and not only next to each other."""
    was_batched: bool = False
    """Some table was grouped into deals a batch of rows at a time."""
    has_ledger: bool = False
    """Some table gave one result for a whole night."""
    accounts: list[Account] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    """Those that belong to no deal."""
    renames_used: set[str] = field(default_factory=set)
    allowed: set[str] = field(default_factory=set)
    """The doubts that the file itself answers, wherever in it `allow` stands."""
    merges: list[tuple[Merge, str, int]] = field(default_factory=list)
    """Those that a backup carries, each with its file and line."""
    listed_players: set[str] = field(default_factory=set)
    """The names on the file's `players:` lines. Each is a player, and no slip for another."""

    def aside(self) -> "Reading":
        """A copy for deals that do not count. What it finds in their cells changes nothing here."""
        return replace(self, amounts=self.amounts.aside(), problems=[])

    def open_account(self, file: str, session: str, file_format: str = "") -> int:
        """Begin the account of a file or a sheet, and give its place among `accounts`."""
        self.accounts.append(Account(file, session, file_format))
        return len(self.accounts) - 1

    def warn(self, file: int, line: int | None, cause: str, fix: str, code: str) -> None:
        """`code` is an entry of the catalogue, which says whether this is a doubt."""
        name, number = self.accounts[file].file, int(line) if line else None
        self.problems.append(Problem("warning", name, number, cause, fix, code))

    def error(self, file: int, line: int, cause: str, fix: str) -> None:
        """An error that belongs to no deal."""
        self.problems.append(Problem("error", self.accounts[file].file, line, cause, fix))

    def allow(self, text: str) -> None:
        """Take the value of an `allow` line or cell. A wrong code raises `InvalidValue`."""
        self.allowed |= read_allowed([text])

    def note_backup_entry(self, file: int, key: str, text: str, line: int) -> None:
        """Take the value of a line or a cell that is called `merge` or `leftout`."""
        name = self.accounts[file].file
        try:
            if key == MERGE:
                self.merges += [(merge, name, line) for merge in read_merges(text)]
            else:
                self.problems += read_left_out(text)
        except InvalidValue as bad:
            self.error(file, line, bad.cause, bad.fix)

    def mark(
        self,
        file: int,
        lines: Array | Sequence[int],
        role: Role,
        detail: str = "",
        deals: Array | None = None,
    ) -> None:
        """Give some lines their role."""
        if self.options.keep_roles and len(lines):
            self.accounts[file].roles.append(LinesWithRole(np.asarray(lines), role, detail, deals))

    def report_conventions(self) -> None:
        """Say what was made of the dates and the amounts, once the whole file has been read."""
        account = self.accounts[0]
        self.problems += self.amounts.warnings()
        for mark in self.amounts.thousands_marks:
            account.guesses[f"'{mark}' marks thousands"] = "--decimal-mark"
        if order := self.dates.order_guessed:
            first = "day" if order == "dmy" else "month"
            account.guesses[f"the {first} comes first in a date"] = "--date-order"
        if text := self.dates.without_year:
            cause = f"a date such as {quoted(text)} has no year, so it names a session"
            cause += " that has no date"
            self.warn(0, None, cause, "pass --year with the year of the first such date", "no-year")
            account.guesses["a date with no year names a session"] = "--year"
