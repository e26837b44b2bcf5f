"""The doubts between a file and the database, and those of settle's filters."""

import json
import shutil
from pathlib import Path

import pytest

from scorepad import History, ScorepadError

RESULT = "deal 1\nresult: Ann 10, Bob -4, Cy -6\n"
FRIDAY = f"date: 2026-03-06\n{RESULT}"
NEXT_WEEK = "date: 2026-03-13\ndeal 1\nresult: Ann 3, Bob -3\n"
PAID = "paid: Bob to Ann 4\n"
LEDGER = "player,date,buy_in,cash_out\nAnn,2026-03-06,20,25\nBob,2026-03-06,20,15\n"
EUROS = "date: 2026-03-06\nAnn +€10\nBob -€10\n"
DOLLARS = "date: 2026-03-13\nAnn +$3\nBob -$3\n"
LONG = "".join(f"deal {n}\nresult: Ann {n}, Bob -{n}\n" for n in range(1, 5))


@pytest.fixture
def owed(ask):
    """What Ann is owed in all."""
    return lambda *more: sum(row["amount"] for row in ask("settle", *more) if row["payee"] == "Ann")


# The code, what is stored, what comes, and what Ann is owed when both count.
DOUBTS = {
    "a copy": ("copy", {"friday.txt": RESULT}, {"friday (1).txt": RESULT}, 20),
    "a new date": ("copy", {"a.txt": FRIDAY}, {"a.txt": f"date: 2025-03-06\n{RESULT}"}, 20),
    "a new name": ("copy", {"a.txt": FRIDAY}, {"b.txt": f"session: Club\n{FRIDAY}"}, 20),
    "a long night, far off": (
        "copy", {"a.txt": f"date: 2026-03-06\n{LONG}"}, {"b.txt": f"date: 2026-06-03\n{LONG}"}, 20,
    ),
    "a ledger": ("counts-twice", {"a.txt": FRIDAY}, {"b.csv": LEDGER}, 15),
    "its deals": ("counts-twice", {"b.csv": LEDGER}, {"a.txt": FRIDAY}, 15),
    "a near name": (
        "near-name", {"a.txt": FRIDAY}, {"b.txt": "date: 2026-03-06\ndeal 2\nresult: Anne 1, Bob -1"}, 10,
    ),
    "a near name that is paid": (
        "near-name", {"a.txt": FRIDAY}, {"b.txt": "date: 2026-03-06\npaid: Bob to Anne 4"}, 10,
    ),
    "another currency": ("currencies", {"a.txt": EUROS}, {"b.txt": DOLLARS}, 13),
    "a copy of payments": ("paid-twice", {"a.txt": FRIDAY, "p.txt": PAID}, {"p (1).txt": PAID}, 2),
    "a payment mended in a copy": (
        "paid-twice", {"a.txt": FRIDAY + PAID}, {"b.txt": f"{FRIDAY}paid: Bob to Ann 3"}, 3,
    ),
}  # fmt: skip


@pytest.mark.parametrize("case", DOUBTS)
def test_a_doubt_stores_nothing_until_it_is_allowed_and_then_never_comes_again(
    write, run, owed, case
):
    code, stored, new, both = DOUBTS[case]
    run("import", *(write(text, name) for name, text in stored.items()))
    before = Path("scorepad.duckdb").read_bytes()
    (name,) = (write(text, name) for name, text in new.items())
    said = run("import", name, "--skip-bad", "--replace", status=1).stderr
    assert f"--allow {code}" in said and "Nothing was imported" in said
    assert Path("scorepad.duckdb").read_bytes() == before
    run("import", name, "--allow", code)
    run("import", name)
    assert owed() == both


def test_the_file_or_a_keyword_answers_a_doubt(write, run, owed):
    run("import", write(RESULT, "friday.txt"))
    run("import", write(f"allow: copy\n{RESULT}", "monday.txt"))
    with pytest.raises(ScorepadError, match="--allow copy"):
        History().add(write(RESULT, "tuesday.txt"))
    with pytest.warns(match="repeats 1 deal"):
        History().add("tuesday.txt", allow="copy")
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
    "a ledger of others": ({"a.txt": FRIDAY}, {"b.csv": LEDGER.replace("Bob", "Dee")}, 15),
    "a ledger of another game": (
        {"a.txt": f"game: chinese\n{FRIDAY}"}, {"b.csv": f"Game: telesina\n{LEDGER}"}, 15,
    ),
    "names that sit together": (
        {"a.txt": FRIDAY}, {"b.txt": "date: 2026-03-06\ndeal 2\nresult: Ann 1, Anne -1"}, 11,
    ),
    "a near name that is listed": (
        {"a.txt": FRIDAY},
        {"b.txt": "date: 2026-03-06\nplayers: Anne, Bob\ndeal 2\nresult: Anne 1, Bob -1"},
        10,
    ),
    "a near name on another night": ({"a.txt": FRIDAY}, {"b.txt": NEXT_WEEK.replace("Ann", "Anne")}, 10),
    "an equal payment on another night": ({"a.txt": FRIDAY + PAID}, {"a.txt": NEXT_WEEK + PAID}, 5),
    "instalments": (
        {"a.txt": f"{FRIDAY}paid: Cy to Ann 1"}, {"b.txt": "date: 2026-03-09\npaid: Cy to Ann 1"}, 8,
    ),
}  # fmt: skip


@pytest.mark.parametrize("case", LOOK_ALIKES)
def test_an_honest_look_alike_is_stored(write, run, owed, case):
    *imports, both = LOOK_ALIKES[case]
    for files in imports:
        run("import", *(write(text, name) for name, text in files.items()))
    assert owed() == both


def test_a_currency_is_kept_with_its_deals_until_they_are_converted_or_removed(write, run, owed):
    def refused(text, name):
        return "--allow currencies" in run("import", write(text, name), status=1).stderr

    run("import", write(EUROS.replace("€", ""), "a.txt"))
    run("import", write(EUROS, "a.txt"))
    assert refused(DOLLARS, "b.txt") and refused("date: 2026-03-14\npaid: Bob to Ann $1", "c.txt")
    run("import", write(EUROS.replace("€10", "$12"), "a.txt"), "--replace")
    run("import", "b.txt", write(NEXT_WEEK.replace("03-13", "04-03"), "unmarked.txt"))
    assert owed() == 12 + 3 + 3
    run("undo")
    run("remove", "2026-03-06")
    run("import", write(EUROS, "a.txt"))


def test_mending_a_name_is_no_near_name(write, run, owed):
    run("import", write(FRIDAY.replace("Ann", "Anne")))
    run("import", write(FRIDAY), "--replace")
    assert owed() == 10


def test_pay_after_the_same_line(write, run, owed):
    run("import", write(FRIDAY + PAID))
    for more in [], ["--session", "2026-03-06"]:
        said = run("pay", "Bob", "Ann", "4", *more, status=1).stderr
        assert said.startswith("night.txt:4: ") and "would have paid 8.00" in said
    run("pay", "Bob", "Ann", "4", "--allow", "paid-twice")
    assert owed() == 2


def test_the_same_line_after_pay(write, run, owed):
    run("import", write(FRIDAY))
    run("pay", "Bob", "Ann", "4")
    assert "--allow paid-twice" in run("import", write(FRIDAY + PAID), status=1).stderr
    run("import", "night.txt", "--allow", "paid-twice")
    assert owed() == 2


@pytest.mark.parametrize("pay_first", [False, True])
def test_an_equal_payment_after_more_play_is_another(write, run, owed, pay_first):
    run("import", write(FRIDAY), write(NEXT_WEEK, "next.txt"))
    steps = [["import", write(FRIDAY + PAID)], ["pay", "Bob", "Ann", "4", "--date", "2026-03-13"]]
    for step in steps[:: -1 if pay_first else 1]:
        run(*step)
    assert owed() == 13 - 8


def test_ones_own_export_raises_no_doubt_and_pay_goes_on_after_it(write, run, owed):
    run("import", write(FRIDAY + PAID))
    run("pay", "Bob", "Ann", "4", "--allow", "all")
    run("pay", "Cy", "Ann", "1")
    run("export", "-o", "all.txt")
    for database in "scorepad.duckdb", "restored.duckdb":
        run("import", "all.txt", "--db", database)
        run("pay", "Cy", "Ann", "1", "--db", database)
        assert run("settle", "--db", database).stdout == "Cy pays Bob 4.00\n"


@pytest.mark.parametrize(
    ("filters", "files"),
    [("--last 1", []), ("--since 2026-03-10", ["night.txt"]), ("--session 2026-03-13", [])],
)
def test_a_payment_that_may_be_for_an_older_debt(write, run, filters, files):
    write(f"{FRIDAY}{NEXT_WEEK}paid: Bob to Ann 2")
    if not files:
        run("import", "night.txt")
    result = run("settle", *files, *filters.split(), status=1)
    assert result.stdout == "" and "may be for the 4.00 that Bob owed" in result.stderr
    allowed = run("settle", *files, *filters.split(), "--allow", "older-debt")
    assert allowed.stdout == "Bob pays Ann 1.00\n"


def test_the_problems_of_filters_are_written_with_their_codes(write, run):
    run("import", write(FRIDAY + NEXT_WEEK))
    run("pay", "Bob", "Ann", "1", "--date", "2026-03-14")
    for filters, status, code in (
        ("--last 1", 1, "older-debt"),
        ("--session 2026-03-06", 0, "chosen"),
    ):
        run("settle", *filters.split(), "--problems", "found.json", status=status)
        assert [row["code"] for row in json.loads(Path("found.json").read_text())] == [code]


def test_a_payment_with_its_session_or_without_an_older_debt_is_taken_off(write, run, owed):
    run("import", write(FRIDAY + NEXT_WEEK))
    run("pay", "Bob", "Ann", "1", "--session", "2026-03-13")
    assert owed("--last", "1") == 2
    run("pay", "Bob", "Ann", "0.50", "--date", "2026-03-14")
    with pytest.raises(ScorepadError, match="older-debt"):
        History().settle(last=1)
    assert History().settle(last=1, allow="older-debt")["amount"].to_pylist() == [1.5]
    run("pay", "Bob", "Ann", "4", "--date", "2026-03-07")
    assert owed("--last", "1") == 1.5


@pytest.mark.parametrize(("later", "is_cut"), [("00:30", True), ("20:00", False)])
def test_a_filter_that_cuts_a_night_at_midnight(write, run, owed, later, is_cut):
    deals = [("06 23:30", 1, 4), (f"07 {later}", 2, 5)]
    rows = (f"2026-03-{at},{n},Ann,{won}\n2026-03-{at},{n},Bob,{-won}\n" for at, n, won in deals)
    run("import", write("date,deal,player,result\n" + "".join(rows), "a.csv"), "--allow", "all")
    assert owed("--last", "2") == 9
    for filters in ["--last", "1"], ["--until", "2026-03-06"]:
        assert ("--allow midnight" in run("settle", *filters, status=int(is_cut)).stderr) == is_cut
    assert owed("--last", "1", "--allow", "midnight") == 5
    if is_cut:
        run("import", "a.csv", "--day-starts", "06:00", "--replace")
        assert owed("--last", "1") == 9


# What is stored, and then a file that gets the warning and one that does not.
WARNINGS = {
    "stored": (FRIDAY + "deal 2\nresult: Ann 1, Bob -1\n", FRIDAY, FRIDAY + "deal 2\nresult: Ann 1, Bob -1\n"),
    "duplicate": (FRIDAY + PAID, f"date: 2026-03-06\ndeal 2\nresult: Ann 1, Bob -1\n{PAID}", "date: 2026-03-06\ndeal 2\nresult: Ann 1, Bob -1\n"),
}  # fmt: skip


@pytest.mark.parametrize("code", WARNINGS)
def test_a_warning_changes_no_debt(write, code):
    stored, warned, mended = WARNINGS[code]
    name = "night.txt" if code == "stored" else "more.txt"
    History("ours.duckdb").add(write(stored))
    ours, theirs = History("ours.duckdb"), History(shutil.copy("ours.duckdb", "theirs.duckdb"))
    with pytest.warns(match="1 warning"):
        assert ours.add(write(warned, name)).problems["code"].to_pylist() == [code]
    theirs.add(write(mended, name))
    assert ours.settle() == theirs.settle()


def test_import_gives_its_counts_as_a_table(write, ask):
    counts = dict.fromkeys(["added", "unchanged", "replaced", "removed", "payments_added", "payments_removed"], 0)  # fmt: skip
    assert ask("import", write(FRIDAY + PAID)) == [counts | {"added": 1, "payments_added": 1}]
    assert ask("import", write(FRIDAY), "--replace") == [
        counts | {"unchanged": 1, "payments_removed": 1}
    ]
