"""Tells whether a text that is not known to be a notebook holds written results."""

import re
from collections.abc import Iterable

from scorepad.parsers.deals.vocabulary import is_hand
from scorepad.parsers.notebook import lines
from scorepad.parsers.notebook.written import (
    as_heading,
    block_of,
    is_cell,
    only_a_date,
    read_debt,
    read_line,
    row_of_amounts,
    value_of,
)


def tells_of_a_gain(line: str) -> bool:
    """Whether a line is surely someone's note of a result or a cash game, as `Ann +12` is."""
    may_be_one = re.search(r"\+|\b(up|won|out)\b", line, re.I)
    found = read_line(line.strip(), lambda name: False) if may_be_one else None
    entries = found.entries if found else []
    return any(each.is_cash or (each.sign and value_of(each.amount) > 0) for each in entries)


def outweighs_a_table(texts: Iterable[str]) -> bool:
    """Whether as many lines are written results as have a cell with only an amount in it.

    `Ann +12, Bob -7` has a comma, and so has `Ann +12,50`, but neither is a table's row.
    """
    results = rows = 0
    for line in filter(None, map(str.strip, texts)):
        has_cells = re.search(r"\t|[^\W\d]\"?\s*[,;|]\s*\"?\W{0,2}\d|\d,\d+,\W?\d", line)
        found = None if has_cells else read_line(line, lambda name: False)
        if not found and lines.is_name_then_cards(line.partition(", ")[0], lambda name: False):
            results += ", " in line and not re.search(r"[;\t]|,\S", line)
        elif found:
            results += found.shows_money
        elif "\t" not in line and (cells := row_of_amounts(line)):
            results += all(map(is_cell, cells))
        elif not only_a_date(line) and len(cells := re.split("[,;\t|]", line)) > 1:
            rows += any(is_cell(cell.strip(' "')) or is_hand(cell, False) for cell in cells)
        results += bool(block_of(as_heading(line)) or (not has_cells and read_debt(line)))
        if rows > results + 5:
            break
    return results >= max(rows, 1)
