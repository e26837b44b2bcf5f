"""Open Face, as the rest of the program sees it."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pyarrow as pa

from scorepad.cells.batch import Cells
from scorepad.games.explanation import Explanation
from scorepad.games.open_face import reading, scoring, streets
from scorepad.games.open_face.explain import OpenFaceExplainer
from scorepad.games.open_face.scoring import OpenFaceOutcome
from scorepad.games.protocol import ExportedRow, StoredRows, StoredTables
from scorepad.games.rows.comparing import Hands, Pairs, RowOutcome
from scorepad.games.rows.engine import RowEngine
from scorepad.games.stored_cards import cards_from_text, cards_to_text
from scorepad.schemas import arrays, hashing
from scorepad.schemas.arrays import Array
from scorepad.schemas.deals import MOST_DISCARDS, Deals
from scorepad.schemas.money import decimal_text
from scorepad.schemas.problems import Checker
from scorepad.schemas.results import amounts_from_arrow, amounts_to_arrow
from scorepad.schemas.rules import Need


class OpenFaceEngine(RowEngine):
    """The three rows are built face up, and strong ones earn royalties."""

    def read(self, cells: Cells) -> Deals:
        reading.split_lines(cells)
        written = streets.take_out(cells)
        batch = super().read(cells)
        batch = replace(batch, seats=batch.seats.replace(**reading.read_extras(cells)))
        if written:
            batch = replace(batch, seats=batch.seats.replace(**streets.read(cells, written, batch)))
        return batch

    def check(self, checker: Checker) -> None:
        scoring.check(checker)
        if checker.deals.seats.has("streets"):
            streets.check(checker)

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

    def explain(self, outcome: OpenFaceOutcome) -> Explanation:
        return OpenFaceExplainer(outcome).explain()

    def card_hashes(self, batch: Deals) -> list[Array]:
        *rows, _ = super().card_hashes(batch)
        discards = hashing.of_cards(batch.seats["discards"])
        in_fantasyland = batch.seats["in_fantasyland"].astype(np.uint64)
        return [*rows, discards + in_fantasyland + streets.hashes(batch.seats)]

    def stored_rows(self, outcome: RowOutcome) -> StoredRows:
        stored, seats = super().stored_rows(outcome), outcome.deals.seats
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
