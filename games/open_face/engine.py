"""Open Face, as the rest of the program sees it."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pyarrow as pa

from scorepad.cells.batch import Cells
from scorepad.cells.card_errors import not_cards
from scorepad.cells.cards import CardError, read_suited
from scorepad.games.open_face import scoring, streets
from scorepad.games.open_face.rules import LINE_PARTS, PART_START, TITLE
from scorepad.games.open_face.scoring import OpenFaceOutcome
from scorepad.games.protocol import ExportedRow, StoredRows, StoredTables
from scorepad.games.rows import checks, declarations
from scorepad.games.rows.comparing import Hands, Pairs, RowOutcome
from scorepad.games.rows.engine import RowEngine
from scorepad.games.rows.reading import split_off
from scorepad.games.stored_cards import cards_from_text, cards_to_text
from scorepad.schemas import arrays, hashing
from scorepad.schemas.arrays import Array
from scorepad.schemas.deals import MOST_DISCARDS, Deals
from scorepad.schemas.errors import quoted
from scorepad.schemas.money import NO_AMOUNT, decimal_text
from scorepad.schemas.problems import Checker
from scorepad.schemas.results import amounts_from_arrow, amounts_to_arrow
from scorepad.schemas.rules import Need
from scorepad.scoring.deck import check_deck
from scorepad.scoring.refusals import flag_seats


class OpenFaceEngine(RowEngine):
    """The three rows are built face up, and strong ones earn royalties."""

    def read(self, cells: Cells) -> Deals:
        given = cells.of_seats
        if "cards" in given and arrays.matches(given["cards"], PART_START).any():
            split_off(cells, PART_START, LINE_PARTS)
        written = streets.take_out(cells)
        batch = super().read(cells)
        seats = batch.seats
        if "in_fantasyland" in given:
            seats = seats.replace(in_fantasyland=cells.marks("in_fantasyland"))
        if "stack" in given:
            seats = seats.replace(stack=cells.amounts("stack"))
        if "discards" in given:
            seats = seats.replace(discards=_read_discards(cells))
        return replace(batch, seats=streets.read(cells, written, seats) if written else seats)

    def check(self, checker: Checker) -> None:
        batch, seats = checker.batch, checker.batch.seats
        checks.check_seats(checker, TITLE)
        check_deck(checker, streets.all_cards(seats) if seats.has("discards") else seats["cards"])
        checker.in_seats(
            (seats["declared"] != declarations.NOTHING) & (seats["declared"] != declarations.FOUL),
            lambda seat: (
                f"{checks.claim(batch, seat)}, but {TITLE} has no specials and no surrender",
                "give the three rows or foul, or check the game",
            ),
        )
        if seats.has("stack"):
            is_negative = (seats["stack"] != NO_AMOUNT) & (seats["stack"] < 0)
            cause, fix = "{player} has a stack of {stack}", "give the money held before the deal"
            flag_seats(checker, is_negative, cause, fix, stack=seats["stack"])
        if seats.has("streets"):
            streets.check(checker)

    def question(self, checker: Checker, outcome: RowOutcome) -> None:
        super().question(checker, outcome)
        scoring.question_stacks(checker, outcome, self.score)

    def pay(self, checker: Checker, hands: Hands, pairs: Pairs) -> OpenFaceOutcome:
        return scoring.pay(checker, hands, pairs)

    def needs(self, batch: Deals) -> Iterator[Need]:
        lack = "where no hand was played in Fantasyland"
        fix = "end the line of such a hand with ', fantasyland'"
        yield Need(["stay"], bool(batch.seats["in_fantasyland"].any()), lack, fix)

    def card_hashes(self, batch: Deals) -> list[Array]:
        *rows, _ = super().card_hashes(batch)
        discards = hashing.of_cards(batch.seats["discards"])
        in_fantasyland = batch.seats["in_fantasyland"].astype(np.uint64)
        return [*rows, discards + in_fantasyland + streets.hashes(batch.seats)]

    def stored_rows(self, outcome: RowOutcome) -> StoredRows:
        stored, seats = super().stored_rows(outcome), outcome.batch.seats
        stored.seats.update(
            discards=cards_to_text(seats["discards"]),
            in_fantasyland=arrays.to_arrow(seats["in_fantasyland"], pa.bool_()),
            stack=amounts_to_arrow(seats["stack"]),
            **streets.stored_columns(seats),
        )
        return stored

    def restore(self, batch: Deals, stored: StoredTables) -> Deals:
        batch = super().restore(batch, stored)
        seats = batch.seats.replace(
            discards=cards_from_text(stored.seats["discards"], MOST_DISCARDS),
            in_fantasyland=arrays.flags_of(stored.seats["in_fantasyland"]),
            stack=amounts_from_arrow(stored.seats["stack"]),
            **streets.restored_columns(stored.seats),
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


def _read_discards(cells: Cells) -> Array:
    batch, column = cells.checker.batch, cells.of_seats["discards"]
    discards = np.empty((len(column), MOST_DISCARDS), np.uint8)
    errors = np.zeros(len(column), np.uint8)
    for own in cells.notations():
        found = read_suited(own.of(column), own.notation, MOST_DISCARDS)
        discards[own.rows], errors[own.rows] = found

    def wording(seat: int) -> tuple[str, str]:
        text = column[seat].as_py()
        about = f"{batch.player(seat)}'s list of discards {quoted(text)}"
        if errors[seat] == CardError.COUNT:
            fix = "check the cards, and write them after the rows"
            return f"{about} has more than {MOST_DISCARDS} cards", fix
        notation = batch.rules_of(batch.deal_of[seat]).notation
        bad = not_cards(text, notation, range(MOST_DISCARDS + 1), ["fantasyland", "stack"])
        return f"{about} {bad.cause}", bad.fix

    # Discards may go without suits, as rows may.
    cells.checker.in_seats((errors == CardError.COUNT) | (errors == CardError.NOT_CARDS), wording)
    return discards
