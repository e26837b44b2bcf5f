"""The lines that are still to be read, for the forms that take several at once."""

from collections import deque
from collections.abc import Iterable
from typing import NamedTuple

from scorepad.parsers.notebook.chat import TypedLine
from scorepad.parsers.notebook.lines import tidied


class NumberedLine(NamedTuple):
    """A line's tidied text, its number, and the message that it is part of."""

    text: str
    number: int
    typed: TypedLine


class LinesAhead:
    """Reads only as far ahead as it is asked to."""

    def __init__(self, lines: Iterable[TypedLine]) -> None:
        self._rest = (
            NumberedLine(tidied(typed.text), number, typed) for number, typed in enumerate(lines, 1)
        )
        self._held: deque[NumberedLine] = deque()

    def at(self, place: int) -> NumberedLine | None:
        """The line so many below the next. None past the end of the text or of a chat's message."""
        while len(self._held) <= place:
            if not (line := next(self._rest, None)):
                return None
            self._held.append(line)
        line = self._held[place]
        return None if place and line.typed.night and not line.typed.goes_on else line

    def text(self, place: int) -> str:
        """As `at`, and empty where there is no such line."""
        lines = map(self.at, range(max(place - 3, 0), place + 1))
        texts = [line.text if line else None for line in lines]
        return "" if None in texts else texts[-1] or ""

    def take(self, count: int) -> list[NumberedLine]:
        return [self._held.popleft() for _ in range(count)]
