"""The payments of a notebook: those after `paid:`, and those in words."""

from contextlib import suppress

from scorepad.parsers.cells.entries import read_payment
from scorepad.parsers.deals.payments import PaidLine
from scorepad.parsers.notebook.cast import Cast
from scorepad.parsers.notebook.notes import Notes
from scorepad.parsers.notebook.settings import NotebookSettings, Standing
from scorepad.schemas.errors import InvalidValue, quoted
from scorepad.schemas.names import Roster


class Payments:
    def __init__(self, file: int, settings: NotebookSettings, notes: Notes) -> None:
        self._file, self._settings, self._notes = file, settings, notes
        self.ready: list[tuple[PaidLine, Standing]] = []
        self._worded: list[tuple[str, PaidLine, Standing]] = []

    def add(self, text: str, number: int, in_words: str = "") -> None:
        """`in_words` is a line such as `Bob paid Ann 3`. It waits until all the names are known."""
        standing, self._notes.last_marked = self._settings.standing(), number
        paid = PaidLine(text, self._file, number, standing.game, standing.players.full_name)
        if in_words:
            self._worded.append((in_words, paid, standing))
        else:
            self.ready.append((paid, standing))

    def judge_the_worded(self, cast: Cast, names_met: Roster) -> None:
        """Both must be players here, or look like names: "Bob paid for pizza 12" is no payment."""
        for line, paid, standing in self._worded:
            with suppress(InvalidValue):
                names = read_payment(paid.text, names_met)[:2]
                if all(cast.is_known(name) or _looks_like_a_name(name) for name in names):
                    self.ready.append((paid, standing))
                    continue
            cause = f"{quoted(line)} was not read as a payment between two players"
            self._notes.warn(paid.line, cause, "if it is one, write it as in 'paid: Bob to Cy 2'")


def _looks_like_a_name(word: str) -> bool:
    return word.istitle() and word.isalpha() and word != "I"
