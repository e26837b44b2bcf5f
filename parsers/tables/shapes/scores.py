"""A score sheet: a row for each deal or night, with each player's result in a column."""

from collections.abc import Iterator

import numpy as np

from scorepad.parsers.tables.layout import Header, Layout
from scorepad.parsers.tables.odd_results import question_results
from scorepad.parsers.tables.rows import Rows
from scorepad.parsers.tables.section import Section
from scorepad.parsers.tables.shapes import running_totals, wide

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
            running_totals.question(table, amounts, is_total)
        unlabelled = question_results(section, table.side_by_side(amounts, is_total))
        if unlabelled.any():
            section.guess("a row with no label that adds up others is a total", "--totals labelled")
        is_total = is_total | unlabelled
    table.tally(is_total)
    table.question_a_column_too_many(~is_total)
    table.question_columns_of_totals(~is_total)
    yield table.as_seat_rows(~is_total)
