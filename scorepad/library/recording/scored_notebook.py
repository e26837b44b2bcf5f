"""Puts notebook text through the reader and the scorer that every command uses.

One entry has the same text looked at several times, so the latest answers are kept.
"""

import re
from bisect import bisect
from collections.abc import Iterable, Iterator
from functools import lru_cache
from io import BytesIO
from typing import NamedTuple

import numpy as np

from scorepad.analysis.settle import Transfer, plan
from scorepad.games.scorer import score
from scorepad.library.recording.errors import OutOfDate
from scorepad.parsers.account import Account
from scorepad.parsers.formats.sources import Source, Sources
from scorepad.parsers.options import ReadOptions
from scorepad.pipeline.batches import ScoredBatch, read_and_score
from scorepad.pipeline.intake import read_alone
from scorepad.schemas.deals import DealId, Deals, Payment
from scorepad.schemas.errors import InvalidValue
from scorepad.schemas.names import player_key
from scorepad.schemas.problems import Problem
from scorepad.scoring.outcome import Outcome
from scorepad.scoring.tables import Totals

_OPTIONS = ReadOptions(encoding="utf-8")
_TEXTS_KEPT = 32


class UnscoredNotebook(NamedTuple):
    """A text as the reader gives it. Its last deal may be unfinished."""

    batches: list[Deals]
    problems: list[Problem]
    allowed: frozenset[str]
    """The doubts that the text answers."""

    def last_deal(self, below: int = 0) -> Deals | None:
        """None unless it begins below that line. An error in the text is raised."""
        raise_first_error(self.problems)
        last = max((batch.deals["line"].max(initial=0) for batch in self.batches), default=0)
        return _deal_at(self.batches, last) if last > below else None


class SavedDeal(NamedTuple):
    """What one deal came to, in cents. It is known by the line on which it begins."""

    line: int
    id: DealId
    nets: dict[str, int]


class ScoredNotebook(NamedTuple):
    """The deals and payments of a text, and what they come to."""

    outcomes: list[Outcome]
    deals: list[SavedDeal]
    """In the order of the text."""
    payments: list[Payment]
    problems: list[Problem]
    accounts: list[Account]

    @property
    def errors(self) -> list[Problem]:
        return errors_among(self.problems)

    @property
    def doubts(self) -> list[Problem]:
        return doubts_among(self.problems)

    def nets(self) -> dict[str, int]:
        """In cents."""
        totals = Totals()
        for outcome in self.outcomes:
            totals.add(outcome)
        return totals.nets()

    def standings(self) -> list[tuple[str, int]]:
        """Each player with their net in cents, the best first."""
        return sorted(self.nets().items(), key=lambda each: (-each[1], player_key(each[0])))

    def payments_due(self) -> list[Transfer]:
        """Who pays whom, after what was paid."""
        paid = [Transfer(each.payer, each.payee, each.amount) for each in self.payments]
        return plan(self.nets(), paid).payments

    def names(self) -> list[str]:
        """Everyone in a deal or a payment."""
        parties = (name for paid in self.payments for name in (paid.payer, paid.payee))
        return list(dict.fromkeys([*self.nets(), *parties]))

    def names_in(self, night: DealId) -> list[str]:
        """The players in the session of a deal."""
        deals = (deal for deal in self.deals if deal.id[:2] == night[:2])
        return list(dict.fromkeys(name for deal in deals for name in deal.nets))

    def deal_on(self, line: int) -> int:
        """The first line of the deal that a line is in or below; 0 if it is above them all."""
        begun = bisect(self.deals, line, key=lambda deal: deal.line)
        return self.deals[begun - 1].line if begun else 0

    def outcome_at(self, line: int) -> Outcome:
        """The deal that begins on a line, scored on its own."""
        if not (deal := _deal_at((outcome.batch for outcome in self.outcomes), line)):
            raise OutOfDate
        return score(deal).outcomes[0]

    def last_outcome(self) -> Outcome | None:
        return self.outcome_at(self.deals[-1].line) if self.deals else None


@lru_cache(_TEXTS_KEPT)
def read_text(name: str, text: str) -> UnscoredNotebook:
    parts, allowed = read_alone(Source(name, BytesIO(text.encode())), _OPTIONS)
    return UnscoredNotebook(
        [batch for part in parts for batch in part.batches],
        [problem for part in parts for problem in (*part.problems, *part.deal_problems)],
        allowed,
    )


@lru_cache(_TEXTS_KEPT)
def score_text(name: str, text: str) -> ScoredNotebook:
    """A notebook that has no deal yet is no error here, as it is for the other commands."""
    batches = scored_batches(name, text)
    outcomes = [outcome for batch in batches for outcome in batch.scored.outcomes]
    payments = [payment for batch in batches for payment in batch.payments]
    problems = [problem for batch in batches for problem in batch.scored.problems]
    if not (outcomes or payments or read_text(name, text).batches):
        problems = read_text(name, text).problems
    accounts = [account for batch in batches for account in batch.accounts]
    deals = sorted(_saved_deals(outcomes), key=lambda deal: deal.line)
    return ScoredNotebook(outcomes, deals, payments, problems, accounts)


def _saved_deals(outcomes: Iterable[Outcome]) -> Iterator[SavedDeal]:
    for outcome in outcomes:
        batch, nets = outcome.batch, outcome.net.tolist()
        for deal, line in enumerate(batch.deals["line"].tolist()):
            by_player = {batch.player(seat): nets[seat] for seat in batch.seats_of(deal)}
            yield SavedDeal(line, batch.identify(deal), by_player)


def scored_batches(name: str, text: str) -> list[ScoredBatch]:
    return list(read_and_score(Sources([Source(name, BytesIO(text.encode()))], []), _OPTIONS))


def doubts_among(problems: Iterable[Problem]) -> list[Problem]:
    """Their fixes name no option, since a night is recorded without any."""
    doubts = []
    for problem in problems:
        if problem.level == "doubt":
            fix = problem.fix.partition(" (--allow")[0]
            fix = re.sub(r"pass --scale [\d.]+", "write what they are worth", fix)
            doubts.append(problem._replace(fix=fix))
    return doubts


def errors_among(problems: Iterable[Problem]) -> list[Problem]:
    return [problem for problem in problems if problem.level not in ("warning", "doubt")]


def raise_first_error(problems: Iterable[Problem]) -> None:
    if errors := errors_among(problems):
        raise InvalidValue(errors[0].cause, errors[0].fix)


def lines_read(batch: Deals) -> set[int]:
    """The numbers of the lines from which the reader says that it has these deals."""
    tables = batch.deals, batch.seats, batch.actions
    numbers = np.concatenate([batch.deals["result_line"], *(table["line"] for table in tables)])
    return set(numbers.tolist()) - {0}


def _deal_at(batches: Iterable[Deals], line: int) -> Deals | None:
    for batch in batches:
        if (begins_here := batch.deals["line"] == line).any():
            return batch.only(begins_here)
    return None
