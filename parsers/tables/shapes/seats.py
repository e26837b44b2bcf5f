"""A row for each player of each deal. It is the one shape that is read chunk by chunk."""

from scorepad.parsers.deals.ledger import LEDGER_COLUMNS
from scorepad.parsers.deals.vocabulary import DEAL_COLUMNS
from scorepad.parsers.tables.columns import SEAT_COLUMNS
from scorepad.parsers.tables.layout import Header, Layout
from scorepad.parsers.tables.shapes import ledger, player_rows
from scorepad.schemas.cards import ROWS


def identify(header: Header) -> Layout | None:
    if not player_rows.fits(header):
        return None
    if not header.shape_chosen and "deal" not in header.claims and not header.has_play:
        return None
    layout = player_rows.laid_out(header, without=LEDGER_COLUMNS)
    header.require(layout, "deal")
    if layout.columns.keys() & {*ROWS}:
        header.require(layout, *ROWS)
    if not layout.columns.keys() & {*SEAT_COLUMNS, *DEAL_COLUMNS, "paid"}:
        header.require(layout, "result")
    if ledger.has_buy_ins(header) and not header.shape_chosen and "result" not in layout.columns:
        return None
    return layout


read = player_rows.read
