"""Which files an answer may replace."""

import gzip
import os
import shutil
import stat
import subprocess
import sys
import zipfile
from io import StringIO
from pathlib import Path

import openpyxl
import pyarrow as pa
import pyarrow.parquet as parquet
import pytest

from scorepad import History, ScorepadError
from scorepad.cli.inputs import files
from scorepad.output.files import SUFFIXES_FOR_DEALS, OutputFile

FORMATS = ("txt", "csv", "json", "jsonl", "parquet", "xlsx")
ANN = "Ann: Qh Qd 4c / 9s 9d 9c 5s 2d / Ah Kh 8h 6h 3h\n"
BOB = "Bob: 2c 3c 5d / 7s 7d 4s 6c 8c / Js Jd Jc Ts Td\n"
CY = "Cy: 2h 3d 5c / 7h 7c 4d 6d 8d / Ks Kd Kc As Ad\n"
FRIDAY = f"date: 2026-03-06\ndeal 1\n{ANN}{BOB}result: Ann 9, Bob -9\ndeal 2\nresult: Ann 3, Bob -3\npaid: Bob to Ann 2\n"
SATURDAY = f"date: 2026-03-07\ndeal 1\n{CY}{BOB}result: Cy 7, Bob -7\ndeal 2\n{ANN}{CY}"
ROWS = [["deal", "player", "result"], [1, "Di", 4], [1, "Ed", -4]]
TABLE = "deal,player,result\n1,Di,4\n1,Ed,-4\n"
RECORDS = {
    "notebook.txt": SATURDAY,
    "faulty.txt": "dael 1\nreslt: Di 4, Ed -3\n",
    "unreadable.txt": "Di +4\nEd -4\n",
    "payments.txt": "paid: Ed to Di 4\n",
    "chat.txt": "[06/03/2026, 21:00:00] Di: deal 1\n[06/03/2026, 21:01:00] Di: result: Di 4, Ed -4\n",
    "utf-16.txt": SATURDAY.encode("utf-16"),
    "no-digits.txt": "Di: As Ks Qs Js Ts\n",
    "below-an-answer.txt": "player  deals   net\nAnn         1  3.00\n\ndeal 1\nresult: Di 4, Ed -4\n",
    "below-payments.txt": "Bob pays Ann 3.00\nDi +4\nEd -4\n",
    "below-an-audit.txt": "1 deal checked against a recorded result\n\nresult: Di 4, Ed -4\n",
    "below-many-words.txt": f"{'and so on ' * 20_000}\nDi,Ed\n4,-4\n",
    "aligned-ledger.txt": "player  net\nDi        4\nEd       -4\n",
    "aligned-seats.txt": "deal  player  net\n1     Di        4\n1     Ed       -4\n",
    "page.txt": "<!doctype html>\n<tr><td>Di<td>4<tr><td>Ed<td>-4\n",
    "rules.txt": "bonuses = false\n",
    "comments.txt": "# deal 1\n# result: Di 4, Ed -4\n",
    "seats.csv": TABLE,
    "scores.csv": "Di,Ed\n4,-4\n",
    "foreign.csv": "Runde;Spieler;Gewinn\n1;Di;4\n1;Ed;-4\n",
    "ledger.csv": "player,net\nDi,4\nEd,-4\n",
    "rows.json": '[\n  {"deal": 1, "player": "Di", "result": 4},\n  {"deal": 1, "player": "Ed", "result": -4}\n]\n',
    "rows.jsonl": '{"deal": 1, "player": "Di", "result": 4}\n',
    "packed.csv": gzip.compress(TABLE.encode()),
    "damaged.parquet": b"PAR1\x00\x01",
    "damaged.xlsx": b"PK\x03\x04\x00",
}


def folder():
    return {path: path.read_bytes() for path in Path().iterdir()}


def save_workbook(name, rows=ROWS):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(name)


@pytest.fixture
def friday(write):
    return write(FRIDAY, "friday.txt")


@pytest.fixture
def records(write):
    save_workbook("book.xlsx")
    with zipfile.ZipFile("archive.xlsx", "w") as archive:
        archive.writestr("night.csv", TABLE)
    parquet.write_table(pa.table(list(zip(*ROWS[1:], strict=True)), ROWS[0]), "rows.parquet")
    return [
        *(write(text, name) for name, text in RECORDS.items()),
        "book.xlsx",
        "archive.xlsx",
        "rows.parquet",
    ]


@pytest.fixture(scope="module")
def databases(tmp_path_factory):
    """One with Friday's deals, and one with Saturday's too. They are only to be read."""
    first, second = (tmp_path_factory.mktemp("books") / "book.duckdb" for _ in range(2))
    History(first).add(StringIO(FRIDAY))
    History(shutil.copy(first, second)).add(StringIO(SATURDAY))
    return first, second


@pytest.mark.parametrize(
    "command",
    ["score friday.txt -o", "settle friday.txt -o", "audit friday.txt -o", "audit friday.txt --corrected",
     "score friday.txt --problems", "import friday.txt --problems", "export -o", "log -o", "rules -o"],
)  # fmt: skip
def test_no_command_replaces_a_record_unasked(run, write, friday, databases, command):
    shutil.copy(databases[0], "scorepad.duckdb")
    write(TABLE, "seats.csv")
    before = folder()
    said = run(*command.split(), "seats.csv", status=2).stderr
    assert "seats.csv: " in said and "--force" in said
    assert folder() == before
    assert run(*command.split(), "seats.csv", "--force", status=None).exit_code < 2
    assert Path("seats.csv").read_text() != TABLE


def test_no_kind_of_record_is_replaced_by_an_answer_or_by_other_deals(run, friday, records):
    before = folder()
    for name in records:
        for command in "score", "settle":
            said = run(command, friday, "-o", name, status=2).stderr
            assert f"{name}: " in said and "--force" in said
            assert ("an archive" in said) == (
                name in ("archive.xlsx", "damaged.xlsx", "packed.csv")
            )
        with (
            pytest.raises(ScorepadError, match="--force"),
            OutputFile(name, suffixes=SUFFIXES_FOR_DEALS).stream() as backup,
        ):
            backup.write(b"deal 1\nresult: Ann 3, Bob -3\n")
    assert folder() == before


@pytest.mark.parametrize("command", ["score", "audit"])
def test_the_refusal_comes_before_the_files_are_read(run, friday, records, command, monkeypatch):
    monkeypatch.delattr(files, "read_and_score")
    for name in records:
        run(command, friday, "-o", name, status=2)


def test_force_replaces_no_input_and_no_database(run, write, friday, databases):
    shutil.copy(databases[0], "books.csv")
    rules = write("unit = 2", "house.toml")
    before = folder()
    for name in friday, "books.csv":
        for flag in "-o", "--problems", "--corrected":
            run("audit", friday, flag, name, "--force", status=2)
    run("score", friday, "--rules", rules, "-o", rules, "--format", "csv", "--force", status=2)
    assert folder() == before


@pytest.mark.parametrize(
    ("command", "suffixes"),
    [("score", "txt xlsx"), ("score --by deal", " ".join(FORMATS)), ("score --by pair", "txt"), ("score --by pot", "txt"),
     ("settle", "txt parquet"), ("settle --explain", "txt"), ("audit", "txt json"), ("audit --by player", "txt"),
     ("audit --by payment", "txt"), ("inspect", "txt"), ("fairness", "txt"), ("find", "txt"), ("luck", "txt"),
     ("luck --mistakes", "txt")],
)  # fmt: skip
def test_an_earlier_answer_is_replaced_by_one_about_other_deals(
    run, write, friday, command, suffixes
):
    saturday = write(SATURDAY, "saturday.txt")
    for name in (f"out.{suffix}" for suffix in suffixes.split()):
        for night in friday, saturday:
            assert run(*command.split(), night, "-o", name, status=None).exit_code < 2, name


@pytest.mark.parametrize(
    ("command", "name"),
    [
        ("stats head-to-head", "out.txt"),
        ("stats leaderboard --by month", "out.txt"),
        ("log", "out.txt"),
        ("rules --keys", "out.txt"),
        ("rules", "out.csv"),
        ("sql from/**/seats", "out.txt"),
        ("sql from/**/seats", "out.xlsx"),
        ("find --show", "out.txt"),
        ("report --no-luck", "out.html"),
        ("audit", "out.html"),
        ("audit --strict", "out.txt"),
        ("advise Qh Qd 4c 9s 9d 9c 5s 2d Ah Kh 8h 6h 3h", "out.txt"),
    ],
)
def test_a_nightly_job_goes_on_as_the_database_grows(run, databases, monkeypatch, command, name):
    for database in databases:
        monkeypatch.setenv("SCOREPAD_DB", str(database))
        result = run(*command.split(), "-o", name, status=None)
        assert result.exit_code < 2, result.stderr


@pytest.mark.parametrize(
    "old", ["", "old\n", "player,deals,units,net,rake\nDi,1,,4.00,\n", "Ed pays Di 4.00\n"]
)
def test_a_file_that_holds_no_record_is_replaced(run, write, friday, old):
    run("score", friday, "--by", "deal", "-o", write(old, "out.csv"))
    assert Path("out.csv").read_text().startswith("session,deal,")


def test_an_answer_of_another_kind_is_kept_if_it_is_a_workbook_or_has_deals(run, friday):
    run("score", friday, "-o", "out.xlsx")
    run("settle", friday, "-o", "out.xlsx", status=2)
    run("score", friday, "--by", "deal", "-o", "out.csv")
    run("score", friday, "-o", "out.csv", status=2)


def test_a_workbook_of_ours_is_kept_once_it_has_another_sheet(run, friday):
    run("score", friday, "-o", "out.xlsx")
    with zipfile.ZipFile("out.xlsx", "a") as book:
        book.writestr("xl/worksheets/sheet2.xml", "<worksheet/>")
    run("score", friday, "-o", "out.xlsx", status=2)


def test_a_query_with_the_columns_of_a_deal_file_does_not_replace_it(run, write, friday):
    query = "select deal, player, net as result from seats order by all"
    assert (
        "1 deal that would be gone"
        in run("sql", query, friday, "-o", write(TABLE, "t.csv"), status=2).stderr
    )
    for _ in range(2):
        run("sql", query, friday, "-o", "out.csv")


def test_a_rules_file_is_replaced_only_until_it_is_edited(run, friday):
    run("rules", "special", "-o", "house.toml")
    run("rules", "basic", "-o", "house.toml")
    Path("house.toml").write_text(edited := Path("house.toml").read_text() + "unit = 0.5\n")
    assert "your rules" in run("rules", "basic", "-o", "house.toml", status=2).stderr
    said = run("audit", friday, "-o", "house.toml", "--format", "csv", status=2).stderr
    assert "your rules" in said
    assert Path("house.toml").read_text() == edited


@pytest.mark.parametrize(
    ("other", "gone"),
    [
        (SATURDAY, "2 deals and 1 payment"),
        (FRIDAY.replace("paid: Bob to Ann 2", ""), "1 payment"),
        (FRIDAY.replace("to Ann 2", "to Ann 1"), "1 payment"),
        (FRIDAY.replace("paid:", "date: 2026-03-07\npaid:"), "1 payment"),
        (FRIDAY.replace("Ann 3, Bob -3", "Ann 4, Bob -4"), "1 deal"),
        (FRIDAY.replace("Ann 3, Bob -3", "Di 3, Ed -3"), "1 deal"),
        (FRIDAY.replace(ANN + BOB + "result: Ann 9, Bob -9", CY + "Di: 2s 3s 4h / 5h 6s 8s 9h Th / Qs Qc Jh Tc Ac"), "1 deal"),
    ],
)  # fmt: skip
def test_a_backup_is_not_replaced_by_other_deals(other, gone):
    Path("a.txt").write_text(FRIDAY)
    with (
        pytest.raises(ScorepadError, match=f"holds {gone} that would be gone"),
        OutputFile("a.txt", suffixes=SUFFIXES_FOR_DEALS).stream() as backup,
    ):
        backup.write(other.encode())
    assert Path("a.txt").read_text() == FRIDAY


def test_corrected_deals_do_not_replace_those_of_another_night(run, write, friday):
    said = run("audit", write(SATURDAY), "--corrected", friday, status=2).stderr
    assert "2 deals and 1 payment that would be gone" in said
    assert Path(friday).read_text() == FRIDAY


def test_a_backup_is_replaced_as_long_as_nothing_in_it_is_lost(run, write, friday, databases):
    shutil.copy(databases[0], "scorepad.duckdb")
    for suffix in "txt", "jsonl", "xlsx":
        run("export", "-o", f"backup.{suffix}")
    run("import", write(FRIDAY.replace("2c 3c", "2s 3c"), friday), "--replace")
    run("merge", "Bob", "Robert")
    run("pay", "Robert", "Ann", "1")
    for suffix in "txt", "jsonl", "xlsx":
        run("export", "-o", f"backup.{suffix}")
    said = run("export", "--db", databases[0], "-o", "backup.xlsx", status=2).stderr
    assert "that would be gone" in said


def test_the_backup_of_an_empty_database_is_replaced(run, databases):
    shutil.copy(databases[0], "scorepad.duckdb")
    run("undo")
    for name in "backup.txt", "backup.parquet":
        run("export", "-o", name)
        run("export", "--db", databases[0], "-o", name)


def test_a_record_that_appears_during_the_work_is_kept(run, write, friday, monkeypatch):
    read = files.read_and_score
    monkeypatch.setattr(
        files, "read_and_score", lambda *given: write(TABLE, "out.csv") and read(*given)
    )
    run("score", friday, "-o", "out.csv", status=2)
    assert Path("out.csv").read_text() == TABLE


@pytest.mark.skipif(os.name != "posix", reason="Windows cannot sync a folder")
@pytest.mark.parametrize(
    ("command", "name"), [("score -o", "out.csv"), ("import --db", "a.duckdb")]
)
def test_a_file_is_synced_before_it_gets_its_name_and_its_folder_after(
    run, friday, monkeypatch, command, name
):
    synced = []
    monkeypatch.setattr(
        os,
        "fsync",
        lambda fd: synced.append((stat.S_ISDIR(os.fstat(fd).st_mode), os.path.exists(name))),
    )
    run(*command.split(), name, friday)
    assert synced == [(False, False), (True, True)]


INTERRUPTED = """
import os, signal, threading
from scorepad.cli.main import main
from scorepad.output import workbook

def interrupted(*_):
    print(sum(len(names) for _, _, names in os.walk(os.environ["TMPDIR"])), flush=True)
    os.kill(os.getpid(), signal.SIGINT)
    threading.Event().wait()

signal.signal(signal.SIGINT, signal.default_int_handler)
workbook._write_cell = interrupted
main()
"""


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
def test_ctrl_c_leaves_no_temporary_workbook(friday, tmp_path):
    (scratch := tmp_path / "scratch").mkdir()
    command = [sys.executable, "-c", INTERRUPTED, "score", friday, "-o", "out.xlsx"]
    ended = subprocess.run(
        command, env=os.environ | {"TMPDIR": str(scratch)}, capture_output=True, timeout=120
    )
    assert (ended.returncode, int(ended.stdout)) == (130, 1)
    assert sorted(path.name for path in tmp_path.rglob("*")) == [friday, "scratch"]
