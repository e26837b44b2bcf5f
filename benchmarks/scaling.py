"""scorepad beside itself: ten times the data, and each command beside plain scoring."""

from collections.abc import Callable, Iterator
from pathlib import Path

import pyarrow.parquet as parquet

from benchmarks import data
from benchmarks.peers import MILLION
from benchmarks.timing import Figure, ours, ratio, same, seconds

CSV = ("--format", "csv")


def size() -> Iterator[Figure]:
    out = data.FOLDER / "out.parquet"
    for title, flags in (
        ("`score`", ()),
        ("`score --by deal -o out.parquet`", ("--by", "deal", "-o", out)),
    ):
        large, small = (ours("score", data.table("chinese", n * MILLION), *flags) for n in (10, 1))
        peak = large.megabytes()
        if flags:
            same("the rows written", parquet.read_metadata(out).num_rows, 10 * MILLION)
        yield ratio(
            f"{title}, ten million rows beside one million", seconds(large, small, times=3), 12
        )
        yield Figure(
            "the same, peak memory",
            peak,
            "MB",
            f"{small.megabytes():.0f} MB for one million",
            400,
            250,
        )


def scattered() -> Iterator[Figure]:
    mixed, tidy = (
        ours("score", p, *CSV) for p in (data.scattered(MILLION), data.table("chinese", MILLION))
    )
    same("the totals", mixed(), tidy())
    work = "`score`, a million rows shuffled, beside the same in order"
    yield ratio(work, seconds(mixed, tidy), 3, 2)
    yield Figure(
        "the same, peak memory", mixed.megabytes(), "MB", f"{tidy.megabytes():.0f} MB in order"
    )


def noted() -> Iterator[Figure]:
    for last_row, paths in (
        ("a note", (data.noted(MILLION), data.table("chinese", MILLION))),
        ("a totals row", (data.totalled(MILLION), data.table("ledger", MILLION))),
    ):
        longer, tidy = (ours("score", path, *CSV) for path in paths)
        same("the totals", longer(), tidy())
        work = f"`score`, a million rows with {last_row} at the end, beside the same without"
        yield ratio(work, seconds(longer, tidy), 1.5, 1.1)
        basis = f"{tidy.megabytes():.0f} MB without"
        yield Figure("the same, peak memory", longer.megabytes(), "MB", basis, 300)


def open_face() -> Iterator[Figure]:
    pair = [ours("score", data.table(kind, MILLION), *CSV) for kind in ("open-face", "chinese")]
    same("the rows counted", *(command.column("deals") for command in pair))
    work = "`score`, a million Open Face rows, beside the same hands as closed Chinese Poker"
    yield ratio(work, seconds(*pair, times=15), 1.5)


def notebook() -> Iterator[Figure]:
    large, small = (ours("score", data.notebook(deals), *CSV) for deals in (250_000, 25_000))
    same("the totals", large(), ours("score", data.table("chinese", MILLION), *CSV)())
    pair = seconds(large, small, times=3)
    work = "`score`, a notebook of 250,000 deals"
    yield Figure(work, 250_000 / pair[0], "deals a second", f"{pair[0]:.3f} s", None, 20_000, True)
    yield ratio("the same, beside 25,000 deals", pair)


def audit() -> Iterator[Figure]:
    paths = [data.table("ledger", rows) for rows in (MILLION, MILLION // 10)]
    large, small = (ours("audit", path, *CSV, status=1) for path in paths)
    same("the slips found", [row["kind"] for row in large.rows()], ["mismatch"] * (MILLION // 400))
    times = seconds(large, ours("score", paths[0], *CSV), small)
    yield ratio("`audit`, a million rows with 1% of deals wrong, beside `score`", times[:2], 3)
    yield ratio("the same, beside 100,000 rows", times[::2])


def raked_audit() -> Iterator[Figure]:
    path, rake = data.table("raked", MILLION), ("--set", "rake_percent=3")
    told = ours("audit", path, *rake, *CSV, status=1)
    untold = ours("audit", path, status=1)
    same("the slips found", [row["difference"] for row in told.rows()], ["2.00"] * (MILLION // 400))
    same("the rake found", untold().count("--set rake_percent=3\n"), 1)
    times = seconds(told, ours("score", path, *rake, *CSV), untold)
    work = "`audit`, a million raked rows with 1% of deals wrong, beside `score`"
    yield ratio(work, times[:2], 3)
    yield ratio("the same, where the audit must find the rake", [times[2], times[1]], 3)


def importing(path: Path, database: Path) -> Callable[[], str]:
    def fresh() -> str:
        database.unlink(missing_ok=True)
        return ours("import", path, "--db", database)()

    return fresh


def store() -> Iterator[Figure]:
    paths = [data.table("chinese", rows) for rows in (MILLION, MILLION // 10, 48)]
    databases = [path.with_suffix(".duckdb") for path in paths]
    imports = list(map(importing, paths, databases))
    boards = [ours("stats", "leaderboard", "--db", database, *CSV) for database in databases]
    for path, fresh, board in zip(paths, imports, boards, strict=True):
        fresh()
        same("the totals", board.column("net"), ours("score", path, *CSV).column("net"))
    times = seconds(imports[0], ours("score", paths[0], *CSV), imports[1], times=5)
    yield ratio("`import`, a million rows, beside `score`", times[:2], 10)
    yield ratio("the same, beside 100,000 rows", times[::2])
    times = seconds(*boards)
    yield ratio("`stats leaderboard`, a million rows beside one night", times[::2], 3)
    yield ratio("the same, beside 100,000 rows", times[:2])
