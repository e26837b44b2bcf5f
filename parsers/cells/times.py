"""Takes the time of day out of a column of dates, so that what is left has few distinct values."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from scorepad.schemas import arrays
from scorepad.schemas.arrays import Array

DAY = 86_400
NO_CLOCK = -1
CLOCK = (
    r"(?P<hour>\d{1,2})(?::(?P<minute>\d\d)(?::(?P<second>\d\d)(?:[.,]\d+)?)?)?"
    r" ?(?P<half>[ap]\.?m\.?)?"
)
_DATE_AND_CLOCK = (
    rf"(?i)^(?P<date>.*?\d)(?:t|,? (?:at )?){CLOCK} ?(?:z|utc|gmt|[+-]\d\d:?(?:\d\d)?)?\s*$"
)
_EPOCH = r"^(?P<seconds>[1-3]\d{9})(?:\d{3}){0,3}(?:\.\d+)?\s*$"
"""Seconds since 1970, or thousandths, millionths or billionths of one, from 2001 on."""
_SERIAL = r"^(?P<date>[2-6]\d{4})[.,](?P<fraction>0*[1-9]\d*)\s*$"
"""A spreadsheet's number for a day, with the time as its fraction."""


def split_clock(column: pa.Array) -> tuple[pa.Array, Array]:
    """Each cell's date alone, and its seconds after midnight or NO_CLOCK.

    A time zone is dropped, so the time counts as it is written. An epoch time counts as UTC.
    """
    seconds = np.full(len(column), NO_CLOCK, np.int64)
    if arrays.matches(column, r":|\d ?[ap]m").any():
        found, has = _extract(column, _DATE_AND_CLOCK)
        hour, minute, second = (_numbers(found[name]) for name in ("hour", "minute", "second"))
        has_half = arrays.lengths(found["half"]) > 0
        hour = np.where(has_half, hour % 12 + 12 * arrays.matches(found["half"], "^p"), hour)
        has = has & (has_half | (arrays.lengths(found["minute"]) > 0)) & (hour < 24)
        seconds[has] = (3600 * hour + 60 * minute + second)[has]
        column = arrays.choose(has, found["date"], column)
    if arrays.matches(column, r"^\d{5}").any():
        found, has = _extract(column, _EPOCH)
        days, clock = np.divmod(_numbers(found["seconds"]), DAY)
        seconds[has] = clock[has]
        dates = pc.cast(arrays.to_arrow(days, pa.date32()), pa.string())
        column = arrays.choose(has, dates, column)
        found, has = _extract(column, _SERIAL)
        six_digits = pc.utf8_slice_codeunits(pc.utf8_rpad(found["fraction"], 6, "0"), 0, 6)
        seconds[has] = np.minimum((_numbers(six_digits) + 1) * DAY // 10**6, DAY - 1)[has]
        column = arrays.choose(has, found["date"], column)
    return column, seconds


def _extract(column: pa.Array, pattern: str) -> tuple[dict[str, pa.Array], Array]:
    """The text of each named group, empty where the cell does not match; and which do."""
    found = pc.extract_regex(column, pattern)
    groups = zip(found.type, found.flatten(), strict=True)
    texts = {field.name: arrays.fill_nulls(values) for field, values in groups}
    return texts, arrays.to_numpy(found.is_valid())


def _numbers(digits: pa.Array) -> Array:
    return arrays.to_numpy(pc.cast(pc.utf8_lpad(digits, 1, "0"), pa.int64()))
