"""Excel and OpenDocument workbooks: each sheet as a table."""

from collections.abc import Collection, Iterator
from typing import IO, Any, NamedTuple

from python_calamine import CalamineWorkbook, SheetVisibleEnum

from scorepad.parsers.formats.table import Chunk, Row, Table, cell_text
from scorepad.parsers.formats.workbook_checks import broken_cells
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
        grids = [[[_guarded(cell) for cell in row] for row in grid] for grid in grids]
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


def _guarded(cell: Any) -> Any:
    """Text that only looks like an error gets the guard that it has in our CSV, and stays text."""
    return f"'{cell}" if isinstance(cell, str) and _NEEDS_GUARD.match(cell) else cell


def _table(file: str, grid: list[list[Any]]) -> Table:
    rows = [Row(line, [cell_text(cell) for cell in cells]) for line, cells in enumerate(grid, 1)]

    def body(after: int, as_dates: Collection[int]) -> Iterator[Chunk]:
        spelled = rows[after:]
        if as_dates:
            spelled = [
                Row(line, [cell_text(cell, n in as_dates) for n, cell in enumerate(cells)])
                for line, cells in enumerate(grid[after:], after + 1)
            ]
        yield Chunk.of_rows(file, spelled)

    return Table(file, rows, body, from_spreadsheet=True, guarded=True)
