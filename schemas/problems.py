"""Problems are data: each knows its file, line and deal, and flows beside the results.

They are found a column at a time and worded only when read, so a million warnings that are merely
counted cost next to nothing.
"""

import datetime
from collections.abc import Callable, Iterable, Iterator, Set
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from scorepad.schemas.arrays import Array, Mask
from scorepad.schemas.catalogue import DOUBTS, Level
from scorepad.schemas.deals import DealId, Deals
from scorepad.schemas.errors import InvalidValue, UnreadableFile
from scorepad.schemas.names import printable

Wording = Callable[[int], tuple[str, str]]
"""Gives the cause and the likely fix for a row."""
NO_DEAL = -1
PASSED_OVER = "passed-over"
"""The code of a warning that a whole file or sheet was not read."""


class Problem(NamedTuple):
    """An error, a doubt or a warning: where it stands, its cause and a likely fix."""

    level: Level
    """Whoever finds a doubt gives it as a warning, and `judged` then raises it by its code."""
    file: str
    line: int | None
    cause: str
    fix: str
    code: str | None = None
    """Its entry in the catalogue. A plain error needs none."""
    deal: str | None = None
    player: str | None = None
    session: str | None = None
    game: str | None = None
    date: datetime.date | None = None
    table: str | None = None
    number: int = NO_DEAL

    @classmethod
    def unreadable(cls, error: UnreadableFile) -> "Problem":
        return cls("unreadable", printable(error.file), error.line, error.cause, error.fix)

    @property
    def deal_id(self) -> DealId:
        return DealId(self.session or "", self.date, self.table, self.game, self.deal, self.number)

    def judged(self, allowed: Set[str]) -> "Problem":
        """As a doubt, if its code is that of one which is not among those `allowed`."""
        if not _is_open_doubt(self.level, self.code, allowed):
            return self
        fix = f"{self.fix} (--allow {self.code} takes it as it stands)"
        return self._replace(level="doubt", fix=fix)

    def __str__(self) -> str:
        place = self.file + (f":{self.line}" if self.line else "")
        deal = f"deal {self.deal}: " if self.deal else ""
        level = "warning: " if self.level == "warning" else ""
        return f"{place}: {deal}{level}{self.cause}; {self.fix}"


def _is_open_doubt(level: Level, code: str | None, allowed: Set[str]) -> bool:
    return level == "warning" and code in DOUBTS and code not in allowed


class _ProblemGroup(NamedTuple):
    """Problems of one kind, with their deals' numbers. `word` makes a problem of each item."""

    level: Level
    code: str | None
    numbers: Array
    lines: Array
    items: Array
    word: Callable[[int], Problem]

    def only(self, keep: Mask) -> "_ProblemGroup":
        numbers, lines, items = self.numbers[keep], self.lines[keep], self.items[keep]
        return self._replace(numbers=numbers, lines=lines, items=items)

    def judged(self, allowed: Set[str]) -> "_ProblemGroup":
        if not _is_open_doubt(self.level, self.code, allowed):
            return self
        return self._replace(level="doubt", word=lambda item: self.word(item).judged(allowed))


@dataclass
class Problems:
    """The problems of one batch."""

    _groups: list[_ProblemGroup] = field(default_factory=list)

    @classmethod
    def of(cls, problems: Iterable[Problem]) -> "Problems":
        """Problems that are already worded. These keep no deals alive, and can be pickled."""
        kinds: dict[tuple[Level, str | None], list[Problem]] = {}
        for problem in problems:
            kinds.setdefault((problem.level, problem.code), []).append(problem)
        groups = []
        for (level, code), own in kinds.items():
            numbers, lines = np.array([(problem.number, problem.line or 0) for problem in own]).T
            groups.append(
                _ProblemGroup(level, code, numbers, lines, np.arange(len(own)), own.__getitem__)
            )
        return cls(groups)

    def __add__(self, other: "Problems") -> "Problems":
        """Both together. A deal that is left out keeps its error and loses its warnings."""
        groups = self._groups + other._groups
        errors = [group.numbers for group in groups if group.level == "error"]
        if not errors:
            return Problems(groups)
        left_out = np.setdiff1d(np.concatenate(errors), [NO_DEAL])
        return Problems(
            [g.only(~np.isin(g.numbers, left_out)) if g.level == "warning" else g for g in groups]
        )

    def only(self, wanted: Callable[[Level, str | None], bool]) -> "Problems":
        """Those whose level and code are wanted."""
        return Problems([group for group in self._groups if wanted(group.level, group.code)])

    def of_level(self, *levels: Level) -> "Problems":
        return self.only(lambda found, _: found in levels)

    def judged(self, allowed: Set[str]) -> "Problems":
        """The same problems, with the doubts raised that are not among those `allowed`."""
        return Problems([group.judged(allowed) for group in self._groups])

    def codes(self) -> set[str]:
        return {group.code for group in self._groups if group.code and len(group.items)}

    def deals_left_out(self) -> int:
        errors = (group for group in self._groups if group.level == "error")
        return sum(int((group.numbers != NO_DEAL).sum()) for group in errors)

    def __len__(self) -> int:
        return sum(len(group.items) for group in self._groups)

    def __iter__(self) -> Iterator[Problem]:
        """In order of line."""
        groups = self._groups
        if not groups:
            return
        which = np.repeat(np.arange(len(groups)), [len(group.items) for group in groups])
        items = np.concatenate([group.items for group in groups])
        lines = np.concatenate([group.lines for group in groups])
        numbers = np.concatenate([group.numbers for group in groups])
        for at in np.lexsort((numbers, lines)):
            yield groups[which[at]].word(int(items[at]))


class Checker:
    """Collects what is wrong with a batch of deals.

    A problem with a `code` is a warning or a doubt, and its deal is scored. Any other is an
    error, which leaves its deal out. A deal keeps only its first error.
    """

    def __init__(self, batch: Deals) -> None:
        self.batch = batch
        self.bad = np.zeros(len(batch), bool)
        self.problems = Problems()

    def in_seats(
        self, where: Mask, wording: Wording, code: str | None = None, lines: Array | None = None
    ) -> None:
        """A problem for each of these seats. `wording` is given the seat."""
        if where.any():
            seats = np.flatnonzero(where)
            lines = (self.batch.seats["line"] if lines is None else lines)[seats]
            self.at(self.batch.deal_of[seats], lines, lambda k: wording(seats[k]), seats, code)

    def in_deals(
        self, where: Mask, wording: Wording, lines: Array | None = None, code: str | None = None
    ) -> None:
        """A problem for each of these deals. `wording` is given the deal."""
        if where.any():
            deals = np.flatnonzero(where)
            lines = self.batch.deals["line"] if lines is None else lines
            self.at(deals, lines[deals], lambda k: wording(deals[k]), code=code)

    def refuse(self, where: Mask, cause: str, fix: str) -> None:
        """The same error for each of these deals."""
        self.in_deals(where, lambda _: (cause, fix))

    def listed(
        self, found: list["DealProblem"], code: str | None = None, is_error: bool = False
    ) -> None:
        """Problems that were found one at a time."""
        if found:
            deals, lines, seats = np.array([(each.deal, each.line, each.seat) for each in found]).T
            self.at(deals, lines, lambda k: (found[k].cause, found[k].fix), seats, code, is_error)

    def at(
        self,
        deals: Array,
        lines: Array,
        wording: Wording,
        seats: Array | None = None,
        code: str | None = None,
        is_error: bool = False,
    ) -> None:
        """A problem for each entry of `deals`. `wording` is given the entry's index."""
        level: Level = "warning" if code and not is_error else "error"
        items = np.flatnonzero(~self.bad[deals])
        if level == "error":
            items = items[np.unique(deals[items], return_index=True)[1]]
            self.bad[deals] = True
        batch = self.batch

        def word(item: int) -> Problem:
            player = batch.player(seats[item]) if seats is not None and seats[item] >= 0 else None
            cause, fix = wording(item)
            file, deal_id = batch.deals.text("file", deals[item]), batch.identify(deals[item])
            if player is not None and seats is not None:
                file = batch.seats.text("file", seats[item]) or file
            problem = Problem(level, file, int(lines[item]), cause, fix, code)
            return problem._replace(player=player or None, **deal_id._asdict())

        numbers = batch.deals["number"][deals[items]]
        self.problems._groups.append(_ProblemGroup(level, code, numbers, lines[items], items, word))


class DealProblem(NamedTuple):
    """Something wrong with one deal of a batch."""

    deal: int
    line: int
    cause: str
    fix: str
    seat: int = -1

    @classmethod
    def of(cls, deal: int, line: int, bad: InvalidValue) -> "DealProblem":
        return cls(deal, line, bad.cause, bad.fix)
