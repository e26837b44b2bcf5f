"""Closed Chinese Poker, as the rest of the program sees it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa

from scorepad.cells.batch import Cells
from scorepad.games.chinese import banker, checks
from scorepad.games.chinese.explain import ChineseExplainer
from scorepad.games.chinese.rules import BONUS_KEYS, NAME, RULE_SETS, ChineseRules
from scorepad.games.explanation import Explanation
from scorepad.games.protocol import Column, ExportedRow, StoredRows, StoredTables
from scorepad.games.rows import declarations
from scorepad.games.rows.checks import check_seats
from scorepad.games.rows.comparing import MAX_PLAYERS, Hands, Pairs, RowOutcome
from scorepad.games.rows.game import ROW_COLUMNS, RowGame
from scorepad.schemas import arrays, hashing
from scorepad.schemas.arrays import Array, Mask
from scorepad.schemas.deals import Deals
from scorepad.schemas.money import decimal_text
from scorepad.schemas.problems import Checker
from scorepad.schemas.results import amounts_from_arrow, amounts_to_arrow
from scorepad.schemas.rules import Need
from scorepad.scoring.deck import check_deck
from scorepad.scoring.trials import Alternatives, Slip, alters

if TYPE_CHECKING:
    from scorepad.games.chinese.scoring import ChineseOutcome
    from scorepad.games.recorder import Recorder
    from scorepad.scoring.fairness import DealtCards
    from scorepad.scoring.luck import LuckSplit


class ChinesePoker(RowGame):
    code = 1
    name = NAME
    title = "Chinese Poker"
    spellings = ("chinesepoker", "pusoy")
    rules = ChineseRules
    rule_sets = RULE_SETS
    columns = (*ROW_COLUMNS, Column("bet", shows_play=False))
    hand_words = f"{declarations.DECLARATION.pattern}|{banker.HAND_WORDS}"
    special_hands = (*(special.name for special in declarations.SPECIALS), "surrender")
    luck_note = (
        "Play is what the others' mistakes gave you, minus what yours cost you. "
        "Luck is the rest: the cards you were dealt, and how they met."
    )

    def read(self, cells: Cells) -> Deals:
        banker.split_bets(cells)
        return banker.read(cells, super().read(cells))

    def check(self, checker: Checker) -> None:
        check_seats(checker, self.title)
        check_deck(checker, checker.deals.seats["cards"])
        checks.check_agreed(checker)
        checks.check_specials(checker)

    def pay(self, checker: Checker, hands: Hands, pairs: Pairs) -> "ChineseOutcome":
        from scorepad.games.chinese import scoring

        return scoring.pay(checker, hands, pairs)

    def needs(self, batch: Deals) -> Iterator[Need]:
        def is_on(key: str) -> bool:
            return bool(batch.rule(lambda rules: getattr(rules, key)).any())

        yield Need(
            BONUS_KEYS,
            is_on("bonuses"),
            "while bonuses is off",
            "set 'bonuses: on'",
            turn_on={"bonuses": True},
        )
        of_specials = [*declarations.SPECIAL_KEYS, "special_order"]
        yield Need(of_specials, is_on("specials"), "while specials is off", "set 'specials: on'")
        has_four = bool((batch.deals["size"] == MAX_PLAYERS).any())
        yield Need(["home_run"], has_four, "where no deal has four players", "take it out")
        yield Need(
            ["overall_by"],
            is_on("overall"),
            "while overall is 0",
            "set 'overall: 1'",
            turn_on={"overall": 1},
        )
        has_banker = batch.seats.has("banker") and bool(batch.seats["banker"].any())
        yield Need(["banker_ties"], has_banker, "where no deal has a banker", "set 'banker: NAME'")

    def recorder(self) -> "Recorder":
        from scorepad.games.rows.recorder import RowRecorder

        return RowRecorder(self)

    def explain(self, outcome: "ChineseOutcome") -> Explanation:
        return ChineseExplainer(outcome).explain()

    def card_hashes(self, batch: Deals) -> list[Array]:
        """The last is 0 where there is no banker."""
        *rows, _ = super().card_hashes(batch)
        banks = batch.seats["banker"]
        has_banker = batch.any_seat(banks != 0)[batch.deal_of]
        return [*rows, hashing.combine(banks, batch.seats["bet"]) * has_banker]

    def stored_rows(self, outcome: RowOutcome) -> StoredRows:
        stored, seats = super().stored_rows(outcome), outcome.deals.seats
        if seats.has("banker"):
            has_banker = outcome.deals.any_seat(seats["banker"] != 0)[outcome.deals.deal_of]
            stored.seats["banker"] = arrays.to_arrow(seats["banker"], pa.bool_(), has_banker)
            stored.seats["bet"] = amounts_to_arrow(seats["bet"])
        return stored

    def restore(self, batch: Deals, stored: StoredTables) -> Deals:
        batch, banks = super().restore(batch, stored), arrays.flags_of(stored.seats["banker"])
        if not banks.any():
            return batch
        bets = amounts_from_arrow(stored.seats["bet"])
        return replace(batch, seats=batch.seats.replace(banker=banks, bet=bets))

    def player_line(self, row: ExportedRow) -> list[str]:
        bet = [] if row.get("bet") is None else [f"bet {decimal_text(row['bet'])}"]
        return [*super().player_line(row), *bet]

    def rescore(self, base: RowOutcome, checker: Checker) -> RowOutcome:
        if alters(base.deals, checker.deals, "specials", "surrender", *declarations.SPECIAL_KEYS):
            checks.check_agreed(checker)
        if alters(base.deals, checker.deals, "banker"):
            every = np.ones(len(base.deals), bool)
            checker.deals = banker.seat_bankers(checker, checker.deals, every)
            return self.score(checker)
        return super().rescore(base, checker)

    def payout_slips(self, base: RowOutcome) -> Iterator[Slip]:
        from scorepad.games.rows.slips import other_bankers

        plain = self.under(base, {"bonuses": False})
        yield Slip("bonuses-forgotten", plain.fits(), "the row bonuses were not paid")
        yield from other_bankers(base, self.score_hands)

    def house_rules(
        self, in_force: Sequence[ChineseRules], regulars: Sequence[str]
    ) -> Alternatives:
        from scorepad.games.chinese.house_rules import alternatives

        return alternatives(in_force, regulars)

    def in_words(self, rules: ChineseRules) -> Iterator[str]:
        from scorepad.games.chinese.in_words import in_words

        return in_words(rules)

    def judge_luck(
        self, outcome: "ChineseOutcome", wanted: Mask, progress: Callable[[int], None]
    ) -> "LuckSplit":
        from scorepad.games.chinese.luck import judge_luck

        return judge_luck(outcome, wanted, progress)

    def dealt_cards(self, batch: Deals) -> "DealtCards":
        from scorepad.games.chinese.fairness import dealt_cards

        return dealt_cards(batch)
