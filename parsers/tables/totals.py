"""Rows of totals. They may sum to zero like any deal, and must never count as one."""

import re
from bisect import bisect
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from scorepad.parsers.options import Reading
from scorepad.parsers.tables.layout import Layout
from scorepad.parsers.tables.rows import Rows
from scorepad.schemas import arrays
from scorepad.schemas.arrays import Array, Mask, Words
from scorepad.schemas.money import NO_AMOUNT, amount_text
from scorepad.schemas.names import Roster
from scorepad.schemas.rules import WHOLE_POINT

_AVERAGE = "average|avg|mean"
_SUM = "sum|summe|gesamt|totale|итого|всего|合計|合计"
SAYS_TOTAL = rf"\b(sub)?totals?\b|^({_SUM}|balance|net|overall|{_AVERAGE})s?:?\s*$"
"""For a column in which such a word can mean nothing else, as that of dates or labels."""
ENDS_IN_TOTAL = r"(^|[ -])(sub)?totals?:?\s*$"
"""For a column of names of sessions, of which one may be Total Chaos."""
_KIND = "(grand|sub|season|running|final|night|session|net|overall|year)"
_OF_WHAT = "(balances?|scores?|results?|net|so far|to date|(for|after) .{1,30})"
IS_TOTAL = rf"^\s*(({_KIND} ?-? ?)?totals?( {_OF_WHAT})?|{_SUM}):?\s*$"
"""For a column of free text, in which "Total wipeout" is a remark."""
_MOST_RUNS = 100
"""A subtotal may reach back over so many others."""

SumKey = tuple[str, str]
"""What is added up: a player's name, or nothing for all, and a column."""


def labelled_totals(rows: Rows, free_text: Sequence[pa.Array]) -> Mask:
    """The rows that call themselves totals. `free_text` holds the columns that are not read."""
    found = rows.match(ENDS_IN_TOTAL, "session", "table") | rows.match(IS_TOTAL, also=free_text)
    # A numbered deal may be in a session of such a name, or have such a remark.
    found &= ~rows.match(r"\d", "deal")
    return (found | rows.match(SAYS_TOTAL, "date", "deal", "seat", "game")) & ~rows.filled("paid")


class _Total(NamedTuple):
    """A row of totals, as it is written."""

    line: int
    amounts: dict[SumKey, int]
    layout: Layout
    is_average: bool

    def fits(self, sums: Counter[SumKey]) -> bool:
        """The rows may count units at the table's stake, and their total money."""
        return any(
            all(amount * WHOLE_POINT == sums[key] * stake for key, amount in self.amounts.items())
            for stake in (WHOLE_POINT, self.layout.stake)
        )


class Tally:
    """A table's rows of totals, and the sums of the runs of rows between them."""

    def __init__(self) -> None:
        self._totals: list[_Total] = []
        self._run_lines: list[int] = []
        self._run_sums: list[Counter[SumKey]] = []
        self._name = Roster()

    def add_total(
        self, layout: Layout, line: int, amounts: Mapping[SumKey, int], is_average: bool = False
    ) -> None:
        """Keep a row of totals, to be checked when the whole table is read."""
        written = {(self._name(p), c): int(a) for (p, c), a in amounts.items() if a != NO_AMOUNT}
        self._totals.append(_Total(line, written, layout, is_average))

    def add_rows(
        self,
        layout: Layout,
        lines: Array,
        amounts: Mapping[SumKey, Array],
        is_total: Mask,
        labels: Sequence[pa.Array],
        players: Words | None = None,
    ) -> None:
        """Keep each row of totals, and add up the others. A blank amount is NO_AMOUNT.

        `labels` may call a row an average. `players` says whose each row is, if it is one player's.
        """
        start = 0
        for end in [*np.flatnonzero(is_total).tolist(), len(lines)]:
            if start < end:
                run = {key: own[start:end] for key, own in amounts.items()}
                self._run_lines.append(lines[start])
                self._run_sums.append(self._sums(run, players and players.select(np.s_[start:end])))
            if end < len(lines):
                whose = players.at(end) if players else ""
                written = {(whose or p, column): own[end] for (p, column), own in amounts.items()}
                is_average = any(re.match(_AVERAGE, each[end].as_py(), re.I) for each in labels)
                self.add_total(layout, lines[end], written, is_average)
            start = end + 1

    def _sums(self, amounts: Mapping[SumKey, Array], players: Words | None) -> Counter[SumKey]:
        sums = Counter[SumKey]()
        for (whose, column), written in amounts.items():
            values = np.where(written == NO_AMOUNT, 0, written)
            sums[self._name(whose), column] = int(values.sum())
            if players:
                by_player = arrays.sum_by(players.codes, values, len(players.words))
                for code in np.flatnonzero(by_player).tolist():
                    if name := self._name(players.words[code]):
                        sums[name, column] += int(by_player[code])
        return sums

    def check(self, reading: Reading, file: int) -> None:
        """Give each row of totals its role. One that its rows do not bear out is a doubt.

        It may be that of all the rows, of those above it, or of the latest few runs of them.
        """
        every, above, counted = Counter[SumKey](), Counter[SumKey](), 0
        for sums in self._run_sums:
            every.update(sums)
        for total in sorted(self._totals, key=lambda total: total.line):
            end = bisect(self._run_lines, total.line)
            for sums in self._run_sums[counted:end]:
                above.update(sums)
            counted = end
            if total.is_average:
                why = "it is an average"
            elif total.fits(above) or total.fits(every) or self._fits_latest(total, end):
                why = "the deals bear it out"
            else:
                sums, where = (above, "above") if end else (every, "below")
                why = _difference(total, sums, where)
                fix, code = "the rows count, so mend whichever is wrong", "total-differs"
                if total.layout.has_hands:
                    fix, code = "the cards count: check it", "total-row"
                reading.warn(file, total.line, why, fix, code)
            reading.mark(file, [total.line], "total", why)

    def _fits_latest(self, total: _Total, end: int) -> bool:
        latest = Counter[SumKey]()
        for sums in reversed(self._run_sums[max(end - _MOST_RUNS, 0) : end]):
            latest.update({key: sums[key] for key in total.amounts})
            if total.fits(latest):
                return True
        return False


def _difference(total: _Total, sums: Counter[SumKey], where: str) -> str:
    player, column = key = next(key for key, amount in total.amounts.items() if sums[key] != amount)
    what = f"{player}'s {column} as" if player else f"{column} as"
    if player and not total.layout.row_per_player:
        what = player
    written, right = amount_text(total.amounts[key]), amount_text(sums[key])
    return f"the totals row gives {what} {written}, and the rows {where} {right}"
