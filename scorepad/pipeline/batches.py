"""Read, then score, batch by batch. Every command and the Python API come through here."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing
from typing import NamedTuple

from scorepad.games.scorer import score
from scorepad.parsers.account import Account
from scorepad.parsers.deals.build import ParsedBatch
from scorepad.parsers.formats.sources import Source, Sources
from scorepad.parsers.options import ReadOptions
from scorepad.pipeline.checks.review import Review
from scorepad.pipeline.intake import Intake, RunPlayers
from scorepad.pipeline.repeats import DealRegister, PaymentRegister
from scorepad.pipeline.spool import Spool
from scorepad.schemas.deals import Deals, Payment
from scorepad.schemas.problems import Checker, Problems
from scorepad.schemas.threads import ROWS_WORTH_A_THREAD, two_at_a_time
from scorepad.scoring.outcome import ScoredDeals


class ScoredBatch(NamedTuple):
    """Some scored deals of one file, with all else that was found among them."""

    source: Source
    scored: ScoredDeals
    """With every problem of the batch, whichever stage found it."""
    payments: Sequence[Payment]
    ignored: tuple[str, ...] = ()
    """The headers of the columns that were not read."""
    file: str = ""
    has_results: bool = False
    accounts: Sequence[Account] = ()
    """How the file was read. They come with its last batch."""
    left_out: Sequence[Deals] = ()
    """The deals that have an error or came twice, as far as they could be read."""
    allowed: frozenset[str] = frozenset()
    """The codes of the doubts that the options or the file itself answer."""
    players: RunPlayers = RunPlayers()
    """Those of the whole run."""
    currencies: Mapping[str, tuple[str, int]] = {}
    """Each that its file names, with the place where it first does."""


def read_and_score(
    sources: Sources, options: ReadOptions, progress: Callable[[int], None] = lambda deals: None
) -> Iterator[ScoredBatch]:
    """The scored deals of some files, each once. `progress` is told how many more were read."""
    with closing(Spool()) as spool:
        intake = Intake(options, spool, progress)
        for source in sources.files:
            intake.read(source)
        deals, payments = DealRegister(intake.repeated_identities()), PaymentRegister()
        review = Review(intake, options, sources)
        checked = ((parsed, deals.repeats_in(parsed)) for parsed in spool.drain())
        is_long = spool.seats >= ROWS_WORTH_A_THREAD
        for parsed, scored in two_at_a_time(_score, checked) if is_long else map(_score, checked):
            problems = scored.problems + Problems.of(review.add(parsed, scored))
            allowed = intake.allowed(parsed.file)
            yield ScoredBatch(
                sources.files[parsed.source],
                scored._replace(problems=problems.judged(allowed)),
                payments.new(parsed.source, parsed.payments),
                parsed.ignored,
                parsed.file,
                parsed.has_results,
                parsed.accounts,
                [*parsed.left_out, *_not_scored(parsed, scored)],
                allowed,
                intake.players,
                intake.currencies_of_files[parsed.source],
            )
    last = [*review.problems(), *payments.problems(deals.sources_with_shared_deals)]
    if last:
        judged = Problems.of(problem.judged(intake.allowed(problem.file)) for problem in last)
        yield ScoredBatch(Source(""), ScoredDeals([], judged), [])


def _score(checked: tuple[ParsedBatch, list[Checker]]) -> tuple[ParsedBatch, ScoredDeals]:
    """This runs in two threads at once, so it may change nothing that batches share."""
    parsed, repeats = checked
    parts = [ScoredDeals([], parsed.deal_problems)]
    for each in repeats:
        parts += [ScoredDeals([], each.problems), score(each.batch.only(~each.bad))]
    scored = ScoredDeals.together(parts)
    scored.outcomes.sort(key=lambda outcome: outcome.result_only)
    return parsed, scored


def _not_scored(parsed: ParsedBatch, scored: ScoredDeals) -> list[Deals]:
    """The deals that could be read, but had an error or came twice."""
    done = [outcome.batch for outcome in scored.outcomes]
    if sum(map(len, done)) == sum(map(len, parsed.batches)):
        return []
    return [batch.only(rest) for batch in parsed.batches if (rest := batch.not_in(done)).any()]
