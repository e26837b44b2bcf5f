"""Rows of totals. They may sum to zero like any deal, and must never count as one."""

from collections.abc import Mapping, Sequence

import numpy as np
import pyarrow as pa

from scorepad.parsers.tables.rows import Rows
from scorepad.parsers.tables.section import Section
from scorepad.parsers.tables.tally import Sum
from scorepad.schemas import arrays
from scorepad.schemas.arrays import Array, Mask
from scorepad.schemas.money import amount_text

_AVERAGE = "average|avg|mean"
_WORDS = f"sum|summe|gesamt|totale|итого|всего|合計|合计|balance|net|overall|{_AVERAGE}"
SAYS_TOTAL = rf"\b(sub)?totals?\b|^({_WORDS})s?:?\s*$"
"""For a column in which such a word can mean nothing else, as that of dates or labels."""
ENDS_IN_TOTAL = r"(^|[ -])(sub)?totals?:?\s*$"
"""For a column of names of sessions, of which one may be Total Chaos."""
_KIND = "(grand|sub|season|running|final|night|session|net|overall|year)"
_OF_WHAT = "(balances?|scores?|results?|net|so far|to date|(for|after) .{1,30})"
IS_TOTAL = (
    rf"^\s*(({_KIND} ?-? ?)?totals?( {_OF_WHAT})?|sum|summe|gesamt|totale"
    r"|итого|всего|合計|合计):?\s*$"
)
"""For a column of free text, in which "Total wipeout" is a remark."""
IS_AVERAGE = f"^({_AVERAGE})"


def labelled_totals(rows: Rows, free_text: Sequence[pa.Array]) -> Mask:
    """The rows that call themselves totals. `free_text` holds the columns that are not read."""
    found = rows.match(ENDS_IN_TOTAL, "session", "table")
    for column in free_text:
        found |= arrays.matches(column, IS_TOTAL)
    # A numbered deal may be in a session of such a name, or have such a remark.
    found &= ~rows.match(r"\d", "deal")
    return (found | rows.match(SAYS_TOTAL, "date", "deal", "seat", "game")) & ~rows.filled("paid")


def check_total(
    section: Section,
    line: int,
    written: Mapping[Sum, int],
    names: Mapping[Sum, str],
    is_average: bool,
) -> None:
    """Give a row of totals its role, with a warning unless the rows above bear it out."""
    tally, file = section.of_table.tally, section.of_table.file
    difference = tally.first_difference(written)
    if not difference or not any(written.values()) or (is_average and tally.are_averages(written)):
        section.reading.mark(file, [line], "total", "the rows above bear it out")
        return
    key, expected = difference
    amounts = f"{amount_text(written[key])}, and the rows above {amount_text(expected)}"
    cause = f"the totals row gives {names[key]} {amounts}"
    section.reading.mark(file, [line], "total", cause)
    section.warn(line, cause, "it is not counted and they are: check them")


def stretches(is_total: Mask) -> list[tuple[slice, int | None]]:
    """Each run of other rows, which may be empty, with the row of totals that follows it."""
    totals = np.flatnonzero(is_total).tolist()
    starts = [0, *(row + 1 for row in totals)]
    return [(slice(start, end), end) for start, end in zip(starts, [*totals, None], strict=True)]


def check_by_column(
    section: Section,
    rows: Rows,
    amounts: Mapping[Sum, Array],
    names: Mapping[Sum, str],
    is_total: Mask,
    is_average: Mask,
) -> None:
    """Check each row of totals against the columns above it. `names` are for the warnings."""
    for others, total in stretches(is_total):
        if len(rows.lines[others]):
            sums = {key: int(column[others].sum()) for key, column in amounts.items()}
            cells = {key: int(np.count_nonzero(column[others])) for key, column in amounts.items()}
            section.of_table.tally.add(sums, cells)
        if total is not None:
            written = {key: int(column[total]) for key, column in amounts.items()}
            check_total(section, rows.lines[total], written, names, is_average[total])
