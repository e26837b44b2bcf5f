"""No run of commands with default options makes a deal or a payment unrecoverable.

Each deal and payment has an amount of its own, by which it is known wherever it ends up.
"""

import gzip
import shutil
from pathlib import Path
from random import Random

import scorepad
from scorepad.output.guard import Guard
from scorepad.parsers.choices import read_options
from scorepad.parsers.formats.sources import Source, Sources
from scorepad.pipeline.batches import read_and_score
from tests.cli.test_overwriting import save_workbook

DATABASE = "scorepad.duckdb"
SOUND = {
    "friday.txt": "date: 2026-03-06\ndeal 1\nresult: Ann 1, Bob -1\npaid: Bob to Ann 2\n",
    "upstairs.txt": "date: 2026-03-06\ndeal 1\nresult: Ann 3, Bob -3\n",
    "tonight.txt": "deal 1\nresult: Cy 4, Bob -4\ndeal 2\nresult: Cy 5, Bob -5\n",
    "seats.csv": "date,deal,player,result\n2026-03-13,1,Ann,6\n2026-03-13,1,Di,-6\n",
    "rows.json": '[{"deal": 1, "player": "Di", "result": 7}, {"deal": 1, "player": "Cy", "result": -7}]',
    "packed.csv": gzip.compress(b"deal,player,result\n1,Ann,8\n1,Cy,-8\n"),
}
FAULTY = {
    "slip.txt": "deal 1\nresult: Ann 20, Bob 20\n",
    "loose.csv": "Ann +21\nBob -21\n",
}
NEW_NAMES = ["out.txt", "out.csv", "out.xlsx", "out.parquet", "out.html"]


def a_command(random, step):
    present = sorted(path.name for path in Path().iterdir())
    source, target = random.choice(present), random.choice(present + NEW_NAMES)
    payer, payee = random.sample(["Ann", "Bob", "Cy", "Di"], 2)
    source_or_not = random.choice([[source], []])
    return random.choice(
        [
            ["score", source, "--by", random.choice(["player", "deal"]), "-o", target],
            [random.choice(["settle", "audit"]), *source_or_not, "-o", target],
            ["report", *source_or_not, "-o", target],
            ["audit", *source_or_not, "--corrected", target],
            [random.choice(["score", "settle", "audit", "import"]), source, "--problems", target],
            ["export", "-o", target],
            ["export", "-o", random.choice(["friday.txt", "out.csv"])],
            ["import", source],
            ["pay", payer, payee, 100 + step],
            ["merge", payer, payee],
            ["remove", random.choice(["2026-03-06", "2026-03-13", "tonight", "rows"])],
        ]
    )


def amounts_in(path):
    found = set()
    for batch in read_and_score(Sources([Source(str(path))], []), read_options()):
        found |= {paid.amount for paid in batch.payments}
        found |= {net for outcome in batch.scored.outcomes for net in outcome.net.tolist()}
    return {cents // 100 for cents in found}


def amounts_stored(run):
    """Now, or after any number of undos."""
    history, found = scorepad.History(shutil.copy(DATABASE, "copy.duckdb")), set()
    while True:
        amounts = history.sql("select net from seats union select amount from payments")
        found |= set(map(int, amounts["net"].to_pylist()))
        if run("undo", "--db", "copy.duckdb", status=None).exit_code:
            return found


def lost_in_a_run(write, run, steps):
    for name, contents in (SOUND | FAULTY).items():
        write(contents, name)
    save_workbook("book.xlsx", [["deal", "player", "result"], [1, "Di", 9], [1, "Bob", -9]])
    run("import", "friday.txt")
    random, amounts = Random(0), set(range(1, 10))
    for step in range(steps):
        command = a_command(random, step)
        if run(*command, status=None).exit_code == 0 and command[0] == "pay":
            amounts.add(command[-1])
    lost = {name for name, text in FAULTY.items() if Path(name).read_bytes() != text.encode()}
    lost |= amounts - amounts_stored(run)
    for path in Path().iterdir():
        lost -= amounts_in(path) if "duckdb" not in path.name else set()
    return lost


def test_every_deal_and_payment_can_still_be_had(write, run):
    assert lost_in_a_run(write, run, 20) == set()


def test_the_same_run_soon_loses_some_without_the_guard(write, run, monkeypatch):
    monkeypatch.setattr(Guard, "objection", lambda *_: None)
    assert lost_in_a_run(write, run, 5)
