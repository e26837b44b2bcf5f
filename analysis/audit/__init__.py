"""Where recorded results, cards or betting are wrong, and why; and what could not be checked."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from scorepad.analysis import settle
from scorepad.analysis.audit import accounts, duplicates, ledgers, unchecked
from scorepad.analysis.audit.accepted import AcceptedFindings
from scorepad.analysis.audit.audited_batch import AuditedBatch
from scorepad.analysis.audit.corrections import Corrections
from scorepad.analysis.audit.findings import BREACHES, MISMATCHES, Findings
from scorepad.analysis.audit.house_rules import HouseRules
from scorepad.analysis.audit.mismatches import Mismatches
from scorepad.analysis.audit.scope import Scope
from scorepad.analysis.audit.steady_rake import SteadyRake
from scorepad.analysis.audit.suspects import Suspects, excess_cents
from scorepad.analysis.audit.unchecked import AuditCoverage
from scorepad.analysis.settlement import payments_table
from scorepad.pipeline.batches import Batch
from scorepad.pipeline.checks.nights import COUNTS_TWICE
from scorepad.pipeline.checks.review import RESULTS_DIFFER
from scorepad.pipeline.repeats import DUPLICATE
from scorepad.schemas import results
from scorepad.schemas.arrays import Array, Mask
from scorepad.schemas.catalogue import Level
from scorepad.schemas.deals import Deals
from scorepad.schemas.errors import InvalidValue, ScorepadError
from scorepad.schemas.money import MAX_HUNDREDTHS, to_decimal, value_text
from scorepad.schemas.names import player_key
from scorepad.schemas.notices import Notice
from scorepad.schemas.problems import NO_DEAL, PASSED_OVER, Problem
from scorepad.schemas.rules import Key
from scorepad.scoring.outcome import Outcome
from scorepad.scoring.result_only import UNBALANCED

_TOLERANCE = Key("money", numbers=range(MAX_HUNDREDTHS + 1), places=2)
CURRENCIES = "currencies"
NO_FINDINGS = (COUNTS_TWICE, CURRENCIES)
"""The doubts that are about adding deals up, which an audit does not do."""


class AuditTerms(NamedTuple):
    """How an audit is to be made."""

    scope: Scope = Scope()
    strict: bool = False
    """What was not checked is a finding too."""
    tolerance: int = 0
    """The cents by which a recorded result may be off."""
    accepted: AcceptedFindings = AcceptedFindings()
    passed_over: Sequence[Problem] = ()
    """The files of a folder that were not read."""
    checks_names: bool = True
    """A player or a session of the scope that no deal has is an error."""
    notices: Sequence[Notice] = ()
    """Those that a database has for the scope."""


@dataclass
class Audit:
    """What an audit found, what it could check, and what that comes to in money."""

    scope: Scope
    found: Findings
    coverage: AuditCoverage
    accepted: int
    """How many findings were left out, as they had been looked at."""
    forgiven: int
    """How many deals match only within the tolerance."""
    overpaid: dict[str, int]
    """In cents, and below zero for a player who was underpaid. It has every player, since one
    player's payments depend on the others'."""
    at_risk: dict[str, int]
    house_rules: list[HouseRules]
    rakes: list[SteadyRake]
    corrections: Corrections
    notices: Sequence[Notice]

    @property
    def findings(self) -> pa.Table:
        return self.found.table

    @property
    def doubts(self) -> int:
        """How many of the findings are doubts."""
        return int(self.found.where("kind", "doubt").sum())

    def by_player(self) -> pa.Table:
        """The most overpaid first."""
        names = filter(self.scope.has_player, self.overpaid | self.at_risk)
        rows = (
            {
                "player": name,
                "overpaid": to_decimal(self.overpaid.get(name, 0)),
                "at_risk": to_decimal(self.at_risk.get(name, 0)),
            }
            for name in sorted(names, key=lambda n: (-self.overpaid.get(n, 0), player_key(n)))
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

    def by_payment(self) -> pa.Table:
        return payments_table(self.plan().payments)

    def table(self, by: str) -> pa.Table:
        """With a row for each finding, player or payment."""
        if by == "finding":
            return self.findings
        return self.by_player() if by == "player" else self.by_payment()

    def explained(self) -> Mask:
        """The mismatches that come from house rules or a rake, which are best said once."""
        numbers = [each.explained for each in self.house_rules]
        numbers += [each.explained for each in self.rakes]
        if not numbers:
            return np.zeros(len(self.found.numbers), bool)
        is_mismatch = self.found.has("recorded")
        return np.isin(self.found.numbers, np.concatenate(numbers)) & is_mismatch


def read_terms(strict: bool, tolerance: str | int | Decimal, accepted: Sequence[str]) -> AuditTerms:
    """From the options of those names. `accepted` are the paths of earlier findings."""
    text = value_text(tolerance)
    try:
        cents = _TOLERANCE.parse("the tolerance", text)
    except InvalidValue as bad:
        raise ScorepadError(f"--tolerance {text}: {bad}") from None
    return AuditTerms(strict=strict, tolerance=cents, accepted=AcceptedFindings(accepted))


def is_told_by_audit(level: Level, code: str | None) -> bool:
    """Whether a problem is a finding, or a warning of something that the audit looks into."""
    return _is_finding(level, code) or code in (RESULTS_DIFFER, COUNTS_TWICE)


def _is_finding(level: Level, code: str | None) -> bool:
    if code in NO_FINDINGS:
        return False
    return level in ("error", "doubt") or code in (*BREACHES, *MISMATCHES, DUPLICATE)


def audit(batches: Iterable[Batch], terms: AuditTerms | None = None) -> Audit:
    auditor = Auditor(terms or AuditTerms())
    for batch in batches:
        auditor.add(batch)
    return auditor.finish()


class Auditor:
    """An audit that is given its batches one by one."""

    def __init__(self, terms: AuditTerms) -> None:
        self.terms, self.scope = terms, terms.scope
        self.coverage = AuditCoverage(passed_over=list(terms.passed_over))
        self.not_stored = [each for each in terms.notices if not each.doubt]
        self.found = [Findings.of_notices(self.not_stored)]
        self.suspects: dict[str, list[Suspects]] = defaultdict(list)
        self.seen: list[AuditedBatch] = []
        self.left_out: list[Deals] = []
        self.unbalanced: list[int] = []
        """The numbers of the bare results that were refused for not summing to zero."""
        self.ignored: dict[str, tuple[str, ...]] = {}
        self.with_results: set[str] = set()
        self.last_number, self.forgiven = NO_DEAL, 0

    def add(self, batch: Batch) -> None:
        if batch.ignored:
            self.ignored[batch.file] = batch.ignored
        if batch.has_results:
            self.with_results.add(batch.file)
        self.left_out += batch.left_out
        for outcome in batch.scored.outcomes:
            self._add_outcome(outcome)
        problems = batch.scored.problems
        self.coverage.passed_over += problems.only(
            lambda level, code: level == "unreadable" or code == PASSED_OVER
        )
        told = problems.only(_is_finding)
        if own := list(filter(self.scope.has_problem, told)):
            self.unbalanced += [each.number for each in own if each.code == UNBALANCED]
            self.found.append(Findings.of_problems(own, self.last_number))

    def _add_outcome(self, outcome: Outcome) -> None:
        batch, chosen = outcome.deals, self.scope.deals(outcome.deals)
        self.last_number = max(self.last_number, batch.deals["number"][-1])
        self.coverage.undated += self.scope.undated_left_out(batch)
        if outcome.result_only:
            self.seen.append(AuditedBatch.of(outcome, chosen))
            return
        counted = chosen & self.scope.with_its_players(batch)
        self.coverage.count(batch, counted)
        if self.terms.strict:
            self.found += unchecked.without_results(batch, chosen)
        forgiven = None
        if self.terms.tolerance:
            exactly = outcome
            tolerant = batch.deals.replace(tolerance=np.full(len(batch), self.terms.tolerance))
            outcome = replace(outcome, deals=replace(batch, deals=tolerant))
            inexact, wrong = batch.any_seat(exactly.differs()), batch.any_seat(outcome.differs())
            self.forgiven += int((inexact & ~wrong & counted).sum())
            forgiven = np.where(outcome.differs(), 0, excess_cents(exactly))
        self.seen.append(AuditedBatch.of(outcome, chosen, forgiven))
        if suspects := Suspects.of(outcome, chosen):
            self.suspects[batch.game].append(suspects)

    def finish(self) -> Audit:
        if self.terms.checks_names:
            self.scope.check_names([*(each.batch for each in self.seen), *self.left_out])
        compared = self._compare_ledgers()
        pools = map(Suspects.concat, self.suspects.values())
        mismatches = Mismatches.among(sorted(pools, key=lambda pool: pool.batch.deals["number"][0]))
        for part in mismatches.findings:
            owed = np.where(np.isin(part.numbers, compared.covered), 0, part.owed)
            self.found.append(part._replace(owed=owed))
        self.found += [*compared.findings, *duplicates.find(self.seen)]
        self._add_unchecked(compared.ledgers)

        everything = Findings.in_order(self.found)
        is_accepted = self.terms.accepted.among(everything)
        fresh = everything.only(~is_accepted)
        shown = fresh.only(self._of_the_players(fresh))
        return Audit(
            self.scope,
            shown,
            self.coverage,
            int(everything.only(is_accepted).starts().sum()),
            self.forgiven,
            accounts.overpaid(fresh),
            accounts.at_risk(fresh, self.seen, self.left_out),
            [each for each in mismatches.house_rules if _has_one(shown, each.explained)],
            [each for each in mismatches.rakes if _has_one(shown, each.explained)],
            Corrections(
                everything.deals_with("duplicate"),
                np.array(compared.ledgers, int),
                everything.numbers[everything.where("cause", *BREACHES, *MISMATCHES)],
                len(everything.deals_with("error")),
            ),
            self.terms.notices,
        )

    def _compare_ledgers(self) -> ledgers.Comparison:
        """A ledger that does not sum to zero is compared too, which says more than its error."""
        if not self.left_out:
            return ledgers.compare(self.seen, [], self.not_stored, self.terms.tolerance)
        so_far = Findings.in_order(self.found)
        errors, unreadable, refused = so_far.deals_with("error"), [], []
        for batch in self.left_out:
            numbers, is_ledger = batch.deals["number"], batch.is_ledger()
            unreadable.append(batch.only(np.isin(numbers, errors) & ~is_ledger))
            if len(own := batch.only(np.isin(numbers, self.unbalanced) & is_ledger)):
                cents = accounts.as_written(own)
                refused.append(AuditedBatch(own, cents, None, None, self.scope.deals(own)))
        compared = ledgers.compare(
            [*self.seen, *refused], unreadable, self.not_stored, self.terms.tolerance
        )
        told_better = np.intersect1d(self.unbalanced, compared.ledgers)
        self.coverage.ledgers += len(told_better)
        self.found = [so_far.only(~(np.isin(so_far.numbers, told_better) & so_far.has("deal")))]
        return compared

    def _add_unchecked(self, compared_ledgers: list[int]) -> None:
        for batch, _, _, holdings, chosen in self.seen:
            if holdings is None:
                was_compared = np.isin(batch.deals["number"], compared_ledgers)
                counted = chosen & self.scope.with_its_players(batch)
                self.coverage.ledgers += int((counted & was_compared).sum())
                self.coverage.without_cards += int((counted & ~was_compared).sum())
                if self.terms.strict:
                    self.found.append(unchecked.without_cards(batch, chosen & ~was_compared))
        unread = {file: t for file, t in self.ignored.items() if file not in self.with_results}
        self.found.append(unchecked.columns_not_read(unread))
        if self.terms.strict:
            self.found.append(unchecked.files_passed_over(self.coverage.passed_over))

    def _of_the_players(self, findings: Findings) -> Mask:
        """Their own mismatches, and all else that was or may have been found in their deals."""
        if not self.scope.players:
            return np.ones(len(findings.numbers), bool)
        batches = [*(each.batch for each in self.seen), *self.left_out]
        theirs = [batch.deals["number"][self.scope.with_its_players(batch)] for batch in batches]
        in_their_deals = np.isin(findings.numbers, np.concatenate(theirs))
        names = findings.words("player")
        their_own = names.spread(list(map(self.scope.has_player, names.words)), bool)
        others = in_their_deals | ~findings.has("deal") | (findings.numbers < NO_DEAL)
        return np.where(findings.has("recorded"), their_own, others)


def _has_one(findings: Findings, numbers: Array) -> bool:
    """Whether one of these deals has a finding. The findings are in order of deal."""
    places = np.searchsorted(findings.numbers, numbers)
    return bool((np.searchsorted(findings.numbers, numbers, "right") > places).any())
