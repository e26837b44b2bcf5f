"""A WhatsApp export, from Android or an iPhone, as the lines of a notebook."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from scorepad.schemas.patterns import compiled_late

_DATE = r"(?P<date>\d{1,4}[./-] ?\d{1,2}[./-] ?\d{1,4})\.?"
_TIME = r"(?P<hour>\d{1,2})[:.](?P<minute>\d\d)(?:[:.]\d\d)?(?:\s?(?P<half>[ap])\.?\s?m\.?)?"
_STAMPS = [
    compiled_late(pattern, re.I)
    for pattern in (
        rf"{_DATE},? {_TIME} [-–] ",
        rf"\[{_DATE},? {_TIME}\] ",
        rf"\[{_TIME}, {_DATE}\] ",  # as messages are copied, rather than exported
    )
]
_UNSEEN = compiled_late("[\u200e\u200f\u202a-\u202e\u2066-\u2069]|<This message was edited>")
_MORNING = 6
"""A message before this hour belongs to the night before."""
_PAUSE_MINUTES = 5


class Typed(NamedTuple):
    """One line. Outside a chat it has only its text."""

    text: str
    sender: str = ""
    night: str = ""
    """The date on which its night began, as the stamps spell it."""
    is_notice: bool = False
    """WhatsApp wrote it, and no person."""
    after_pause: bool = False
    """A pause parts two deals as a blank line does."""
    goes_on: bool = False
    """It is a later line of its message."""


def _stamp(line: str) -> re.Match[str] | None:
    if not line.removeprefix("[")[:1].isdigit():
        return None
    return next(filter(None, (stamp.match(line) for stamp in _STAMPS)), None)


def is_chat(lines: Iterable[str]) -> bool:
    """Whether the first line that is not empty begins with a stamp."""
    first = next(filter(str.strip, lines), "")
    return bool(_stamp(_UNSEEN.sub("", first).strip()))


def messages(lines: Iterable[str]) -> Iterator[Typed]:
    """Each line without its stamp and its sender. A message's later lines are its sender's too."""
    sender = night = date = ""
    last_minute = 0
    for raw in lines:
        line = _UNSEEN.sub("", raw).strip()
        if not (stamp := _stamp(line)):
            yield Typed(line, sender, night, goes_on=True)
            continue
        hour = int(stamp["hour"])
        if stamp["half"]:
            hour = hour % 12 + (12 if stamp["half"].lower() == "p" else 0)
        # A night runs over one midnight, and no more.
        if hour >= _MORNING or not night or date not in (night, stamp["date"]):
            night = stamp["date"]
        date, minute = stamp["date"], 60 * hour + int(stamp["minute"])
        after_pause, last_minute = (minute - last_minute) % (24 * 60) >= _PAUSE_MINUTES, minute
        sender, colon, text = line[stamp.end() :].partition(": ")
        sender = sender.strip("~ \u202f\u00a0") if colon else ""
        yield Typed(text if colon else line, sender, night, not colon, after_pause)
