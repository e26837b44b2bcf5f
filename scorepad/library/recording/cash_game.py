"""A night of which only the buy-ins and the cash-outs are entered, with a line for each player.

Until its lines balance, every command refuses them as a night that is still open. A `Night` takes
no file with an error, so meanwhile it is shown them as notes.
"""

import re
from collections.abc import Mapping
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from scorepad.library.recording.doubts import without_doubts
from scorepad.library.recording.night import Night
from scorepad.library.recording.notebook_file import NotebookFile
from scorepad.library.recording.notebook_text import (
    PLAN_NOTE,
    extended,
    is_play,
    line_end,
    lines_of,
    name_text,
)
from scorepad.parsers.notebook import written
from scorepad.parsers.notebook.written import Entry, WrittenLine
from scorepad.schemas.errors import InvalidValue
from scorepad.schemas.money import amount_text, parse_amount
from scorepad.schemas.names import player_key

_STILL_OPEN, _WAS = "# still open: ", "# was: "
_HAS_ANY = re.compile(r"buy|bought|cash|\bouts?\b|^ins?\b", re.MULTILINE)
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
            return f"{name_text(player)} buy-in {ins}"
        return f"{name_text(player)} in {ins} out {amount_text(self.cash_out)}"


class CashLedger(NamedTuple):
    """Tonight's cash game: the purse of everyone who has bought in."""

    purses: Mapping[str, Purse]

    @staticmethod
    @lru_cache(maxsize=4)
    def of(text: str) -> "CashLedger":
        purses: dict[str, Purse] = {}
        names: dict[str, str] = {}
        lines = lines_of(text) if _HAS_ANY.search(text.lower()) else []
        for entry in chain.from_iterable(_tonight(lines).values()):
            name = names.setdefault(player_key(entry.name), entry.name)
            ins, out = purses.get(name, Purse())
            out = (out or 0) + sum(_cents(entry.outs)) if entry.outs else out
            purses[name] = Purse(ins + _cents(entry.ins), out)
        return CashLedger(purses)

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
        """The text with these purses in place of those that it has, as a `Night` is shown it.

        Lines that were written by hand in another form stay as notes.
        """
        lines, start = lines_of(text), _STILL_OPEN if self.is_open else ""
        own = [start + purse.line(player) for player, purse in self.purses.items()]
        old = [purse.line(player) for player, purse in self.of(text).purses.items()]
        places = list(_tonight(lines))
        for at in places:
            line = lines[at].removeprefix(_STILL_OPEN)
            lines[at] = "" if line.strip() in old else _WAS + line
        if not places or any(lines[at] for at in places):
            return extended("".join(lines), own)
        lines[places[0]] = "".join(line + line_end(text) for line in own)
        return "".join(lines)


class FileWithCashGame(NotebookFile):
    """A notebook whose cash game, while that is open, is read as notes."""

    def read(self) -> str:
        text = super().read()
        if not CashLedger.of(text).is_open:
            return text
        lines = lines_of(text)
        for at in _tonight(lines):
            lines[at] = _STILL_OPEN + lines[at].removeprefix(_STILL_OPEN)
        return "".join(lines)

    def write(self, text: str) -> None:
        super().write(re.sub(f"(?m)^{_STILL_OPEN}", "", text))


def save_purse(night: Night, player: str, purse: Purse, confirmed: bool) -> None:
    """Save a player's buy-ins and cash-out. The night's file must be a `FileWithCashGame`."""
    if purse.cash_out is not None and not purse.buy_ins:
        raise InvalidValue(f"{player} has not bought in", "give the buy-in too")
    purses = {**CashLedger.of(night.draft.saved).purses, player: purse}
    ledger = CashLedger({name: each for name, each in purses.items() if each.buy_ins})
    draft = night.draft.without_plans().saving(night.draft.settings_of_the_night())
    draft = draft._replace(saved=ledger.written_in(draft.saved))
    draft = without_doubts(draft.with_plans(), confirmed)
    nets = {name: each.net for name, each in ledger.purses.items()}
    is_scored = nets in (deal.nets for deal in draft.scores.deals)
    if CashLedger.of(draft.saved) != ledger or (nets and not ledger.is_open and not is_scored):
        raise InvalidValue("the cash game would not be read as entered", f"edit {draft.file}")
    night.save(draft, correcting=[at + 1 for at in _tonight(lines_of(night.draft.saved))])


def _tonight(lines: list[str]) -> dict[int, list[Entry]]:
    """The cash game's lines below the last date or session, by their places.

    A night that has deals has none, since its buy-ins are only notes.
    """
    found: dict[int, list[Entry]] = {}
    block, has_deals = "", False
    for at, line in enumerate(each.removeprefix(_STILL_OPEN).strip() for each in lines):
        if not line and found.get(at - 1) == []:
            continue
        read = _read(line)
        block = (written.block_of(read.label) if read.label else block) if read else ""
        entries = [entry.under(block) for entry in read.entries] if read else []
        if (block or entries) and all(entry.is_cash for entry in entries):
            found[at] = entries
        elif at - 1 in found and written.is_total(line.partition(" ")[0]):
            found[at] = []
        elif _NEW_NIGHT.match(line) or written.only_a_date(line):
            found, block, has_deals = {}, "", False
        else:
            block, has_deals = "", has_deals or is_play(line)
    return {} if has_deals else found


def _read(line: str) -> WrittenLine | None:
    if written.block_of(heading := written.as_heading(line)):
        return WrittenLine(heading, [])
    return written.read_line(line, is_known=lambda name: False)


def _cents(amounts: str) -> tuple[int, ...]:
    return tuple(parse_amount(term).value for term in written.terms(amounts))
