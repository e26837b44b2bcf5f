"""A deal counts once, however many files or rows of a run give it."""

from typing import NamedTuple

import numpy as np

from scorepad.parsers.options import WholeFileNeeded
from scorepad.schemas import fingerprints
from scorepad.schemas.arrays import Array
from scorepad.schemas.deals import Deals
from scorepad.schemas.problems import Checker, DealProblem

DUPLICATE = "duplicate"
"""The code of a problem whose deal was read before with the same cards."""
_EIGHTHS = np.arange(1, 8, dtype=np.uint64) << np.uint64(61)


class Watch:
    """On a first pass, only notices that some deal comes back. It keeps 8 bytes a deal."""

    def __init__(self) -> None:
        self._keys: list[Array] = []
        self._count = self._checked = 0

    def add(self, keys: Array) -> None:
        self._keys.append(np.sort(keys))
        self._count += len(keys)
        if self._count > 16 * self._checked:
            self.check()

    def check(self) -> None:
        """The keys are compared an eighth of their range at a time, which spares a copy of all."""
        if self._count > self._checked:
            self._checked = self._count
            parts = [np.split(keys, np.searchsorted(keys, _EIGHTHS)) for keys in self._keys]
            for pieces in zip(*parts, strict=True):
                if not np.diff(np.sort(np.concatenate(pieces))).all():
                    raise WholeFileNeeded


class _Seen(NamedTuple):
    source: int
    file: str
    lines: Array
    contents: Array
    holdings: Array


class Register:
    """On the second pass, keeps the first of each deal and says where the others differ."""

    def __init__(self) -> None:
        self._batches: list[_Seen] = []
        self._first: dict[int, int] = {}
        """By identity: the batch in the high bits, and the row in the low."""

    def check(self, batch: Deals, source: int) -> Checker:
        """Marks as bad the deals that were met before."""
        checker = Checker(batch)
        if not len(batch):
            return checker
        file, lines = batch.deals.text("file", 0), batch.deals["line"]
        here = _Seen(
            source, file, lines, fingerprints.contents(batch), fingerprints.holdings(batch)
        )
        places = range(len(self._batches) << 32, (len(self._batches) << 32) + len(batch))
        self._batches.append(here)
        keys = fingerprints.identity(batch.deals).tolist()
        firsts = np.array(list(map(self._first.setdefault, keys, places)))

        copies: dict[str | None, list[DealProblem]] = {DUPLICATE: [], None: []}
        clashes: dict[str | None, list[DealProblem]] = {DUPLICATE: [], None: []}
        for deal in np.flatnonzero(firsts != places.start + np.arange(len(batch))).tolist():
            seen, row = self._batches[firsts[deal] >> 32], firsts[deal] & 0xFFFFFFFF
            where = f"{seen.file}:{seen.lines[row]}"
            code = DUPLICATE if seen.holdings[row] == here.holdings[deal] != 0 else None
            if (seen.source, seen.file) != (source, file) and seen.contents[row] == here.contents[
                deal
            ]:
                cause = f"the same deal stands at {where}, and counts once"
                copies[code].append(DealProblem(deal, lines[deal], cause, "leave one of them out"))
            else:
                cause = f"this session has another deal of that label, at {where}"
                fix = "give it a label, session, date or table of its own"
                clashes[code].append(DealProblem(deal, lines[deal], cause, fix))
        for code in copies:
            checker.listed(copies[code], "warning", code)
            checker.listed(clashes[code], "error", code)
            checker.bad[[problem.deal for problem in copies[code]]] = True
        return checker
