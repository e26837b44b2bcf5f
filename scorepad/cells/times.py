"""Times of day. One is taken out of a column of dates, which then has few distinct values."""

import re
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from typing import NamedTuple
from zoneinfo import ZoneInfo, available_timezones

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from scorepad.cells.batch import Cells
from scorepad.schemas import arrays
from scorepad.schemas.arrays import Array
from scorepad.schemas.errors import InvalidValue, quoted, suggest

DAY = 86_400
LONGEST_PAUSE = 6 * 3600
"""Rows of one label that are closer in time than this are one deal, whatever their dates."""
NO_CLOCK = -1
CLOCK = (
    r"(?P<hour>\d{1,2})(?::(?P<minute>\d\d)(?::(?P<second>\d\d)(?:[.,]\d+)?)?)?"
    r" ?(?P<half>[ap]\.?m\.?)?"
)
_ZONE = r"(?P<zone>z|utc|gmt|[+-](?P<zone_hours>\d\d):?(?P<zone_minutes>\d\d)?)"
_DATE_AND_CLOCK = rf"(?i)^(?P<date>.*?\d)(?:t|,? (?:at )?){CLOCK} ?{_ZONE}?\s*$"
_EPOCH = r"^(?P<seconds>[1-3]\d{9})(?:\d{3}){0,3}(?:\.\d+)?\s*$"
"""Seconds since 1970, or thousandths, millionths or billionths of one, from 2001 on."""
_SERIAL = r"^(?P<date>[2-6]\d{4})[.,](?P<fraction>0*[1-9]\d*)\s*$"
"""A spreadsheet's number for a day, with the time as its fraction."""
_TO_THE_MINUTE = r"^(\d{4}-\d\d-\d\d)[ T](\d\d:\d\d)"
NO_ZONE = 2**40
_QUARTER_HOUR = 900
"""Clocks are changed on the quarter of an hour."""


class StampParts(NamedTuple):
    """A column of time stamps, taken apart."""

    dates: pa.Array
    seconds: Array
    """After midnight, or NO_CLOCK."""
    ahead: Array
    """How many seconds the cell says that its clock is ahead of UTC, or NO_ZONE."""


def time_zone(name: str) -> tzinfo:
    """A zone by its name, such as Europe/Rome, or by how far it is from UTC, such as -05:00."""
    if fixed := re.fullmatch(r"(?i)(?:utc|gmt)?([+-])(0?\d|1[0-4])(?::?([0-5]\d))?", name):
        distance = timedelta(hours=int(fixed[2]), minutes=int(fixed[3] or 0))
        return timezone(-distance if fixed[1] == "-" else distance)
    try:
        return ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        names = sorted(available_timezones())
        city = f"/{name}".replace(" ", "_").casefold()
        names = [each for each in names if f"/{each}".casefold().endswith(city)] or names
        fix = suggest(name, names, "give one such as America/New_York, or such as UTC-5")
        fix = f"did you mean '{names[0]}'?" if len(names) == 1 else fix
        raise InvalidValue(f"there is no time zone {quoted(name)}", fix) from None


def ahead_of_utc(zone: tzinfo, moments: Array) -> Array:
    """By how many seconds a zone's clocks are ahead at each moment, in seconds since 1970."""
    # No clock was changed outside these years, and Python's dates end not far beyond them.
    moments = np.clip(moments, -200 * 365 * DAY, 1000 * 365 * DAY)
    quarters, which = np.unique(moments // _QUARTER_HOUR, return_inverse=True)
    start = datetime(1970, 1, 1, tzinfo=UTC)
    local = ((start + timedelta(0, n * _QUARTER_HOUR)).astimezone(zone) for n in quarters.tolist())
    ahead = [(each.utcoffset() or timedelta()).total_seconds() for each in local]
    return np.array(ahead, int)[which]


def split_clock(column: pa.Array) -> StampParts:
    """Each cell's date alone, and its time as it is written. An epoch time is in UTC."""
    seconds, ahead = np.full(len(column), NO_CLOCK, np.int64), np.full(len(column), NO_ZONE)
    if arrays.matches(column, r":|\d ?[ap]m").any():
        found, has = _extract(column, _DATE_AND_CLOCK)
        hour, minute, second = (_numbers(found[name]) for name in ("hour", "minute", "second"))
        has_half = arrays.filled(found["half"])
        hour = np.where(has_half, hour % 12 + 12 * arrays.matches(found["half"], "^p"), hour)
        has = has & (has_half | arrays.filled(found["minute"])) & (hour < 24)
        seconds[has] = (3600 * hour + 60 * minute + second)[has]
        if (has_zone := has & arrays.filled(found["zone"])).any():
            distance = 3600 * _numbers(found["zone_hours"]) + 60 * _numbers(found["zone_minutes"])
            is_behind = arrays.matches(found["zone"], "^-")
            ahead[has_zone] = np.where(is_behind, -distance, distance)[has_zone]
        column = arrays.choose(has, found["date"], column)
    if arrays.matches(column, r"^\d{5}").any():
        found, has = _extract(column, _EPOCH)
        days, clock = np.divmod(_numbers(found["seconds"]), DAY)
        seconds[has], ahead[has] = clock[has], 0
        dates = pc.cast(arrays.to_arrow(days, pa.date32()), pa.string())
        column = arrays.choose(has, dates, column)
        found, has = _extract(column, _SERIAL)
        six_digits = pc.utf8_slice_codeunits(pc.utf8_rpad(found["fraction"], 6, "0"), 0, 6)
        seconds[has] = np.minimum((_numbers(six_digits) + 1) * DAY // 10**6, DAY - 1)[has]
        column = arrays.choose(has, found["date"], column)
    return StampParts(column, seconds, ahead)


def _extract(column: pa.Array, pattern: str) -> tuple[dict[str, pa.Array], Array]:
    """The text of each named group, empty where the cell does not match; and which do."""
    found = pc.extract_regex(column, pattern)
    groups = zip(found.type, found.flatten(), strict=True)
    texts = {field.name: arrays.fill_nulls(values) for field, values in groups}
    return texts, arrays.to_numpy(found.is_valid())


def _numbers(digits: pa.Array) -> Array:
    return arrays.to_numpy(pc.cast(pc.utf8_lpad(digits, 1, "0"), pa.int64()))


def deal_times(cells: Cells) -> Array:
    """Each deal's seconds since 1970, by its `deal_time`. With none, it keeps what it had.

    No money rests on a time, so one that cannot be read is only a warning.
    """
    written, lines = cells.of_deals["deal_time"]
    texts = pc.replace_substring_regex(written, rf"{_TO_THE_MINUTE}\s*$", r"\1 \2:00")
    texts = pc.replace_substring_regex(texts, rf"{_TO_THE_MINUTE}(:\d\d)(\.\d+)?\s*$", r"\1 \2\3")
    times = pc.strptime(texts, "%Y-%m-%d %H:%M:%S", "s", error_is_null=True)
    # strptime takes 30 February for a day in March, so the time must spell its own text.
    spelled = arrays.fill_nulls(pc.cast(times, pa.string()))
    is_filled = arrays.filled(written)
    is_read = is_filled & arrays.to_numpy(pc.equal(spelled, texts))

    def wording(deal: int) -> tuple[str, str]:
        cause = f"its deal_time {quoted(written[deal].as_py())} was not read"
        return cause, "write it as 2026-03-20 21:15"

    cells.checker.in_deals(is_filled & ~is_read, wording, lines, "time")
    return np.where(is_read, arrays.to_numpy(times), cells.checker.batch.deals["time"])
