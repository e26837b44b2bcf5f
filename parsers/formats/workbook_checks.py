"""What the reading library does not tell of a workbook: where its cells are, and what ails them.

The library reads an error, or a formula whose value was never saved, as a blank. In a score sheet
that would mean "sat out".
"""

import io
import posixpath
import re
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum
from typing import IO, NamedTuple
from xml.etree import ElementTree

from scorepad.parsers.formats.archives import check_unpacked_size, is_zip

ODS_CONTENT = "content.xml"
_TRUE = ("1", "true")


class CellKind(Enum):
    """A broken cell's value is the text that stands for it."""

    ERROR = "#ERROR"
    UNSAVED = "#FORMULA with no saved value"
    PLAIN = "plain"
    FORMULA = "formula"
    ZERO = "formula that was saved as 0"
    ZERO_TOTAL = "sum of its own column that was saved as 0"


class SheetCell(NamedTuple):
    """A cell that has something in it."""

    sheet: int
    row: int
    """From 1, as is `column`."""
    column: int
    kind: CellKind = CellKind.PLAIN
    is_hidden: bool = False


@dataclass
class Survey:
    """Of one sheet."""

    rows: set[int] = field(default_factory=set)
    columns: set[int] = field(default_factory=set)
    """Those that have a cell with something in it."""
    hidden_rows: set[int] = field(default_factory=set)
    broken: list[SheetCell] = field(default_factory=list)
    unworked: list[SheetCell] = field(default_factory=list)
    """The formulas that a program saved as 0, for a spreadsheet to work out."""

    @property
    def span(self) -> int:
        return max(self.rows, default=0) * max(self.columns, default=0)


def survey(file: str, stream: IO[bytes]) -> dict[int, Survey]:
    """By each sheet's place in the workbook. A small file that is huge unpacked is refused."""
    was_worked_out = True
    if not is_zip(stream):
        cells = _xls_cells(stream.read())
    else:
        archive = zipfile.ZipFile(stream)
        check_unpacked_size(file, sum(entry.file_size for entry in archive.infolist()))
        if ODS_CONTENT in archive.namelist():
            cells = _ods_cells(archive)
        else:
            cells, was_worked_out = _xlsx_cells(archive), _was_worked_out(archive)
    sheets: dict[int, Survey] = defaultdict(Survey)
    with_values = set()
    for cell in cells:
        sheet = sheets[cell.sheet]
        sheet.rows.add(cell.row)
        sheet.columns.add(cell.column)
        if cell.is_hidden:
            sheet.hidden_rows.add(cell.row)
        if cell.kind in (CellKind.ERROR, CellKind.UNSAVED):
            sheet.broken.append(cell)
        elif cell.kind is CellKind.FORMULA:
            with_values.add((cell.sheet, cell.column))
        elif cell.kind is not CellKind.PLAIN and not was_worked_out:
            sheet.unworked.append(cell)
    # A program that gave some formulas of a column their values gave the others theirs too.
    for sheet in sheets.values():
        sheet.unworked = [c for c in sheet.unworked if (c.sheet, c.column) not in with_values]
    return sheets


def _was_worked_out(archive: zipfile.ZipFile) -> bool:
    """A spreadsheet says how it calculates. A program says nothing, or asks to have it done."""
    settings = ElementTree.fromstring(archive.read("xl/workbook.xml")).find("{*}calcPr")
    return settings is not None and settings.get("fullCalcOnLoad") not in _TRUE


def _local(name: str) -> str:
    """An XML name without its namespace."""
    return name.rpartition("}")[2]


def xlsx_sheet_paths(archive: zipfile.ZipFile) -> list[str]:
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    paths = {link.get("Id"): posixpath.join("/xl", link.get("Target", "")) for link in links}
    sheets = ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet")
    ids = (next(value for key, value in each.items() if key.endswith("}id")) for each in sheets)
    return [posixpath.normpath(paths[each]).lstrip("/") for each in ids]


def _xlsx_cells(archive: zipfile.ZipFile) -> Iterator[SheetCell]:
    for index, path in enumerate(xlsx_sheet_paths(archive)):
        with archive.open(path) as xml:
            row = 0
            for _, element in ElementTree.iterparse(xml):
                if _local(element.tag) == "row":
                    row = int(element.get("r", row + 1))
                    yield from _xlsx_row(index, row, element)
                    element.clear()


def column_number(letters: str) -> int:
    """From 1.

    >>> column_number("A"), column_number("AB")
    (1, 28)
    """
    number = 0
    for letter in letters:
        number = 26 * number + ord(letter) - ord("A") + 1
    return number


def _xlsx_row(sheet: int, row: int, element: ElementTree.Element) -> Iterator[SheetCell]:
    column, is_hidden = 0, element.get("hidden") in _TRUE
    for cell in element:
        column += 1
        if place := re.fullmatch("([A-Z]+)([0-9]+)", cell.get("r", "")):
            row, column = int(place[2]), column_number(place[1])
        if parts := {_local(part.tag): part.text or "" for part in cell}:
            yield SheetCell(sheet, row, column, _xlsx_kind(cell.get("t"), parts, column), is_hidden)
        elif cell.get("t") == "e":
            yield SheetCell(sheet, row, column, CellKind.ERROR, is_hidden)


def _xlsx_kind(type_code: str | None, parts: dict[str, str], column: int) -> CellKind:
    if type_code == "e":
        return CellKind.ERROR
    if "f" not in parts:
        return CellKind.PLAIN
    if not parts.get("v"):
        # A formula that gives the empty text is saved with a value that is empty.
        return CellKind.PLAIN if type_code == "str" and "v" in parts else CellKind.UNSAVED
    if parts["v"] not in ("0", "0.0"):
        return CellKind.FORMULA
    summed = re.fullmatch(r"SUM\(([A-Z]+)\d+:\1\d+\)", parts["f"].upper().replace("$", ""))
    return CellKind.ZERO_TOTAL if summed and column_number(summed[1]) == column else CellKind.ZERO


def _ods_cells(archive: zipfile.ZipFile) -> Iterator[SheetCell]:
    sheet = row = 0
    with archive.open(ODS_CONTENT) as xml:
        for _, element in ElementTree.iterparse(xml):
            if element.tag.endswith("table:1.0}table"):
                sheet, row = sheet + 1, 0
            elif _local(element.tag) == "table-row":
                first, row = row + 1, row + _repeats(element)
                cells = list(_ods_row(sheet, row, element))
                yield from cells
                # A row that is written once and repeated is surveyed at both its ends.
                yield from (cell._replace(row=first) for cell in cells if first < row)
                element.clear()


def _repeats(element: ElementTree.Element) -> int:
    return next((int(count) for name, count in element.items() if name.endswith("-repeated")), 1)


def _ods_row(sheet: int, row: int, element: ElementTree.Element) -> Iterator[SheetCell]:
    shown = [value for name, value in element.items() if _local(name) == "visibility"]
    column, is_hidden = 0, shown not in ([], ["visible"])
    for cell in element:
        column += _repeats(cell)
        kinds = [value for name, value in cell.items() if _local(name) == "value-type"]
        if kinds:
            yield SheetCell(
                sheet,
                row,
                column,
                CellKind.ERROR if "error" in kinds else CellKind.PLAIN,
                is_hidden,
            )
        elif any(_local(name) == "formula" for name in cell.attrib) and not len(cell):
            yield SheetCell(sheet, row, column, CellKind.UNSAVED, is_hidden)


def _xls_cells(data: bytes) -> Iterator[SheetCell]:
    import xlrd

    book = xlrd.open_workbook(
        file_contents=data, logfile=io.StringIO(), ragged_rows=True, formatting_info=True
    )
    for index, sheet in enumerate(book.sheets()):
        for row in range(sheet.nrows):
            is_hidden = row in sheet.rowinfo_map and bool(sheet.rowinfo_map[row].hidden)
            for column, code in enumerate(sheet.row_types(row)):
                if code not in (xlrd.XL_CELL_EMPTY, xlrd.XL_CELL_BLANK):
                    kind = CellKind.ERROR if code == xlrd.XL_CELL_ERROR else CellKind.PLAIN
                    yield SheetCell(index, row + 1, column + 1, kind, is_hidden)
