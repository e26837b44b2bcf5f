"""A row for each deal, with each player's hand in one column or in several."""

from collections.abc import Iterator

from scorepad.parsers.tables.columns import SITS_OUT
from scorepad.parsers.tables.layout import Header, Layout
from scorepad.parsers.tables.rows import Rows
from scorepad.parsers.tables.section import Section
from scorepad.parsers.tables.shapes import deal_rows
from scorepad.schemas.cards import ROWS

_NO_HAND = rf"{SITS_OUT}|^\W*\d{{1,2}}\W*$|^'*[(+−-]"


def identify(header: Header) -> Layout | None:
    return deal_rows.identify(header, with_hands=True)


def read(section: Section) -> Iterator[Rows]:
    """A row with a hand is a deal, whatever it calls itself."""
    table = deal_rows.DealRows(section)
    is_total = table.labelled_totals()
    for seats in table.players.values() if is_total.any() else ():
        for field in seats.cells.keys() & {*ROWS, "cards"}:
            is_total &= seats.match(_NO_HAND, field)
    table.tally(is_total)
    yield table.as_seat_rows(~is_total)
