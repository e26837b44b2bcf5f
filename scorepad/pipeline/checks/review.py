"""Runs the checks that need the whole run in view, such as that for a file that came twice."""

from collections.abc import Iterator
from typing import Protocol

import numpy as np

from scorepad.parsers.deals.build import ParsedBatch
from scorepad.parsers.formats.sources import Sources
from scorepad.parsers.options import ReadOptions
from scorepad.pipeline.checks.copies import CopyCheck
from scorepad.pipeline.checks.encodings import EncodingCheck
from scorepad.pipeline.checks.idle_settings import IdleSettingCheck
from scorepad.pipeline.checks.names import NameCheck, merged_names_in_use
from scorepad.pipeline.checks.nights import COUNTS_TWICE, NightCheck
from scorepad.pipeline.checks.skipped_files import skipped_files
from scorepad.pipeline.checks.skipped_sheets import SkippedSheetCheck
from scorepad.pipeline.checks.summaries import SummaryCheck
from scorepad.pipeline.intake import Intake
from scorepad.schemas.catalogue import CATALOGUE, Level
from scorepad.schemas.errors import counted, listed_briefly
from scorepad.schemas.money import distinct_currencies
from scorepad.schemas.problems import PASSED_OVER, Problem
from scorepad.scoring.outcome import ScoredDeals
from scorepad.scoring.result_only import result_lines

RESULTS_DIFFER = "results-differ"


class Check(Protocol):
    """Watches the batches go by, and then says what it found."""

    def add(self, parsed: ParsedBatch, scored: ScoredDeals) -> None: ...

    def problems(self) -> Iterator[Problem]: ...


class Review:
    """All the checks of one run. `intake` has read every one of the `sources`."""

    def __init__(self, intake: Intake, options: ReadOptions, sources: Sources) -> None:
        self._intake, self._options, self._sources = intake, options, sources
        self._untold = list(sources.problems)
        self._told: set[object] = set()
        self._checks: list[Check] = [
            SkippedSheetCheck(options, intake.accounts),
            EncodingCheck(options, intake.accounts),
            _EmptyFileCheck(sources),
            _RecordedResultCheck(),
            IdleSettingCheck(options, intake.renames_used),
            NightCheck(intake.has_ledger),
            CopyCheck(intake.default_sessions),
        ]
        if len(intake.default_sessions) > 1 and not options.labelled_totals:
            self._checks.append(SummaryCheck())
        self._checks.append(NameCheck(intake.players, options.knows_both))

    def add(self, parsed: ParsedBatch, scored: ScoredDeals) -> list[Problem]:
        """Take note of a batch. Gives its problems, but for those that its file has had already."""
        for check in self._checks:
            check.add(parsed, scored)
        fresh, self._untold = self._untold, []
        for problem in parsed.problems:
            is_once = problem.code and CATALOGUE[problem.code].once
            key = (problem.file, problem.code) if is_once else problem
            if key not in self._told or not problem.code:
                self._told.add(key)
                fresh.append(problem)
        return fresh

    def problems(self) -> list[Problem]:
        """What can be said only when the last batch has gone by."""
        found = [*self._untold, *skipped_files(self._sources, self._options)]
        found += [problem for check in self._checks for problem in check.problems()]
        found += [*self._currencies(), *merged_names_in_use(self._intake.players)]
        # A copy of a night, or its ledger, also adds up to it. One doubt is enough for that.
        doubted = {each.file for each in found if each.code in ("copy", COUNTS_TWICE)}
        return [each for each in found if each.code != "maybe-total" or each.file not in doubted]

    def _currencies(self) -> Iterator[Problem]:
        """Two currencies within one file were told as it was read."""
        named = distinct_currencies(self._intake.currencies)
        places = [self._intake.currencies[name] for name in named]
        if len({file for file, _ in places}) > 1:
            which = listed_briefly(named, 5)
            cause = f"the files' amounts are in {which}, and would be added as if in one"
            fix = "convert them to one currency, or settle each on its own"
            yield Problem("warning", *places[-1], cause, fix, "currencies")


class _EmptyFileCheck:
    """A file with no deals is passed over, unless all are like it."""

    def __init__(self, sources: Sources) -> None:
        self._names = [source.name for source in sources.files]
        self._with_content: set[str] = set()

    def add(self, parsed: ParsedBatch, scored: ScoredDeals) -> None:
        if parsed.games or parsed.payments or any(p.level != "warning" for p in parsed.problems):
            self._with_content.add(self._names[parsed.source])

    def problems(self) -> Iterator[Problem]:
        level: Level = "warning" if self._with_content else "unreadable"
        fix = "check that this is the right file"
        for name in self._names:
            if name not in self._with_content:
                yield Problem(level, name, None, "it holds no deals", fix, PASSED_OVER)


class _RecordedResultCheck:
    """Counts the deals whose recorded result is not what their cards give."""

    def __init__(self) -> None:
        self._count, self._first_place = 0, ("", 0)

    def add(self, parsed: ParsedBatch, scored: ScoredDeals) -> None:
        for outcome in scored.outcomes:
            batch = outcome.batch
            differing = np.flatnonzero(batch.any_seat(outcome.differs()))
            if len(differing) and not self._count:
                line = int(result_lines(batch)[differing[0]])
                self._first_place = batch.deals.text("file", differing[0]), line
            self._count += len(differing)

    def problems(self) -> Iterator[Problem]:
        if self._count:
            cause = f"in {counted(self._count, 'deal')} the recorded result differs from the cards"
            fix = "the cards count, and 'scorepad audit' says why"
            yield Problem("warning", *self._first_place, cause, fix, RESULTS_DIFFER)
