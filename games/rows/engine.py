"""What closed and Open Face Chinese Poker do alike: each player has three rows of cards."""

from dataclasses import replace
from typing import Protocol

import numpy as np

from scorepad.cells.batch import Cells
from scorepad.games.protocol import Engine, ExportedRow, StoredRows, StoredTables
from scorepad.games.rows import checks, comparing, declarations
from scorepad.games.rows.comparing import Hands, Pairs, RowOutcome
from scorepad.games.rows.reading import read_hands
from scorepad.games.stored_cards import cards_from_text, cards_to_text
from scorepad.schemas import arrays, hashing
from scorepad.schemas.arrays import Array, Words, to_arrow
from scorepad.schemas.cards import HAND_SIZE, ROW_SLICES, ROWS
from scorepad.schemas.deals import Deals
from scorepad.schemas.problems import Checker
from scorepad.scoring.outcome import Outcome
from scorepad.scoring.result_only import result_lines


class RowEngine(Engine, Protocol):
    """A subclass says what the pairs pay, once the rows have been compared."""

    def pay(self, checker: Checker, hands: Hands, pairs: Pairs) -> RowOutcome:
        """What the pairs pay for rows that have been compared."""

    def read(self, cells: Cells) -> Deals:
        batch = cells.checker.batch
        return replace(batch, seats=batch.seats.replace(**read_hands(cells)))

    def score(self, checker: Checker) -> RowOutcome:
        hands = comparing.judge_hands(checker.batch)
        checks.check_row_order(checker, hands)
        return self.score_hands(checker, hands)

    def question(self, checker: Checker, outcome: RowOutcome) -> None:
        checks.question_missing_suits(checker, outcome, self.score_hands)

    def score_hands(self, checker: Checker, hands: Hands) -> RowOutcome:
        """Compare hands that have been judged, and pay them."""
        return self.pay(checker, hands, comparing.compare(checker.batch, hands))

    def score_result(self, checker: Checker, result: Array) -> Outcome:
        batch = checker.batch
        units, fraction = np.divmod(result, 100)
        cause = "a result is no whole number of units"
        fix = "if the result is money, set result_in to money"
        checker.in_deals(batch.any_seat(fraction != 0), lambda _: (cause, fix), result_lines(batch))
        return Outcome(batch, units, result, comparing.units_to_cents(checker, units))

    def card_hashes(self, batch: Deals) -> list[Array]:
        """The order of the cards within a row does not count."""
        cards = batch.seats["cards"]
        by_row = [hashing.of_cards(cards[:, row]) for row in ROW_SLICES]
        return [*by_row, np.zeros(len(cards), np.uint64)]

    def stored_rows(self, outcome: RowOutcome) -> StoredRows:
        seats, foul = outcome.batch.seats, outcome.hands.foul
        recorded = {
            "cards": cards_to_text(seats["cards"], tuple(row.start for row in ROW_SLICES)),
            "declared": Words(seats["declared"], declarations.NAMES).to_text(),
        }
        pairs, (pair, deal) = outcome.pair_rows(), outcome.played_pairs()
        compared = outcome.pairs.compared[pair, deal]
        for name, signs in zip(ROWS, outcome.pairs.signs, strict=True):
            pairs.columns[f"{name}_sign"] = to_arrow(signs[pair, deal], valid=compared)
        both_foul = foul[pairs.seats["player"]] & foul[pairs.seats["opponent"]]
        pairs.columns["both_foul"] = to_arrow(both_foul)
        return StoredRows({}, recorded, {"pairs": pairs})

    def restore(self, batch: Deals, stored: StoredTables) -> Deals:
        seats = batch.seats.replace(
            cards=cards_from_text(stored.seats["cards"], HAND_SIZE),
            declared=arrays.codes_of(stored.seats["declared"], declarations.NAMES),
        )
        return replace(batch, seats=seats)

    def player_line(self, row: ExportedRow) -> list[str]:
        parts = [row["declared"]] if row.get("declared") else []
        if row.get("front"):
            parts.append(" / ".join(row[name] for name in ROWS))
        return parts
