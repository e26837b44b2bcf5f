"""Gives their roles to the lines of a notebook that belong to no deal, and warns of them."""

from typing import Literal, NamedTuple

from scorepad.games.registry import HAND_WORDS
from scorepad.parsers.account import Role
from scorepad.parsers.notebook.casual import has_amount, has_cards
from scorepad.parsers.notebook.settings import SettingsInForce
from scorepad.parsers.options import Reading
from scorepad.schemas.errors import counted, listed_briefly
from scorepad.schemas.problems import Problem


class UnreadWords(NamedTuple):
    """Words that were not read, with where they stood. They are judged when all has been read."""

    text: str
    number: int
    standing: SettingsInForce
    sender: str = ""
    goes_on: bool = False
    """It is a later line of a chat's message."""
    is_title: bool = False
    """It stands above the first deal of its night."""
    is_name: bool = False
    """It is the name of the file, a session or a group, which is a title too."""
    is_comment: bool = False
    is_within_a_deal: bool = False
    is_name_then_cards: bool = False

    @property
    def in_chat(self) -> bool:
        return bool(self.sender)

    @property
    def night(self) -> str:
        return self.standing.night

    @property
    def may_change_a_setting(self) -> bool:
        """Any other words yield to a setting that the file has."""
        return not (self.is_title or self.is_name or self.is_comment or self.in_chat)


FiguresKind = Literal["total", "first total", "aside", "recorded", "unlike", "rare", "debt"]
"""A total is only checked, but one that has no result above it counts. An aside does not count,
and a recorded result yields to its cards. A result that is unlike the last, or is rare, counts
and may be a total. A debt counts, and may repeat what the deals left."""


class Figures(NamedTuple):
    """Amounts that were read, and that the deals above may put in doubt."""

    kind: FiguresKind
    note: UnreadWords
    amounts: dict[str, int]
    """In hundredths, by the keys of the players' names."""


class Notes:
    """What is no part of a deal. A warning waits to the end, as it may become a doubt."""

    def __init__(self, reading: Reading, file: int, in_chat: bool) -> None:
        self._reading, self._file, self._in_chat = reading, file, in_chat
        self.last_marked = 0
        """The last line that was given a role here, and so is no line of a deal."""
        self.passed: list[UnreadWords] = []
        self.figures: list[Figures] = []
        self.unsigned: list[UnreadWords] = []
        """The runs of names with amounts that show no gain or loss."""
        self.titles: list[UnreadWords] = []
        """The comments, and the names of the file and its sessions. These may name a setting."""
        self._warnings: dict[int, tuple[str, str, str]] = {}
        """The cause, the fix and the code, by the line."""
        self._chatter = 0
        self._chatter_with_figures: list[str] = []

    def mark(self, number: int, role: Role, detail: str) -> None:
        self.last_marked = number
        self._reading.mark(self._file, [number], role, detail)

    def title_above(self, number: int, sender: str) -> str:
        """The words that were passed over just above a line, with at most a blank between."""
        note = self.passed[-1] if self.passed else None
        if not note or note.sender != sender or note.number != self.last_marked:
            return ""
        is_near = note.number == number - 1 or (note.number == number - 2 and not self._in_chat)
        return note.text if is_near else ""

    def warn(self, number: int, cause: str, fix: str, code: str = "note") -> None:
        self.mark(number, "note", cause)
        self._warnings[number] = cause, fix, code

    def doubt(self, number: int, cause: str, fix: str, code: str) -> None:
        """It takes the place of the line's warning."""
        self._warnings[number] = cause, fix, code

    def error(self, number: int, cause: str, fix: str) -> None:
        self.mark(number, "error", cause)
        name = self._reading.accounts[self._file].file
        self._reading.problems.append(Problem("error", name, number, cause, fix))

    def pass_over(self, note: UnreadWords, cause: str, fix: str) -> None:
        """A line that says nothing to us. In a chat, all such lines share one warning."""
        if note.text:
            self.passed.append(note)
        if not self._in_chat:
            self.warn(note.number, cause, fix)
            return
        self.mark(note.number, "note", "it is chatter")
        self._chatter += 1
        if has_amount(note.text) or has_cards(note.text) or HAND_WORDS.search(note.text):
            self._chatter_with_figures.append(str(note.number))

    def tell(self) -> None:
        for number, warning in self._warnings.items():
            self._reading.warn(self._file, number, *warning)
        if self._chatter:
            cause = f"passed over {counted(self._chatter, 'line')} of chatter"
            if lines := self._chatter_with_figures:
                where = "line" if len(lines) == 1 else "lines"
                cause += f", with figures on {where} {listed_briefly(lines, 10)}"
            self._reading.warn(self._file, None, cause, "'scorepad inspect' lists them", "note")
