"""Excel and OpenDocument workbooks: each sheet as a table."""

import re
from collections.abc import Collection, Iterator, Mapping
from typing import IO, Any, NamedTuple

from python_calamine import CalamineWorkbook, SheetVisibleEnum

from scorepad.parsers.formats import format_of
from scorepad.parsers.formats.survey import LONGEST_GAP, CellKind, Survey, survey, without_gaps
from scorepad.parsers.formats.table import Chunk, Row, Table, cell_text
from scorepad.schemas import arrays, limits
from scorepad.schemas.errors import UnreadableFile
from scorepad.schemas.names import FORMULA, SPREADSHEET_ERROR, clean

_NEEDS_GUARD = re.compile(f"{SPREADSHEET_ERROR}|'(?:{FORMULA})")
_STAND_INS = {
    CellKind.ERROR: "#ERROR",
    CellKind.UNSAVED: "#FORMULA with no saved value",
    CellKind.ZERO_TOTAL: "",
}
"""A broken cell says so, and a total that was never worked out is a blank."""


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
        if any(each.is_mostly_empty for each in written.values()) and format_of(stream) == "zip":
            stream = without_gaps(stream, written)
            surveys = survey(file, stream)
        if any(each.span > limits.WORKBOOK_CELLS for each in surveys.values()):
            cause = f"a sheet spans more than the limit of {limits.WORKBOOK_CELLS:,} cells"
            fix = "clear any cell far from the table, or save it as CSV"
            raise UnreadableFile(file, cause, fix)
        stream.seek(0)
        book = CalamineWorkbook.from_filelike(stream)
        about = book.sheets_metadata
        read = (book.get_sheet_by_name(sheet.name, load_merged_cells=False) for sheet in about)
        grids = [sheet.to_python(skip_empty_area=False) for sheet in read]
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
        if gap <= LONGEST_GAP:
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
