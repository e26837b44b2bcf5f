"""The one scorer: deals go in, and outcomes and problems come out."""

from collections.abc import Callable
from functools import partial

from scorepad.games import registry
from scorepad.games.protocol import Game
from scorepad.schemas.deals import Deals
from scorepad.schemas.problems import Checker, Problems
from scorepad.scoring.outcome import Outcome, Scored
from scorepad.scoring.result_only import checked_result


def score(batch: Deals) -> Scored:
    """Score deals that are all of one game."""
    if not len(batch):
        return Scored([], Problems())
    game = registry.BY_NAME.get(batch.game)
    if not game:
        return _settle(batch, _money_result)
    if not (result_only := batch.deals["result_only"] != 0).any():
        return _score_played(game, batch)
    in_money = batch.rule(lambda rules: rules.result_in == "money")
    return Scored.together(
        [
            _score_played(game, batch.only(~result_only)),
            _settle(batch.only(result_only & in_money), _money_result),
            _settle(batch.only(result_only & ~in_money), partial(_points_result, game)),
        ]
    )


def _score_played(game: Game, batch: Deals) -> Scored:
    checker = Checker(batch)
    if len(batch):
        game.check(checker)
    scored = _settle(batch.only(~checker.bad), game.score)
    return Scored(scored.outcomes, checker.problems + scored.problems)


def _money_result(checker: Checker) -> Outcome:
    result = checked_result(checker)
    return Outcome(checker.deals, None, result, result)


def _points_result(game: Game, checker: Checker) -> Outcome:
    return game.score_result(checker, checked_result(checker, whole_points=True))


def _settle(batch: Deals, settle: Callable[[Checker], Outcome]) -> Scored:
    """Some errors show only as a deal is settled. The others are then settled without it."""
    errors = Problems()
    while len(batch):
        checker = Checker(batch)
        outcome = settle(checker)
        if not checker.bad.any():
            return Scored([outcome], errors + checker.problems)
        batch, errors = batch.only(~checker.bad), errors + checker.problems.of_level("error")
    return Scored([], errors)
