"""A deal's time: how it is kept, and the order of play that it gives."""

import gzip
from decimal import Decimal
from pathlib import Path

import pytest

from scorepad.store import database, restoring
from scorepad.store.filters import Filters
from scorepad.store.selection import Selection
from tests.store.contents import rows

# Written out of order. As played, Ann has +1, +2, -5, -4 and then, after midnight, +3.
PLAYED = {"a": ("21:00", 1), "c": ("22:00", -5), "b": ("21:30", 2), "e": ("01:30", 3), "d": ("23:00", -4)}  # fmt: skip
NIGHT = ("--day-starts", "06:00")


def sheet(played=PLAYED, timed=True):
    lines = ["session,date,deal,player,result"]
    for deal, (clock, net) in played.items():
        when = f"2026-03-{21 if clock < '06' else 20} {clock}" if timed else "2026-03-20"
        lines += [f"Friday,{when},{deal},Ann,{net}", f"Friday,{when},{deal},Bob,{-net}"]
    return "\n".join(lines) + "\n"


TIMES = {d: f"2026-03-{21 if d == 'e' else 20} {clock}:00" for d, (clock, _) in PLAYED.items()}


def times():
    return dict(rows("select deal, time::varchar from deals"))


def test_times_give_the_order_of_play(write, ask):
    timed, untimed = write(sheet(), "timed.csv"), write(sheet(timed=False), "untimed.csv")
    for name, drawdown, dip, streak in (timed, 9, 3, "a"), (untimed, 5, 2, "b"):
        (ann,) = ask("stats", "risk", name, *NIGHT, "--player", "Ann")
        assert (ann["drawdown"], ann["longest_dip"]) == (drawdown, dip)
        records = ask("stats", "records", name, *NIGHT, "--player", "Ann")
        assert [r["deal"] for r in records if r["record"] == "longest streak"] == [streak]


def test_a_deal_with_no_time_follows_the_one_before_and_times_order_the_sessions_of_a_day(
    write, ask
):
    name = write("""
        session: late
        date: 2026-03-20
        deal 1
        deal time: 2026-03-20 23:00
        result: Ann -1, Bob 1
        deal 2
        deal time: 2026-03-20T22:00:30
        result: Ann 2, Bob -2
        deal 3
        result: Ann 4, Bob -4

        session: early
        date: 2026-03-20
        deal 1
        deal_time: 2026-03-20 15:00
        result: Ann 8, Bob -8
    """)
    assert [r["running"] for r in ask("stats", "sessions", name, "--player", "Ann")] == [8, 13]
    (streak,) = [r for r in ask("stats", "records", name) if r["record"] == "longest streak"]
    assert (streak["amount"], streak["session"]) == (8 + 2 + 4, "early")
    assert ask("stats", "leaderboard", name, "--last", 1)[0]["net"] == 5


@pytest.mark.parametrize("text", ["2026-02-30 21:00", "21:15"])
def test_a_time_that_cannot_be_read_is_a_warning(write, run, text):
    name = write(f"deal 1\ndeal time: {text}\nresult: Ann 1, Bob -1\n")
    assert f"night.txt:2: deal 1: warning: its deal_time '{text}'" in run("import", name).stderr
    assert times() == {"1": None}


def test_a_time_is_gained_kept_changed_and_taken_back(write, run):
    run("import", write(sheet(timed=False), "a.csv"))
    assert "5 unchanged" in run("import", write(sheet(), "a.csv"), *NIGHT).stdout
    assert times() == TIMES
    run("import", "a.csv", *NIGHT)
    assert rows("select detail from changes offset 1") == [("a.csv: 5 deals given a time",)]

    # A deal put in at the top has all the others written anew, from a file without times.
    run("import", write(sheet({"new": ("", 7)} | PLAYED, timed=False), "a.csv"))
    assert times() == TIMES | {"new": None}
    run("undo")

    write(sheet(PLAYED | {"a": ("20:00", 1)}), "a.csv")
    assert "1 replaced" in run("import", "a.csv", *NIGHT, "--replace").stdout
    assert times()["a"] == "2026-03-20 20:00:00"
    run("undo")
    assert times() == TIMES
    run("undo")
    assert set(times().values()) == {None}


def test_a_deal_that_moves_to_the_night_before_keeps_its_time(write, run):
    run("import", write(sheet(), "a.csv"))
    run("import", "a.csv", *NIGHT, "--replace")
    assert times() == TIMES
    assert len(rows("from sessions")) == 1
    with database.opened("scorepad.duckdb") as connection:
        (batch,) = restoring.stored_batches(Selection(connection, Filters()))
    seconds = sorted(batch.scored.outcomes[0].batch.deals["time"].tolist())
    assert [(each - seconds[0]) / 3600 for each in seconds] == [0, 0.5, 1, 2, 4.5]


def test_deals_stored_in_format_1_get_their_stakes(ask):
    released = Path(__file__).parents[1] / "released"
    Path("scorepad.duckdb").write_bytes(
        gzip.decompress((released / "format-1.duckdb.gz").read_bytes())
    )
    query = "select session, deal, stake from deals order by all"
    stored = ask("sql", query)
    assert stored == ask("sql", query, released / "files", "--allow=all")
    assert {row["stake"] for row in stored} == {Decimal("0.50"), Decimal("0.10"), None}
