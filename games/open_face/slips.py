"""The slips and the house rules of Open Face, for an audit to try."""

from collections.abc import Iterator, Sequence
from functools import partial

from scorepad.games.open_face.rules import ROYALTY_KEYS, OpenFaceRules
from scorepad.games.open_face.scoring import Royalties, pay
from scorepad.games.rows.comparing import RowOutcome
from scorepad.games.rows.slips import RowSlipFinder
from scorepad.schemas.arrays import Mask
from scorepad.scoring.trials import Alternatives, Slip, attempt

_USUAL_ROYALTIES = (0, 1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 16, 20, 25, 30, 40, 50)


class OpenFaceSlipFinder(RowSlipFinder):
    """Adds the royalties."""

    def payout_slips(self, base: RowOutcome) -> Iterator[Slip]:
        def fits(counted: Royalties) -> Mask:
            paying = partial(pay, hands=base.hands, pairs=base.pairs, counted=counted)
            return attempt(base.deals, paying).fits()

        yield Slip("royalties-forgotten", fits(Royalties.NEVER), "the royalties were not paid")
        yield Slip(
            "royalties-only-when-won",
            fits(Royalties.WHEN_WON),
            "a royalty counts even where its row loses; it was paid only where the row won",
        )

    def house_rules(
        self, in_force: Sequence[OpenFaceRules], regulars: Sequence[str]
    ) -> Alternatives:
        return Alternatives(
            singly=dict.fromkeys(ROYALTY_KEYS, _USUAL_ROYALTIES),
            together={"scoop": [3, 0, 1, 2, 4, 5, 6], "equal_rows": ["foul", "allowed"]},
        )
