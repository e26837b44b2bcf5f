"""Rules out, in a few steps each, nearly all of the earlier plans that `settle.plan` looks through.

Past the equal and opposite balances, a large plan lays the debts end to end, the largest first, and
the credits beside them. A payer then pays a payee as much as the two overlap. So a payment can be
checked against a plan without making the plan.
"""

from collections import Counter
from collections.abc import Mapping
from math import gcd


class _Lineup:
    """The debts, or the credits, that have no opposite."""

    def __init__(self, largest: int) -> None:
        self.counts: Counter[int] = Counter()
        self.players, self._largest = 0, largest
        self._sums: Counter[int] = Counter()
        """A Fenwick tree: it gives the sum of all above an amount in a step for each bit."""

    def set_count(self, amount: int, count: int) -> None:
        more, self.counts[amount] = count - self.counts[amount], count
        self.players += more
        node = amount
        while more and node:
            self._sums[node] += more * amount
            node -= node & -node

    def starts(self, amount: int) -> range:
        """Where the stretch of each begins who has this amount."""
        start, node = 0, amount + 1
        while node <= self._largest:
            start += self._sums[node]
            node += node & -node
        return range(start, start + amount * self.counts[amount], amount)


class Balances:
    """Balances that change. None of them may ever be further from zero than at the start.

    With at most `few` that have no opposite, the plan is made in another way.
    """

    def __init__(self, owed: Mapping[str, int], few: int) -> None:
        self._owed, self._counts, self._few = Counter[str](), Counter[int](), few
        largest = max(map(abs, owed.values()), default=0)
        self._debts, self._credits = _Lineup(largest), _Lineup(largest)
        for name, amount in owed.items():
            self.add(name, amount)

    def add(self, name: str, amount: int) -> None:
        self._count(self._owed[name], -1)
        self._owed[name] += amount
        self._count(self._owed[name], 1)

    def _count(self, balance: int, more: int) -> None:
        self._counts[balance] += more
        amount = abs(balance)
        surplus = self._counts[amount] - self._counts[-amount]
        self._credits.set_count(amount, max(surplus, 0))
        self._debts.set_count(amount, max(-surplus, 0))

    def may_have_line(self, payer: str, payee: str, amount: int) -> bool:
        """False only if the plan for these balances surely has no such payment."""
        debt, credit = -self._owed[payer], self._owed[payee]
        if debt == credit:
            return amount == debt
        payers, payees = self._debts.counts[debt], self._credits.counts[credit]
        if not (payers and payees and amount <= min(debt, credit)):
            return False
        if self._debts.players + self._credits.players <= self._few:
            return True
        return _may_overlap_by(amount, self._debts.starts(debt), self._credits.starts(credit))


def _may_overlap_by(amount: int, *sides: range) -> bool:
    """Each side has the starts of some equal stretches, which are as long as its step."""
    short, long = sorted(sides, key=lambda side: side.step)
    if min(short.stop, long.stop) - max(short.start, long.start) < amount:
        return False
    if amount == short.step:
        return True
    # A long stretch must then cut a short one. Where it does so repeats after a while.
    first = max(short.start - long.start, 0) // long.step
    edges = range(long.start, min(long.stop, short.stop) + 1, long.step)[first:]
    period = short.step // gcd(short.step, long.step)
    return any(
        (edge > long.start and edge - amount in short)
        or (edge < long.stop and edge + amount - short.step in short)
        for edge in edges[: period + 2]
    )
