"""What is said beside some figures: what was left out of them, and which doubts were allowed."""

import datetime
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from scorepad.schemas.deals import LEDGER_LABEL
from scorepad.schemas.errors import counted
from scorepad.schemas.names import printable

LEFT_OUT = "left-out"
"""The code of the warning by which a backup gives a notice again."""
_MOST_LEFT_OUT = 10
_MOST_ALLOWED = 3


class Notice(NamedTuple):
    """A deal or a line that was left out of a night, or a doubt that was allowed in it."""

    night: str
    """The session with its date, as a sentence names it. Empty where it is not known."""
    session: str
    date: datetime.date | None
    game: str | None
    table: str | None
    deal: str | None
    """None for a payment, or another line that belongs to no deal."""
    doubt: str | None
    """The code of the doubt. None for what was left out."""
    cause: str
    file: str
    """Without its folder."""
    line: int | None

    @property
    def subject(self) -> str:
        """The deal, or else the line."""
        if self.deal:
            what = "the ledger" if self.deal.startswith(LEDGER_LABEL) else f"deal {self.deal}"
            return what + (f" at table {self.table}" if self.table else "")
        return f"line {self.line} of {self.file}" if self.line else self.file

    def __str__(self) -> str:
        what = f"taken as it stands despite the doubt {self.doubt}" if self.doubt else "left out"
        night = f"{self.night}: " if self.night else ""
        place = f" ({self.file}, line {self.line})" if self.deal else ""
        return printable(f"{night}{self.subject} was {what}{place}")


def left_out_in_words(notices: Sequence[Notice]) -> list[str]:
    """A sentence for each of the latest things that were left out, and one for the rest."""
    own = [each for each in notices if not each.doubt]
    return list(_in_words(own, _MOST_LEFT_OUT, "more deal or line", "more deals or lines"))


def allowed_in_words(notices: Sequence[Notice]) -> list[str]:
    """The same for the doubts. One that holds for several nights is said for the latest."""
    own = {(each.doubt, each.file, each.line, each.cause): each for each in notices if each.doubt}
    return list(_in_words(list(own.values()), _MOST_ALLOWED, "more doubt", "more doubts"))


def _in_words(notices: list[Notice], most: int, noun: str, plural: str) -> Iterator[str]:
    yield from (f"{each}." for each in notices[-most:])
    if len(notices) > most:
        rest = counted(len(notices) - most, noun, plural)
        yield f"The same holds for {rest}, which the view 'notices' of 'scorepad sql' lists."
