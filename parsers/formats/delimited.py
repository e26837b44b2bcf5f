"""CSV and its kin. Arrow's reader takes a long and regular block, and Python's takes any other."""

import csv
import re
from collections import deque
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from io import BytesIO

import numpy as np
import pyarrow as pa
import pyarrow.csv as arrow_csv

from scorepad.parsers.formats.table import Chunk, Row, Table
from scorepad.parsers.formats.text import TextFile
from scorepad.parsers.options import Reading
from scorepad.schemas import limits
from scorepad.schemas.errors import UnreadableFile, counted, quoted
from scorepad.schemas.problems import Problem

SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars"}
_FIGURES = re.compile(r"(?=.*\d)[\W\d]+|(?:\W{0,3}(?:10|[2-9TJQKA?])[hdcs]?){3,}\W{0,3}")
_LONGEST_USUAL_ROW = 256
_SMALL_BLOCK = 1 << 16
_TINY_BLOCK = 1 << 12
"""Python's reader is done with so many bytes before Arrow's has started its thread."""


def likely_separators(lines: list[str]) -> list[str]:
    """The one that a `sep=` line states, or else each that the first lines have."""
    stated = re.fullmatch(r'"?sep=(.)"?[,;\t]*', lines[0], re.I) if lines else None
    if stated and stated[1] in SEPARATORS:
        return [stated[1]]
    text = "".join(lines)
    return [each for each in SEPARATORS if each in text]


def first_rows(lines: list[str], separator: str) -> list[Row]:
    """The rows of a file's first lines. The last may be cut short."""
    rows: list[Row] = []
    with suppress(csv.Error):
        rows += _rows((f"{line}\n" for line in lines), separator, 1)
    return rows


def _rows(lines: Iterable[str], separator: str, first_line: int) -> Iterator[Row]:
    reader, line = csv.reader(lines, delimiter=separator, skipinitialspace=True), first_line
    for cells in reader:
        yield Row(line, cells)
        line = first_line + reader.line_num


def delimited_table(reading: Reading, text: TextFile, separator: str, head: list[Row]) -> Table:
    """`head` is what `first_rows` gave."""
    row_bytes = sum(len(separator.join(row.cells)) for row in head) // len(head) + 2

    def body(after: int, as_dates: Collection[int]) -> Iterator[Chunk]:
        above = head[after - 1]
        first_line = above.line + 1 + sum(cell.count("\n") for cell in above.cells)
        blocks = text.blocks(reading.options.batch_rows * min(row_bytes, _LONGEST_USUAL_ROW))
        blocks = _from_line(blocks, first_line)
        return map(_BlockReader(reading, text, separator, blocks, first_line).chunk, blocks)

    return Table(text.file, head, body, from_spreadsheet=True)


def _from_line(blocks: Iterator[bytes], line: int) -> Iterator[bytes]:
    for block in blocks:
        *skipped, rest = block.split(b"\n", line - 1)
        line -= len(skipped)
        if rest:
            yield rest


@dataclass
class _BlockReader:
    reading: Reading
    text: TextFile
    separator: str
    blocks: Iterator[bytes]
    """Those that are still to come."""
    line: int
    """The first line that is in no row yet."""

    def chunk(self, block: bytes) -> Chunk:
        """One odd row, such as a note, sends only a small part of its block the slow way.

        A block with quotation marks is not cut, as a cell may run over several lines.
        """
        if len(block) > _TINY_BLOCK and (regular := self._regular(block)):
            return regular
        if len(block) <= _SMALL_BLOCK or b'"' in block:
            return self._any(block)
        stream = BytesIO(block)
        parts = iter(lambda: stream.read(_SMALL_BLOCK) + stream.readline(), b"")
        return Chunk.concat([self._regular(part) or self._any(part) for part in parts])

    def _regular(self, block: bytes) -> Chunk | None:
        """The block's rows, if each line is one row and all are as wide."""
        separator, has_quotes = self.separator, b'"' in block
        first = block[: block.index(b"\n")].decode(errors="replace")
        width = len(next(csv.reader([first], delimiter=separator)))
        if not 0 < width <= limits.COLUMNS or block.startswith(b"\xef\xbb\xbf"):
            return None
        if has_quotes and (block.count(b'"') % 2 or f'{separator} "'.encode() in block):
            return None
        names = [str(index) for index in range(width)]
        edges = pa.py_buffer(np.array([0, len(block)], np.int64))
        try:
            # Arrow checks that one long text is UTF-8 far faster than that each of its cells is.
            pa.LargeStringArray.from_buffers(1, edges, pa.py_buffer(block)).validate(full=True)
            table = arrow_csv.read_csv(
                pa.py_buffer(block),
                arrow_csv.ReadOptions(
                    use_threads=False, block_size=len(block) + 1, column_names=names
                ),
                arrow_csv.ParseOptions(
                    delimiter=separator, quote_char=has_quotes and '"', ignore_empty_lines=False
                ),
                arrow_csv.ConvertOptions(
                    check_utf8=False, column_types=dict.fromkeys(names, pa.string())
                ),
            )
        except pa.ArrowInvalid:
            return None
        # Arrow takes the end of a block for a closing quotation mark.
        ends_in_quotes = table.columns[-1][-1].as_py().endswith("\n")
        if has_quotes and (len(table) != block.count(b"\n") or ends_in_quotes):
            return None
        columns = [column.chunk(0) for column in table.columns]
        self.line += len(table)
        return Chunk(columns, np.arange(self.line - len(table), self.line, dtype=np.int32))

    def _any(self, block: bytes) -> Chunk:
        """The block's rows. Where its last one goes on in the next block, that is read too."""
        waiting = deque(self._lines(block, self.line))
        of_row: list[str] = []

        def lines() -> Iterator[str]:
            while waiting or of_row:
                if not waiting:
                    if not (more := next(self.blocks, None)):
                        raise csv.Error("the file ends inside quotation marks")
                    waiting.extend(self._lines(more, self.line + len(of_row)))
                of_row.append(waiting.popleft())
                yield of_row[-1]

        rows = []
        try:
            for row in _rows(lines(), self.separator, self.line):
                if len(of_row) > 1:
                    self._check_long_row(row, of_row)
                self.line += len(of_row)
                of_row.clear()
                rows.append(row)
        except csv.Error:
            cause, fix = "a quotation mark is never closed", "close it, or take it out"
            raise UnreadableFile(self.text.file, cause, fix, self.line) from None
        return Chunk.of_rows(self.text.file, rows)

    def _lines(self, block: bytes, first_line: int) -> list[str]:
        return [f"{line}\n" for line in self.text.decode(block, first_line).split("\n")[:-1]]

    def _check_long_row(self, row: Row, lines: list[str]) -> None:
        """Two stray quotation marks also make a row of several lines, and swallow those between."""
        list(csv.reader(lines, delimiter=self.separator, skipinitialspace=True, strict=True))
        inner = [line for cell in row.cells for line in _lines_within(cell)]
        if f"{self.separator} " not in re.sub('"[^"]*"', "", "".join(lines)):
            # A sentence has a blank after each comma, as this table's rows have not.
            inner = [line for line in inner if re.search(rf"[{self.separator}](?! )", line)]
        parted = (line.split(self.separator) for line in inner)
        swallowed = [cells for cells in parted if _is_like_a_row(cells, row.cells)]
        if swallowed:
            last, shown = row.line + len(lines) - 1, quoted(self.separator.join(swallowed[0]))
            cause = (
                f"a quoted cell runs on to line {last}, and holds what looks like "
                f"{counted(len(swallowed), 'row')}, such as {shown}"
            )
            fix = "if rows were meant, take the quotation marks out"
            problem = Problem("warning", self.text.file, row.line, cause, fix, "swallowed-rows")
            self.reading.problems.append(problem)


def _figures(cells: Sequence[str]) -> set[int]:
    """The places of the cells that are amounts, dates or cards, and no words."""
    return {index for index, cell in enumerate(cells) if _FIGURES.fullmatch(cell.strip())}


def _lines_within(cell: str) -> list[str]:
    """Where the cell has swallowed rows, its last line and its first make one of them together."""
    first, *others = cell.split("\n")
    return [*others[:-1], f"{others[-1]} {first}"] if others else []


def _is_like_a_row(cells: list[str], model: Sequence[str]) -> bool:
    """A row has figures in two cells, or where the model has them.

    A payment's row has none, but has empty cells.
    """
    width = len(model)
    if len(cells) < max(min(width - 1, 3), 2):
        return False
    own, is_full = _figures(cells), len(cells) >= width - 1
    is_sparse = "" in cells[:-1] and any(map(str.isdigit, "".join(cells)))
    return len(own) > 1 or (is_full and (is_sparse or bool(own & _figures(model))))
