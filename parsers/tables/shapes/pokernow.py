"""The ledger that PokerNow exports: one night, with a row for each time that a player sat down."""

from collections.abc import Iterator

import numpy as np

from scorepad.cells.times import DAY
from scorepad.parsers.deals.ledger import ON_TABLE
from scorepad.parsers.tables.columns import bare
from scorepad.parsers.tables.keys import read_times
from scorepad.parsers.tables.layout import Header, Layout
from scorepad.parsers.tables.rows import Rows
from scorepad.parsers.tables.section import Section
from scorepad.parsers.tables.shapes import ledger
from scorepad.parsers.tables.shapes.player_rows import PlayerRows
from scorepad.schemas import arrays
from scorepad.schemas.deals import NO_TIME
from scorepad.schemas.money import amount_text, to_decimal

_STARTED = "started"
_ESCROW = "money in escrow"
_EVENING_IN_AMERICA = 8 * 3600
"""Until this time in UTC, it is still the day before on the west coast."""
_COLUMNS = {
    "playernickname": "player",
    "playerid": "player_id",
    "sessionstartat": _STARTED,
    "buyin": "buy_in",
    "buyout": "cash_out",
    "stack": ON_TABLE,
    "nitescrow": _ESCROW,
    "net": ledger.STATED_NET,
}


def identify(header: Header) -> Layout | None:
    if not ledger.is_from_pokernow(header):
        return None
    layout = header.laid_out(row_per_player=True, without=("stack", "result"))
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
    ends = [index for index in layout.others if bare(layout.header[index]) == "sessionendat"]
    section.explain_columns(dict.fromkeys(ends, "not read"))
    rows = ledger.night_rows(section, PlayerRows(section))
    _check_for_cents(section, rows)
    rows = _with_escrow_on_the_table(section, rows)
    starts = rows.column(_STARTED).to_pylist()
    if any(starts) and "date" not in rows.cells:
        # In order of time, so that each player has the name that they first sat down under.
        order = sorted(range(len(rows)), key=lambda row: (not starts[row], starts[row]))
        rows = rows.select(np.array(order)).with_texts(date=starts[order[0]])
        _tell_of_utc(section, starts[order[0]])
        if "session" not in rows.cells and "session" not in layout.settings:
            rows = rows.with_texts(session=section.account.session)
    yield rows.with_errors(ledger.wrong_nets(section, rows))


def _with_escrow_on_the_table(section: Section, rows: Rows) -> Rows:
    """What a player has staked on the side game that PokerNow calls the nit is still theirs."""
    escrow = section.total_of(rows, _ESCROW)
    if not escrow.any():
        return rows
    mark = "," if section.reading.options.decimal_mark == "comma" else "."
    sums = section.total_of(rows, _ESCROW, ON_TABLE).tolist()
    texts = arrays.strings([amount_text(each).replace(".", mark) for each in sums])
    return rows.with_cells(**{ON_TABLE: arrays.choose(escrow != 0, texts, rows.column(ON_TABLE))})


def _check_for_cents(section: Section, rows: Rows) -> None:
    """A game that is played in cents is exported in whole numbers, as any other is."""
    if section.reading.options.scale_is_chosen or "result_in" in section.keys_set:
        return
    section.guess("the amounts are whole money, and not cents", "--scale 0.01")
    nets = section.total_of(rows, "cash_out", ON_TABLE, _ESCROW) - section.total_of(rows, "buy_in")
    shows_money = rows.match(r"\d[.,]\d\d?(\D|$)|\p{Sc}", "buy_in", "cash_out", ON_TABLE)
    if shows_money.any() or not nets.any():
        return
    row = int(np.abs(nets).argmax())
    name, net = rows.cells["player"][row].as_py(), int(nets[row])
    cause = (
        f"PokerNow does not say whether its amounts are cents, so {name}'s net may be "
        f"{to_decimal(net // 100)} or {to_decimal(net)}"
    )
    section.warn(rows.lines[row], cause, "pass --scale 0.01 for cents, or --scale 1", "cents")


def _tell_of_utc(section: Section, start: str) -> None:
    """The stamps are in UTC, wherever the game was played."""
    if section.reading.options.time_zone or not start.endswith("Z"):
        return
    section.guess("the night has the date that it had in UTC", "--time-zone")
    (time,) = read_times(section.reading, arrays.strings([start]))[1].tolist()
    if time != NO_TIME and section.reading.options.day_starts <= time % DAY < _EVENING_IN_AMERICA:
        cause = f"the night is dated {start[:10]}, as it began at {start[11:16]} in UTC"
        fix = "for your own date, pass --time-zone, as in --time-zone America/New_York"
        section.warn(None, cause, fix, "time")
