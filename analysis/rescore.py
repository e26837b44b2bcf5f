"""The one scorer, run again on the same deals under other rules or with a slip made on purpose."""

from collections.abc import Callable
from typing import NamedTuple

from scorepad.games.chinese import checks as chinese_checks
from scorepad.games.chinese import scoring as chinese
from scorepad.games.chinese.scoring import ChineseOutcome
from scorepad.games.telesina import scoring as telesina
from scorepad.games.telesina.scoring import TelesinaOutcome
from scorepad.schemas.arrays import Array, Mask
from scorepad.schemas.problems import Checker
from scorepad.schemas.rules import Rules
from scorepad.scoring.outcome import Outcome


class Trial(NamedTuple):
    outcome: Outcome
    void: Mask
    """The deals that cannot be scored this way."""

    def fits(self, computed: Array | None = None) -> Mask:
        """The deals in which it reproduces every recorded result."""
        return ~self.outcome.deals.any_seat(self.outcome.differs(computed)) & ~self.void


def attempt(base: Outcome, score: Callable[[Checker], Outcome]) -> Trial:
    checker = Checker(base.deals)
    return Trial(score(checker), checker.bad)


def under(base: Outcome, change: Callable[[Rules], Rules]) -> Trial:
    checker = Checker(base.deals.under(change))

    def alters(key: str) -> bool:
        both = zip(base.deals.rules, checker.deals.rules, strict=True)
        return any(getattr(old, key) != getattr(new, key) for old, new in both)

    if isinstance(base, ChineseOutcome):
        if alters("specials") or alters("surrender"):
            chinese_checks.check_agreed(checker)
        if alters("equal_rows"):
            return Trial(chinese.score(checker), checker.bad)
        return Trial(chinese.pay(checker, base.hands, base.pairs), checker.bad)
    assert isinstance(base, TelesinaOutcome)
    if alters("lowest_rank"):
        telesina.check(checker)
    return Trial(telesina.score(checker, base.stakes), checker.bad)
