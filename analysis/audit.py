"""Where recorded results, cards or betting are wrong, and why."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

import numpy as np
import pyarrow as pa

from scorepad.analysis import house_rules, slips
from scorepad.analysis.house_rules import HouseRules
from scorepad.games import fingerprints
from scorepad.games.registry import GAMES
from scorepad.games.scorer import score
from scorepad.pipeline import Batch
from scorepad.repeats import DUPLICATE
from scorepad.review import RESULTS_DIFFER
from scorepad.schemas import arrays, results
from scorepad.schemas.arrays import Array, Mask, Words, to_arrow
from scorepad.schemas.deals import Deals
from scorepad.schemas.errors import listed, quoted
from scorepad.schemas.frame import Frame
from scorepad.schemas.money import NO_AMOUNT
from scorepad.schemas.problems import NO_DEAL, Level, Problem
from scorepad.schemas.results import AMOUNT, AUDIT
from scorepad.schemas.rules import POINT_VALUE_PLACES
from scorepad.scoring import tables
from scorepad.scoring.outcome import Outcome

_RESCORED_AT_ONCE = 16_384
BREACHES = tuple(code for game in GAMES for code in game.breaches)
MISMATCHES = tuple(code for game in GAMES for code in game.mismatches)


@dataclass
class Audit:
    findings: pa.Table = None
    numbers: Array = field(default_factory=lambda: np.zeros(0, int))
    """The deal of each finding."""
    compared: int = 0
    without_result: int = 0
    without_cards: int = 0
    overpaid: dict[str, int] = field(default_factory=dict)
    """In cents; below zero for a player who was underpaid."""
    house_rules: list[HouseRules] = field(default_factory=list)


def is_finding(level: Level, code: str | None) -> bool:
    """Whether a problem is told by the audit itself."""
    return level == "error" or code in (*BREACHES, *MISMATCHES, DUPLICATE, RESULTS_DIFFER)


def audit(batches: Iterator[Batch]) -> Audit:
    auditor = _Auditor()
    for batch in batches:
        auditor.add(batch)
    return auditor.finish()


class _Auditor:
    def __init__(self) -> None:
        self.result = Audit()
        self.found: list[tuple[pa.Table, Array]] = []
        self.pools: dict[str, list[tuple[Deals, Mask]]] = {}
        """By game, the mismatched deals and a few that match, and which are which."""
        self.held: list[tuple[Array, Frame]] = []
        self.ignored: dict[str, tuple[str, ...]] = {}
        self.with_results: set[str] = set()
        self.overpaid: Counter[str] = Counter()
        self.last_number = NO_DEAL

    def add(self, batch: Batch) -> None:
        if batch.ignored:
            self.ignored[batch.file] = batch.ignored
        if batch.has_results:
            self.with_results.add(batch.file)
        for part in batch.scored.outcomes:
            deals = part.deals
            self.last_number = max(self.last_number, deals.deals["number"][-1])
            has_result = deals.any_seat(deals.seats["result"] != NO_AMOUNT)
            if part.result_only:
                self.result.without_cards += len(deals)
                continue
            self.result.compared += int(has_result.sum())
            self.result.without_result += int((~has_result).sum())
            self.held.append((fingerprints.holdings(deals), deals.deals))
            self._keep_mismatches(part, has_result)
        self._add_problems(
            [p for p in batch.scored.problems.only(is_finding) if p.code != RESULTS_DIFFER]
        )

    def _keep_mismatches(self, part: Outcome, has_result: Mask) -> None:
        wrong = part.deals.any_seat(part.differs())
        if wrong.any():
            sessions = house_rules.session_ids(part.deals)
            suspect = np.bincount(sessions, wrong)[sessions] >= house_rules.LEAST_MISMATCHES
            keep = house_rules.first_few(
                sessions, suspect & has_result & ~wrong, house_rules.WITNESSES
            )
            keep |= wrong
            pool = self.pools.setdefault(part.deals.game, [])
            pool.append((part.deals.only(keep), wrong[keep]))

    def _add_problems(self, problems: list[Problem]) -> None:
        def row(problem: Problem) -> dict[str, Any]:
            if problem.code in MISMATCHES:
                return problem._asdict() | {
                    "kind": "mismatch",
                    "cause": problem.code,
                    "detail": problem.cause,
                }
            kind = "breach" if problem.code in BREACHES else "error"
            return problem._asdict() | {
                "kind": "duplicate" if problem.code == DUPLICATE else kind,
                "cause": problem.code if kind == "breach" else None,
                "detail": problem.cause if kind == "breach" else f"{problem.cause}; {problem.fix}",
            }

        if problems:
            numbers = [self.last_number if p.number == NO_DEAL else p.number for p in problems]
            self.found.append((results.from_rows(AUDIT, map(row, problems)), np.array(numbers)))

    def finish(self) -> Audit:
        for kept in self.pools.values():
            pool = Deals.concat([deals for deals, _ in kept])
            wrong = np.concatenate([marks for _, marks in kept])
            self.result.house_rules += house_rules.find(pool, wrong)
            turn = (np.cumsum(wrong) - 1) // _RESCORED_AT_ONCE
            for each in range(turn[-1] + 1):
                self._add_mismatches(score(pool.only(wrong & (turn == each))).outcomes[0])
        self._add_duplicates()
        self._add_unchecked()
        tables_, numbers = zip(
            *self.found, (tables.assemble(AUDIT, 0, {}), self.result.numbers), strict=True
        )
        order = np.argsort(every := np.concatenate(numbers), kind="stable")
        self.result.findings = arrays.take(pa.concat_tables(tables_), order)
        self.result.numbers = every[order]
        self.result.overpaid = {
            name: round(Fraction(fine, 10**POINT_VALUE_PLACES))
            for name, fine in self.overpaid.items()
        }
        return self.result

    def _add_mismatches(self, part: Outcome) -> None:
        batch, seats = part.deals, np.flatnonzero(part.differs())
        deal, recorded, computed = (
            batch.deal_of[seats],
            batch.seats["result"][seats],
            part.computed[seats],
        )
        causes, details = slips.explain(part)
        result_line = batch.deals["result_line"][deal]
        self._add(
            batch.deals,
            deal,
            "mismatch",
            np.where(result_line, result_line, batch.seats["line"][seats]),
            player=tables.player_names(batch, seats),
            cause=Words(deal, causes).to_text(),
            detail=Words(deal, details).to_text(),
            recorded=to_arrow(recorded, AMOUNT),
            computed=to_arrow(computed, AMOUNT),
        )
        codes, names = batch.seats.words("player")
        for code, over in zip(codes.tolist(), part.overpaid().tolist(), strict=True):
            if over:
                self.overpaid[names[code]] += over

    def _add(self, deals: Frame, deal: Array, kind: str, lines: Array, **columns: pa.Array) -> None:
        columns |= tables.deal_columns(deals, deal) | {
            "kind": arrays.repeated(kind, len(deal)),
            "file": deals.words("file").select(deal).to_text(),
            "line": to_arrow(lines, pa.int64()),
        }
        self.found.append((tables.assemble(AUDIT, len(deal), columns), deals["number"][deal]))

    def _add_duplicates(self) -> None:
        if not self.held:
            return
        hashes = np.concatenate([held for held, _ in self.held])
        ordered = np.sort(hashes)
        twice = ordered[1:][(ordered[1:] == ordered[:-1]) & (ordered[1:] != 0)]
        if not len(twice):
            return
        involved = np.isin(hashes, twice)
        edges = np.cumsum([len(deals) for _, deals in self.held])[:-1]
        own = zip(self.held, np.split(involved, edges), strict=True)
        deals = Frame.concat([frame.take(np.flatnonzero(rows)) for (_, frame), rows in own])
        _, first, same = np.unique(hashes[involved], return_index=True, return_inverse=True)
        again = np.flatnonzero(first[same] != np.arange(len(same)))
        details = [
            f"the same players hold the same cards as in deal {deals.text('deal', row)} of "
            f"{deals.text('session', row)}, at {deals.text('file', row)}:{deals['line'][row]}"
            for row in first.tolist()
        ]
        detail = Words(same[again], details).to_text()
        self._add(deals, again, "duplicate", deals["line"][again], detail=detail)

    def _add_unchecked(self) -> None:
        rows = [
            {
                "kind": "unchecked",
                "file": file,
                "detail": "no result was compared, and these columns were not read: "
                f"{listed(map(quoted, titles))}; if one holds it, pass --column THEIRS=result",
            }
            for file, titles in self.ignored.items()
            if file not in self.with_results
        ]
        self.found.append((results.from_rows(AUDIT, rows), np.full(len(rows), NO_DEAL)))
