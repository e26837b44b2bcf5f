"""The one scorer: deals go in, and outcomes and problems come out."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from scorepad.games import registry
from scorepad.games.protocol import Game
from scorepad.schemas.deals import Deals
from scorepad.schemas.problems import Checker, Problems
from scorepad.schemas.rules import WHOLE_POINT
from scorepad.scoring import rake
from scorepad.scoring.outcome import Outcome, ScoredDeals
from scorepad.scoring.result_only import checked_result, find_rake


def score(batch: Deals) -> ScoredDeals:
    """Score deals that are all of one game."""
    if not len(batch):
        return ScoredDeals([], Problems())
    game = registry.BY_NAME.get(batch.game)
    if not game:
        return _settle(batch, partial(_money_result, False))
    if not (result_only := batch.deals["result_only"] != 0).any():
        return _score_played(game, batch)
    in_money = batch.rule(lambda rules: rules.result_in == "money")
    return ScoredDeals.together(
        [
            _score_played(game, batch.only(~result_only)),
            _settle(batch.only(result_only & in_money), partial(_money_result, game.has_pots)),
            _settle(batch.only(result_only & ~in_money), partial(_points_result, game)),
        ]
    )


def _score_played(game: Game, batch: Deals) -> ScoredDeals:
    checker = Checker(batch)
    if len(batch):
        game.engine.check(checker)
    scored = _settle(batch.only(~checker.bad), partial(_played, game))
    return ScoredDeals(scored.outcomes, checker.problems + scored.problems)


def _played(game: Game, checker: Checker) -> Outcome:
    outcome = rake.taken(checker, game.engine.score(checker))
    if not checker.bad.any():
        game.engine.question(checker, outcome)
    return outcome


def _money_result(has_pots: bool, checker: Checker) -> Outcome:
    paid, taken = find_rake(checker, np.full(len(checker.batch), WHOLE_POINT), has_pots)
    result = checked_result(checker, taken, whole_points=False)
    return Outcome(checker.batch, None, result, result, rake=paid)


def _points_result(game: Game, checker: Checker) -> Outcome:
    """Chips are written after rake, and units before it."""
    if game.has_pots:
        value = checker.batch.rule(lambda rules: rules.point_value)
        paid, taken = find_rake(checker, value, has_pots=True)
        chips = checked_result(checker, taken, whole_points=True)
        return replace(game.engine.score_result(checker, chips), rake=paid)
    units = checked_result(checker, np.zeros(len(checker.batch), int), whole_points=True)
    return rake.taken(checker, game.engine.score_result(checker, units))


def _settle(batch: Deals, settle: Callable[[Checker], Outcome]) -> ScoredDeals:
    """Some errors show only as a deal is settled. The others are then settled without it."""
    errors = Problems()
    while len(batch):
        checker = Checker(batch)
        outcome = settle(checker)
        if not checker.bad.any():
            return ScoredDeals([outcome], errors + checker.problems)
        batch, errors = batch.only(~checker.bad), errors + checker.problems.of_level("error")
    return ScoredDeals([], errors)
