import sys
from functools import cache
from itertools import combinations
from random import Random

import pytest

from scorepad.analysis import settle as settling
from scorepad.analysis.settle import Transfer, balances, plan, settle


@cache
def most_groups(amounts):
    """Try every group that the first player could be in."""
    if not amounts:
        return 0
    rest = range(1, len(amounts))
    groups = (
        g
        for n in rest
        for g in combinations(rest, n)
        if amounts[0] + sum(amounts[i] for i in g) == 0
    )
    return 1 + max(most_groups(tuple(amounts[i] for i in rest if i not in g)) for g in groups)


def owed_at_random(random, count, most):
    amounts = [random.randint(-most, most) for _ in range(count - 1)]
    return balances({f"P{n:02}": amount for n, amount in enumerate([*amounts, -sum(amounts)])}, ())


@pytest.mark.parametrize("seed", range(30))
def test_the_payments_clear_everyone_and_are_the_fewest(seed):
    owed = owed_at_random(Random(seed), 2 + seed % 10, 12)
    payments = settle(owed)
    assert balances(owed, payments) == {}
    assert all(owed[paid.payer] < 0 < min(paid.amount, owed[paid.payee]) for paid in payments)
    assert len(payments) == len(owed) - most_groups(tuple(owed.values()))
    assert settle(balances(dict(reversed(owed.items())), ())) == payments


@pytest.mark.parametrize("seed", range(40))
def test_a_plan_stays_put_as_its_lines_are_paid_in_any_order(seed):
    random = Random(seed)
    count = random.choice([17, 18, 30]) if seed < 3 else random.randint(3, 10)
    nets = owed_at_random(random, count, random.choice([4, 12, 5000]))
    names = [f"P{n:02}" for n in range(count)]
    paid = [Transfer(*random.sample(names, 2), random.randint(1, 4)) for _ in range(seed % 4)]
    lines = plan(nets, paid).payments
    if count <= 10:
        owed = balances(nets, paid)
        assert len(lines) == len(owed) - most_groups(tuple(owed.values()))
    while lines:
        paid.append(lines.pop(random.randrange(len(lines))))
        assert plan(nets, paid).payments == lines
    assert balances(nets, paid) == {}


def test_sixteen_players_in_five_hidden_groups():
    amounts = [
        10,
        -3,
        -7,
        200,
        -110,
        -90,
        3000,
        -1300,
        -1700,
        -40000,
        15000,
        25000,
        10**6,
        10**7,
        -5 * 10**6,
        -6 * 10**6,
    ]
    assert len(settle({f"P{n}": amount for n, amount in enumerate(amounts)})) == 11


def test_past_sixteen_players_it_says_so(write, run):
    owed = owed_at_random(Random(1), 30, 10**5)
    result = run("settle", write("result: " + ", ".join(f"{n} {a:+}" for n, a in owed.items())))
    assert len(result.stdout.splitlines()) <= 29
    assert "may not be the fewest" in result.stderr


def test_a_bad_deal_gives_nothing_until_skipped(write, run):
    name = write("deal\nresult: Ann 5, Bob -5\ndeal\nresult: Ann 1, Bob -2")
    for filters in ([], ["--player", "Ann"]):
        assert run("settle", name, *filters, status=1).stdout == ""
        assert run("settle", name, "--skip-bad", *filters, status=1).stdout == "Bob pays Ann 5.00\n"


def partly_paid(random, count, most, one_winner):
    """Some nets, and most lines of their plan in any order, of which some are paid only in part."""
    nets = owed_at_random(random, count, most)
    if one_winner:
        nets = {name: -abs(net) for name, net in nets.items()}
        nets["Winner"] = -sum(nets.values())
    lines = settle(balances(nets, ()))
    in_full = random.choice([0, 0.5, 0.9, 1])
    return nets, [
        line if random.random() < in_full else line._replace(amount=random.randint(1, line.amount))
        for line in random.sample(lines, len(lines) * 4 // 5)
    ]


def test_the_plan_is_the_one_that_trying_every_earlier_plan_finds(monkeypatch):
    monkeypatch.setattr(settling, "MOST_FOR_FEWEST", 3)
    for seed in range(150):
        nets, paid = partly_paid(
            Random(seed), 4 + seed % 27, (4, 12, 5000)[seed % 3], seed % 5 == 0
        )
        for count in range(len(paid), -1, -1):
            lines = paid[len(paid) - count :]
            earlier = settle(balances(nets, paid[: len(paid) - count]))
            if set(lines) <= set(earlier):
                break
        assert plan(nets, paid).payments == [line for line in earlier if line not in lines], seed


@pytest.mark.parametrize("one_winner", [False, True])
@pytest.mark.parametrize("most", [50, 10**6])
def test_part_payments_of_many_players_do_not_each_cost_a_plan(monkeypatch, most, one_winner):
    nets, paid = partly_paid(Random(1), 500, most, one_winner)
    paid = [line._replace(amount=line.amount // 2) for line in paid if line.amount > 1]
    made = []
    monkeypatch.setattr(settling, "settle", lambda owed: made.append(owed) or settle(owed))
    assert balances(nets, paid + plan(nets, paid).payments) == {}
    assert len(made) <= 3


def test_part_payments_of_ten_times_the_players_are_ten_times_the_work():
    """The work is counted in lines of Python, which a busy machine does not change."""

    def lines_run(players):
        nets = {f"P{n}": -5000 for n in range(players)} | {"Winner": 5000 * players}
        paid, events = [Transfer(f"P{n}", "Winner", 1250) for n in range(players)], []
        sys.settrace(trace := lambda *_: events.append(0) or trace)
        try:
            plan(nets, paid)
        finally:
            sys.settrace(None)
        return len(events)

    assert lines_run(1000) <= 12 * lines_run(100)
