"""Excel and OpenDocument workbooks: each sheet as a table."""

from collections.abc import Collection, Iterator
from typing import IO, Any, NamedTuple

from python_calamine import CalamineWorkbook, SheetVisibleEnum

from scorepad.parsers.formats.table import Chunk, Row, Table, cell_text
from scorepad.parsers.formats.workbook_checks import broken_cells
from scorepad.schemas import arrays
from scorepad.schemas.errors import UnreadableFile
from scorepad.schemas.names import FORMULA, SPREADSHEET_ERROR, clean
from scorepad.schemas.patterns import compiled_late

_NEEDS_GUARD = compiled_late(f"{SPREADSHEET_ERROR}|'(?:{FORMULA})")


class Sheet(NamedTuple):
    name: str
    is_hidden: bool
    table: Table
    """Its head holds every row."""


def read_sheets(file: str, stream: IO[bytes]) -> list[Sheet]:
    try:
        broken = broken_cells(file, stream)
        stream.seek(0)
        book = CalamineWorkbook.from_filelike(stream)
        about = book.sheets_metadata
        grids = [book.get_sheet_by_name(s.name).to_python(skip_empty_area=False) for s in about]
        for grid in grids:
            _guard(grid)
        for sheet, row, column, text in broken:
            grid = grids[sheet]
            grid += [[] for _ in range(row - len(grid))]
            grid[row - 1] += [""] * (column - len(grid[row - 1]))
            grid[row - 1][column - 1] = text
    except (UnreadableFile, KeyboardInterrupt):
        raise
    except BaseException as error:  # The library's panics are no Exception.
        fix = "save it again as .xlsx, .ods or CSV, without a password"
        raise UnreadableFile(file, f"this cannot be read as a workbook ({error})", fix) from None
    return [
        Sheet(
            clean(sheet.name),
            sheet.visible != SheetVisibleEnum.Visible,
            _table(f"{file}[{clean(sheet.name)}]", grid),
        )
        for sheet, grid in zip(about, grids, strict=True)
    ]


def _guard(grid: list[list[Any]]) -> None:
    """Text that only looks like an error gets the guard that it has in our CSV, and stays text."""
    for row in grid:
        for place, cell in enumerate(row):
            if isinstance(cell, str) and _NEEDS_GUARD.match(cell):
                row[place] = f"'{cell}"


def _table(file: str, grid: list[list[Any]]) -> Table:
    rows = [Row(line, [cell_text(cell) for cell in cells]) for line, cells in enumerate(grid, 1)]

    def body(after: int, as_dates: Collection[int]) -> Iterator[Chunk]:
        chunk = Chunk.of_rows(file, rows[after:])
        for index in {*as_dates} & {*range(len(chunk.columns))}:
            cells = (row[index] if index < len(row) else "" for row in grid[after:])
            chunk.columns[index] = arrays.strings([cell_text(cell, as_date=True) for cell in cells])
        yield chunk

    return Table(file, rows, body, from_spreadsheet=True, guarded=True)
