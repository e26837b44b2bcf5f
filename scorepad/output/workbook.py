"""A result table as an Excel workbook: amounts are numbers, and names stay text."""

import re
import zipfile
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime
from decimal import Decimal
from math import isfinite
from typing import IO, Any
from xml.etree import ElementTree

import pyarrow as pa
import xlsxwriter

from scorepad import writing
from scorepad.schemas.errors import ScorepadError

MOST_ROWS = 1_048_575
_LONGEST_TEXT = 32_767
_MOST_COLUMNS = 16_384
_EXACT_DIGITS = 15
_FIRST_YEAR = 1901
_WIDEST = 60


def write_workbook(stream: IO[bytes], schema: pa.Schema, parts: Iterable[pa.Table]) -> None:
    """One sheet, with a header that stays in view."""
    table = pa.concat_tables([*parts, pa.Table.from_batches([], schema)])
    if len(table) > MOST_ROWS or len(schema) > _MOST_COLUMNS:
        cause = f"a sheet holds at most {MOST_ROWS:,} rows and {_MOST_COLUMNS:,} columns"
        raise ScorepadError(f"{cause}; write CSV or Parquet instead")
    with (
        writing.scratch_folder() as folder,
        xlsxwriter.Workbook(stream, {"constant_memory": True, "tmpdir": folder}) as book,
    ):
        # With the time of writing in it, the same table would give another file each time.
        book.set_properties({"created": datetime(2000, 1, 1)})
        sheet, bold = book.add_worksheet(), book.add_format({"bold": True})
        styles = [book.add_format({"num_format": _number_format(field.type)}) for field in schema]
        for index, name in enumerate(schema.names):
            first_cells = [name, *map(str, table.column(index)[:200].drop_null().to_pylist())]
            sheet.set_column(index, index, min(max(map(len, first_cells)) + 4, _WIDEST))
            sheet.write_string(0, index, name, bold)
        sheet.freeze_panes(1, 0)
        sheet.autofilter(0, 0, len(table), len(schema) - 1)
        rows = (
            row
            for batch in table.to_batches(10_000)
            for row in zip(*(column.to_pylist() for column in batch.columns), strict=True)
        )
        for number, row in enumerate(rows, 1):
            for index, value in enumerate(row):
                if value is not None:
                    _write_cell(sheet, number, index, value, styles[index])


def written_header(path: str) -> list[str]:
    """The header, if the workbook is still as we wrote it: one sheet, with the text in its cells.

    A spreadsheet saves text elsewhere.
    """
    with suppress(zipfile.BadZipFile, ElementTree.ParseError), zipfile.ZipFile(path) as book:
        sheets = [name for name in book.namelist() if re.fullmatch(r"xl/worksheets/[^/]+", name)]
        if len(sheets) == 1:
            with book.open(sheets[0]) as xml:
                row = next((e for _, e in ElementTree.iterparse(xml) if e.tag.endswith("}row")), ())
            if all(cell.get("t") == "inlineStr" for cell in row):
                return ["".join(cell.itertext()) for cell in row]
    return []


def _number_format(kind: pa.DataType) -> str:
    if pa.types.is_decimal(kind):
        return f"0.{'0' * kind.scale}".rstrip(".")
    if pa.types.is_date(kind):
        return "yyyy-mm-dd"
    return "@" if pa.types.is_string(kind) else "General"


def _write_cell(sheet: Any, row: int, column: int, value: Any, style: Any) -> None:
    """A number or a date that a spreadsheet would not keep as it is goes in as text."""
    digits = Decimal(value).as_tuple().digits if isinstance(value, int | Decimal) else ()
    if isinstance(value, bool):
        sheet.write_boolean(row, column, value)
    elif 0 < len(digits) <= _EXACT_DIGITS or (isinstance(value, float) and isfinite(value)):
        sheet.write_number(row, column, value, style)
    elif type(value) is date and value.year >= _FIRST_YEAR:
        sheet.write_datetime(row, column, value, style)
    elif len(text := str(value)) > _LONGEST_TEXT:
        cause = f"a cell holds at most {_LONGEST_TEXT:,} characters"
        raise ScorepadError(f"{cause}; write CSV or Parquet instead")
    elif text.startswith("<r>") and text.endswith("</r>"):
        # The library takes such text for markup of its own, unless it is given in pieces.
        sheet.write_rich_string(row, column, text[0], text[1], text[2:], style)
    else:
        sheet.write_string(row, column, text, style)
