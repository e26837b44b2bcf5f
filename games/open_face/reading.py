"""Reads what Open Face records beside the rows: discards, Fantasyland and stacks."""

import re

import numpy as np

from scorepad.cells.batch import Cells
from scorepad.cells.card_errors import not_cards
from scorepad.cells.cards import CardError, read_suited
from scorepad.cells.entries import AMOUNT
from scorepad.schemas import arrays
from scorepad.schemas.arrays import Array
from scorepad.schemas.deals import MOST_DISCARDS
from scorepad.schemas.errors import quoted

_FANTASYLAND = r"\b(?:in\s)?(fantasy[\s-]?land)\b"
_DISCARDS = r"\bdiscard(?:s|ed)?\b:?"
_FIRST_STREET = r"(?<=\b[2-9tjqka][cdhs♠-♧])0\b"
HAND_WORDS = rf"(?<=[\s,;])(?:{_FANTASYLAND}|{_DISCARDS})|{_FIRST_STREET}"
"""They count only after something else: alone, such a word may be a player's name."""
_PARTS = {
    "in_fantasyland": _FANTASYLAND,
    "stack": rf"\bstack[\s:=]*({AMOUNT})",
    "discards": rf"{_DISCARDS}(.*)",
}
"""What may follow the rows on a player's line. Discards take all that the others leave."""


def split_lines(cells: Cells) -> None:
    """Move what stands among a player's cards into the columns that a table has for it."""
    lines = cells.of_seats.get("cards")
    if lines is None or not arrays.matches(lines, "fantasy|stack|discard").any():
        return
    texts = lines.to_pylist()
    for name, words in _PARTS.items():
        pattern = re.compile(words, re.I)
        column = cells.of_seats[name].to_pylist() if name in cells.of_seats else [""] * len(texts)
        for seat, text in enumerate(texts):
            if found := pattern.search(text):
                texts[seat] = pattern.sub("", text, count=1).strip(" ,;")
                value = "true" if name == "in_fantasyland" else found[1].strip(" ,;")
                # Where the column gives it too, the cell has both and so cannot be read.
                column[seat] = f"{column[seat]} and {value}" if column[seat] else value
        cells.of_seats[name] = arrays.strings(column)
    cells.of_seats["cards"] = arrays.strings(texts)


def read_extras(cells: Cells) -> dict[str, Array]:
    """Those of the seats' columns `in_fantasyland`, `stack` and `discards` that are written."""
    seats = {}
    if "in_fantasyland" in cells.of_seats:
        seats["in_fantasyland"] = cells.marks("in_fantasyland")
    if "stack" in cells.of_seats:
        seats["stack"] = cells.amounts("stack")
    if "discards" in cells.of_seats:
        seats["discards"] = _read_discards(cells)
    return seats


def _read_discards(cells: Cells) -> Array:
    batch, column = cells.checker.deals, cells.of_seats["discards"]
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
