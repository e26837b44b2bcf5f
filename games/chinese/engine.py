"""Closed Chinese Poker, as the rest of the program sees it."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pyarrow as pa

from scorepad.cells.batch import Cells
from scorepad.games.chinese import banker, scoring
from scorepad.games.chinese.rules import BET, BONUS_KEYS, TITLE
from scorepad.games.chinese.scoring import ChineseOutcome
from scorepad.games.protocol import ExportedRow, StoredRows, StoredTables
from scorepad.games.rows import declarations
from scorepad.games.rows.checks import check_seats, claim
from scorepad.games.rows.comparing import MAX_PLAYERS, Hands, Pairs, RowOutcome
from scorepad.games.rows.declarations import SPECIAL_BY_CODE
from scorepad.games.rows.engine import RowEngine
from scorepad.games.rows.reading import split_off
from scorepad.schemas import arrays, hashing
from scorepad.schemas.arrays import Array
from scorepad.schemas.cards import NO_CARD
from scorepad.schemas.deals import Deals
from scorepad.schemas.money import decimal_text
from scorepad.schemas.problems import Checker
from scorepad.schemas.results import amounts_from_arrow, amounts_to_arrow
from scorepad.schemas.rules import Need
from scorepad.scoring.deck import check_deck


class ChineseEngine(RowEngine):
    """Each player sets 13 cards in three rows, unseen by the others."""

    def read(self, cells: Cells) -> Deals:
        if "cards" in cells.of_seats and arrays.has_letter(cells.of_seats["cards"], "b"):
            split_off(cells, "bet", {"bet": BET})
        return banker.read(cells, super().read(cells))

    def check(self, checker: Checker) -> None:
        check_seats(checker, TITLE)
        check_deck(checker, checker.batch.seats["cards"])
        if checker.batch.seats["declared"].any():
            check_agreed(checker)
            _check_specials(checker)

    def pay(self, checker: Checker, hands: Hands, pairs: Pairs) -> ChineseOutcome:
        return scoring.pay(checker, hands, pairs)

    def needs(self, batch: Deals) -> Iterator[Need]:
        def is_on(key: str) -> bool:
            return bool(batch.rule(lambda rules: getattr(rules, key)).any())

        lack, fix = "while bonuses is off", "set 'bonuses: on'"
        yield Need(BONUS_KEYS, is_on("bonuses"), lack, fix, turn_on={"bonuses": True})
        of_specials = [*declarations.SPECIAL_KEYS, "special_order"]
        yield Need(of_specials, is_on("specials"), "while specials is off", "set 'specials: on'")
        has_four = bool((batch.deals["size"] == MAX_PLAYERS).any())
        yield Need(["home_run"], has_four, "where no deal has four players", "take it out")
        lack, fix = "while overall is 0", "set 'overall: 1'"
        yield Need(["overall_by"], is_on("overall"), lack, fix, turn_on={"overall": 1})
        has_banker = bool(batch.seats["banker"].any())
        yield Need(["banker_ties"], has_banker, "where no deal has a banker", "set 'banker: NAME'")

    def card_hashes(self, batch: Deals) -> list[Array]:
        """The last is 0 where there is no banker."""
        *rows, _ = super().card_hashes(batch)
        banks = batch.seats["banker"]
        has_banker = batch.any_seat(banks != 0)[batch.deal_of]
        return [*rows, hashing.combine(banks, batch.seats["bet"]) * has_banker]

    def stored_rows(self, outcome: RowOutcome) -> StoredRows:
        stored, seats = super().stored_rows(outcome), outcome.batch.seats
        if seats.has("banker"):
            has_banker = outcome.batch.any_seat(seats["banker"] != 0)[outcome.batch.deal_of]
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


def check_agreed(checker: Checker) -> None:
    """Specials and surrender need the table's agreement."""
    batch, declared = checker.batch, checker.batch.seats["declared"]
    offered = [{"", "foul", *rules.declarations} for rules in batch.rules]
    is_agreed = np.array([[name in own for name in declarations.NAMES] for own in offered])

    def wording(seat: int) -> tuple[str, str]:
        if not (special := SPECIAL_BY_CODE.get(declared[seat])):
            cause = f"{batch.player(seat)} surrenders, but surrender was not agreed"
            return cause, "set surrender to the units that it costs"
        if not batch.rules_of(batch.deal_of[seat]).specials:
            fix = "set rules to special, or specials to on"
            return f"{claim(batch, seat)}, but specials were not agreed", fix
        fix = f"set {special.key} to the units that it pays, or rules to taiwan"
        return f"{claim(batch, seat)}, but that special was not agreed", fix

    checker.in_seats(~is_agreed[batch.deals["rules"][batch.deal_of], declared], wording)


def _check_specials(checker: Checker) -> None:
    """The cards, where they are given, must bear a declared special out."""
    batch = checker.batch
    cards, declared = batch.seats["cards"], batch.seats["declared"]
    is_false = np.zeros(len(declared), bool)
    for special in declarations.SPECIALS:
        if len(seats := np.flatnonzero((declared == special.code) & (cards[:, 0] != NO_CARD))):
            is_false[seats] = ~special.holds(cards[seats])

    def wording(seat: int) -> tuple[str, str]:
        needs = SPECIAL_BY_CODE[declared[seat]].needs
        cause = f"{claim(batch, seat)}, but the cards are not {needs}"
        return cause, "check the cards, or set them as an ordinary hand"

    checker.in_seats(is_false, wording)
