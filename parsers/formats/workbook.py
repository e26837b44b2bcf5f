"""Excel and OpenDocument workbooks: each sheet that holds deals."""

import re
from collections.abc import Iterator
from typing import IO

from scorepad.parsers.deals.raw import RawDeals
from scorepad.parsers.formats.workbook_cells import read_grids
from scorepad.parsers.options import Origin, Reading
from scorepad.parsers.tables.columns import HAND_COLUMNS
from scorepad.parsers.tables.headers import find_header
from scorepad.parsers.tables.table import grid_chunk, read_table
from scorepad.schemas.errors import UnreadableFile
from scorepad.schemas.names import clean
from scorepad.schemas.problems import Problem

_UNNAMED = re.compile(r"(sheet|tabelle|foglio|feuille?|hoja|blad|лист|工作表) ?\d*", re.I)
_SUMMARY = re.compile(r"\b(totals?|summary|leaderboard|standings)\b", re.I)


def read_workbook(reading: Reading, origin: Origin, stream: IO[bytes]) -> Iterator[RawDeals]:
    grids = read_grids(origin.file, stream)
    tables, problems = [], []
    refusal: UnreadableFile | None = None
    for name, rows in grids.items():
        file, found = f"{origin.file}[{clean(name)}]", None
        cause, fix = (
            "this sheet has no table of deals and was passed over",
            "if it holds deals, check its header",
        )
        try:
            found = find_header(file, rows, reading.options.columns)
        except UnreadableFile as error:
            refusal = refusal or error
            cause, fix = f"this sheet was passed over, as {error.cause}", error.fix
        if (
            found
            and len(grids) > 1
            and _SUMMARY.search(name)
            and not {*HAND_COLUMNS} & {*found[1].columns}
        ):
            cause, fix = (
                "this sheet looks like a summary and was passed over",
                "if it holds deals, rename it",
            )
        elif found:
            tables.append((name, file, rows, *found))
            continue
        if sum(sum(map(bool, row)) > 1 for row in rows) > 1:
            problems.append(Problem("warning", file, None, cause, fix))
    if not tables:
        fix = "a sheet needs the columns deal and player, or a column for each player"
        raise refusal or UnreadableFile(origin.file, "no sheet holds a table of deals", fix)
    yield RawDeals(origin, problems=problems)
    for name, file, rows, at, layout in tables:
        session = clean(name)
        if _UNNAMED.fullmatch(session):
            session = f"{origin.session} {session}" if name != tables[0][0] else origin.session
        chunk = grid_chunk(rows[at + 1 :], range(at + 2, len(rows) + 1), len(layout.header))
        try:
            yield from read_table(reading, Origin(file, session), layout, [chunk])
        except UnreadableFile as error:
            yield RawDeals(origin, problems=[Problem.unreadable(error)])
