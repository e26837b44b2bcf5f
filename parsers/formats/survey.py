"""What the reading library does not tell of a workbook: where its cells are, and what ails them.

The library reads an error, or a formula whose value was never saved, as a blank. In a score sheet
that would mean "sat out". A stray cell far from the table would cost it too much memory.
"""

import io
import posixpath
import re
import zipfile
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Set
from dataclasses import dataclass, field
from enum import Enum
from itertools import accumulate, pairwise, product
from string import ascii_uppercase
from typing import IO
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from scorepad.parsers.formats import format_of
from scorepad.parsers.formats.archives import check_unpacked_size
from scorepad.parsers.formats.table import HEADER_ROWS

_ODS_CONTENT = "content.xml"
_TRUE = ("1", "true")
_FEW_CELLS = 20_000
LONGEST_GAP = HEADER_ROWS
"""So many empty rows in a row are kept, which is as far as a reader looks ahead."""
_XLSX_PLACE = re.compile(rb"""(<(?:\w+:)?(?:c|row)\s(?:[^<>]*?\s)?r=["'])([A-Z]*)(\d+)""")
_XLSX_EXTENT = re.compile(rb"<(?:\w+:)?dimension\s[^<>]*/>")
_ODS_EMPTY_ROWS = re.compile(
    rb'(<table:table-row\s[^<>]*number-rows-repeated=")(\d{3,})'
    rb"(?=[^<>]*(?:/>|>(?:\s|<table:table-cell(?![^<>]*(?:value|formula))[^<>]*/>)*</table:))"
)


class CellKind(Enum):
    ERROR = "error"
    UNSAVED = "formula with no saved value"
    PLAIN = "plain"
    FORMULA = "formula"
    ZERO = "formula that was saved as 0"
    ZERO_TOTAL = "sum of its own column that was saved as 0"


_ZEROS = (CellKind.ZERO, CellKind.ZERO_TOTAL)
"""The formulas that a program may have saved for a spreadsheet to work out."""


@dataclass
class Survey:
    """Of one sheet. Rows and columns count from 1."""

    rows: set[int] = field(default_factory=set)
    columns: set[int] = field(default_factory=set)
    """Those that have a cell with something in it."""
    hidden_rows: set[int] = field(default_factory=set)
    _odd_cells: list[tuple[int, int, CellKind]] = field(default_factory=list)
    _columns_worked_out: set[int] = field(default_factory=set)

    def add(self, row: int, column: int, kind: CellKind, is_hidden: bool) -> None:
        self.rows.add(row)
        self.columns.add(column)
        if is_hidden:
            self.hidden_rows.add(row)
        if kind is CellKind.FORMULA:
            self._columns_worked_out.add(column)
        elif kind is not CellKind.PLAIN:
            self._odd_cells.append((row, column, kind))

    def places(self, kind: CellKind) -> list[tuple[int, int]]:
        """A program that gave some formulas of a column their values gave the others theirs too."""
        sound = self._columns_worked_out if kind in _ZEROS else ()
        return [(r, c) for r, c, own in self._odd_cells if own is kind and c not in sound]

    @property
    def span(self) -> int:
        return max(self.rows, default=0) * max(self.columns, default=0)

    @property
    def is_mostly_empty(self) -> bool:
        return self.span > 2 * len(self.rows) * len(self.columns) + _FEW_CELLS


def survey(file: str, stream: IO[bytes]) -> dict[int, Survey]:
    """By each sheet's place in the workbook. A small file that is huge unpacked is refused."""
    if format_of(stream) == "xls":
        sheets = _xls_sheets(stream.read())
    else:
        archive = zipfile.ZipFile(stream)
        check_unpacked_size(file, sum(entry.file_size for entry in archive.infolist()))
        is_ods = _ODS_CONTENT in archive.namelist()
        sheets = _ods_sheets(archive) if is_ods else _xlsx_sheets(archive)
    return defaultdict(Survey, enumerate(sheets))


def _local(name: str) -> str:
    """An XML name without its namespace."""
    return name.rpartition("}")[2]


def _xlsx_sheet_paths(archive: zipfile.ZipFile) -> list[str]:
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    paths = {link.get("Id"): posixpath.join("/xl", link.get("Target", "")) for link in links}
    sheets = ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet")
    ids = (next(value for key, value in each.items() if key.endswith("}id")) for each in sheets)
    return [posixpath.normpath(paths[each]).lstrip("/") for each in ids]


def _xlsx_sheets(archive: zipfile.ZipFile) -> Iterator[Survey]:
    # A spreadsheet says how it calculates. A program says nothing, or asks to have it done.
    settings = ElementTree.fromstring(archive.read("xl/workbook.xml")).find("{*}calcPr")
    was_worked_out = settings is not None and settings.get("fullCalcOnLoad") not in _TRUE
    for path in _xlsx_sheet_paths(archive):
        sheet, row = Survey(), 0
        with archive.open(path) as xml:
            for _, element in ElementTree.iterparse(xml):
                if _local(element.tag) == "row":
                    row = int(element.get("r", row + 1))
                    _add_xlsx_row(sheet, row, element, was_worked_out)
                    element.clear()
        yield sheet


def _add_xlsx_row(sheet: Survey, row: int, element: Element, was_worked_out: bool) -> None:
    column, is_hidden = 0, element.get("hidden") in _TRUE
    for cell in element:
        column += 1
        if place := re.fullmatch("([A-Z]+)([0-9]+)", cell.get("r", "")):
            row, column = int(place[2]), _column_number(place[1])
        if len(cell) or cell.get("t") == "e":
            sheet.add(row, column, _xlsx_kind(cell, column, was_worked_out), is_hidden)


def _column_number(letters: str) -> int:
    """From 1.

    >>> _column_number("A"), _column_number("AB")
    (1, 28)
    """
    number = 0
    for letter in letters:
        number = 26 * number + ord(letter) - ord("A") + 1
    return number


def _xlsx_kind(cell: Element, column: int, was_worked_out: bool) -> CellKind:
    type_code, parts = cell.get("t"), {_local(part.tag): part.text or "" for part in cell}
    if type_code == "e":
        return CellKind.ERROR
    if "f" not in parts:
        return CellKind.PLAIN
    if not parts.get("v"):
        # A formula that gives the empty text is saved with a value that is empty.
        return CellKind.PLAIN if type_code == "str" and "v" in parts else CellKind.UNSAVED
    if was_worked_out or parts["v"] not in ("0", "0.0"):
        return CellKind.FORMULA
    summed = re.fullmatch(r"SUM\(([A-Z]+)\d+:\1\d+\)", parts["f"].upper().replace("$", ""))
    return CellKind.ZERO_TOTAL if summed and _column_number(summed[1]) == column else CellKind.ZERO


def _ods_sheets(archive: zipfile.ZipFile) -> Iterator[Survey]:
    sheet, row = Survey(), 0
    with archive.open(_ODS_CONTENT) as xml:
        for _, element in ElementTree.iterparse(xml):
            if element.tag.endswith("table:1.0}table"):
                yield sheet
                sheet, row = Survey(), 0
            elif _local(element.tag) == "table-row":
                first, row = row + 1, row + _repeats(element)
                # A row that is written once and repeated is surveyed at both its ends.
                for end in {first, row}:
                    _add_ods_row(sheet, end, element)
                element.clear()


def _attributes(element: Element, name: str) -> list[str]:
    """The values under this name, in any namespace."""
    return [value for key, value in element.items() if _local(key) == name]


def _repeats(element: Element) -> int:
    return next((int(count) for name, count in element.items() if name.endswith("-repeated")), 1)


def _add_ods_row(sheet: Survey, row: int, element: Element) -> None:
    column, is_hidden = 0, _attributes(element, "visibility") not in ([], ["visible"])
    for cell in element:
        column += _repeats(cell)
        if types := _attributes(cell, "value-type"):
            kind = CellKind.ERROR if "error" in types else CellKind.PLAIN
            sheet.add(row, column, kind, is_hidden)
        elif _attributes(cell, "formula") and not len(cell):
            sheet.add(row, column, CellKind.UNSAVED, is_hidden)


def _xls_sheets(data: bytes) -> Iterator[Survey]:
    import xlrd

    book = xlrd.open_workbook(
        file_contents=data, logfile=io.StringIO(), ragged_rows=True, formatting_info=True
    )
    for cells in book.sheets():
        sheet = Survey()
        for row in range(cells.nrows):
            is_hidden = row in cells.rowinfo_map and bool(cells.rowinfo_map[row].hidden)
            for column, code in enumerate(cells.row_types(row)):
                if code not in (xlrd.XL_CELL_EMPTY, xlrd.XL_CELL_BLANK):
                    kind = CellKind.ERROR if code == xlrd.XL_CELL_ERROR else CellKind.PLAIN
                    sheet.add(row + 1, column + 1, kind, is_hidden)
        yield sheet


def without_gaps(stream: IO[bytes], sheets: Mapping[int, Survey]) -> IO[bytes]:
    """A copy of the workbook, with the gaps closed between a sheet's table and its stray cells.

    The reading library keeps a place for every cell up to the farthest, which may be a gigabyte.
    """
    archive, copy = zipfile.ZipFile(stream), io.BytesIO()
    paths = [] if _ODS_CONTENT in archive.namelist() else _xlsx_sheet_paths(archive)
    with zipfile.ZipFile(copy, "w") as written:
        for name in dict.fromkeys(archive.namelist()):
            data = archive.read(name)
            if name == _ODS_CONTENT:
                data = _ODS_EMPTY_ROWS.sub(rb"\g<1>%d" % LONGEST_GAP, data)
            elif name in paths:
                data = _moved_up(data, sheets[paths.index(name)])
            written.writestr(name, data)
    return copy


def _moved_up(xml: bytes, sheet: Survey) -> bytes:
    row, column = _closer(sheet.rows, LONGEST_GAP), _closer(sheet.columns, 1)
    names = [bytes(each) for n in (1, 2, 3) for each in product(ascii_uppercase.encode(), repeat=n)]

    def moved(found: re.Match[bytes]) -> bytes:
        start, letters, number = found.groups()
        if letters:
            letters = names[column(_column_number(letters.decode())) - 1]
        return b"%s%s%d" % (start, letters, row(int(number)))

    return _XLSX_PLACE.sub(moved, _XLSX_EXTENT.sub(b"", xml))


def _closer(filled: Set[int], gap: int) -> Callable[[int], int]:
    """Gives each row or column its new number. What stood in a gap stays in that gap."""
    old = [0, *sorted(filled)]
    new = list(accumulate((min(b - a, gap + 1) for a, b in pairwise(old)), initial=0))

    def moved(number: int) -> int:
        before = bisect_right(old, number) - 1
        return new[before] + min(number - old[before], gap)

    return moved
