"""Telesina, as the rest of the program sees it."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from scorepad.cells.batch import Cells
from scorepad.games.explanation import Explanation, Passage
from scorepad.games.protocol import Column, ExportedRow, Game, StoredRows, StoredTables
from scorepad.games.telesina import doubts, player_line, reading, scoring, storing
from scorepad.games.telesina.codes import BREACHES, HAND_SIZE, ROUND_COLUMNS, WRONG_WINNER
from scorepad.games.telesina.explain import TelesinaExplainer
from scorepad.games.telesina.rules import NAME, RULE_SETS, TelesinaRules
from scorepad.games.telesina.scoring import TelesinaOutcome, chips_to_cents
from scorepad.schemas import hashing
from scorepad.schemas.arrays import Array
from scorepad.schemas.deals import Deals
from scorepad.schemas.problems import Checker
from scorepad.schemas.rules import Need
from scorepad.scoring.outcome import Outcome
from scorepad.scoring.trials import SlipFinder

if TYPE_CHECKING:
    from scorepad.games.recorder import Recorder
    from scorepad.scoring.fairness import ShuffleEvidence
    from scorepad.scoring.luck import LuckJudge


class Telesina(Game):
    """Five-card stud with a short deck and one shared card, the Vela."""

    code = 2
    name = NAME
    title = "Telesina"
    spellings = ("teresina",)
    rules = TelesinaRules
    rule_sets = RULE_SETS
    stake = "chip_value"
    points = "chips"
    has_pots = True
    columns = (
        Column("cards", ("holding",)),
        Column("put_in", ("in", "totalin", "contribution", "contributed", "invested")),
        Column("status"),
        Column("stack", ("startingstack",)),
        Column("vela", ("communitycard",), of_deal=True),
        *(Column(name, of_deal=True) for name in ROUND_COLUMNS),
        Column("last_bet", ("lastbettor",), shows_play=False, names_a_player=True),
    )
    recorded_with = "stakes, a Vela or rounds"
    hand_words = player_line.HAND_WORDS
    split_line = staticmethod(player_line.split_line)
    breaches = BREACHES
    mismatches = (WRONG_WINNER,)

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

    def recorder(self) -> "Recorder":
        from scorepad.games.telesina.recorder import TelesinaRecorder

        return TelesinaRecorder(self)

    def slip_finder(self) -> SlipFinder:
        from scorepad.games.telesina.slips import TelesinaSlipFinder

        return TelesinaSlipFinder()

    def odds(self, outcome: TelesinaOutcome) -> Passage | None:
        from scorepad.games.telesina.odds import odds_by_round

        return odds_by_round(outcome)

    def luck_judge(self) -> "LuckJudge":
        from scorepad.games.telesina.luck import JUDGE

        return JUDGE

    def shuffle_evidence(self) -> "ShuffleEvidence":
        from scorepad.games.telesina.fairness import EVIDENCE

        return EVIDENCE
