"""Runs an audit's checks: some on each batch as it comes, and the rest once all are in view."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from typing import NamedTuple

import numpy as np

from scorepad.analysis.audit import ledgers, mismatches
from scorepad.analysis.audit.audited import AuditedBatch, at_risk, duplicates, sum_by_player
from scorepad.analysis.audit.findings import (
    WARNINGS_FOUND,
    AcceptedFindings,
    Findings,
    Row,
    problem_row,
)
from scorepad.analysis.audit.result import Audit, AuditCoverage
from scorepad.analysis.audit.scope import Scope
from scorepad.analysis.audit.suspects import Suspects, to_cents
from scorepad.pipeline.batches import ScoredBatch
from scorepad.pipeline.checks.nights import COUNTS_TWICE
from scorepad.pipeline.checks.review import RESULTS_DIFFER
from scorepad.pipeline.repeats import DUPLICATE
from scorepad.schemas.arrays import Array, Mask
from scorepad.schemas.catalogue import Level
from scorepad.schemas.deals import Deals
from scorepad.schemas.errors import InvalidValue, ScorepadError, listed, quoted
from scorepad.schemas.money import MAX_HUNDREDTHS, NO_AMOUNT, value_text
from scorepad.schemas.notices import Notice
from scorepad.schemas.problems import NO_DEAL, PASSED_OVER, Problem
from scorepad.schemas.rules import Key
from scorepad.scoring.outcome import Outcome
from scorepad.scoring.result_only import UNBALANCED

CURRENCIES = "currencies"
NO_FINDINGS = (COUNTS_TWICE, CURRENCIES)
"""The doubts that are about adding deals up, which an audit does not do."""
_TOLERANCE = Key("money", numbers=range(MAX_HUNDREDTHS + 1), places=2)
_NO_RESULT = "no result was recorded, so nothing was compared with the cards"
_NO_OWN_RESULT = "this player has no recorded result, though others in the deal have"
_NO_CARDS = "only the result was recorded, so there is nothing to compare it with"
_NOT_READ = (
    "no result was compared, and these columns were not read: {}; "
    "if one holds it, pass --column THEIRS=result"
)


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
    notices: Sequence[Notice] = ()
    """Those that a database has for the scope."""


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
    return level in ("error", "doubt") or code in WARNINGS_FOUND or code == DUPLICATE


def audit(batches: Iterable[ScoredBatch], terms: AuditTerms) -> Audit:
    auditor = Auditor(terms)
    for batch in batches:
        auditor.add(batch)
    return auditor.finish()


class Auditor:
    """An audit that is given its batches one by one."""

    def __init__(self, terms: AuditTerms) -> None:
        self.terms, self.scope = terms, terms.scope
        self.coverage = AuditCoverage(passed_over=list(terms.passed_over))
        self.not_stored = [each for each in terms.notices if not each.doubt]
        self.found = [Findings.of_rows(_not_stored_rows(self.not_stored))]
        self.suspects: dict[str, list[Suspects]] = defaultdict(list)
        self.scored: list[AuditedBatch] = []
        self.left_out: list[Deals] = []
        self.unbalanced: list[int] = []
        """The numbers of the bare results that were refused for not summing to zero."""
        self.ignored: dict[str, tuple[str, ...]] = {}
        """The headers of the columns that were not read, by file."""
        self.files_with_results: set[str] = set()
        self.last_number = NO_DEAL

    def add(self, batch: ScoredBatch) -> None:
        if batch.ignored:
            self.ignored[batch.file] = batch.ignored
        if batch.has_results:
            self.files_with_results.add(batch.file)
        self.left_out += batch.left_out
        for outcome in batch.scored.outcomes:
            self._add_outcome(outcome)
        problems = batch.scored.problems
        self.coverage.passed_over += problems.only(
            lambda level, code: level == "unreadable" or code == PASSED_OVER
        )
        if own := list(filter(self.scope.has_problem, problems.only(_is_finding))):
            self.unbalanced += [each.number for each in own if each.code == UNBALANCED]
            self.found.append(Findings.of_rows([problem_row(p, self.last_number) for p in own]))

    def _add_outcome(self, outcome: Outcome) -> None:
        batch, chosen, as_rounded = outcome.batch, self.scope.deals(outcome.batch), outcome.net
        self.last_number = max(self.last_number, batch.deals["number"][-1])
        self.coverage.undated += self.scope.undated_left_out(batch)
        if not outcome.result_only:
            self._count_results(batch, chosen)
            if self.terms.tolerance:
                outcome, as_rounded = self._forgiving(outcome)
            if suspects := Suspects.of(outcome, chosen):
                self.suspects[batch.game].append(suspects)
        self.scored.append(AuditedBatch.of(outcome, chosen, as_rounded))

    def _count_results(self, batch: Deals, chosen: Mask) -> None:
        """Take note of the deals with cards, and the players in them, that have no result."""
        missing, shown = batch.seats["result"] == NO_AMOUNT, self.scope.shown(batch)
        has_result = batch.any_seat(~missing)
        seats = np.flatnonzero(missing & (has_result & chosen)[batch.deal_of])
        self.coverage.compared += int((has_result & shown).sum())
        in_money = batch.rule(lambda rules: rules.result_in == "money")
        self.coverage.in_money += int((has_result & shown & in_money).sum())
        self.coverage.without_result += int((~has_result & shown).sum())
        self.coverage.players_without_result += int(shown[batch.deal_of[seats]].sum())
        if self.terms.strict:
            deals, what = np.flatnonzero(~has_result & chosen), _unchecked("no-result", _NO_RESULT)
            self.found.append(Findings.of_deals(batch.deals, deals, **what))
            self.found.append(Findings.of_seats(batch, seats, **what | {"detail": _NO_OWN_RESULT}))

    def _forgiving(self, exact: Outcome) -> tuple[Outcome, Array]:
        """The outcome with the tolerance, and its nets with the differences that this forgives."""
        batch = exact.batch
        deals = batch.deals.replace(tolerance=np.full(len(batch), self.terms.tolerance))
        outcome = replace(exact, batch=replace(batch, deals=deals))
        is_forgiven = batch.any_seat(exact.differs()) & ~batch.any_seat(outcome.differs())
        self.coverage.forgiven += int((is_forgiven & self.scope.shown(batch)).sum())
        excess = exact.recorded_excess() if exact.in_money.all() else to_cents(exact.overpaid())
        return outcome, exact.net + np.where(outcome.differs(), 0, excess)

    def finish(self) -> Audit:
        batches = [*(each.batch for each in self.scored), *self.left_out]
        self.scope.check_names(batches)
        compared = self._compare_ledgers()
        pools = map(Suspects.concat, self.suspects.values())
        parts, hints = mismatches.explain(sorted(pools, key=lambda p: p.batch.deals["number"][0]))
        for part in parts:
            owed = np.where(np.isin(part.numbers, compared.covered), 0, part.owed)
            self.found.append(part._replace(owed=owed))
        self.found += [Findings.of_rows(compared.rows), *duplicates(self.scored)]
        self._count_bare_results(compared.ledgers)
        self.found.append(Findings.of_rows(self._unread_rows()))

        everything = Findings.in_order(self.found)
        is_accepted = self.terms.accepted.among(everything)
        self.coverage.accepted = everything.only(is_accepted).total()
        fresh = everything.only(~is_accepted)
        shown = self._of_the_players(fresh, batches)
        not_scored = [AuditedBatch.as_written(each, self.scope) for each in self.left_out]
        return Audit(
            self.scope,
            shown,
            self.coverage,
            _not_zero(sum_by_player(fresh.words("player"), fresh.owed)),
            _not_zero(at_risk(self.scored + not_scored, fresh.deals_with("duplicate", "error"))),
            [hint for hint in hints if shown.is_about_any(hint.explained)],
            everything,
            compared.ledgers,
            self.terms.notices,
        )

    def _compare_ledgers(self) -> ledgers.LedgerCheck:
        """A ledger that does not sum to zero is compared too, which says more than its error."""
        so_far = Findings.in_order(self.found)
        errors, unreadable, audited = so_far.deals_with("error"), [], list(self.scored)
        for batch in self.left_out:
            numbers, is_ledger = batch.deals["number"], batch.is_ledger()
            unreadable.append(batch.only(np.isin(numbers, errors) & ~is_ledger))
            if len(refused := batch.only(np.isin(numbers, self.unbalanced) & is_ledger)):
                audited.append(AuditedBatch.as_written(refused, self.scope))
        compared = ledgers.compare(audited, unreadable, self.not_stored, self.terms.tolerance)
        told_better = np.intersect1d(self.unbalanced, compared.ledgers)
        self.coverage.ledgers += len(told_better)
        self.found = [so_far.only(~(np.isin(so_far.numbers, told_better) & so_far.has("deal")))]
        return compared

    def _count_bare_results(self, compared_ledgers: list[int]) -> None:
        unchecked = _unchecked("no-cards", _NO_CARDS)
        for bare in (each for each in self.scored if each.holdings is None):
            table, shown = bare.batch.deals, self.scope.shown(bare.batch)
            was_compared = np.isin(table["number"], compared_ledgers)
            self.coverage.ledgers += int((shown & was_compared).sum())
            self.coverage.without_cards += int((shown & ~was_compared).sum())
            if self.terms.strict:
                deals = np.flatnonzero(bare.chosen & ~was_compared)
                self.found.append(Findings.of_deals(table, deals, **unchecked))

    def _unread_rows(self) -> Iterator[Row]:
        """Files whose results may be in a column that was not read, and those passed over."""
        for file, titles in self.ignored.items():
            if file not in self.files_with_results:
                detail = _NOT_READ.format(listed(map(quoted, titles)))
                yield {"kind": "unchecked", "file": file, "detail": detail}
        if self.terms.strict:
            for each in self.coverage.passed_over:
                place = {"file": each.file, "line": each.line}
                yield _unchecked(PASSED_OVER, f"{each.cause}; {each.fix}") | place

    def _of_the_players(self, findings: Findings, batches: Sequence[Deals]) -> Findings:
        """Their own mismatches, and all else that was or may have been found in their deals."""
        if not self.scope.players:
            return findings
        theirs = [batch.deals["number"][self.scope.with_its_players(batch)] for batch in batches]
        in_their_deals = np.isin(findings.numbers, np.concatenate(theirs))
        names = findings.words("player")
        their_own = names.spread(list(map(self.scope.has_player, names.words)), bool)
        others = in_their_deals | ~findings.has("deal") | (findings.numbers < NO_DEAL)
        return findings.only(np.where(findings.has("recorded"), their_own, others))


def _unchecked(cause: str, detail: str) -> Row:
    return {"kind": "unchecked", "cause": cause, "detail": detail}


def _not_stored_rows(left_out: Sequence[Notice]) -> Iterator[Row]:
    """What an import left out. These deals are not at hand, and have numbers below NO_DEAL."""
    fix = "mend the file, and import it again"
    for number, each in enumerate(left_out, NO_DEAL - len(left_out)):
        detail = f"it was left out of {each.night}: {each.cause}; {fix}"
        yield each._asdict() | {"kind": "error", "cause": None, "detail": detail, "number": number}


def _not_zero(cents: Counter[str]) -> Counter[str]:
    return Counter({name: amount for name, amount in cents.items() if name and amount})
