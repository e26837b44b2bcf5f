"""Read, then score, batch by batch. Every command and the Python API come through here."""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeVar

from scorepad.games.scorer import Scored, score
from scorepad.parsers.deals.build import build
from scorepad.parsers.deals.raw import RawDeals
from scorepad.parsers.formats.sources import Source, Sources
from scorepad.parsers.options import Origin, Reading, ReadOptions, WholeFileNeeded
from scorepad.parsers.read import read_source
from scorepad.repeats import Register, Watch
from scorepad.review import Review
from scorepad.schemas import fingerprints
from scorepad.schemas.deals import Payment
from scorepad.schemas.errors import UnreadableFile
from scorepad.schemas.problems import Problem, Problems

_Out = TypeVar("_Out")


class Batch(NamedTuple):
    source: Source
    scored: Scored
    """With every problem of the batch, whichever stage found it."""
    payments: list[Payment]
    ignored: tuple[str, ...] = ()
    """The headers of the columns that were not read."""
    file: str = ""
    has_results: bool = False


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
    watch, register, payments = Watch(), Register(), _Payments()
    review = Review(sources.problems, reading.options.overrides)
    for index, source in enumerate(sources.files):
        for raw in _raw_deals(reading, source):
            deals, of_deals, problems = build(raw, reading.options.overrides)
            if reading.whole_files:
                repeats = register.check(deals, index)
                deals, of_deals = deals.only(~repeats.bad), of_deals + repeats.problems
            else:
                watch.add(fingerprints.identity(raw.deals.deals))
            scored = score(deals)
            paid, more = payments.new(index, raw.payments)
            problems = review.batch(source.name, raw, scored, paid, problems + more)
            scored = scored._replace(problems=of_deals + scored.problems + Problems.of(problems))
            yield Batch(source, scored, paid, raw.ignored, raw.origin.file, raw.has_results)
    watch.check()
    if problems := review.closing([source.name for source in sources.files]):
        yield Batch(Source(""), Scored([], Problems.of(problems)), [])


def _raw_deals(reading: Reading, source: Source) -> Iterator[RawDeals]:
    before = reading.deals_read
    try:
        yield from read_source(reading, source)
    except UnreadableFile as error:
        # Nothing of a refused file may count, and some of this one already has.
        if reading.deals_read > before and not reading.whole_files:
            raise WholeFileNeeded from None
        yield RawDeals(Origin(source.name, ""), problems=[Problem.unreadable(error)])


class _Payments:
    """A payment that another file of the run gives too counts once, as a deal does."""

    def __init__(self) -> None:
        self._most: Counter[tuple[object, ...]] = Counter()
        self._in_file: Counter[tuple[object, ...]] = Counter()

    def new(self, source: int, payments: list[Payment]) -> tuple[list[Payment], list[Problem]]:
        kept, problems = [], []
        for paid in payments:
            key = paid.session, paid.date, paid.payer, paid.payee, paid.amount
            self._in_file[source, key] += 1
            if self._in_file[source, key] > self._most[key]:
                self._most[key] += 1
                kept.append(paid)
            else:
                cause = "another file gives this payment for the same session, so it counts once"
                fix = "if it was made twice, write both in one file"
                problems.append(Problem("warning", paid.file, paid.line, cause, fix))
        return kept, problems
