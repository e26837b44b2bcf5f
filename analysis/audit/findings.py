"""An audit's findings as a table, beside the deal that each is about."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa

from scorepad.games.registry import GAMES
from scorepad.pipeline.repeats import DUPLICATE
from scorepad.schemas import arrays, results
from scorepad.schemas.arrays import Array, Mask, Words, to_arrow
from scorepad.schemas.frame import Frame
from scorepad.schemas.money import to_decimal
from scorepad.schemas.notices import Notice
from scorepad.schemas.problems import NO_DEAL, Problem
from scorepad.schemas.results import AUDIT, TOTAL
from scorepad.scoring import tables

BREACHES = tuple(code for game in GAMES for code in game.breaches)
MISMATCHES = tuple(code for game in GAMES for code in game.mismatches)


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
        parts = [*parts, cls.of_rows([], [])]
        whole = cls(
            pa.concat_tables(part.table for part in parts),
            np.concatenate([part.numbers for part in parts]),
            np.concatenate([part.owed for part in parts]),
        )
        if (np.diff(whole.numbers) >= 0).all():
            return whole
        return whole.rows(np.argsort(whole.numbers, kind="stable"))

    @classmethod
    def of_rows(cls, rows: Sequence[dict[str, Any]], numbers: Sequence[int]) -> "Findings":
        return cls(results.from_rows(AUDIT, rows), np.array(numbers, int), np.zeros(len(rows), int))

    @classmethod
    def of_deals(
        cls, deals: Frame, deal: Array, kind: str, lines: Array, **columns: pa.Array
    ) -> "Findings":
        """A row for each entry of `deal`."""
        columns |= tables.deal_columns(deals, deal) | {
            "kind": arrays.repeated(kind, len(deal)),
            "file": deals.words("file").select(deal).to_text(),
            "line": to_arrow(lines, pa.int64()),
        }
        table = tables.assemble(AUDIT, len(deal), columns)
        return cls(table, deals["number"][deal], np.zeros(len(deal), int))

    @classmethod
    def of_problems(cls, problems: Sequence[Problem], last_deal: int) -> "Findings":
        """A problem that belongs to no deal is placed with the last deal that was read."""

        def row(problem: Problem) -> dict[str, Any]:
            cause, detail = problem.code, f"{problem.cause}; {problem.fix}"
            if cause in (*BREACHES, *MISMATCHES):
                kind, detail = "breach" if cause in BREACHES else "mismatch", problem.cause
            elif problem.level == "doubt":
                kind = "doubt"
            else:
                kind, cause = "duplicate" if cause == DUPLICATE else "error", None
            return problem._asdict() | {"kind": kind, "cause": cause, "detail": detail}

        numbers = [last_deal if each.number == NO_DEAL else each.number for each in problems]
        return cls.of_rows(list(map(row, problems)), numbers)

    @classmethod
    def of_notices(cls, left_out: Sequence[Notice]) -> "Findings":
        """What an import left out. These deals are not at hand, and have numbers below NO_DEAL."""
        fix = "mend the file, and import it again"
        rows = [
            each._asdict()
            | {"kind": "error", "cause": None}
            | {"detail": f"it was left out of {each.night}: {each.cause}; {fix}"}
            for each in left_out
        ]
        return cls.of_rows(rows, range(NO_DEAL - len(rows), NO_DEAL))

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

    def has(self, name: str) -> Mask:
        """The rows that have something in a column."""
        return arrays.to_numpy(arrays.unchunked(self.table[name].is_valid()))

    def first(self, count: int) -> Iterator[tuple[int, list[dict[str, Any]]]]:
        """The first few findings, each as its deal's number and its rows."""
        edges = [*np.flatnonzero(self.starts()).tolist(), len(self.numbers)][: count + 1]
        rows = self.table.slice(0, edges[-1]).to_pylist()
        for start, end in pairwise(edges):
            yield int(self.numbers[start]), rows[start:end]

    def starts(self) -> Mask:
        """The first row of each finding. The rows of one deal's wrong results are one finding."""
        is_mismatch = self.has("recorded")
        same_deal = np.diff(self.numbers, prepend=NO_DEAL - 1) == 0
        return ~(is_mismatch & np.roll(is_mismatch, 1) & same_deal)


def money_column(cents: Array) -> pa.Array:
    """Cents as decimals. They are Python's integers where some do not fit in 64 bits."""
    if cents.dtype != object:
        return to_arrow(cents, TOTAL)
    return arrays.strings([str(to_decimal(each)) for each in cents]).cast(TOTAL)
