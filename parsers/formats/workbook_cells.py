"""A workbook's cells as text, with the checks that the reading library does not make."""

import posixpath
import re
import zipfile
from collections.abc import Iterator
from typing import IO
from xml.etree import ElementTree

from python_calamine import CalamineWorkbook

from scorepad.parsers.formats.arrow import cell_text
from scorepad.schemas import limits
from scorepad.schemas.errors import UnreadableFile

Grids = dict[str, list[list[str]]]
_Cell = tuple[int, int, str | None]
"""A cell's row and column, from 1, and what to call it if its value is an error or is missing."""


def read_grids(file: str, stream: IO[bytes]) -> Grids:
    """Each sheet's rows. The library reads an error as blank, which would mean "sat out"."""
    try:
        broken = _survey(file, zipfile.ZipFile(stream)) if zipfile.is_zipfile(stream) else []
        stream.seek(0)
        book, grids = CalamineWorkbook.from_filelike(stream), {}
        for name in book.sheet_names:
            rows = book.get_sheet_by_name(name).to_python(skip_empty_area=False)
            grids[name] = [[cell_text(cell) for cell in row] for row in rows]
        for sheet, (row, column, text) in broken:
            grid = grids[book.sheet_names[sheet]]
            grid += [[] for _ in range(row - len(grid))]
            grid[row - 1] += [""] * (column - len(grid[row - 1]))
            grid[row - 1][column - 1] = text or ""
        return grids
    except (UnreadableFile, KeyboardInterrupt):
        raise
    except BaseException as error:  # The library's panics are no Exception.
        fix = "save it again as .xlsx, .ods or CSV, without a password"
        raise UnreadableFile(file, f"this cannot be read as a workbook ({error})", fix) from None


def _survey(file: str, archive: zipfile.ZipFile) -> list[tuple[int, _Cell]]:
    """The broken cells, by sheet. A small file may be huge unpacked, or have one far-off cell."""
    if sum(entry.file_size for entry in archive.infolist()) > limits.WORKBOOK_BYTES:
        cause = f"the workbook unpacks to more than the limit of {limits.WORKBOOK_BYTES >> 20} MB"
        raise UnreadableFile(file, cause, "save it as CSV")
    is_ods = "content.xml" in archive.namelist()
    broken = []
    for sheet, cells in enumerate(_ods_sheets(archive) if is_ods else _xlsx_sheets(archive)):
        rows = columns = 0
        for cell in cells:
            rows, columns = max(rows, cell[0]), max(columns, cell[1])
            if rows * columns > limits.WORKBOOK_CELLS:
                cause = f"a sheet spans more than the limit of {limits.WORKBOOK_CELLS:,} cells"
                fix = "clear any cell far from the table, or save it as CSV"
                raise UnreadableFile(file, cause, fix)
            if cell[2]:
                broken.append((sheet, cell))
    return broken


def _xlsx_sheets(archive: zipfile.ZipFile) -> Iterator[Iterator[_Cell]]:
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    paths = {link.get("Id"): posixpath.join("/xl", link.get("Target", "")) for link in links}
    for sheet in ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet"):
        link = next(value for key, value in sheet.items() if key.endswith("}id"))
        yield _xlsx_cells(archive.read(posixpath.normpath(paths[link]).lstrip("/")))


def _xlsx_cells(xml: bytes) -> Iterator[_Cell]:
    cell = rb'[<:]c ([^<>]*?)r="([A-Z]{1,5})([0-9]{1,10})"([^<>/]*)>(.*?)</(?:\w+:)?c>'
    for before, letters, row, after, body in map(re.Match.groups, re.finditer(cell, xml, re.S)):
        column = sum((letter - 64) * 26**n for n, letter in enumerate(letters[::-1]))
        text = None
        if b't="e"' in before + after:
            text = "#ERROR"
        elif (
            b"<f" in body
            and b"<v>" not in body.replace(b"<v></v>", b"")
            and b't="str"' not in before + after
        ):
            text = "#FORMULA with no saved value"
        yield int(row), column, text


def _ods_sheets(archive: zipfile.ZipFile) -> Iterator[Iterator[_Cell]]:
    return map(_ods_cells, re.split(rb"<table:table[\s>]", archive.read("content.xml"))[1:])


def _ods_cells(xml: bytes) -> Iterator[_Cell]:
    row = column = 0
    for match in re.finditer(rb"<table:(table-row|(?:covered-)?table-cell)(\s[^<>]*|/?)>", xml):
        repeated = re.search(rb'-repeated="([0-9]{1,12})"', match[2])
        count = int(repeated[1]) if repeated else 1
        if match[1] == b"table-row":
            row, column = row + count, 0
        else:
            column += count
            if b"value-type" in match[2]:
                yield row, column, "#ERROR" if b'value-type="error"' in match[2] else None
