"""A row for each deal, with each player's hand in one column or in several."""

from collections.abc import Iterator

from scorepad.parsers.tables.layout import Header, Layout
from scorepad.parsers.tables.rows import Rows
from scorepad.parsers.tables.section import Section
from scorepad.parsers.tables.shapes import wide

NAME = "deals"


def identify(header: Header) -> Layout | None:
    layout = wide.identify(header, NAME)
    return layout if layout and (header.shape_chosen or wide.has_hands(layout, header)) else None


def read(section: Section) -> Iterator[Rows]:
    table = wide.WideRows(section)
    is_total = table.labelled_totals() & ~table.rows_with_hands()
    table.tally(is_total)
    yield table.as_seat_rows(~is_total)
