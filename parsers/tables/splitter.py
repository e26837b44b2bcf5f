"""Finds the rows of a table that are no data: headers, settings, comments and empty rows.

A row's role depends only on the row, the one above it and a few below it. So it is the same
whether the table comes in one chunk or in many.
"""

import re
from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

import numpy as np

from scorepad.cells.dates import is_date, lacks_year
from scorepad.cells.entries import ENTRY, unquote
from scorepad.parsers.deals.raw import Setting
from scorepad.parsers.deals.vocabulary import is_hand, is_setting_value, may_be_a_name
from scorepad.parsers.formats.table import SAMPLE_ROWS, Chunk, Row
from scorepad.parsers.tables import totals
from scorepad.parsers.tables.columns import (
    ALLOW,
    KEY_COLUMNS,
    SAT_OUT,
    SEAT_COLUMNS,
    looks_like_amount,
    our_name,
)
from scorepad.parsers.tables.headers import FoundHeader, find_header
from scorepad.parsers.tables.layout import Layout
from scorepad.parsers.tables.rows import starts_with_digit
from scorepad.parsers.tables.section import Section, TableReading
from scorepad.parsers.tables.titles import Title, read_title
from scorepad.schemas import arrays
from scorepad.schemas.arrays import Mask
from scorepad.schemas.errors import InvalidValue, UnreadableFile, quoted
from scorepad.schemas.names import SPREADSHEET_ERROR, keyword

_VALUE = r"^[^\pL\d]*(0($|\D)|[1-9])|^(\W*(10|[2-9tjqka?])[hdcs]?){3,}\W*$"
"""A cell that is plainly an amount or cards. 007 may be a name."""
_FIRST_WINDOW = 256


def sections(of_table: TableReading, found: FoundHeader) -> Iterator[Section]:
    """Each section must be read to its end before the next is asked for."""
    layout, splitter = found.layout, _Splitter(of_table, found.layout)
    for row in of_table.table.head[: found.place]:
        if any(map(str.strip, row.cells)):
            layout.settings |= splitter.take_title(
                row, read_title(row.cells, above_header=True), "it is above the header"
            )
    splitter.take_header(found)
    pieces = splitter.pieces(of_table.table.body(found.place + 1, layout.naming_columns))
    for own_layout, group in groupby(pieces, lambda piece: piece[0]):
        yield Section(of_table, own_layout, (chunk for _, chunk in group))
    totals.check_totals(of_table)
    for name, text, line, _ in of_table.unfollowed:
        cause = f"no deal follows {quoted(f'{name}: {text}')}"
        fix = "a setting holds for the rows below it: move it above the header"
        of_table.try_setting(line, _as_read(name, text), cause, fix, "late-setting")


def _as_read(key: str, text: str) -> list[Setting]:
    """A session, a date or a table changes no money."""
    return [Setting(key, text)] if is_setting_value(key, text) else []


class _Splitter:
    def __init__(self, of_table: TableReading, layout: Layout) -> None:
        self._of_table, self._reading, self._file = of_table, of_table.reading, of_table.file
        self._layout = layout
        self._in_summary = False
        self._summary_header = layout, Row(0, [])
        """That of the latest summary of the players, with the layout of the table above it."""
        self._summary_rows: list[Chunk] = []
        self._waiting: deque[Chunk] = deque()
        self._chunks: Iterator[Chunk] = iter(())
        self._above_was_empty = False

    def take_title(self, row: Row, title: Title, why: str) -> dict[str, str]:
        """Give a row outside the data its role, and return its settings."""
        self._question(row, title)
        fix = "if it should count, check which row is the header (--header-row)"
        if not _is_comment(title.rest):
            texts = [*title.rest, *(miss.text for miss in title.near_misses if not miss.readings)]
            self._of_table.pass_over(Row(row.line, texts), title.rest, why, fix)
        else:
            self._reading.mark(self._file, [row.line], "note", "it is a comment")
        for key, text in title.lists:
            if key == ALLOW:
                self._of_table.allow(text, row.line)
            else:
                names = filter(None, map(unquote, ENTRY.findall(text)))
                self._reading.listed_players.update(map(self._reading.players, names))
        if written := [*title.settings.items(), *title.lists]:
            detail = ", ".join(f"{key}: {text.strip(' ,')}" for key, text in written)
            self._reading.mark(self._file, [row.line], "setting", detail)
        return title.settings

    def _question(self, row: Row, title: Title) -> None:
        for miss in title.near_misses if not row.cells[0].startswith("#") else ():
            cause = f"{quoted(miss.text)} was not read as a setting"
            if miss.is_bad_value:
                self._reading.warn(self._file, row.line, cause, miss.fix, "misspelt-setting")
            else:
                self._of_table.try_setting(
                    row.line, miss.readings, cause, miss.fix, "misspelt-setting"
                )

    def take_header(self, found: FoundHeader) -> None:
        layout, account = found.layout, self._reading.accounts[self._file]
        self._layout, self._in_summary = layout, False
        if layout.line:
            self._reading.mark(self._file, [layout.line], "header", f"shape {layout.shape}")
        if not self._reading.options.shape:
            account.guess(f"the shape is {layout.shape}", "--shape")

    def pieces(self, chunks: Iterator[Chunk]) -> Iterator[tuple[Layout, Chunk]]:
        """The rows of data, each run of them with the layout that it stands under."""
        self._chunks = chunks
        while (chunk := self._next_chunk()) is not None:
            yield from self._split(chunk)
        self._close_summary()

    def _next_chunk(self) -> Chunk | None:
        return self._waiting.popleft() if self._waiting else next(self._chunks, None)

    def _split(self, chunk: Chunk) -> Iterator[tuple[Layout, Chunk]]:
        """Rows that are plainly data are found column by column, and the rest one by one."""
        is_data = self._plain_data(chunk)
        is_empty = np.zeros(len(chunk), bool)
        others = np.flatnonzero(~is_data)
        if len(others):
            some = chunk.select(others)
            is_empty[others] = sum(map(arrays.lengths, some.columns), np.zeros(len(some), int)) == 0
            if chunk.errors is not None:
                is_data |= chunk.errors.astype(bool)
            others = np.flatnonzero(~is_data & ~is_empty)
        start, rows = 0, chunk.select(others).rows() if len(others) else []
        for at, row in zip(others.tolist(), rows, strict=True):
            is_empty[at] = not any(row.cells)
            layout, in_summary = self._layout, self._in_summary
            after_empty = is_empty[at - 1] if at else self._above_was_empty
            if is_empty[at] or self._is_data(row, chunk.part(np.s_[at:]), after_empty):
                is_data[at] = not is_empty[at]
            elif self._layout is not layout or self._in_summary != in_summary:
                yield from self._data(
                    layout, chunk.part(np.s_[start:at]), is_data[start:at], in_summary
                )
                start = at + 1
                if not self._in_summary:
                    self._close_summary()
                if self._layout.header is not layout.header:
                    self._begin_again(chunk.part(np.s_[start:]))
                    return
        yield from self._data(
            self._layout, chunk.part(np.s_[start:]), is_data[start:], self._in_summary
        )
        self._above_was_empty = bool(is_empty[-1]) if len(chunk) else self._above_was_empty

    def _begin_again(self, rest: Chunk) -> None:
        """Under a new header the rest is looked at anew, in parts that grow from a small one.

        So a table with many headers takes time in step with its length.
        """
        parts, start, size = [], 0, _FIRST_WINDOW
        while start < len(rest):
            parts.append(rest.part(np.s_[start : start + size]))
            start, size = start + size, 2 * size
        self._waiting.extendleft(reversed(parts))
        self._above_was_empty = False

    def _data(
        self, layout: Layout, chunk: Chunk, is_data: Mask, in_summary: bool
    ) -> Iterator[tuple[Layout, Chunk]]:
        if not is_data.any():
            return
        chunk = chunk if is_data.all() else chunk.select(np.flatnonzero(is_data))
        if in_summary:
            self._summary_rows.append(chunk)
        else:
            yield layout, _within_header(chunk, len(layout.header))

    def _close_summary(self) -> None:
        if self._summary_rows:
            rows = Chunk.concat(self._summary_rows)
            totals.keep_summary(self._of_table, *self._summary_header, rows)
            self._summary_rows = []

    def _plain_data(self, chunk: Chunk) -> Mask:
        """A row of a player with a value, or with values for two players."""
        layout, columns = self._layout, self._layout.columns
        if not layout.row_per_player:
            values = [arrays.matches(chunk.column(index), _VALUE) for index in layout.others]
            return sum(values, np.zeros(len(chunk), int)) >= 2
        has_player = arrays.filled(chunk.column(columns["player"]))
        if not columns.keys() & {*SEAT_COLUMNS, "deal"}:
            # A later header has dates across the top, which look like values.
            title = re.escape(layout.header[columns["player"]].strip())
            has_player &= ~arrays.matches(chunk.column(columns["player"]), rf"^\s*{title}\s*$")
        plain = np.zeros(len(chunk), bool)
        for name in ("deal", "seat"):
            if name in columns and not plain.all():
                plain |= has_player & starts_with_digit(chunk.column(columns[name]))
        values_at = [columns[name] for name in SEAT_COLUMNS if name in columns] or layout.others
        for index in values_at:
            if len(rest := np.flatnonzero(has_player & ~plain)):
                plain[rest] = arrays.matches(arrays.take(chunk.column(index), rest), _VALUE)
        return plain

    def _is_data(self, row: Row, from_here: Chunk, after_empty: bool) -> bool:
        """If it is not, the row is given its role, and a setting or a header takes effect."""
        cells, layout = [cell for cell in row.cells if cell], self._layout
        if not self._in_summary and _repeats_header(row, layout):
            self._reading.mark(self._file, [row.line], "header", "the header again")
            return False
        paid = row.cells[layout.columns["paid"] :][:1] if "paid" in layout.columns else []
        if any(re.search(" (to|owes) ", cell, re.I) for cell in paid) or _has_hands(cells, layout):
            return True
        title = read_title(row.cells)
        if len(cells) == 1 and is_date(cells[0]) and not looks_like_amount(cells[0]):
            in_players_column = "player" in layout.columns and row.cells[layout.columns["player"]]
            title = Title({"date": cells[0]}, [], [], []) if in_players_column else title
        if (title.settings or title.lists) and sum(map(looks_like_amount, title.rest)) == 0:
            return self._take_settings(row, title)
        if _is_header(cells, layout, after_empty):
            self._take_later_header(from_here)
            return False
        if len(cells) == 1 and _is_comment(cells):
            self._reading.mark(self._file, [row.line], "note", "it is a comment")
            return False
        if not title.rest:
            self._question(row, title)
        return True

    def _take_settings(self, row: Row, title: Title) -> bool:
        """Gives whether the row is data after all: a key that has a column is not set by a row."""
        layout = self._layout
        for key in [key for key in title.settings if key in layout.columns]:
            text, fix = title.settings.pop(key), f"write it in the table's column for {key}"
            cause = f"{quoted(f'{key}: {text}')} was not read as a setting"
            self._of_table.try_setting(row.line, _as_read(key, text), cause, fix, "unused-rule")
        if not title.settings and not title.lists:
            return True
        if settings := self.take_title(row, title, "it stands beside a setting"):
            self._layout = replace(layout, settings=layout.settings | settings)
            self._of_table.unfollowed += [Setting(*each, row.line) for each in settings.items()]
        return False

    def _take_later_header(self, from_here: Chunk) -> None:
        rows, before = self._look_ahead(from_here), self._layout
        names = [our_name(cell) for cell in rows[0].cells if cell]
        had_keys, has_keys = (bool({*KEY_COLUMNS} & {*each}) for each in (before.columns, names))
        has_nights = sum(is_date(cell) or lacks_year(cell) for cell in rows[0].cells) > 0
        if (
            names[0] == "player"
            and not (has_keys or has_nights)
            and (had_keys or "buy_in" not in names)
        ):
            self._close_summary()
            self._in_summary, self._summary_header = True, (before, rows[0])
            cause = "the rows from here look like a summary of the players, and were passed over"
            fix = "if they are deals, give them labels"
            self._reading.warn(self._file, rows[0].line, cause, fix, "total-row")
            self._reading.mark(self._file, [rows[0].line], "header", "of a summary of the players")
            return
        file = self._of_table.table.file
        if not (found := find_header(file, rows, self._reading.options, only_first=True)):
            cause = "this header differs from the first, and cannot be read"
            fix = "put each table in a file or a sheet of its own"
            raise UnreadableFile(file, cause, fix, rows[0].line)
        found.layout.settings = before.settings
        self.take_header(found)

    def _look_ahead(self, from_here: Chunk) -> list[Row]:
        """A row and the few below it, which may lie in later chunks."""
        wanted, place = SAMPLE_ROWS + 1, 0
        rows = from_here.part(np.s_[:wanted]).rows()
        while len(rows) < wanted:
            if place == len(self._waiting):
                if (more := next(self._chunks, None)) is None:
                    break
                self._waiting.append(more)
            rows += self._waiting[place].part(np.s_[: wanted - len(rows)]).rows()
            place += 1
        return [Row(line, _without_trailing_blanks(list(cells))) for line, cells in rows]


def _is_comment(cells: list[str]) -> bool:
    return bool(cells and re.match(rf"(?!{SPREADSHEET_ERROR})#(?!\d+$)", cells[0]))


def _without_trailing_blanks(cells: list[str]) -> list[str]:
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _within_header(chunk: Chunk, width: int) -> Chunk:
    """Cells beyond the header spoil their row's deal."""
    beyond = [arrays.matches(column, r"\S") for column in chunk.columns[width:]]
    errors = chunk.errors
    if beyond and (too_long := np.any(beyond, axis=0)).any():
        errors = np.full(len(chunk), None) if errors is None else errors.copy()
        cause = f"the row has more cells than the header's {width}"
        errors[too_long] = InvalidValue(cause, "quote a cell that holds the separator")
    return Chunk(chunk.columns[:width], chunk.lines, errors)


def _has_hands(cells: list[str], layout: Layout) -> bool:
    """Where the columns are players, one cell that may be a name is no sign of a deal."""
    hands = [cell for cell in cells if is_hand(cell, or_empty=False)]
    if len(hands) == 1 and not layout.row_per_player:
        return not may_be_a_name(hands[0])
    return bool(hands)


def _repeats_header(row: Row, layout: Layout) -> bool:
    """Every cell is the header's, though in a table of players' rows some may be missing."""
    ours, theirs = (
        _without_trailing_blanks([keyword(c) for c in r]) for r in (layout.header, row.cells)
    )
    if not layout.row_per_player:
        return ours == theirs
    filled = [(a, b) for a, b in zip(ours, theirs, strict=False) if b]
    return len(theirs) <= len(ours) and len(filled) >= 2 and all(a == b for a, b in filled)


def _is_header(cells: list[str], layout: Layout, after_empty: bool) -> bool:
    """A row of words is a header if it begins with a column's name, or shares a word with the
    header above. Where the columns are players, it is enough that it follows an empty row."""
    words = [cell for cell in cells if cell.lower() not in SAT_OUT]
    amounts = (looks_like_amount(c) and not re.match("0[0-9]", c) for c in words)
    if len(words) < 2 or any(amounts) or any(re.match(SPREADSHEET_ERROR, c) for c in words):
        return False
    shared = {keyword(word) for word in words} & {keyword(title) for title in layout.header}
    if layout.row_per_player:
        return our_name(words[0]) in (*KEY_COLUMNS, "player") or len(shared) >= 2
    has_names = sum(bool(re.fullmatch(r"[^\W\d]\D*", word)) for word in words) >= 2
    return bool(our_name(words[0]) or shared or (after_empty and has_names))
