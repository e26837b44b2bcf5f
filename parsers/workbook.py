"""Excel and OpenDocument workbooks: each sheet that holds deals."""

import re
import zipfile
from collections.abc import Iterator
from typing import IO

from python_calamine import CalamineWorkbook

from scorepad.parsers.headers import find_header
from scorepad.parsers.options import Origin, Reading
from scorepad.parsers.sheet import Sheet
from scorepad.parsers.table import grid_chunk, read_table
from scorepad.parsers.typed import cell_text
from scorepad.schemas import limits
from scorepad.schemas.errors import Unreadable
from scorepad.schemas.names import clean
from scorepad.schemas.problems import Problem

_UNNAMED = re.compile(r"(sheet|tabelle|foglio|feuille?|hoja|blad|лист|工作表) ?\d*", re.I)
_SUMMARY = re.compile(r"\b(totals?|summary|leaderboard|standings)\b", re.I)


def read_workbook(reading: Reading, origin: Origin, stream: IO[bytes]) -> Iterator[Sheet]:
    grids = _grids(origin.file, stream)
    tables, notes = [], []
    refusal: Unreadable | None = None
    for name, rows in grids.items():
        file, found = f"{origin.file}[{clean(name)}]", None
        cause, fix = (
            "this sheet has no table of deals and was passed over",
            "if it holds deals, check its header",
        )
        try:
            found = find_header(file, rows, reading.options.columns)
        except Unreadable as error:
            refusal = refusal or error
            cause, fix = f"this sheet was passed over, as {error.cause}", error.fix
        if found and len(grids) > 1 and _SUMMARY.search(name) and "deal" not in found[1].columns:
            cause, fix = (
                "this sheet looks like a summary and was passed over",
                "if it holds deals, rename it",
            )
        elif found:
            tables.append((name, file, rows, *found))
            continue
        if sum(sum(map(bool, row)) > 1 for row in rows) > 1:
            notes.append(Problem("warning", file, None, cause, fix))
    if not tables:
        fix = "a sheet needs the columns deal and player, or a column for each player"
        raise refusal or Unreadable(origin.file, "no sheet holds a table of deals", fix)
    yield Sheet(origin, notes=notes)
    for name, file, rows, at, layout in tables:
        session = clean(name)
        if _UNNAMED.fullmatch(session):
            session = f"{origin.session} {session}" if name != tables[0][0] else origin.session
        chunk = grid_chunk(rows[at + 1 :], range(at + 2, len(rows) + 1), len(layout.header))
        try:
            yield from read_table(reading, Origin(file, session), layout, [chunk])
        except Unreadable as error:
            yield Sheet(origin, notes=[Problem.unreadable(error)])


def _grids(file: str, stream: IO[bytes]) -> dict[str, list[list[str]]]:
    try:
        if zipfile.is_zipfile(stream):
            _check_size(file, zipfile.ZipFile(stream))
        stream.seek(0)
        book = CalamineWorkbook.from_filelike(stream)
        return {
            name: [
                [cell_text(cell) for cell in row]
                for row in book.get_sheet_by_name(name).to_python(skip_empty_area=False)
            ]
            for name in book.sheet_names
        }
    except (Unreadable, KeyboardInterrupt):
        raise
    except BaseException as error:  # The library's panics are no Exception.
        fix = "save it again as .xlsx, .ods or CSV, without a password"
        raise Unreadable(file, f"this cannot be read as a workbook ({error})", fix) from None


def _check_size(file: str, archive: zipfile.ZipFile) -> None:
    """A small file may unpack to a huge one, or have one cell in the far corner of a sheet."""
    if sum(entry.file_size for entry in archive.infolist()) > limits.WORKBOOK_BYTES:
        cause = f"the workbook unpacks to more than the limit of {limits.WORKBOOK_BYTES >> 20} MB"
        raise Unreadable(file, cause, "save it as CSV")
    for name in archive.namelist():
        if name == "content.xml":
            cells = _ods_cells(archive.read(name))
        elif name.startswith("xl/worksheets/") and name.endswith(".xml"):
            cells = _xlsx_cells(archive.read(name))
        else:
            continue
        if cells > limits.WORKBOOK_CELLS:
            cause = f"a sheet spans more than the limit of {limits.WORKBOOK_CELLS:,} cells"
            raise Unreadable(file, cause, "clear any cell far from the table, or save it as CSV")


def _xlsx_cells(xml: bytes) -> int:
    rows = columns = 0
    for match in re.finditer(rb'c [^<>]*?r="([A-Z]{1,5})([0-9]{1,10})"[^<>/]*>', xml):
        rows = max(rows, int(match[2]))
        columns = max(columns, sum((c - 64) * 26**n for n, c in enumerate(match[1][::-1])))
    return rows * columns


def _ods_cells(xml: bytes) -> int:
    most = rows = row = columns = column = 0
    for match in re.finditer(rb"<table:(table|table-row|table-cell)(\s[^<>]*|/?)>", xml):
        repeated = re.search(rb'-repeated="([0-9]{1,12})"', match[2])
        count = int(repeated[1]) if repeated else 1
        if match[1] == b"table":
            rows = row = columns = 0
        elif match[1] == b"table-row":
            row, column = row + count, 0
        else:
            column += count
            if b"value-type" in match[2]:
                rows, columns = row, max(columns, column)
                most = max(most, rows * columns)
    return most
