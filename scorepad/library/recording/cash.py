"""A night of which only the buy-ins and the cash-outs are entered, with a line for each player.

Until its lines balance, every command refuses them as a night that is still open. A `Night` takes
no file with an error, so meanwhile it is shown them as notes.
"""

import re
from collections.abc import Mapping
from typing import NamedTuple

from scorepad.cells.entries import unquote
from scorepad.library.recording.draft import PLAN_NOTE, extended, written
from scorepad.library.recording.notebook_file import NotebookFile
from scorepad.library.recording.revising import lines_of
from scorepad.schemas.money import amount_text, parse_amount

_STILL_OPEN = "# still open: "
_AMOUNT = r"[0-9]{1,9}(?:\.[0-9]{1,2})?"
_LINE = re.compile(
    rf'(?:{_STILL_OPEN})?(?P<name>"(?:[^"]|"")+"|[^\W\d_]+) (?:(?P<open>buy-in)|in) '
    rf"(?P<ins>{_AMOUNT}(?:\+{_AMOUNT})*)(?(open)| out (?P<out>{_AMOUNT}))\s*"
)
_NEW_NIGHT = re.compile(rf"(?:{PLAN_NOTE})?(?:date|session) *:", re.IGNORECASE)


class Purse(NamedTuple):
    """One player's money, in cents."""

    buy_ins: tuple[int, ...] = ()
    cash_out: int | None = None

    @property
    def net(self) -> int:
        return (self.cash_out or 0) - sum(self.buy_ins)

    def line(self, player: str) -> str:
        """
        >>> Purse((2000, 2000), 4550).line("Ann"), Purse((2000,)).line("Bob")
        ('Ann in 20+20 out 45.50', 'Bob buy-in 20')
        """
        ins = "+".join(map(amount_text, self.buy_ins))
        if self.cash_out is None:
            return f"{written(player)} buy-in {ins}"
        return f"{written(player)} in {ins} out {amount_text(self.cash_out)}"


class CashGame(NamedTuple):
    """Tonight's, with the purse of everyone who has bought in."""

    purses: Mapping[str, Purse]

    @classmethod
    def of(cls, text: str) -> "CashGame":
        purses: dict[str, Purse] = {}
        has_any = "buy-in " in text or " out " in text
        for found in _tonight(lines_of(text) if has_any else []).values():
            name = unquote(found["name"])
            ins, out = purses.get(name, Purse())
            ins += tuple(parse_amount(each).value for each in found["ins"].split("+"))
            out = (out or 0) + parse_amount(found["out"]).value if found["out"] else out
            purses[name] = Purse(ins, out)
        return cls(purses)

    @property
    def on_the_table(self) -> int:
        """What was bought and is not cashed out."""
        return -sum(purse.net for purse in self.purses.values())

    @property
    def still_playing(self) -> list[str]:
        return [name for name, purse in self.purses.items() if purse.cash_out is None]

    @property
    def is_open(self) -> bool:
        return bool(self.on_the_table or self.still_playing) or len(self.purses) == 1

    def written_in(self, text: str) -> str:
        """The text with these purses in place of those that it has, as a `Night` is shown it."""
        lines, start = lines_of(text), _STILL_OPEN if self.is_open else ""
        own = [start + purse.line(player) for player, purse in self.purses.items()]
        if not (places := list(_tonight(lines))):
            return extended(text, own)
        for at in places:
            lines[at] = ""
        lines[places[0]] = "".join(line + ("\r\n" if "\r\n" in text else "\n") for line in own)
        return "".join(lines)


class FileWithCashGame(NotebookFile):
    """A notebook whose cash game, while that is open, is read as notes."""

    def read(self) -> str:
        text = super().read()
        if not CashGame.of(text).is_open:
            return text
        lines = lines_of(text)
        for at in _tonight(lines):
            lines[at] = _STILL_OPEN + lines[at].removeprefix(_STILL_OPEN)
        return "".join(lines)

    def write(self, text: str) -> None:
        super().write(re.sub(f"(?m)^{_STILL_OPEN}", "", text))


def _tonight(lines: list[str]) -> dict[int, re.Match[str]]:
    """The cash game's lines below the last date or session, by their places."""
    found: dict[int, re.Match[str]] = {}
    for at, line in enumerate(lines):
        if _NEW_NIGHT.match(line):
            found = {}
        elif match := _LINE.fullmatch(line):
            found[at] = match
    return found
