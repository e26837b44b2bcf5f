"""Thousands of small files, beside the same deals in one file."""

import csv
import json
from collections.abc import Callable, Iterator
from pathlib import Path

from benchmarks import data
from benchmarks.scaling import CSV, importing
from benchmarks.timing import Figure, ours, ratio, same, seconds

FILES = 2000
NIGHTS, DEALS_A_NIGHT = 500, 12


def _folder(name: str, suffix: str, texts: Callable[[], list[str]]) -> Path:
    def make(folder: Path) -> None:
        folder.mkdir(exist_ok=True)
        for number, text in enumerate(texts(), 1):
            (folder / f"{number}{suffix}").write_text(text, "utf-8")

    return data.kept(name, make)


def _a_table_for_each_deal(whole: Path) -> Path:
    def texts() -> list[str]:
        header, *rows = whole.read_text("utf-8").splitlines(keepends=True)
        return [header + "".join(rows[at : at + 4]) for at in range(0, len(rows), 4)]

    return _folder(f"{whole.stem}-by-deal", ".csv", texts)


def _deals() -> list[list[dict[str, str]]]:
    """The rows of each deal."""
    rows = list(csv.DictReader(data.table("ledger", 4 * FILES).read_text("utf-8").splitlines()))
    return [rows[at : at + 4] for at in range(0, len(rows), 4)]


def _deals_as_json_lines() -> list[str]:
    return ["".join(f"{json.dumps(row)}\n" for row in rows) for rows in _deals()]


def _deals_as_notebooks() -> list[str]:
    hand = "{player}: {front} / {middle} / {back}\n"
    return [
        "\nsession: {session}\ndeal {deal}\n".format_map(rows[0])
        + "".join(map(hand.format_map, rows))
        for rows in _deals()
    ]


def _nights() -> list[str]:
    """Each is a notebook with a session, a stake, its deals and a payment."""
    deals = data.notebook(NIGHTS * DEALS_A_NIGHT).read_text("utf-8").split("\ndeal ")[1:]
    hands = [deal.splitlines()[1:5] for deal in deals]
    nights = []
    for night in range(NIGHTS):
        own = hands[night * DEALS_A_NIGHT :][:DEALS_A_NIGHT]
        payer, payee = (line.partition(":")[0] for line in own[0][:2])
        lines = [f"session: night {night}", "unit: 0.50"]
        for label, hand in enumerate(own, 1):
            lines += ["", f"deal {label}", *hand]
        nights.append("\n".join([*lines, "", f"paid: {payer} to {payee} 5", "", ""]))
    return nights


def _beside_one_file(what: str, name: str, suffix: str, texts: Callable[[], list[str]]) -> Figure:
    """The texts as a file each, beside all of them in one."""
    folder = _folder(name, suffix, texts)
    whole = data.kept(f"{name}{suffix}", lambda path: path.write_text("".join(texts()), "utf-8"))
    scores = [ours("score", path, *CSV) for path in (folder, whole)]
    same("the totals", *(command() for command in scores))
    return ratio(f"`score`, {what}, beside the same in one file", seconds(*scores), 5, 2)


def small_files() -> Iterator[Figure]:
    whole = data.table("ledger", 4 * FILES)
    paths = _a_table_for_each_deal(whole), whole
    scores = [ours("score", path, *CSV) for path in paths]
    same("the totals", *(command() for command in scores))
    work = f"`score`, {FILES:,} files of one deal each, beside the same rows in one file"
    yield ratio(work, seconds(*scores), 5, 2)

    audits = [ours("audit", path, *CSV, status=1) for path in paths]
    found = [[row | {"file": "", "line": ""} for row in command.rows()] for command in audits]
    same("the findings", *found)
    same("the number of findings", len(found[0]), FILES // 100)
    yield ratio("the same for `audit`", seconds(*audits), 5, 2)

    databases = [path.with_suffix(".duckdb") for path in paths]
    imports = list(map(importing, paths, databases))
    for database, fresh in zip(databases, imports, strict=True):
        fresh()
        board = ours("stats", "leaderboard", "--db", database, *CSV)
        same("the stored totals", board.column("net"), scores[1].column("net"))
    yield ratio("the same for `import`", seconds(*imports, times=5), 5, 2)


def small_notebooks() -> Iterator[Figure]:
    what = f"{NIGHTS} notebooks of one night each"
    yield _beside_one_file(what, f"nights-{NIGHTS}", ".txt", _nights)
    what = f"{FILES:,} notebooks of one deal each"
    yield _beside_one_file(what, f"deals-{FILES}", ".txt", _deals_as_notebooks)


def small_json_lines() -> Iterator[Figure]:
    what = f"{FILES:,} JSON Lines files of one deal each"
    yield _beside_one_file(what, f"objects-{FILES}", ".jsonl", _deals_as_json_lines)
