"""A deal or a payment counts once, however many files of a run give it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Set
from typing import NamedTuple

import numpy as np

from scorepad.games import fingerprints
from scorepad.parsers.deals.build import ParsedBatch
from scorepad.schemas.arrays import Array, among_sorted
from scorepad.schemas.catalogue import Level
from scorepad.schemas.deals import Deals, Payment
from scorepad.schemas.money import amount_text
from scorepad.schemas.problems import Checker, DealProblem, Problem

DUPLICATE = "duplicate"
"""The code of a problem whose deal was read before with the same cards."""
COUNTS_ONCE = "counts-once"


class _DealRecord(NamedTuple):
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
        self._first: dict[int, _DealRecord] = {}
        self.sources_with_shared_deals: set[tuple[int, int]] = set()

    def repeats_in(self, parsed: ParsedBatch) -> list[Checker]:
        """For each of its batches, a checker that has the deals which were met before as bad."""
        return [self._check(batch, parsed.source) for batch in parsed.batches]

    def _check(self, batch: Deals, source: int) -> Checker:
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
            here = _DealRecord(source, batch.deals.text("file", deal), *record)
            if (first := self._first.setdefault(identity, here)) is not here:
                level, cause, fix = _verdict(first, here)
                code = DUPLICATE if first.holdings == here.holdings != 0 else None
                if level == "warning":
                    code = code or COUNTS_ONCE
                    self.sources_with_shared_deals.add((first.source, source))
                found[level, code].append(DealProblem(deal, here.line, cause, fix))
        for (level, code), problems in found.items():
            checker.listed(problems, code, is_error=level == "error")
            checker.bad[[problem.deal for problem in problems]] = True
        return checker


def _verdict(first: _DealRecord, later: _DealRecord) -> tuple[Level, str, str]:
    where = f"{first.file}:{first.line}"
    in_another_file = (first.source, first.file) != (later.source, later.file)
    if in_another_file and first.contents == later.contents:
        cause = f"the same deal stands at {where}, and counts once"
        return "warning", cause, "leave one of them out"
    cause = f"this session has another deal of that label, at {where}"
    return "error", cause, "give it a label, session, date or table of its own"


class PaymentRegister:
    """Payments have no labels, so equal ones count as often as any one file gives them."""

    def __init__(self) -> None:
        self._most: Counter[tuple[object, ...]] = Counter()
        self._in_file: Counter[tuple[object, ...]] = Counter()
        self._first: dict[tuple[object, ...], tuple[int, Payment]] = {}
        self._repeats: list[tuple[int, Payment, int, Payment]] = []
        """Each with its file's number, and the same for the first payment that equals it."""

    def new(self, source: int, payments: Iterable[Payment]) -> list[Payment]:
        """The payments that count."""
        kept = []
        for paid in payments:
            key = paid.session, paid.date, paid.payer, paid.payee, paid.amount
            self._in_file[source, key] += 1
            first = self._first.setdefault(key, (source, paid))
            if self._in_file[source, key] > self._most[key]:
                self._most[key] += 1
                kept.append(paid)
            else:
                self._repeats.append((source, paid, *first))
        return kept

    def problems(self, sources_with_shared_deals: Set[tuple[int, int]]) -> Iterator[Problem]:
        """Two files that share a deal are records of one night, so their payments are too."""
        for source, paid, first_source, first in self._repeats:
            cause = f"the same payment stands at {first.file}:{first.line}"
            if (first_source, source) in sources_with_shared_deals:
                cause += ", and counts once"
                fix, code = "if it was made twice, write both in one file", COUNTS_ONCE
            else:
                verb = "owes" if paid.amount < 0 else "has paid"
                cause += f": {paid.payer} {verb} {amount_text(abs(paid.amount))} once, or twice"
                fix, code = "take one out, or write both in one file", "paid-twice"
            yield Problem("warning", paid.file, paid.line, cause, fix, code)
