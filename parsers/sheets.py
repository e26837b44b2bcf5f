"""Which sheets of a workbook are read, and what their sessions are called."""

import re
from collections.abc import Iterator
from typing import IO

from scorepad.parsers.deals.raw import RawDeals
from scorepad.parsers.formats.workbook import Sheet, read_sheets
from scorepad.parsers.options import Reading
from scorepad.parsers.tables.columns import HAND_COLUMNS, holds_money_or_cards
from scorepad.parsers.tables.headers import FoundHeader, find_header
from scorepad.parsers.tables.read import FoundTable, read_table
from scorepad.schemas.errors import UnreadableFile, quoted, suggest
from scorepad.schemas.names import session_key
from scorepad.schemas.patterns import compiled_late
from scorepad.schemas.problems import PASSED_OVER, Problem

_UNNAMED = compiled_late(r"(sheet|tabelle|foglio|feuille?|hoja|blad|лист|工作表) ?\d*", re.I)
_SUMMARY = compiled_late(r"\b(totals?|summary|leaderboard|standings)\b", re.I)


def read_workbook(reading: Reading, book: int, stream: IO[bytes]) -> Iterator[RawDeals]:
    account = reading.accounts[book]
    account.format = "a workbook"
    sheets = read_sheets(account.file, stream)
    chosen = _chosen(reading, account.file, sheets)
    tables, refusals, has_named_one = [], [], False
    for sheet in sheets:
        file = reading.open_account(sheet.table.file, sheet.name, "a sheet")
        try:
            header = find_header(sheet.table.file, sheet.table.head, reading.options)
            why, fix = "it has no table of deals", "if it holds deals, check its header"
        except UnreadableFile as error:
            header, why, fix = None, error.cause, error.fix
            refusals += [error] if not chosen or sheet in chosen else []
        if header and len(sheets) > 1 and sheet not in chosen and _is_summary(sheet, header):
            header, why, fix = (
                None,
                "it looks like a summary",
                "if it holds deals, name it with --sheet",
            )
        # The first sheet of deals that has no name of its own takes the workbook's, chosen or not.
        if header and _UNNAMED.fullmatch(sheet.name):
            own_name = f"{account.session} {sheet.name}"
            reading.accounts[file].session = own_name if has_named_one else account.session
        has_named_one |= header is not None
        if chosen and sheet not in chosen:
            _pass_over(reading, file, sheet, "--sheet does not name it", None)
        elif header:
            tables.append(FoundTable(file, sheet.table, header))
            if sheet.is_hidden and not chosen:
                fix = "to leave it out, name the others with --sheet"
                reading.warn(file, None, "this sheet is hidden, and was counted all the same", fix)
        else:
            _pass_over(reading, file, sheet, why, fix)
    if not tables:
        fix = "a sheet needs the columns deal and player, or a column for each player"
        raise (
            refusals[0]
            if refusals
            else UnreadableFile(account.file, "no sheet holds a table of deals", fix)
        )
    for found in tables:
        try:
            # A sheet counts whole or not at all, and the others count without it.
            yield from list(read_table(reading, found))
        except UnreadableFile as error:
            reading.accounts[found.file].roles.clear()
            reading.problems.append(Problem.unreadable(error))


def _chosen(reading: Reading, file: str, sheets: list[Sheet]) -> list[Sheet]:
    """The sheets that `--sheet` names."""
    by_key = {session_key(sheet.name): sheet for sheet in sheets}
    for name in reading.options.sheets:
        if session_key(name) not in by_key:
            fix = suggest(name, [sheet.name for sheet in sheets])
            raise UnreadableFile(file, f"it has no sheet {quoted(name)}", fix)
    return [by_key[session_key(name)] for name in reading.options.sheets]


def _is_summary(sheet: Sheet, header: FoundHeader) -> bool:
    return bool(_SUMMARY.search(sheet.name)) and not header.layout.columns.keys() & {*HAND_COLUMNS}


def _pass_over(reading: Reading, file: int, sheet: Sheet, why: str, fix: str | None) -> None:
    """`fix` is None where the user asked for this, and so needs no warning."""
    rows = [row for row in sheet.table.head if any(map(str.strip, row.cells))]
    reading.mark(file, [row.line for row in rows], "note", f"the sheet was passed over, as {why}")
    if fix and any(holds_money_or_cards(cell) for row in rows for cell in row.cells if cell):
        cause = f"this sheet was passed over, rows {rows[0].line} to {rows[-1].line}, as {why}"
        reading.warn(file, None, cause, fix, PASSED_OVER)
