"""Tells whether a text is a table or a notebook. Both may be full of commas."""

import re
from collections.abc import Iterator, Mapping
from itertools import islice

from scorepad.parsers import readers
from scorepad.parsers.deals.vocabulary import is_notebook_line, key_of
from scorepad.parsers.formats import delimited
from scorepad.parsers.formats.delimited import Parting
from scorepad.parsers.formats.table import HEADER_ROWS, SAMPLE_ROWS
from scorepad.parsers.formats.text import TextFile
from scorepad.parsers.options import Reading
from scorepad.schemas.errors import UnreadableFile
from scorepad.schemas.names import keyword


def find_table(
    reading: Reading, file: int, text: TextFile, constants: Mapping[str, str]
) -> "readers.tables.FoundTable | None":
    """The table that a text is, if any. `constants` are the columns that its folders give."""
    shape, header_row = reading.options.shape, reading.options.header_row
    lines = list(islice(text.lines(), (header_row or HEADER_ROWS) + SAMPLE_ROWS + 10))
    separators = delimited.likely_separators([line for line in lines if _may_be_a_row(line)])
    if not (separators or shape or header_row):
        return None
    if not any(_is_a_grid(lines, separator) for separator in separators):
        if readers.chat.is_chat(text.start().splitlines()):
            return None
        if not header_row and readers.written.outweighs_a_table(lines):
            return None
    ways = list(_partings(reading, text, lines, separators, constants))
    if ways and (
        found := readers.tables.under_fullest_header(reading, file, ways, bool(constants))
    ):
        return found
    is_a_notebook = any(map(is_notebook_line, lines)) and all(way.in_notebook for way in ways)
    if (shape or header_row) and any(lines) and not is_a_notebook:
        raise _no_such_header(text.file, shape, header_row)
    return None


def _is_a_comment(line: str) -> bool:
    """`#,Ann,Bob` and `#1,3,-3` are none."""
    return bool(re.match(r"# *[^\W\d]", line))


def _may_be_a_row(line: str) -> bool:
    """The commas of comments and settings alone make no table."""
    head, colon, _ = line.partition(":")
    is_a_setting = colon and (key_of(head) or keyword(head) in ("players", "allow"))
    return not (is_a_setting or _is_a_comment(line))


def _is_a_grid(lines: list[str], separator: str) -> bool:
    """As a program writes one: plain titles, and rows as wide, each with a number in a cell."""
    titles, *rows = (line.split(separator) for line in lines)
    is_tight = not any(f"{separator} " in line for line in lines)
    are_even = all(len(row) == len(titles) and any(map(str.isdigit, row)) for row in rows)
    return len(titles) > 2 and all(map(str.isidentifier, titles)) and is_tight and are_even


def _partings(
    reading: Reading,
    text: TextFile,
    lines: list[str],
    separators: list[str],
    constants: Mapping[str, str],
) -> Iterator[Parting]:
    """Among a notebook's lines, a table must have its header on the first."""
    for separator in separators:
        if not (head := delimited.first_rows(lines, separator)):
            continue
        # A line inside a quoted cell is no notebook's.
        in_notebook = any(is_notebook_line(lines[row.line - 1]) for row in head)
        is_no_header = (
            len(head[0].cells) < 2 or is_notebook_line(lines[0]) or _is_a_comment(lines[0])
        )
        if not (in_notebook and is_no_header):
            table = delimited.delimited_table(reading, text, separator, head)
            yield Parting(separator, table.with_constants(constants), in_notebook)


def _no_such_header(file: str, shape: str | None, line: int | None) -> UnreadableFile:
    where = f"line {line} is no header" if line else "no row is a header"
    cause = f"{where} of a table of the shape {shape}" if shape else f"{where} of a table of deals"
    fix = "check --shape and --header-row, or name its columns with --column"
    return UnreadableFile(file, cause, fix)
