"""Undo, the log and dry runs."""

from pathlib import Path
from random import Random

import duckdb

from tests import dealer
from tests.store.contents import balances, stored
from tests.store.test_database import restore
from tests.store.test_import import night

DATES = ["2026-03-06", "2026-03-13", "2026-03-20"]
NAMES = ["Ann", "Annie", "Bob", "Cy", "Robert"]


def some_change(random, write):
    """Most are accepted: new, grown, shrunk, corrected, moved or renamed nights, and the rest."""
    day, (one, other) = random.choice(DATES), random.sample(NAMES, 2)
    kind = random.choice(["import", "import", "import", "pay", "merge", "remove"])
    if kind == "pay":
        return ["pay", one, other, random.randint(1, 3), *random.choice([[], ["--session", day]])]
    if kind != "import":
        return ["merge", one, other] if kind == "merge" else ["remove", day]
    deals = dealer.deals(random.randrange(3), 5, dealer.EVERY_KIND)
    del deals[random.randrange(5)]
    text = f"date: {day}\npaid: {one} to {other} 1\n{dealer.notebook(deals)}"
    return ["import", write(text, random.choice(["a.txt", "b.txt"])), "--replace"]


def test_any_run_of_changes_all_undone_leaves_every_row_as_it_was(write, run):
    run("import", write(night(1, 2, names=("Annie", "Bob"), tail="paid: Bob to Cy 1")))
    states, random = [stored()], Random(1)
    while len(states) < 8:
        result = run(*some_change(random, write), status=None)
        if (state := stored()) != states[-1]:
            assert result.exit_code == 0
            states.append(state)
    for state in reversed(states[:-1]):
        run("undo")
        assert stored() == state


def test_the_log_lists_what_undo_takes_back_in_turn(start, run, ask):
    start(night(1, 2))
    run("pay", "bob", "ann", "2", "--date", "2026-03-07")
    run("merge", "Bob", "Robert")
    run("remove", "Friday")
    changes = [(row["command"], row["detail"]) for row in ask("log")]
    assert changes == [
        ("remove", "Friday (2026-03-06): 2 deals and 0 payments"),
        ("merge", "Bob into Robert"),
        ("pay", "Bob paid Ann 2.00 on 2026-03-07"),
        ("import", "night.txt: 2 deals added"),
    ]
    for _, detail in changes:
        assert detail in run("undo").stdout
    assert [table for table, rows in stored().items() if rows] == ["format"]


def test_a_dry_run_says_what_would_be_done_and_stores_nothing(start, write, run):
    start(night(1, 2))
    before = Path("scorepad.duckdb").read_bytes()
    for command, words in [
        (["import", write(night(1, 3)), "--replace"], "1 deal added, 1 unchanged, 0 replaced, 1 removed"),
        (["pay", "Bob", "Ann", "1"], "Bob paid Ann 1.00"),
        (["merge", "Bob", "Rob"], "Bob is renamed to Rob"),
        (["remove", "Friday"], "2 deals and 0 payments"),
        (["undo"], "night.txt: 2 deals added"),
    ]:  # fmt: skip
        said = run(*command, "--dry-run").stdout
        assert said.startswith("Dry run") and words in said
        assert Path("scorepad.duckdb").read_bytes() == before


def test_undo_stops_at_what_an_older_format_held(run):
    restore(1)
    before = balances()
    run("merge", "Bob", "Rob")
    run("undo")
    assert "nothing to undo" in run("undo", status=2).stderr
    assert balances() == before


def test_a_column_that_is_added_later_does_not_hinder_undo(start, run):
    start(night(1, 2))
    run("remove", "Friday")
    with duckdb.connect("scorepad.duckdb") as connection:
        connection.execute("alter table stored.seats add column mood varchar")
    run("undo")
    assert balances()["Ann"] == 6
