"""Timing things side by side: in turn, several times, keeping the best of each.

Other work on the machine only ever adds time, so the best run is the steadiest figure.
"""

import csv
import os
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

SCOREPAD = str(Path(sys.executable).with_name("scorepad"))

# A child's peak memory counts what its parent held when it forked, so a small parent measures it.
_PEAK = """
import os, subprocess, sys
child = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
print(os.wait4(child.pid, 0)[2].ru_maxrss * (1 if sys.platform == "darwin" else 1024))
"""


@dataclass
class Command:
    """A whole process, start-up included."""

    words: tuple[str, ...]
    status: int = 0

    def __call__(self) -> str:
        # Every process gets the same idle-thread setting that scorepad gives itself.
        environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
        done = subprocess.run(self.words, capture_output=True, encoding="utf-8", env=environment)
        if done.returncode != self.status:
            raise SystemExit(f"{' '.join(self.words)} ended with {done.returncode}:\n{done.stderr}")
        return done.stdout

    def rows(self) -> list[dict[str, str]]:
        return list(csv.DictReader(self().splitlines()))

    def column(self, name: str) -> dict[str, str]:
        return {row["player"]: row[name] for row in self.rows()}

    def megabytes(self) -> float:
        return int(python("-c", _PEAK, *self.words)()) / 10**6


def ours(*words: object, status: int = 0) -> Command:
    return Command((SCOREPAD, *map(str, words)), status)


def python(*words: object) -> Command:
    return Command((sys.executable, *map(str, words)))


def seconds(*works: Callable[[], object], times: int) -> list[float]:
    taken: list[list[float]] = [[] for _ in works]
    for _ in range(times):
        for work, record in zip(works, taken, strict=True):
            started = time.perf_counter()
            work()
            record.append(time.perf_counter() - started)
    return [min(record) for record in taken]


def same(what: str, found: object, expected: object) -> None:
    """End the run unless both sides give the same answer."""
    if found != expected:
        raise SystemExit(f"{what} differ, so nothing is timed:\n{found}\n{expected}")


class Figure(NamedTuple):
    """A row of the table."""

    work: str
    value: float
    unit: str
    basis: str
    must: float
    aim: float | None = None
    more_is_better: bool = False

    def meets(self, bar: float | None) -> bool:
        return bar is None or (self.value >= bar if self.more_is_better else self.value <= bar)

    def __str__(self) -> str:
        value = f"{self.value:,.0f}" if self.value >= 100 else f"{self.value:.3g}"
        bars = [
            "" if bar is None else f"{bar:,}" + ("" if self.meets(bar) else " (missed)")
            for bar in (self.must, self.aim)
        ]
        return f"| {self.work} | {value} {self.unit} | {bars[0]} | {bars[1]} | {self.basis} |"


def ratio(
    work: str,
    pair: list[float],
    must: float,
    aim: float | None = None,
) -> Figure:
    """The first time as a multiple of the second."""
    return Figure(
        work, pair[0] / pair[1], "× the time", f"{pair[0]:.3f} s, {pair[1]:.3f} s", must, aim
    )
