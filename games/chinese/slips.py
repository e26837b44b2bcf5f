"""The slips and the house rules of closed Chinese Poker, for an audit to try."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from scorepad.games.chinese import banker
from scorepad.games.chinese.engine import check_agreed
from scorepad.games.chinese.rules import BONUS_KEYS, ChineseRules
from scorepad.games.rows.comparing import RowOutcome
from scorepad.games.rows.declarations import SPECIAL_KEYS
from scorepad.games.rows.rules import DOUBLE
from scorepad.games.rows.slips import RowSlipFinder
from scorepad.schemas.problems import Checker
from scorepad.schemas.rules import UNSET
from scorepad.scoring.trials import Alternatives, Slip, alters, attempt

_USUAL_PAYOUTS = (*range(1, 11), 13, 26)
_USUAL_FOR_SPECIALS = (*_USUAL_PAYOUTS, 12, 15, 20, 24, 36, 52, 108)


class ChineseSlipFinder(RowSlipFinder):
    """Adds the bonuses, the banker and the house rules."""

    def payout_slips(self, base: RowOutcome) -> Iterator[Slip]:
        plain = self.under(base, {"bonuses": False})
        yield Slip("bonuses-forgotten", plain.fits(), "the row bonuses were not paid")
        batch, score = base.batch, partial(self.engine.score_hands, hands=base.hands)

        def words(place: int, deal: int) -> str:
            name = batch.player_at(deal, place)
            return f"the results are those of a deal with {name} as banker"

        # The bank may have moved, or been taken up, without a word in the record.
        for place, present in enumerate(base.pairs.grid.present):
            seats = batch.seats.replace(banker=batch.positions == place)
            trial = attempt(replace(batch, seats=seats), score)
            yield Slip("other-banker", trial.fits() & present, partial(words, place))

    def house_rules(
        self, in_force: Sequence[ChineseRules], regulars: Sequence[str]
    ) -> Alternatives:
        singly: dict[str, Sequence[Any]] = {"equal_rows": ["allowed", "foul"]}
        for rules in in_force:
            if rules.bonuses:
                singly |= dict.fromkeys(BONUS_KEYS, _USUAL_PAYOUTS)
            if rules.specials:
                singly |= {special.key: _USUAL_FOR_SPECIALS for special in rules.ranked_specials}
                singly["special_order"] = ["value", "list"]
            if rules.surrender != UNSET:
                singly["surrender"] = _USUAL_PAYOUTS
        singly.update(wheel=["second", "lowest"], overall_by=["rows", "units"])
        singly.update(banker_ties=[True, False], banker=regulars)
        return Alternatives(
            singly,
            together={
                "bonuses": [True, False],
                "scoop": [3, DOUBLE, 0, 1, 2, 4, 5, 6],
                "overall": [1, 0, 2, 3, 4, 5],
                "home_run": [True, False],
            },
            whole=[
                *({"overall": units, "overall_by": "rows"} for units in (1, 2, 3)),
                *({"bonuses": True, "overall": units, "overall_by": "rows"} for units in (1, 2, 3)),
                *({"banker": name, "banker_ties": True} for name in regulars),
            ],
        )

    def rescore(self, base: RowOutcome, checker: Checker) -> RowOutcome:
        if alters(base.batch, checker.batch, "specials", "surrender", *SPECIAL_KEYS):
            check_agreed(checker)
        if alters(base.batch, checker.batch, "banker"):
            every = np.ones(len(base.batch), bool)
            checker.batch = banker.seat_bankers(checker, checker.batch, every)
            return self.engine.score(checker)
        return super().rescore(base, checker)
