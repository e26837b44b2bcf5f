"""The other ways to play closed Chinese Poker that an audit tries."""

from collections.abc import Sequence
from typing import Any

from scorepad.games.chinese.rules import BONUS_KEYS, ChineseRules
from scorepad.games.rows.rules import DOUBLE
from scorepad.schemas.rules import UNSET
from scorepad.scoring.trials import Alternatives

_USUAL_PAYOUTS = (*range(1, 11), 13, 26)
_USUAL_FOR_SPECIALS = (*_USUAL_PAYOUTS, 12, 15, 20, 24, 36, 52, 108)


def alternatives(in_force: Sequence[ChineseRules], regulars: Sequence[str]) -> Alternatives:
    singly: dict[str, Sequence[Any]] = {"equal_rows": ["allowed", "foul"]}
    for rules in in_force:
        if rules.bonuses:
            singly |= dict.fromkeys(BONUS_KEYS, _USUAL_PAYOUTS)
        if rules.specials:
            singly |= {special.key: _USUAL_FOR_SPECIALS for special in rules.ranked_specials}
            singly["special_order"] = ["value", "list"]
        if rules.surrender != UNSET:
            singly["surrender"] = _USUAL_PAYOUTS
    singly |= {
        "wheel": ["second", "lowest"],
        "overall_by": ["rows", "units"],
        "banker_ties": [True, False],
        "banker": regulars,
    }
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
