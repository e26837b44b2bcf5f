"""`import --replace` takes the place only of what is shown to be the same record."""

from pathlib import Path

import pytest

from tests.store.contents import balances, payments
from tests.store.test_matching import evening

DAY = "date: 2026-03-06\n"


def ledger(**nets):
    rows = "".join(f"{name},2026-03-06,50,{50 + net}\n" for name, net in nets.items())
    return f"player,date,buy_in,cash_out\n{rows}"


def results(*lines):
    return DAY + "".join(f"deal {n}\nresult: {line}\n" for n, line in enumerate(lines, 1))


FIRST = ledger(Ann=10, Bob=-4, Cy=-6)
ANOTHER_RECORD = {
    "other players": (FIRST, ledger(Dee=10, Eve=-4, Fay=-6), "a.csv", "b.csv"),
    "other players, one name": (FIRST, ledger(Dee=3, Eve=-3), "a.csv", "a.csv"),
    "one at both tables": (FIRST, ledger(Ann=10, Dee=-7, Eve=-3), "a.csv", "b.csv"),
    "a second game": (FIRST, ledger(Ann=-1, Bob=8, Cy=-7), "a.csv", "a.csv"),
    "two players, two files": (ledger(Ann=5, Bob=-5), ledger(Ann=7, Bob=-7), "a.csv", "b.csv"),
    "new hands": (evening(DAY), evening(DAY, seed=2, count=3), "t.txt", "t.txt"),
    "one new hand": (evening(DAY), evening(DAY, seed=2, count=1), "t.txt", "t.txt"),
    "new results, one equal by chance": (
        results("Ann 1, Bob -1", "Ann 3, Bob -3", "Ann -6, Bob 6", "Ann 1, Bob -1"),
        results("Ann 1, Bob -1", "Ann -1, Bob 1", "Ann 3, Bob -3"),
        "t.txt",
        "t.txt",
    ),
}


@pytest.mark.parametrize("case", ANOTHER_RECORD)
def test_another_record_is_refused_and_replace_is_not_suggested(start, write, run, case):
    first, second, name, second_name = ANOTHER_RECORD[case]
    start({name: first})
    before = Path("scorepad.duckdb").read_bytes()
    write(second, second_name)
    said = run("import", second_name, "--replace", "--allow", "all", status=1).stderr
    assert "'table: 2'" in said and "--replace" not in said
    assert Path("scorepad.duckdb").read_bytes() == before


@pytest.mark.parametrize("case", ["a second game", "new hands"])
def test_another_record_is_stored_beside_the_first_once_it_names_its_table(
    start, write, run, nets, case
):
    first, second, name, _ = ANOTHER_RECORD[case]
    start({name: first})
    run("import", write(f"table: 2\n{second}", name), "--replace")
    assert balances() == nets(write(first, f"kept/{name}"), name)


def test_a_file_that_is_known_does_not_take_the_deal_of_another(write, run):
    run("import", write(evening(DAY)), write(f"{DAY}deal 5\nresult: Cy 2, Dee -2", "late.txt"))
    write(evening(DAY, tail="deal 5\nresult: Ann 1, Bob -1"))
    assert "from late.txt" in run("import", "night.txt", "--replace", status=1).stderr


POKERNOW = """\
player_nickname,player_id,session_start_at,session_end_at,buy_in,buy_out,stack,net
Ann,a,2026-03-06T20:01:00Z,,20.50,,{}.50,
Bob,b,2026-03-06T20:02:00Z,,20.50,,{}.50,
Cy,c,2026-03-06T20:03:00Z,,20.50,,{}.50,
"""
SHEET = "Date,Ann,Bob,Cy\n2026-03-06,1,2,-3\n2026-03-13,{},{},{}\n"
TELESINA = "ante: 1\ndeal 1\nAnn: {} Kh 8d 9c Tc, in 5\nBob: folded, in 3\n"
CORRECTIONS = {
    "two results": (FIRST, ledger(Ann=10, Bob=-3, Cy=-7), "a.csv", "mended.csv"),
    "a name": (FIRST, ledger(Ann=10, Bob=-4, Cyd=-6), "a.csv", "a.csv"),
    "the scale": (FIRST, ledger(Ann=5, Bob=-2, Cy=-3), "a.csv", "a.csv"),
    "the only result": (results("Ann 5, Bob -5"), results("Ann 6, Bob -6"), "t.txt", "t.txt"),
    "a row of a sheet": (SHEET.format(4, 5, -9), SHEET.format(-2, 1, 1), "a.csv", "a.csv"),
    "a card of the only hand": (TELESINA.format("7d"), TELESINA.format("Ad"), "t.txt", "t.txt"),
    "fetched later": (POKERNOW.format(25, 17, 18), POKERNOW.format(9, 30, 21), "a.csv", "a.csv"),
}


@pytest.mark.parametrize("case", CORRECTIONS)
def test_a_correction_is_replaced(start, write, run, nets, case):
    first, second, name, second_name = CORRECTIONS[case]
    start({name: first})
    assert "1 replaced" in run("import", write(second, second_name), "--replace").stdout
    assert balances() == nets(second_name)


def test_the_payments_of_another_file_of_the_same_name_stay(start, write, run):
    start({"a/paid.txt": f"{DAY}paid: Bob to Ann 5"})
    for second, flags in ("Cy to Ann 5", []), ("Bob to Ann 6", ["--replace"]), ("Ann to Bob 5", ["--replace"]):  # fmt: skip
        said = run("import", write(f"{DAY}paid: {second}", "b/paid.txt"), *flags, status=1).stderr
        assert "--allow paid-twice" in said and "--replace" not in said
    run("import", "b/paid.txt", "--replace", "--allow", "paid-twice")
    assert len(payments()) == 2


def test_one_shared_payment_does_not_make_a_file_known(write, run):
    def paid(*amounts):
        return DAY + "".join(f"paid: Bob to Ann {amount}\n" for amount in amounts)

    run("import", write(paid(1, 2, 3), "a/paid.txt"))
    run("import", write(paid(1, 4, 5), "b/paid.txt"), "--replace", "--allow", "paid-twice")
    assert len(payments()) == 5


def test_a_list_of_payments_is_known_by_its_other_days(write, run):
    text = f"{DAY}paid: Bob to Ann 5\ndate: 2026-03-13\npaid: Bob to Ann {{}}"
    run("import", write(text.format(2)))
    run("import", write(text.format(3)), "--replace")
    assert payments() == [("2026-03-06", 5), ("2026-03-13", 3)]
