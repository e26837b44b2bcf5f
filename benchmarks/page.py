"""`report` beside itself on ten times the deals."""

import re
from collections.abc import Iterator
from decimal import Decimal

from benchmarks import data
from benchmarks.timing import Figure, ours, ratio, same, seconds


def page() -> Iterator[Figure]:
    out, databases = data.FOLDER / "page.html", []
    for deals in 200_000, 20_000:
        file = data.table("chinese", 4 * deals)
        database = data.FOLDER / f"page-{deals}.duckdb"
        database.unlink(missing_ok=True)
        ours("import", file, "--db", database)()
        databases.append(database)

    player = data.NAMES[0]
    for title, flags in ("`report`", ()), ("`report --player`", ("--player", player)):
        pair = [ours("report", "--no-luck", *flags, "--db", each, "-o", out) for each in databases]
        pair[0]()
        nets = ours("stats", "leaderboard", "--db", databases[0], "--format", "csv").column("net")
        net = f"{Decimal(nets[player]):+,}".replace("-", "−")
        same("the nets", set(re.findall(re.escape(net), out.read_text("utf-8"))), {net})
        kilobytes = out.stat().st_size / 1000
        work = f"{title} with `--no-luck`, 200,000 deals beside 20,000"
        yield ratio(work, seconds(*pair, times=3), 10)
        yield Figure("the same, size of the page", kilobytes, "kB", "2,000 nights", 1000)
