"""Finds a table's header, and the shape that it has."""

from collections.abc import Sequence
from typing import NamedTuple

from scorepad.parsers.formats.table import HEADER_ROWS, SAMPLE_ROWS, Row, check_width
from scorepad.parsers.options import ReadOptions
from scorepad.parsers.tables.guesses import add_claims
from scorepad.parsers.tables.layout import Header, Layout
from scorepad.parsers.tables.shapes import SHAPES
from scorepad.parsers.tables.shapes.wide import begins_with_a_deal
from scorepad.parsers.tables.titles import read_title
from scorepad.schemas.errors import UnreadableFile


class FoundHeader(NamedTuple):
    place: int
    """Among the rows that were searched."""
    layout: Layout


def find_header(
    file: str, rows: Sequence[Row], options: ReadOptions, only_first: bool = False
) -> FoundHeader | None:
    """The header among a table's first rows.

    A title may pass for a row of players' names, so such a row gives way to a fuller header
    below it unless a deal plainly follows.
    """
    candidates = range(min(len(rows), 1 if only_first else HEADER_ROWS))
    row_chosen = bool(options.header_row) and not only_first
    if row_chosen:
        place = next((n for n, row in enumerate(rows) if row.line == options.header_row), None)
        candidates = range(0) if place is None else range(place, place + 1)
    found: FoundHeader | None = None
    refusal: UnreadableFile | None = None
    for place in candidates:
        check_width(file, rows[place])
        below = rows[place + 1 : place + 1 + SAMPLE_ROWS]
        body = [row.cells for row in below if any(map(str.strip, row.cells))]
        header = Header(file, list(rows[place].cells), body, {}, bool(options.shape), row_chosen)
        add_claims(header, options.columns)
        layouts, error = _fitting(header, options.shape)
        if not layouts:
            if error and not refusal and not read_title(header.cells).lists:
                refusal = error
            continue
        layout, *others = layouts
        layout.line, layout.other_shapes = rows[place].line, [other.shape for other in others]
        if layout.row_per_player or not (found or refusal):
            found = FoundHeader(place, layout)
            if layout.row_per_player or begins_with_a_deal(layout, header):
                break
    if refusal and not found:
        raise refusal
    return found


def _fitting(header: Header, chosen: str | None) -> tuple[list[Layout], UnreadableFile | None]:
    """The layout of each shape that fits, and why the first that nearly fits does not."""
    layouts, errors = [], []
    for shape in [SHAPES[chosen]] if chosen else SHAPES.values():
        try:
            if layout := shape.identify(header):
                layouts.append(layout)
        except UnreadableFile as error:
            errors.append(error)
    return layouts, errors[0] if errors else None
