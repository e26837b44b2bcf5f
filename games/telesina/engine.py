"""Telesina, as the rest of the program sees it."""

from collections.abc import Iterator

import numpy as np

from scorepad.cells.batch import Cells
from scorepad.games.explanation import Explanation
from scorepad.games.protocol import Engine, ExportedRow, StoredRows, StoredTables
from scorepad.games.telesina import doubts, reading, scoring, storing
from scorepad.games.telesina.codes import HAND_SIZE
from scorepad.games.telesina.explain import TelesinaExplainer
from scorepad.games.telesina.scoring import TelesinaOutcome, chips_to_cents
from scorepad.schemas import hashing
from scorepad.schemas.arrays import Array
from scorepad.schemas.deals import Deals
from scorepad.schemas.problems import Checker
from scorepad.schemas.rules import Need
from scorepad.scoring.outcome import Outcome


class TelesinaEngine(Engine):
    """Five-card stud with a short deck and one shared card, the Vela."""

    def read(self, cells: Cells) -> Deals:
        return reading.read(cells)

    def check(self, checker: Checker) -> None:
        scoring.check(checker)

    def score(self, checker: Checker) -> TelesinaOutcome:
        return scoring.score(checker)

    def question(self, checker: Checker, outcome: TelesinaOutcome) -> None:
        doubts.question(checker, outcome)

    def score_result(self, checker: Checker, result: Array) -> Outcome:
        return Outcome(checker.deals, None, result, chips_to_cents(checker, result))

    def needs(self, batch: Deals) -> Iterator[Need]:
        yield Need(
            ["limit", "opener", "bring_in", "min_bet"],
            bool(len(batch.actions)),
            "where no deal has its betting written down",
            "write the rounds to have them checked",
        )

    def explain(self, outcome: TelesinaOutcome) -> Explanation:
        return TelesinaExplainer(outcome).explain()

    def card_hashes(self, batch: Deals) -> list[Array]:
        """The order of the cards does not count, but for which lay face up in round 1."""
        cards = batch.seats["cards"]
        nothing = np.zeros(len(cards), np.uint64)
        return [hashing.of_cards(cards[:, :HAND_SIZE]), nothing, nothing, cards[:, 1]]

    def stored_rows(self, outcome: TelesinaOutcome) -> StoredRows:
        return storing.stored_rows(outcome)

    def restore(self, batch: Deals, stored: StoredTables) -> Deals:
        return storing.restore(batch, stored)

    def player_line(self, row: ExportedRow) -> list[str]:
        return storing.player_line(row)
