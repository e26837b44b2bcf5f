"""The likely cause of a mismatch: each slip that reproduces every recorded result of its deal."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import combinations

import numpy as np

from scorepad.games import registry
from scorepad.games.rule_sets import BUILT_IN
from scorepad.schemas import arrays
from scorepad.schemas.arrays import Array, Mask
from scorepad.schemas.money import NO_AMOUNT, amount_text
from scorepad.scoring.grid import SeatGrid
from scorepad.scoring.outcome import Outcome
from scorepad.scoring.trials import Slip

_SHORT_STACK = "short-stack"


def explain(base: Outcome) -> tuple[list[str], list[str]]:
    """For each of these mismatched deals, the codes that fit and the same in words."""
    batch = base.batch
    found: list[dict[str, str]] = [{} for _ in range(len(batch))]
    for code, fits, words in _slips(base):
        for deal in np.flatnonzero(fits).tolist():
            if code not in found[deal]:
                found[deal][code] = words if isinstance(words, str) else words(deal)
    words = "less changed hands than the cards call for, as if a stack that is not recorded ran out"
    # This fits many results, so it is named only where no slip gives them exactly.
    for deal in np.flatnonzero(_cut_short(base)).tolist():
        found[deal] = found[deal] or {_SHORT_STACK: words}
    details = [
        "; or ".join(each.values()) or "no single slip gives these results" for each in found
    ]

    recorded = batch.seats["result"]
    raked = -batch.total(base.computed)
    off = batch.total(np.where(recorded == NO_AMOUNT, 0, recorded)) + raked
    is_off = (np.abs(off) > batch.total(base.allowance())) & ~batch.any_seat(recorded == NO_AMOUNT)
    for deal in np.flatnonzero(is_off).tolist():
        if not (raked[deal] and _SHORT_STACK in found[deal]):
            what = "the recorded results and the rake" if raked[deal] else "the recorded results"
            details[deal] += f"; {what} sum to {amount_text(off[deal], True)}, not to zero"
    return [" ".join(each) or "unknown" for each in found], details


def _slips(base: Outcome) -> Iterator[Slip]:
    game = registry.BY_NAME[base.batch.game]
    yield from game.slip_finder().slips(base)
    yield from _of_writing(base)
    for name in (rule_set.name for rule_set in game.rule_sets):
        fits = game.slip_finder().under(base, BUILT_IN[name].values).fits()
        yield Slip("other-rules", fits, f"the results are those of the rules {name}")


def _of_writing(base: Outcome) -> Iterator[Slip]:
    """Slips in writing down a result that was worked out rightly."""
    grid, name = SeatGrid(base.batch), base.batch.player_at
    recorded = grid.spread(base.batch.seats["result"], NO_AMOUNT)
    computed, free = grid.spread(base.computed), recorded == NO_AMOUNT
    wrong, allowed = grid.spread(base.differs()), grid.spread(base.allowance())
    wrongs = wrong.sum(axis=0)

    def swapped(one: int, other: int, deal: int) -> str:
        return f"the results of {name(deal, one)} and {name(deal, other)} are exchanged"

    def sign_lost(place: int, deal: int) -> str:
        return f"{name(deal, place)}'s result has the wrong sign"

    if base.rake is not None:
        unraked = replace(base, net=base.before_rake, rake=None)
        fits = ~base.batch.any_seat(unraked.differs())
        yield Slip("rake-forgotten", fits, "the rake was not taken off")
    for one, other in combinations(range(grid.width), 2):
        both = [one, other]
        is_others = np.abs(recorded[both] - computed[both[::-1]]) <= allowed[both]
        crossed = (free[both] | is_others).all(axis=0)
        fits = crossed & (wrongs == wrong[both].sum(axis=0)) & grid.present[other]
        yield Slip("players-swapped", fits, partial(swapped, one, other))
    for place in range(grid.width):
        is_opposite = np.abs(recorded[place] + computed[place]) <= allowed[place]
        fits = wrong[place] & (wrongs == 1) & is_opposite
        yield Slip("sign-lost", fits, partial(sign_lost, place))


def _cut_short(base: Outcome) -> Mask:
    """The deals in which a loser paid less, the others bore the loss, and the results balance.

    Units are never cut short, so only results in money or chips can be.
    """
    batch = base.batch
    recorded, computed, allowed = batch.seats["result"], base.computed, base.allowance()
    possible = ~batch.any_seat((recorded == NO_AMOUNT) | ~base.is_after_rake)
    possible &= base.may_be_cut_short()
    if not possible.any():
        return possible
    recorded = np.where(recorded == NO_AMOUNT, 0, recorded)
    raked, slack = -batch.total(computed), batch.total(allowed)
    missing = -batch.total(recorded)
    possible &= (missing >= -slack) & (missing <= raked + slack)
    paid_less = (recorded - computed > allowed) & (recorded <= allowed)
    shrank = _between(recorded, computed, allowed)
    all_shrank = batch.any_seat(paid_less) & ~batch.any_seat(~shrank)
    return possible & (all_shrank | _one_paid_less(base, recorded, paid_less))


def _between(amounts: Array, bound: Array, slack: Array) -> Mask:
    """Which amounts lie between zero and their bound."""
    return (amounts >= np.minimum(bound, 0) - slack) & (amounts <= np.maximum(bound, 0) + slack)


def _one_paid_less(base: Outcome, recorded: Array, paid_less: Mask) -> Mask:
    """The deals in which each other player lacks only a part of what one loser owed them."""
    batch, pairs = base.batch, base.pair_rows()
    found = np.zeros(len(batch), bool)
    if pairs is None:
        return found
    first, second = pairs.seats["player"], pairs.seats["opponent"]
    taken, grid = arrays.to_numpy(pairs.columns["net"]), SeatGrid(batch)
    slack = base.allowance() + base.before_rake - base.net
    for place in range(grid.width):
        is_short = batch.positions == place
        owed = np.zeros(len(recorded), np.int64)
        owed[first[is_short[second]]] = taken[is_short[second]]
        owed[second[is_short[first]]] = -taken[is_short[first]]
        explained = np.where(is_short, paid_less, _between(base.net - recorded, owed, slack))
        found |= ~batch.any_seat(~explained) & grid.present[place]
    return found
