"""Every sample, saved again as people and spreadsheets save things, gives the same result."""

import csv
import io
import unicodedata
from datetime import date
from functools import cache
from itertools import pairwise
from pathlib import Path

import openpyxl
import pytest
from odf import opendocument, table, text

import scorepad
from scorepad.parsers.formats import sources
from scorepad.parsers.options import ReadOptions
from scorepad.pipeline.batches import read_and_score

SAMPLES = Path(__file__).parents[2] / "sample_data"
SYNONYMS = {
    "deal": "Hand #",
    "player": "NAME",
    "front": "Top",
    "middle": " Mid ",
    "back": "Bottom",
    "put_in": "Put in",
}


def grid(name):
    return list(csv.reader((SAMPLES / name).read_text("utf-8").splitlines()))


def saved(rows, delimiter=",", end="\n", encoding="utf-8", quoting=csv.QUOTE_MINIMAL):
    buffer = io.StringIO()
    csv.writer(buffer, delimiter=delimiter, lineterminator=end, quoting=quoting).writerows(rows)
    return buffer.getvalue().encode(encoding)


def changed(rows, change, *names):
    return [rows[0]] + [
        [change(c) if h in names else c for h, c in zip(rows[0], row, strict=True)]
        for row in rows[1:]
    ]


def written_once(rows):
    keys = [index for index, name in enumerate(rows[0]) if name in ("session", "date", "deal")]
    return [rows[0]] + [
        ["" if index in keys and cell == above[index] else cell for index, cell in enumerate(row)]
        for above, row in pairwise(rows)
    ]


def typed(cell):
    for kind in (float, date.fromisoformat):
        try:
            return kind(cell)
        except ValueError:
            continue
    return cell or None


def as_xlsx(*sheets):
    book = openpyxl.Workbook()
    book.active.append(["Read me first"])
    for name, rows in sheets:
        sheet = book.create_sheet(name)
        for row in [[], *rows]:
            sheet.append([None, *map(typed, row)])
    book.save(buffer := io.BytesIO())
    return buffer.getvalue()


def as_ods(rows):
    book, sheet = opendocument.OpenDocumentSpreadsheet(), table.Table(name="Sheet1")
    for row in rows:
        sheet.addElement(line := table.TableRow())
        for cell in row:
            number = isinstance(typed(cell), float)
            kind = {"valuetype": "float", "value": cell} if number else {"valuetype": "string"}
            line.addElement(box := table.TableCell(**kind))
            box.addElement(text.P(text=cell))
    book.spreadsheet.addElement(sheet)
    book.save(buffer := io.BytesIO())
    return buffer.getvalue()


def short(row):
    return short(row[:-1]) if not row[-1] else row


TABLE_WAYS = {
    "semicolons and decimal commas": lambda r: saved(
        changed(r, lambda c: c.replace(".", ",") + " €", "chip_value"), ";"
    ),
    "tabs in UTF-16": lambda r: saved(r, "\t", "\r\n", "utf-16"),
    "UTF-16 without a mark": lambda r: saved(r, encoding="utf-16-le"),
    "a sep line and a mark": lambda r: b"\xef\xbb\xbfsep=;\r\n" + saved(r, ";", "\r\n"),
    "old Mac line ends": lambda r: saved(r, end="\r"),
    "all quoted": lambda r: saved(r, quoting=csv.QUOTE_ALL),
    "titles": lambda r: saved([["Our season, so far"], [], ["Kept by", "Ann"], *r]),
    "a repeated header": lambda r: saved([*r[:7], [h.upper() for h in r[0]], *r[7:]]),
    "empty rows and columns": lambda r: saved(
        [["", *row, "", ""] for row in [*r[:6], [""] * len(r[0]), *r[6:]]] + [[]]
    ),
    "short rows": lambda r: saved([[*r[0], "Notes"], *map(short, r[1:])]),
    "totals": lambda r: saved(
        [*r, ["Total"] + ["0" if h in ("put_in", "result") else "" for h in r[0][1:]]]
    ),
    "synonyms": lambda r: saved([[SYNONYMS.get(h, h.title()) for h in r[0]], *r[1:]]),
    "columns reversed, and one more": lambda r: saved(
        [["Drinks" if not n else "tea", *row[::-1]] for n, row in enumerate(r)]
    ),
    "blanks round cells": lambda r: saved([[f" {cell}\u00a0" for cell in row] for row in r]),
    "written once": lambda r: saved(written_once(r)),
    "labels as floats": lambda r: saved(changed(r, lambda c: c + ".0", "deal")),
    "American dates": lambda r: saved(
        changed(r, lambda c: f"{date.fromisoformat(c):%m/%d/%y} 8:30 PM", "date")
    ),
    "dates in words": lambda r: saved(
        changed(r, lambda c: f"{date.fromisoformat(c):%A, %d %B %Y}", "date")
    ),
    "accountants' signs": lambda r: saved(
        changed(r, lambda c: f"({c[1:]})" if c[0] == "-" else f"+{c}", "result")
    ),
    "suit symbols and tens": lambda r: saved(
        changed(
            r,
            lambda c: c.replace("T", "10").translate(str.maketrans("hdcs", "♥♦♣♠")),
            "front",
            "middle",
            "back",
            "cards",
            "vela",
        )
    ),
    "no spaces between cards": lambda r: saved(
        changed(r, lambda c: c.replace(" ", ""), "front", "middle", "back", "cards")
    ),
    "xlsx": lambda r: as_xlsx(("Deals", r)),
    "ods": as_ods,
}


def what_is_read(path):
    """The scored deals, and the results that were recorded for them."""
    scored = [batch.scored for batch in read_and_score(sources.find([path]), ReadOptions())]
    outcomes = [outcome for batch in scored for outcome in batch.outcomes]
    recorded = [each.batch.seats["result"].tolist() for each in outcomes]
    return scorepad.Scores(scored).deals, recorded


@cache
def as_shipped(sample):
    return what_is_read(SAMPLES / sample)


@pytest.mark.parametrize("way", TABLE_WAYS)
@pytest.mark.parametrize("sample", ["ledger.csv", "telesina/season.csv"])
def test_tables(write, sample, way):
    name = write(TABLE_WAYS[way](grid(sample)), "saved.dat")
    assert what_is_read(name) == as_shipped(sample)


NOTEBOOK_WAYS = {
    "Windows": lambda t: t.replace("\n", "\r\n").encode("utf-8-sig"),
    "Windows-1252": lambda t: t.encode("cp1252"),
    "UTF-16": lambda t: t.encode("utf-16"),
    "decomposed accents": lambda t: unicodedata.normalize("NFD", t).encode(),
    "hard spaces": lambda t: t.replace(" ", "\u00a0").encode(),
    "indented, with no blank lines": lambda t: (
        t.replace("\n\n", "\n").replace("\n", " \n\t").encode()
    ),
    "autocapitalised": lambda t: "\n".join(
        line[:1].upper() + line[1:] for line in t.split("\n")
    ).encode(),
}


@pytest.fixture(scope="module")
def notebooks():
    """The last sample of each game, and the deals of them all."""
    samples = [max(SAMPLES.glob(f"{game}/*.txt")) for game in ("chinese", "open-face", "telesina")]
    return samples, scorepad.score(samples).deals


@pytest.mark.parametrize("way", NOTEBOOK_WAYS)
def test_notebooks(write, notebooks, way):
    samples, deals = notebooks
    again = [write(NOTEBOOK_WAYS[way](path.read_text("utf-8")), path.name) for path in samples]
    assert scorepad.score(again).deals == deals


def test_each_sheet_with_deals_is_read_and_names_its_session(write):
    night = [["Hand", "Ann", "Bob"], ["1", "2", "-2"]]
    summary = [["Date", "Player", "Net"], ["2026-03-01", "Ann", "3"], ["2026-03-01", "Bob", "-3"]]
    scores = scorepad.score(
        write(
            as_xlsx(("March", night), ("April", [night[0], ["1", "1", "-1"]]), ("Totals", summary)),
            "b.xlsx",
        )
    )
    assert scores.deals["session"].to_pylist() == ["March", "March", "April", "April"]
    assert scores.problems["file"].to_pylist() == ["b.xlsx[Totals]"]


def test_a_workbook_with_cells_all_over_is_refused(write, run, monkeypatch):
    monkeypatch.setattr("scorepad.schemas.limits.WORKBOOK_CELLS", 1000)
    book = openpyxl.Workbook()
    for place in range(1, 40):
        book.active.cell(place, place, "x")
    book.save("far.xlsx")
    assert "limit" in run("score", "far.xlsx", status=2).stderr


def test_a_workbook_that_unpacks_too_far_is_refused(write, run, monkeypatch):
    monkeypatch.setattr("scorepad.schemas.limits.UNPACKED_BYTES", 1000)
    assert "unpacks" in run("score", write(as_xlsx(), "b.xlsx"), status=2).stderr


@pytest.mark.parametrize("cell", ["#REF!", "=1+1"])
def test_a_cell_with_an_error_or_no_saved_value_is_no_blank(write, run, cell):
    rows = [["Hand", "Ann", "Bob"], ["1", "1.5", "-1.5"], ["2", cell, cell]]
    result = run(
        "score", write(as_xlsx(("March", rows)), "b.xlsx"), "--decimal-mark", "comma", status=1
    )
    assert result.stderr.startswith("b.xlsx[March]:4: deal 2: the cell under 'Ann' is '#")
    assert "1.50" in result.stdout
