"""Small files are read in bundles, and must give just what they give when each is read alone."""

import os
import shutil
from contextlib import closing
from pathlib import Path
from random import Random

import duckdb
import pytest

from scorepad.parsers.deals import together
from scorepad.parsers.formats import delimited, json_rows, sources
from scorepad.parsers.options import ReadOptions
from scorepad.pipeline import bundles, intake
from scorepad.pipeline.batches import read_and_score
from tests.small_files import Folder

FOLDERS = int(os.environ.get("BUNDLES", 3))
OPTIONS = [
    *([], [], [], [], ["--fill-down"], ["--year", "2026"], ["--date-order", "dmy"]),
    *(["--set", "home_run=on"], ["--unbalanced", "keep"], ["--column", "mood=ignore"]),
]
QUICK = [["score"], ["score", "--by", "deal", "--format", "csv"]]
AUDITS = [["audit"], ["audit", "--strict", "--format", "csv"]]
IMPORT = ["import", "--skip-bad", "--db", "history.duckdb"]
ANN, BOB = "JJ5 / 88864 / AQ973d", "K92 / 55443 / TT77A"


def table(columns="", first="", second=None, deal=1, won="4", names=("Ann", "Bob")):
    """One bare result. `first` and `second` are the cells of `columns` on its two rows."""
    second = first if second is None else second
    rows = [
        f"deal,player,result,{columns}",
        f'{deal},{names[0]},"{won}",{first}',
        f'{deal},{names[1]},"-{won}",{second}',
    ]
    return "".join(f"{row.rstrip(',') if not columns else row}\n" for row in rows)


def notebook(*lines, first="Ann", hand=ANN):
    return "\n".join([*lines, "deal 1", f"{first}: {hand}", f"Bob: {BOB}", ""])


NEIGHBOURS = {
    "a blank is not the cell of the file before": [
        table("session,date,table,game", "Friday,2026-03-06,A,open-face"),
        table("session,date,table,game", ",,,"),
        table("session,date,table,game", ",,,", deal=""),
    ],
    "one label in two files is a repeat": [
        table("session", "Friday"),
        table("session", "Friday"),
        table("session", "Friday", names=("Cy", "Dee")),
    ],
    "each file has its own order of dates": [
        table("date", "25/04/2026"),
        table("date", "03/04/2026"),
    ],
    "no file shows an order": [table("date", f"0{day}/04/2026") for day in (3, 4, 3, 5)],
    "dates between dots too": [table("date", "04.25.2026"), table("date", "03.04.2026")],
    "a date with no year": [table("date", "17 May"), table("date", "18 May")],
    "midnight parts no night across files": [
        table("date", "2026-03-06 23:50"),
        table("date", "2026-03-07 00:10"),
        table("date", "2026-03-08 23:50") + "2,Ann,1,2026-03-09 00:10\n2,Bob,-1,2026-03-09 00:10\n",
    ],
    "each file has its own decimal mark": [table(won="4.50"), table(won="1.250")],
    "and so has a payment": [notebook(), notebook("unit: 0.50", "paid: Ann to Bob 1.250")],
    "and its own currency": [table(won="€4"), table(won="$4"), "result: Ann €1, Bob -$1\n"],
    "a rule is left blank by a whole file": [
        table("game,home_run", "chinese,on"),
        table("game,home_run", "telesina,"),
    ],
    "the first spelling of a player holds": [
        table(),
        table("table", "A", names=("Cy", "Ann")),
        table(names=("CY", "Ann")),
        table("table", "A"),
    ],
    "and that of a session": [
        table("session,table", "friday,"),
        table("session,table", "x,FRIDAY"),
    ],
    "a setting ends with its file": [table(), table() + "Session: late\n", table(), table()],
    "totals are of their own file": [table(), table() + "Total,Ann,4\n", table(), table()],
    "a file has several tables": [
        table(),
        table() + "Unit: 2\n2,Ann,1\n2,Bob,-1\n" + table(deal=3),
    ],
    "a column is not read": [table("mood", "good"), table("mood", "#REF!"), table("mood", "bad")],
    "a refused file leaves no spelling": [
        table("unit", "1", names=("ANN", "Bob")),
        "deal,player,cards,unit\n" + f"1,CY,{ANN},1\n1,Bob,{BOB},1\n2,CY,{ANN},\n2,Bob,{BOB},\n",
        table(names=("Cy", "Bob")),
    ],
    "problems come file by file": [
        notebook("", "", "", hand="JJ5 / 88864 / AQ9"),
        notebook(hand="JJ5 / 88864 / AQ9"),
        notebook("paid: Ann to Bob"),
        notebook("paid: Ann to Bob 2", hand=ANN.replace(" / ", " ")),
        notebook(hand=ANN.replace(" / ", " ")),
    ],
    "a key is idle in one file only": [
        notebook("rake_percent: 5", "rake_cap: 3"),
        notebook("rake_cap: 3"),
    ],
    "a stake does nothing without a game": ["unit: 2\nresult: Ann 1, Bob -1\n"] * 2,
    "and the warning stands at each file's first such deal": [
        table("unit", "3"),
        table("unit", "1") + "2,Ann,1,2\n2,Bob,-1,2\n3,Ann,1,3\n3,Bob,-1,3\n",
        table("unit", "1"),
    ],
    "each file is warned of another game's column": [
        f"deal,player,cards,fantasyland,date\n1,Ann,{ANN},{mark},17 May\n1,Bob,{BOB},,17 May\n"
        for mark in ("yes", "", "yes")
    ],
    "each file is warned of its own thousands": [
        table(won="1,250"),
        table(won="2,500") + '2,Ann,"1,250"\n2,Bob,"-1,250"\n',
        table(won="1,250") + '2,Ann,"4,50"\n2,Bob,"-4,50"\n',
        table(won="1,250") + ",,\n2,,1\n",
        "result: Ann 1.250, Bob -1.250\npaid: Bob to Ann 0.50\n",
    ],
    "also in a setting": [
        table("game,unit", 'chinese,"2,000"'),
        table("game,unit", 'chinese,"1,000"')
        + '2,Ann,1,chinese,"2,000"\n2,Bob,-1,chinese,"2,000"\n',
    ],
    "a payment has another currency than the deals": [
        table("paid", "Bob to Ann $4", "", won="€4"),
        "result: Ann €1, Bob -€1\npaid: Bob to Ann $1\n",
    ],
    "a notebook has its own order of dates": [
        notebook("date: 25/04/2026"),
        notebook("date: 03/04/2026"),
        notebook("date: 03/04/2026", hand="JJ5 / 88864 / AQ9") + "result: Cy 1\n",
    ],
    "a notebook knows the names of the files before it, and of no others": [
        notebook() + "Cy:\n\nCy folded\n",
        notebook(first="CY"),
        notebook(first="Cy") + "\nDee:\n",
        notebook(first="Dee"),
    ],
    "a name is first met in a payment": [
        notebook("paid: Marcp to Bob 2"),
        notebook(first="Marcp"),
        *[notebook(first="Marco")] * 3,
    ],
    "rules are listed as they come": [
        notebook(),
        table(),
        notebook("unit: 2") + "result: Ann 9, Bob -9\n",
    ],
}


def stored_rows():
    """Every table, but for the time of the import."""
    if not Path("history.duckdb").exists():
        return None
    with closing(duckdb.connect("history.duckdb")) as connection:
        tables = "select table_name from duckdb_tables() where schema_name = 'stored'"
        query = "select columns(lambda name: name <> 'made_at') from stored.{} order by all"
        return {
            name: connection.execute(query.format(name)).fetchall()
            for (name,) in connection.execute(tables).fetchall()
        }


@pytest.fixture
def both_ways(run, monkeypatch):
    """All that some commands give for the folder `in`: in bundles, and then file by file."""

    def answers(commands, options):
        batches, original = [], read_and_score

        def read_once(*arguments):
            if not batches:
                batches.extend(original(*arguments))
            return batches

        with monkeypatch.context() as patch:
            patch.setattr("scorepad.cli.inputs.files.read_and_score", read_once)
            done = [run(*each, "in", *options, "--all-problems", status=None) for each in commands]
        found = [(each.exit_code, each.stdout, each.stderr) for each in done], stored_rows()
        Path("history.duckdb").unlink(missing_ok=True)
        return found

    def both_ways(commands, options=()):
        bundled = answers(commands, options)
        with monkeypatch.context() as patch:
            patch.setattr(bundles, "SMALL_BYTES", -1)
            patch.setattr(delimited, "TINY_BLOCK", 0)
            patch.setattr(json_rows, "TINY_TEXT", 0)
            return bundled, answers(commands, options)

    return both_ways


@pytest.mark.parametrize("seed", range(FOLDERS))
def test_a_folder_gives_the_same_in_bundles_as_file_by_file(seed, both_ways):
    random = Random(seed)
    Folder(random, oddness=random.choice([0.03, 0.1, 0.3])).write(Path("in"), 20)
    bundled, alone = both_ways([*QUICK, *AUDITS, IMPORT], random.choice(OPTIONS))
    assert bundled == alone


@pytest.mark.parametrize("case", NEIGHBOURS)
def test_a_file_changes_nothing_in_its_neighbours(case, both_ways, write):
    for number, text in enumerate(NEIGHBOURS[case]):
        write(text.encode(), f"in/{number}.txt")
    bundled, alone = both_ways(QUICK)
    assert bundled == alone


def test_tables_that_cannot_be_read_at_once_are_tried_in_parts(both_ways, write, monkeypatch):
    monkeypatch.setattr(bundles, "_PARTS", 2)
    monkeypatch.setattr(together, "_PARTS", 2)
    odd = {3: table("date", "03/04/2026"), 6: table("date", "25/04/2026", won="1,250")}
    for number in range(9):
        text = odd.get(number, table("date", "25/04/2026", deal=number, won="4,50"))
        write(text.encode(), f"in/{number}.txt")
    bundled, alone = both_ways([*QUICK, IMPORT])
    assert bundled == alone


def count_calls(monkeypatch, module, name):
    calls, original = [], getattr(module, name)
    monkeypatch.setattr(module, name, lambda *given: calls.append(given) or original(*given))
    return calls


@pytest.mark.parametrize(
    ("text", "builds"),
    [
        (table("unit", "2"), 1),
        ("unit: 2\nresult: Ann 1, Bob -1\n", 1),
        (table(won="1,250"), 1 + 12),
    ],
)
def test_files_that_each_earn_a_warning_are_not_read_again(text, builds, write, monkeypatch):
    for number in range(12):
        write(text.encode(), f"in/{number}.txt")
    read_again = count_calls(monkeypatch, intake, "read_source")
    built = count_calls(monkeypatch, together, "build")
    batches = read_and_score(sources.find(["in"]), ReadOptions())
    warned = [each.file for batch in batches for each in batch.scored.problems]
    assert warned == [f"in/{number}.txt" for number in range(12)]
    assert (len(read_again), len(built)) == (0, builds)


def test_few_files_are_tried_where_none_fits_a_bundle(write, monkeypatch):
    for number in range(16):
        write(notebook("paid: Ann to Bob").encode(), f"in/{number}.txt")
    tries = count_calls(monkeypatch, bundles, "typed_batches")
    list(read_and_score(sources.find(["in"]), ReadOptions()))
    assert len(tries) == 5


def test_a_rule_is_not_filled_down_from_the_file_before(write, nets):
    rows = f"1,Ann,{ANN},{{0}}\n1,Bob,{BOB},{{0}}\n"
    for number, unit in enumerate(["2", "", "2"]):
        write(f"deal,player,cards,unit\n{rows.format(unit)}", f"in/{number}.csv")
    assert nets("in", "--fill-down") == {"Ann": 6 + 3 + 6, "Bob": -15}


@pytest.mark.parametrize("packed", [False, True])
def test_ordinary_files_share_one_batch_and_tables_one_reading(packed, write, monkeypatch):
    """The comparisons above would also pass if nothing were ever bundled."""
    texts = [table("date", "03.04.2026", deal=n) if n % 2 else table(deal=n) for n in range(6)]
    texts += [table(won="?"), notebook("paid: Bob to Ann 3"), notebook("unit: 2")]
    for number, text in enumerate(texts):
        write(text.encode(), f"in/{number}.txt")
    read_singly = count_calls(monkeypatch, bundles, "read_table")
    found = sources.find([shutil.make_archive("all", "zip", "in") if packed else "in"])
    (batch,) = [each for each in read_and_score(found, ReadOptions()) if each.scored.outcomes]
    assert [len(outcome.deals) for outcome in batch.scored.outcomes] == [2, 6]
    assert batch.bundled == found.files
    assert not read_singly
