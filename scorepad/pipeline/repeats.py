"""A deal or a payment counts once, however many files of a run give it."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from scorepad.games import fingerprints
from scorepad.schemas.arrays import Array, among_sorted
from scorepad.schemas.catalogue import Level
from scorepad.schemas.deals import Deals, Payment
from scorepad.schemas.problems import Checker, DealProblem, Problem

DUPLICATE = "duplicate"
"""The code of a problem whose deal was read before with the same cards."""


class _Seen(NamedTuple):
    source: int
    file: str
    line: int
    contents: int
    holdings: int


class DealRegister:
    """Keeps the first deal of each identity, and says where the others differ from it."""

    def __init__(self, repeated: Array) -> None:
        """`repeated` holds the identities that come more than once in the run, in order."""
        self._repeated = repeated
        self._first: dict[int, _Seen] = {}

    def check(self, batch: Deals, source: int) -> Checker:
        """Marks as bad the deals that were met before. `source` is their file's number."""
        checker = Checker(batch)
        if not len(self._repeated):
            return checker
        identities = fingerprints.identity(batch.deals)
        if not (involved := among_sorted(identities, self._repeated)).any():
            return checker
        some = batch.only(involved)
        columns = (
            np.flatnonzero(involved),
            identities[involved],
            some.deals["line"],
            fingerprints.contents(some),
            fingerprints.holdings(some),
        )
        found: dict[tuple[Level, str | None], list[DealProblem]] = defaultdict(list)
        for deal, identity, *record in zip(*(each.tolist() for each in columns), strict=True):
            here = _Seen(source, batch.deals.text("file", deal), *record)
            if (first := self._first.setdefault(identity, here)) is not here:
                level, cause, fix = _verdict(first, here)
                code = DUPLICATE if first.holdings == here.holdings != 0 else None
                found[level, code].append(DealProblem(deal, here.line, cause, fix))
        for (level, code), problems in found.items():
            is_error = level == "error"
            checker.listed(problems, code if is_error else code or "note", is_error)
            checker.bad[[problem.deal for problem in problems]] = True
        return checker


def _verdict(first: _Seen, later: _Seen) -> tuple[Level, str, str]:
    where = f"{first.file}:{first.line}"
    in_another_file = (first.source, first.file) != (later.source, later.file)
    if in_another_file and first.contents == later.contents:
        return (
            "warning",
            f"the same deal stands at {where}, and counts once",
            "leave one of them out",
        )
    cause = f"this session has another deal of that label, at {where}"
    return "error", cause, "give it a label, session, date or table of its own"


class PaymentRegister:
    """Payments have no labels, so equal ones count as often as any one file gives them."""

    def __init__(self) -> None:
        self._most: Counter[tuple[object, ...]] = Counter()
        self._in_file: Counter[tuple[object, ...]] = Counter()

    def new(self, source: int, payments: Iterable[Payment]) -> tuple[list[Payment], list[Problem]]:
        """The payments that count, and a warning for each of the others."""
        kept, warnings = [], []
        for paid in payments:
            key = paid.session, paid.date, paid.payer, paid.payee, paid.amount
            self._in_file[source, key] += 1
            if self._in_file[source, key] > self._most[key]:
                self._most[key] += 1
                kept.append(paid)
            else:
                cause = "another file gives this payment for the same session, so it counts once"
                fix = "if it was made twice, write both in one file"
                warnings.append(Problem("warning", paid.file, paid.line, cause, fix))
        return kept, warnings
