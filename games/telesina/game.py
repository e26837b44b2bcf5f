"""Telesina, as the rest of the program sees it."""

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING

import numpy as np

from scorepad.cells.batch import Cells
from scorepad.games.explanation import Explanation
from scorepad.games.protocol import Column, ExportedRow, Game, StoredRows, StoredTables
from scorepad.games.telesina import doubts, player_line, scoring
from scorepad.games.telesina.chips import chips_to_cents
from scorepad.games.telesina.codes import BREACHES, HAND_SIZE, ROUND_COLUMNS, WRONG_WINNER
from scorepad.games.telesina.explain import TelesinaExplainer
from scorepad.games.telesina.rules import BY_PLAYERS, NAME, RULE_SETS, TelesinaRules
from scorepad.games.telesina.scoring import TelesinaOutcome
from scorepad.schemas import hashing
from scorepad.schemas.arrays import Array, Mask
from scorepad.schemas.deals import Deals
from scorepad.schemas.problems import Checker
from scorepad.schemas.rules import Need
from scorepad.scoring.outcome import Outcome
from scorepad.scoring.trials import Alternatives, Slip, alters

if TYPE_CHECKING:
    from scorepad.games.recorder import Recorder
    from scorepad.scoring.fairness import DealtCards
    from scorepad.scoring.luck import LuckSplit


class Telesina(Game):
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
    luck_note = (
        "Luck here is only how the cards fell after an all-in. "
        "Play is all the rest, good and bad cards included."
    )

    def read(self, cells: Cells) -> Deals:
        from scorepad.games.telesina import reading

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

    def recorder(self) -> "Recorder":
        from scorepad.games.telesina.recorder import TelesinaRecorder

        return TelesinaRecorder(self)

    def explain(self, outcome: TelesinaOutcome) -> Explanation:
        return TelesinaExplainer(outcome).explain()

    def card_hashes(self, batch: Deals) -> list[Array]:
        """The order of the cards does not count, but for which lay face up in round 1."""
        cards = batch.seats["cards"]
        nothing = np.zeros(len(cards), np.uint64)
        return [hashing.of_cards(cards[:, :HAND_SIZE]), nothing, nothing, cards[:, 1]]

    def stored_rows(self, outcome: TelesinaOutcome) -> StoredRows:
        from scorepad.games.telesina import storing

        return storing.stored_rows(outcome)

    def restore(self, batch: Deals, stored: StoredTables) -> Deals:
        from scorepad.games.telesina import storing

        return storing.restore(batch, stored)

    def player_line(self, row: ExportedRow) -> list[str]:
        from scorepad.games.telesina import storing

        return storing.player_line(row)

    def rescore(self, base: TelesinaOutcome, checker: Checker) -> TelesinaOutcome:
        if alters(base.deals, checker.deals, "lowest_rank", "velas"):
            scoring.check(checker)
        return scoring.score(checker, base.stakes)

    def slips(self, base: TelesinaOutcome) -> Iterator[Slip]:
        from scorepad.games.telesina.slips import slips

        return slips(self, base)

    def house_rules(
        self, in_force: Sequence[TelesinaRules], regulars: Sequence[str]
    ) -> Alternatives:
        return Alternatives(
            singly={"lowest_rank": [BY_PLAYERS, *range(2, 10)]},
            together={
                "suit_ties": ["none", "every-card", "deciding-card"],
                "chip": [1, 50, 100, 500],
            },
        )

    def in_words(self, rules: TelesinaRules) -> Iterator[str]:
        from scorepad.games.telesina.explain import in_words

        return in_words(rules)

    def without_breaches(self, outcome: TelesinaOutcome, among: Mask) -> Deals:
        from scorepad.games.telesina.plain_stakes import with_plain_stakes

        return with_plain_stakes(outcome, among)

    def judge_luck(
        self, outcome: TelesinaOutcome, wanted: Mask, progress: Callable[[int], None]
    ) -> "LuckSplit":
        from scorepad.games.telesina.luck import judge_luck

        return judge_luck(outcome, wanted, progress)

    def dealt_cards(self, batch: Deals) -> "DealtCards":
        from scorepad.games.telesina.fairness import dealt_cards

        return dealt_cards(batch)
