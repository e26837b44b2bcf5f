"""Splits a table into sections, at the rows that are no data: headers, settings and comments.

A row's role depends only on the row, the one above it and a few below it. So it is the same
whether the table comes in one chunk or in many.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, takewhile

import numpy as np
import pyarrow as pa

from scorepad.cells.dates import is_day
from scorepad.cells.entries import ENTRY, unquote
from scorepad.parsers.deals.prices import price_in
from scorepad.parsers.deals.raw import Setting
from scorepad.parsers.deals.vocabulary import STAKES, is_hand, is_setting_value, may_be_a_name
from scorepad.parsers.formats.table import SAMPLE_ROWS, Chunk, Row
from scorepad.parsers.tables import columns as names
from scorepad.parsers.tables.columns import KEY_COLUMNS, SEAT_COLUMNS, looks_like_amount, our_name
from scorepad.parsers.tables.doubts.unread_text import PAYING, SCALE
from scorepad.parsers.tables.headers import find_header
from scorepad.parsers.tables.layout import Layout
from scorepad.parsers.tables.rows import numbered, trimmed
from scorepad.parsers.tables.section import Section
from scorepad.parsers.tables.titles import Title, read_title
from scorepad.parsers.tables.totals import IS_TOTAL
from scorepad.schemas import arrays
from scorepad.schemas.arrays import Mask
from scorepad.schemas.errors import InvalidValue, UnreadableFile, quoted
from scorepad.schemas.names import SPREADSHEET_ERROR, keyword

_VALUE = r"^[^\pL\d]*(0($|\D)|[1-9])|^(\W*(10|[2-9tjqka?])[hdcs]?){3,}\W*$"
"""A cell that is plainly an amount or cards. 007 may be a name."""
_FIRST_WINDOW = 256


def sections(start: Section) -> Iterator[Section]:
    """`start` has the first header. Each section must be read before the next is asked for."""
    table, first = start.table, start.layout
    if not table.has_header and not start.reading.options.header_row:
        start.guess(f"the header is on line {first.line}", "--header-row")
    above = list(takewhile(lambda row: row.line != first.line, table.head))
    for row in above:
        if any(map(str.strip, row.cells)):
            title = read_title(row.cells, above_header=True)
            _take_title(start, row, title, "it is above the header")
            first.settings |= title.settings
    # In these columns a moment in time is a name, and so stands for its date alone.
    naming = [first.columns[name] for name in ("session", "table") if name in first.columns]
    splitter = _Splitter(start, table.body(len(above) + 1, naming))
    for layout, group in groupby(splitter.data(), lambda piece: piece[0]):
        section = replace(start, layout=layout, chunks=(chunk for _, chunk in group))
        if layout.summary:
            _keep_summary(section)
        else:
            yield section
    start.tally.check(start.reading, start.file)
    for late in start.late_settings:
        cause = f"no deal follows {quoted(f'{late.name}: {late.text}')}"
        fix = "a setting holds for the rows below it: move it above the header"
        readings = _as_read(late.name, late.text)
        if late.name in STAKES and "buy_in" in first.columns:
            readings.append(Setting(SCALE, late.text))
        start.try_setting(late.line, readings, cause, fix, "late-setting")


class _Splitter:
    def __init__(self, section: Section, chunks: Iterator[Chunk]) -> None:
        self._section, self._chunks = section, chunks
        self._put_back: list[Chunk] = []
        """These come before the rest of the chunks, the last of them first."""
        self._above_was_empty = False
        self._layout: Layout = section.layout
        self._take_header(section.layout)

    def data(self) -> Iterator[tuple[Layout, Chunk]]:
        """The rows of data, each run of them with the layout that it stands under."""
        while (chunk := self._next_chunk()) is not None:
            layout = self._layout
            if (is_data := self._find_data(chunk)).any():
                data = chunk if is_data.all() else chunk.select(np.flatnonzero(is_data))
                yield layout, data if layout.summary else _within_header(data, len(layout.header))

    def _next_chunk(self) -> Chunk | None:
        return self._put_back.pop() if self._put_back else next(self._chunks, None)

    def _find_data(self, chunk: Chunk) -> Mask:
        """The rows of data, down to the first row that changes the layout. The rest is put back.

        Those that are plainly data are found column by column, and the others one by one.
        """
        layout, is_empty = self._layout, np.zeros(len(chunk), bool)
        is_data = _plain_data(layout, chunk)
        if chunk.errors is not None:
            is_data |= chunk.errors.astype(bool)
        if not is_data.all():
            is_empty = ~np.any([is_data, *map(arrays.filled, chunk.columns)], axis=0)
        others = np.flatnonzero(~is_data & ~is_empty)
        rows = chunk.select(others).rows() if len(others) else []
        for at, row in zip(others.tolist(), rows, strict=True):
            after_empty = is_empty[at - 1] if at else self._above_was_empty
            is_empty[at] = not any(row.cells)
            if not is_empty[at]:
                is_data[at] = self._is_data(row, chunk.select(np.s_[at:]), after_empty)
            if self._layout is not layout:
                is_data[at:] = is_empty[at:] = False
                self._look_again_at(chunk.select(np.s_[at + 1 :]))
                break
        self._above_was_empty = bool(is_empty[-1]) if len(chunk) else self._above_was_empty
        return is_data

    def _look_again_at(self, rest: Chunk) -> None:
        """In parts that grow from a small one, so that many headers take no time out of step."""
        parts, start, size = [], 0, _FIRST_WINDOW
        while start < len(rest):
            parts.append(rest.select(np.s_[start : start + size]))
            start, size = start + size, 2 * size
        self._put_back += reversed(parts)

    def _is_data(self, row: Row, from_here: Chunk, after_empty: bool) -> bool:
        """If it is not, the row is given its role, and a setting or a header takes effect."""
        cells, layout = [cell for cell in row.cells if cell], self._layout
        if not layout.summary and _repeats_header(row, layout):
            self._section.mark([row.line], "header", "the header again")
            return False
        own = {name: row.cells[i] for name, i in layout.columns.items() if i < len(row.cells)}
        if names.is_payment(own.get("paid", "")) or _is_a_row_of_hands(cells, layout):
            return True
        title = read_title(row.cells)
        if cells == [own.get("player")] and names.is_full_date(cells[0]):
            title = Title({"date": cells[0]}, [], [], [])
        if (title.settings or title.lists) and not any(map(looks_like_amount, title.rest)):
            return self._take_settings(row, title)
        if _is_header(cells, layout, after_empty):
            self._take_later_header(self._look_ahead(from_here))
            return False
        if len(cells) == 1 and _is_comment(cells):
            self._section.mark([row.line], "note", "it is a comment")
            return False
        if not title.rest:
            _question_title(self._section, row, title)
        if cells == [own.get("player")] and _tells_of_money(cells[0]):
            self._section.take_note(row, cells, "it has no amounts", "start a note with #")
            return False
        return True

    def _take_settings(self, row: Row, title: Title) -> bool:
        """Gives whether the row is data after all: a key that has a column is not set by a row."""
        section, layout = self._section, self._layout
        for key in [key for key in title.settings if key in layout.columns]:
            text, fix = title.settings.pop(key), f"write it in the table's column for {key}"
            cause = f"{quoted(f'{key}: {text}')} was not read as a setting"
            section.try_setting(row.line, _as_read(key, text), cause, fix, "unused-rule")
        if not title.settings and not title.lists:
            return True
        _take_title(section, row, title, "it stands beside a setting")
        if title.settings:
            # A new layout begins a new section, but a summary is checked whole.
            self._layout = layout if layout.summary else replace(layout)
            self._layout.settings = layout.settings | title.settings
            section.late_settings += [Setting(*each, row.line) for each in title.settings.items()]
        return False

    def _take_header(self, layout: Layout) -> None:
        self._layout = layout
        if layout.line:
            self._section.mark([layout.line], "header", f"shape {layout.shape}")
        if not self._section.reading.options.shape:
            self._section.guess(f"the shape is {layout.shape}", "--shape")

    def _take_later_header(self, rows: list[Row]) -> None:
        section, before, (line, cells) = self._section, self._layout, rows[0]
        if _heads_a_summary(list(filter(None, cells)), before):
            self._layout = replace(before, summary=cells)
            cause = "the rows from here look like a summary of the players, and were passed over"
            section.warn(line, cause, "if they are deals, give them labels", "total-row")
            section.mark([line], "header", "of a summary of the players")
        elif layout := find_header(section.table.file, rows, section.reading.options, True):
            self._take_header(replace(layout, settings=before.settings))
        else:
            cause = "this header differs from the first, and cannot be read"
            fix = "put each table in a file or a sheet of its own"
            raise UnreadableFile(section.table.file, cause, fix, line)

    def _look_ahead(self, from_here: Chunk) -> list[Row]:
        """A row and the few below it, which may lie in later chunks."""
        wanted, later = SAMPLE_ROWS + 1, []
        rows = from_here.select(np.s_[:wanted]).rows()
        while len(rows) < wanted and (chunk := self._next_chunk()) is not None:
            later.append(chunk)
            rows += chunk.select(np.s_[: wanted - len(rows)]).rows()
        self._put_back += reversed(later)
        return [Row(line, _without_trailing_blanks(list(cells))) for line, cells in rows]


def _take_title(section: Section, row: Row, title: Title, why: str) -> None:
    """Give a row outside the data its role, and take its lists."""
    _question_title(section, row, title)
    if _is_comment(title.rest):
        section.mark([row.line], "note", "it is a comment")
    else:
        texts = [*title.rest, *(miss.text for miss in title.near_misses if miss.is_free_text)]
        fix = "if it should count, check which row is the header (--header-row)"
        section.take_note(Row(row.line, texts), title.rest, why, fix)
    for key, text in title.lists:
        if key == names.ALLOW:
            section.allow(text, row.line)
        else:
            players = filter(None, map(unquote, ENTRY.findall(text)))
            section.reading.listed_players.update(map(section.reading.players, players))
    if written := [*title.settings.items(), *title.lists]:
        detail = ", ".join(f"{key}: {text.strip(' ,')}" for key, text in written)
        section.mark([row.line], "setting", detail)


def _question_title(section: Section, row: Row, title: Title) -> None:
    for miss in title.near_misses if not row.cells[0].startswith("#") else ():
        cause = f"{quoted(miss.text)} was not read as a setting"
        if miss.is_bad_value:
            section.warn(row.line, cause, miss.fix, "misspelt-setting")
        elif miss.is_free_text and not section.layout.has_hands:
            section.warn(row.line, cause, miss.fix, "idle-setting")
        else:
            section.try_setting(row.line, miss.readings, cause, miss.fix, "misspelt-setting")


def _as_read(key: str, text: str) -> list[Setting]:
    """A session, a date or a table changes no money."""
    return [Setting(key, text)] if is_setting_value(key, text) else []


def _keep_summary(section: Section) -> None:
    """A list of the players below a table may give their totals, in a column that sums to zero
    or that says so."""
    chunk, titles = Chunk.concat(list(section.chunks)), [*map(names.bare, section.layout.summary)]
    amounts = [section.amounts(trimmed(column)) for column in chunk.columns]
    titled = list(zip(titles, amounts, strict=False))
    ours = {our_name(title): own for title, own in reversed(titled)}
    nets = [own for title, own in titled if title in names.TOTAL_TITLES]
    nets += [own for own in amounts if own.any() and not own.sum()]
    if "buy_in" in ours and "cash_out" in ours:
        nets.append(ours["cash_out"] - ours["buy_in"] - ours.get("rebuy", 0))
    for at, row in enumerate(chunk.rows()):
        name = row.cells[next(index for index, title in enumerate(titles) if title)]
        if any(is_hand(cell, or_empty=False) for cell in row.cells[1:]):
            fix = "if it is part of a deal, give it a label"
            section.take_note(row, list(row.cells), "it is in a summary of the players", fix)
        elif nets and not re.match(IS_TOTAL, name, re.I):
            section.tally.add_total(section.layout, row.line, {(name, "result"): nets[0][at]})
        else:
            section.mark([row.line], "total", "it is in a summary")


def _plain_data(layout: Layout, chunk: Chunk) -> Mask:
    """A row of a player with a value, or with values for two players."""
    columns = layout.columns
    if not layout.row_per_player:
        cells = pa.concat_arrays([chunk.column(index) for index in layout.others])
        return arrays.matches(cells, _VALUE).reshape(len(layout.others), -1).sum(axis=0) >= 2
    has_player = arrays.filled(chunk.column(columns["player"]))
    if not columns.keys() & {*SEAT_COLUMNS, "deal"}:
        # A later header has dates across the top, which look like values.
        title = re.escape(layout.header[columns["player"]].strip())
        has_player &= ~arrays.matches(chunk.column(columns["player"]), rf"^\s*{title}\s*$")
    labels = (chunk.column(columns[name]) for name in ("deal", "seat") if name in columns)
    plain = has_player & numbered(labels, len(chunk))
    for index in [columns[name] for name in SEAT_COLUMNS if name in columns] or layout.others:
        if len(rest := np.flatnonzero(has_player & ~plain)):
            plain[rest] = arrays.matches(arrays.take(chunk.column(index), rest), _VALUE)
    return plain


def _within_header(chunk: Chunk, width: int) -> Chunk:
    """Cells beyond the header spoil their row's deal."""
    beyond = [arrays.matches(column, r"\S") for column in chunk.columns[width:]]
    errors = chunk.errors
    if beyond and (too_long := np.any(beyond, axis=0)).any():
        errors = np.full(len(chunk), None) if errors is None else errors.copy()
        cause = f"the row has more cells than the header's {width}"
        errors[too_long] = InvalidValue(cause, "quote a cell that holds the separator")
    return Chunk(chunk.columns[:width], chunk.lines, errors)


def _is_comment(cells: list[str]) -> bool:
    return bool(cells and re.match(rf"(?!{SPREADSHEET_ERROR})#(?!\d+$)", cells[0]))


def _tells_of_money(text: str) -> bool:
    """As `100 chips = $10` and `Bob paid Ann 5` do, which are no names."""
    return bool(price_in(text) or (len(text.split()) > 2 and re.search(PAYING, text, re.I)))


def _without_trailing_blanks(cells: list[str]) -> list[str]:
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _is_a_row_of_hands(cells: list[str], layout: Layout) -> bool:
    """Where the columns are players, one cell that may be a name is no sign of a deal."""
    hands = [cell for cell in cells if is_hand(cell, or_empty=False)]
    if len(hands) == 1 and not layout.row_per_player:
        return not may_be_a_name(hands[0])
    return bool(hands)


def _repeats_header(row: Row, layout: Layout) -> bool:
    """Every cell is the header's, though in a table of players' rows some may be missing."""
    ours = _without_trailing_blanks(list(map(keyword, layout.header)))
    theirs = _without_trailing_blanks(list(map(keyword, row.cells)))
    if not layout.row_per_player:
        return ours == theirs
    filled = [(a, b) for a, b in zip(ours, theirs, strict=False) if b]
    return len(theirs) <= len(ours) and len(filled) >= 2 and all(a == b for a, b in filled)


def _is_header(cells: list[str], layout: Layout, after_empty: bool) -> bool:
    """A row of words is a header if it begins with a column's name, or shares a word with the
    header above. Where the columns are players, it is enough that it follows an empty row."""
    words = [cell for cell in cells if cell.lower() not in names.SAT_OUT]
    amounts = (looks_like_amount(c) and not re.match("0[0-9]", c) for c in words)
    if len(words) < 2 or any(amounts) or any(re.match(SPREADSHEET_ERROR, c) for c in words):
        return False
    shared = {keyword(word) for word in words} & {keyword(title) for title in layout.header}
    if layout.row_per_player:
        return our_name(words[0]) in (*KEY_COLUMNS, "player") or len(shared) >= 2
    has_names = sum(bool(re.fullmatch(r"[^\W\d]\D*", word)) for word in words) >= 2
    return bool(our_name(words[0]) or shared or (after_empty and has_names))


def _heads_a_summary(titles: list[str], above: Layout) -> bool:
    """It lists the players with no night or deal, and is no ledger below another of one night."""
    ours = [our_name(title) for title in titles]
    if ours[0] != "player" or {*ours} & {*KEY_COLUMNS}:
        return False
    has_nights = any(map(is_day, titles))
    return not has_nights and ("buy_in" not in ours or bool(above.columns.keys() & {*KEY_COLUMNS}))
