"""Stored payments, and what settle says of them. Ann takes 3 from Bob in each deal of `night`."""

import pytest

from tests.store.contents import balances, payments
from tests.store.test_import import night


@pytest.fixture(autouse=True)
def _friday(start):
    start(night(1, 2, 3))


def test_two_equal_instalments_are_two_and_settle_says_so(run):
    run("pay", "Bob", "Ann", "2,50")
    run("pay", "bob", "ANN", "2.50")
    result = run("settle")
    assert result.stdout == "Bob pays Ann 4.00\n"
    assert result.stderr == "Already paid, and taken off:\n" + "  Bob paid Ann 2.50\n" * 2


def test_payments_that_cancel_out_are_not_mentioned(run):
    run("pay", "Bob", "Ann", "1")
    assert "Ann owed nothing" in run("pay", "Ann", "Bob", "1").stderr
    assert run("settle").output == "Bob pays Ann 9.00\n"


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("Bob Anne 1", "did you mean 'Ann'"),
        ("Bob bob 1", "two different players"),
        ("Bob Ann 0", "above zero"),
        ("Bob Ann 1.250", "thousands or decimals"),
        ("Bob Ann lots", "not an amount"),
        ("Bob Ann 1 --date someday", "2026-03-20"),
        ("Bob Ann 1 --session Monday", "no session"),
    ],
)
def test_a_wrong_payment_is_refused(run, arguments, words):
    assert words in run("pay", *arguments.split(), status=2).stderr
    assert payments() == []


def test_it_survives_an_export_and_any_replace(write, run):
    for more in [], [], ["--session", "Friday"]:
        run("pay", "Bob", "Ann", "1", *more)
    write(night(1, 2))
    for backup, database in ("all.csv", "new.duckdb"), ("all.txt", "scorepad.duckdb"):
        run("export", "-o", backup)
        run("import", backup, "--db", database)
        assert balances(database)["Ann"] == 9 - 3
        run("import", "night.txt", "--replace", "--db", database)
        assert len(payments(database)) == 3


def test_a_file_that_repeats_it_is_pointed_out_and_cannot_remove_it(write, run):
    run("pay", "Bob", "Ann", "1", "--session", "Friday")
    assert "counts once" in run("import", write(night(1, 2, 3, tail="paid: Bob to Ann 1"))).stderr
    run("import", write(night(1, 2, 3)), "--replace")
    assert balances()["Ann"] == 9 - 1
    later = write("date: 2026-03-13\npaid: Bob to Ann 1", "later.txt")
    assert "'scorepad pay' stored" in run("import", later, status=1).stderr


def test_the_filters(write, run):
    run("pay", "Bob", "Ann", "1", "--date", "2026-03-10")
    run("import", write("game: telesina\ndate: 2026-03-13\nresult: Ann 20, Bob -20", "t.txt"))
    run("pay", "Bob", "Ann", "2", "--session", "Friday")
    run("pay", "Bob", "Ann", "4", "--date", "2026-03-14", "--game", "telesina")
    run("pay", "Bob", "Ann", "8", "--date", "2026-03-15")
    for filters, owed, warns in [
        ("--until 2026-03-10", 9 - 3, False),
        ("--since 2026-03-11", 20 - 12, False),
        ("--game chinese", 9 - 3, True),
        ("--game telesina", 20 - 4, True),
        ("--session Friday", 9 - 2, True),
    ]:
        result = run("settle", *filters.split(), "--allow", "older-debt")
        assert (result.stdout, "leave out" in result.stderr) == (f"Bob pays Ann {owed}.00\n", warns)


def test_explain(write, run, ask):
    run("pay", "Bob", "Ann", "4", "--date", "2026-03-10")
    later = "date: 2026-03-13\nunbalanced: keep\nresult: Cy 6, Bob -7\npaid: Bob to Cy 2"
    run("import", write(later, "later.txt"))
    run("pay", "Bob", "Ann", "1", "--date", "2026-03-14")
    run("pay", "Bob", "(house)", "0.25", "--date", "2026-03-14")
    rows = ask("settle", "--explain")
    assert list(rows[0]) == ["player", "carried", "last_session", "paid", "received", "balance"]
    assert {row.pop("player"): list(row.values()) for row in rows} == {
        "Ann": [5, 0, 0, 1, 4],
        "Cy": [0, 6, 0, 2, 4],
        "Bob": [-5, -7, 3.25, 0, -8.75],
        "(house)": [0, 1, 0, 0.25, 0.75],
    }
    assert "Bob pays (house) 0.75" in run("settle").stdout
    (row,) = ask("settle", "--explain", "night.txt", "later.txt", "--player", "Bob")
    assert list(row.values()) == ["Bob", -9, -7, 2, 0, -14]


def test_a_plan_stays_put_from_one_pay_to_the_next(write, run):
    run("import", write("result: Ann 11, Bob -2, Cy 17, Dee -12, Eve -8, Fay -6", "more.txt"))
    lines = run("settle").stdout.splitlines()
    while len(lines) > 1:
        payer, _, payee, amount = lines.pop(len(lines) // 2).split()
        run("pay", payer, payee, amount)
        assert run("settle").stdout.splitlines() == lines
