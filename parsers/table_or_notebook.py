"""Tells whether a text is a table or a notebook. Both may be full of commas."""

import re
from collections.abc import Mapping
from itertools import islice
from typing import TYPE_CHECKING

from scorepad.parsers import readers
from scorepad.parsers.deals.vocabulary import is_notebook_line, key_of
from scorepad.parsers.formats import delimited
from scorepad.parsers.formats.table import HEADER_ROWS, SAMPLE_ROWS
from scorepad.parsers.formats.text import TextFile
from scorepad.parsers.options import Reading
from scorepad.schemas.errors import UnreadableFile
from scorepad.schemas.names import keyword

if TYPE_CHECKING:
    from scorepad.parsers.tables.section import Section


def find_table(
    reading: Reading, file: int, text: TextFile, constants: Mapping[str, str]
) -> "Section | None":
    """The table under the separator that gives the fullest header, if the text is no notebook."""
    shape, header_row = reading.options.shape, reading.options.header_row
    lines = list(islice(text.lines(), (header_row or HEADER_ROWS) + SAMPLE_ROWS + 10))
    separators = delimited.likely_separators(lines)
    row_chosen = bool(header_row)
    if not (separators or shape or row_chosen) or _is_prose(text, lines, separators, row_chosen):
        return None
    fitting, refusals = {}, []
    may_be_a_table = not any(map(is_notebook_line, lines))
    for separator in separators:
        head = delimited.first_rows(lines, separator)
        # A line inside a quoted cell is no notebook's, and nor is any below a table's first line.
        in_notebook = any(is_notebook_line(lines[row.line - 1]) for row in head)
        is_no_row = is_notebook_line(lines[0]) or _is_a_comment(lines[0])
        if not head or (in_notebook and (is_no_row or separator not in lines[0])):
            continue
        may_be_a_table |= not in_notebook
        table = delimited.delimited_table(reading, text, separator, head).with_constants(constants)
        try:
            only_first = in_notebook or bool(constants)
            found = readers.tables.first_section(reading, file, table, only_first)
        except UnreadableFile as error:
            refusals += [] if in_notebook else [error]
            continue
        if found and (found.layout.row_per_player or not in_notebook):
            fitting[separator] = found
    if fitting:
        best = reading.amounts.separator = max(fitting, key=lambda s: fitting[s].layout.fullness)
        reading.accounts[file].format = f"CSV, parted by {delimited.SEPARATORS[best]}"
        return fitting[best]
    if refusals:
        raise refusals[0]
    if may_be_a_table and any(lines) and (shape or header_row):
        raise _no_such_header(text.file, shape, header_row)
    return None


def _is_prose(text: TextFile, lines: list[str], separators: list[str], row_chosen: bool) -> bool:
    """Whether it is a chat, or results such as `Ann +12, Bob -7`, or comments and settings."""
    if any(_is_a_grid(lines, separator) for separator in separators):
        return False
    parted = [line for line in lines if any(separator in line for separator in separators)]
    others = [line for line in parted if not _is_a_comment(line)]
    if others != parted and all(map(_is_a_setting, others)):
        return True
    is_chat = readers.chat.is_chat(text.start().splitlines())
    return is_chat or (not row_chosen and readers.recognition.outweighs_a_table(lines))


def _is_a_comment(line: str) -> bool:
    """`#,Ann,Bob` and `#1,3,-3` are none."""
    return bool(re.match(r"# *[^\W\d]", line))


def _is_a_setting(line: str) -> bool:
    head, colon, _ = line.partition(":")
    return bool(colon and (key_of(head) or keyword(head) in ("players", "allow")))


def _is_a_grid(lines: list[str], separator: str) -> bool:
    """As a program writes one: plain titles, and rows as wide, each with a number in a cell."""
    titles, *rows = (line.split(separator) for line in lines)
    is_tight = not any(f"{separator} " in line for line in lines)
    are_even = all(len(row) == len(titles) and any(map(str.isdigit, row)) for row in rows)
    return len(titles) > 2 and all(map(str.isidentifier, titles)) and is_tight and are_even


def _no_such_header(file: str, shape: str | None, line: int | None) -> UnreadableFile:
    where = f"line {line} is no header" if line else "no row is a header"
    cause = f"{where} of a table of the shape {shape}" if shape else f"{where} of a table of deals"
    fix = "check --shape and --header-row, or name its columns with --column"
    return UnreadableFile(file, cause, fix)
