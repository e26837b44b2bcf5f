"""The short cuts that large tables take give what the plain way gives."""

from itertools import combinations
from random import Random

import numpy as np
import pytest

import scorepad
from scorepad.schemas.arrays import stable_order


def test_odd_rows_in_a_long_table_keep_their_lines_and_cost_only_their_deals(write):
    lines = ["deal,player,result,notes"]
    for deal in range(1, 8001):
        lines += [f"{deal},Ann,{deal % 7},", f"{deal},Bob,{-(deal % 7)},"]
    lines[9001] = "4501,Ann,0"  # Too short a row is no error.
    lines[13_001] = "6501,Ann,5,,too,long"
    lines[15_001] = "7501,Ann,x,"
    lines[5001:5001] = ["", "# a break"]
    scores = scorepad.score(write("\n".join([*lines, "Checked by Ann", ""]), "t.csv"))
    found = [(p["line"], p["deal"]) for p in scores.problems.to_pylist()]
    assert found == [(13_004, "6501"), (15_004, "7501")]
    won = sum(deal % 7 for deal in range(1, 8001) if deal not in (6501, 7501))
    assert scores.players["net"].to_pylist() == [won, -won]


def test_a_late_byte_that_is_not_utf8_refuses_the_file(tmp_path, run):
    rows = (f"{deal},Zoë,1,{'-' * 200}\n{deal},Bob,-1,\n" for deal in range(1, 2001))
    text = "".join(["deal,player,result,notes\n", *rows])
    (tmp_path / "t.csv").write_bytes(text.encode() + b"2001,Ann,1,caf\xe9\n2001,Bob,-1,\n")
    assert "t.csv:4002" in (refusal := run("score", "t.csv", status=2).stderr)
    assert "this is not utf-8 text" in refusal


@pytest.mark.parametrize("highest", [0, 5, 2**40, 2**55, 2**62])
def test_a_stable_order_is_pythons(highest):
    random = Random(highest)
    keys = random.choices([highest, *(random.randint(0, highest) for _ in range(20))], k=256)
    assert stable_order(np.array(keys)).tolist() == sorted(range(256), key=keys.__getitem__)


def test_a_player_is_found_twice_in_any_two_seats(write):
    lines = ["deal,player,declared"]
    for size in range(2, 5):
        for first, second in combinations(range(size), 2):
            names = ["Ann" if seat in (first, second) else f"P{seat}" for seat in range(size)]
            text = "\n".join([*lines, *(f"1,{name},foul" for name in names)])
            (problem,) = scorepad.score(write(text, "t.csv")).problems.to_pylist()
            assert problem["line"] == second + 2
            assert "Ann is in this deal twice" in str(problem)
