"""Which night a row with a time of day belongs to."""

from typing import NamedTuple

import numpy as np
import pyarrow as pa

from scorepad.cells.times import DAY, NO_CLOCK, NO_ZONE, ahead_of_utc, split_clock
from scorepad.parsers.options import Reading
from scorepad.parsers.tables.rows import Rows
from scorepad.schemas import arrays
from scorepad.schemas.arrays import Array, Words
from scorepad.schemas.deals import NO_DATE, NO_TIME, to_date
from scorepad.schemas.names import clean

LONGEST_PAUSE = 6 * 3600
"""Rows of one label that are closer in time than this are one deal, whatever their dates."""


class DatesAndTimes(NamedTuple):
    dates: Words
    """Without the time of day. Where there was one, this is the date of its night."""
    times: Array


def date_cells(rows: Rows) -> pa.Array:
    """The dates, each with the time that a column of its own may give."""
    dates = rows.column("date")
    if "time" not in rows.cells:
        return dates
    if "date" not in rows.cells:
        return arrays.choose(rows.match(r"^\d+[./-]\d|^\d{5}", "time"), rows.cells["time"], dates)
    takes_time = rows.filled("date") & rows.filled("time") & ~arrays.matches(dates, r":|^\d{5}")
    return arrays.choose(takes_time, arrays.joined([dates, rows.cells["time"]], " "), dates)


def read_times(reading: Reading, cells: pa.Array, deal_keys: Array | None = None) -> DatesAndTimes:
    """Cells with equal `deal_keys` that are close in time all get the date of the earliest."""
    written, clock, ahead = split_clock(cells)
    dates, times = Words.of(written).mapped(clean), np.full(len(cells), NO_TIME)
    if (clock == NO_CLOCK).all():
        return DatesAndTimes(dates, times)
    days = dates.spread(reading.dates.read(dates.words)[0], np.int64)
    timed = np.flatnonzero((clock != NO_CLOCK) & (days != NO_DATE))
    times[timed] = days[timed] * DAY + clock[timed]
    if zone := reading.options.time_zone:
        zoned = timed[ahead[timed] != NO_ZONE]
        in_utc = times[zoned] - ahead[zoned]
        times[zoned] = in_utc + ahead_of_utc(zone, in_utc)
    starts = times[timed] if deal_keys is None else _starts_of_deals(deal_keys[timed], times[timed])
    nights, codes = np.unique((starts - reading.options.day_starts) // DAY, return_inverse=True)
    recoded = dates.codes.copy()
    recoded[timed] = len(dates.words) + codes
    words = dates.words + [str(to_date(night)) for night in nights]
    return DatesAndTimes(Words(recoded, words).mapped(str), times)


def _starts_of_deals(keys: Array, times: Array) -> Array:
    order = np.lexsort((times, keys))
    goes_on = (np.diff(keys[order]) == 0) & (np.diff(times[order]) < LONGEST_PAUSE)
    first = np.maximum.accumulate(np.where(np.append(False, goes_on), 0, np.arange(len(order))))
    starts = np.empty_like(times)
    starts[order] = times[order][first[: len(order)]]
    return starts


def night_keys(reading: Reading, rows: Rows) -> Words:
    """What the spellings of one night's date share; empty where there is no date."""
    dates = read_times(reading, date_cells(rows)).dates
    days = dict(zip(dates.words, reading.dates.read(dates.words)[0], strict=True))
    return dates.mapped(lambda text: text if days[text] == NO_DATE else str(days[text]))
