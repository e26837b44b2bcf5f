"""The ledger that PokerNow exports: one night, with a row for each time that a player sat down."""

from collections.abc import Iterator

import numpy as np

from scorepad.parsers.deals.ledger import ON_TABLE
from scorepad.parsers.tables.columns import bare
from scorepad.parsers.tables.layout import Header, Layout
from scorepad.parsers.tables.rows import Rows
from scorepad.parsers.tables.section import Section
from scorepad.parsers.tables.shapes import ledger
from scorepad.schemas import arrays

NAME = "pokernow"
_STARTED = "started"
_COLUMNS = {
    "playernickname": "player",
    "playerid": "player_id",
    "sessionstartat": _STARTED,
    "buyin": "buy_in",
    "buyout": "cash_out",
    "stack": ON_TABLE,
    "net": ledger.STATED_NET,
}


def identify(header: Header) -> Layout | None:
    if not ledger.is_from_pokernow(header):
        return None
    layout = header.laid_out(NAME, True, without=("stack", "result"))
    for index in list(layout.others):
        if name := _COLUMNS.get(bare(header.cells[index])):
            layout.columns.setdefault(name, index)
            layout.others.remove(index)
    header.require(layout, "player", "buy_in", "cash_out")
    layout.in_money = True
    return layout


def read(section: Section) -> Iterator[Rows]:
    """The night has the date on which its first player sat down, and is named by its file."""
    layout = section.layout
    unread = [index for index in layout.others if bare(layout.header[index]) != "sessionendat"]
    section.explain_columns({}, unread)
    if section.reading.options.scale == 1:
        section.guess("the amounts are whole money, and not cents", "--scale 0.01")
    rows = ledger.night_rows(section)
    starts = rows.column(_STARTED).to_pylist()
    if any(starts) and "date" not in rows.cells:
        # In order of time, so that each player has the name that they first sat down under.
        order = sorted(range(len(rows)), key=lambda row: (not starts[row], starts[row]))
        rows = rows.select(np.array(order)).with_cells(
            date=arrays.repeated(starts[order[0]], len(rows))
        )
        if "session" not in rows.cells and "session" not in layout.settings:
            night = section.reading.accounts[section.of_table.file].session
            rows = rows.with_cells(session=arrays.repeated(night, len(rows)))
    yield rows.with_errors(ledger.wrong_nets(section, rows))
