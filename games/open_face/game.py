"""Open Face, as the rest of the program sees it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa

from scorepad.cells.batch import Cells
from scorepad.games.explanation import Explanation
from scorepad.games.open_face import reading, scoring
from scorepad.games.open_face.explain import OpenFaceExplainer
from scorepad.games.open_face.rules import NAME, ROYALTY_KEYS, RULE_SETS, TITLE, OpenFaceRules
from scorepad.games.open_face.scoring import OpenFaceOutcome, Royalties
from scorepad.games.protocol import Column, ExportedRow, StoredRows, StoredTables
from scorepad.games.rows.comparing import Hands, Pairs, RowOutcome
from scorepad.games.rows.game import ROW_COLUMNS, RowGame
from scorepad.games.stored_cards import cards_from_text, cards_to_text
from scorepad.schemas import arrays, hashing
from scorepad.schemas.arrays import Array, Mask
from scorepad.schemas.deals import MOST_DISCARDS, Deals
from scorepad.schemas.money import decimal_text
from scorepad.schemas.problems import Checker
from scorepad.schemas.results import amounts_from_arrow, amounts_to_arrow
from scorepad.schemas.rules import Need
from scorepad.scoring.trials import Alternatives, Slip, attempt

if TYPE_CHECKING:
    from scorepad.games.recorder import Recorder
    from scorepad.scoring.luck import LuckSplit

_USUAL_ROYALTIES = (0, 1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 16, 20, 25, 30, 40, 50)


class OpenFace(RowGame):
    code = 3
    name = NAME
    title = TITLE
    spellings = ("ofc", "pineapple", "openfacechinese", "openfacechinesepoker")
    rules = OpenFaceRules
    rule_sets = RULE_SETS
    columns = (
        *ROW_COLUMNS,
        Column("discards", ("discard", "discarded"), shows_play=False),
        Column("in_fantasyland", shows_play=False),
        Column("stack", shows_play=False),
    )
    is_guessed = False
    hand_words = reading.HAND_WORDS

    def read(self, cells: Cells) -> Deals:
        reading.split_lines(cells)
        batch = super().read(cells)
        return replace(batch, seats=batch.seats.replace(**reading.read_extras(cells)))

    def check(self, checker: Checker) -> None:
        scoring.check(checker)

    def question(self, checker: Checker, outcome: RowOutcome) -> None:
        super().question(checker, outcome)
        scoring.question_stacks(checker, outcome)

    def pay(self, checker: Checker, hands: Hands, pairs: Pairs) -> OpenFaceOutcome:
        return scoring.pay(checker, hands, pairs)

    def needs(self, batch: Deals) -> Iterator[Need]:
        yield Need(
            ["stay"],
            bool(batch.seats["in_fantasyland"].any()),
            "where no hand was played in Fantasyland",
            "end the line of such a hand with ', fantasyland'",
        )

    def recorder(self) -> "Recorder":
        from scorepad.games.open_face.recorder import OpenFaceRecorder

        return OpenFaceRecorder(self)

    def explain(self, outcome: OpenFaceOutcome) -> Explanation:
        return OpenFaceExplainer(outcome).explain()

    def card_hashes(self, batch: Deals) -> list[Array]:
        *rows, _ = super().card_hashes(batch)
        discards = hashing.of_cards(batch.seats["discards"])
        return [*rows, discards + batch.seats["in_fantasyland"].astype(np.uint64)]

    def stored_rows(self, outcome: RowOutcome) -> StoredRows:
        stored, seats = super().stored_rows(outcome), outcome.deals.seats
        stored.seats.update(
            discards=cards_to_text(seats["discards"]),
            in_fantasyland=arrays.to_arrow(seats["in_fantasyland"], pa.bool_()),
            stack=amounts_to_arrow(seats["stack"]),
        )
        return stored

    def restore(self, batch: Deals, stored: StoredTables) -> Deals:
        seats = (
            super()
            .restore(batch, stored)
            .seats.replace(
                discards=cards_from_text(stored.seats["discards"], MOST_DISCARDS),
                in_fantasyland=arrays.flags_of(stored.seats["in_fantasyland"]),
                stack=amounts_from_arrow(stored.seats["stack"]),
            )
        )
        return replace(batch, seats=seats)

    def player_line(self, row: ExportedRow) -> list[str]:
        parts = super().player_line(row)
        if row.get("in_fantasyland"):
            parts.append("fantasyland")
        if row.get("stack") is not None:
            parts.append(f"stack {decimal_text(row['stack'])}")
        if row.get("discards"):
            parts.append(f"discards {row['discards']}")
        return parts

    def payout_slips(self, base: RowOutcome) -> Iterator[Slip]:
        def fits(counted: Royalties) -> Mask:
            paying = partial(scoring.pay, hands=base.hands, pairs=base.pairs, counted=counted)
            return attempt(base, paying).fits()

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

    def in_words(self, rules: OpenFaceRules) -> Iterator[str]:
        from scorepad.games.open_face.explain import in_words

        return in_words(rules)

    def judge_luck(
        self, outcome: OpenFaceOutcome, wanted: Mask, progress: Callable[[int], None]
    ) -> "LuckSplit":
        from scorepad.scoring.luck import LuckSplit

        return LuckSplit({"of Open Face, where nobody saw 13 cards at once": wanted})
