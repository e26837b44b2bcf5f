"""One stored deal, looked up among a million rows."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks import data
from benchmarks.peers import MILLION
from benchmarks.timing import Figure, ours, ratio, same, seconds


def _stored(rows: int) -> Path:
    path = data.table("chinese", rows)
    database = path.with_suffix(".shown.duckdb")
    database.unlink(missing_ok=True)
    ours("import", path, "--db", database)()
    return database


def show() -> Iterator[Figure]:
    databases = {rows: _stored(rows) for rows in (MILLION, 48)}
    for what, options in (
        ("one stored deal", ("--session", "night 0", "--deal", 7)),
        ("the last stored deal", ()),
    ):
        large, small = (ours("show", "--db", path, *options) for path in databases.values())
        same("the deals shown", large(), ours("show", data.table("chinese", MILLION), *options)())
        work = f"`show`, {what} among a million rows, beside one night"
        yield ratio(work, seconds(large, small), 2)
        peaks = large.megabytes(), small.megabytes()
        basis = f"{peaks[0]:.0f} MB, {peaks[1]:.0f} MB"
        yield Figure("the same, peak memory", peaks[0] / peaks[1], "× as much", basis, 2)
