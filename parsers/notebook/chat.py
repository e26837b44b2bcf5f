"""A WhatsApp export, from Android or an iPhone, as the lines of a notebook.

The stamp before a message is known by its form, in any language: a date in figures and a clock,
with a few words about them at most.
"""

import datetime
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from scorepad.games.registry import HAND_WORDS
from scorepad.parsers.deals.vocabulary import is_hand
from scorepad.parsers.notebook.lines import Line, tidied

_IN_DATE = r"(?:[./-]|[^\W\dA-Za-z]) ?"
_DATE = rf"(?P<date>\d{{1,4}}{_IN_DATE}\d{{1,2}}{_IN_DATE}\d{{1,4}})(?!\d)"
_CLOCK = r"(?P<hour>\d{1,2})(?:[:.]|\sh\s)(?P<minute>\d\d)(?:[:.]\d\d|\smin\s\d\d)?"
_IN_WORDS = r"(?:[^\d:\]/,;|\t–-]|,\s)"
"""A comma has a space after it, as those of a table's row have not."""
_BETWEEN, _WORDS = rf"(?P<between>{_IN_WORDS}{{1,20}})", rf"{_IN_WORDS}{{0,16}}?"
# An iPhone puts brackets round a stamp, and Android a dash after it.
_DATE_FIRST = re.compile(rf"(\[)?{_DATE}{_BETWEEN}{_CLOCK}(?P<beside>{_WORDS})(?(1)\]| [-–]) ")
_CLOCK_FIRST = re.compile(
    rf"(\[(?P<beside>{_WORDS}))?{_CLOCK}{_BETWEEN}{_DATE}(?(1)\.?\]|(?P<after>{_WORDS}) [-–]) "
)
_ORDERS = ("dmy", "mdy", "ymd")
_MENTION = "@\u2068[\u200e\u200f]?(?:~\\s?)?"
"""How a mention begins. The ~ stands before a name that is not in the phone's contacts."""
_UNSEEN = re.compile(f"{_MENTION}|[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")
_EDITED = re.compile(r"(?<=[^\s:])\s{0,3}<((?:[^<>\d\s]+ ){1,8}[^<>\d\s]+|[^\x00-\xff]+\.?)>$")
"""A sentence in angle brackets after a message, as <This message was edited> is in any language."""
_MORNING = 6 * 60
"""A message before this minute of the day belongs to the night before."""
_PAUSE_MINUTES = 5


class Stamp(NamedTuple):
    """When a message was sent."""

    date: str
    hour: int
    minute: int
    words: str
    """Those beside the clock. They may say which half of the day it is, or only "at"."""
    end: int
    """Where the message begins on its line."""


def read_stamp(line: str) -> Stamp | None:
    """The stamp at the start of a line.

    >>> read_stamp("20.3.2026 klo 21.02 - Ann: hello")
    Stamp(date='20.3.2026', hour=21, minute=2, words='klo', end=22)
    """
    if not (found := _DATE_FIRST.match(line) or _CLOCK_FIRST.match(line)):
        return None
    date = re.sub(r"\d", lambda digit: str(int(digit[0])), found["date"])
    date = re.sub(r"[^\W\d] ?", "-", date)
    hour, parts = int(found["hour"]), found.groupdict("")
    words = f"{parts['between']} {parts['beside']} {parts.get('after', '')}".casefold()
    if half := re.search(r"\b([ap])\.?\s?m\b", words):
        hour, words = hour % 12 + (12 if half[1] == "p" else 0), ""
    words = " ".join(re.findall(r"[^\s.,،]+", words))
    return Stamp(date, hour, int(found["minute"]), words, found.end())


class Calendar:
    """What the stamps of one chat show together: how its dates and its clock are to be read."""

    def __init__(self, stamps: Sequence[Stamp]) -> None:
        dates = {stamp.date for stamp in stamps}
        fitting = [order for order in _ORDERS if all(_day(date, order) for date in dates)]
        self._orders = fitting or _ORDERS
        self._has_24_hours = any(stamp.words and stamp.hour > 12 for stamp in stamps)
        # A word for the morning gives way to another during a day, or takes over from another at
        # midnight. It never takes over during a day.
        early, late = set(), set()
        for one, other in pairwise(stamps):
            if one.words == other.words:
                continue
            if one.date == other.date:
                early.add(one.words)
                late.add(other.words)
            elif other.hour % 12 < 6 <= one.hour % 12 and self.is_next_day(one.date, other.date):
                early.add(other.words)
        self._mornings = early - late

    def minute_of_day(self, stamp: Stamp) -> int:
        hour = stamp.hour
        if stamp.words and not self._has_24_hours:
            hour = hour % 12 + (0 if stamp.words in self._mornings else 12)
        return 60 * hour + stamp.minute

    def is_next_day(self, first: str, second: str) -> bool:
        days = ((_day(first, order), _day(second, order)) for order in self._orders)
        return any(one and other and (other - one).days == 1 for one, other in days)


def _day(date: str, order: str) -> datetime.date | None:
    numbers = dict(zip(order, map(int, re.findall(r"\d+", date)), strict=True))
    with suppress(ValueError):
        year = numbers["y"] + (2000 if numbers["y"] < 100 else 0)
        return datetime.date(year, numbers["m"], numbers["d"])
    return None


def _as_typed(raw: str) -> str:
    """A line without the marks that WhatsApp adds to what was typed, and with plain spaces."""
    line = (raw if raw.isascii() else _UNSEEN.sub("", raw).replace("\u00a0", " ")).strip()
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


def messages(lines: Iterable[str]) -> Iterator[Line]:
    """Each line without its stamp and its sender. A message's later lines are its sender's too."""
    texts = list(map(_as_typed, lines))
    stamps = list(map(read_stamp, texts))
    calendar = Calendar(list(filter(None, stamps)))
    sender = night = date = ""
    message = minute = 0
    for number, (line, stamp) in enumerate(zip(texts, stamps, strict=True), 1):
        if not stamp:
            yield Line(tidied(line), number, message, sender, night, minute, goes_on=True)
            continue
        last_minute, minute = minute, calendar.minute_of_day(stamp)
        if not (night and minute < _MORNING and calendar.is_next_day(night, stamp.date)):
            night = stamp.date
        is_recent = stamp.date == date or (minute < last_minute and stamp.date != night)
        after_pause = not is_recent or (minute - last_minute) % (24 * 60) >= _PAUSE_MINUTES
        head, colon, text = line[stamp.end :].partition(": ")
        sender, text = (head.strip("~ \u202f"), text) if colon else ("", line)
        message, date = number, stamp.date
        yield Line(tidied(text), number, message, sender, night, minute, not colon, after_pause)
