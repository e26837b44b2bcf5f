"""Finds the problems that need the whole run in view, such as a file that came twice."""

from collections.abc import Iterator

import numpy as np

from scorepad.games import registry
from scorepad.parsers.deals.stakes import stake_doubt
from scorepad.parsers.formats.sources import Sources
from scorepad.parsers.options import ReadOptions
from scorepad.pipeline.checks.copies import CopyCheck
from scorepad.pipeline.checks.encodings import EncodingCheck
from scorepad.pipeline.checks.idle_keys import IdleKeys, games_of
from scorepad.pipeline.checks.names import NameCheck
from scorepad.pipeline.checks.nights import NightCheck
from scorepad.pipeline.checks.skipped_files import skipped_files
from scorepad.pipeline.checks.skipped_sheets import SkippedSheetCheck
from scorepad.pipeline.checks.summaries import SummaryCheck
from scorepad.pipeline.intake import Intake
from scorepad.pipeline.spool import ParsedBatch
from scorepad.schemas.catalogue import CATALOGUE, Level
from scorepad.schemas.errors import counted, listed_briefly, quoted
from scorepad.schemas.money import distinct_currencies
from scorepad.schemas.names import keyword, player_key
from scorepad.schemas.problems import PASSED_OVER, Problem
from scorepad.schemas.rules import RuleSet
from scorepad.scoring.outcome import Outcome, ScoredDeals
from scorepad.scoring.result_only import result_lines

RESULTS_DIFFER = "results-differ"
_SET = "--set"


class Review:
    """Watches the batches go by. `intake` has read every one of the `sources`."""

    def __init__(self, intake: Intake, options: ReadOptions, sources: Sources) -> None:
        self._intake, self._options, self._sources = intake, options, sources
        self._untold = list(sources.problems)
        self._told: set[object] = set()
        self._with_content: set[str] = set()
        self._nights = NightCheck(intake.has_ledger)
        self._names = NameCheck(intake.names(), intake.vouched_for(), options.knows_both)
        self._copies = CopyCheck(intake.default_sessions)
        self._summaries = SummaryCheck()
        self._encodings = EncodingCheck()
        self._skipped_sheets = SkippedSheetCheck(options)
        self._idle_in_file: dict[str, IdleKeys] = {}
        self._idle_in_run = IdleKeys(_SET)
        for layer in options.overrides:
            if layer.name == _SET:
                self._idle_in_run.written = dict.fromkeys(layer.values, 0)
        self._at_default_stake: set[str] = set()
        """The games of which some deal is scored at 1 a point."""
        self._differing, self._first_difference = 0, ("", 0)

    def batch(self, parsed: ParsedBatch, scored: ScoredDeals) -> list[Problem]:
        """Take note of a batch. Gives its problems, but for those that its file has had already."""
        source = self._sources.files[parsed.source].name
        self._skipped_sheets.add(parsed, scored.outcomes, is_sheet=parsed.file != source)
        if not self._options.encoding:
            self._encodings.add(parsed)
        if parsed.games or parsed.payments or any(p.level != "warning" for p in parsed.problems):
            self._with_content.add(source)
        in_file = self._idle_in_file.setdefault(parsed.file, IdleKeys(parsed.file))
        in_file.written = {**parsed.settings, **in_file.written}
        for idle in (in_file, self._idle_in_run):
            idle.games |= parsed.games
            idle.add_problems(scored.problems)
            for outcome in scored.outcomes:
                idle.add_deals(outcome.deals)
        for outcome in scored.outcomes:
            self._add(source, parsed.file, outcome)
        for payment in parsed.payments:
            self._names.add_payment(payment)
            self._copies.add_payment(payment)
        fresh, self._untold = self._untold, []
        for problem in parsed.problems:
            is_once = problem.code and CATALOGUE[problem.code].once
            key = (problem.file, problem.code) if is_once else problem
            if key not in self._told or not problem.code:
                self._told.add(key)
                fresh.append(problem)
        return fresh

    def _add(self, source: str, file: str, outcome: Outcome) -> None:
        batch = outcome.deals
        self._names.add_deals(batch)
        self._nights.add(file, batch)
        self._copies.add(file, outcome)
        if len(self._intake.default_sessions) > 1 and not self._options.labelled_totals:
            self._summaries.add(source, file, outcome)
        if self._idle_in_run.written and (outcome.points == outcome.before_rake).all():
            self._at_default_stake.add(batch.game)
        differing = np.flatnonzero(batch.any_seat(outcome.differs()))
        if len(differing) and not self._differing:
            line = int(result_lines(batch)[differing[0]])
            self._first_difference = batch.deals.text("file", differing[0]), line
        self._differing += len(differing)

    def closing(self) -> list[Problem]:
        """What can be said only when the last batch has gone by."""
        found = [*self._untold, *skipped_files(self._sources, self._options)]
        found += [*self._skipped_sheets.problems(), *self._encodings.problems()]
        level: Level = "warning" if self._with_content else "unreadable"
        for name in (source.name for source in self._sources.files):
            if name not in self._with_content:
                fix = "check that this is the right file"
                found.append(Problem(level, name, None, "it holds no deals", fix, PASSED_OVER))
        if self._differing:
            deals = counted(self._differing, "deal")
            cause = f"in {deals} the recorded result differs from the cards"
            fix = "the cards count, and 'scorepad audit' says why"
            found.append(Problem("warning", *self._first_difference, cause, fix, RESULTS_DIFFER))
        for idle in self._idle_in_file.values():
            found += idle.problems()
        if self._idle_in_run.games:
            found += self._idle_options()
        found += [*self._nights.problems(), *self._copies.problems()]
        # A copy of a night, or its ledger, also adds up to it. One doubt is enough for that.
        doubted = {each.file for each in found if each.code in ("copy", "counts-twice")}
        found += [each for each in self._summaries.problems() if each.file not in doubted]
        return [*found, *self._names.problems(), *self._currencies(), *self._unmerged()]

    def _currencies(self) -> Iterator[Problem]:
        """Two currencies within one file were told as it was read."""
        named = distinct_currencies(self._intake.currencies)
        places = [self._intake.currencies[name] for name in named]
        if len({file for file, _ in places}) > 1:
            cause = (
                f"the files' amounts are in {listed_briefly(named, 5)}, and would be added as if "
                "in one"
            )
            fix = "convert them to one currency, or settle each on its own"
            yield Problem("warning", *places[-1], cause, fix, "currencies")

    def _unmerged(self) -> Iterator[Problem]:
        """Only a database applies a merge, so no file may use the spelling that it merges."""
        names = {player_key(name): name for name in self._intake.names()}
        for merge, file, line in self._intake.merges:
            if merge.key in names and merge.key != player_key(merge.player):
                cause = (
                    f"{quoted(names[merge.key])} is merged into {quoted(merge.player)} here, but "
                    "is read as a player in these files"
                )
                fix = "import this file alone, and then the others"
                yield Problem("unreadable", file, line, cause, fix)

    def _idle_options(self) -> Iterator[Problem]:
        yield from self._idle_in_run.problems()
        for layer in self._options.overrides:
            yield from self._unused_stakes(layer)
            if layer.name == _SET:
                continue
            # Each entry holds the games of which one must be played for an option to act.
            needs = [[layer.game]] if layer.game else [games_of(name) for name in layer.values]
            played = self._idle_in_run.games
            for game in sorted({games[0] for games in needs if games and not played & {*games}}):
                cause = f"there is no deal of {registry.title(game)} for this to touch"
                fix = "check the option and the game"
                yield Problem("warning", f"--rules {layer.name}", None, cause, fix, "idle-setting")
        for theirs, ours in self._options.columns.items():
            if keyword(theirs) not in self._intake.renames_used:
                cause, fix = f"no table has a column {quoted(theirs)}", "check its spelling"
                option = f"--column {theirs}={ours}"
                yield Problem("warning", option, None, cause, fix, "idle-setting")

    def _unused_stakes(self, layer: RuleSet) -> Iterator[Problem]:
        """`--set` gave the stake of a game that was not played, and none for the one that was."""
        played = [game for game in registry.GAMES if game.name in self._idle_in_run.games]
        if layer.name != _SET or any(game.stake in layer.values for game in played):
            return
        for other in registry.GAMES:
            rules = other.rules().changed(layer.values)
            for game in played if rules.point_value != other.rules().point_value else ():
                if game.name in self._at_default_stake:
                    cause, fix = stake_doubt(game, other.stake, rules.text(other.stake))
                    yield Problem("warning", _SET, None, cause, fix, "unused-stake")
                    return
