"""Looks up the deal that `show` is asked for, in files or in the database."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
import pyarrow.compute as pc

from scorepad.analysis.audit.scope import days_of
from scorepad.cells.dates import day_named
from scorepad.games.scorer import score
from scorepad.library.archive import Archive
from scorepad.schemas import arrays
from scorepad.schemas.arrays import Mask
from scorepad.schemas.catalogue import DOUBTS
from scorepad.schemas.deals import EPOCH, DealId, Deals
from scorepad.schemas.names import clean, session_key
from scorepad.schemas.problems import NO_DEAL, Problem
from scorepad.scoring.outcome import ScoredDeals
from scorepad.store.filters import Filters, chosen_date, chosen_game

MOST_FOUND = 7


class DealMatch(NamedTuple):
    """A deal that fits what was asked."""

    id: DealId
    deal: Deals | None
    """None where it could not be scored."""
    problems: list[Problem]
    doubts_of_files: Sequence[Problem] = ()
    """The open doubts that belong to no one deal, and so may touch this one."""


class DealQuery:
    """What was said of the deal. Each part may be left out."""

    def __init__(
        self,
        deal: str | None = None,
        session: str | None = None,
        date: str | None = None,
        table: str | None = None,
        game: str | None = None,
    ) -> None:
        self.label = None if deal is None else clean(deal).removeprefix("#")
        self.session, self.date = session, chosen_date("--date", date)
        given = {"session": session, "table": table}
        self.names = {name: session_key(text) for name, text in given.items() if text}
        if game := chosen_game(game):
            self.names["game"] = game

    def deals(self, batch: Deals) -> Mask:
        table, wanted = batch.deals, np.ones(len(batch), bool)
        if self.label is not None:
            label = arrays.strings([self.label])[0]
            wanted &= arrays.to_numpy(pc.equal(table.arrow("deal"), label))
        for name, key in self.names.items():
            words = table.words(name)
            wanted &= words.spread([session_key(word) == key for word in words.words], bool)
        if self.date:
            wanted &= days_of(table) == (self.date - EPOCH).days
        return wanted

    def problem(self, problem: Problem) -> bool:
        return (
            problem.number != NO_DEAL
            and self.label in (None, problem.deal)
            and all(session_key(getattr(problem, n) or "") == key for n, key in self.names.items())
            and self.date in (None, problem.date or day_named(problem.session or ""))
        )

    def search(self, batches: Iterable[ScoredDeals]) -> list[DealMatch]:
        """The last few deals that fit, whether or not they could be scored."""
        found: list[DealMatch] = []
        doubts: list[Problem] = []
        for scored in batches:
            doubts += (each for each in scored.problems.of_level("doubt") if each.number == NO_DEAL)
            problems = list(filter(self.problem, scored.problems))
            found += [DealMatch(p.deal_id, None, [p]) for p in problems if p.level == "error"]
            for batch in (outcome.batch for outcome in scored.outcomes):
                for row in np.flatnonzero(self.deals(batch))[-MOST_FOUND:]:
                    deal_id = batch.identify(row)
                    own = [problem for problem in problems if problem.number == deal_id.number]
                    found.append(DealMatch(deal_id, batch.only(np.arange(len(batch)) == row), own))
            found = sorted(found, key=lambda each: each.id.number)[-MOST_FOUND:]
        return [each._replace(doubts_of_files=doubts) for each in found]


def look_up(archive: Archive, wanted: DealQuery) -> list[DealMatch]:
    """The last few deals of an archive that fit."""
    if archive.is_only_files:
        return wanted.search(batch.scored for batch in archive.files)
    sessions = (wanted.session,) if wanted.session else ()
    filters = Filters(wanted.names.get("game", ""), (), sessions, wanted.date, wanted.date)
    last = archive.database.last_deals(filters, wanted.label, wanted.names.get("table"), MOST_FOUND)
    return DealQuery().search(map(_score_stored, last))


def _score_stored(batch: Deals) -> ScoredDeals:
    """A stored deal's doubts were answered when it was imported."""
    scored = score(batch)
    return scored._replace(problems=scored.problems.only(lambda _, code: code not in DOUBTS))
