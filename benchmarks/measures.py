"""The rows of the table. Each checks its answers before it times anything.

`rows` is the size of the large table, a million in a real run. The other sizes follow from it.
"""

from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random
from statistics import median

from pokerkit import Automation, FixedLimitSevenCardStud

import scorepad
from benchmarks import data, phones, plain_search
from benchmarks.timing import Figure, ours, python, ratio, same, seconds
from sample_data.deal import shuffled_deck

CSV = ("--format", "csv")


def read(rows: int) -> Iterator[Figure]:
    """`score` beside the least that any program must do with the file."""
    for kind, game, must, aim in (
        ("chinese", "Chinese Poker", 3, 1.5),
        ("telesina", "Telesina", 3.5, 2),
    ):
        path = data.table(kind, rows)
        score = ours("score", path, *CSV)
        bare = python("-c", f"import pyarrow.csv; pyarrow.csv.read_csv({str(path)!r})")
        same("the rows counted", sum(map(int, score.column("deals").values())), rows)
        work = f"`score`, {rows:,} {game} rows, over a bare `pyarrow.csv.read_csv`"
        yield ratio(work, seconds(score, bare, times=11), must, aim)


def script(rows: int) -> Iterator[Figure]:
    """`score` beside what one would write without scorepad."""
    path = data.table("chinese", rows)
    score, plain = ours("score", path, *CSV), python("-m", "benchmarks.plain_script", path)
    same("the totals", score.column("units"), plain.column("units"))
    mine, theirs = seconds(score, plain, times=5)
    work = f"`score`, {rows:,} Chinese Poker rows, beside a `csv` and `phevaluator` script"
    yield Figure(work, theirs / mine, "× as fast", f"{mine:.3f} s, {theirs:.3f} s", 15, 30, True)


def betting(rows: int) -> Iterator[Figure]:
    """Telesina with every action, read and replayed, beside PokerKit playing stud."""
    deals, stud_deals = rows // 50, 200
    path = data.betting(deals)
    scores = scorepad.score(path)
    same("the deals replayed", (len(scores.deals), len(scores.problems)), (4 * deals, 0))
    rounds = [line for line in path.read_text("utf-8").splitlines() if line.startswith("round")]
    actions = sum(line.count(",") + 1 for line in rounds) / deals
    times = seconds(lambda: scorepad.score(path).players, lambda: _stud(stud_deals), times=3)
    mine, theirs = deals / times[0], stud_deals / times[1]
    basis = f"{mine:,.0f} and {theirs:,.0f} deals a second, "
    basis += f"of {actions:.0f} and {_stud(stud_deals):.0f} actions"
    work = "Telesina's betting replayed, beside PokerKit playing stud"
    yield Figure(work, mine / theirs, "× as fast", basis, 15, 100, True)


def _stud(deals: int) -> float:
    """Play four-handed seven-card stud with PokerKit. Gives the actions to a deal."""
    random, actions = Random(1), 0
    for _ in range(deals):
        state = FixedLimitSevenCardStud.create_state(tuple(Automation), True, 1, 1, 2, 4, 200, 4)
        while state.status:
            actions += 1
            if state.can_post_bring_in():
                state.post_bring_in()
            elif random.random() < 0.15 and state.can_complete_bet_or_raise_to():
                state.complete_bet_or_raise_to()
            elif state.checking_or_calling_amount and random.random() < 0.2:
                state.fold()
            else:
                state.check_or_call()
        same("PokerKit's chips before and after", sum(state.stacks), 800)
    return actions / deals


def open_face(rows: int) -> Iterator[Figure]:
    """Fantasyland beside a plain search, its largest hands beside its usual ones, and `luck`."""
    decks = [shuffled_deck(Random(seed), "23456789TJQKA") for seed in range(100)]

    def advised(cards: int, hands: int = len(decks)) -> list[int]:
        found = (
            scorepad.advise(deck[:cards], top=1, settings={"game": "open-face"})
            for deck in decks[:hands]
        )
        return [int(advice["expected"][0].as_py()) for advice in found]

    def searched() -> list[int]:
        return [plain_search.best_worth(deck[:14]) for deck in decks[:5]]

    same("the best settings", advised(14, 5), searched())
    mine, theirs = (each / 5 for each in seconds(lambda: advised(14, 5), searched, times=2))
    work = "`advise`, 14 cards in Fantasyland, beside an `itertools` and `phevaluator` search"
    basis = f"{mine:.4f} s, {theirs:.3f} s a hand"
    yield Figure(work, theirs / mine, "× as fast", basis, 50, 500, True)

    pair = seconds(lambda: advised(17), lambda: advised(14), times=3)
    yield ratio(f"`advise`, {len(decks)} hands of 17 cards, over those of 14", pair, 5, 2)

    deals = rows // 500
    large, small = (ours("luck", data.pineapple(count), *CSV) for count in (deals, deals // 10))
    same("the deals compared", set(large.column("compared").values()), {str(deals)})
    work = f"`luck`, {deals:,} deals of Open Face, over a tenth of them"
    yield ratio(work, seconds(large, small, times=2), 12)


def nights(rows: int) -> Iterator[Figure]:
    """What a host has: one small file, and in time a folder of them."""
    night = ours("score", "sample_data/chinese/2026-01-09.txt")
    pair = seconds(night, python("-c", "import pyarrow, numpy, click"), times=11)
    yield ratio("`score`, one night, over importing pyarrow, NumPy and click", pair, 3, 2)

    count = rows // 2000
    folder, whole = (ours("score", path, *CSV) for path in data.nights(count))
    same("the totals", folder(), whole())
    work = f"`score`, {count} files of a night each, over the same in one file"
    yield ratio(work, seconds(folder, whole, times=3), 6, 3)


def serve(rows: int) -> Iterator[Figure]:
    """A deal's time runs from its first hand being sent until every phone has the result."""
    deals = max(rows * 3 // 10_000, 12)
    with phones.night(phones=8) as long_night, phones.night(phones=8) as new_night:
        for _ in range(deals - 5):
            next(long_night)
        # The very first also loads the templates, which would flatter the last.
        next(new_night)
        last, first = zip(*((next(long_night), next(new_night)) for _ in range(5)), strict=True)
    work = f"`serve` with 8 phones open, deal {deals} of a night over the first"
    yield ratio(work, [median(last), median(first)], 2)


def audit(rows: int) -> Iterator[Figure]:
    """`audit` beside `score` of the same file."""
    path = data.table("ledger", rows)
    command = ours("audit", path, *CSV, status=1)
    same("the findings", [row["kind"] for row in command.rows()], ["mismatch"] * (rows // 400))
    pair = seconds(command, ours("score", path, *CSV), times=3)
    yield ratio(f"`audit`, {rows:,} rows with 1% of deals wrong, over `score`", pair, 3)


def store(rows: int) -> Iterator[Figure]:
    """`import` into a new database, beside `score` of the same file."""
    path = data.table("chinese", rows)
    score = ours("score", path, *CSV)
    _importing(path)()
    stored = ours("stats", "leaderboard", "--db", _database(path), *CSV)
    same("the totals", stored.column("net"), score.column("net"))
    pair = seconds(_importing(path), score, times=3)
    yield ratio(f"`import`, {rows:,} rows, over `score`", pair, 10)


def _database(path: Path) -> Path:
    return path.with_suffix(".duckdb")


def _importing(path: Path) -> Callable[[], str]:
    def afresh() -> str:
        _database(path).unlink(missing_ok=True)
        return ours("import", path, "--db", _database(path))()

    return afresh


def memory(rows: int) -> Iterator[Figure]:
    """The most memory that `score` holds at once."""
    large, small = (ours("score", data.table("chinese", size), *CSV) for size in (10 * rows, rows))
    same("the rows counted", sum(map(int, large.column("deals").values())), 10 * rows)
    work = f"`score`, {10 * rows:,} rows, peak memory"
    yield Figure(work, large.megabytes(), "MB", f"{small.megabytes():.0f} MB for a tenth", 400, 250)


def growth(rows: int) -> Iterator[Figure]:
    """Of the commands that read many deals, the one that ten times the deals slows most."""
    large, small = _commands(rows // 10), _commands(rows // 100)
    times = {name: seconds(large[name], small[name], times=2) for name in large}
    worst = max(times, key=lambda name: times[name][0] / times[name][1])
    yield ratio(f"any command at ten times the deals; the worst is `{worst}`", times[worst], 12)


def _commands(deals: int) -> dict[str, Callable[[], str]]:
    """`import` comes before those that read its database. `luck` gets a tenth of the deals."""
    path = data.table("chinese", 4 * deals)
    stored = ("--db", _database(path))
    return {
        "score": ours("score", path),
        "inspect": ours("inspect", path),
        "settle": ours("settle", path),
        "audit": ours("audit", data.table("ledger", 4 * deals), *CSV, status=1),
        "fairness": ours("fairness", path),
        "luck": ours("luck", data.table("chinese", 4 * (deals // 10))),
        "import": _importing(path),
        "show": ours("show", *stored),
        "stats": ours("stats", "records", *stored),
        "find": ours("find", "--foul", *stored, *CSV),
        "sql": ours("sql", "select payee, sum(amount) from flows group by all", *stored),
        "export": ours("export", *stored, *CSV),
        "report": ours("report", "--no-luck", *stored, "-o", data.FOLDER / "page.html"),
    }
