"""What an import left out, as a backup carries it: `leftout: {"session": "Friday", ...}`."""

import json
from datetime import date

from scorepad.schemas.errors import InvalidValue, quoted
from scorepad.schemas.notices import LEFT_OUT, Notice
from scorepad.schemas.problems import Problem

LEFT_OUT_KEY = "leftout"
"""The key in a notebook, and the column in a table."""
_TEXTS = ("session", "game", "table", "deal", "cause", "file")
_FIX = "an import left it out before this backup was made"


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
