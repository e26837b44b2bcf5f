"""The slips and the house rules of Open Face, for an audit to try."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from scorepad.games.open_face.rules import ROYALTY_KEYS, OpenFaceRules
from scorepad.games.open_face.scoring import OpenFaceOutcome, pay
from scorepad.games.rows.slips import RowSlipFinder
from scorepad.schemas.arrays import Array, Mask
from scorepad.scoring.trials import Alternatives, Slip, attempt

_USUAL_ROYALTIES = (0, 1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 16, 20, 25, 30, 40, 50)


class OpenFaceSlipFinder(RowSlipFinder):
    """Adds the royalties."""

    def payout_slips(self, base: OpenFaceOutcome) -> Iterator[Slip]:
        pairs = base.pairs

        def fits(gains: Array) -> Mask:
            paying = partial(pay, hands=base.hands, pairs=pairs, gains=gains)
            return attempt(base.batch, paying).fits()

        yield Slip("royalties-forgotten", fits(0 * base.pair_units), "the royalties were not paid")
        held = np.stack([pairs.grid.spread(row) for row in base.royalties])
        of_winners = np.where(pairs.signs > 0, held[:, pairs.first], held[:, pairs.second])
        words = "a royalty counts even where its row loses; it was paid only where the row won"
        yield Slip("royalties-only-when-won", fits((pairs.signs * of_winners).sum(axis=0)), words)

    def house_rules(
        self, in_force: Sequence[OpenFaceRules], regulars: Sequence[str]
    ) -> Alternatives:
        return Alternatives(
            singly=dict.fromkeys(ROYALTY_KEYS, _USUAL_ROYALTIES),
            together={"scoop": [3, 0, 1, 2, 4, 5, 6], "equal_rows": ["foul", "allowed"]},
        )
