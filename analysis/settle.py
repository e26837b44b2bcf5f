"""Who pays whom: the fewest payments that clear every balance."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from scorepad.analysis.settle_search import Balances
from scorepad.schemas.names import HOUSE, player_key

MOST_FOR_FEWEST = 16
"""With more balances than this, the fewest payments are not searched for."""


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
    for count in _likely_counts(nets, paid):
        owed, lines = balances(nets, paid[:-count]), set(paid[-count:])
        earlier = settle(owed)
        if lines <= set(earlier):
            rest = [line for line in earlier if line not in lines]
            return Plan(rest, len(owed) <= MOST_FOR_FEWEST)
    owed = balances(nets, paid)
    return Plan(settle(owed), len(owed) <= MOST_FOR_FEWEST)


def _likely_counts(nets: Mapping[str, int], paid: Sequence[Transfer]) -> Iterator[int]:
    """How many of the latest payments may be lines of the plan before them, the most first."""
    most = _might_be_lines(balances(nets, paid), paid)
    if not most:
        return
    before = Balances(balances(nets, paid[:-most]), MOST_FOR_FEWEST)
    misfit = 1
    for count in range(most, 0, -1):
        # The payment that ruled out one plan is tried first, as it mostly rules out the next too.
        places = chain([min(misfit, count)], range(1, count + 1))
        misfit = next((back for back in places if not before.may_have_line(*paid[-back])), 0)
        if not misfit:
            yield count
            misfit = 1
        payer, payee, amount = paid[-count]
        before.add(payer, amount)
        before.add(payee, -amount)


def _might_be_lines(owed: Mapping[str, int], paid: Sequence[Transfer]) -> int:
    """How many of the latest payments could be lines of one plan.

    In a plan nobody both pays and is paid, no pair comes twice, and there are fewer lines than
    players.
    """
    before, pairs = Counter(owed), set[tuple[str, str]]()
    for payer, payee, amount in reversed(paid):
        if (payer, payee) in pairs or before[payer] > 0 or before[payee] < 0:
            break
        before[payer] -= amount
        before[payee] += amount
        if len(pairs) + 1 >= len(before):
            break
        pairs.add((payer, payee))
    return len(pairs)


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
