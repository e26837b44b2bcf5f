"""Reads the merges that a backup carries, as in `merge: "annie" into "Ann"`."""

import re
from typing import NamedTuple

from scorepad.cells.entries import quote, unquote
from scorepad.schemas.errors import InvalidValue, quoted
from scorepad.schemas.names import ID_PREFIX, player_key

MERGE = "merge"
"""The key in a notebook, and the column in a table."""
_QUOTED = '"(?:[^"]|"")+"'
_ONE = rf"(id )?({_QUOTED}) into ({_QUOTED})"
_LIST = re.compile(rf"{_ONE}(?:, {_ONE})*")


class Merge(NamedTuple):
    """Another spelling of a player's name, or an id. `key` is as the database keeps it."""

    key: str
    player: str

    def __str__(self) -> str:
        prefix = ID_PREFIX if self.key.startswith(ID_PREFIX) else ""
        return f"{prefix}{quote(self.key.removeprefix(prefix))} into {quote(self.player)}"


def is_merge(text: str) -> bool:
    """Whether a text begins as merges do. Anything else may be a player's, who is called Merge."""
    return text.strip().startswith(('"', 'id "')) and " into " in text


def read_merges(text: str) -> list[Merge]:
    if not _LIST.fullmatch(text.strip()):
        fix = 'write it as in "Annie" into "Ann"'
        raise InvalidValue(f"{quoted(text)} is not a merge", fix)
    return [
        Merge(ID_PREFIX + unquote(other) if is_id else player_key(unquote(other)), unquote(player))
        for is_id, other, player in re.findall(_ONE, text)
    ]
