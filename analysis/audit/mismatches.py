"""The mismatches as findings, each with its likely cause, and the hints that explain many."""

from collections.abc import Iterator, Sequence

import numpy as np
import pyarrow as pa

from scorepad.analysis.audit import house_rules, slips, steady_rake
from scorepad.analysis.audit.findings import Findings
from scorepad.analysis.audit.steady_rake import Rate
from scorepad.analysis.audit.suspects import Hint, Suspects, to_cents
from scorepad.games.scorer import score
from scorepad.schemas.arrays import Array, Mask, Words, strings, to_arrow
from scorepad.schemas.money import to_decimal
from scorepad.schemas.results import AMOUNT, TOTAL

_RESCORED_AT_ONCE = 16_384


def explain(pools: Sequence[Suspects]) -> tuple[list[Findings], list[Hint]]:
    """`pools` has one for each game. A house takes one rake, so all games help to find it."""
    rakes = steady_rake.find(Suspects.concat(pools)) if pools else []
    findings: list[Findings] = []
    of_rules: list[Hint] = []
    for pool in pools:
        numbers, rest = pool.batch.deals["number"], np.ones(len(pool.batch), bool)
        for rate, hint in rakes:
            is_raked, is_other = np.isin(numbers, hint.explained), np.isin(numbers, hint.others)
            words = f"the winners are short by {hint.rake}"
            findings.append(_findings(pool.only(is_raked), "rake", words))
            findings += _slips(pool, is_other, rate)
            rest &= ~is_raked & ~is_other
        if rest.any():
            pool = pool.only(rest)
            of_rules += house_rules.find(pool.batch, pool.wrong())
            findings += _slips(pool, pool.wrong())
    return findings, [hint for _, hint in rakes] + sorted(of_rules, key=lambda hint: hint.flags)


def _slips(pool: Suspects, among: Mask, rate: Rate | None = None) -> Iterator[Findings]:
    """Where a rake seems to have been taken, a slip is looked for beside it."""
    turns = (np.cumsum(among) - 1) // _RESCORED_AT_ONCE
    for turn in range(turns[-1] + 1):
        some = pool.only(among & (turns == turn))
        outcome = score(rate.applied(some.batch) if rate else some.batch).outcomes[0]
        causes, details = slips.explain(outcome)
        if rate:
            details = [f"beside the rake, {each}" for each in details]
        deals = some.batch.deal_of[some.differs]
        yield _findings(some, Words(deals, causes).to_text(), Words(deals, details).to_text())


def _findings(pool: Suspects, cause: str | pa.Array, detail: str | pa.Array) -> Findings:
    """A row for each recorded result that differs."""
    batch, seats = pool.batch, np.flatnonzero(pool.differs)
    result_line = batch.deals["result_line"][batch.deal_of[seats]]
    excess = to_cents(pool.overpaid[seats])
    found = Findings.of_seats(
        batch,
        seats,
        kind="mismatch",
        cause=cause,
        detail=detail,
        line=to_arrow(np.where(result_line, result_line, batch.seats["line"][seats]), pa.int64()),
        recorded=to_arrow(batch.seats["result"][seats], AMOUNT),
        computed=to_arrow(pool.computed[seats], AMOUNT),
        difference=_money_column(excess),
    )
    return found._replace(owed=excess)


def _money_column(cents: Array) -> pa.Array:
    """Cents as decimals. They are Python's integers where some do not fit in 64 bits."""
    if cents.dtype != object:
        return to_arrow(cents, TOTAL)
    return strings([str(to_decimal(each)) for each in cents]).cast(TOTAL)
