"""Knows an answer of ours again in a file, so that a later answer may take its place.

The readers cannot tell: they take some answers for deals, and refuse some files that hold deals.
"""

import csv
import json
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import IO

import pyarrow as pa

from scorepad.output.formats import PLACES
from scorepad.parsers import readers
from scorepad.parsers.deals.vocabulary import is_notebook_line
from scorepad.parsers.formats import format_of
from scorepad.schemas import results

_START = 1 << 16
"""How many characters of a file tell what it is."""
_NEVER_DEALS = (
    results.PLAYERS, results.PAIRS, results.POTS, results.PROBLEMS, results.SETTLEMENT,
    results.AUDIT, results.AUDIT_PLAYERS, results.ADVICE, results.LUCK, results.MISTAKES,
)  # fmt: skip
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


class OldFile:
    """A file that is in an answer's way."""

    def __init__(self, path: str) -> None:
        self._path = path
        with open(path, "rb") as file:
            self._format = format_of(file)
        with self._as_text() as text:
            self.start = text.read(_START) + text.readline(_START)
        self.is_packed = self._format in ("zip", "gzip", "xls")

    def holds_no_record(self) -> bool:
        """Whether it is empty, or mere words, or an answer from which no deal can be read."""
        start, harmless = self.start, [schema.names for schema in _NEVER_DEALS]
        if start.startswith("<!doctype html>") and _PAGE in start:
            return True
        if any(self.columns(kind) in harmless for kind in ("csv", "json", "jsonl", "parquet")):
            return True
        if "\ufffd" in start or "\0" in start:
            return False
        # With a column `deal`, a table of text could be somebody's own.
        if any(self.is_table_of("table", names) for names in harmless if "deal" not in names):
            return True
        is_words = len(start) < _START and not re.search(_MAY_BE_A_RECORD, start)
        is_ours = any(re.match(pattern, start) for pattern in _SENTENCES)
        return (is_words or is_ours) and not self._has_notebook_lines()

    def is_table_of(self, kind: str, names: Sequence[str]) -> bool:
        """Whether it is a table of these columns, as we write one in the format `kind`."""
        columns = self.columns(kind)
        if kind != "table":
            return bool(columns) and columns == list(names)
        # The terminal form makes headings of some columns, and leaves out those that are empty.
        fewest = min(len(set(names) - set(PLACES)), 3)
        is_header = len(columns) >= fewest and set(columns) <= set(names)
        return is_header and not self._has_notebook_lines()

    def columns(self, kind: str) -> list[str]:
        """Its columns, if we wrote it as a table in the format `kind`."""
        first, second, *_ = [*self.start.split("\n", 2), ""]
        with suppress(ValueError, RecursionError, OSError, csv.Error, pa.ArrowException):
            if kind == "xlsx" and self._format == "zip":
                from scorepad.output.workbook import written_header

                return written_header(self._path)
            if kind == self._format == "parquet":
                import pyarrow.parquet as parquet

                with open(self._path, "rb") as file:
                    return parquet.read_schema(file).names
            if kind == "csv":
                return [name.removeprefix("'") for name in next(csv.reader([first], strict=True))]
            if kind == "table":
                return re.split(" {2,}", first.strip())
            if kind == "jsonl" or (kind == "json" and first == "["):
                row = first if kind == "jsonl" else second.removesuffix(",")
                pairs = json.loads(row, object_pairs_hook=tuple)
                return [name for name, _ in pairs] if isinstance(pairs, tuple) else []
        return []

    def _has_notebook_lines(self) -> bool:
        """As it has if somebody typed a night below an answer."""
        with self._as_text() as text:
            typed = (line for line in iter(lambda: text.readline(_START), "") if line[0] != " ")
            return any(
                (":" in line and is_notebook_line(line))
                or readers.recognition.tells_of_a_gain(line)
                for line in typed
            )

    def _as_text(self) -> IO[str]:
        return open(self._path, encoding="utf-8", errors="replace")
