"""The prompt takes results, cash games, debts and hands as a notebook does."""

import pytest

START = ("chinese", "", "0.50", "Ann, Bob, Cy")


@pytest.mark.parametrize(
    "lines",
    [
        ["Ann +6, Bob -6"],
        ["Cy +1", "undo", "Ann up $3", "Bob down $3"],
        ["6 March 2026", "R1: Ann +6, Bob -6", "Total: Ann +6, Bob -6"],
        ["Ann Bob", "8 -8", "-2 2"],
        ["Ann in 20 out 23", "Bob in 10+10 out 17"],
        ["Buy ins", "Ann 20", "Bob 20", "", "Cash outs", "Ann 23", "Bob 17"],
        ["Bob owes Ann 2", "Ann +2, Bob -2"],
        ["Ann +2, Bob -2", "Bob owes Ann 2", "Bob owes Ann 2"],
        ["leave Cy", "unit: 1", "Bob", "Top: K92", "Mid: 55443", "Bot: TT77A", "JJ5 88864 AQ973d"],
    ],
)
def test_bob_pays_three(record, run, lines):
    assert "Bob pays Ann 3.00" in record(*START, *lines, "done", piped=True)
    assert run("settle", "night.txt").stdout == "Bob pays Ann 3.00\n"


def test_a_result_that_does_not_balance_is_not_taken(record):
    said = record(*START, "Ann +12", "Bob -7", "Cy -4", "Cy -5", "done")
    assert "sums to +5 so far" in said
    assert "Not taken: the results sum to +1" in said
    assert "Bob pays Ann 3.50 Cy pays Ann 2.50" in said


def test_a_debt_is_not_called_a_payment(record):
    assert record(*START, "Bob paid Ann 5", "Bob owes Ann 3").count("The payment is saved") == 1
