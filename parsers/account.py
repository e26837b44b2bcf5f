"""The record of how a file was read: what `inspect` prints."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from scorepad.schemas.arrays import Array

Role = Literal["error", "deal", "payment", "setting", "header", "total", "note"]
"""A line that does several things, as a deal's row with a payment on it does, has the first."""


class HeaderAccount(NamedTuple):
    """What was made of one header."""

    line: int
    """0 where the format names the columns itself."""
    shape: str
    columns: list[tuple[str, str]]
    """Each header, with what its column became."""


class LinesWithRole(NamedTuple):
    """Some lines that have one role."""

    lines: Array
    role: Role
    detail: str = ""
    deals: Array | None = None
    """For the lines of deals, each one's number in the run."""


@dataclass
class Account:
    """Of one file, or of one sheet of a workbook."""

    file: str
    """As problems name it."""
    session: str
    """The session of a deal that has neither a session nor a date."""
    format: str = ""
    encoding: str = ""
    headers: list[HeaderAccount] = field(default_factory=list)
    guesses: dict[str, str] = field(default_factory=dict)
    """What was made of each thing that the file left open, with the option that says otherwise."""
    roles: list[LinesWithRole] = field(default_factory=list)
    """These are kept only for `inspect`."""
