"""The Python API: `score` and `audit`."""

import os
from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal
from functools import cached_property
from typing import Any, Literal, TypeAlias, TypedDict, Unpack

import pyarrow as pa

from scorepad import pipeline
from scorepad.analysis import audit as auditing
from scorepad.analysis.auditing.accepted import Accepted
from scorepad.parsers.choices import read_options
from scorepad.parsers.formats import sources
from scorepad.pipeline import Batch
from scorepad.schemas import results
from scorepad.schemas.errors import ScorepadError, UnreadableFile
from scorepad.schemas.money import value_text
from scorepad.scoring import tables
from scorepad.scoring.outcome import Scored

Path: TypeAlias = str | os.PathLike[str]
Input: TypeAlias = Path | pa.Table | Iterable[Path | pa.Table]


class Options(TypedDict, total=False):
    rules: Path | None
    """A built-in rule set or a rules file, as `--rules`."""
    settings: Mapping[str, str | int | bool | Decimal]
    """Rule keys, as `--set`."""
    columns: Mapping[str, str]
    """Their header to ours, as `--column`."""
    fill_down: bool
    encoding: str | None
    date_order: Literal["dmy", "mdy"] | None
    decimal_mark: Literal["point", "comma"] | None
    shape: str | None
    header_row: int | None
    sheet: str | Iterable[str] | None
    totals: Literal["auto", "labelled"] | None
    scale: str | int | Decimal | None
    year: int | None
    unbalanced: Literal["refuse", "keep", "winners"] | None
    day_starts: str | None
    """A time of day such as "06:00", as `--day-starts`."""


class Scores:
    """What `score` returns. Each table is made when it is first asked for."""

    def __init__(self, batches: list[Scored]) -> None:
        self._batches = batches

    @cached_property
    def players(self) -> pa.Table:
        """One row per player, best first."""
        totals = tables.Totals()
        for part in (part for batch in self._batches for part in batch.outcomes):
            totals.add(part)
        return totals.table()

    @cached_property
    def deals(self) -> pa.Table:
        """One row per player per deal."""
        return self._table("deal")

    @cached_property
    def pairs(self) -> pa.Table:
        """One row per pair of players per deal of Chinese Poker."""
        return self._table("pair")

    @cached_property
    def pots(self) -> pa.Table:
        """One row per winner of each Telesina pot."""
        return self._table("pot")

    @cached_property
    def problems(self) -> pa.Table:
        """The errors, each of which left a deal out, and the warnings."""
        found = (problem._asdict() for batch in self._batches for problem in batch.problems)
        return results.from_rows(results.PROBLEMS, found)

    def _table(self, by: str) -> pa.Table:
        return pa.concat_tables(tables.table(batch, by) for batch in self._batches)


def score(source: Input, **options: Unpack[Options]) -> Scores:
    """Score the deals of a file, a folder, an Arrow table, or several of these.

    A bad deal is left out and listed in `problems`. A wrong option, or a file that cannot be read
    at all, raises `ScorepadError`.
    """
    return Scores([batch.scored for batch in _run(_find(source), options)])


def audit(
    source: Input,
    *,
    strict: bool = False,
    tolerance: str | int | Decimal = 0,
    accepted: Path | None = None,
    **options: Unpack[Options],
) -> pa.Table:
    """The findings of `scorepad audit`, as a table that is empty when nothing was found.

    `strict`, `tolerance` and `accepted` are the command's options of those names.
    """
    found = _find(source)
    terms = auditing.Terms(
        strict=strict,
        tolerance=auditing.read_tolerance(value_text(tolerance)),
        accepted=Accepted([os.fspath(accepted)] if accepted else []),
        passed_over=found.passed_over,
    )
    return auditing.audit(_run(found, options), terms).findings


def _find(source: Any) -> sources.Sources:
    one = isinstance(source, str | bytes | os.PathLike) or hasattr(source, "__arrow_c_stream__")
    inputs = [
        _input(each) for each in ([source] if one or not isinstance(source, Iterable) else source)
    ]
    if not inputs:
        raise ScorepadError("there is nothing to read; give a path or a pyarrow Table")
    return sources.find(inputs)


def _run(found: sources.Sources, options: Options) -> Iterator[Batch]:
    if unknown := set(options) - set(Options.__annotations__):
        raise TypeError(f"unexpected keyword argument '{min(unknown)}'")
    given: dict[str, Any] = dict(options)
    rules = given.pop("rules", None)
    settings = [
        (key, value_text(value)) for key, value in (given.pop("settings", None) or {}).items()
    ]
    reading = read_options([os.fspath(rules)] if rules else [], settings, **given)
    return _readable(pipeline.run(found, reading))


def _input(given: Any) -> Any:
    if hasattr(given, "__arrow_c_stream__"):
        return given if isinstance(given, pa.Table) else pa.table(given)
    if isinstance(given, str | os.PathLike):
        return given
    raise TypeError(f"expected a path or a pyarrow Table, not {type(given).__name__}")


def _readable(batches: Iterator[Batch]) -> Iterator[Batch]:
    for batch in batches:
        for problem in batch.scored.problems.of_level("unreadable"):
            raise UnreadableFile(problem.file, problem.cause, problem.fix, problem.line)
        yield batch
