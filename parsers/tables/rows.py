"""A table's rows under our column names, without repeated headers, notes and totals."""

from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from scorepad.parsers.options import Origin
from scorepad.parsers.tables.columns import HAND_COLUMNS, KEY_COLUMNS
from scorepad.parsers.tables.headers import Layout
from scorepad.schemas import arrays
from scorepad.schemas.arrays import Array, Mask
from scorepad.schemas.names import FORMULA, keyword

FAULT = "fault"
"""A column of ours that says why a row could not be read, as `cause; fix`."""
_TOTAL = r"^(grand |sub ?-?)?totals?:?$"
ENDS_IN_TOTAL = r"(^|[ -])(sub)?totals?:?$"
SAYS_TOTAL = (
    r"\b(sub)?totals?\b"
    r"|^(sum|summe|gesamt|totale|итого|всего|合計|合计|balance|net|overall|average|avg|mean)s?:?$"
)


class Chunk(NamedTuple):
    """Some rows of a table as its file has them."""

    columns: list[pa.Array]
    lines: Array
    faults: pa.Array = None
    guarded: bool = False
    """A leading apostrophe may be a guard against formulas."""


class Rows(NamedTuple):
    cells: dict[str, pa.Array]
    lines: Array

    def select(self, rows: Array) -> "Rows":
        return Rows({n: arrays.take(c, rows) for n, c in self.cells.items()}, self.lines[rows])

    def part(self, rows: slice) -> "Rows":
        return Rows({name: cells[rows] for name, cells in self.cells.items()}, self.lines[rows])

    def filled(self, *names: str) -> Mask:
        """The rows that have something in one of these columns."""
        found = np.zeros(len(self.lines), bool)
        for name in names:
            if name in self.cells and not found.all():
                found |= arrays.lengths(self.cells[name]) > 0
        return found

    @staticmethod
    def concat(parts: list["Rows"]) -> "Rows":
        cells = {name: pa.concat_arrays([p.cells[name] for p in parts]) for name in parts[0].cells}
        return Rows(cells, np.concatenate([part.lines for part in parts]))


def trimmed(column: pa.Array, guarded: bool = False, lazily: bool = False) -> pa.Array:
    """The cells without blanks round them.

    Done `lazily`, it leaves a column alone unless some cell begins with a blank: whatever reads a
    cell passes over blanks at its end, and only a cell that is all blank must become empty.
    """
    offsets, data = arrays.string_buffers(column)
    if not len(data):
        return column
    first = data.take(offsets[:-1], mode="clip")
    if not lazily or first.view(np.int8).min() <= ord(" "):
        blanks = " \t\r\n\v\f\u00a0\u2007\u2009\u202f\u3000\u200b\ufeff"
        column = pc.utf8_trim(column, blanks)
    if guarded and (first == ord("'")).any():
        column = pc.replace_substring_regex(column, f"^'({FORMULA})", r"\1")
    return column


def named_rows(origin: Origin, layout: Layout, chunk: Chunk) -> Rows:
    """The rows of a table that has one for each player of each deal."""
    cells = {
        name: trimmed(chunk.columns[index], chunk.guarded, lazily=True)
        for name, index in layout.columns.items()
    }
    if chunk.faults is not None:
        cells[FAULT] = chunk.faults
    rows = Rows(cells, chunk.lines)
    if not len(rows.lines):
        return rows
    has_player, has_hand = rows.filled("player"), rows.filled(*HAND_COLUMNS)
    title = layout.header[layout.columns["player"]].strip()
    odd = ~has_player | ~has_hand | _may_be(cells["player"], title, "Total")
    if not odd.any():
        return rows
    at = np.flatnonzero(odd)
    some = Rows({n: trimmed(arrays.take(c, at)) for n, c in cells.items()}, rows.lines[at])
    first = trimmed(arrays.take(chunk.columns[0], at))
    is_play = has_player[at] & (has_hand[at] | (some.filled("seat") & some.filled("deal")))
    drop = is_furniture(origin, layout, some, first, is_play)
    if not drop.any():
        return rows
    keep = np.ones(len(odd), bool)
    keep[at[drop]] = False
    # A block of players' totals may have its label once, and blanks below.
    labelled = [arrays.matches(some.cells[n], ENDS_IN_TOTAL) for n in KEY_COLUMNS if n in cells]
    if labelled and len(heads := at[drop & np.any(labelled, axis=0)]):
        above = np.maximum.accumulate(np.arange(len(keep)) * rows.filled(*KEY_COLUMNS))
        if (keep & np.isin(above, heads)).any():
            origin.need_whole()
            keep &= ~np.isin(above, heads)
    return rows.select(np.flatnonzero(keep))


def _may_be(column: pa.Array, *titles: str) -> Mask:
    """A quick look for some words in any case, with a blank after: by length and first byte."""
    offsets, data = arrays.string_buffers(column)
    sizes, found = np.diff(offsets), np.zeros(len(column), bool)
    for wanted in filter(None, map(str.encode, titles)):
        rows = np.flatnonzero((sizes >= len(wanted)) & (sizes <= len(wanted) + 2))
        found[rows[data[offsets[rows]] | 0x21 == wanted[0] | 0x21]] = True
    return found


def labelled_total(rows: Rows) -> Mask:
    """The rows whose key cells call them totals. A numbered deal may be in a session so named."""
    found = np.zeros(len(rows.lines), bool)
    for name in {"session", "table"} & set(rows.cells):
        found |= arrays.matches(rows.cells[name], ENDS_IN_TOTAL)
    if "deal" in rows.cells:
        found &= ~arrays.matches(rows.cells["deal"], r"\d") | ~rows.filled("player")
    for name in {"date", "deal", "seat", "game"} & set(rows.cells):
        found |= arrays.matches(rows.cells[name], SAYS_TOTAL)
    return found


def is_furniture(
    origin: Origin, layout: Layout, rows: Rows, first: pa.Array, is_play: Mask
) -> Mask:
    """Which rows are empty, a repeat of the header, a note that starts with #, or totals."""
    cells = rows.cells
    filled = sum(arrays.lengths(column) > 0 for column in cells.values())
    titles = {name: layout.header[index].strip() for name, index in layout.columns.items()}
    as_header = np.zeros(len(first), int)
    for name, title in titles.items():
        suspects = np.flatnonzero(_may_be(cells[name], title))
        texts = arrays.Words.of(arrays.take(cells[name], suspects))
        as_header[suspects] += texts.spread(
            [keyword(t) == keyword(title) for t in texts.words], bool
        )
    is_header = (as_header >= 2) & (as_header == filled)

    is_total = labelled_total(rows) & ~is_play
    if "player" in cells:
        nobody = ~rows.filled("player")
        is_total |= nobody & arrays.matches(first, SAYS_TOTAL)
        is_total |= arrays.matches(cells["player"], _TOTAL) & ~(is_play & rows.filled("deal"))
        if "buy_in" in cells:
            # A ledger's sums often have no label. A player without a name would unbalance it.
            balanced = pc.equal(cells["buy_in"], cells["cash_out"])
            is_total |= (
                nobody
                & rows.filled("buy_in")
                & (arrays.to_numpy(balanced) | ~rows.filled(*KEY_COLUMNS))
            )
    if (~is_header & (as_header >= 2)).any() or (
        arrays.matches(first, "[:=]") & (filled <= 2)
    ).any():
        origin.need_whole()
    is_note = arrays.matches(first, "^#") & (filled == 1) & ~rows.filled("deal")
    return (filled == 0) | is_header | is_total | is_note
