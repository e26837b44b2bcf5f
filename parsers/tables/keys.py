"""Which night and deal each row of a table belongs to.

Rows whose key cells are spelled alike form a run. The work is done on runs, which in a tidy table
are the deals themselves.
"""

import re
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from scorepad.cells.dates import NOTHING
from scorepad.cells.times import DAY, LONGEST_PAUSE, NO_CLOCK, NO_ZONE, ahead_of_utc, split_clock
from scorepad.games import registry
from scorepad.parsers.deals.raw import Places, read_places
from scorepad.parsers.options import Reading
from scorepad.parsers.tables.columns import KEY_COLUMNS
from scorepad.parsers.tables.rows import Rows, last_where
from scorepad.schemas import arrays
from scorepad.schemas.arrays import Array, Mask, Words
from scorepad.schemas.deals import NO_DATE, NO_TIME, to_date
from scorepad.schemas.errors import InvalidValue
from scorepad.schemas.names import clean

_PLACING = (*KEY_COLUMNS, "time", "game")
"""A run ends where one of these columns changes."""
UNKNOWN_GAME = len(registry.NAMES)
_UNSAID = -1
_NAMED_GAMES = [game.name for game in registry.GAMES if not game.is_guessed]
_NEVER_GUESSED = np.isin([*registry.NAMES, "?"], _NAMED_GAMES)
"""By a game's place among the names. The last entry is for one that is unknown or unsaid."""


class DealKeys(NamedTuple):
    """But for the first, each field has one entry per run."""

    run_of: Array
    """For each row."""
    deals: Array
    """Numbered in order of first appearance."""
    places: Places
    times: Array
    tables: Words
    labels: pa.Array
    games: Array
    """Each is a place in the registry's names, or UNKNOWN_GAME."""
    written_games: Words


class _AsAbove:
    """A key column in which a blank means "as above". It remembers the last batch's last cell."""

    def __init__(self) -> None:
        self._written = self.meant = ""

    def written_anew(self, cells: Words) -> Mask:
        """The cells that are filled, and differ from the one above."""
        if not any(cells.words):
            return np.zeros(len(cells.codes), bool)
        differs = np.diff(cells.codes, prepend=-1) != 0
        differs[0] = cells.at(0) != self._written
        return differs & ~_blank(cells)

    def fill(self, cells: Words, elsewhere: Mask | bool = False) -> Words:
        """A blank right under a written cell stays blank where its row plainly belongs
        `elsewhere`: an undated session may follow a dated one."""
        filled = cells
        may_change = "" in cells.words and (self.meant or any(cells.words))
        if may_change and (blank := _blank(cells)).any():
            is_own = ~blank | (elsewhere & ~np.append(not self._written, blank[:-1]))
            source = last_where(is_own)
            codes = np.where(source < 0, len(cells.words), cells.codes[source])
            filled = Words(codes, [*cells.words, self.meant]).mapped(str)
        self._written, self.meant = cells.at(-1), filled.at(-1)
        return filled


class KeyReader:
    """Reads the key columns of one table, batch by batch."""

    def __init__(self, reading: Reading, rows_are_deals: bool) -> None:
        """`rows_are_deals` is true where each row of the file was a whole deal."""
        self._reading, self._rows_are_deals = reading, rows_are_deals
        self._above = {name: _AsAbove() for name in (*KEY_COLUMNS, "game")}

    def read(self, rows: Rows) -> DealKeys:
        reading, above = self._reading, self._above
        changes = {n: arrays.changes(rows.cells[n]) for n in _PLACING if n in rows.cells}
        new_run = np.logical_or.reduce(list(changes.values()))
        suggested = registry.recognise_rows(rows.cells, rows.filled)
        if suggested.min() != suggested.max():
            new_run = new_run | (np.diff(suggested, prepend=0) != 0)
        starts = np.flatnonzero(new_run)
        runs = rows.narrowed("deal").select(starts)

        def words(name: str) -> Words:
            """A session or a date lasts for many runs, so it is read only where it changes."""
            if name not in changes:
                return Words.constant("", len(runs))
            if not changes[name][1:].any():
                return Words.constant(clean(rows.cells[name][0].as_py()), len(runs))
            changed = Words.of(arrays.take(rows.cells[name], np.flatnonzero(changes[name])))
            return changed.mapped(clean).select(np.cumsum(changes[name][starts]) - 1)

        sessions, dates, tables, written = map(words, ("session", "date", "table", "game"))
        last_label, labels = above["deal"].meant, self._labels(runs)
        times = np.full(len(runs), NO_TIME)
        if "time" in rows.cells or any(map(_may_have_a_time, dates.words)):
            same_deal = None
            if not self._rows_are_deals:
                filled = [_AsAbove().fill(each).codes for each in (sessions, tables)]
                same_deal = _number(filled, labels)
            timed = rows.narrowed("date", "time").select(starts)
            dates, times = read_times(reading, _date_cells(timed), same_deal)

        new_session = above["session"].written_anew(sessions)
        new_date = above["date"].written_anew(dates)
        sessions = above["session"].fill(sessions, new_date)
        dates = above["date"].fill(dates, new_session)
        new_deal = arrays.changes(labels)
        new_deal[0] = labels[0].as_py() != last_label
        new_deal |= new_session | new_date
        tables = above["table"].fill(tables, new_deal).mapped(self._table_name)

        places = read_places(reading, runs.files, sessions, dates)
        days = places.days.astype(np.int64)
        if places.bad_dates:
            is_bad = np.isin(dates.codes, list(places.bad_dates))
            days = np.where(is_bad, dates.codes + np.int64(2**32), days)
        deals = _number([places.sessions.codes, days, tables.codes], labels)
        games_above = above["game"].fill(written, new_deal)
        deals, games = _part_by_game(deals, self._games(written, games_above, suggested[starts]))
        run_of = np.repeat(np.arange(len(starts)), np.diff(starts, append=len(rows)))
        return DealKeys(run_of, deals, places, times, tables, labels, games, written)

    def _table_name(self, text: str) -> str:
        return "" if text.casefold() in NOTHING else self._reading.sessions(text)

    def _labels(self, runs: Rows) -> pa.Array:
        labels, above = _clean_labels(runs.cells["deal"]), self._above["deal"]
        if arrays.filled(labels).all():
            above.fill(Words.constant(labels[-1].as_py(), 1))
            return labels
        return arrays.fill_nulls(above.fill(Words.of(labels)).to_text())

    def _games(self, written: Words, above: Words, suggested: Array) -> Array:
        """A run's game is the one written on it, else the one that its cells suggest, else the
        one written above it. A game that is never guessed holds below its name in any case."""
        games = written.spread([*map(_game, written.words)], np.int8)
        as_above = above.spread([*map(_game, above.words)], np.int8)
        if chosen := self._reading.options.game:
            as_above[as_above == _UNSAID] = registry.NAMES.index(chosen)
        holds = _NEVER_GUESSED[as_above] | (suggested == 0) | bool(chosen)
        unwritten = np.where(holds, np.maximum(as_above, 0), suggested)
        return np.where(games == _UNSAID, unwritten, games)


def _may_have_a_time(date: str) -> bool:
    return bool(re.search(r"(?i):|\d ?[ap]m|^\d{10}|^\d{5}[.,]", date))


def _game(word: str) -> int:
    try:
        return registry.NAMES.index(registry.parse_game(word)) if word else _UNSAID
    except InvalidValue:
        return UNKNOWN_GAME


def _clean_labels(labels: pa.Array) -> pa.Array:
    """Spreadsheets turn the label 1 into 1.0. An apostrophe before it says that 1.0 is meant."""
    data = arrays.string_buffers(labels)[1].view(np.int8)
    if data.min(initial=127) > ord(".") and data.max(initial=0) < 127:
        return labels
    if not arrays.matches(labels, r"[.,]0+$|[^ -~]|  | $").any():
        return labels
    pattern = r"^(\d+)[.,]0+$|^'('*\d+[.,]0+)$"
    cleaned = Words.of(labels).mapped(lambda text: re.sub(pattern, r"\1\2", clean(text)))
    return arrays.fill_nulls(cleaned.to_text())


def _blank(cells: Words) -> Mask:
    return cells.spread([not word for word in cells.words], bool)


def _number(codes: list[Array], labels: pa.Array) -> Array:
    """Runs with one key get one number, wherever they stand."""
    numbers = _by_appearance(labels)
    for column in codes:
        lowest, highest = int(column.min()), int(column.max())
        if lowest != highest:
            pairs = numbers * (highest - lowest + 1) + column - lowest
            # Most often each run is a deal of its own, which a sort shows sooner than a look-up.
            if np.diff(np.sort(pairs)).all():
                return np.arange(len(pairs))
            numbers = _by_appearance(arrays.to_arrow(pairs))
    return numbers


def _by_appearance(column: pa.Array) -> Array:
    return arrays.to_numpy(pc.dictionary_encode(column).indices).astype(np.int64)


def _part_by_game(deals: Array, games: Array) -> tuple[Array, Array]:
    """A deal has the game that any of its rows shows. Two games under one key are two deals."""
    if games.min() == games.max():
        return deals, games
    highest, lowest = np.zeros(deals.max() + 1, np.int8), np.full(deals.max() + 1, 127, np.int8)
    np.maximum.at(highest, deals, games)
    np.minimum.at(lowest, deals[games > 0], games[games > 0])
    several = ((lowest < highest) & (highest != UNKNOWN_GAME))[deals]
    if not several.any():
        return deals, highest[deals]
    order = np.argsort(deals, kind="stable")
    known = np.empty_like(games)
    is_own = (games[order] > 0) | (np.diff(deals[order], prepend=-1) != 0)
    known[order] = games[order][last_where(is_own)]
    games = np.where(several, np.maximum(known, lowest[deals]), highest[deals])
    return _by_appearance(arrays.to_arrow(deals * (UNKNOWN_GAME + 1) + games)), games


def _date_cells(rows: Rows) -> pa.Array:
    """The dates, each with the time that a column of its own may give."""
    dates = rows.column("date")
    if "time" not in rows.cells:
        return dates
    if "date" not in rows.cells:
        return arrays.choose(rows.match(r"^\d+[./-]\d|^\d{5}", "time"), rows.cells["time"], dates)
    takes_time = rows.filled("date") & rows.filled("time") & ~arrays.matches(dates, r":|^\d{5}")
    return arrays.choose(takes_time, arrays.joined([dates, rows.cells["time"]], " "), dates)


def read_times(
    reading: Reading, cells: pa.Array, deal_keys: Array | None = None
) -> tuple[Words, Array]:
    """Each cell's date, which with a time of day is that of its night, and its time.

    Cells with equal `deal_keys` that are close in time all get the date of the earliest.
    """
    written, clock, ahead = split_clock(cells)
    dates, times = Words.of(written).mapped(clean), np.full(len(cells), NO_TIME)
    if (clock == NO_CLOCK).all():
        return dates, times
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
    return Words(recoded, words).mapped(str), times


def _starts_of_deals(keys: Array, times: Array) -> Array:
    order = np.lexsort((times, keys))
    goes_on = (np.diff(keys[order]) == 0) & (np.diff(times[order]) < LONGEST_PAUSE)
    starts = np.empty_like(times)
    starts[order] = times[order][last_where(np.append(True, ~goes_on))[: len(order)]]
    return starts


def night_keys(reading: Reading, rows: Rows) -> Words:
    """What the spellings of one night's date share; empty where there is no date."""
    dates = read_times(reading, _date_cells(rows))[0]
    days = dict(zip(dates.words, reading.dates.read(dates.words)[0], strict=True))
    return dates.mapped(lambda text: text if days[text] == NO_DATE else str(days[text]))
