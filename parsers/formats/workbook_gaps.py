"""Closes the gaps between a sheet's table and its stray cells, in a copy of the workbook.

The reading library keeps a place for every cell up to the farthest, which may be a gigabyte.
"""

import io
import re
import zipfile
from bisect import bisect_right
from collections.abc import Callable, Mapping, Set
from itertools import accumulate, pairwise, product
from string import ascii_uppercase
from typing import IO

from scorepad.parsers.formats.table import HEADER_ROWS
from scorepad.parsers.formats.workbook_checks import (
    ODS_CONTENT,
    Survey,
    column_number,
    xlsx_sheet_paths,
)

LONGEST_GAP = HEADER_ROWS
"""So many empty rows in a row are kept, which is as far as a reader looks ahead."""
_XLSX_PLACE = re.compile(rb"""(<(?:\w+:)?(?:c|row)\s(?:[^<>]*?\s)?r=["'])([A-Z]*)(\d+)""")
_XLSX_EXTENT = re.compile(rb"<(?:\w+:)?dimension\s[^<>]*/>")
_ODS_EMPTY_ROWS = re.compile(
    rb'(<table:table-row\s[^<>]*number-rows-repeated=")(\d{3,})'
    rb"(?=[^<>]*(?:/>|>(?:\s|<table:table-cell(?![^<>]*(?:value|formula))[^<>]*/>)*</table:))"
)


def without_gaps(stream: IO[bytes], sheets: Mapping[int, Survey]) -> IO[bytes]:
    """The copy. Its rows and columns that have anything in them keep their order."""
    archive, copy = zipfile.ZipFile(stream), io.BytesIO()
    paths = [] if ODS_CONTENT in archive.namelist() else xlsx_sheet_paths(archive)
    with zipfile.ZipFile(copy, "w") as written:
        for name in dict.fromkeys(archive.namelist()):
            data = archive.read(name)
            if name == ODS_CONTENT:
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
