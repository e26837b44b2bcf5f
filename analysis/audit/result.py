"""What an audit found, what it could check, and what puts it right."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
import pyarrow as pa

from scorepad.analysis import settle
from scorepad.analysis.audit.findings import WARNINGS_FOUND, Findings
from scorepad.analysis.audit.scope import Scope
from scorepad.analysis.audit.suspects import Hint
from scorepad.games import registry
from scorepad.games.scorer import score
from scorepad.pipeline.batches import ScoredBatch
from scorepad.schemas import results
from scorepad.schemas.arrays import Array
from scorepad.schemas.deals import Deals
from scorepad.schemas.money import to_decimal
from scorepad.schemas.names import player_key
from scorepad.schemas.notices import Notice
from scorepad.schemas.problems import Problem, Problems
from scorepad.scoring.outcome import Outcome, ScoredDeals


@dataclass
class AuditCoverage:
    """How much was checked, and how much was not."""

    compared: int = 0
    in_money: int = 0
    """Of those, the deals whose results were taken as money."""
    forgiven: int = 0
    """The deals that match only within the tolerance."""
    ledgers: int = 0
    """Those that were compared with deals."""
    without_result: int = 0
    without_cards: int = 0
    players_without_result: int = 0
    """In deals where another player has one."""
    undated: int = 0
    """Left out by a filter of dates."""
    accepted: int = 0
    """The findings that were left out, as they had been looked at."""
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


@dataclass
class Audit:
    """The findings, and what they come to in money."""

    scope: Scope
    findings: Findings
    coverage: AuditCoverage
    overpaid: Counter[str]
    """In cents, and below zero for a player who was underpaid. It has every player, since one
    player's payments depend on the others'."""
    at_risk: Counter[str]
    hints: list[Hint]
    everything: Findings
    """With the accepted findings too, and those of the players who are not shown."""
    ledgers: list[int]
    """The numbers of the ledgers that were compared with their nights' deals."""
    notices: Sequence[Notice]

    @property
    def doubts(self) -> int:
        """How many of the findings are doubts."""
        return int(self.findings.where("kind", "doubt").sum())

    def unexplained(self) -> Findings:
        """Without the mismatches that come from house rules or a rake, which are best said once."""
        if not self.hints:
            return self.findings
        explained = np.concatenate([hint.explained for hint in self.hints])
        is_explained = np.isin(self.findings.numbers, explained) & self.findings.has("recorded")
        return self.findings.only(~is_explained)

    def table(self, by: str) -> pa.Table:
        """A row for each finding or payment, or for each player with the most overpaid first."""
        if by == "finding":
            return self.findings.table
        if by == "payment":
            return settle.payments_table(self.plan().payments)
        names = filter(self.scope.has_player, dict.fromkeys([*self.overpaid, *self.at_risk]))
        rows = (
            {
                "player": name,
                "overpaid": to_decimal(self.overpaid[name]),
                "at_risk": to_decimal(self.at_risk[name]),
            }
            for name in sorted(names, key=lambda name: (-self.overpaid[name], player_key(name)))
        )
        return results.from_rows(results.AUDIT_PLAYERS, rows)

    def plan(self) -> settle.Plan:
        """The payments that put it right. The house has what the differences do not add up to.

        There are none while a doubt is open.
        """
        if self.doubts:
            return settle.plan({})
        whole = settle.plan({name: -cents for name, cents in self.overpaid.items()})
        has_player = self.scope.has_player
        own = [paid for paid in whole.payments if has_player(paid.payer) or has_player(paid.payee)]
        return whole._replace(payments=own)

    def breaches(self) -> Array:
        """The numbers of the deals whose record breaks a rule, or contradicts its cards."""
        return self.everything.numbers[self.everything.where("cause", *WARNINGS_FOUND)]

    def corrected(self, batches: Iterable[ScoredBatch]) -> Iterator[ScoredBatch]:
        """The audited deals with the results that their cards give, and each only once."""
        breaches = self.breaches()
        dropped = np.append(self.everything.deals_with("duplicate"), self.ledgers)
        for batch in batches:
            parts = []
            for mended in (_mended(outcome, breaches) for outcome in batch.scored.outcomes):
                is_dropped = np.isin(mended.deals["number"], dropped)
                parts.append(score(mended.only(self.scope.shown(mended) & ~is_dropped)))
            scored = ScoredDeals(ScoredDeals.together(parts).outcomes, Problems())
            payments = [] if self.scope.is_narrowed else batch.payments
            yield batch._replace(scored=scored, payments=payments)


def _mended(outcome: Outcome, breaches: Array) -> Deals:
    batch = outcome.batch
    if outcome.result_only:
        return batch
    if (breached := np.isin(batch.deals["number"], breaches)).any():
        batch = registry.BY_NAME[batch.game].slip_finder().without_breaches(outcome, breached)
    return replace(batch, seats=batch.seats.replace(result=outcome.computed))
