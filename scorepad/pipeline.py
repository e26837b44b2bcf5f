"""Read, then score, batch by batch. Every command and the Python API come through here."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing
from typing import NamedTuple

from scorepad.games.scorer import score
from scorepad.intake import Intake
from scorepad.parsers.account import Account
from scorepad.parsers.formats.sources import Source, Sources
from scorepad.parsers.options import ReadOptions
from scorepad.repeats import DealRegister, PaymentRegister
from scorepad.review import Review
from scorepad.schemas.deals import Payment
from scorepad.schemas.problems import Problems
from scorepad.scoring.outcome import Scored
from scorepad.spool import Spool


class Batch(NamedTuple):
    source: Source
    scored: Scored
    """With every problem of the batch, whichever stage found it."""
    payments: list[Payment]
    ignored: tuple[str, ...] = ()
    """The headers of the columns that were not read."""
    file: str = ""
    has_results: bool = False
    accounts: Sequence[Account] = ()
    """How the file was read. They come with its last batch."""
    player_ids: Mapping[str, str] = {}
    """The name under which each id of the run is shown."""


def run(
    sources: Sources, options: ReadOptions, progress: Callable[[int], None] = lambda deals: None
) -> Iterator[Batch]:
    """The scored deals of some files, each once. `progress` is told how many more were read."""
    with closing(Spool()) as spool:
        intake = Intake(options, spool, progress)
        for index, source in enumerate(sources.files):
            intake.read(index, source)
        deals, payments = DealRegister(intake.repeated_identities()), PaymentRegister()
        review = Review(sources.problems, options, intake.has_ledger)
        for parsed in spool.drain():
            parts = [Scored([], parsed.deal_problems)]
            for batch in parsed.batches:
                repeats = deals.check(batch, parsed.source)
                parts += [Scored([], repeats.problems), score(batch.only(~repeats.bad))]
            scored = Scored.together(parts)
            scored.outcomes.sort(key=lambda outcome: outcome.result_only)
            paid, warnings = payments.new(parsed.source, parsed.payments)
            source = sources.files[parsed.source]
            parsed = parsed._replace(payments=paid, problems=[*parsed.problems, *warnings])
            problems = scored.problems + Problems.of(review.batch(source.name, parsed, scored))
            scored = scored._replace(problems=problems)
            yield Batch(
                source,
                scored,
                paid,
                parsed.ignored,
                parsed.file,
                parsed.has_results,
                parsed.accounts,
                intake.ids.shown,
            )
    if last := review.closing([source.name for source in sources.files], intake.renames_used):
        yield Batch(Source(""), Scored([], Problems.of(last)), [])
