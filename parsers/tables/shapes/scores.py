"""A score sheet: a row for each deal or night, with each player's result in a column."""

from collections.abc import Iterator

import numpy as np
import pyarrow.compute as pc

from scorepad.parsers.tables.layout import Header, Layout
from scorepad.parsers.tables.rows import Rows
from scorepad.parsers.tables.section import Section
from scorepad.parsers.tables.shapes import running_totals, wide
from scorepad.schemas import arrays
from scorepad.schemas.arrays import Array, Mask
from scorepad.schemas.errors import InvalidValue, quoted

NAME = "scores"
_ADDS_UP = InvalidValue(
    "this row is the sum of those above",
    "call it Total, or pass --totals labelled if it is a deal",
)


def identify(header: Header) -> Layout | None:
    layout = wide.identify(header, NAME)
    return (
        layout if layout and (header.shape_chosen or not wide.has_hands(layout, header)) else None
    )


def read(section: Section) -> Iterator[Rows]:
    table = wide.WideRows(section)
    is_total, results = table.labelled_totals(), list(table.results().values())
    table.check_totals(is_total)
    if results:
        amounts = np.column_stack(results)
        if not section.reading.options.shape:
            running_totals.warn_if_likely(table, amounts, is_total)
        if not section.reading.options.labelled_totals:
            is_total |= _take_unlabelled_totals(table, amounts, is_total)
    _warn_of_rows_below_the_totals(table, is_total)
    table.warn_of_a_column_too_many(~is_total)
    yield table.as_seat_rows(~is_total)


def _warn_of_rows_below_the_totals(table: wide.WideRows, is_total: Mask) -> None:
    """Below numbered deals and their totals, a row such as "In dollars" is hardly a deal."""
    rows = table.rows
    numbered = np.flatnonzero(rows.match(r"^\D{0,6}\d+$", "deal") & ~is_total)
    below = np.arange(len(rows)) > (numbered[-1] if len(numbered) else len(rows))
    doubtful = (np.cumsum(is_total & below) > 0) & ~is_total & table.is_filled & ~rows.spoiled
    for row in np.flatnonzero(doubtful & rows.filled("deal")).tolist():
        label = quoted(rows.cells["deal"][row].as_py())
        cause = f"the row {label} stands below the totals, and was counted as a deal"
        table.section.warn(rows.lines[row], cause, "if it is none, take it out or call it Total")


def _take_unlabelled_totals(table: wide.WideRows, amounts: Array, is_total: Mask) -> Mask:
    """Among labelled deals, a row with no label that adds them up is their total.

    Any other row that adds them up may be a deal or a total, and is refused.
    """
    rows, section = table.rows, table.section
    timed = rows.filled("time")
    for index in table.unread:
        timed |= arrays.matches(table.chunk.columns[index], r"\d:\d\d")
    adds_up = _adding_up(rows, amounts, is_total | timed, is_total)
    unlabelled = adds_up & ~rows.filled("deal") if "deal" in rows.cells else np.zeros_like(adds_up)
    for line in rows.lines[unlabelled]:
        section.reading.mark(section.of_table.file, [line], "total", "it adds up the rows above")
        section.guess("a row with no label that adds up the others is a total", "--totals labelled")
    table.rows = rows.with_errors(
        dict.fromkeys(np.flatnonzero(adds_up & ~unlabelled).tolist(), _ADDS_UP)
    )
    return unlabelled


def _adding_up(rows: Rows, amounts: Array, passed_over: Mask, is_total: Mask) -> Mask:
    """The rows that add up two or more deals above them, and that nothing marks as a deal.

    A date marks a deal, and so does a label like the one above. Where rows have no labels, only
    the last of a block is in doubt: elsewhere a deal often equals the sum so far by chance.
    """
    filled, opens = np.count_nonzero(amounts, axis=1) > 0, rows.filled("date", "session")
    is_above_a_gap = np.diff(rows.lines, append=rows.lines[-1]) != 1
    in_doubt = np.append(opens | ~filled, True)[1:] | is_above_a_gap
    if "deal" in rows.cells:
        patterns = pc.replace_substring_regex(rows.cells["deal"], r"\d+", "0")
        in_doubt = arrays.changes(patterns) & ~arrays.matches(patterns, "^0")
    elif "session" in rows.cells:
        in_doubt |= opens
    in_doubt &= ~rows.match(r"\d", "date") | rows.filled("deal")
    in_doubt &= filled & ~passed_over

    found = np.zeros(len(amounts), bool)
    # Three sums are kept: of all the deals so far, of those since the last totals, and of those
    # in this session.
    since_totals, of_session = 1, 2
    sums, deals = np.zeros((3, amounts.shape[1]), np.int64), np.zeros(3, int)
    for row in range(np.flatnonzero(in_doubt).max(initial=-1) + 1):
        found[row] = in_doubt[row] and ((sums == amounts[row]).all(axis=1) & (deals > 1)).any()
        if found[row] or is_total[row]:
            sums[since_totals], deals[since_totals] = 0, 0
        elif filled[row]:
            if opens[row]:
                sums[of_session], deals[of_session] = 0, 0
            sums += amounts[row]
            deals += 1
    return found
