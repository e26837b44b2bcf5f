"""The doubts between a file and the database, and those of settle's filters."""

import json
from pathlib import Path

import pytest

from scorepad import History
from tests.store.contents import balances

RESULT = "deal 1\nresult: Ann 10, Bob -4, Cy -6\n"
FRIDAY = f"date: 2026-03-06\n{RESULT}"
NEXT_WEEK = "date: 2026-03-13\ndeal 1\nresult: Ann 3, Bob -3\n"
PAID = "paid: Bob to Ann 4\n"
LEDGER = "player,date,buy_in,cash_out\nAnn,2026-03-06,20,25\nBob,2026-03-06,20,15\n"
EUROS = "date: 2026-03-06\nAnn +€10\nBob -€10\n"
DOLLARS = "date: 2026-03-13\nAnn +$3\nBob -$3\n"
LONG = "".join(f"deal {n}\nresult: Ann {n}, Bob -{n}\n" for n in range(1, 5))


def owed(database="scorepad.duckdb"):
    """What Ann is owed in all."""
    return balances(database)["Ann"]


# By its code, what is stored, what comes, and what Ann is owed when both count.
DOUBTS = {
    "copy": (RESULT, {"night (1).txt": RESULT}, 20),
    "counts-twice": (FRIDAY, {"b.csv": LEDGER}, 15),
    "near-name": (FRIDAY, {"b.txt": "date: 2026-03-06\ndeal 2\nresult: Anne 1, Bob -1"}, 10),
    "currencies": (EUROS, {"b.txt": DOLLARS}, 13),
    "paid-twice": (FRIDAY + PAID, {"b.txt": f"{FRIDAY}paid: Bob to Ann 3"}, 3),
}


@pytest.mark.parametrize("code", DOUBTS)
def test_a_doubt_stores_nothing_until_it_is_allowed_and_then_never_comes_again(
    start, write, run, code
):
    stored, new, both = DOUBTS[code]
    start(stored)
    before = Path("scorepad.duckdb").read_bytes()
    (name,) = (write(text, name) for name, text in new.items())
    said = run("import", name, "--skip-bad", "--replace", status=1).stderr
    assert f"--allow {code}" in said and "Nothing was imported" in said
    assert Path("scorepad.duckdb").read_bytes() == before
    run("import", name, "--allow", code)
    run("import", name)
    assert owed() == both


# The code, what is stored, and the text and the name of what comes.
OTHER_WAYS = {
    "a new date": ("copy", FRIDAY, f"date: 2025-03-06\n{RESULT}", "night.txt"),
    "a new name": ("copy", FRIDAY, f"session: Club\n{FRIDAY}", "b.txt"),
    "a long night, far off": ("copy", f"date: 2026-03-06\n{LONG}", f"date: 2026-06-03\n{LONG}", "b.txt"),
    "the deals of a ledger": ("counts-twice", {"b.csv": LEDGER}, FRIDAY, "a.txt"),
    "a near name that is paid": ("near-name", FRIDAY, "date: 2026-03-06\npaid: Bob to Anne 4", "b.txt"),
    "a copy of payments": ("paid-twice", {"p.txt": PAID}, PAID, "p (1).txt"),
    "a payment in dollars": ("currencies", EUROS, "date: 2026-03-14\npaid: Bob to Ann $1", "b.txt"),
}  # fmt: skip


@pytest.mark.parametrize("case", OTHER_WAYS)
def test_other_ways_to_raise_a_doubt(start, write, run, case):
    code, stored, text, name = OTHER_WAYS[case]
    start(stored)
    assert f"--allow {code}" in run("import", write(text, name), "--replace", status=1).stderr


def test_the_file_or_a_keyword_answers_a_doubt(start, write, run):
    start(RESULT)
    run("import", write(f"allow: copy\n{RESULT}", "monday.txt"))
    with pytest.warns(match="repeats 1 deal"):
        History().add(write(RESULT, "tuesday.txt"), allow="copy")
    assert owed() == 30


SMALL = "deal 1\nresult: Ann 3, Bob -3\n"
LOOK_ALIKES = {
    "an equal small night": ({"a.txt": f"date: 2026-03-06\n{SMALL}"}, {"b.txt": NEXT_WEEK}, 6),
    "an equal row of a sheet": (
        {"a.csv": "Date,Ann,Bob\n2026-03-06,3,-3\n"},
        {"a.csv": "Date,Ann,Bob\n2026-03-06,3,-3\n2026-03-07,3,-3\n"},
        6,
    ),
    "an equal first deal": ({"a.txt": "deal 1\nresult: Ann 1, Bob -1"}, {"b.txt": LONG}, 11),
    "a ledger of others": (FRIDAY, {"b.csv": LEDGER.replace("Bob", "Dee")}, 15),
    "a ledger of another game": (
        {"a.txt": f"game: chinese\n{FRIDAY}"}, {"b.csv": f"Game: telesina\n{LEDGER}"}, 15,
    ),
    "names that sit together": (
        FRIDAY, {"b.txt": "date: 2026-03-06\ndeal 2\nresult: Ann 1, Anne -1"}, 11,
    ),
    "a near name that is listed": (
        FRIDAY,
        {"b.txt": "date: 2026-03-06\nplayers: Anne, Bob\ndeal 2\nresult: Anne 1, Bob -1"},
        10,
    ),
    "a near name on another night": (FRIDAY, {"b.txt": NEXT_WEEK.replace("Ann", "Anne")}, 10),
    "an equal payment on another night": (FRIDAY + PAID, {"night.txt": NEXT_WEEK + PAID}, 5),
    "instalments": (FRIDAY + PAID, {"b.txt": f"date: 2026-03-09\n{PAID}"}, 2),
}  # fmt: skip


@pytest.mark.parametrize("case", LOOK_ALIKES)
def test_an_honest_look_alike_is_stored(start, write, run, case):
    stored, new, both = LOOK_ALIKES[case]
    start(stored)
    run("import", *(write(text, name) for name, text in new.items()))
    assert owed() == both


def test_a_stored_night_gains_a_currency_and_loses_it_by_undo(start, write, run):
    start(EUROS.replace("€", ""))
    run("import", write(EUROS))
    assert "--allow currencies" in run("import", write(DOLLARS, "b.txt"), status=1).stderr
    run("undo")
    run("import", "b.txt")


def test_a_currency_is_kept_with_its_deals_until_they_are_converted_or_removed(start, write, run):
    start(EUROS)
    files = write(EUROS.replace("€10", "$12")), write(NEXT_WEEK, "unmarked.txt")
    run("import", *files, "--replace")
    run("remove", "2026-03-06")
    run("import", write(EUROS))
    assert owed() == 10 + 3


def test_mending_a_name_is_no_near_name(start, write, run):
    start(FRIDAY)
    run("import", write(FRIDAY.replace("Ann", "Anne")), "--replace")
    assert balances() == {"Anne": 10, "Bob": -4, "Cy": -6}


def test_pay_after_the_same_line(start, run):
    start(FRIDAY + PAID)
    for more in [], ["--session", "2026-03-06"]:
        said = run("pay", "Bob", "Ann", "4", *more, status=1).stderr
        assert said.startswith("night.txt:4: ") and "would have paid 8.00" in said
    run("pay", "Bob", "Ann", "4", "--allow", "paid-twice")
    assert owed() == 2


def test_the_same_line_after_pay(start, write, run):
    start(FRIDAY)
    run("pay", "Bob", "Ann", "4")
    assert "--allow paid-twice" in run("import", write(FRIDAY + PAID), status=1).stderr
    run("import", "night.txt", "--allow", "paid-twice")
    assert owed() == 2


@pytest.mark.parametrize("pay_first", [False, True])
def test_an_equal_payment_after_more_play_is_another(start, write, run, pay_first):
    start(FRIDAY + NEXT_WEEK)
    write(FRIDAY + PAID + NEXT_WEEK)
    steps = [["import", "night.txt"], ["pay", "Bob", "Ann", "4", "--date", "2026-03-13"]]
    for step in steps[:: -1 if pay_first else 1]:
        run(*step)
    assert owed() == 13 - 8


def test_ones_own_export_raises_no_doubt_and_pay_goes_on_after_it(start, run):
    start(FRIDAY + PAID)
    run("pay", "Bob", "Ann", "4", "--allow", "all")
    run("pay", "Cy", "Ann", "1")
    run("export", "-o", "all.txt")
    for database in "scorepad.duckdb", "restored.duckdb":
        run("import", "all.txt", "--db", database)
        run("pay", "Cy", "Ann", "1", "--db", database)
        assert balances(database) == {"Ann": 0, "Bob": 4, "Cy": -4}


def test_a_payment_that_may_be_for_an_older_debt(start, run):
    start(f"{FRIDAY}{NEXT_WEEK}paid: Bob to Ann 2")
    for filters in "--last 1", "night.txt --since 2026-03-10", "--session 2026-03-13":
        result = run("settle", *filters.split(), status=1)
        assert result.stdout == "" and "may be for the 4.00 that Bob owed" in result.stderr
    assert run("settle", "--last", 1, "--allow", "older-debt").stdout == "Bob pays Ann 1.00\n"


def test_a_payment_with_its_session_or_without_an_older_debt_is_taken_off(start, run):
    start(FRIDAY + NEXT_WEEK)
    run("pay", "Bob", "Ann", "1", "--session", "2026-03-13")
    assert run("settle", "--last", 1).stdout == "Bob pays Ann 2.00\n"
    run("pay", "Bob", "Ann", "0.50", "--date", "2026-03-14")
    for filters, status, code in ("--last 1", 1, "older-debt"), ("--session 2026-03-06", 0, "chosen"):  # fmt: skip
        run("settle", *filters.split(), "--problems", "found.json", status=status)
        assert [row["code"] for row in json.loads(Path("found.json").read_text())] == [code]
    run("pay", "Bob", "Ann", "4", "--date", "2026-03-07")
    assert run("settle", "--last", 1).stdout == "Bob pays Ann 1.50\n"


def two_deals(later):
    """Ann wins 4 before midnight, and 5 at that time of the next day."""
    deals = [("06 23:30", 1, 4), (f"07 {later}", 2, 5)]
    rows = (f"2026-03-{at},{n},Ann,{won}\n2026-03-{at},{n},Bob,{-won}\n" for at, n, won in deals)
    return {"a.csv": "date,deal,player,result\n" + "".join(rows)}


def test_a_filter_that_cuts_a_night_at_midnight(start, run):
    start(two_deals("00:30"), "--allow", "all")
    assert run("settle", "--last", 2).stdout == "Bob pays Ann 9.00\n"
    for filters in ["--last", 1], ["--until", "2026-03-06"]:
        assert "--allow midnight" in run("settle", *filters, status=1).stderr
    assert History().settle(last=1, allow="midnight")["amount"].to_pylist() == [5]


def test_play_on_the_next_evening_is_another_night(start, run):
    start(two_deals("20:00"), "--allow", "all")
    assert run("settle", "--last", 1).stdout == "Bob pays Ann 5.00\n"


@pytest.mark.parametrize(
    ("code", "text", "name", "debt"),
    [
        ("stored", FRIDAY, "night.txt", 10 - 4),
        ("duplicate", f"date: 2026-03-06\ndeal 2\nresult: Ann 1, Bob -1\n{PAID}", "more.txt", 11 - 4),
    ],
)  # fmt: skip
def test_a_warning_changes_no_debt(start, write, code, text, name, debt):
    start(FRIDAY + PAID)
    with pytest.warns(match="1 warning"):
        assert History().add(write(text, name)).problems["code"].to_pylist() == [code]
    assert owed() == debt


def test_import_gives_its_counts_as_a_table(start, write, ask):
    start(FRIDAY + PAID)
    write(f"{FRIDAY}{NEXT_WEEK}paid: Bob to Ann 1\npaid: Cy to Ann 2")
    deals = {"added": 1, "unchanged": 1, "replaced": 0, "removed": 0}
    payments = {"payments_added": 2, "payments_removed": 1}
    assert ask("import", "night.txt", "--replace") == [deals | payments]
