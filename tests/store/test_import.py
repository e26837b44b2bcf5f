import shutil
from pathlib import Path

import pytest

from tests import dealer
from tests.store.contents import balances, rows, sessions

HANDS = ["A98 / KK762 / 555QJ", "T43 / JJ862 / QQ973", "foul"]


def night(*labels, head="session: Friday\ndate: 2026-03-06", names=("Ann", "Bob"), tail=""):
    """Ann takes 3 in each deal, and loses 3 where its label is negative."""
    deals = (
        f"deal {abs(n)}\n{names[n < 0]}: {HANDS[0]}\n{names[n > 0]}: {HANDS[1 + n % 2]}"
        for n in labels
    )
    return "\n".join([head, *deals, tail])


def test_again_grown_and_in_several_files(start, write, run):
    start(night(1, 2))
    before = Path("scorepad.duckdb").read_bytes()
    again = write(night(1, 2).replace("A98", "89A"))
    assert "0 deals added, 2 unchanged" in run("import", again).stdout
    assert Path("scorepad.duckdb").read_bytes() == before
    assert "1 deal added, 2 unchanged" in run("import", write(night(1, 2, 3))).stdout
    late = night(4, head="session: FRIDAY\ndate: 6.3.2026", names=("ann", "BOB"))
    run("import", write(late, "late.txt"))
    assert (sessions(), balances()) == ({"Friday": 4}, {"Ann": 12, "Bob": -12})


def test_a_deal_with_other_cards_results_or_rules_is_refused_until_replaced(start, write, run):
    start(night(1, 2, 3))
    write(night(-1, 2, tail="result: Ann 3\n\n") + night(3, 4, head="unit: 2"))
    assert run("import", "night.txt", status=1).stderr.count("differs from the stored deal") == 3
    said = run("import", "night.txt", "--replace").stdout
    assert "1 deal added, 0 unchanged, 3 replaced" in said
    assert balances()["Ann"] == -3 + 3 + 6 + 6


def test_replace_removes_what_a_file_lost_and_nothing_else(start, write, run):
    start({"night.txt": night(1, 2, 3), "late.txt": night(9)})
    run("import", write(night(-1, head="date: 2026-03-13")))
    mended = write(night(1, 3), "mended/night.txt")
    assert "no longer has 1 stored deal" in run("import", mended).stderr
    said = run("import", mended, "--replace").stdout
    assert "Removed deal 2 of Friday (2026-03-06)" in said
    assert "0 deals added, 2 unchanged, 0 replaced, 1 removed" in said
    assert balances()["Ann"] == 6


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (night(1, 2), night(1, 2, head="date: 2026-03-07", names=("Cy", "Dee"))),
        ("date: 2026-03-06\npaid: Ann to Bob 1", "date: 2026-03-07\npaid: Ann to Bob 1"),
    ],
)
def test_a_night_that_may_have_moved_is_pointed_out_and_never_removed(
    start, write, run, before, after
):
    start(before)
    result = run("import", write(after), "--replace", status=1)
    assert "scorepad remove" in result.stderr
    assert "Removed" not in result.stdout


def test_a_renamed_file_can_still_be_put_right(start, write, run):
    start(night(1, 2, tail="paid: Bob to Ann 2"))
    run("import", write(night(1, 2, tail="paid: Bob to Ann 2"), "march.txt"))
    run("import", write(night(1, 3, tail="paid: Bob to Ann 3"), "march.txt"), "--replace")
    assert balances()["Ann"] == 3


def test_a_forgotten_deal_takes_its_place_in_the_order(start, write, run):
    start(night(1, 2))
    assert "1 deal added, 2 unchanged" in run("import", write(night(1, -7, 2))).stdout
    assert rows("select deal from deals order by deal_id") == [("1",), ("7",), ("2",)]
    assert balances()["Ann"] == 3


def test_a_payment_follows_its_game_and_is_exported_beside_any_rules(write, run):
    text = "game: {}\nunit: 2\nchip_value: 2\nresult: Ann 5, Bob -5\npaid: Bob to Ann 2"
    run("import", write(text.format("chinese")))
    run("import", write(text.format("telesina")), "--replace")
    run("export", "-o", "all.csv")
    assert run("settle", "all.csv", "--game", "telesina").stdout == "Bob pays Ann 8.00\n"


def test_a_bad_deal_stops_it_unless_skipped_and_is_never_taken_for_removed(start, write, run):
    bad = night(1, 2).replace("JJ862", "JJ86")
    assert "Nothing was imported" in run("import", write(bad), status=1).stderr
    assert list(Path().iterdir()) == [Path("night.txt")]
    start(night(1, 2))
    assert "0 removed" in run("import", write(bad), "--skip-bad", "--replace", status=1).stdout
    run("import", write(night(1, 1)), "--skip-bad", "--replace", status=1)
    assert balances()["Ann"] == 6


def test_payments_carry_over_and_never_count_twice(write, run):
    run("import", write(night(1, 2, tail="paid: Bob to Ann 1\npaid: Bob to Ann 1")))
    run("import", "night.txt", write("date: 2026-03-13\npaid: Bob to Ann 0.50", "later.txt"))
    assert balances()["Ann"] == 3.5
    run("import", write(night(1, 2, tail="paid: Bob to Ann 1\npaid: Bob to Ann 2")), status=1)
    assert "Removed the payment of 1.00" in run("import", "night.txt", "--replace").stdout
    assert balances()["Ann"] == 2.5


def test_remove(write, run):
    run(
        "import",
        write(night(1, tail="paid: Bob to Ann 1")),
        write(night(1, 2, head="session: Friday", names=("Cy", "Bob")), "b.txt"),
    )
    assert "--date 2026-03-06 or none" in run("remove", "friday", status=2).stderr
    assert "1 deal and 1 payment" in run("remove", "friday", "--date", "2026-03-06").stdout
    assert balances() == {"Cy": 6, "Bob": -6}


def test_merge_holds_for_later_imports(start, write, run):
    as_annie = night(2, names=("Annie", "Bob"), tail="paid: Bob to Annie 1")
    start({"night.txt": night(1), "b.txt": as_annie}, "--allow=near-name")
    assert "two people" in run("merge", "Ann", "Bob", status=2).stderr
    run("merge", "annie", "Ann")
    grown = write(night(2, 3, names=("Annie", "Bob"), tail="paid: Bob to Ann 1"), "b.txt")
    assert "1 deal added, 1 unchanged" in run("import", grown).stdout
    assert rows("select count(*) from pairs group by player_id, opponent_id") == [(3,)]
    both = write(night(4, names=("Ann", "Annie")), "c.txt")
    assert "merged into Ann" in run("import", both, status=1).stderr
    run("merge", "Bob", "Robert")
    assert run("settle", "--player", "bob").stdout == "Robert pays Ann 8.00\n"


AWKWARD = '''
session: =cmd
table: 2
deal "a: b"
"Unit": A98 / KK762 / 555QJ
"Smith, J.": foul
result: "Unit" +3
paid: "Smith, J." to "Unit" 1

table: none
ante: 1
chip_value: 1.1250
deal "a: b"
"say ""hi""": ?? Ah, all-in 8, mucked
deal me in: 7d Kh 8d 9c Tc, stack 80
round 1: "say ""hi""" brings in, deal me in raises to 10, "say ""hi""" calls

session: Old ledger
date: 2019-01-01
chip_value: 1
deal 01
deal time: 2019-01-02 01:30
result: 007 +1000.50, Total -1000.50

date: 2019-02-01
paid: Total to 007 500
'''


def all_of(database):
    """The seats and the actions hold all that was recorded and scored. They are in order of play."""
    named = (
        "join deals using (deal_id) join players using (player_id) join sessions using (session_id)"
    )
    kept = "columns(* exclude (deal_id, player_id, session_id, file, files, line))"
    seats = rows(f"select {kept} from seats {named} order by deal_id, seat", database)
    actions = rows(f"select {kept} from actions {named} order by deal_id, step", database)
    return seats, actions, balances(database)


@pytest.fixture(scope="module")
def original(tmp_path_factory, run):
    """A folder with a database of every game and some awkward names, and its two files."""
    folder = tmp_path_factory.mktemp("original")
    odd, seeded = folder / "odd.txt", folder / "night.txt"
    odd.write_text(AWKWARD, "utf-8")
    seeded.write_text(dealer.notebook(dealer.deals(6, 21, dealer.EVERY_KIND)), "utf-8")
    run("import", odd, seeded, "--db", folder / "scorepad.duckdb")
    return folder


@pytest.mark.parametrize("suffix", ["txt", "csv"])
def test_an_export_imports_to_the_same_rows(original, run, suffix):
    """test_backup.py has the other formats."""
    shutil.copy(original / "scorepad.duckdb", ".")
    run("export", "-o", f"all.{suffix}")
    run("import", f"all.{suffix}", "--db", "copy.duckdb")
    assert all_of("copy.duckdb") == all_of("scorepad.duckdb")


@pytest.mark.parametrize(
    "options",
    [[], ["--game", "telesina"], ["--game", "open-face", "--session", "night 1"], ["--game", "chinese", "--date", "2020-12-15"]],
)  # fmt: skip
def test_show_gives_a_stored_deal_as_its_file_does(original, run, options):
    stored = run("show", "--db", original / "scorepad.duckdb", *options).stdout
    assert stored == run("show", original / "night.txt", *options).stdout


def test_a_score_sheet_that_lost_a_night_gained_a_game_or_was_copied(write, run):
    sheet = "Date,Ann,Bob\n2026-03-06,5,-5\n"
    run("import", write(f"{sheet}2026-03-31,3,-3\n", "t.csv"))
    assert (
        "no longer has the session 2026-03-31"
        in run("import", write(sheet, "t.csv"), "--replace").stderr
    )
    assert "differs" in run("import", write(f"Game: chinese\n{sheet}", "t.csv"), status=1).stderr
    assert "repeats 1 deal" in run("import", write("Ann,Bob\n5,-5\n", "copy.csv"), status=1).stderr
