"""What a backup carries beside its deals: merged names, and what an import left out.

merge: "annie" into "Ann"
leftout: {"session": "Friday", "deal": "3", ...}
"""

import json
import re
from datetime import date
from typing import NamedTuple

from scorepad.cells.entries import quote, unquote
from scorepad.schemas.errors import InvalidValue, quoted
from scorepad.schemas.names import ID_PREFIX, player_key
from scorepad.schemas.notices import LEFT_OUT, Notice
from scorepad.schemas.problems import Problem

MERGE, LEFT_OUT_KEY = "merge", "leftout"
"""Each is a key in a notebook, and a column in a table."""
_QUOTED = '"(?:[^"]|"")+"'
_ONE = rf"(id )?({_QUOTED}) into ({_QUOTED})"
_LIST = re.compile(rf"{_ONE}(?:, {_ONE})*")
_TEXTS = ("session", "game", "table", "deal", "cause", "file")
_FIX = "an import left it out before this backup was made"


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


def left_out_text(notice: Notice) -> str:
    """It is JSON, with no `#`, which would start a comment."""
    fields = {name: getattr(notice, name) for name in (*_TEXTS, "date", "line")}
    given = {name: str(value) for name, value in fields.items() if value is not None}
    return json.dumps(given).replace("#", r"\u0023")


def read_left_out(text: str) -> list[Problem]:
    """A warning for each of the text's entries, which names the file that it was left out of."""
    try:
        return [_warning(entry) for entry in json.loads(f"[{text}]")]
    except (ValueError, TypeError, KeyError, RecursionError):
        cause = f"{quoted(text)} is not as 'scorepad export' writes {LEFT_OUT_KEY}"
        raise InvalidValue(cause, "take it out") from None


def _warning(entry: dict[str, str]) -> Problem:
    file, cause, session = (str(entry[name]) for name in ("file", "cause", "session"))
    game, table, deal = (str(entry[n]) if n in entry else None for n in ("game", "table", "deal"))
    day = date.fromisoformat(entry["date"]) if "date" in entry else None
    line = int(entry["line"]) if "line" in entry else None
    if line is not None and not 0 <= line < 2**31:
        raise ValueError(line)
    problem = Problem("warning", file, line, cause, _FIX, LEFT_OUT)
    return problem._replace(session=session, date=day, game=game, table=table, deal=deal)
