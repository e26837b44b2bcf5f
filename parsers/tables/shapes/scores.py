"""A score sheet: a row for each deal or night, with each player's result in a column."""

from collections.abc import Iterator

import numpy as np

from scorepad.parsers.formats.table import SAMPLE_ROWS
from scorepad.parsers.tables.doubts.results import question_results
from scorepad.parsers.tables.layout import Header, Layout
from scorepad.parsers.tables.refusals import only_places, without_results
from scorepad.parsers.tables.rows import Rows
from scorepad.parsers.tables.section import Section
from scorepad.parsers.tables.shapes import running_totals, wide
from scorepad.schemas.arrays import Array

NAME = "scores"


def identify(header: Header) -> Layout | None:
    layout = wide.identify(header, NAME)
    return (
        layout if layout and (header.shape_chosen or not wide.has_hands(layout, header)) else None
    )


def read(section: Section) -> Iterator[Rows]:
    table = wide.WideRows(section)
    is_total, results = table.labelled_totals(), list(table.results().values())
    if results:
        amounts = np.column_stack(results)
        if not section.reading.options.shape:
            _refuse_what_is_no_result(table, amounts[~is_total])
            running_totals.question(table, amounts, is_total)
        unlabelled = question_results(section, table.side_by_side(amounts, is_total))
        if unlabelled.any():
            section.guess("a row with no label that adds up others is a total", "--totals labelled")
        is_total = is_total | unlabelled
    table.tally(is_total)
    table.question_a_column_too_many(~is_total)
    table.question_columns_of_totals(~is_total)
    yield table.as_seat_rows(~is_total)


def _refuse_what_is_no_result(table: wide.WideRows, amounts: Array) -> None:
    """Where no row sums to zero, the columns may hold places, or one player's figures."""
    section, played = table.section, amounts[amounts.any(axis=1)]
    if section.may_be_unbalanced or len(played) < 2 or not played.sum(axis=1).all():
        return
    file, header = section.of_table.table.file, section.layout.header
    rows = table.chunk.part(np.s_[:SAMPLE_ROWS]).rows()
    places = (sorted(filter(None, row)) for row in played.tolist())
    if all(row[1:] and row == [100 * n for n in range(1, len(row) + 1)] for row in places):
        raise only_places(file, "each row has 1, 2 and so on under the names")
    if refusal := without_results(file, header, [row.cells for row in rows]):
        raise refusal
