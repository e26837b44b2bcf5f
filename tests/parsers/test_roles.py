"""Every row has one role, whatever the size of the batches and whatever things are called."""

import csv
import io
from random import Random

import pytest

import scorepad
from scorepad.analysis.inspection import inspect
from scorepad.parsers.formats import sources
from scorepad.parsers.options import ReadOptions
from scorepad.pipeline.batches import read_and_score
from tests.parsers.test_mutations import TRIES, mutated, originals

ODD_ROWS = [
    b"Scoop: 3,Bonuses: on,Overall: 1", b"Unit: 2", b"Total,5,-5", b"# a note", b",,,", b"7,-7",
    b"deal,player,result", b"Ann,Bob",
]  # fmt: skip


def read(name, batch_rows):
    options = ReadOptions(keep_roles=True, batch_rows=batch_rows)
    batches = list(read_and_score(sources.find([name]), options))
    scores = scorepad.Scores([batch.scored for batch in batches])
    (file,) = inspect(batches)
    deals = sorted(map(str, scores.deals.to_pylist()))
    return deals, {number: line.role for number, line in file.lines.items()}, file


def filled_lines(data, file):
    """The first line of each row that holds anything."""
    text = data.decode(file.account.encoding).replace("\r\n", "\n").replace("\r", "\n")
    if not file.account.format.startswith("CSV"):
        return {number for number, line in enumerate(text.split("\n"), 1) if line.strip()}
    separator = {"commas": ",", "semicolons": ";", "tabs": "\t", "bars": "|"}
    rows = csv.reader(
        io.StringIO(text),
        delimiter=separator[file.account.format.split()[-1]],
        skipinitialspace=True,
    )
    found, first = set(), 1
    for cells in rows:
        if any(map(str.strip, cells)):
            found.add(first)
        first = rows.line_num + 1
    return found


@pytest.mark.parametrize("kind", ["notebook", "casual", "csv", "shapes"])
def test_every_row_has_one_role_in_batches_of_any_size(tmp_path, write, kind):
    random, good, checked = Random(kind), originals(tmp_path)[kind], 0
    for _ in range(TRIES):
        lines = mutated(random, random.choice(good)).split(b"\n")
        if random.random() < 0.5:
            lines.insert(random.randint(1, len(lines)), random.choice(ODD_ROWS))
        name = write(data := b"\n".join(lines), "mutated")
        deals, roles, file = read(name, 65_536)
        assert read(name, random.choice([1, 2, 5, 11]))[:2] == (deals, roles), data
        if not file.refusal:
            assert set(roles) == filled_lines(data, file), data
            checked += 1
    assert checked > TRIES / 2


@pytest.mark.parametrize("batch_rows", [4, 65_536])
def test_settings_far_down_a_table_hold_from_there(write, batch_rows):
    deal = "{0},Ann,A98,KK762,555QJ\n{0},Bob,T43,JJ862,QQ973\n".format
    above = "".join(deal(number) for number in range(1, 90))
    text = f"deal,player,front,middle,back\n{above}Scoop: 3,Bonuses: on,Overall: 1\n{deal(90)}"
    deals, roles, _ = read(write(text, "t.csv"), batch_rows)
    assert roles[180] == "setting"
    # Three rows, 3 for the scoop and 1 for the most rows.
    assert sum("'units': 7," in row for row in deals) == 1
    assert sum("'units': 3," in row for row in deals) == 89


def test_inspect_gives_a_row_for_each_row(write, ask):
    text = "Friday\nUnit: 2\nHand,Ann,Bob,Paid\n1,1,-1,\n\n2,1,1,\n,,,Bob to Ann 1\nTotal,2,0,\n"
    rows = ask("inspect", write(text, "t.csv"), status=1)
    assert list(rows[0]) == ["file", "line", "role", "detail"]
    roles = {1: "note", 2: "setting", 3: "header", 4: "deal", 6: "error", 7: "payment", 8: "total"}
    assert {row["line"]: row["role"] for row in rows} == roles


def test_a_refusal_points_to_inspect_which_still_answers(write, run):
    name = write("deal,who,chips\n1,Ann,3\n", "t.csv")
    assert "scorepad inspect" in run("score", name, status=2).stderr
    assert "no cards or result column" in run("inspect", name, status=2).stdout


NAMES = [
    "Unit 5", "Subtotal", "Hand", "Total", "Grand total", "deal", "session", "player", "Unit: 2",
    "# 1", "#REF!", "=1+1", "'quoted'", "a, b", 'say "hi"', "2026-03-06", "17/05", "007", "none", "-",
    "Ann # two", "players", "foul", "A paid B 3", "sep=;", "Average", "in 5",
]  # fmt: skip


@pytest.mark.parametrize("suffix", ["txt", "csv", "json", "jsonl", "parquet", "xlsx"])
def test_export_then_import_is_exact_for_any_names(write, run, suffix):
    random, lines = Random(suffix), []

    def quoted(name):
        return '"' + name.replace('"', '""') + '"'

    for number, session in enumerate(NAMES):
        one, other, table, label = map(quoted, random.sample(NAMES, 4))
        lines += [f"session: {quoted(session)}", f"table: {table}", f"deal {label}"]
        if number % 2:
            lines += [f"{one}: JJ5 / 88864 / AQ973d", f"{other}: foul", f"paid: {other} to {one} 1"]
        else:
            lines += [f"result: {one} +2, {other} -2"]
    run("import", write("\n".join(lines)), "--db", "first.duckdb")
    run("export", "-o", f"all.{suffix}", "--db", "first.duckdb")
    run("import", f"all.{suffix}", "--db", "second.duckdb")
    for query in "from seats", "select * exclude (file, line) from payments":
        first, second = (
            run("sql", f"{query} order by all", "--db", db, "--format", "jsonl").stdout
            for db in ("first.duckdb", "second.duckdb")
        )
        assert first == second != ""
