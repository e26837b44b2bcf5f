"""The sums of a table's rows, against which its rows of totals are checked."""

from bisect import bisect
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from scorepad.schemas.money import amount_text
from scorepad.schemas.rules import WHOLE_POINT

_MOST_STRETCHES = 100
"""A subtotal may reach back over so many others."""


class TallyKey(NamedTuple):
    """What is added up: one column, of one player or of all."""

    player: str
    column: str


class Total(NamedTuple):
    """A row of totals, as it is written."""

    line: int
    amounts: Mapping[TallyKey, int]
    names: Mapping[TallyKey, str]
    """What a message calls each sum."""
    stake: int = WHOLE_POINT
    """The rows may count units at this stake, and their total money."""
    is_average: bool = False
    checks_money: bool = True
    """The rows that it sums are paid as written. They are not where they have cards."""


class _Stretch(NamedTuple):
    first_line: int
    sums: Mapping[TallyKey, int]


class Tally:
    """A table's rows of totals, and the sums of the runs of rows between them."""

    def __init__(self) -> None:
        self.totals: list[Total] = []
        self._stretches: list[_Stretch] = []

    def add(self, first_line: int, sums: Mapping[TallyKey, int]) -> None:
        """Count a run of rows with no total among them."""
        self._stretches.append(_Stretch(first_line, sums))

    def differences(self) -> Iterator[tuple[Total, str]]:
        """Each total, with how it differs from its rows, or with nothing if they bear it out.

        It may be that of all the rows, of those above it, or of the latest few runs of them.
        """
        every, above, counted = Counter[TallyKey](), Counter[TallyKey](), 0
        for stretch in self._stretches:
            every.update(stretch.sums)
        for total in sorted(self.totals, key=lambda total: total.line):
            end = bisect(self._stretches, total.line, key=lambda stretch: stretch.first_line)
            for stretch in self._stretches[counted:end]:
                above.update(stretch.sums)
            counted = end
            if _fits(total, above) or _fits(total, every) or self._fits_latest(total, end):
                yield total, ""
                continue
            sums, where = (above, "above") if end else (every, "below")
            key = next(key for key, amount in total.amounts.items() if sums[key] != amount)
            written, right = amount_text(total.amounts[key]), amount_text(sums[key])
            yield total, f"{total.names[key]} {written}, and the rows {where} {right}"

    def _fits_latest(self, total: Total, end: int) -> bool:
        sums = Counter[TallyKey]()
        for stretch in reversed(self._stretches[max(end - _MOST_STRETCHES, 0) : end]):
            sums.update({key: stretch.sums.get(key, 0) for key in total.amounts})
            if _fits(total, sums):
                return True
        return False


def _fits(total: Total, sums: Counter[TallyKey]) -> bool:
    return any(
        all(amount * WHOLE_POINT == sums[key] * stake for key, amount in total.amounts.items())
        for stake in {WHOLE_POINT, total.stake}
    )
