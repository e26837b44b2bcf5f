import gzip
from pathlib import Path

import duckdb
import pytest

from scorepad import History, ScorepadError, ScorepadWarning
from scorepad.store import migrations
from scorepad.store.user_sql import VIEWS

FIXTURES = Path(__file__).parent / "fixtures"
NIGHT = (FIXTURES / "night.txt", "--allow=all")
"""It has a near name, and one stake for two games."""
DATABASE = Path("scorepad.duckdb")


def restore(version=migrations.VERSION):
    DATABASE.write_bytes(gzip.decompress((FIXTURES / f"format-{version}.duckdb.gz").read_bytes()))


@pytest.mark.parametrize("version", range(1, migrations.VERSION + 1))
def test_a_database_of_every_format_opens_whole(run, ask, version):
    """Each was made by importing fixtures/night.txt and then merging Annie into Ann."""
    restore(version)
    assert run("settle").stdout == "Bob pays Ann 2.50\nCy pays Ann 1.00\n"
    filled = ", ".join(f"exists (from {view}) as {view}" for view in VIEWS)
    assert ask("sql", f"select {filled}") == [
        dict.fromkeys(VIEWS, True) | {"notices": version >= 3}
    ]
    assert ask("stats", "records")
    assert "round 2  pot 10" in run("show", "--deal", "2").stdout
    assert "0 deals added, 3 unchanged" in run("import", *NIGHT).stdout


def test_a_new_database_has_the_columns_of_an_upgraded_one(run, ask):
    restore(1)
    run("import", *NIGHT, "--db", "new.duckdb")
    query = "select table_name, column_name, data_type from duckdb_columns() where schema_name = 'stored' order by table_name, column_index"
    assert ask("sql", query) == ask("sql", query, "--db", "new.duckdb")


@pytest.mark.parametrize("version", range(1, migrations.VERSION))
def test_an_older_database_that_may_not_be_written_opens_and_is_left_alone(
    monkeypatch, run, version
):
    restore(version)
    before = DATABASE.read_bytes()
    monkeypatch.setattr("os.access", lambda path, mode: False)
    assert run("settle").stdout == "Bob pays Ann 2.50\nCy pays Ann 1.00\n"
    assert "round 2  pot 10" in run("show", "--deal", "2").stdout
    assert DATABASE.read_bytes() == before


@pytest.mark.parametrize(
    "command",
    [("pay", "Bob", "Ann", "1"), ("merge", "Cy", "Cyril"), ("import", FIXTURES / "open-face.txt")],
)
def test_a_dry_run_does_not_upgrade_an_older_database(run, command):
    restore(1)
    before = DATABASE.read_bytes()
    assert "nothing is stored" in run(*command, "--dry-run").stdout
    assert DATABASE.read_bytes() == before


def test_stored_open_face_deals_answer_as_their_file_does_and_import_as_unchanged(run):
    """This one was made by importing fixtures/open-face.txt."""
    DATABASE.write_bytes(gzip.decompress((FIXTURES / "format-2-open-face.duckdb.gz").read_bytes()))
    assert run("settle").stdout == "Bob pays Ann 12.00\nCy pays Ann 5.00\n"
    for command in ["stats", "open-face"], ["show", "--deal", "1"], ["show", "--deal", "2"]:
        assert run(*command).stdout == run(*command, FIXTURES / "open-face.txt").stdout
    assert "0 deals added, 2 unchanged" in run("import", FIXTURES / "open-face.txt").stdout


def test_an_older_format_is_upgraded_in_one_step_or_not_at_all(monkeypatch, run, ask):
    restore()
    newer = migrations.VERSION + 1
    monkeypatch.setattr(migrations, "VERSION", newer)
    step = "alter table stored.players add column nickname varchar"
    monkeypatch.setitem(migrations.STEPS, newer, f"{step}; select error('interrupted')")
    with pytest.raises(duckdb.Error, match="interrupted"):
        run("settle")
    monkeypatch.setitem(migrations.STEPS, newer, step)
    assert ask(
        "sql",
        "select count(nickname) as n, any_value(version) as v from stored.players, stored.format",
    ) == [{"n": 0, "v": newer}]


def foreign():
    with duckdb.connect(DATABASE) as connection:
        connection.execute("create table deals as select 1")


def newer():
    restore()
    with duckdb.connect(DATABASE) as connection:
        connection.execute("update stored.format set version = 999")


def cut_short():
    restore()
    DATABASE.write_bytes(DATABASE.read_bytes()[:20_000])


def scrambled():
    restore()
    DATABASE.write_bytes(DATABASE.read_bytes()[:13_000] + b"x" * (DATABASE.stat().st_size - 13_000))


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: DATABASE.write_text("deal,player\n"), "not a scorepad database"),
        (foreign, "not a scorepad database"),
        (newer, "newer version"),
        (cut_short, "damaged"),
        (scrambled, "damaged"),
    ],
)
def test_a_database_that_cannot_be_used_gets_one_sentence_and_is_left_alone(run, make, words):
    make()
    before = DATABASE.read_bytes()
    for command in (["stats", "leaderboard"], ["import", FIXTURES / "open-face.txt"]):
        (sentence,) = run(*command, status=2).stderr.splitlines()
        assert words in sentence
    assert DATABASE.read_bytes() == before


def test_a_missing_database_is_not_made_by_asking(run):
    assert "scorepad import" in run("settle", status=2).stderr
    assert not DATABASE.exists()


@pytest.mark.parametrize("name", ["stored.duckdb", "it's.db", "main", "deals.csv"])
def test_any_file_name_will_do(monkeypatch, run, name):
    monkeypatch.setenv("SCOREPAD_DB", name)
    run("import", *NIGHT)
    assert Path(name).exists() and "Cy pays Ann" in run("settle").stdout


def test_a_path_is_not_taken_for_the_cause(run):
    for folder in "who?", "could not set lock":
        Path(folder).mkdir()
    said = run("import", *NIGHT, "--db", "who?/a.duckdb", status=2).stderr
    assert "a '?' in its name" in said
    restore(1)
    assert "Bob pays Ann" in run("settle", "--db", DATABASE.rename("who?/a.duckdb")).stdout
    cut_short()
    said = run("settle", "--db", DATABASE.rename("could not set lock/a.duckdb"), status=2).stderr
    assert "damaged" in said


def test_stored_deals_keep_their_rules(run):
    restore()
    assert "keep their rules" in run("stats", "rows", "--rules", "2-4", status=2).stderr
    assert "keep their rules" in run("show", "--set", "unit=2", status=2).stderr


FORBIDDEN = [
    "delete from stored.seats",
    "create table mine as select 1",
    "copy (from seats) to 'leak.csv'",
    "attach 'other.duckdb'",
    "from read_csv('mine.csv')",
    "from 'mine.csv'",
    "from glob('*')",
    "set enable_external_access = true",
    "select 1; drop view seats",
    "explain analyze copy (select 1) to 'leak.csv'",
    "explain analyze copy (select 1) to 'scorepad.duckdb' (use_tmp_file false)",
    "explain analyze copy (select 1) to 'scorepad.duckdb.wal'",
    "copy (pivot seats on player using sum(net)) to 'scorepad.duckdb'",
    "with x as (copy (select 1) to 'scorepad.duckdb') select 1",
    "from enable_logging(storage = 'file', storage_path = 'scorepad.duckdb.wal')",
    "select nett from seats",
    "",
]


def test_sql_changes_nothing_and_reaches_no_file(write, run):
    restore()
    write("a\n1\n", "mine.csv")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    with pytest.warns(ScorepadWarning):
        of_files = History.from_files(NIGHT[0], allow="all")
    for query in FORBIDDEN:
        assert "The views are deals, seats" in run("sql", query, status=2).stderr, query
        with pytest.raises(ScorepadError, match="The views are deals, seats"):
            of_files.sql(query)
        assert {path: path.read_bytes() for path in Path().iterdir()} == before, query


@pytest.mark.parametrize("kind", ["table", "csv", "json", "jsonl"])
def test_sql_prints_any_type(run, kind):
    restore()
    query = "select [1, 2] as a, {'x': 0.5} as b, 'nan'::double as c, interval 1 day as d, null as e, chr(27) as f, 1 as a"
    assert "\x1b" not in run("sql", query, "--format", kind).stdout


def test_sql_takes_a_pivot(run):
    restore()
    assert "Bob" in run("sql", "pivot seats on player using sum(net) group by game").stdout
