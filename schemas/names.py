"""Names are text. This says when two spellings are one name."""

import re
import unicodedata
from collections.abc import Callable, Container
from functools import lru_cache
from itertools import chain, count

CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
"""What a terminal would obey rather than show."""
_INVISIBLE = re.compile("\x1b\\[[0-9;]*m|[\u00ad\u200b\u200e\u200f\u2060\ufeff]")
_FOLDED = str.maketrans("‘’ʼ´`“”„", "'''''\"\"\"", "\u200c\u200d\ufe0e\ufe0f")

HOUSE = "(house)"
"""The party that is owed what the players together have lost, in settling up."""

ID_PREFIX = "id "
"""A player's id is kept as a spelling with this before it. No name's key has a space."""

SPREADSHEET_ERROR = r"#(?:REF!|N/A|VALUE!|DIV/0!|NAME\?|NUM!|NULL!|SPILL!|CALC!|ERROR|FORMULA)"
"""How a cell begins that a spreadsheet could not work out."""
FORMULA = rf"'*(?:[=+\-@]|{SPREADSHEET_ERROR})"
"""How a cell begins that CSV output guards with an apostrophe, so that it stays text."""


def printable(text: str) -> str:
    """The text with each control character spelled out, so that a terminal only shows it."""
    if text.isprintable():
        return text
    return CONTROL.sub(lambda match: match[0].encode("unicode_escape").decode(), text)


@lru_cache(maxsize=1 << 16)
def clean(text: str) -> str:
    """The text as it is shown: composed, singly spaced and free of control characters."""
    if text.isascii() and text.isprintable():
        return " ".join(text.split())
    visible = CONTROL.sub("", " ".join(_INVISIBLE.sub("", text).split()))
    return unicodedata.normalize("NFC", " ".join(visible.split()))


@lru_cache(maxsize=1 << 16)
def session_key(name: str) -> str:
    """What all spellings of one session's or table's name share."""
    name = clean(name)
    if not name.isascii() or "`" in name:
        name = unicodedata.normalize("NFKC", name.translate(_FOLDED))
    return name.casefold()


@lru_cache(maxsize=1 << 16)
def player_key(name: str) -> str:
    """What all spellings of one player's name share.

    >>> player_key("Mary  Ann O’Neil") == player_key("maryann o'neil")
    True
    """
    return session_key(name).replace(" ", "")


def distinct_name(name: str, taken: Container[str]) -> str:
    """The name, or `Alex (2)` and so on where its key is among those taken."""
    numbered = (f"{name} ({number})" for number in count(2))
    return next(each for each in chain([name], numbered) if player_key(each) not in taken)


@lru_cache(maxsize=4096)
def keyword(text: str) -> str:
    """A key, a header or a value, whatever its case, spacing and punctuation."""
    return re.sub(r"[\s_\-.:]+", "", session_key(text))


class Roster:
    """Gives every spelling of a name the one that was met first."""

    def __init__(self, key: Callable[[str], str] = player_key) -> None:
        self._key = key
        self._first: dict[str, str] = {}

    def __call__(self, name: str) -> str:
        return self._first.setdefault(self._key(name), clean(name))

    def __len__(self) -> int:
        return len(self._first)

    def __contains__(self, name: object) -> bool:
        return self._key(str(name)) in self._first

    def names(self) -> list[str]:
        """In the order in which they were met."""
        return list(self._first.values())

    def cut(self, length: int) -> None:
        """Forget all but the first so many names."""
        while len(self._first) > length:
            self._first.popitem()
