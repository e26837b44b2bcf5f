"""The exceptions, and the wording of "did you mean"."""

import unicodedata
from collections.abc import Iterable, Sequence
from difflib import get_close_matches

from scorepad.schemas.names import printable


class ScorepadError(Exception):
    """A wrong call, or a file or database that cannot be read at all."""


class ScorepadWarning(UserWarning):
    """An answer was given, but something was left out of it or is in doubt."""


class UnreadableFile(ScorepadError):
    """A whole file is refused."""

    def __init__(self, file: str, cause: str, fix: str, line: int | None = None) -> None:
        super().__init__(f"{file}{f':{line}' if line else ''}: {cause}; {fix}")
        self.file, self.cause, self.fix, self.line = file, cause, fix, line


class InvalidValue(ScorepadError):
    """One piece of text cannot be read. The caller knows where it stands."""

    def __init__(self, cause: str, fix: str) -> None:
        super().__init__(f"{cause}; {fix}")
        self.cause, self.fix = cause, fix


def quoted(text: str) -> str:
    """A user's text inside a message, cut short where it is long."""
    text = text.strip()
    return printable(f"'{text if len(text) <= 70 else text[:67] + '...'}'")


def closest(word: str, choices: Iterable[str], cutoff: float = 0.7) -> str | None:
    """The choice that `word` most likely misspells."""

    def plain(text: str) -> str:
        """An accent becomes a character of its own, so that Zoe is near to Zoë."""
        return unicodedata.normalize("NFD", text.casefold())

    by_spelling = {plain(choice): choice for choice in choices}
    found = get_close_matches(plain(word[:80]), by_spelling, 1, cutoff)
    return by_spelling[found[0]] if found else None


def suggest(word: str, choices: Iterable[str], otherwise: str | None = None) -> str:
    """The likely fix for a word that is not one of the choices.

    >>> suggest("specail", ["basic", "special"])
    "did you mean 'special'?"
    """
    choices = list(choices)
    if match := closest(word, choices):
        return f"did you mean '{match}'?"
    return otherwise or f"use {listed(choices, 'or')}"


def listed(words: Iterable[str], joint: str = "and") -> str:
    """Words as a sentence lists them: a, b and c."""
    *others, last = list(words) or [""]
    return f"{', '.join(others)} {joint} {last}" if others else last


def listed_briefly(words: Sequence[str], most: int) -> str:
    """The first few words as a sentence lists them, and how many more there are."""
    return listed([*words[:most], f"{len(words) - most:,} more"] if len(words) > most else words)


def counted(number: int, noun: str, plural: str | None = None) -> str:
    """A number with its noun: 1 deal, 2,000 deals."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"
