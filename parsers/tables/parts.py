"""One file or sheet may hold several tables, as when the players change from week to week."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace

import numpy as np

from scorepad.parsers.deals.vocabulary import is_hand
from scorepad.parsers.tables.columns import KEY_COLUMNS, SAT_OUT, looks_like_amount, our_name
from scorepad.parsers.tables.headers import Layout, find_header
from scorepad.parsers.tables.rows import Chunk
from scorepad.parsers.tables.titles import read_title
from scorepad.schemas import arrays
from scorepad.schemas.errors import UnreadableFile
from scorepad.schemas.names import keyword
from scorepad.schemas.problems import Problem

_OPENERS = ("date", "session", "deal", "hand", "player", "name")
_SETTING = r"^\s*(\pL[\pL _]*[:=]|(unit|chip.value|ante|rules)\b)"
_NAME = r"^\s*\pL\D*$"


def split_tables(
    file: str, layout: Layout, chunk: Chunk, renames: Mapping[str, str], problems: list[Problem]
) -> Iterator[tuple[Layout, Chunk]]:
    """Cut at each setting among the rows, and at each header that is no mere repeat."""
    current: Layout | None = layout
    start = 0
    for at in _suspects(layout, chunk):
        row, line = _row(chunk, at), int(chunk.lines[at])
        settings = {k: v for k, v in read_title(row)[0].items() if k not in layout.columns}
        if settings and sum(map(looks_like_amount, row)) <= 1 and not any(map(_is_hand, row)):
            following: Layout | None = replace(
                layout, settings=layout.settings | settings, doubts=[]
            )
            if not any(
                any(_row(chunk, below)) for below in range(at + 1, min(at + 20, len(chunk.lines)))
            ):
                fix = "a setting holds for the rows below it: move it above the header"
                problems.append(Problem("warning", file, line, "no deal follows this setting", fix))
        elif _is_header(chunk, at, layout) and (
            not current or _words(row) != _words(layout.header)
        ):
            following = _next_layout(file, layout, chunk, at, renames, problems)
            if following:
                following.settings = layout.settings
        else:
            continue
        if current:
            yield current, _part(chunk, slice(start, at))
        current, layout, start = following, following or layout, at + 1
    if current:
        yield current, _part(chunk, slice(start, len(chunk.lines)))


def _suspects(layout: Layout, chunk: Chunk) -> list[int]:
    """The rows that begin with a header's word or a setting, found without a loop over all."""
    titles = {
        re.sub(r"(\W)", r"\\\1", t.strip()) for t in layout.header if t.strip() and t.isascii()
    }
    titles |= {t.strip() for t in layout.header if t.strip().isalnum()}
    words = rf"^\s*({'|'.join([*_OPENERS, *sorted(titles)[:200]])})\s*$"
    used = [index for index, title in enumerate(layout.header) if title.strip()][:2]
    found = arrays.matches(chunk.columns[used[0]], f"{words}|{_SETTING}")
    for index in used[1:]:
        found |= arrays.matches(chunk.columns[index], words)
    if layout.wide:
        found |= (
            np.sum([arrays.matches(chunk.columns[i], _NAME) for i in layout.others], axis=0) > 1
        )
    return np.flatnonzero(found).tolist() if len(chunk.lines) else []


def _row(chunk: Chunk, at: int) -> list[str]:
    return [column[at].as_py().strip() for column in chunk.columns]


def _words(row: list[str]) -> list[str]:
    return [keyword(cell) for cell in row]


def _is_hand(cell: str) -> bool:
    return is_hand(cell, or_empty=False)


def _is_header(chunk: Chunk, at: int, layout: Layout) -> bool:
    """A row of words that follows an empty row, or shares a word with a header, is no remark."""
    cells = [cell for cell in _row(chunk, at) if cell and cell.lower() not in SAT_OUT]
    is_data = (_is_hand(c) or (looks_like_amount(c) and not re.match("0[0-9]", c)) for c in cells)
    if len(cells) < 2 or any(is_data):
        return False
    familiar = our_name(cells[0]) or set(_words(cells)) & set(_words(layout.header))
    return bool(familiar) or (at > 0 and not any(_row(chunk, at - 1)))


def _next_layout(
    file: str,
    before: Layout,
    chunk: Chunk,
    at: int,
    renames: Mapping[str, str],
    problems: list[Problem],
) -> Layout | None:
    """The layout of a later header; None for a summary of the players' totals."""
    rows = [_row(chunk, below) for below in range(at, min(at + 21, len(chunk.lines)))]
    line, names = int(chunk.lines[at]), [our_name(cell) for cell in rows[0] if cell]
    has_keys = [bool({*KEY_COLUMNS} & set(each)) for each in (before.columns, names)]
    if names[0] == "player" and not has_keys[1] and (has_keys[0] or "buy_in" not in names):
        cause = "the rows from here look like a summary of the players, and were passed over"
        problems.append(
            Problem("warning", file, line, cause, "if they are deals, give them labels")
        )
        return None
    is_cut_short = chunk.faults is not None and chunk.faults[at].as_py()
    if is_cut_short or not (found := find_header(file, rows, renames, within=1)):
        fix = "put each table in a file or a sheet of its own"
        raise UnreadableFile(
            file, "this header differs from the first, and cannot be read", fix, line
        )
    return found[1]


def _part(chunk: Chunk, rows: slice) -> Chunk:
    faults = None if chunk.faults is None else chunk.faults[rows]
    return Chunk(
        [column[rows] for column in chunk.columns], chunk.lines[rows], faults, chunk.guarded
    )
