"""Who pays whom: the fewest payments that clear every balance."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import chain
from math import gcd
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from scorepad.pipeline.batches import ScoredBatch
from scorepad.schemas import results
from scorepad.schemas.errors import counted
from scorepad.schemas.money import to_decimal
from scorepad.schemas.names import HOUSE, player_key
from scorepad.schemas.remarks import with_remarks
from scorepad.scoring.tables import Totals

MOST_FOR_FEWEST = 16
"""With more balances than this, the fewest payments are not searched for."""
_MOST_LISTED = 5
_AMOUNTS = ("carried", "last_session", "paid", "received", "balance")
_ACCOUNTS = pa.schema({"player": pa.string()} | dict.fromkeys(_AMOUNTS, results.TOTAL))
_LEGEND = (
    "balance = carried + last_session + paid - received. Above zero, it is owed to",
    "the player. carried is what stood open before the last session.",
)


class Transfer(NamedTuple):
    """A payment, made or due, in cents. One that was made below zero is a debt carried in."""

    payer: str
    payee: str
    amount: int


class Plan(NamedTuple):
    """The payments that clear every balance."""

    payments: list[Transfer]
    is_fewest: bool
    """False where there were too many balances to be sure."""

    def part_of(self, players: Collection[str]) -> list[Transfer]:
        """The payments that these players make or get; all of them if none is named."""
        return [p for p in self.payments if not players or p.payer in players or p.payee in players]


def balances(nets: Mapping[str, int], paid: Iterable[Transfer]) -> dict[str, int]:
    """What each player is still owed, in cents; below zero for what they owe.

    Where the nets do not sum to zero, the house has the difference.
    """
    owed = Counter(nets)
    owed[HOUSE] -= owed.total()
    for payer, payee, amount in paid:
        owed[payer] += amount
        owed[payee] -= amount
    return {name: owed[name] for name in sorted(owed, key=player_key) if owed[name]}


def plan(nets: Mapping[str, int], paid: Sequence[Transfer] = ()) -> Plan:
    """How to clear the nets after what was paid, the latest payment last. The plan stays put.

    The latest payments are taken back one by one, in search of the earliest plan of which they
    were all lines. What is left of that plan is still the fewest: a shorter rest would have made
    a shorter whole.

    >>> plan({"Ann": 500, "Bob": -300, "Cy": -200}, [Transfer("Bob", "Ann", 300)]).payments
    [Transfer(payer='Cy', payee='Ann', amount=200)]
    """
    if debts := [each for each in paid if each.amount < 0]:
        return plan(balances(nets, debts), [each for each in paid if each.amount > 0])
    for count in chain(_likely_counts(nets, paid), [0]):
        owed, lines = balances(nets, paid[: len(paid) - count]), set(paid[len(paid) - count :])
        if lines <= set(earlier := settle(owed)):
            break
    return Plan([line for line in earlier if line not in lines], len(owed) <= MOST_FOR_FEWEST)


def _likely_counts(nets: Mapping[str, int], paid: Sequence[Transfer]) -> Iterator[int]:
    """How many of the latest payments may be lines of the plan before them, the most first."""
    pairs, players = set[tuple[str, str]](), set(balances(nets, paid))
    for payer, payee, _ in reversed(paid):
        players |= {payer, payee}
        # A plan has no pair twice, and fewer lines than players.
        if (payer, payee) in pairs or len(pairs) + 1 >= len(players):
            break
        pairs.add((payer, payee))
    before, misfit = _Lineup(balances(nets, paid[: len(paid) - len(pairs)])), 1
    for count in range(len(pairs), 0, -1):
        # The payment that ruled out one plan is tried first, as it mostly rules out the next too.
        places = chain([min(misfit, count)], range(1, count + 1))
        misfit = next((back for back in places if not before.may_have_line(*paid[-back])), 0)
        if not misfit:
            yield count
            misfit = 1
        payer, payee, amount = paid[-count]
        before.add(payer, amount)
        before.add(payee, -amount)


class _Lineup:
    """Balances that change, against which a payment is checked in a few steps, without their plan.

    Past the equal and opposite balances, a large plan lays the debts end to end, the largest first,
    and the credits beside them. A payer then pays a payee as much as the two overlap.
    """

    def __init__(self, owed: Mapping[str, int]) -> None:
        self._owed, self._largest = Counter[str](), 0
        self._unpaired, self._all_unpaired = Counter[int](), 0
        """How many players have each balance, and nobody with its opposite; and those in all."""
        self._sums = Counter[tuple[bool, int]]()
        """A Fenwick tree for each side. It sums all above an amount in a step for each bit."""
        for name, amount in owed.items():
            self.add(name, amount)

    def add(self, name: str, amount: int) -> None:
        # A balance is taken out by entering its opposite.
        self._enter(-self._owed[name])
        self._owed[name] += amount
        self._enter(self._owed[name])

    def _enter(self, balance: int) -> None:
        if self._unpaired[-balance]:
            self._count(-balance, -1)
        elif balance:
            self._count(balance, 1)

    def _count(self, balance: int, more: int) -> None:
        self._unpaired[balance] += more
        self._all_unpaired += more
        node = size = abs(balance)
        self._largest = max(self._largest, size)
        while node:
            self._sums[balance > 0, node] += more * size
            node -= node & -node

    def _starts(self, balance: int) -> range:
        """Where the stretch of each player begins who has this balance."""
        start, size = 0, abs(balance)
        node = size + 1
        while node <= self._largest:
            start += self._sums[balance > 0, node]
            node += node & -node
        return range(start, start + size * self._unpaired[balance], size)

    def may_have_line(self, payer: str, payee: str, amount: int) -> bool:
        """False only if the plan for these balances surely has no such payment."""
        debt, credit = -self._owed[payer], self._owed[payee]
        if not 0 < amount <= min(debt, credit):
            return False
        if debt == credit:
            return amount == debt
        if not (self._unpaired[-debt] and self._unpaired[credit]):
            return False
        if self._all_unpaired <= MOST_FOR_FEWEST:
            return True
        return _may_overlap_by(amount, self._starts(-debt), self._starts(credit))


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


def settle(owed: Mapping[str, int]) -> list[Transfer]:
    """A group that sums to zero clears in one payment fewer than it has players, so the fewest
    payments come from the most such groups.

    >>> settle({"Ann": 500, "Bob": -300, "Cy": -200})
    [Transfer(payer='Bob', payee='Ann', amount=300), Transfer(payer='Cy', payee='Ann', amount=200)]
    """
    groups, rest = _opposites(owed)
    groups += _most_groups(rest, owed) if len(rest) <= MOST_FOR_FEWEST else [rest]
    payments = [paid for group in groups for paid in _clear(group, owed)]
    return sorted(payments, key=lambda paid: (player_key(paid.payer), player_key(paid.payee)))


def _opposites(owed: Mapping[str, int]) -> tuple[list[list[str]], list[str]]:
    """Pair off equal and opposite balances, which never costs a payment."""
    pairs, single = [], dict[int, list[str]]()
    for name, amount in owed.items():
        if single.get(-amount):
            pairs.append([single[-amount].pop(), name])
        else:
            single.setdefault(amount, []).append(name)
    return pairs, sorted((name for names in single.values() for name in names), key=player_key)


def _most_groups(names: list[str], owed: Mapping[str, int]) -> list[list[str]]:
    """Search every subset for the order of players that passes through zero most often."""
    sums = np.zeros(1, object)
    for name in names:
        sums = np.concatenate([sums, sums + owed[name]])
    is_zero, subsets = sums == 0, np.arange(len(sums))
    bits = 1 << np.arange(len(names))
    most = np.zeros(len(sums), np.int8)
    for size in range(1, len(names) + 1):
        layer = subsets[np.bitwise_count(subsets) == size]
        most[layer] = most[layer[:, None] & ~bits].max(axis=1) + is_zero[layer]
    groups: list[list[str]] = []
    subset = len(sums) - 1
    while subset:
        if is_zero[subset]:
            groups.append([])
        members = np.flatnonzero(subset & bits)
        last = members[most[subset ^ bits[members]].argmax()]
        groups[-1].append(names[last])
        subset ^= int(bits[last])
    return groups


def _clear(group: list[str], owed: Mapping[str, int]) -> Iterator[Transfer]:
    left = {name: abs(owed[name]) for name in group}
    ordered = sorted(group, key=lambda name: (left[name], player_key(name)))
    payers, payees = ([n for n in ordered if (owed[n] > 0) == side] for side in (False, True))
    while payers and payees:
        amount = min(left[payers[-1]], left[payees[-1]])
        yield Transfer(payers[-1], payees[-1], amount)
        for side in payers, payees:
            left[side[-1]] -= amount
            if not left[side[-1]]:
                side.pop()


def nets_and_payments(batches: Iterable[ScoredBatch]) -> tuple[dict[str, int], list[Transfer]]:
    """Each player's net in cents, and what was paid."""
    totals, paid = Totals(), []
    for batch in batches:
        paid += [Transfer(each.payer, each.payee, each.amount) for each in batch.payments]
        for outcome in batch.scored.outcomes:
            totals.add(outcome)
    return totals.nets(), paid


def payments_table(payments: Sequence[Transfer]) -> pa.Table:
    rows = (each._asdict() | {"amount": to_decimal(each.amount)} for each in payments)
    return results.from_rows(results.SETTLEMENT, rows)


def plan_table(nets: Mapping[str, int], paid: list[Transfer], only: Sequence[str] = ()) -> pa.Table:
    """`only` names the players whose part of the plan is wanted, if not everyone's."""
    settlement, remarks = plan(nets, paid), list[str]()
    payments = settlement.part_of(only)
    if paid and payments != plan(nets).part_of(only):
        theirs = [each for each in paid if each.payer in only or each.payee in only]
        remarks += _listed("Owed from before, and added", "debt", "owes", theirs or paid, -1)
        remarks += _listed("Already paid, and taken off", "payment", "paid", theirs or paid, 1)
    if (owing := len(balances(nets, paid))) > MOST_FOR_FEWEST:
        remarks.append(
            f"{owing:,} players have a balance. That takes at most {owing - 1:,} payments, "
            f"but past {MOST_FOR_FEWEST} players these may not be the fewest."
        )
    return with_remarks(payments_table(payments), remarks)


def _listed(heading: str, noun: str, verb: str, among: list[Transfer], sign: int) -> Iterator[str]:
    """The payments, or with a sign of -1 the debts."""
    own = [each for each in among if sign * each.amount > 0]
    if len(own) > _MOST_LISTED:
        total = to_decimal(sign * sum(each.amount for each in own))
        heading += f": {counted(len(own), noun)}, {total} in all. The latest"
    if own:
        yield f"{heading}:"
    for payer, payee, amount in own[-_MOST_LISTED:]:
        yield f"  {payer} {verb} {payee} {to_decimal(sign * amount)}"


def accounts_table(accounts: pa.Table, only: Sequence[str]) -> pa.Table:
    """Where the nets do not sum to zero, the house has the difference, as it does in the plan."""
    rows = {row["player"]: row for row in accounts.to_pylist()}
    for part in "carried", "last_session":
        if difference := sum(row[part] for row in rows.values()):
            house = rows.setdefault(HOUSE, {"player": HOUSE} | dict.fromkeys(_AMOUNTS, 0))
            house[part] -= difference
            house["balance"] -= difference
    shown = (row for player, row in rows.items() if not only or player in only)
    return with_remarks(results.from_rows(_ACCOUNTS, shown), _LEGEND)
