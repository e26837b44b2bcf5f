import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tests import dealer

HANDS = ["A98 / KK762 / 555QJ", "T43 / JJ862 / QQ973", "foul"]


def night(*labels, head="session: Friday\ndate: 2026-03-06", names=("Ann", "Bob"), tail=""):
    """Ann takes 3 in each deal, and loses 3 where its label is negative."""
    deals = (
        f"deal {abs(n)}\n{names[n < 0]}: {HANDS[0]}\n{names[n > 0]}: {HANDS[1 + n % 2]}"
        for n in labels
    )
    return "\n".join([head, *deals, tail])


@pytest.fixture
def board(ask):
    return lambda *more: {row["player"]: row["net"] for row in ask("stats", "leaderboard", *more)}


def test_again_grown_and_in_several_files(write, run, board):
    assert "2 deals added, 0 unchanged" in run("import", write(night(1, 2))).stdout
    before = Path("scorepad.duckdb").read_bytes()
    assert (
        "0 deals added, 2 unchanged"
        in run("import", write(night(1, 2).replace("A98", "89A"))).stdout
    )
    assert Path("scorepad.duckdb").read_bytes() == before
    assert "1 deal added, 2 unchanged" in run("import", write(night(1, 2, 3))).stdout
    run(
        "import",
        write(night(4, head="session: FRIDAY\ndate: 6.3.2026", names=("ann", "BOB")), "late.txt"),
    )
    assert board("--session", "friday") == {"Ann": 12, "Bob": -12}


@pytest.mark.parametrize(
    "changed", [night(1, -2, 3), night(1, 2, 3, tail="result: Ann 3"), "unit: 2\n" + night(1, 2, 3)]
)
def test_a_changed_deal_is_refused_until_replaced(write, run, board, nets, changed):
    run("import", write(night(1, 2, 3)))
    refusal = run("import", write(changed + "\n" + night(4, head="")), status=1)
    assert "differs from the stored deal" in refusal.stderr
    assert "1 deal added" in run("import", "night.txt", "--replace").stdout
    assert board() == nets("night.txt")


def test_replace_removes_what_a_file_lost_and_nothing_else(write, run, board):
    run("import", write(night(1, 2, 3)), write(night(9), "late.txt"))
    run("import", write(night(-1, head="date: 2026-03-13")))
    assert (
        "no longer has 1 stored deal"
        in run("import", write(night(1, 3), "mended/night.txt")).stderr
    )
    said = run("import", "mended/night.txt", "--replace").stdout
    assert "Removed deal 2 of Friday (2026-03-06)" in said
    assert "0 deals added, 2 unchanged, 0 replaced, 1 removed" in said
    assert board()["Ann"] == 6


@pytest.mark.parametrize(
    ("before", "after", "name"),
    [
        (night(1, 2), night(1, 2, head="date: 2026-03-07", names=("Cy", "Dee")), "night.txt"),
        (
            "date: 2026-03-06\nresult: Ann 1, Bob -1",
            "date: 2026-03-07\nresult: Ann 1, Bob -1",
            "night.txt",
        ),
        (
            "date: 2026-03-06\npaid: Ann to Bob 1",
            "date: 2026-03-07\npaid: Ann to Bob 1",
            "night.txt",
        ),
    ],
)
def test_a_night_that_may_have_moved_is_pointed_out_and_never_removed(
    write, run, before, after, name
):
    run("import", write(before))
    result = run("import", write(after, name), "--replace", status=1)
    assert "scorepad remove" in result.stderr
    assert "Removed" not in result.stdout


def test_a_renamed_file_can_still_be_put_right(write, run):
    run("import", write(night(1, 2, tail="paid: Bob to Ann 2")))
    run("import", write(night(1, 2, tail="paid: Bob to Ann 2"), "march.txt"))
    run("import", write(night(1, 3, tail="paid: Bob to Ann 3"), "march.txt"), "--replace")
    assert run("settle").stdout == "Bob pays Ann 3.00\n"


def test_a_forgotten_deal_takes_its_place_in_the_order(write, run, ask):
    run("import", write(night(1, 3)))
    assert "1 deal added, 2 unchanged" in run("import", write(night(1, -2, 3))).stdout
    assert ask("stats", "records") == ask("stats", "records", "night.txt")
    assert run("show").stdout.startswith("Deal 3")


def test_a_payment_follows_its_game_and_is_exported_beside_any_rules(write, run):
    text = "game: {}\nunit: 2\nchip_value: 2\nresult: Ann 5, Bob -5\npaid: Bob to Ann 2"
    run("import", write(text.format("chinese")))
    run("import", write(text.format("telesina")), "--replace")
    run("export", "-o", "all.csv")
    for source in [], ["all.csv"]:
        assert run("settle", *source, "--game", "telesina").stdout == "Bob pays Ann 8.00\n"


def test_a_bad_deal_stops_it_unless_skipped_and_is_never_taken_for_removed(write, run, board):
    bad = night(1, 2).replace("JJ862", "JJ86")
    assert "Nothing was imported" in run("import", write(bad), status=1).stderr
    assert list(Path().iterdir()) == [Path("night.txt")]
    run("import", write(night(1, 2)))
    assert "0 removed" in run("import", write(bad), "--skip-bad", "--replace", status=1).stdout
    run("import", write(night(1, 1)), "--skip-bad", "--replace", status=1)
    assert board()["Ann"] == 6


def test_payments_carry_over_and_never_count_twice(write, run):
    run("import", write(night(1, 2, tail="paid: Bob to Ann 1\npaid: Bob to Ann 1")))
    run("import", "night.txt", write("date: 2026-03-13\npaid: Bob to Ann 0.50", "later.txt"))
    assert run("settle").stdout == "Bob pays Ann 3.50\n"
    assert (
        run("settle", "--until", "2026-03-10", "--game", "chinese").stdout == "Bob pays Ann 4.00\n"
    )
    run("import", write(night(1, 2, tail="paid: Bob to Ann 1\npaid: Bob to Ann 2")), status=1)
    assert "Removed the payment of 1.00" in run("import", "night.txt", "--replace").stdout
    assert run("settle").stdout == "Bob pays Ann 2.50\n"


def test_remove(write, run, board):
    run(
        "import",
        write(night(1, tail="paid: Bob to Ann 1")),
        write(night(1, 2, head="session: Friday", names=("Cy", "Bob")), "b.txt"),
    )
    assert "--date 2026-03-06 or none" in run("remove", "friday", status=2).stderr
    assert "1 deal and 1 payment" in run("remove", "friday", "--date", "2026-03-06").stdout
    assert board() == {"Cy": 6, "Bob": -6}
    assert run("settle").stdout == "Bob pays Cy 6.00\n"


def test_merge_holds_for_later_imports(write, run, board, ask):
    run(
        "import",
        write(night(1)),
        write(night(2, names=("Annie", "Bob"), tail="paid: Bob to Annie 1"), "b.txt"),
        "--allow=near-name",
    )
    assert "two people" in run("merge", "Ann", "Bob", status=2).stderr
    run("merge", "annie", "Ann")
    assert (
        "1 deal added, 1 unchanged"
        in run(
            "import",
            write(night(2, 3, names=("Annie", "Bob"), tail="paid: Bob to Ann 1"), "b.txt"),
        ).stdout
    )
    assert board() == {"Ann": 9, "Bob": -9}
    assert [row["deals"] for row in ask("stats", "head-to-head")] == [3, 3]
    assert (
        "merged into Ann"
        in run("import", write(night(4, names=("Ann", "Annie")), "c.txt"), status=1).stderr
    )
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
result: 007 +1000.50, Total -1000.50

date: 2019-02-01
paid: Total to 007 500
'''


def every_answer(ask, database):
    """The seats and the actions hold all that was recorded and scored, and `risk` shows the order."""
    views = (
        f"select * exclude (deal_id) from {view} order by all" for view in ("seats", "actions")
    )
    commands = [("settle",), ("stats", "risk"), *(("sql", view) for view in views)]
    return [ask(*command, "--db", database) for command in commands]


@pytest.fixture(scope="module")
def original(tmp_path_factory, run, ask):
    """A database of every game and some awkward names, and what it answers."""
    folder = tmp_path_factory.mktemp("original")
    odd, seeded, database = folder / "odd.txt", folder / "night.txt", folder / "scorepad.duckdb"
    odd.write_text(AWKWARD, "utf-8")
    seeded.write_text(dealer.notebook(dealer.deals(6, 30, dealer.EVERY_KIND)), "utf-8")
    run("import", odd, seeded, "--db", database)
    return database, every_answer(ask, database)


@pytest.mark.parametrize("suffix", ["txt", "csv"])
def test_an_export_imports_to_the_same_answers(original, run, ask, suffix):
    """test_backup.py has the other formats."""
    database, answers = original
    shutil.copy(database, "scorepad.duckdb")
    run("export", "-o", f"all.{suffix}")
    run("import", f"all.{suffix}", "--db", "copy.duckdb")
    assert every_answer(ask, "copy.duckdb") == answers
    assert "0 deals added, 33 unchanged" in run("import", f"all.{suffix}").stdout


def test_show_gives_a_stored_deal_as_its_file_does(write, run):
    run("import", write(dealer.notebook(dealer.deals(6, 6, dealer.EVERY_KIND))))
    for label in range(1, 7):
        assert (
            run("show", "--deal", label).stdout == run("show", "night.txt", "--deal", label).stdout
        )


def test_a_kill_at_any_moment_leaves_all_or_nothing(tmp_path, write, run, ask):
    rows = "".join(f"{n // 2},P{n % 7},{1 - n % 2 * 2}\n" for n in range(40_000))
    command = [
        sys.executable,
        "-m",
        "scorepad",
        "import",
        write(f"deal,player,result\n{rows}", "big.csv"),
    ]
    run("import", write(night(1, 2)))
    database = tmp_path / "scorepad.duckdb"
    small, started = database.read_bytes(), time.monotonic()
    subprocess.run(command, check=True, capture_output=True)
    whole = time.monotonic() - started
    count = "select (select count(*) from deals) as deals, count(*) as seats from seats"
    for share, is_first in (0.75, False), (0.7, True):
        database.unlink(missing_ok=True)
        if not is_first:
            database.write_bytes(small)
        with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
            time.sleep(whole * share)
            process.kill()
        if database.exists() or not is_first:
            (found,) = ask("sql", count)
            allowed = [(20_000, 40_000)] if is_first else [(2, 4), (20_002, 40_004)]
            assert (found["deals"], found["seats"]) in allowed
    run("import", "night.txt")


def test_a_score_sheet_that_lost_a_night_gained_a_game_or_was_copied(write, run):
    sheet = "Date,Ann,Bob\n2026-03-06,5,-5\n"
    run("import", write(f"{sheet}2026-03-31,3,-3\n", "t.csv"))
    assert (
        "no longer has the session 2026-03-31"
        in run("import", write(sheet, "t.csv"), "--replace").stderr
    )
    assert "differs" in run("import", write(f"Game: chinese\n{sheet}", "t.csv"), status=1).stderr
    assert "repeats 1 deal" in run("import", write("Ann,Bob\n5,-5\n", "copy.csv"), status=1).stderr
