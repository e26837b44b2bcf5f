"""The scorer run again on the same deals, under other rules or with a slip made on purpose."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from scorepad.schemas.arrays import Array, Mask
from scorepad.schemas.deals import Deals
from scorepad.schemas.problems import Checker
from scorepad.scoring import rake
from scorepad.scoring.outcome import Outcome


class Trial(NamedTuple):
    outcome: Outcome
    void: Mask
    """The deals that cannot be scored this way."""

    def fits(self, computed: Array | None = None) -> Mask:
        """The deals in which it reproduces every recorded result."""
        return ~self.outcome.deals.any_seat(self.outcome.differs(computed)) & ~self.void


class Slip(NamedTuple):
    """A mistake that a scorekeeper may have made, and the deals whose results it would explain."""

    code: str
    fits: Mask
    words: str | Callable[[int], str]
    """What happened, or a function that says so for a deal."""


class Alternatives(NamedTuple):
    """The values that an audit tries for each key, when it looks for a table's house rules."""

    singly: Mapping[str, Sequence[Any]] = {}
    together: Mapping[str, Sequence[Any]] = {}
    """These are tried in every combination."""
    whole: Sequence[Mapping[str, Any]] = ()
    """Each of these is tried as it stands."""


def attempt(base: Outcome, score: Callable[[Checker], Outcome]) -> Trial:
    checker = Checker(base.deals)
    return Trial(rake.taken(checker, score(checker)), checker.bad)


def alters(before: Deals, after: Deals, *keys: str) -> bool:
    """Whether one of these keys differs between the same deals under two sets of rules."""
    both = list(zip(before.rules, after.rules, strict=True))
    return any(getattr(old, key) != getattr(new, key) for old, new in both for key in keys)
