"""A score sheet whose rows hold each player's total so far. It is read so only when chosen."""

from collections.abc import Iterator

import numpy as np

from scorepad.parsers.deals.ledger import CARRIED, RUNNING_TOTALS, change_little, change_ratio
from scorepad.parsers.tables.columns import SITS_OUT
from scorepad.parsers.tables.layout import Header, Layout
from scorepad.parsers.tables.rows import Rows, last_where
from scorepad.parsers.tables.section import Section
from scorepad.parsers.tables.shapes import deal_rows
from scorepad.schemas import arrays
from scorepad.schemas.arrays import Array, Mask
from scorepad.schemas.money import amount_text


def identify(header: Header) -> Layout | None:
    """Running totals sum to zero as deals do, so no header tells the two apart."""
    return deal_rows.identify(header) if header.shape_chosen else None


def read(section: Section) -> Iterator[Rows]:
    """A deal's result is its row minus each player's last cell above. A blank is a deal sat out."""
    table = deal_rows.DealRows(section)
    rows, amounts, is_total = table.rows, table.amounts, table.labelled_totals()
    deals = np.flatnonzero(table.is_filled & ~is_total)
    if len(deals) > 1 and (amounts[deals[-1]] == amounts[deals[-2]]).all():
        is_total[deals[-1]] = not rows.match(r"^\d", "deal")[deals[-1]]
    is_start = rows.match(r"^(0*|start|new.*)\s*$", "deal")
    is_start[deals[:1]] = True
    is_start &= table.is_filled & ~is_total & ~amounts.any(axis=1) & ~rows.spoiled
    section.mark(rows.lines[is_start], "note", "everyone starts from zero")
    table.is_filled &= ~is_start
    follows_a_deal = np.cumsum(table.is_filled & ~is_total) > 1
    for line in rows.lines[rows.match(r"^1\s*$", "deal") & follows_a_deal & ~np.roll(is_start, 1)]:
        cause = "the deals count from 1 again, but the totals were taken to run on"
        fix = "if they begin anew, put a row of zeros labelled 0 above this one"
        section.warn(line, cause, fix, "running-totals")

    differs = np.zeros(len(rows), bool)
    for name, own in zip(table.names, amounts.T, strict=True):
        seats, written = table.players[name], table.players[name].cells["result"]
        last = last_where(~seats.match(SITS_OUT, "result") & ~is_total)
        above = np.append(-1, last[:-1])
        carried = arrays.fill_nulls(arrays.take(written, np.maximum(above, 0), above >= 0))
        # A row of zeros is no deal, but its date or session holds for the rows below.
        written = arrays.choose(is_start, arrays.repeated("", len(rows)), written)
        table.players[name] = seats.with_cells(**{CARRIED: carried, "result": written})
        differs |= own != np.where(last >= 0, own[last], 0)
    section.mark(rows.lines[is_total], "total", "it repeats the totals so far")
    for line in rows.lines[is_total & differs & amounts.any(axis=1)]:
        cause = "this row of totals differs from the running totals above it"
        section.warn(line, cause, "they count, so mend whichever is wrong", "total-differs")
    table.question_a_column_too_many(~is_total)
    yield table.as_seat_rows(~is_total)


def question(table: deal_rows.DealRows, is_total: Mask) -> None:
    """Raise a doubt if the rows of a score sheet look like running totals."""
    amounts = table.amounts
    deals = np.flatnonzero(amounts.any(axis=1) & ~is_total)
    if len(deals) < 2:
        return
    before, last = deals[-2:]
    # After an earlier total, it may be the subtotal of the last deal alone.
    closing = amounts[last:][is_total[last:] & ~is_total[before:last].any()]
    is_numbered = table.rows.match(r"^\d", "deal")
    if is_numbered[before] and not is_numbered[last]:
        closing, deals = amounts[[last]], deals[:-1]
    rows = amounts[deals]
    added, is_start = rows.sum(axis=0), table.rows.match(r"^(0+|start\w*)\s*$", "deal")
    if (closing == rows[-1]).all(axis=1).any() and (added != rows[-1]).any():
        sign = "the closing row repeats the last"
    elif (is_start & table.is_filled)[: deals[0]].any() and change_ratio(rows) < 1:
        sign = "the rows start from zero"
    elif change_little(rows):
        sign = "the rows change far less than their size"
    elif (amounts[last] == amounts[before]).all() and _is_no_chance(rows):
        sign = "the closing row repeats the last"
    else:
        return
    best = int(np.argmax(np.abs(added - rows[-1])))
    if_so, if_not = amount_text(rows[-1, best], True), amount_text(added[best], True)
    cause = f"{sign}, as running totals do: {table.names[best]} has {if_so} if they are, "
    cause += f"and else {if_not}"
    fix = f"pass --shape {RUNNING_TOTALS}, or --shape scores to add the rows up"
    table.section.warn(table.section.layout.line, cause, fix, "running-totals")


def _is_no_chance(rows: Array) -> bool:
    """Whether the last two rows are too unlikely to be equal by chance."""
    all_differ = len(rows) >= 3 and len(np.unique(rows[:-1], axis=0)) == len(rows) - 1
    return all_differ and len(np.unique(np.abs(rows[-1]))) >= 3 and change_ratio(rows) < 1.2
