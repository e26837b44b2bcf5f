"""Dates as people and spreadsheets write them. Day and month are never told apart by a guess."""

import re
from calendar import isleap
from contextlib import suppress
from datetime import date, timedelta
from functools import lru_cache

from scorepad.schemas.deals import EPOCH, NO_DATE
from scorepad.schemas.errors import InvalidValue, quoted

NOTHING = ("", "-", "none")
"""How to write that there is no date, table or game, where a blank would mean "as above"."""

_MONTHS = [
    "jan gen янв", "feb фев", "mar mär мар", "apr апр", "may mai mag мая май", "jun giu июн",
    "jul lug июл", "aug ago авг", "sep set сен", "oct okt ott окт", "nov ноя", "dec dez dic дек",
]  # fmt: skip
_MONTH = {start: number for number, starts in enumerate(_MONTHS, 1) for start in starts.split()}
_TIME = r"(?:t|,? (?:at )?)\d{1,2}(?::\d\d(?::\d\d(?:[.,]\d+)?)? ?(?:[ap]\.?m\.?)?| ?[ap]m)"
_NOISE = re.compile(
    rf"{_TIME} ?(?:z|utc|gmt|[+-]\d\d:?(?:\d\d)?)?$|\b(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*"
    r"|(?<=\d)(?:st|nd|rd|th)\b|\b(?:of|the|г)\b|[年月日]"
)
_SPREADSHEET_EPOCH = date(1899, 12, 30)


class DateReader:
    """Reads the dates of one file, and learns from them whether the day or the month is first."""

    def __init__(self, order: str | None = None, year: int | None = None) -> None:
        self._order, self._year = order, year
        self._latest: date | None = None
        self._given_a_year: dict[str, date] = {}
        self.without_year = ""
        """The first date that has no year, where none was given for such dates."""
        self.order_guessed = ""
        self.orders_shown: set[str] = set()
        """The orders of the dates that can be read in only one way, such as 25/04/2026."""
        self._relied_on: set[frozenset[str]] = set()

    @property
    def guessed_wrongly(self) -> bool:
        """A date that can be read in two ways was met before the file had shown all it shows."""
        return any(shown != self.orders_shown for shown in self._relied_on)

    def read(self, texts: list[str]) -> tuple[list[int], dict[int, InvalidValue]]:
        """The days since 1970 of each text, and what is wrong with those that have none.

        A date without a year has no days and is not wrong, unless a year was given.
        """
        readings = [_readings(text) or _readings_without_year(text) for text in texts]
        self.orders_shown |= {next(iter(ways)) for ways in readings if len(ways) == 1} - {""}
        days, bad = [NO_DATE] * len(texts), {}
        for index, (text, ways) in enumerate(zip(texts, readings, strict=True)):
            if lacks_year(text) and not self._year:
                self.without_year = self.without_year or text
            elif text.casefold() not in NOTHING:
                try:
                    day = self._choose(text, ways)
                    day = self._in_its_year(text, day) if lacks_year(text) else day
                    days[index] = (day - EPOCH).days
                except InvalidValue as error:
                    bad[index] = error
        return days, bad

    def _in_its_year(self, text: str, day: date) -> date:
        """The first is in the year that was given. Each later one is the nearest to the last."""
        if text not in self._given_a_year:
            assert self._year
            latest = self._latest
            years = [latest.year + step for step in (0, 1, -1)] if latest else [self._year]
            leap_day = (day.month, day.day) == (2, 29)
            options = [day.replace(year=year) for year in years if isleap(year) or not leap_day]
            if not options:
                raise InvalidValue(f"{quoted(text)} is no day of {years[0]}", "check --year")
            self._latest = min(options, key=lambda option: abs(option - (latest or option)))
            self._given_a_year[text] = self._latest
        return self._given_a_year[text]

    def _choose(self, text: str, ways: dict[str, date]) -> date:
        if not ways:
            raise InvalidValue(f"{quoted(text)} is not a date", "write it as 2026-03-20")
        if len(set(ways.values())) == 1:
            return next(iter(ways.values()))
        if self._order:
            return ways[self._order]
        self._relied_on.add(frozenset(self.orders_shown))
        if len(self.orders_shown) == 1:
            self.order_guessed = next(iter(self.orders_shown))
            return ways[self.order_guessed]
        if "." in text[:3]:  # Nobody puts the month first between dots, unless the file shows it.
            self.order_guessed = "dmy"
            return ways["dmy"]
        both = " or ".join(f"{day.day} {day:%B}" for day in ways.values())
        fix = "pass --date-order dmy or mdy, or write the year first"
        raise InvalidValue(f"the date {quoted(text)} may be {both}", fix)


def day_named(session: str) -> date | None:
    """The date that a session's name is, if it is one full date and can be no other."""
    ways = set(_readings(session).values()) if not session.isdigit() or len(session) == 8 else set()
    if len(ways) > 1 and "." in session[:3]:
        return _readings(session)["dmy"]
    return ways.pop() if len(ways) == 1 else None


def is_date(text: str) -> bool:
    return bool(_readings(text))


def is_day(text: str) -> bool:
    """A date, with its year or without."""
    return is_date(text) or lacks_year(text)


def lacks_year(text: str) -> bool:
    """Whether this is a day and a month alone, such as 17/05 or May 17."""
    return not _readings(text) and bool(_readings_without_year(text))


def _readings_without_year(text: str) -> dict[str, date]:
    """As `_readings`, in a leap year."""
    is_numbers = re.fullmatch(r"[0-9]{1,2}[/.-][0-9]{1,2}\.?", text)
    has_one_number = len(re.findall("[0-9]+", text)) == 1 and not re.search("[0-9]{3}", text)
    return _readings(f"{text} 2000") if is_numbers or has_one_number else {}


@lru_cache(maxsize=4096)
def _readings(text: str) -> dict[str, date]:
    """Each date that the text may be, by the order of day and month that it takes."""
    if not any(map(str.isdigit, text[:80])):
        return {}
    plain = _NOISE.sub(" ", text[:80].casefold()).strip()
    if re.fullmatch(r"[2-6][0-9]{4}([.,][0-9]+)?", plain):
        return {"": _SPREADSHEET_EPOCH + timedelta(int(plain[:5]))}
    if re.fullmatch("[0-9]{8}", plain):
        plain = f"{plain[:4]} {plain[4:6]} {plain[6:]}"
    numbers, words = re.findall("[0-9]+", plain), re.findall(r"[^\W\d]+", plain)
    ways: dict[str, tuple[str, ...]] = {}
    if len(numbers) == 2 and len(words) == 1 and words[0][:3] in _MONTH:
        day, year = numbers[::-1] if len(numbers[0]) == 4 else numbers
        ways[""] = year, str(_MONTH[words[0][:3]]), day
    elif len(numbers) == 3 and not words:
        a, b, c = numbers
        ways = {"": (a, b, c)} if len(a) == 4 else {"dmy": (c, b, a), "mdy": (c, a, b)}
    dates = {}
    for way, (year, month, day) in ways.items():
        if len(year) in (2, 4):
            century = 0 if len(year) == 4 else 2000 if int(year) < 69 else 1900
            with suppress(ValueError, OverflowError):
                dates[way] = date(century + int(year), int(month), int(day))
    return dates
