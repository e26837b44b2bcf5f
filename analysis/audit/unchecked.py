"""Keeps account of what an audit could not check."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from scorepad.analysis.audit.findings import Findings
from scorepad.schemas import arrays
from scorepad.schemas.arrays import Array, Mask
from scorepad.schemas.deals import Deals
from scorepad.schemas.errors import listed, quoted
from scorepad.schemas.money import NO_AMOUNT
from scorepad.schemas.problems import NO_DEAL, Problem
from scorepad.scoring import tables

_DETAILS = {
    "no-result": "no result was recorded, so nothing was compared with the cards",
    "no-cards": "only the result was recorded, so there is nothing to compare it with",
    "player-without-result": "this player has no recorded result, though others in the deal have",
}


@dataclass
class AuditCoverage:
    """How much was checked, and how much was not."""

    compared: int = 0
    ledgers: int = 0
    """Those that were compared with deals."""
    without_result: int = 0
    without_cards: int = 0
    players_without_result: int = 0
    """In deals where another player has one."""
    undated: int = 0
    """Left out by a filter of dates."""
    passed_over: list[Problem] = field(default_factory=list)
    """One for each file or sheet that was not read."""

    @property
    def is_whole(self) -> bool:
        lacking = self.without_result + self.without_cards + self.players_without_result
        return not (lacking or self.undated or self.passed_over)

    @property
    def is_empty(self) -> bool:
        """There was no deal to look at."""
        return not (self.compared or self.ledgers or self.without_result or self.without_cards)

    def count(self, batch: Deals, among: Mask) -> None:
        """Take note of some deals whose cards were recorded."""
        has_result, seats = _lacking(batch, among)
        self.compared += int((has_result & among).sum())
        self.without_result += int((~has_result & among).sum())
        self.players_without_result += len(seats)


def _lacking(batch: Deals, among: Mask) -> tuple[Mask, Array]:
    """The deals that have a result, and the seats in them that have none."""
    missing = batch.seats["result"] == NO_AMOUNT
    if not missing.any():
        return np.ones(len(batch), bool), np.zeros(0, int)
    has_result = batch.any_seat(~missing)
    return has_result, np.flatnonzero(missing & (has_result & among)[batch.deal_of])


def without_results(batch: Deals, among: Mask) -> Iterator[Findings]:
    """A finding for each deal, or each player of one, that has no recorded result."""
    has_result, seats = _lacking(batch, among)
    yield _of_deals(batch, ~has_result & among, "no-result")
    yield Findings.of_deals(
        batch.deals,
        batch.deal_of[seats],
        "unchecked",
        batch.seats["line"][seats],
        player=tables.player_names(batch, seats),
        cause=arrays.repeated("no-result", len(seats)),
        detail=arrays.repeated(_DETAILS["player-without-result"], len(seats)),
    )


def without_cards(batch: Deals, among: Mask) -> Findings:
    """A finding for each deal that has only a result."""
    return _of_deals(batch, among, "no-cards")


def _of_deals(batch: Deals, among: Mask, cause: str) -> Findings:
    deals = np.flatnonzero(among)
    return Findings.of_deals(
        batch.deals,
        deals,
        "unchecked",
        batch.deals["line"][deals],
        cause=arrays.repeated(cause, len(deals)),
        detail=arrays.repeated(_DETAILS[cause], len(deals)),
    )


def files_passed_over(problems: Sequence[Problem]) -> Findings:
    rows = [
        {
            "kind": "unchecked",
            "cause": "passed-over",
            "file": each.file,
            "line": each.line,
            "detail": f"{each.cause}; {each.fix}",
        }
        for each in problems
    ]
    return Findings.of_rows(rows, [NO_DEAL] * len(rows))


def columns_not_read(ignored: dict[str, tuple[str, ...]]) -> Findings:
    """`ignored` has the unread headers of each file that gave no result at all."""
    rows = [
        {
            "kind": "unchecked",
            "file": file,
            "detail": "no result was compared, and these columns were not read: "
            f"{listed(map(quoted, titles))}; if one holds it, pass --column THEIRS=result",
        }
        for file, titles in ignored.items()
    ]
    return Findings.of_rows(rows, [NO_DEAL] * len(rows))
