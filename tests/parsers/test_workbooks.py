"""What a workbook hides, leaves unworked, or keeps on a sheet that is not read."""

import zipfile

import openpyxl
import pytest
import xlsxwriter
import xlwt
from odf import opendocument, table, text

from scorepad.parsers.formats.workbook import read_sheets

NIGHT = [["Hand", "Ann", "Bob"], [1, 4, -4], [2, 7, -7]]
NETS = {"Ann": 11, "Bob": -11}


def xlsx(rows=NIGHT, hidden=(), cells=(), **sheets):
    book = openpyxl.Workbook()
    for name, own in {"March": rows, **sheets}.items():
        sheet = book[name] if name in book else book.create_sheet(name)
        for row in own:
            sheet.append(row)
    del book["Sheet"]
    for line in hidden:
        book["March"].row_dimensions[line].hidden = True
    for place, value in cells:
        book["March"][place] = value
    book.save("b.xlsx")
    return "b.xlsx"


def xls(rows=NIGHT, hidden=()):
    book = xlwt.Workbook()
    sheet = book.add_sheet("March")
    for index, row in enumerate(rows):
        sheet.row(index).hidden = index + 1 in hidden
        for column, value in enumerate(row):
            sheet.write(index, column, value)
    book.save("b.xls")
    return "b.xls"


def ods(rows=NIGHT, hidden=()):
    """A number in place of a row stands for so many empty rows."""
    book, sheet = opendocument.OpenDocumentSpreadsheet(), table.Table(name="March")
    for line, row in enumerate(rows, 1):
        if isinstance(row, int):
            sheet.addElement(empty := table.TableRow(numberrowsrepeated=row))
            empty.addElement(table.TableCell(numbercolumnsrepeated=26))
            continue
        sheet.addElement(
            own := table.TableRow(visibility="filter" if line in hidden else "visible")
        )
        for value in row:
            own.addElement(cell := table.TableCell(valuetype="string"))
            cell.addElement(text.P(text=str(value)))
    book.spreadsheet.addElement(sheet)
    book.save("b.ods")
    return "b.ods"


def by_a_program(rows):
    """A formula is a text, or a pair of it and its value."""
    with xlsxwriter.Workbook("b.xlsx") as book:
        sheet = book.add_worksheet("March")
        for index, row in enumerate(rows):
            for column, value in enumerate(row):
                if isinstance(value, tuple):
                    sheet.write_formula(index, column, value[0], None, value[1])
                else:
                    sheet.write(index, column, value)
    return "b.xlsx"


def cells_read(name):
    with open(name, "rb") as stream:
        (sheet,) = read_sheets(name, stream)
    return sum(len(row.cells) for row in sheet.table.head), sheet.table.head[-1]


@pytest.mark.parametrize("place", ["Z1048576", "XFD1048576", "A1048576"])
def test_a_stray_cell_costs_next_to_nothing(nets, place):
    name = xlsx(cells=[(place, "x")])
    count, last = cells_read(name)
    assert (count < 300, last.line, "x" in last.cells) == (True, 1_048_576, True)
    assert nets(name) == NETS


def test_a_stray_cell_in_an_open_document(nets):
    name = ods([*NIGHT, 1_048_572, [*[""] * 25, "x"]])
    count, last = cells_read(name)
    assert (count < 1500, last.line) == (True, 1_048_576)
    assert nets(name) == NETS


def test_rows_beyond_a_gap_count_and_keep_their_lines(run):
    far = [("A90000", 3), ("B90000", 1), ("C90000", -1), ("A90001", 4), ("B90001", "#REF!")]
    result = run("score", xlsx(cells=far), status=1)
    assert result.stderr.startswith("b.xlsx[March]:90001: deal 4")
    assert "12.00" in result.stdout


@pytest.mark.parametrize("kind", [xlsx, xls, ods])
def test_a_hidden_row_is_a_doubt(run, nets, kind):
    name = kind(hidden=[3])
    assert "[March]:3: row 3 is hidden" in run("settle", name, status=1).stderr
    assert nets(name, "--allow", "hidden") == NETS


@pytest.mark.parametrize("row", [["Total", 11, -11], ["Pizza came"], [3, 0, 0], [3]])
def test_a_hidden_row_that_moves_no_money_is_none(nets, row):
    assert nets(xlsx([*NIGHT, row], hidden=[1, 4])) == NETS


def test_a_hidden_sheet_without_deals_is_no_doubt(nets):
    book = openpyxl.load_workbook(xlsx(Lists=[["Ann"], ["Bob"]]))
    book["Lists"].sheet_state = "hidden"
    book.save("b.xlsx")
    assert nets("b.xlsx") == NETS


def test_formulas_that_were_never_worked_out(run, nets):
    name = by_a_program([*NIGHT[:2], [2, "=3+4", "=-B3"]])
    assert "[March]:3: the program" in run("settle", name, status=1).stderr
    assert nets(name, "--allow", "unworked-formula") == {"Ann": 4, "Bob": -4}


@pytest.mark.parametrize(
    "rows",
    [
        [NIGHT[0], [1, 11, ("=-B2", -11)], [2, 0, ("=-B3", 0)]],
        [*NIGHT, ["Total", "=SUM(B2:B3)", "=SUM(C2:C3)"]],
        [[*NIGHT[0], "Check"], [1, 11, -11, "=B2+C2"]],
        [[*NIGHT[0], "Notes"], [1, 11, -11, "=NOW()"]],
        [
            ["Date", "Player", "Buy-in", "Cash-out", "Net"],
            ["2026-03-06", "Ann", 20, 31, "=D2-C2"],
            ["2026-03-06", "Bob", 20, 9, "=D3-C3"],
        ],
    ],
)
def test_formulas_at_zero_that_move_no_money(nets, rows):
    assert nets(by_a_program(rows)) == NETS


def test_a_spreadsheets_own_zero_is_believed(nets):
    with zipfile.ZipFile(by_a_program([*NIGHT, [3, "=2-2", "=-B4"]])) as book:
        parts = {name: book.read(name) for name in book.namelist()}
    with zipfile.ZipFile("saved.xlsx", "w") as saved:
        for name, data in parts.items():
            saved.writestr(name, data.replace(b' fullCalcOnLoad="1"', b""))
    assert nets("saved.xlsx") == NETS


@pytest.mark.parametrize(
    ("name", "rows"),
    [
        ("Summary", [NIGHT[0], [1, 5, -5]]),
        ("Standings", [["Player", "Net"], ["Ann", 12], ["Bob", -12]]),
        ("April", [[1, 11, -11], [2, 3, -3]]),
        ("April", [["Cy", 20, 35], ["Dee", 30, 15]]),
        ("April", [["Cy", "JJ5 / 88864 / AQ973d"], ["Dee", "K92 / 55443 / TT77A"]]),
        ("April", [["deal 1"], ["result: Ann 2, Bob -2"]]),
        ("Paid", [["Bob", "Ann", 5]]),
    ],
)
def test_a_skipped_sheet_with_money_of_its_own(run, nets, name, rows):
    book = xlsx(**{name: rows})
    said = run("settle", book, status=1).stderr
    assert f"b.xlsx[{name}]" in said and "--allow skipped-sheet" in said
    assert nets(book, "--sheet", "March") == nets(book, "--allow", "skipped-sheet") == NETS


@pytest.mark.parametrize(
    ("name", "rows"),
    [
        ("Summary", [["Night", "Ann", "Bob"], ["March", 11, -11]]),
        ("Summary", [*NIGHT, ["Total", 11, -11], ["Average", 5.5, -5.5]]),
        ("Standings", [["Rank", "Player", "Deals", "Net"], [1, "Ann", 2, 11], [2, "Bob", 2, -11]]),
        ("Totals", [["Ann", 11], ["Bob", -11]]),
        ("Rules", [["Stake", 0.5], ["Royal flush", 25], ["Quads", 10]]),
        ("Phones", [["Ann", 5550101], ["Bob", 5550102]]),
    ],
)
def test_a_skipped_sheet_that_adds_nothing(nets, name, rows):
    assert nets(xlsx(**{name: rows})) == nets("b.xlsx", "--sheet", "March") == NETS


def test_a_summary_of_scored_cards_may_give_units_or_money(nets):
    hands = [["Ann", "JJ5", "88864", "AQ973d"], ["Bob", "K92", "55443", "TT77A"]]
    rows = [["deal", "player", "front", "middle", "back"], *([1, *hand] for hand in hands)]
    for won, status in (3, 0), (6, 0), (4, 1):
        name = xlsx(rows, Totals=[["Ann", won], ["Bob", -won]])
        assert nets(name, "--set", "unit=2", status=status) == {"Ann": 6, "Bob": -6}
