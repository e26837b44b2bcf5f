"""What the reading library does not tell of a workbook: its size, and its broken cells.

The library reads an error, or a formula whose value was never saved, as a blank. In a score sheet
that would mean "sat out".
"""

import io
import posixpath
import re
import zipfile
from collections.abc import Iterator
from typing import IO, NamedTuple
from xml.etree import ElementTree

from scorepad.parsers.formats.archives import check_unpacked_size, is_zip
from scorepad.schemas import limits
from scorepad.schemas.errors import UnreadableFile

_ERROR, _UNSAVED = "#ERROR", "#FORMULA with no saved value"


class Cell(NamedTuple):
    sheet: int
    row: int
    """From 1, as is `column`."""
    column: int
    broken: str
    """What to call it, if its value is an error or is missing."""


def broken_cells(file: str, stream: IO[bytes]) -> list[Cell]:
    """A small file may be huge unpacked, or have one far-off cell. Either is refused."""
    if is_zip(stream):
        archive = zipfile.ZipFile(stream)
        check_unpacked_size(file, sum(entry.file_size for entry in archive.infolist()))
        cells = _ods_cells(archive) if "content.xml" in archive.namelist() else _xlsx_cells(archive)
    else:
        cells = _xls_cells(stream.read())
    broken, sheet, rows, columns = [], 0, 0, 0
    for cell in cells:
        if cell.sheet != sheet:
            sheet, rows, columns = cell.sheet, 0, 0
        rows, columns = max(rows, cell.row), max(columns, cell.column)
        if rows * columns > limits.WORKBOOK_CELLS:
            cause = f"a sheet spans more than the limit of {limits.WORKBOOK_CELLS:,} cells"
            raise UnreadableFile(
                file, cause, "clear any cell far from the table, or save it as CSV"
            )
        if cell.broken:
            broken.append(cell)
    return broken


def _local(name: str) -> str:
    """An XML name without its namespace."""
    return name.rpartition("}")[2]


def _xlsx_cells(archive: zipfile.ZipFile) -> Iterator[Cell]:
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    paths = {link.get("Id"): posixpath.join("/xl", link.get("Target", "")) for link in links}
    sheets = ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet")
    for index, sheet in enumerate(sheets):
        link = next(value for key, value in sheet.items() if key.endswith("}id"))
        with archive.open(posixpath.normpath(paths[link]).lstrip("/")) as xml:
            row = 0
            for _, element in ElementTree.iterparse(xml):
                if _local(element.tag) == "row":
                    row = int(element.get("r", row + 1))
                    yield from _xlsx_row(index, row, element)
                    element.clear()


def _xlsx_row(sheet: int, row: int, element: ElementTree.Element) -> Iterator[Cell]:
    column = 0
    for cell in element:
        column += 1
        if place := re.fullmatch("([A-Z]+)([0-9]+)", cell.get("r", "")):
            row, column = int(place[2]), 0
            for letter in place[1]:
                column = 26 * column + ord(letter) - ord("A") + 1
        parts = {_local(part.tag): part.text for part in cell}
        if cell.get("t") == "e":
            yield Cell(sheet, row, column, _ERROR)
        elif "f" in parts and not parts.get("v"):
            # A formula that gives the empty text is saved with a value that is empty.
            gives_empty_text = cell.get("t") == "str" and "v" in parts
            yield Cell(sheet, row, column, "" if gives_empty_text else _UNSAVED)
        elif parts:
            yield Cell(sheet, row, column, "")


def _ods_cells(archive: zipfile.ZipFile) -> Iterator[Cell]:
    sheet = row = 0
    with archive.open("content.xml") as xml:
        for _, element in ElementTree.iterparse(xml):
            if element.tag.endswith("table:1.0}table"):
                sheet, row = sheet + 1, 0
            elif _local(element.tag) == "table-row":
                row += _repeats(element)
                yield from _ods_row(sheet, row, element)
                element.clear()


def _repeats(element: ElementTree.Element) -> int:
    return next((int(count) for name, count in element.items() if name.endswith("-repeated")), 1)


def _ods_row(sheet: int, row: int, element: ElementTree.Element) -> Iterator[Cell]:
    column = 0
    for cell in element:
        column += _repeats(cell)
        kinds = [value for name, value in cell.items() if _local(name) == "value-type"]
        if "error" in kinds:
            yield Cell(sheet, row, column, _ERROR)
        elif kinds:
            yield Cell(sheet, row, column, "")
        elif any(_local(name) == "formula" for name in cell.attrib) and not len(cell):
            yield Cell(sheet, row, column, _UNSAVED)


def _xls_cells(data: bytes) -> Iterator[Cell]:
    """Only the broken ones: a sheet of this format cannot pass the limit."""
    import xlrd

    book = xlrd.open_workbook(file_contents=data, logfile=io.StringIO(), ragged_rows=True)
    for index, sheet in enumerate(book.sheets()):
        for row in range(sheet.nrows):
            for column, kind in enumerate(sheet.row_types(row)):
                if kind == xlrd.XL_CELL_ERROR:
                    yield Cell(index, row + 1, column + 1, _ERROR)
