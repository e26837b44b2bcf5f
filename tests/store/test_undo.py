"""Undo, the log and dry runs."""

from pathlib import Path

import duckdb

from scorepad.store.journal import DEAL_TABLES
from tests import dealer
from tests.store.contents import balances, rows, stored
from tests.store.test_database import restore
from tests.store.test_import import night


def test_changes_of_every_kind_all_undone_leave_every_row_as_it_was(start, write, run):
    deals = dealer.deals(0, 6, dealer.EVERY_KIND)
    start(f"allow: all\n{dealer.notebook(deals[1:])}\npaid: Bob to Cy 1")
    put_in_and_lost = f"allow: all\n{dealer.notebook(deals[:-1])}\npaid: Bob to Cy 2"
    redated = put_in_and_lost.replace("2020-12-15", "2020-12-16")
    states = []
    for command in [
        ["import", write(put_in_and_lost, "second/night.txt"), "--replace"],
        ["import", write(redated + "\ndeal 9\nresult: Max 1, Bob -1", "b.txt"), "--replace"],
        ["pay", "Max", "Bob", "3"],
        ["merge", "Cy", "Max"],
        ["remove", "night 0"],
    ]:
        states.append(stored())
        run(*command)
        assert stored() != states[-1]
    assert not any(stored()[table] for table in DEAL_TABLES)
    assert all(states[0][table] for table in DEAL_TABLES)
    while states:
        run("undo")
        assert stored() == states.pop()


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
    assert [table for table, held in stored().items() if held] == ["format"]


def test_the_log_names_only_the_files_of_an_import_that_has_a_doubt_between_them(start):
    start({"a.txt": "Ann +€1\nBob -€1", "b.txt": "Ann +$2\nBob -$2"}, "--allow=currencies")
    assert rows("select detail from changes") == [("a.txt and b.txt: 2 deals added",)]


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
