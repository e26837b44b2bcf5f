"""Excel and OpenDocument workbooks: each sheet as a table."""

import io
import re
import zipfile
from bisect import bisect_right
from collections.abc import Callable, Collection, Iterator, Mapping, Set
from itertools import accumulate, pairwise, product
from string import ascii_uppercase
from typing import IO, Any, NamedTuple

from python_calamine import CalamineWorkbook, SheetVisibleEnum

from scorepad.parsers.formats import format_of
from scorepad.parsers.formats.table import HEADER_ROWS, Chunk, Row, Table, cell_text
from scorepad.parsers.formats.workbook_checks import (
    ODS_CONTENT,
    CellKind,
    Survey,
    column_number,
    survey,
    xlsx_sheet_paths,
)
from scorepad.schemas import arrays, limits
from scorepad.schemas.errors import UnreadableFile
from scorepad.schemas.names import FORMULA, SPREADSHEET_ERROR, clean

_FEW_CELLS = 20_000
_NEEDS_GUARD = re.compile(f"{SPREADSHEET_ERROR}|'(?:{FORMULA})")
_LONGEST_GAP = HEADER_ROWS
"""So many empty rows in a row are kept, which is as far as a reader looks ahead."""
_STAND_INS = {
    CellKind.ERROR: "#ERROR",
    CellKind.UNSAVED: "#FORMULA with no saved value",
    CellKind.ZERO_TOTAL: "",
}
"""A broken cell says so, and a total that was never worked out is a blank."""
_XLSX_PLACE = re.compile(rb"""(<(?:\w+:)?(?:c|row)\s(?:[^<>]*?\s)?r=["'])([A-Z]*)(\d+)""")
_XLSX_EXTENT = re.compile(rb"<(?:\w+:)?dimension\s[^<>]*/>")
_ODS_EMPTY_ROWS = re.compile(
    rb'(<table:table-row\s[^<>]*number-rows-repeated=")(\d{3,})'
    rb"(?=[^<>]*(?:/>|>(?:\s|<table:table-cell(?![^<>]*(?:value|formula))[^<>]*/>)*</table:))"
)


class Sheet(NamedTuple):
    name: str
    is_hidden: bool
    table: Table
    """Its head holds every row, but for most of a long run of empty ones."""
    hidden_rows: set[int]
    unworked: list[tuple[int, int]]
    """The line and the column's index of each formula that was saved as 0 and not worked out."""


def read_sheets(file: str, stream: IO[bytes]) -> list[Sheet]:
    """Every sheet, hidden or not, in the workbook's order."""
    try:
        written = surveys = survey(file, stream)
        if any(map(_is_mostly_empty, written.values())) and format_of(stream) == "zip":
            stream = _without_gaps(stream, written)
            surveys = survey(file, stream)
        if any(each.span > limits.WORKBOOK_CELLS for each in surveys.values()):
            cause = f"a sheet spans more than the limit of {limits.WORKBOOK_CELLS:,} cells"
            fix = "clear any cell far from the table, or save it as CSV"
            raise UnreadableFile(file, cause, fix)
        stream.seek(0)
        book = CalamineWorkbook.from_filelike(stream)
        about = book.sheets_metadata
        grids = [book.get_sheet_by_name(s.name).to_python(skip_empty_area=False) for s in about]
    except (UnreadableFile, KeyboardInterrupt, MemoryError):
        raise
    except BaseException as error:  # The library's panics are no Exception.
        fix = "save it again as .xlsx, .ods or CSV, without a password"
        raise UnreadableFile(file, f"this cannot be read as a workbook ({error})", fix) from None
    sheets = []
    for index, (sheet, grid) in enumerate(zip(about, grids, strict=True)):
        found, name = surveys[index], clean(sheet.name)
        _mend(grid, found)
        lines = dict(zip(sorted(found.rows), sorted(written[index].rows), strict=True))
        table = _table(f"{file}[{name}]", dict(_numbered(grid, lines)))
        unworked = [(lines[row], column - 1) for row, column in found.places(CellKind.ZERO)]
        is_hidden = sheet.visible != SheetVisibleEnum.Visible
        sheets.append(Sheet(name, is_hidden, table, written[index].hidden_rows, unworked))
    return sheets


def _is_mostly_empty(sheet: Survey) -> bool:
    return sheet.span > 2 * len(sheet.rows) * len(sheet.columns) + _FEW_CELLS


def _mend(grid: list[list[Any]], sheet: Survey) -> None:
    """Text that only looks like an error gets the guard that it has in our CSV, and stays text."""
    for cells in grid:
        for place, cell in enumerate(cells):
            if cell and isinstance(cell, str) and _NEEDS_GUARD.match(cell):
                cells[place] = f"'{cell}"
    for kind, text in _STAND_INS.items():
        for row, column in sheet.places(kind):
            grid += [[] for _ in range(row - len(grid))]
            grid[row - 1] += [""] * (column - len(grid[row - 1]))
            grid[row - 1][column - 1] = text


def _numbered(grid: list[list[Any]], lines: Mapping[int, int]) -> Iterator[tuple[int, list[Any]]]:
    """The rows with their lines. `lines` says where those that are filled stood at first."""
    line = gap = 0
    for number, cells in enumerate(grid, 1):
        line = lines.get(number, line + 1)
        gap = gap + 1 if cells.count("") == len(cells) else 0
        if gap <= _LONGEST_GAP:
            yield line, cells


def _table(file: str, by_line: dict[int, list[Any]]) -> Table:
    rows = [Row(line, [cell_text(cell) for cell in cells]) for line, cells in by_line.items()]
    grid = list(by_line.values())

    def body(after: int, as_dates: Collection[int]) -> Iterator[Chunk]:
        chunk = Chunk.of_rows(file, rows[after:])
        for index in {*as_dates} & {*range(len(chunk.columns))}:
            cells = (row[index] if index < len(row) else "" for row in grid[after:])
            chunk.columns[index] = arrays.strings([cell_text(cell, as_date=True) for cell in cells])
        yield chunk

    return Table(file, rows, body, from_spreadsheet=True)


def _without_gaps(stream: IO[bytes], sheets: Mapping[int, Survey]) -> IO[bytes]:
    """A copy of the workbook, with the gaps closed between a sheet's table and its stray cells.

    The reading library keeps a place for every cell up to the farthest, which may be a gigabyte.
    """
    archive, copy = zipfile.ZipFile(stream), io.BytesIO()
    paths = [] if ODS_CONTENT in archive.namelist() else xlsx_sheet_paths(archive)
    with zipfile.ZipFile(copy, "w") as written:
        for name in dict.fromkeys(archive.namelist()):
            data = archive.read(name)
            if name == ODS_CONTENT:
                data = _ODS_EMPTY_ROWS.sub(rb"\g<1>%d" % _LONGEST_GAP, data)
            elif name in paths:
                data = _moved_up(data, sheets[paths.index(name)])
            written.writestr(name, data)
    return copy


def _moved_up(xml: bytes, sheet: Survey) -> bytes:
    row, column = _closer(sheet.rows, _LONGEST_GAP), _closer(sheet.columns, 1)
    names = [bytes(each) for n in (1, 2, 3) for each in product(ascii_uppercase.encode(), repeat=n)]

    def moved(found: re.Match[bytes]) -> bytes:
        start, letters, number = found.groups()
        if letters:
            letters = names[column(column_number(letters.decode())) - 1]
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
