"""Puts notebook text through the reader and the scorer that every command uses."""

from collections.abc import Iterable
from io import BytesIO
from typing import NamedTuple

import numpy as np

from scorepad.analysis.settle import Transfer, plan
from scorepad.games.scorer import score
from scorepad.parsers.account import Account
from scorepad.parsers.formats.sources import Source, Sources
from scorepad.parsers.options import ReadOptions
from scorepad.pipeline.batches import Batch, read_and_score
from scorepad.pipeline.intake import read_alone
from scorepad.schemas.deals import DealId, Deals, Payment
from scorepad.schemas.errors import InvalidValue
from scorepad.schemas.names import player_key
from scorepad.schemas.problems import Problem
from scorepad.scoring.outcome import Outcome
from scorepad.scoring.tables import Totals

_OPTIONS = ReadOptions(encoding="utf-8")


class Unscored(NamedTuple):
    """A text as the reader gives it."""

    batches: list[Deals]
    problems: list[Problem]
    accounts: list[Account]
    has_payments: bool
    allowed: frozenset[str]
    """The doubts that the text answers."""

    @property
    def is_blank(self) -> bool:
        """It has neither a deal nor a payment."""
        return not self.batches and not self.has_payments

    def deal_from(self, line: int) -> Deals | None:
        """The last deal that begins on this line or below it."""
        return _last_deal([batch.only(batch.deals["line"] >= line) for batch in self.batches])


class Books(NamedTuple):
    """A text, scored."""

    outcomes: list[Outcome]
    payments: list[Payment]
    problems: list[Problem]

    @property
    def deal_count(self) -> int:
        return sum(len(outcome.deals) for outcome in self.outcomes)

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
        names = (
            batch.player(seat)
            for batch in (outcome.deals for outcome in self.outcomes)
            for deal in range(len(batch))
            if batch.identify(deal)[:2] == night[:2]
            for seat in batch.seats_of(deal)
        )
        return list(dict.fromkeys(names))

    def lines(self) -> list[int]:
        """The line on which each deal begins, in order. A saved deal is known by it."""
        return sorted(line for each in self.outcomes for line in each.deals.deals["line"].tolist())

    def results(self, lines: Iterable[int]) -> list["DealResult"]:
        """Those of the deals that begin on these lines, in order."""
        found, lines = [], list(lines)
        for outcome in self.outcomes:
            batch = outcome.deals
            for deal in np.flatnonzero(np.isin(batch.deals["line"], lines)).tolist():
                nets = {batch.player(s): int(outcome.net[s]) for s in batch.seats_of(deal)}
                found.append(DealResult(int(batch.deals["line"][deal]), batch.identify(deal), nets))
        return sorted(found, key=lambda result: result.line)

    def outcome_at(self, line: int) -> Outcome | None:
        """The deal that begins on a line, scored on its own."""
        for batch in (outcome.deals for outcome in self.outcomes):
            if (chosen := batch.deals["line"] == line).any():
                return score(batch.only(chosen)).outcomes[0]
        return None

    def last_outcome(self) -> Outcome | None:
        return self.outcome_at(max(self.lines(), default=0))


class DealResult(NamedTuple):
    """What one saved deal came to, in cents."""

    line: int
    id: DealId
    nets: dict[str, int]


def read(name: str, text: str) -> Unscored:
    """Read a text whose last deal may be unfinished."""
    parts, allowed = read_alone(_source(name, text), _OPTIONS)
    return Unscored(
        [batch for part in parts for batch in part.batches],
        [problem for part in parts for problem in (*part.problems, *part.deal_problems)],
        [account for part in parts for account in part.accounts],
        any(part.payments for part in parts),
        allowed,
    )


def books_of(name: str, text: str) -> Books:
    """A notebook that has no deal yet is no error here, as it is for the other commands."""
    batches = scored_batches(name, text)
    books = Books(
        [outcome for batch in batches for outcome in batch.scored.outcomes],
        [payment for batch in batches for payment in batch.payments],
        [problem for batch in batches for problem in batch.scored.problems],
    )
    if not books.outcomes and not books.payments and (unscored := read(name, text)).is_blank:
        return Books([], [], unscored.problems)
    return books


def scored_batches(name: str, text: str) -> list[Batch]:
    return list(read_and_score(Sources([_source(name, text)], []), _OPTIONS))


def errors_among(problems: list[Problem]) -> list[Problem]:
    return [problem for problem in problems if problem.level not in ("warning", "doubt")]


def doubts_among(problems: Iterable[Problem]) -> list[Problem]:
    """Their fixes name no option, since a night is recorded without any."""
    doubts = (problem for problem in problems if problem.level == "doubt")
    return [
        doubt._replace(fix=doubt.fix.rpartition(" (--allow")[0] or doubt.fix) for doubt in doubts
    ]


def raise_first_error(problems: list[Problem]) -> None:
    for error in errors_among(problems):
        raise InvalidValue(error.cause, error.fix)


def _source(name: str, text: str) -> Source:
    return Source(name, BytesIO(text.encode()))


def _last_deal(batches: list[Deals]) -> Deals | None:
    batches = [batch for batch in batches if len(batch)]
    if not batches:
        return None
    batch = max(batches, key=lambda each: each.deals["line"].max())
    return batch.only(batch.deals["line"] == batch.deals["line"].max())
