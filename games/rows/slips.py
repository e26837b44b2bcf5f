"""Mistakes in comparing rows, for an audit to try."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations, product
from typing import Any

import numpy as np

from scorepad.games.rows.comparing import RowOutcome, judge_hands, unwritten_fouls
from scorepad.games.rows.engine import RowEngine
from scorepad.games.rows.explain import foul_words
from scorepad.schemas.cards import ROWS
from scorepad.schemas.errors import listed
from scorepad.schemas.problems import Checker
from scorepad.scoring.trials import Slip, SlipFinder, alters, attempt


class RowSlipFinder(SlipFinder):
    """The slips of any game of three rows."""

    engine: RowEngine

    def slips(self, base: RowOutcome) -> Iterator[Slip]:
        yield from _missed_fouls(base, self.engine.score_hands)
        yield from self.payout_slips(base)
        yield from _misjudged_rows(base, self.engine.pay)

    def payout_slips(self, base: Any) -> Iterator[Slip]:
        """A game's own mistakes in what rightly compared rows were paid."""
        raise NotImplementedError

    def rescore(self, base: RowOutcome, checker: Checker) -> RowOutcome:
        if alters(base.batch, checker.batch, "equal_rows", "wheel", "banker_ties"):
            return self.engine.score_hands(checker, judge_hands(checker.batch))
        return self.engine.pay(checker, base.hands, base.pairs)


def _missed_fouls(base: RowOutcome, score_hands: Callable[..., RowOutcome]) -> Iterator[Slip]:
    batch, hands, grid = base.batch, base.hands, base.pairs.grid

    def words(places: tuple[int, ...], deal: int) -> str:
        equal_rows = batch.rules_of(deal).allows_equal_rows
        fouls = [
            f"for {batch.player_at(deal, place)} "
            + foul_words(hands.strengths[:, batch.starts[deal] + place], equal_rows)
            for place in places
        ]
        return f"{listed(fouls)}, a foul; the recorded results count it as legal"

    unnoticed = grid.spread(unwritten_fouls(batch, hands))
    for count in range(1, grid.width + 1):
        for places in combinations(range(grid.width), count):
            if (possible := unnoticed[list(places)].all(axis=0)).any():
                lenient = hands._replace(foul=hands.foul & ~np.isin(batch.positions, places))
                trial = attempt(base.batch, partial(score_hands, hands=lenient))
                yield Slip("foul-missed", trial.fits() & possible, partial(words, places))


def _misjudged_rows(base: RowOutcome, pay: Callable[..., RowOutcome]) -> Iterator[Slip]:
    batch, hands, pairs = base.batch, base.hands, base.pairs

    def words(pair: int, row: int, sign: int, deal: int) -> str:
        one, other = (batch.player_at(deal, p) for p in (pairs.first[pair], pairs.second[pair]))
        verdicts = {1: f"a win for {one}", 0: "a tie", -1: f"a win for {other}"}
        right, counted = verdicts[pairs.signs[row, pair, deal]], verdicts[sign]
        return f"the {ROWS[row]} of {one} and {other} is {right}, and was counted as {counted}"

    fouled = pairs.grid.spread(hands.foul)
    for pair, row, sign in product(range(len(pairs.first)), range(3), (1, -1, 0)):
        both_foul = fouled[pairs.first[pair]] & fouled[pairs.second[pair]]
        signs = pairs.signs.copy()
        signs[row, pair, pairs.compared[pair] & ~both_foul] = sign
        trial = attempt(base.batch, partial(pay, hands=hands, pairs=pairs._replace(signs=signs)))
        yield Slip("row-misjudged", trial.fits(), partial(words, pair, row, sign))
