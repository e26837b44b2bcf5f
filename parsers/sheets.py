"""Which sheets of a workbook are read, and what their sessions are called."""

import re
from collections.abc import Iterator
from typing import IO, cast

from scorepad.parsers.deals.raw import RawDeals
from scorepad.parsers.deals.vocabulary import is_notebook_line
from scorepad.parsers.formats.table import HEADER_ROWS, SkippedSheet
from scorepad.parsers.formats.workbook import Sheet, read_sheets
from scorepad.parsers.options import Reading
from scorepad.parsers.tables import columns as names
from scorepad.parsers.tables.columns import holds_money_or_cards
from scorepad.parsers.tables.layout import Layout
from scorepad.parsers.tables.read import first_section, read_table
from scorepad.parsers.tables.refusals import unknown_table
from scorepad.parsers.tables.section import Section
from scorepad.schemas.errors import UnreadableFile, counted, listed_briefly, quoted, suggest
from scorepad.schemas.names import clean, session_key
from scorepad.schemas.problems import PASSED_OVER, Problem

_UNNAMED = re.compile(r"(sheet|tabelle|foglio|feuille?|hoja|blad|лист|工作表) ?\d*", re.I)
_NET = re.compile(r"\b(net|result|profit)\b", re.I)
_MOVES_NO_MONEY = re.compile(r"not read$|^ignored|^a check")
"""What a column became, as its account words it."""
_SUMMARY = re.compile(r"\b(totals?|summary|leaderboard|standings)\b", re.I)


def read_workbook(reading: Reading, book: int, stream: IO[bytes]) -> Iterator[RawDeals]:
    """`book` is the workbook's place among the accounts. Each sheet gets an account of its own."""
    account = reading.accounts[book]
    account.format = "a workbook"
    sheets = read_sheets(account.file, stream)
    chosen = _chosen(reading, account.file, sheets)
    tables, refusals, has_named_one = [], [], False
    for sheet in sheets:
        file = reading.open_account(sheet.table.file, sheet.name, "a sheet")
        try:
            found = first_section(reading, file, sheet.table)
            why, fix = "it has no table of deals", "if it holds deals, check its header"
        except UnreadableFile as error:
            found, why, fix = None, error.cause, error.fix
            refusals += [error] if not chosen or sheet in chosen else []
        may_sum_up = len(sheets) > 1 and sheet not in chosen and _SUMMARY.search(sheet.name)
        if found and may_sum_up and not found.layout.columns.keys() & {*names.HAND_COLUMNS}:
            found = None
            why, fix = "it looks like a summary", "if it holds deals, name it with --sheet"
        # The first sheet of deals that has no name of its own takes the workbook's, chosen or not.
        if found and _UNNAMED.fullmatch(sheet.name):
            own_name = f"{account.session} {sheet.name}"
            reading.accounts[file].session = own_name if has_named_one else account.session
        has_named_one |= found is not None
        if chosen and sheet not in chosen:
            _pass_over(reading, file, sheet, "--sheet does not name it", None)
        elif found:
            tables.append((sheet, found))
        else:
            _pass_over(reading, file, sheet, why, fix)
    if not tables:
        raise refusals[0] if refusals else _no_table(account.file, chosen or sheets)
    for sheet, found in tables:
        _blank_unworked_checks(sheet, found.layout)
        found.look_for_hints(found.account.session, None)
        try:
            # A sheet counts whole or not at all, and the others count without it.
            batches = list(read_table(found))
        except UnreadableFile as error:
            found.account.roles.clear()
            reading.problems.append(Problem.unreadable(error))
            continue
        _check_hidden(found, sheet, batches)
        _check_unworked(found, sheet.unworked)
        yield from batches


def _no_table(file: str, sheets: list[Sheet]) -> UnreadableFile:
    """What the first sheet with several columns has instead."""
    cause = "no sheet holds a table of deals"
    for sheet in sheets:
        rows = [row for row in sheet.table.head[:HEADER_ROWS] if sum(map(bool, row.cells)) > 1]
        if rows:
            seen = unknown_table(file, rows)
            cause += f"; as for {quoted(sheet.name)}, {seen.cause}"
            return UnreadableFile(file, cause, seen.fix)
    fix = "a sheet needs the columns deal and player, or a column for each player"
    return UnreadableFile(file, cause, fix)


def _check_hidden(found: Section, sheet: Sheet, batches: list[RawDeals]) -> None:
    """What is hidden may have been struck out, or only put out of the way."""
    is_unasked = sheet.is_hidden and not found.reading.options.sheets
    if not is_unasked and not sheet.hidden_rows:
        return
    dealt = {line for raw in batches for line in raw.batch.seats["line"].tolist()}
    paid = {payment.line for raw in batches for payment in raw.payments}
    if is_unasked and (dealt or paid):
        cause = "this sheet is hidden, and may or may not be meant to count"
        fix = "unhide it, or name the sheets that count with --sheet"
        found.warn(None, cause, fix, "hidden")
        return
    places = {found.layout.columns.get(name) for name in (*names.KEY_COLUMNS, "seat", "time")}
    lines = []
    for line, cells in (row for row in sheet.table.head if row.line in sheet.hidden_rows):
        values = (cell for index, cell in enumerate(cells) if cell and index not in places)
        if line in paid or (line in dealt and any(map(holds_money_or_cards, values))):
            lines.append(line)
    if lines:
        rows = listed_briefly(list(map(str, lines)), 5)
        which = f"rows {rows} are" if len(lines) > 1 else f"row {rows} is"
        cause = f"{which} hidden or filtered out, and may or may not be meant to count"
        fix = "unhide what counts, and delete what does not"
        found.warn(lines[0], cause, fix, "hidden")


def _blank_unworked_checks(sheet: Sheet, layout: Layout) -> None:
    """A formula that only checks other columns, as a ledger's net does, says nothing at 0."""
    titles = {index: layout.header[index] for index in layout.others}
    rows = {row.line: cast(list[str], row.cells) for row in sheet.table.head}
    for line, index in sheet.unworked:
        title = titles.get(index, "")
        if names.is_row_total(title) or (layout.row_per_player and _NET.search(title)):
            rows[line][index] = ""


def _check_unworked(found: Section, cells: list[tuple[int, int]]) -> None:
    """Only those in a column that is read can change the money."""
    columns = (each for header in found.account.headers for each in header.columns)
    read = {title for title, became in columns if not _MOVES_NO_MONEY.search(became)}
    titles = dict(enumerate(map(clean, found.layout.header)))
    if cells := [(line, index) for line, index in cells if titles.get(index) in read]:
        line, index = cells[0]
        cause = (
            f"the program that wrote this sheet saved {counted(len(cells), 'formula')} as 0 "
            f"without working anything out, as under {quoted(titles[index])} here"
        )
        fix = "open it in a spreadsheet, recalculate, and save it"
        found.warn(line, cause, fix, "unworked-formula")


def _chosen(reading: Reading, file: str, sheets: list[Sheet]) -> list[Sheet]:
    """The sheets that `--sheet` names."""
    by_key = {session_key(sheet.name): sheet for sheet in sheets}
    for name in reading.options.sheets:
        if session_key(name) not in by_key:
            fix = suggest(name, [sheet.name for sheet in sheets])
            raise UnreadableFile(file, f"it has no sheet {quoted(name)}", fix)
    return [by_key[session_key(name)] for name in reading.options.sheets]


def _pass_over(reading: Reading, file: int, sheet: Sheet, why: str, fix: str | None) -> None:
    """`fix` is None where the user asked for this, and so needs no warning."""
    rows = [row for row in sheet.table.head if any(map(str.strip, row.cells))]
    reading.mark(file, [row.line for row in rows], "note", f"the sheet was passed over, as {why}")
    cells = (cell for row in rows for cell in row.cells if cell)
    if fix and any(holds_money_or_cards(cell) or is_notebook_line(cell) for cell in cells):
        cause = f"this sheet was passed over, rows {rows[0].line} to {rows[-1].line}, as {why}"
        warning = Problem("warning", sheet.table.file, None, cause, fix, PASSED_OVER)
        account = vars(reading.accounts[file])
        reading.accounts[file] = SkippedSheet(**account, rows=rows, why=warning)
