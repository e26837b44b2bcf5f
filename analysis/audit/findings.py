"""An audit's findings as a table, and those that were accepted in an earlier one."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa

from scorepad.cells.dates import day_named
from scorepad.games.registry import GAMES
from scorepad.parsers.formats.plain_rows import read_rows
from scorepad.pipeline.repeats import DUPLICATE
from scorepad.schemas import arrays, results
from scorepad.schemas.arrays import Array, Mask, Words, to_arrow
from scorepad.schemas.deals import Deals
from scorepad.schemas.errors import InvalidValue, UnreadableFile, listed, quoted
from scorepad.schemas.frame import Frame
from scorepad.schemas.money import parse_amount, value_text
from scorepad.schemas.names import player_key, session_key
from scorepad.schemas.problems import NO_DEAL, Problem
from scorepad.schemas.results import AUDIT
from scorepad.scoring import tables

Row = dict[str, Any]
WARNINGS_FOUND = {code: "breach" for game in GAMES for code in game.breaches}
"""The kind of finding that each of some warnings is, by its code."""
WARNINGS_FOUND |= {code: "mismatch" for game in GAMES for code in game.mismatches}
_KEY_COLUMNS = (
    "session", "deal", "player", "kind", "recorded", "computed", "detail", "file", "game", "date",
    "table",
)  # fmt: skip


class Findings(NamedTuple):
    """Rows in the columns of `audit`'s table."""

    table: pa.Table
    numbers: Array
    """The deal of each row, or NO_DEAL or less."""
    owed: Array
    """The cents that each row's player must give back. It is the row's difference, except that
    money which both a deal and its night's ledger show counts once."""

    @classmethod
    def in_order(cls, parts: Sequence["Findings"]) -> "Findings":
        """Deal by deal, after those that are about whole files."""
        each_table, numbers, owed = zip(*parts, strict=True)
        whole = cls(pa.concat_tables(each_table), np.concatenate(numbers), np.concatenate(owed))
        if (np.diff(whole.numbers) >= 0).all():
            return whole
        return whole.rows(np.argsort(whole.numbers, kind="stable"))

    @classmethod
    def of_rows(cls, given: Iterable[Row]) -> "Findings":
        """Beside the table's columns, a row may have its deal's `number` and what is `owed`."""
        rows = list(given)
        numbers = np.array([row.get("number", NO_DEAL) for row in rows], int)
        owed = np.array([row.get("owed", 0) for row in rows], int)
        return cls(results.from_rows(AUDIT, rows), numbers, owed)

    @classmethod
    def of_deals(cls, deals: Frame, rows: Array, **given: str | pa.Array) -> "Findings":
        """A row for each of some deals. A column that is given as one text has it in every row."""
        columns = tables.deal_columns(deals, rows) | {
            "file": deals.words("file").select(rows).to_text(),
            "line": to_arrow(deals["line"][rows], pa.int64()),
        }
        for name, cells in given.items():
            columns[name] = arrays.repeated(cells, len(rows)) if isinstance(cells, str) else cells
        table = tables.assemble(AUDIT, len(rows), columns)
        return cls(table, deals["number"][rows], np.zeros(len(rows), int))

    @classmethod
    def of_seats(cls, batch: Deals, seats: Array, **given: str | pa.Array) -> "Findings":
        """The same for some seats, each with its player and, unless that is given, its line."""
        line = to_arrow(batch.seats["line"][seats], pa.int64())
        columns = {"player": tables.player_names(batch, seats), "line": line} | given
        return cls.of_deals(batch.deals, batch.deal_of[seats], **columns)

    def rows(self, rows: Array) -> "Findings":
        return Findings(arrays.take(self.table, rows), self.numbers[rows], self.owed[rows])

    def only(self, keep: Mask) -> "Findings":
        return self if keep.all() else self.rows(np.flatnonzero(keep))

    def words(self, name: str) -> Words:
        return Words.of(arrays.fill_nulls(arrays.unchunked(self.table[name])))

    def where(self, name: str, *values: str) -> Mask:
        """The rows that have one of these values in a column of text."""
        cells = self.words(name)
        return cells.spread([word in values for word in cells.words], bool)

    def deals_with(self, *kinds: str) -> Array:
        """The numbers of the deals that have a finding of one of these kinds."""
        return np.unique(self.numbers[self.where("kind", *kinds) & self.has("deal")])

    def is_about_any(self, numbers: Array) -> bool:
        """Whether one of these deals has a finding. The findings must be in order."""
        return bool(len(self.numbers) and arrays.among_sorted(numbers, self.numbers).any())

    def has(self, name: str) -> Mask:
        """The rows that have something in a column."""
        return arrays.to_numpy(arrays.unchunked(self.table[name].is_valid()))

    def first(self, count: int) -> Iterator[tuple[int, list[Row]]]:
        """The first few findings, each as its deal's number and its rows."""
        edges = [*np.flatnonzero(self.starts()).tolist(), len(self.numbers)][: count + 1]
        rows = self.table.slice(0, edges[-1]).to_pylist()
        for start, end in pairwise(edges):
            yield int(self.numbers[start]), rows[start:end]

    def total(self) -> int:
        """How many findings the rows make."""
        return int(self.starts().sum())

    def starts(self) -> Mask:
        """The first row of each finding. The rows of one deal's wrong results are one finding."""
        is_mismatch = self.has("recorded")
        same_deal = np.diff(self.numbers, prepend=NO_DEAL - 1) == 0
        return ~(is_mismatch & np.roll(is_mismatch, 1) & same_deal)


def problem_row(problem: Problem, last_deal: int) -> Row:
    """A problem that belongs to no deal is placed with the last deal that was read."""
    cause, detail = problem.code, f"{problem.cause}; {problem.fix}"
    if cause in WARNINGS_FOUND:
        kind, detail = WARNINGS_FOUND[cause], problem.cause
    elif problem.level == "doubt":
        kind = "doubt"
    else:
        kind, cause = "duplicate" if cause == DUPLICATE else "error", None
    number = last_deal if problem.number == NO_DEAL else problem.number
    return problem._asdict() | {"kind": kind, "cause": cause, "detail": detail, "number": number}


class AcceptedFindings:
    """Those that someone has looked at already, from tables that earlier audits wrote.

    A finding stays accepted when its lines move, and is new again when its amounts change.
    """

    def __init__(self, paths: Iterable[str] = ()) -> None:
        self._keys = {key for path in paths for key in _read_keys(path)}

    def among(self, findings: Findings) -> Mask:
        if not self._keys:
            return np.zeros(len(findings.numbers), bool)
        table = findings.table.select(_KEY_COLUMNS)
        rows = (row for batch in table.to_batches(10_000) for row in batch.to_pylist())
        return np.array([_key(_as_text(row)) in self._keys for row in rows], bool)


def _read_keys(path: str) -> Iterator[tuple[object, ...]]:
    for line, row in read_rows(path):
        if missing := [name for name in _KEY_COLUMNS if name not in row]:
            cause = f"this is no table of findings, as it lacks {listed(missing)}"
            raise UnreadableFile(path, cause, "write one with 'scorepad audit -o FILE.csv'")
        try:
            yield _key(row)
        except InvalidValue as bad:
            raise UnreadableFile(path, bad.cause, bad.fix, line) from None


def _as_text(row: Mapping[str, Any]) -> dict[str, str]:
    return {name: "" if value is None else value_text(value) for name, value in row.items()}


def _key(row: Mapping[str, str]) -> tuple[object, ...]:
    kind = row["kind"]
    if not row["deal"]:
        return kind, os.path.basename(row["file"]), row["detail"]
    day = day_named(row["date"]) if row["date"] else None
    if row["date"] and not day:
        raise InvalidValue(f"the date {quoted(row['date'])} is not clear", "write it as 2026-03-20")
    place = session_key(row["session"]), day, session_key(row["table"]), row["game"], row["deal"]
    amounts = _amount(row["recorded"]), _amount(row["computed"])
    # The other kinds' details name lines and likely causes, which may change while they do not.
    detail = row["detail"] if kind in ("error", "doubt", "breach") else ""
    return kind, place, player_key(row["player"]), amounts, detail


def _amount(text: str) -> int | str:
    with suppress(InvalidValue):
        return parse_amount(text).value
    return text
