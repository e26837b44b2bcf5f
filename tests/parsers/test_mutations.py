"""Good files, damaged at random, never give a traceback or money that fails to sum to zero."""

import csv
import io
import os
import re
from collections import Counter
from itertools import zip_longest
from random import Random

import pyarrow as pa
import pyarrow.parquet as parquet
import pytest

import scorepad
from tests import dealer, judge
from tests.parsers.test_roles import read
from tests.parsers.test_saved_files import as_xlsx
from tests.parsers.test_tables import SHAPES

TRIES = int(os.environ.get("MUTATIONS", 6))
PIECES = [
    *',;:/|"\n\r\t -+.?#()\0', "\n\n", "10", "99999999999", "1.250", "é", "♥", "Т", "\x1b", "all-in",
    "folded", "foul", "deal", "total", "Ann", "none", "\nunit: 0\n", "\npaid: Ann to Bob 1\n", "²",
]  # fmt: skip

CASUAL = """players: Ann, Bob, Cy
a jj5 88864 aq973d # lucky
b k92 55443 tt77a
Cy leaves

#2
A q32 99762 kkk44
B foul
result: a 3, b -3

Ann in 5
Cy folded, in 3
Cy paid Ann 2
"""
CHAT = "".join(f"20/03/2026, 21:{n:02} - Ann: {t}\n" for n, t in enumerate(CASUAL.split("\n\n")))


@pytest.fixture(scope="module")
def originals(tmp_path_factory):
    """Good files, by their kind."""
    tmp_path = tmp_path_factory.mktemp("originals")
    made = [deal | {"result": judge.points(deal)} for deal in dealer.deals(3, 5, dealer.EVERY_KIND)]
    rows = dealer.rows(made)
    tables = {
        s: [dealer.write(tmp_path / f"good.{s}", rows).read_bytes()]
        for s in ("csv", "jsonl", "parquet")
    }
    return tables | {
        "notebook": [dealer.notebook(made).encode()],
        "casual": [CASUAL.encode(), CHAT.encode()],
        "shapes": [text.encode() for text in SHAPES.values()],
        "xlsx": [as_xlsx(("Deals", [list(rows[0]), *(list(row.values()) for row in rows)]))],
    }


def mutated(random, data):
    for _ in range(random.choice([1, 1, 2, 6])):
        at, lines = random.randrange(len(data) + 1), data.split(b"\n")
        way = random.randrange(7)
        if way < 3:
            data = data[:at] + random.choice(PIECES).encode() + data[at + random.randrange(4) :]
        elif way == 3:
            data = data[:at] + random.randbytes(1) + data[at + 1 :]
        elif way == 4:
            data = data[:at] + data[at + random.choice([1, 5, 40, 10**6]) :]
        else:
            line = random.choice(lines) if way == 5 else lines.pop(random.randrange(len(lines)))
            lines.insert(random.randint(0, len(lines)), line)
            data = b"\n".join(lines)
    return data


def mutated_cells(random, data, kind):
    """Damaged bytes seldom get past a binary format's own checks, so the cells are damaged."""
    text = mutated(random, data).decode(errors="replace")
    lines = re.sub(r"[\0-\x08\x0b-\x1f]", "", text).split("\n")
    rows = [next(csv.reader([line]), []) for line in lines]
    if kind == "xlsx":
        return as_xlsx(("Deals", rows))
    columns = [pa.array(column, pa.string()) for column in zip_longest(*rows[1:])]
    names = [*rows[0], *[""] * len(columns)][: len(columns)]
    parquet.write_table(pa.Table.from_arrays(columns, names), buffer := io.BytesIO())
    return buffer.getvalue()


@pytest.mark.parametrize(
    "kind", ["notebook", "casual", "csv", "shapes", "jsonl", "parquet", "xlsx"]
)
def test_mutated_files(originals, write, kind):
    random, good, outcomes = Random(kind), originals, Counter()
    for attempt in range(TRIES):
        if kind in ("parquet", "xlsx") and attempt % 3:
            name = write(mutated_cells(random, good["csv"][0], kind), "mutated")
        else:
            name = write(mutated(random, random.choice(good[kind])), "mutated")
        try:
            scores = scorepad.score(name)
        except scorepad.ScorepadError:
            outcomes["refused"] += 1
            continue
        sums = Counter()
        for row in scores.deals.to_pylist():
            sums[row["session"], row["date"], row["table"], row["game"], row["deal"]] += row["net"]
        assert not any(sums.values())
        assert all(p["cause"] and p["fix"] for p in scores.problems.to_pylist())
        assert sum(scores.players["net"].to_pylist()) == 0
        if attempt % 10 == 4:
            assert set(scorepad.audit(name)["kind"].to_pylist()) <= {
                "mismatch",
                "error",
                "doubt",
                "breach",
                "duplicate",
                "unchecked",
            }
        outcomes["with money"] += bool(sums)
    assert outcomes["with money"] > TRIES / 4


ODD_ROWS = [
    b"Scoop: 3,Bonuses: on,Overall: 1", b"Unit: 2", b"Total,5,-5", b"# a note", b",,,", b"7,-7",
    b"deal,player,result", b"Ann,Bob",
]  # fmt: skip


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
def test_every_row_has_one_role_in_batches_of_any_size(originals, write, kind):
    random, good, checked = Random(kind), originals[kind], 0
    tries = TRIES // 3  # Each is read twice, and once in tiny batches.
    for _ in range(tries):
        lines = mutated(random, random.choice(good)).split(b"\n")
        if random.random() < 0.5:
            lines.insert(random.randint(1, len(lines)), random.choice(ODD_ROWS))
        name = write(data := b"\n".join(lines), "mutated")
        deals, roles, file = read(name, 65_536)
        assert read(name, random.choice([1, 2, 5, 11]))[:2] == (deals, roles), data
        if not file.refusal:
            assert set(roles) == filled_lines(data, file), data
            checked += 1
    assert checked >= tries / 2
