"""Each question of `stats`, on a history beside one a tenth as long."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks import data
from benchmarks.timing import Command, Figure, ours, ratio, same, seconds
from scorepad.store.sql_files import QUESTIONS

_DEALS = 200_000
_CUTS = ("--by", "seat", "--by", "game")


def _history(deals: int) -> Path:
    """A new database. Two fifths of its deals are closed Chinese Poker, and the rest a mixture."""
    path = data.FOLDER / f"questions-{deals}.duckdb"
    path.unlink(missing_ok=True)
    fifth = deals // 5
    closed, open_face = data.table("chinese", 4 * 2 * fifth), data.table("open-face", 4 * fifth)
    for file in closed, open_face, data.table("telesina", 4 * fifth), data.betting(fifth):
        ours("import", file, "--db", path)()
    same(
        "the deals stored",
        ours("sql", "from deals", "--db", path, "--format", "csv")().count("\n") - 1,
        deals,
    )
    return path


def questions() -> Iterator[Figure]:
    databases = [_history(deals) for deals in (_DEALS, _DEALS // 10)]

    def timed(*words: str) -> list[float]:
        pair: list[Command] = [
            ours("stats", *words, "--db", path, "--format", "csv") for path in databases
        ]
        same(f"whether `{words[0]}` has rows", bool(pair[1].rows()), True)
        return seconds(*pair, times=3)

    yield ratio("`stats records`, 200,000 deals beside 20,000", timed("records"), 10)
    for title, flags in ("the question", ()), (f"the question with `{' '.join(_CUTS)}`", _CUTS):
        times = {question: timed(question, *flags) for question in QUESTIONS}
        worst = max(times, key=lambda question: times[question][0] / times[question][1])
        yield ratio(f"the same, for {title} that grows most: `{worst}`", times[worst], 10)
