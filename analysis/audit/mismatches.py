"""The mismatches as findings, each with its likely cause."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from scorepad.analysis.audit import house_rules, slips, steady_rake
from scorepad.analysis.audit.findings import Findings, money_column
from scorepad.analysis.audit.house_rules import HouseRules
from scorepad.analysis.audit.steady_rake import Rate, SteadyRake
from scorepad.analysis.audit.suspects import Suspects, excess_cents
from scorepad.games.scorer import score
from scorepad.schemas.arrays import Array, Mask, Words, to_arrow
from scorepad.schemas.results import AMOUNT
from scorepad.schemas.rules import WHOLE_POINT
from scorepad.scoring import tables

RAKE = "rake"
_RESCORED_AT_ONCE = 16_384


@dataclass
class Mismatches:
    """The findings, and the house rules and rakes that would explain many of them at once."""

    findings: list[Findings] = field(default_factory=list)
    house_rules: list[HouseRules] = field(default_factory=list)
    rakes: list[SteadyRake] = field(default_factory=list)

    @classmethod
    def among(cls, pools: Sequence[Suspects]) -> "Mismatches":
        """`pools` has one for each game. A house takes one rake, so all games help to find it."""
        done = cls(rakes=steady_rake.find(Suspects.concat(pools)) if pools else [])
        for pool in pools:
            done._add(pool)
        return done

    def _add(self, pool: Suspects) -> None:
        numbers, rest = pool.batch.deals["number"], np.ones(len(pool.batch), bool)
        for found in self.rakes:
            explained, others = np.isin(numbers, found.explained), np.isin(numbers, found.others)
            words = f"the winners are short by {found.rate.in_words()}"
            own = pool.only(explained)
            count = len(own.batch)
            self._add_rows(own, Words.constant(RAKE, count), Words.constant(words, count))
            self._add_slips(pool, others, found.rate)
            rest &= ~explained & ~others
        pool = pool.only(rest)
        if len(pool.batch):
            self.house_rules += house_rules.find(pool.batch, pool.wrong())
            self._add_slips(pool, pool.wrong())

    def _add_slips(self, pool: Suspects, wrong: Mask, rate: Rate | None = None) -> None:
        """Where a rake seems to have been taken, a slip is looked for beside it."""
        for some in _in_turns(pool, wrong):
            outcome = score(rate.applied(some.batch) if rate else some.batch).outcomes[0]
            causes, details = slips.explain(outcome)
            if rate:
                details = [f"beside the rake, {each}" for each in details]
            own = np.arange(len(causes))
            self._add_rows(some, Words(own, causes), Words(own, details))

    def _add_rows(self, pool: Suspects, causes: Words, details: Words) -> None:
        batch, seats = pool.batch, np.flatnonzero(pool.differs)
        if not len(seats):
            return
        deal = batch.deal_of[seats]
        result_line, excess = batch.deals["result_line"][deal], _excess(pool)[seats]
        found = Findings.of_deals(
            batch.deals,
            deal,
            "mismatch",
            np.where(result_line, result_line, batch.seats["line"][seats]),
            player=tables.player_names(batch, seats),
            cause=causes.select(deal).to_text(),
            detail=details.select(deal).to_text(),
            recorded=to_arrow(batch.seats["result"][seats], AMOUNT),
            computed=to_arrow(pool.computed[seats], AMOUNT),
            difference=money_column(excess),
        )
        self.findings.append(found._replace(owed=excess))


def _in_turns(pool: Suspects, among: Mask) -> Iterator[Suspects]:
    turn = (np.cumsum(among) - 1) // _RESCORED_AT_ONCE
    for each in range(turn[-1] + 1):
        yield pool.only(among & (turn == each))


def _excess(pool: Suspects) -> Array:
    """The cents by which each recorded result is too high."""
    batch = pool.batch
    if all(rules.result_in == "money" for rules in batch.rules) or (
        pool.is_after_rake.all() and all(rules.point_value == WHOLE_POINT for rules in batch.rules)
    ):
        return np.where(pool.differs, batch.seats["result"], pool.computed) - pool.computed
    return excess_cents(score(batch).outcomes[0])
