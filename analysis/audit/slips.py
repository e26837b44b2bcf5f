"""The likely cause of a mismatch: each slip that reproduces every recorded result of its deal."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import combinations

import numpy as np

from scorepad.analysis.audit import short_stack
from scorepad.games import registry
from scorepad.games.protocol import Game
from scorepad.games.rule_sets import BUILT_IN
from scorepad.schemas.money import NO_AMOUNT, amount_text
from scorepad.scoring.grid import SeatGrid
from scorepad.scoring.outcome import Outcome
from scorepad.scoring.trials import Slip

UNKNOWN = "unknown"


def explain(base: Outcome) -> tuple[list[str], list[str]]:
    """For each of these mismatched deals, the codes that fit and the same in words."""
    batch = base.deals
    found: list[dict[str, str]] = [{} for _ in range(len(batch))]
    game = registry.BY_NAME[batch.game]
    of_the_game = game.slip_finder().slips(base)
    for code, fits, words in (*of_the_game, *_of_writing(base), *_other_rules(game, base)):
        for deal in np.flatnonzero(fits).tolist():
            if code not in found[deal]:
                found[deal][code] = words if isinstance(words, str) else words(deal)
    # This fits many results, so it is named only where no slip gives them exactly.
    for deal in np.flatnonzero(short_stack.fits(base)).tolist():
        found[deal] = found[deal] or {short_stack.CAUSE: short_stack.WORDS}
    details = [
        "; or ".join(each.values()) or "no single slip gives these results" for each in found
    ]

    recorded = batch.seats["result"]
    raked = -batch.total(base.computed)
    off = batch.total(np.where(recorded == NO_AMOUNT, 0, recorded)) + raked
    is_off = (np.abs(off) > batch.total(base.allowance())) & ~batch.any_seat(recorded == NO_AMOUNT)
    for deal in np.flatnonzero(is_off).tolist():
        if not (raked[deal] and short_stack.CAUSE in found[deal]):
            what = "the recorded results and the rake" if raked[deal] else "the recorded results"
            details[deal] += f"; {what} sum to {amount_text(off[deal], True)}, not to zero"
    return [" ".join(each) or UNKNOWN for each in found], details


def _of_writing(base: Outcome) -> Iterator[Slip]:
    """Slips in writing down a result that was worked out rightly."""
    grid, name = SeatGrid(base.deals), base.deals.player_at
    recorded, computed = (
        grid.spread(base.deals.seats["result"], NO_AMOUNT),
        grid.spread(base.computed),
    )
    free = recorded == NO_AMOUNT
    wrong, allowed = grid.spread(base.differs()), grid.spread(base.allowance())
    wrongs = wrong.sum(axis=0)

    def swapped(one: int, other: int, deal: int) -> str:
        return f"the results of {name(deal, one)} and {name(deal, other)} are exchanged"

    def sign_lost(place: int, deal: int) -> str:
        return f"{name(deal, place)}'s result has the wrong sign"

    if base.rake is not None:
        unraked = replace(base, net=base.before_rake, rake=None)
        fits = ~base.deals.any_seat(unraked.differs())
        yield Slip("rake-forgotten", fits, "the rake was not taken off")
    for one, other in combinations(range(grid.width), 2):
        both = [one, other]
        crossed = (
            free[both] | (np.abs(recorded[both] - computed[both[::-1]]) <= allowed[both])
        ).all(axis=0)
        fits = crossed & (wrongs == wrong[both].sum(axis=0)) & grid.present[other]
        yield Slip("players-swapped", fits, partial(swapped, one, other))
    for place in range(grid.width):
        fits = (
            wrong[place]
            & (wrongs == 1)
            & (np.abs(recorded[place] + computed[place]) <= allowed[place])
        )
        yield Slip("sign-lost", fits, partial(sign_lost, place))


def _other_rules(game: Game, base: Outcome) -> Iterator[Slip]:
    for name, rule_set in BUILT_IN.items():
        if rule_set.game == game.name:
            fits = game.slip_finder().under(base, rule_set.values).fits()
            yield Slip("other-rules", fits, f"the results are those of the rules {name}")
