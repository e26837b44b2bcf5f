"""A score sheet: a row for each deal or night, with each player's result in a column."""

from collections.abc import Iterator

import numpy as np

from scorepad.parsers.formats.table import SAMPLE_ROWS
from scorepad.parsers.tables.columns import is_row_total
from scorepad.parsers.tables.doubts.results import Results, question_results
from scorepad.parsers.tables.doubts.unread_text import players_named
from scorepad.parsers.tables.layout import Header
from scorepad.parsers.tables.refusals import only_places, without_results
from scorepad.parsers.tables.rows import Rows
from scorepad.parsers.tables.section import Section
from scorepad.parsers.tables.shapes import deal_rows, running_totals
from scorepad.parsers.tables.shapes.deal_rows import DealRows
from scorepad.schemas.arrays import Array, Mask, Words
from scorepad.schemas.errors import quoted
from scorepad.schemas.money import NO_AMOUNT, amount_text
from scorepad.schemas.names import player_key
from scorepad.schemas.rules import WHOLE_POINT

identify = deal_rows.identify


def read(section: Section) -> Iterator[Rows]:
    table = DealRows(section)
    is_total = table.labelled_totals()
    if table.names:
        if not section.reading.options.shape:
            _refuse_what_is_no_result(table, table.amounts[~is_total])
            running_totals.question(table, is_total)
        players = Words(np.arange(len(table.names)), table.names)
        remarks = [table.chunk.columns[index] for index in section.unread]
        results = Results.of_grid(table.rows, remarks, is_total, players, table.amounts)
        if (unlabelled := question_results(section, results)).any():
            section.guess("a row with no label that adds up others is a total", "--totals labelled")
        is_total = is_total | unlabelled
    table.tally(is_total)
    table.question_a_column_too_many(~is_total)
    _question_columns_of_totals(table, ~is_total)
    yield table.as_seat_rows(~is_total)


def _refuse_what_is_no_result(table: DealRows, amounts: Array) -> None:
    """Where no row sums to zero, the columns may hold places, or one player's figures."""
    section, played = table.section, amounts[amounts.any(axis=1)]
    if section.may_be_unbalanced or len(played) < 2 or not played.sum(axis=1).all():
        return
    places = (sorted(filter(None, row)) for row in played.tolist())
    if all(row[1:] and row == [100 * n for n in range(1, len(row) + 1)] for row in places):
        raise only_places(section.table.file, "each row has 1, 2 and so on under the names")
    body = [row.cells for row in table.chunk.select(np.s_[:SAMPLE_ROWS]).rows()]
    if refusal := without_results(Header(section.table.file, section.layout.header, body)):
        raise refusal


def _question_columns_of_totals(table: DealRows, counts: Mask) -> None:
    """A column such as `Ann total` must go on from its last cell, or begin anew at a night."""
    section, layout = table.section, table.section.layout
    results = dict(zip(map(player_key, table.names), table.amounts.T, strict=True))
    for index in section.unread:
        title = layout.title(index)
        named = players_named(title.replace("_", " "), table.players) if is_row_total(title) else ()
        if len(named) != 1 or (own := results.get(min(named))) is None:
            continue
        written = section.amounts(table.chunk.columns[index], NO_AMOUNT)
        rows = np.flatnonzero(counts & (written != NO_AMOUNT))
        written, so_far = written[rows], np.cumsum(own * counts)[rows]
        expected = np.append(0, written[:-1]) + np.diff(so_far, prepend=0)
        off = np.flatnonzero((written != expected) & (written != own[rows]))
        if len(off) and (written * WHOLE_POINT != so_far * layout.stake).any():
            given, right = amount_text(written[off[0]]), amount_text(expected[off[0]])
            cause = f"the column {quoted(title)} gives {given}, and the results {right}"
            fix = "the results count, so mend whichever is wrong"
            section.warn(table.rows.lines[rows[off[0]]], cause, fix, "total-differs")
