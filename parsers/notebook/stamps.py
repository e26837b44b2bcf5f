"""The date and time that WhatsApp puts before a message, in any language.

A stamp is known by its form: a date in figures and a clock, with a few words about them at most.
"""

import datetime
import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

_IN_DATE = r"(?:[./-]|[^\W\dA-Za-z]) ?"
_DATE = rf"(?P<date>\d{{1,4}}{_IN_DATE}\d{{1,2}}{_IN_DATE}\d{{1,4}})(?!\d)"
_CLOCK = r"(?P<hour>\d{1,2})(?:[:.]|\sh\s)(?P<minute>\d\d)(?:[:.]\d\d|\smin\s\d\d)?"
_IN_WORDS = r"(?:[^\d:\]/,;|\t–-]|,\s)"
"""A comma has a space after it, as those of a table's row have not."""
_BEFORE, _AFTER = rf"(?P<before>{_IN_WORDS}{{1,20}})", rf"(?P<after>{_IN_WORDS}{{0,16}}?)"
_FORMS = [
    re.compile(pattern)
    for pattern in (
        rf"{_DATE}{_BEFORE}{_CLOCK}{_AFTER} [-–] ",
        rf"\[{_DATE}{_BEFORE}{_CLOCK}{_AFTER}\] ",
        rf"{_CLOCK}{_BEFORE}{_DATE}{_AFTER} [-–] ",
        rf"\[{_AFTER}{_CLOCK}{_BEFORE}{_DATE}\.?\] ",
    )
]
_AM_OR_PM = re.compile(r"\b([ap])\.?\s?m\b")
_ORDERS = ("dmy", "mdy", "ymd")


class Stamp(NamedTuple):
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
    if not (line[:1].isdigit() or line[:1] == "["):
        return None
    if not (found := next(filter(None, (form.match(line) for form in _FORMS)), None)):
        return None
    date = re.sub(r"\d", lambda digit: str(int(digit[0])), found["date"])
    date = re.sub(r"[^\W\d] ?", "-", date)
    hour, words = int(found["hour"]), f"{found['before']} {found['after']}".casefold()
    if half := _AM_OR_PM.search(words):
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
