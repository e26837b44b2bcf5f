"""The scorer run again on the same deals, under other rules, another reading or with a slip."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from scorepad.schemas.arrays import Array, Mask
from scorepad.schemas.deals import Deals
from scorepad.schemas.money import NO_AMOUNT, to_decimal
from scorepad.schemas.problems import Checker
from scorepad.scoring import rake
from scorepad.scoring.outcome import Outcome


class Trial(NamedTuple):
    """Some deals, scored otherwise than the rules in force say."""

    outcome: Outcome
    void: Mask
    """The deals that cannot be scored this way."""

    def fits(self, computed: Array | None = None) -> Mask:
        """The deals in which it reproduces every recorded result."""
        return ~self.outcome.batch.any_seat(self.outcome.differs(computed)) & ~self.void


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


def attempt(batch: Deals, score: Callable[[Checker], Outcome]) -> Trial:
    """The same deals, scored in another way."""
    checker = Checker(batch)
    return Trial(rake.taken(checker, score(checker)), checker.bad)


def unconfirmed(outcome: Outcome, among: Mask) -> Mask:
    """Those of some deals that no written result bears out. It may leave one player out."""
    batch = outcome.batch
    if not among.any() or not batch.seats.has("result"):
        return among
    is_partial = batch.total(batch.seats["result"] == NO_AMOUNT) > 1
    return among & (is_partial | batch.any_seat(outcome.differs()))


def nets_if(outcome: Outcome, among: Mask, score: Callable[[Checker], Outcome]) -> Array:
    """Each seat's net, if the deals `among` were scored another way where they can be."""
    batch, nets = outcome.batch, outcome.net.copy()
    if among.any():
        some, seats = batch.only(among), among[batch.deal_of]
        other, void = attempt(some, score)
        nets[seats] = np.where(void[some.deal_of], nets[seats], other.net)
    return nets


def nets_in_words(batch: Deals, deal: int, nets: Array) -> str:
    """As in `Ann +3.00, Bob -3.00`."""
    return ", ".join(
        f"{batch.player(seat)} {to_decimal(nets[seat]):+}" for seat in batch.seats_of(deal)
    )


def alters(before: Deals, after: Deals, *keys: str) -> bool:
    """Whether one of these keys differs between the same deals under two sets of rules."""
    both = list(zip(before.rules, after.rules, strict=True))
    return any(getattr(old, key) != getattr(new, key) for old, new in both for key in keys)


class SlipFinder:
    """What an audit tries on a game's mismatched deals. A game's subclass adds its own slips."""

    def __init__(self, engine: Any) -> None:
        self.engine = engine

    def slips(self, base: Any) -> Iterator[Slip]:
        """The mistakes to try on the deals of this outcome."""
        yield from ()

    def house_rules(self, in_force: Sequence[Any], regulars: Sequence[str]) -> Alternatives:
        """The settings to try, where many deals of a session are mismatched.

        `regulars` are the few players who are in most of those deals.
        """
        return Alternatives()

    def under(self, base: Outcome, values: Mapping[str, Any]) -> Trial:
        """The same deals with some rule keys changed."""
        changed = base.batch.under(lambda rules: rules.changed(values))
        return attempt(changed, partial(self.rescore, base))

    def rescore(self, base: Any, checker: Checker) -> Outcome:
        """Score the checker's deals, which are those of `base` under other rules."""
        return self.engine.score(checker)

    def without_breaches(self, outcome: Any, among: Mask) -> Deals:
        """The same deals and results. Those `among` lose what the game's warnings were about."""
        return outcome.batch
