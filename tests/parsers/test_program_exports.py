"""Files as programs write them: archives, datasets, nested JSON, Arrow and workbooks."""

import gzip
import io
import json
import zipfile
from pathlib import Path

import duckdb
import openpyxl
import pyarrow as pa
import pyarrow.dataset as dataset
import pytest
import xlwt
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont

import scorepad

CSV = b"deal,player,result\n1,Ann,3\n1,Bob,-3\n"
NETS = {"Ann": 3, "Bob": -3}
PLAYERS = [{"name": "Ann", "result": 3}, {"name": "Bob", "result": -3}]
TWO_NIGHTS = pa.table(
    {
        "date": ["2026-03-06"] * 2 + ["2026-03-13"] * 2,
        "unit": [1, 1, 2, 2],
        "game": ["chinese"] * 4,
        "deal": [1] * 4,
        "player": ["Ann", "Bob"] * 2,
        "result": [1, -1, 1, -1],
    }
)


def zipped(**members):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(f"{name}.csv", data)
    return buffer.getvalue()


def arrow_stream(kind):
    names = pa.array(["Ann", "Bob"], kind)
    table = pa.table({"deal": [1, 1], "player": names, "result": [3, -3]})
    with pa.ipc.new_stream(buffer := io.BytesIO(), table.schema) as writer:
        writer.write_table(table)
    return buffer.getvalue()


def old_workbook(error=False):
    sheet = (book := xlwt.Workbook()).add_sheet("Friday")
    for row, cells in enumerate([["Hand", "Ann", "Bob"], [1, 3, -3]]):
        for column, cell in enumerate(cells):
            sheet.write(row, column, cell)
    if error:
        sheet.write(2, 0, 2)
        sheet.row(2).set_cell_error(1, "#REF!")
    book.save(buffer := io.BytesIO())
    return buffer.getvalue()


FILES = {
    "gzip": lambda: gzip.compress(CSV),
    "zip": lambda: zipped(night=CSV),
    "nested": lambda: json.dumps([{"deal": 1, "players": PLAYERS}]).encode(),
    "wrapped": lambda: json.dumps({"deals": [{"deal": 1, "players": PLAYERS}]}, indent=1).encode(),
    "dictionary": lambda: arrow_stream(pa.dictionary(pa.int8(), pa.string())),
    "view": lambda: arrow_stream(pa.string_view()),
    "xls": old_workbook,
    "quoted lines": lambda: b'deal,player,result,notes\n1,Ann,3,"a\nresult: ""x"""\n1,Bob,-3,\n',
}


@pytest.mark.parametrize("kind", FILES)
def test_formats(write, nets, kind):
    assert nets(write(FILES[kind](), "export")) == NETS


@pytest.mark.parametrize("pack", [gzip.compress, lambda data: zipped(night=data)])
def test_what_unpacks_too_far_is_refused(write, run, monkeypatch, pack):
    monkeypatch.setattr("scorepad.schemas.limits.UNPACKED_BYTES", 1000)
    assert "unpacks" in run("score", write(pack(CSV + b"\n" * 2000), "big"), status=2).stderr


@pytest.mark.parametrize("kind", ["csv", "parquet"])
@pytest.mark.parametrize("writer", ["pyarrow", "duckdb"])
@pytest.mark.parametrize("by", [["date", "unit"], ["player"]])
def test_a_dataset_is_one_table(write, nets, kind, writer, by):
    if writer == "pyarrow":
        dataset.write_dataset(
            TWO_NIGHTS, "set", format=kind, partitioning=by, partitioning_flavor="hive"
        )
    else:
        (connection := duckdb.connect()).register("nights", TWO_NIGHTS)
        connection.execute(f"copy nights to 'set' (format {kind}, partition_by ({','.join(by)}))")
    write(CSV, "set/_temporary/part-0.csv")
    write(b"", "set/_SUCCESS")
    assert nets("set") == NETS


def test_a_folder_is_read_in_natural_order(write):
    for number in 10, 2:
        write(CSV, f"season/night{number}.csv")
    assert scorepad.score("season").deals["session"].to_pylist()[::2] == ["night2", "night10"]


def test_an_error_cell_in_an_old_workbook_is_no_blank(write, run):
    assert "[Friday]:3" in run("score", write(old_workbook(True), "b.xls"), status=1).stderr


def workbook(name="Ann"):
    book = openpyxl.Workbook()
    for sheet in book.active, book.create_sheet("Draft"):
        for row in ["deal", "player", "result"], [1, name, 3], [1, "Bob", -3]:
            sheet.append(row)
    return book


def test_a_hidden_sheet_is_a_doubt(run, nets):
    (book := workbook())["Draft"].sheet_state = "hidden"
    book.save("b.xlsx")
    assert "--sheet" in run("score", "b.xlsx", status=1).stderr
    assert nets("b.xlsx", "--allow", "all")["Ann"] == 6
    assert nets("b.xlsx", "--sheet", "sheet") == NETS
    assert "did you mean 'Draft'" in run("score", "b.xlsx", "--sheet", "drafts", status=2).stderr


@pytest.mark.parametrize("name", ["#N/A", "=A1"])
def test_a_broken_cell_is_no_player(nets, name):
    workbook(name).save("b.xlsx")
    assert nets("b.xlsx", status=1) == {}


def test_an_error_cell_in_csv_is_no_player(nets):
    Path("t.csv").write_bytes(CSV.replace(b"Ann", b"#N/A"))
    assert nets("t.csv", status=1) == {}


def test_rich_text_is_no_formula(nets):
    workbook(CellRichText("A", TextBlock(InlineFont(b=True, family=2), "nn"))).save("b.xlsx")
    assert nets("b.xlsx", "--sheet", "Draft") == NETS
