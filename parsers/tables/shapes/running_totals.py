"""A score sheet whose rows hold each player's total so far. It is read so only when chosen."""

from collections.abc import Iterator

import numpy as np

from scorepad.parsers.deals.ledger import CARRIED, RUNNING_TOTALS, change_little, change_ratio
from scorepad.parsers.tables.columns import SITS_OUT
from scorepad.parsers.tables.layout import Header, Layout
from scorepad.parsers.tables.rows import Rows
from scorepad.parsers.tables.section import Section
from scorepad.parsers.tables.shapes import wide
from scorepad.schemas import arrays
from scorepad.schemas.arrays import Array, Mask
from scorepad.schemas.money import amount_text

NAME = RUNNING_TOTALS


def identify(header: Header) -> Layout | None:
    """Running totals sum to zero as deals do, so no header tells the two apart."""
    return wide.identify(header, NAME) if header.shape_chosen else None


def read(section: Section) -> Iterator[Rows]:
    """A deal's result is its row minus each player's last cell above. A blank is a deal sat out."""
    table = wide.WideRows(section)
    rows, file = table.rows, section.of_table.file
    results = table.results()
    amounts = np.column_stack([*results.values(), np.zeros(len(rows), int)])
    is_total = table.labelled_totals()
    deals = np.flatnonzero(table.is_filled & ~is_total)
    if len(deals) > 1 and (amounts[deals[-1]] == amounts[deals[-2]]).all():
        is_total[deals[-1]] = not rows.match(r"^\d", "deal")[deals[-1]]
    counts = ~is_total
    may_be_start = rows.match(r"^(0*|start|new.*)\s*$", "deal")
    may_be_start[deals[:1]] = True
    is_start = may_be_start & table.is_filled & counts & ~amounts.any(axis=1) & ~rows.spoiled
    section.reading.mark(file, rows.lines[is_start], "note", "everyone starts from zero")
    follows_a_deal = np.cumsum(counts & table.is_filled & ~is_start) > 1
    for line in rows.lines[rows.match(r"^1\s*$", "deal") & follows_a_deal & ~np.roll(is_start, 1)]:
        cause = "the deals count from 1 again, but the totals were taken to run on"
        fix = "if they begin anew, put a row of zeros labelled 0 above this one"
        section.warn(line, cause, fix, "running-totals")

    standing = np.zeros_like(amounts)
    for player in (player for player in table.players if "result" in player.columns):
        name = table.cell_name(player, "result")
        is_written = ~rows.match(SITS_OUT, name) & ~is_total
        last = np.maximum.accumulate(np.where(is_written, np.arange(len(rows)), -1))
        above = np.append(-1, last[:-1])
        carried = arrays.fill_nulls(arrays.take(rows.cells[name], np.maximum(above, 0), above >= 0))
        # A row of zeros is no deal, but its date or session holds for the rows below.
        own = arrays.choose(is_start, arrays.repeated("", len(rows)), rows.cells[name])
        rows = rows.with_cells(**{table.cell_name(player, CARRIED): carried, name: own})
        player.columns[CARRIED] = player.columns["result"]
        column = list(results).index(table.sum_of(player))
        standing[:, column] = np.where(last >= 0, amounts[last, column], 0)
    for row in np.flatnonzero(is_total):
        section.reading.mark(file, [rows.lines[row]], "total", "it repeats the totals so far")
        if amounts[row].any() and (amounts[row] != standing[row]).any():
            cause = "this row of totals differs from the running totals above it"
            fix = "they count, so mend whichever is wrong"
            section.warn(rows.lines[row], cause, fix, "total-differs")
    table.rows, table.is_filled = rows, table.is_filled & ~is_start
    table.question_a_column_too_many(counts)
    yield table.as_seat_rows(counts)


def question(table: wide.WideRows, amounts: Array, is_total: Mask) -> None:
    """Raise a doubt if the rows of a score sheet look like running totals."""
    deals = np.flatnonzero(amounts.any(axis=1) & ~is_total)
    if len(deals) < 2:
        return
    closing = [row for row in np.flatnonzero(is_total) if row > deals[-1]]
    if is_total[deals[-2] : deals[-1]].any():
        closing = []  # It may be the subtotal of the last deal alone.
    is_numbered = table.rows.match(r"^\d", "deal")
    last, before = amounts[deals[-1]], amounts[deals[-2]]
    if is_numbered[deals[-2]] and not is_numbered[deals[-1]]:
        closing, deals = [deals[-1]], deals[:-1]
    rows = amounts[deals]
    is_start = table.rows.match(r"^(0+|start\w*)\s*$", "deal") & table.is_filled
    starts_from_zero = is_start[: deals[0]].any() and change_ratio(rows) < 1
    if any(
        (amounts[row] == rows[-1]).all() and (rows.sum(axis=0) != rows[-1]).any() for row in closing
    ):
        sign = "the closing row repeats the last"
    elif starts_from_zero:
        sign = "the rows start from zero"
    elif change_little(rows):
        sign = "the rows change far less than their size"
    elif (last == before).all() and _is_no_chance(rows):
        sign = "the closing row repeats the last"
    else:
        return
    best = int(np.argmax(np.abs(rows.sum(axis=0) - rows[-1])))
    name = [player.name for player in table.players if "result" in player.columns][best]
    added, last_total = (amount_text(each, True) for each in (rows[:, best].sum(), rows[-1, best]))
    cause = f"{sign}, as running totals do: {name} has {last_total} if they are, and else {added}"
    fix = f"pass --shape {NAME}, or --shape scores to add the rows up"
    table.section.warn(table.section.layout.line, cause, fix, "running-totals")


def _is_no_chance(rows: Array) -> bool:
    """Whether the last two rows are too unlikely to be equal by chance."""
    earlier = rows[:-1]
    all_differ = len(np.unique(earlier, axis=0)) == len(earlier)
    return (
        all_differ
        and len(rows) >= 3
        and len(np.unique(np.abs(rows[-1]))) >= 3
        and change_ratio(rows) < 1.2
    )
