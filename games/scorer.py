"""The one scorer: a batch of deals of any games in, outcomes and problems out."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from scorepad.games.chinese import checks as chinese_checks
from scorepad.games.chinese import scoring as chinese
from scorepad.games.telesina import scoring as telesina
from scorepad.schemas.deals import Deals
from scorepad.schemas.problems import Checker, Problems
from scorepad.schemas.rules import Game
from scorepad.scoring import result_only
from scorepad.scoring.outcome import Outcome


class Scored(NamedTuple):
    parts: list[Outcome]
    """The good deals, one outcome for each kind of deal in the batch."""
    problems: Problems


def _score_chinese(checker: Checker) -> Outcome:
    hands = chinese.read_hands(checker.deals)
    chinese_checks.question_fouls(checker, hands)
    return chinese.score(checker, hands)


_Steps = tuple[Callable[[Checker], None] | None, Callable[[Checker], Outcome]]
_STEPS: dict[int, _Steps] = {
    Game.CHINESE: (chinese_checks.check, _score_chinese),
    Game.TELESINA: (telesina.check, telesina.score),
}


def score(batch: Deals) -> Scored:
    parts, problems = [], Problems()
    kinds = np.where(
        batch.deals["result_only"], len(Game) + result_only.paid_as(batch), batch.deals["game"]
    )
    for kind in np.flatnonzero(np.bincount(kinds)).tolist():
        check, settle = _STEPS.get(kind, (None, result_only.score))
        deals = batch.only(kinds == kind)
        if check:
            check(checker := Checker(deals))
            deals, problems = deals.only(~checker.bad), problems + checker.problems
        # Some errors show only as a deal is settled. The others are then settled without it.
        while len(deals):
            outcome = settle(checker := Checker(deals))
            if not checker.bad.any():
                parts.append(outcome)
                problems += checker.problems
                break
            deals, problems = (
                deals.only(~checker.bad),
                problems + checker.problems.of_level("error"),
            )
    return Scored(parts, problems)
