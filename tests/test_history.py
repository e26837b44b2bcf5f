"""The Python API gives what the commands print, and holds the database only during a call."""

import gzip
import io
import json
import shlex
import subprocess
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from decimal import Decimal
from functools import partial
from pathlib import Path

import pyarrow as pa
import pyarrow.csv
import pyarrow.dataset
import pyarrow.parquet as parquet
import pytest

import scorepad
from scorepad import History, ScorepadError, ScorepadWarning

SAMPLES = Path(__file__).parents[1] / "sample_data"
FILES = [
    SAMPLES / "chinese/2026-04-03.txt",
    SAMPLES / "telesina/with-betting.txt",
    SAMPLES / "ledger.csv",
]
NIGHT = "date: 2026-03-06\ndeal 1\nresult: Ann +5, Bob -5\ndeal 2\nresult: Ann -1, Zoë +1\n"
NETS = {"Ann": 4, "Bob": -5, "Zoë": 1}
BAD_DEAL = "deal 3\nresult: Ann +5, Bob -4\n"
CARDS = "Jh Jd 5c / 8s 8h 8c 6d 4s / Ad Qd 9d 7d 3d"


def nets_of(history):
    return {row["player"]: row["net"] for row in history.stats("leaderboard").to_pylist()}


@pytest.fixture(scope="module")
def season(tmp_path_factory):
    """The same deals in a database and in memory."""
    path = tmp_path_factory.mktemp("season") / "season.duckdb"
    with pytest.warns(ScorepadWarning, match="the files gave"):
        History(path).add(FILES)
        return path, History.from_files(FILES)


# Parquet has no type for a time in whole seconds.
FLOWS = "select * replace (time::timestamp as time) from flows order by all"


@pytest.mark.filterwarnings("ignore:.*no date")
@pytest.mark.parametrize(
    ("command", "call"),
    [
        ("stats leaderboard --by game --by month", lambda h: h.stats("leaderboard", by=["game", "month"])),
        ("stats risk --player Ann --last 2", lambda h: h.stats("risk", player="Ann", last=2)),
        (f"sql '{FLOWS}'", lambda h: h.sql(FLOWS)),
        ("find --hand flush --min-net 1.50", lambda h: h.find(hand="flush", min_net=Decimal("1.5"))),
        ("settle", lambda h: h.settle()),
        ("settle --explain --since 2026-04-10", lambda h: h.settle(explain=True, since=date(2026, 4, 10))),
        ("luck --session 2026-04-03", lambda h: h.luck(session=date(2026, 4, 3))),
        ("luck --mistakes --top 2 --player Cy", lambda h: h.luck(mistakes=True, top=2, player=["Cy"])),
        ("audit", lambda h: h.audit()),
        ("audit --by payment --opponent Cy", lambda h: h.audit(by="payment", opponent="Cy")),
        ("fairness --game chinese", lambda h: h.fairness(game="chinese")),
    ],
)  # fmt: skip
def test_each_method_gives_what_its_command_prints(season, run, command, call):
    path, in_memory = season
    run(*shlex.split(command), "--db", path, "-o", "answer.parquet", status=None)
    printed = parquet.read_table("answer.parquet")
    assert len(printed)
    # The database keeps neither a file's folder nor the line of each player.
    columns = [name for name in printed.column_names if name not in ("file", "line", "detail")]
    assert call(in_memory).select(columns).equals(printed.select(columns))


def test_advise_gives_what_its_command_prints(ask):
    advice = scorepad.advise(CARDS.split(), top=3, rules="special", settings={"surrender": 0})
    printed = ask("advise", CARDS, "--top", 3, "--rules", "special", "--set", "surrender=0")
    assert advice.to_pylist() == printed
    assert b"Your setting expects" in advice.schema.metadata[b"remarks"]


def test_another_program_can_write_between_calls_and_the_folder_can_change(write, monkeypatch):
    history = History("book.duckdb")
    assert history.add(write(NIGHT)).added == 2
    assert nets_of(history) == NETS
    script = (
        "import duckdb; duckdb.connect('book.duckdb').execute('update stored.seats set net = 0')"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
    monkeypatch.chdir("..")
    assert nets_of(history) == dict.fromkeys(NETS, 0)


def test_threads_take_turns(write):
    history = History("book.duckdb")
    nights = [io.StringIO(NIGHT.replace("03-06", f"03-0{day}")) for day in (1, 2, 3)]
    with ThreadPoolExecutor(3) as pool, pytest.warns(ScorepadWarning):
        list(pool.map(lambda each: history.add(each, allow="copy"), nights))
    assert nets_of(history) == {name: 3 * net for name, net in NETS.items()}


def test_add_is_all_or_nothing(write):
    history = History("book.duckdb")
    with pytest.raises(ScorepadError, match=r"(?s)Nothing was imported.*night.txt:7: deal 3"):
        history.add(write(NIGHT + BAD_DEAL))
    assert history.add(write(NIGHT), dry_run=True).added == 2
    assert not Path("book.duckdb").exists()
    with pytest.warns(ScorepadWarning, match="left out for 1 error"):
        done = history.add(write(NIGHT + BAD_DEAL), skip_bad=True)
    assert (done.added, done.problems["deal"].to_pylist()) == (2, ["3"])
    changed = write(NIGHT.replace("5", "6") + "paid: Bob to Ann 2\n")
    with pytest.raises(ScorepadError, match=r"(?s)Nothing was imported.*deal 1.*--replace"):
        history.add(changed)
    done = history.add(changed, replace=True)
    assert (done.added, done.unchanged, done.replaced, done.payments_added) == (0, 1, 1, 1)


@pytest.fixture
def history(write):
    """One night in memory. The commands in tests/store call the same methods on a file."""
    return History.from_files(write(NIGHT))


def owed(history):
    return {(row["payer"], row["payee"]): row["amount"] for row in history.settle().to_pylist()}


def test_each_change_can_be_tried_made_and_taken_back(history):
    changes = [
        (partial(history.pay, "bob", "Ann", Decimal("1.5"), date=date(2026, 3, 9)), "Bob paid Ann 1.50 on 2026-03-09.",
         {("Bob", "Ann"): Decimal("2.50"), ("Bob", "Zoë"): 1}),
        (partial(history.merge, "Zoë", "Zoe B"), "Zoë is renamed to Zoe B, in later imports too.",
         {("Bob", "Ann"): Decimal("2.50"), ("Bob", "Zoe B"): 1}),
        (partial(history.remove, date(2026, 3, 6)), "Removed 2026-03-06: 2 deals and 0 payments.",
         {("Ann", "Bob"): Decimal("1.50")}),
    ]  # fmt: skip
    earlier = []
    for change, sentence, after in changes:
        assert change(dry_run=True) == sentence
        earlier.append(owed(history))
        assert (change(), owed(history)) == (sentence, after)
    assert earlier[0] == {("Bob", "Ann"): 4, ("Bob", "Zoë"): 1}
    assert "Took back the remove" in history.undo(dry_run=True)
    assert history.log()["command"].to_pylist()[:3] == ["remove", "merge", "pay"]
    while earlier:
        history.undo()
        assert owed(history) == earlier.pop()


def test_a_payment_that_may_be_a_slip_is_refused_or_warned_of(write):
    history = History.from_files(write(NIGHT + "paid: Bob to Ann 3"))
    for wrong in 0, -3, "1,250", 0.1 + 0.2, None:
        with pytest.raises(ScorepadError):
            history.pay("Bob", "Ann", wrong)
    with pytest.raises(ScorepadError, match=r"(?s)Nothing was stored.*--allow paid-twice"):
        history.pay("Bob", "Ann", 3, session="2026-03-06")
    assert not len(history.log())
    with pytest.warns(ScorepadWarning, match="Bob owed 2.00 in all") as heard:
        history.pay("Bob", "Ann", 3, session="2026-03-06", allow="paid-twice")
    assert heard[0].filename == __file__
    assert history.sql("from payments")["amount"].to_pylist() == [3, 3]


def test_an_export_reads_back_and_replaces_a_record_only_by_force(history, write):
    history.pay("Bob", "Ann", 4)
    other = Path(write("deal 1\nresult: Cy 2, Di -2\n", "other.txt"))
    with pytest.raises(
        ScorepadError, match=r"^other.txt: that file holds 1 deal that would be gone"
    ):
        history.export(other)
    assert "Cy" in other.read_text()
    for name, options in (other, {"force": True}), ("a.parquet", {}), ("a.parquet", {}), ("b", {"format": "csv"}):  # fmt: skip
        assert history.export(name, **options) == 2
        assert owed(History.from_files(name)) == {("Bob", "Zoë"): 1}


def test_an_export_spares_the_database_and_drops_no_bad_deal_unasked(season, write):
    with pytest.raises(ScorepadError, match="would overwrite"):
        History(season[0]).export(season[0], format="csv", force=True)
    history = History.from_files(write(NIGHT + BAD_DEAL))
    with pytest.raises(ScorepadError, match=r"(?s)Nothing was exported.*deal 3"):
        history.export("out.txt")
    assert not Path("out.txt").exists()
    assert history.export("out.txt", skip_bad=True) == 2


def test_a_bad_deal_in_files_is_never_dropped_silently(write):
    with pytest.warns(ScorepadWarning, match="night.txt:7: deal 3") as heard:
        history = History.from_files(write(NIGHT + BAD_DEAL))
    assert heard[0].filename == __file__
    assert history.problems["line"].to_pylist() == [7]
    assert history.audit()["kind"].to_pylist() == ["error"]
    for filters in {}, {"last": 1}:
        with pytest.raises(ScorepadError, match=r"(?s)Nothing is settled.*deal 3"):
            history.settle(**filters)
        assert history.settle(skip_bad=True, **filters)["amount"].to_pylist() == [4, 1]


def test_files_in_memory_can_be_asked_again_and_added_to(write, tmp_path):
    history = History.from_files(write(NIGHT))
    Path("night.txt").unlink()
    for _ in range(2):
        assert history.sql("select count(*) from deals")[0].to_pylist() == [2]
    with pytest.raises(ScorepadError):
        history.sql(f"from read_text('{__file__}')")
    assert history.add(io.StringIO("date: 2026-03-13\ndeal\nresult: Bob +4, Ann -4\n")).added == 1
    assert history.settle().to_pylist() == [{"payer": "Bob", "payee": "Zoë", "amount": 1}]
    assert list(tmp_path.iterdir()) == []


def test_a_filter_that_leaves_out_undated_deals_warns(write):
    history = History.from_files([write(NIGHT), io.StringIO("deal\nresult: Bob +4, Ann -4\n")])
    with pytest.warns(ScorepadWarning, match="leave out 1 deal with no date") as heard:
        assert len(history.find(since="2026-01-01")) == 4
    assert heard[0].filename == __file__


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda h: h.stats("leaderbord"), ScorepadError, "did you mean 'leaderboard'"),
        (lambda h: h.stats("../schema"), ScorepadError, "no question"),
        (lambda h: h.stats("risk", by="week"), ScorepadError, "weekday"),
        (lambda h: h.stats("risk", plyer="Ann"), TypeError, "did you mean 'player'"),
        (lambda h: h.settle(stake=1), TypeError, "stake"),
        (lambda h: h.audit(by="deal"), ScorepadError, "finding, player or payment"),
        (lambda h: h.luck(top=0), ScorepadError, "from 1 to 1000"),
        (lambda h: h.export("a.txt", format="table"), ScorepadError, "notebook, csv"),
        (lambda h: h.merge("Ann", 5), ScorepadError, "5 is not text"),
        (lambda h: h.undo(), ScorepadError, "nothing to undo"),
        (lambda h: h.add(5), TypeError, "expected a path"),
        (lambda h: History("absent.duckdb").settle(), ScorepadError, "there is no database"),
    ],
)
def test_wrong_calls(season, call, error, words):
    with pytest.raises(error, match=words):
        call(season[1])


def zipped(data):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr("night.txt", data)
    return io.BytesIO(packed.getvalue())


@pytest.mark.parametrize(
    ("source", "options"),
    [
        (lambda: io.StringIO(NIGHT), {}),
        (lambda: io.StringIO("\ufeff" + NIGHT), {"encoding": "cp1251"}),
        (lambda: io.BytesIO(NIGHT.encode("cp1252")), {"encoding": "cp1252"}),
        (lambda: io.BytesIO(gzip.compress(NIGHT.encode())), {}),
        (lambda: zipped(NIGHT), {}),
    ],
)
def test_a_file_object_is_a_source(source, options):
    players = scorepad.score(given := source(), **options).players.to_pylist()
    assert {row["player"]: row["net"] for row in players} == NETS
    assert not given.closed


def test_an_open_file_is_known_by_its_name_and_two_streams_are_two(write):
    undated = NIGHT.partition("\n")[2]
    with open(write(undated, "friday.txt"), "rb") as file:
        assert scorepad.score(file).deals.equals(scorepad.score("friday.txt").deals)
    assert len(scorepad.score([zipped(NIGHT), zipped(NIGHT.replace("06", "07"))]).deals) == 8


def test_a_dataset_is_a_source():
    table = pyarrow.csv.read_csv(SAMPLES / "telesina/season.csv")
    pyarrow.dataset.write_dataset(
        table, "parts", format="parquet", partitioning=["date"], partitioning_flavor="hive"
    )
    dataset = pyarrow.dataset.dataset("parts", partitioning="hive")
    assert scorepad.score(dataset).deals.equals(scorepad.score(table).deals)
    Path(dataset.files[-1]).write_bytes(b"PAR1 and no more")
    with pytest.raises(ScorepadError, match="the dataset: it cannot be read"):
        scorepad.score(dataset)


def test_a_source_with_no_name_removes_nothing():
    rows = [{"deal": n, "player": p, "result": r} for n in (1, 2) for p, r in (("A", n), ("B", -n))]
    history = History("book.duckdb")
    history.add(pa.Table.from_pylist(rows))
    done = history.add(pa.Table.from_pylist(rows[:2]), replace=True)
    assert (done.unchanged, done.removed) == (1, 0)


def test_no_question_imports_pandas():
    """It takes longer to import than most commands take to run."""
    script = f"""
import json, sys, warnings, scorepad
warnings.simplefilter("ignore")
history = scorepad.History("book.duckdb")
history.add({str(FILES[1])!r})
history.stats("leaderboard", by="month", player="Ann", since="2026-01-01", stake="0.10", last=1)
history.find(hand="pair"), history.settle(), history.audit(), history.sql("from deals")
print(json.dumps("pandas" in sys.modules))
"""
    done = subprocess.run([sys.executable, "-c", script], check=True, capture_output=True)
    assert json.loads(done.stdout) is False


def test_sql_cannot_change_a_history_in_memory(history):
    for query in [
        "explain analyze delete from stored.seats",
        "explain analyze update stored.seats set net = 0",
        "explain (analyze) insert into stored.seats from stored.seats",
        "explain analyze drop table stored.seats",
        "create or replace table stored.seats as select 'pivot'; select 1",
    ]:
        with pytest.raises(ScorepadError, match="only a query that reads"):
            history.sql(query)
    assert nets_of(history) == NETS
    assert len(history.sql("explain analyze from seats")) == 1
    assert len(history.sql("pivot seats on player using sum(net) group by deal")) == 2
