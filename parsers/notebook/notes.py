"""The lines of a notebook that belong to no deal: their roles, warnings and claims."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from scorepad.games.registry import HAND_WORDS
from scorepad.parsers.account import Role
from scorepad.parsers.notebook.lines import Line, has_amount, has_cards
from scorepad.parsers.notebook.settings import SettingsInForce
from scorepad.parsers.options import Reading
from scorepad.schemas.errors import counted, listed_briefly, quoted

OR_A_NOTE = "and else put a # before it"


class Note(NamedTuple):
    """Some words with where they stood. They are judged when all has been read."""

    text: str
    number: int
    standing: SettingsInForce
    sender: str
    """Empty outside a chat."""
    goes_on: bool
    """It is a later line of a chat's message."""
    is_title: bool
    """It stands above the first deal of its night."""
    is_within_a_deal: bool
    is_name_then_cards: bool
    is_name: bool = False
    """It is the name of the file, a session or a group, which is a title too."""


ClaimKind = Literal[
    "total",  # It is only checked.
    "first total",  # It counts, as it has no result above it.
    "aside",  # Figures among deals that are written out. They do not count.
    "recorded",  # A result that yields to the cards above it.
    "unlike",  # A result that counts, and looks unlike the last.
    "rare",  # A result that counts, and would hardly equal a total by chance.
    "debt",  # It counts, and may repeat what the deals left.
    "result",  # Not read, as are those below.
    "result after words",  # As after "so far".
    "hand",
    "anyone's hand",  # It names nobody, so it may as well be a remark on another's.
]


class PlayClaim(NamedTuple):
    """What a line says of the play. Only the deals beside it can tell whether that is in doubt."""

    kind: ClaimKind
    note: Note
    amounts: Mapping[str, int] = {}
    """In hundredths, by the keys of the players' names."""
    player: str = ""
    """The one whose hand it may be."""


class Notes:
    """What is no part of a deal. A warning waits to the end, as it may become a doubt."""

    def __init__(self, reading: Reading, file: int, in_chat: bool) -> None:
        self._reading, self._file, self._in_chat = reading, file, in_chat
        self.last_marked = 0
        """The last line that was given a role here, and so is no line of a deal."""
        self.has_settings = False
        self.run_lines: set[int] = set()
        """Those of the results that are written as names with amounts, or as a cash game."""
        self.passed: list[Note] = []
        self.claims: list[PlayClaim] = []
        self.unsigned: list[Note] = []
        """The runs of names with amounts that show no gain or loss."""
        self.titles: list[Note] = []
        """The comments, and the names of the file and its sessions. These may name a setting."""
        self._warnings: dict[int, tuple[str, str, str]] = {}
        """The cause, the fix and the code, by the line."""
        self._chatter: list[Note] = []

    def mark(self, number: int, role: Role, detail: str) -> None:
        """Give a line the role that `inspect` shows."""
        self.last_marked = number
        self._reading.mark(self._file, [number], role, detail)

    def mark_setting(self, number: int, text: str) -> None:
        self.has_settings = True
        self.mark(number, "setting", text)

    def title_above(self, line: Line) -> str:
        """The words that were passed over just above a line, with at most a blank between."""
        note = self.passed[-1] if self.passed else None
        if not note or note.sender != line.sender or note.number != self.last_marked:
            return ""
        return note.text if line.number - note.number <= (1 if self._in_chat else 2) else ""

    def warn(self, number: int, cause: str, fix: str, code: str = "note") -> None:
        self.mark(number, "note", cause)
        self.doubt(number, cause, fix, code)

    def doubt(self, number: int, cause: str, fix: str, code: str) -> None:
        """It takes the place of the line's warning, and leaves the line its role."""
        self._warnings[number] = cause, fix, code

    def question(self, note: Note, what: str, fix: str, code: str = "unread-line") -> None:
        """A doubt that quotes the note, and then says `what` of it."""
        self.doubt(note.number, f"{quoted(note.text)} {what}", fix, code)

    def question_unread(self, note: Note, what: str, fix: str) -> None:
        self.question(note, f"may be {what}, and was not counted", f"{fix}, {OR_A_NOTE}")

    def error(self, number: int, cause: str, fix: str) -> None:
        self.mark(number, "error", cause)
        self._reading.error(self._file, number, cause, fix)

    def pass_over(self, note: Note, cause: str, fix: str) -> None:
        """A line that says nothing to us. In a chat, all such lines share one warning."""
        if note.text:
            self.passed.append(note)
        if self._in_chat:
            self.mark(note.number, "note", "it is chatter")
            self._chatter.append(note)
        else:
            self.warn(note.number, cause, fix)

    def tell(self) -> None:
        for number, warning in self._warnings.items():
            self._reading.warn(self._file, number, *warning)
        if self._chatter:
            cause = f"passed over {counted(len(self._chatter), 'line')} of chatter"
            tests = has_amount, has_cards, HAND_WORDS.search
            if numbers := [str(n.number) for n in self._chatter if any(t(n.text) for t in tests)]:
                where = "line" if len(numbers) == 1 else "lines"
                cause += f", with figures on {where} {listed_briefly(numbers, 10)}"
            self._reading.warn(self._file, None, cause, "'scorepad inspect' lists them", "note")
