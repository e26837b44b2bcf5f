"""A WhatsApp export, from Android or an iPhone, as the lines of a notebook."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from scorepad.games.registry import HAND_WORDS
from scorepad.parsers.deals.vocabulary import is_hand
from scorepad.parsers.notebook.stamps import Calendar, read_stamp

_UNSEEN = re.compile("[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")
_MENTION = re.compile("@\u2068[\u200e\u200f]?(?:~\\s?)?")
"""How a mention begins. The ~ stands before a name that is not in the phone's contacts."""
_EDITED = re.compile(r"(?<=[^\s:])\s{0,3}<((?:[^<>\d\s]+ ){1,8}[^<>\d\s]+|[^\x00-\xff]+\.?)>$")
"""A sentence in angle brackets after a message, as <This message was edited> is in any language."""
_MORNING = 6 * 60
"""A message before this minute of the day belongs to the night before."""
_PAUSE_MINUTES = 5


class TypedLine(NamedTuple):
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
    minute: int = 0
    """When its message was sent, in minutes after midnight."""


def _as_typed(raw: str) -> str:
    """A line without the marks that WhatsApp adds to what was typed."""
    line = (raw if raw.isascii() else _UNSEEN.sub("", _MENTION.sub("", raw))).strip()
    edited = _EDITED.search(line) if line.endswith(">") else None
    return line[: edited.start()] if edited and not HAND_WORDS.search(edited[1]) else line


def _is_a_setting(line: str) -> bool:
    head, colon, text = line.partition(":")
    return bool(colon) and head.replace("_", "").isalpha() and not is_hand(text, or_empty=False)


def is_chat(lines: Iterable[str]) -> bool:
    """Whether the text begins with a message, or has a hand in a message further down.

    Comments and settings may stand above the first. A line with words in its stamp and no sender
    may be a title, such as "20.3.2026 at 21:00 - Friday", so a real message must follow it.
    """
    is_first, begins_with_a_stamp = True, False
    for raw in lines:
        if not is_first and (not raw or raw[0].isalpha()):
            continue
        line = _as_typed(raw)
        if stamp := read_stamp(line):
            begins_with_a_stamp |= is_first
            _, colon, text = line[stamp.end :].partition(": ")
            if (is_first and not stamp.words) or (colon and begins_with_a_stamp):
                return True
            if is_hand(text, or_empty=False) or is_hand(text.partition(":")[2], or_empty=False):
                return True
        is_first = is_first and (not line or line[0] == "#" or _is_a_setting(line))
    return False


def messages(lines: Iterable[str]) -> Iterator[TypedLine]:
    """Each line without its stamp and its sender. A message's later lines are its sender's too."""
    texts = list(map(_as_typed, lines))
    stamps = list(map(read_stamp, texts))
    calendar = Calendar(list(filter(None, stamps)))
    sender = night = date = ""
    minute = 0
    for line, stamp in zip(texts, stamps, strict=True):
        if not stamp:
            yield TypedLine(line, sender, night, goes_on=True, minute=minute)
            continue
        last_minute, minute = minute, calendar.minute_of_day(stamp)
        if stamp.date != night and not (
            night and minute < _MORNING and calendar.is_next_day(night, stamp.date)
        ):
            night = stamp.date
        is_recent = stamp.date == date or (minute < last_minute and stamp.date != night)
        after_pause = not is_recent or (minute - last_minute) % (24 * 60) >= _PAUSE_MINUTES
        date = stamp.date
        sender, colon, text = line[stamp.end :].partition(": ")
        sender = sender.strip("~ \u202f\u00a0") if colon else ""
        yield TypedLine(
            text if colon else line, sender, night, not colon, after_pause, minute=minute
        )
