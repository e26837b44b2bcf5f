"""Which deal each row of a table belongs to.

Rows whose key cells are spelled alike form a run. The work is done on runs, which in a tidy table
are the deals themselves.
"""

import re
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from scorepad.games import registry
from scorepad.parsers.cells.dates import NOTHING
from scorepad.parsers.deals.raw import Places, read_places
from scorepad.parsers.options import Origin, Reading
from scorepad.parsers.tables.columns import KEY_COLUMNS
from scorepad.parsers.tables.rows import Rows
from scorepad.schemas import arrays
from scorepad.schemas.arrays import Array, Mask, Words
from scorepad.schemas.errors import InvalidValue
from scorepad.schemas.names import clean

LEDGER_LABEL = "ledger"
UNKNOWN_GAME = len(registry.NAMES)
_UNSAID = -1


class Keys(NamedTuple):
    """One entry per run."""

    starts: Array
    deals: Array
    """Numbered in order of first appearance."""
    places: Places
    tables: Words
    labels: pa.Array
    games: Array
    written_games: Words


def run_starts(rows: Rows) -> Mask:
    starts = np.zeros(len(rows.lines), bool)
    starts[:1] = True
    for name in KEY_COLUMNS:
        if name in rows.cells:
            starts |= arrays.changes(rows.cells[name])
    return starts


def read_keys(reading: Reading, origin: Origin, rows: Rows, new_run: Mask, seen: set[str]) -> Keys:
    """`seen` carries from batch to batch which key columns have been filled and which blank."""
    shape = registry.recognise_rows(rows.cells, rows.filled)
    if "game" in rows.cells:
        new_run = new_run | arrays.changes(rows.cells["game"])
    if shape.min() != shape.max():
        new_run = new_run | (np.diff(shape, prepend=0) != 0)
    starts = np.flatnonzero(new_run)

    def words(name: str) -> Words:
        if name not in rows.cells:
            return Words.constant("", len(starts))
        return Words.of(arrays.take(rows.cells[name], starts)).mapped(clean)

    sessions, dates, tables, written = (words(n) for n in ("session", "date", "table", "game"))
    labels = arrays.repeated(LEDGER_LABEL, len(starts))
    if "deal" in rows.cells:
        labels = _clean_labels(arrays.take(rows.cells["deal"], starts))

    def source(name: str, blank: Mask, elsewhere: Mask) -> Array | slice:
        seen.update(
            f"{name} {state}"
            for state, found in (("blank", blank), ("filled", ~blank))
            if found.any()
        )
        if not {f"{name} blank", f"{name} filled"} <= seen:
            return slice(None)
        origin.need_whole()
        return _as_above(blank, elsewhere)

    never = np.zeros(len(starts), bool)
    new_session, new_date = _written_anew(sessions), _written_anew(dates)
    sessions = sessions.select(source("session", _blank(sessions), new_date))
    dates = dates.select(source("date", _blank(dates), new_session))
    if not isinstance(above := source("deal", arrays.lengths(labels) == 0, never), slice):
        labels = arrays.take(labels, above)
    new_label = arrays.changes(labels) | new_session | new_date
    tables = tables.select(source("table", _blank(tables), new_label))
    tables = tables.mapped(
        lambda name: "" if name.casefold() in NOTHING else reading.sessions(name)
    )

    games = written.spread([_game(word) for word in written.words], np.int8)
    if reading.options.game and "game" not in rows.cells:
        games[:] = registry.NAMES.index(reading.options.game)
    games = np.where((games == _UNSAID) & (shape[starts] > 0), shape[starts], games)
    if (games == _UNSAID).any() and "game" in rows.cells:
        origin.need_whole()
        said = written.spread([_game(word) for word in written.words], np.int8)
        games = np.where(games == _UNSAID, said[_as_above(_blank(written), new_label)], games)

    places = read_places(reading, origin, sessions, dates)
    days = places.days.astype(np.int64)
    if places.bad_dates:
        days = np.where(
            np.isin(dates.codes, list(places.bad_dates)), dates.codes + np.int64(2**32), days
        )
    deals = _number([places.sessions.codes, days, tables.codes], labels, origin.whole)
    deals, games = _part_by_game(deals, np.maximum(games, 0))
    return Keys(starts, deals, places, tables, labels, games, written)


def _game(word: str) -> int:
    try:
        return registry.NAMES.index(registry.parse_game(word)) if word else _UNSAID
    except InvalidValue:
        return UNKNOWN_GAME


def _clean_labels(labels: pa.Array) -> pa.Array:
    """Spreadsheets turn the label 1 into 1.0."""
    data = arrays.string_buffers(labels)[1].view(np.int8)
    if data.min(initial=127) > ord(".") and data.max(initial=0) < 127:
        return labels
    if not arrays.matches(labels, r"[.,]0+$|[^ -~]|  | $").any():
        return labels
    distinct = Words.of(labels).mapped(lambda text: re.sub(r"^(\d+)[.,]0+$", r"\1", clean(text)))
    return arrays.take(arrays.strings(distinct.words), distinct.codes)


def _blank(cells: Words) -> Mask:
    return cells.spread([not word for word in cells.words], bool)


def _written_anew(cells: Words) -> Mask:
    return ~_blank(cells) & (np.diff(cells.codes, prepend=-1) != 0)


def _as_above(blank: Mask, elsewhere: Mask) -> Array:
    """For each run, the run whose cell it takes.

    A blank means "as above", unless the cell above is written out and this row plainly belongs
    elsewhere: an undated session may follow a dated one.
    """
    own = ~blank | (elsewhere & ~np.roll(blank, 1))
    return np.maximum.accumulate(np.arange(len(blank)) * own)


def _number(codes: list[Array], labels: pa.Array, anywhere: bool) -> Array:
    """Runs with one key get one number: wherever they stand, or only where they adjoin."""
    if not anywhere:
        differs = arrays.changes(labels)
        for column in codes:
            differs[1:] |= column[1:] != column[:-1]
        return np.cumsum(differs) - 1
    numbers = _by_appearance(labels)
    for column in codes:
        if column.min() != column.max():
            numbers = _by_appearance(
                arrays.to_arrow(numbers << 32 | _by_appearance(arrays.to_arrow(column)))
            )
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
    known[order] = games[order][_as_above(games[order] == 0, np.zeros(len(games), bool))]
    games = np.where(several, np.maximum(known, lowest[deals]), highest[deals])
    return _by_appearance(arrays.to_arrow(deals * (UNKNOWN_GAME + 1) + games)), games
