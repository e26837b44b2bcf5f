"""Knows an answer of ours again in a file, so that a later answer may take its place.

The readers cannot tell: they take some answers for deals, and refuse some files that hold deals.
"""

import csv
import json
import re
import zipfile
from collections.abc import Sequence
from typing import IO
from xml.etree import ElementTree

import pyarrow as pa

from scorepad.output.formats import PLACES
from scorepad.parsers.notebook.lines import is_notebook_line
from scorepad.parsers.notebook.written import tells_of_a_gain
from scorepad.schemas import results

_START = 1 << 16
"""How many characters of a file tell what it is."""
_NEVER_DEALS = (
    results.PLAYERS,
    results.PAIRS,
    results.POTS,
    results.PROBLEMS,
    results.AUDIT,
    results.AUDIT_PLAYERS,
    results.SETTLEMENT,
    results.ADVICE,
    results.LUCK,
    results.MISTAKES,
)
"""The tables from which no deal can be read back."""
_PAGE = """<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src"""
_SENTENCES = (
    r"(.+ pays .+ \d+\.\d\d\n)+\Z",  # settle
    r"[\d,]+ deals? checked against a recorded result",  # audit, with no findings
    r".+(:\d+|: deal .+|\.\w+): [a-z-]+( \(.+\))?\n  \S",  # audit
    r".+\n  (format|refused) {2,}\S",  # inspect
    r"Deal .+\n(?s:.*)\n\nResult\n  \S",  # find --show
    r".+\n\nplayer +deals +net .* play +chance",  # luck
    r".+\n  played  .+\n  better  ",  # luck --mistakes
    r"front +middle +back +expected +gives_away\n",  # advise
    r"Nothing was tested: ",  # fairness
)
"""How the answers begin that are no plain table."""
_MAY_BE_A_RECORD = r"[\d=]|([AKQJT][shdc♠♥♦♣]\W*){3}"
"""An amount, a rule or some cards."""


def holds_no_record(path: str) -> bool:
    """Whether a file is empty, or mere words, or an answer from which no deal can be read."""
    start = _start(path)
    if start.startswith("<!doctype html>") and _PAGE in start:
        return True
    for kind in "csv", "json", "jsonl", "parquet":
        if _columns(path, kind) in [schema.names for schema in _NEVER_DEALS]:
            return True
    if "\ufffd" in start or "\0" in start:
        return False
    # With a column `deal`, a table of text could be somebody's own.
    if any(is_table_of(path, "table", s.names) for s in _NEVER_DEALS if "deal" not in s.names):
        return True
    is_words = len(start) < _START and not re.search(_MAY_BE_A_RECORD, start)
    is_ours = any(re.match(pattern, start) for pattern in _SENTENCES)
    return (is_words or is_ours) and not _has_notebook_lines(path)


def may_be_a_table(path: str, kind: str) -> bool:
    """Whether a file could be some table of ours in the format `kind`."""
    columns = _columns(path, kind)
    return bool(columns) and is_table_of(path, kind, columns)


def is_table_of(path: str, kind: str, names: Sequence[str]) -> bool:
    """Whether a file is a table of these columns, as we write one in the format `kind`."""
    columns = _columns(path, kind)
    if kind != "table":
        return columns == list(names)
    # The terminal form makes headings of some columns, and leaves out those that are empty.
    fewest = min(len(set(names) - set(PLACES)), 3)
    is_header = len(columns) >= fewest and set(columns) <= set(names)
    return is_header and not _has_notebook_lines(path)


def _columns(path: str, kind: str) -> list[str]:
    """The columns of a file, if we wrote it as a table in the format `kind`."""
    try:
        if kind == "xlsx":
            return _workbook_columns(path)
        if kind == "parquet":
            return _parquet_columns(path)
        first, second, *_ = [*_start(path).split("\n", 2), ""]
        if kind == "csv":
            return [name.removeprefix("'") for name in next(csv.reader([first], strict=True))]
        if kind == "table":
            return re.split(" {2,}", first.strip())
        if kind == "jsonl" or (kind == "json" and first == "["):
            row = first if kind == "jsonl" else second.removesuffix(",")
            pairs = json.loads(row, object_pairs_hook=tuple)
            return [name for name, _ in pairs] if isinstance(pairs, tuple) else []
    except (ValueError, RecursionError, csv.Error, zipfile.BadZipFile, ElementTree.ParseError):
        pass
    return []


def _opened(path: str) -> IO[str]:
    return open(path, encoding="utf-8", errors="replace")


def _start(path: str) -> str:
    """It ends with a whole line, unless that is very long."""
    with _opened(path) as file:
        return file.read(_START) + file.readline(_START)


def _has_notebook_lines(path: str) -> bool:
    """As it has if somebody typed a night below an answer."""
    with _opened(path) as file:
        lines = iter(lambda: file.readline(_START), "")
        typed = (line for line in lines if line[0] != " ")
        return any(
            (":" in line and is_notebook_line(line)) or tells_of_a_gain(line) for line in typed
        )


def _parquet_columns(path: str) -> list[str]:
    with open(path, "rb") as file:
        if file.read(4) != b"PAR1":
            return []
        import pyarrow.parquet as parquet

        try:
            return parquet.read_schema(file).names
        except (OSError, pa.ArrowException):
            return []


def _workbook_columns(path: str) -> list[str]:
    """Ours has one sheet, with its text in its cells. A spreadsheet saves text elsewhere."""
    with zipfile.ZipFile(path) as book:
        sheets = [name for name in book.namelist() if re.fullmatch(r"xl/worksheets/[^/]+", name)]
        if len(sheets) == 1:
            with book.open(sheets[0]) as sheet:
                for _, element in ElementTree.iterparse(sheet):
                    if element.tag.endswith("}row"):
                        texts = ["".join(cell.itertext()) for cell in element]
                        is_ours = all(cell.get("t") == "inlineStr" for cell in element)
                        return texts if is_ours else []
    return []
