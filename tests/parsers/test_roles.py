"""Every row has one role, whatever the size of the batches and whatever things are called."""

import pytest

import scorepad
from scorepad.analysis.inspection import inspect
from scorepad.parsers.formats import sources
from scorepad.parsers.options import ReadOptions
from scorepad.pipeline.batches import read_and_score


def read(name, batch_rows):
    options = ReadOptions(keep_roles=True, batch_rows=batch_rows)
    batches = list(read_and_score(sources.find([name]), options))
    scores = scorepad.Scores([batch.scored for batch in batches])
    (file,) = inspect(batches)
    deals = sorted(map(str, scores.deals.to_pylist()))
    return deals, {number: line.role for number, line in file.lines.items()}, file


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


def quoted(name):
    return '"' + name.replace('"', '""') + '"'


@pytest.fixture(scope="module")
def history(tmp_path_factory, run):
    """A notebook in which each name is a session, a table, a label and a player, and its database."""
    folder, names, lines = tmp_path_factory.mktemp("names"), [*map(quoted, NAMES)] * 2, []
    for number in range(len(NAMES)):
        session, one, other, table, label = names[number : number + 5]
        lines += [f"session: {session}", f"table: {table}", f"deal {label}"]
        if number % 2:
            lines += [f"{one}: JJ5 / 88864 / AQ973d", f"{other}: foul", f"paid: {other} to {one} 1"]
        else:
            lines += [f"result: {one} +2, {other} -2"]
    (notebook := folder / "night.txt").write_text("\n".join(lines), encoding="utf-8")
    run("import", notebook, "--db", folder / "first.duckdb")
    return recorded(notebook), folder / "first.duckdb"


def recorded(file):
    """Each seat and each payment of a file, wherever in it they stand."""
    batches = list(read_and_score(sources.find([str(file)]), ReadOptions()))
    seats = scorepad.Scores([batch.scored for batch in batches]).deals.to_pylist()
    paid = [each._replace(file="", line=0) for batch in batches for each in batch.payments]
    return sorted(map(str, seats)), sorted(paid)


@pytest.mark.parametrize("suffix", ["txt", "csv", "json", "jsonl", "parquet", "xlsx"])
def test_an_export_is_read_back_exactly_for_any_names(history, run, suffix):
    (seats, payments), database = history
    assert (len(seats), len(payments)) == (2 * len(NAMES), len(NAMES) // 2)
    run("export", "-o", f"all.{suffix}", "--db", database)
    assert recorded(f"all.{suffix}") == (seats, payments)
