"""Gives their roles to the lines of a notebook that belong to no deal, and warns of them."""

from scorepad.games.registry import HAND_WORDS
from scorepad.parsers.account import Role
from scorepad.parsers.notebook.casual import has_amount, has_cards
from scorepad.parsers.options import Reading
from scorepad.schemas.errors import counted, listed_briefly
from scorepad.schemas.problems import Problem

MEND_OR_MARK = "if it is a hand, mend it, and else start it with #"


class Notes:
    def __init__(self, reading: Reading, file: int, in_chat: bool) -> None:
        self._reading, self._file, self._in_chat = reading, file, in_chat
        self.last_marked = 0
        """The last line that was given a role here, and so is no line of a deal."""
        self._chatter = 0
        self._chatter_with_figures: list[str] = []

    def mark(self, number: int, role: Role, detail: str) -> None:
        self.last_marked = number
        self._reading.mark(self._file, [number], role, detail)

    def warn(self, number: int, cause: str, fix: str = "start a note with #") -> None:
        self.mark(number, "note", cause)
        self._reading.warn(self._file, number, cause, fix)

    def error(self, number: int, cause: str, fix: str) -> None:
        self.mark(number, "error", cause)
        name = self._reading.accounts[self._file].file
        self._reading.problems.append(Problem("error", name, number, cause, fix))

    def pass_over(self, number: int, line: str, cause: str) -> None:
        """A line that says nothing to us. In a chat, all such lines share one warning."""
        if not self._in_chat:
            self.warn(number, cause, MEND_OR_MARK)
            return
        self.mark(number, "note", "it is chatter")
        self._chatter += 1
        if has_amount(line) or has_cards(line) or HAND_WORDS.search(line):
            self._chatter_with_figures.append(str(number))

    def tell_of_chatter(self) -> None:
        if self._chatter:
            cause = f"passed over {counted(self._chatter, 'line')} of chatter"
            if lines := self._chatter_with_figures:
                where = "line" if len(lines) == 1 else "lines"
                cause += f", with figures on {where} {listed_briefly(lines, 10)}"
            self._reading.warn(self._file, None, cause, "'scorepad inspect' lists them")
