"""A backup is whole: it restores the merges and the exact labels, and raises no doubt."""

import shutil
import textwrap
from pathlib import Path

import pytest

from tests.store.contents import balances

FORMATS = ["txt", "csv", "json", "jsonl", "parquet", "xlsx"]
NIGHT = """
    date: 2026-03-06
    deal 1
    result: Ann +3, Bob -3
    deal 1.0
    result: Annie +4, Bob -4
    deal "'1.0"
    result: Marco +5, Bob -5
    deal "1 corrected"
    result: Marko +6, Bob -6
    deal Total
    result: Ann +7, Marco +5, Marko +6, Bob -18
    paid: Bob to Annie 2
    """
DOUBTFUL = """
    session: Doubtful
    unit: 0.50
    deal 1
    Ann: 532 / 6789J / TT77A
    Bob: K92 / 55443 / QQ88A
    deal 2
    Anne: Qs Qd Qc 9h 9s, in 5
    Bob: Ah Kh Jh 8c Tc, in 15
    vela: 7d
    """
WITH_IDS = "date,deal,player,player_id,result\n2026-03-13,1,{},X7,2\n2026-03-13,1,Bob,b,-2\n"


@pytest.fixture(scope="module")
def imported(tmp_path_factory, run):
    """A folder with the files and their database."""
    folder = tmp_path_factory.mktemp("imported")
    files = {"night.txt": NIGHT, "doubtful.txt": DOUBTFUL, "ids.csv": WITH_IDS.format("Cy")}
    for name, text in files.items():
        (folder / name).write_text(textwrap.dedent(text).lstrip("\n"))
    database = ("--db", folder / "scorepad.duckdb")
    run("import", *(folder / name for name in files), "--allow", "all", *database)
    run("merge", "Annie", "Ann", *database)
    return folder


@pytest.mark.parametrize("suffix", FORMATS)
def test_a_restored_database_is_the_same(imported, tmp_path, run, suffix):
    shutil.copytree(imported, tmp_path, dirs_exist_ok=True)
    run("export", "-o", f"first.{suffix}")

    restored = ("--db", "restored.duckdb")
    run("import", f"first.{suffix}", *restored)
    run("export", "-o", f"second.{suffix}", *restored)
    assert Path(f"first.{suffix}").read_bytes() == Path(f"second.{suffix}").read_bytes()
    assert balances("restored.duckdb") == balances()


def test_a_restored_database_knows_the_old_files_and_ids(imported, tmp_path, write, run, ask):
    shutil.copytree(imported, tmp_path, dirs_exist_ok=True)
    run("export", "-o", "backup.csv")
    restored = ("--db", "restored.duckdb")
    run("import", "backup.csv", *restored)
    unchanged = {"added": 0, "unchanged": 8, "payments_added": 0}
    files = "night.txt", "doubtful.txt", write(WITH_IDS.format("Cyril"), "ids.csv")
    assert ask("import", *files, "--allow", "all", *restored)[0].items() >= unchanged.items()
    assert ask("import", "backup.csv")[0].items() >= unchanged.items()


def test_a_backup_without_doubts_or_merges_has_no_columns_for_them(write, run):
    run("import", write("result: Ann +3, Bob -3"))
    header = run("export", "--format", "csv").stdout.splitlines()[0]
    assert header == "session,deal,game,seat,player,result"


def test_a_merge_is_never_passed_over_for_a_player_of_that_name(write, run):
    backup = write('merge: "annie" into "Ann"\nresult: Ann +3, Bob -3', "backup.txt")
    old = write("result: Annie +1, Bob -1", "old.txt")
    assert "import this file alone" in run("settle", backup, old, status=2).stderr
    run("import", old)
    assert "see 'scorepad merge'" in run("import", backup).stderr


def test_corrected_deals_carry_their_answers(write, run, ask):
    said = run("audit", write(DOUBTFUL), "--corrected", "right.txt", status=1).stderr
    assert "near-name" in said
    assert ask("settle", "right.txt") == ask("settle", "night.txt", "--allow", "all")
