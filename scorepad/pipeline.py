"""Read, then score, batch by batch. Every command and the Python API come through here."""

import os
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import Any, NamedTuple, TypeVar

from scorepad.parsers.build import Built, build
from scorepad.parsers.formats import read_source
from scorepad.parsers.options import Origin, Reading, ReadOptions, WholeFileNeeded
from scorepad.parsers.sheet import Sheet
from scorepad.parsers.sources import Source, Sources
from scorepad.repeats import Register, Watch
from scorepad.review import Review
from scorepad.schemas import fingerprints
from scorepad.schemas.deals import Payment
from scorepad.schemas.errors import Unreadable
from scorepad.schemas.problems import Problem, Problems
from scorepad.scoring.scorer import Scored, score

_In, _Out = TypeVar("_In"), TypeVar("_Out")


class Batch(NamedTuple):
    source: Source
    scored: Scored
    """With every problem of the batch, whichever stage found it."""
    payments: list[Payment]
    ignored: tuple[str, ...] = ()
    """The headers of the columns that were not read."""
    file: str = ""


def run(sources: Sources, options: ReadOptions, consume: Callable[[Iterator[Batch]], _Out]) -> _Out:
    """Give the batches to `consume`, and return what it does.

    A first pass takes large files a batch at a time. Should one turn out to need reading whole,
    as when a deal's rows are scattered, `consume` is called again from the start. So it must keep
    its state to itself, and publish nothing before the last batch.
    """
    try:
        return consume(_batches(sources, Reading(options)))
    except WholeFileNeeded:
        pass
    return consume(_batches(sources, Reading(options, whole_files=True)))


def _batches(sources: Sources, reading: Reading) -> Iterator[Batch]:
    watch, register, review = Watch(), Register(), Review(sources.notes, reading.options.overrides)
    payments = _Payments()

    def sheets() -> Iterator[tuple[int, Sheet]]:
        for index, source in enumerate(sources.files):
            start = reading.deals_read, reading.whole_files
            try:
                for sheet in read_source(reading, source):
                    yield index, sheet
            except Unreadable as error:
                # Nothing of a refused file may count, and some of this one already has.
                if reading.deals_read > start[0] and not start[1]:
                    raise WholeFileNeeded from None
                yield index, Sheet(Origin(source.name, ""), notes=[Problem.unreadable(error)])

    def built(item: tuple[int, Sheet]) -> tuple[int, Sheet, Built]:
        return *item, build(item[1], reading.options.overrides)

    def first_pass(item: tuple[int, Sheet]) -> tuple[int, Sheet, Built, Scored, Any]:
        index, sheet, read = built(item)
        return index, sheet, read, score(read.deals), fingerprints.identity(sheet.deals.deals)

    def second_pass(item: tuple[int, Sheet, Built]) -> tuple[int, Sheet, Built, Scored, Any]:
        index, sheet, read = item
        repeats = register.check(read.deals, index)
        scored = score(read.deals.only(~repeats.bad))
        return (
            index,
            sheet,
            read,
            scored._replace(problems=scored.problems + repeats.problems),
            None,
        )

    done = (
        map(second_pass, _in_threads(built, sheets()))
        if reading.whole_files
        else _in_threads(first_pass, sheets())
    )
    for index, sheet, read, scored, keys in done:
        if keys is not None:
            watch.add(keys)
        source = sources.files[index]
        paid, notes = payments.new(index, sheet.payments)
        notes = review.batch(source.name, sheet, scored, paid, read.notes + notes)
        problems = read.problems + scored.problems + Problems.of(notes)
        yield Batch(
            source, scored._replace(problems=problems), paid, sheet.ignored, sheet.origin.file
        )
    watch.check()
    if notes := review.closing([source.name for source in sources.files]):
        yield Batch(Source(""), Scored([], Problems.of(notes)), [])


class _Payments:
    """A payment that another file of the run gives too counts once, as a deal does."""

    def __init__(self) -> None:
        self._most: Counter[tuple[object, ...]] = Counter()
        self._in_file: Counter[tuple[object, ...]] = Counter()

    def new(self, source: int, payments: list[Payment]) -> tuple[list[Payment], list[Problem]]:
        kept, notes = [], []
        for paid in payments:
            key = paid.session, paid.date, paid.payer, paid.payee, paid.amount
            self._in_file[source, key] += 1
            if self._in_file[source, key] > self._most[key]:
                self._most[key] += 1
                kept.append(paid)
            else:
                cause = "another file gives this payment for the same session, so it counts once"
                fix = "if it was made twice, write both in one file"
                notes.append(Problem("warning", paid.file, paid.line, cause, fix))
        return kept, notes


def _in_threads(work: Callable[[_In], _Out], items: Iterator[_In]) -> Iterator[_Out]:
    """`map`, with the next item being read while others are worked on."""
    start: Iterable[_In] = list(islice(items, 3))
    if len(list(start)) < 3:
        yield from map(work, start)
        return
    from concurrent.futures import ThreadPoolExecutor

    workers = max(min((os.cpu_count() or 2) - 1, 3), 1)
    items, start = chain(iter(start), items), ()
    with ThreadPoolExecutor(workers) as pool:
        pending = deque(pool.submit(work, item) for item in islice(items, workers + 1))
        for item in items:
            pending.append(pool.submit(work, item))
            yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
