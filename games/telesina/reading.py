"""Reads the cells of Telesina deals: the stakes, the cards, the Vela and the rounds."""

from dataclasses import replace

import numpy as np
import pyarrow.compute as pc

from scorepad.cells.batch import Cells
from scorepad.cells.card_errors import not_cards, notation_hint, wrong_count
from scorepad.cells.cards import CardError, read_suited
from scorepad.games.telesina.actions import read_rounds
from scorepad.games.telesina.codes import HAND_SIZE, Status, with_all_in
from scorepad.games.telesina.player_line import ALL_IN, FOLDED
from scorepad.games.telesina.rules import SEVERAL_VELAS
from scorepad.schemas import arrays, cards
from scorepad.schemas.arrays import Array
from scorepad.schemas.deals import Deals
from scorepad.schemas.errors import InvalidValue, quoted

_COUNTS = range(1, HAND_SIZE + 1)
"""A player who folds has not been dealt every card."""
_STATUSES = {
    **dict.fromkeys(("", "live", "in", "active", "shown", "showed", "called"), Status.LIVE),
    **dict.fromkeys(("folded", "fold", "folds"), Status.FOLDED),
    **dict.fromkeys(("mucked", "muck", "mucks"), Status.MUCKED),
    **dict.fromkeys(("allin,mucked", "mucked,allin"), Status.ALL_IN_MUCKED),
    **dict.fromkeys(("won", "wins", "winner"), Status.WON),
    **dict.fromkeys(("allin,won", "won,allin"), Status.ALL_IN_WON),
    "allin": Status.ALL_IN,
}


def read(cells: Cells) -> Deals:
    """The checker's deals, with their cards, stakes and rounds read into them."""
    batch, seats = cells.checker.deals, {}
    if "status" in cells.of_seats:
        seats["status"] = cells.choices("status", _STATUSES, ("folded", "mucked", "all-in", "won"))
    if "last_bet" in cells.of_seats:
        seats["last_bet"] = cells.marks("last_bet")
    if "put_in" in cells.of_seats:
        _take_all_in_from_stake(cells, seats)
        seats["put_in"] = cells.amounts("put_in")
    if "stack" in cells.of_seats:
        seats["stack"] = cells.amounts("stack")
    if "cards" in cells.of_seats:
        _take_fold_from_cards(cells, seats)
        seats["cards"] = _read_hands(cells)
    deals = batch.deals.replace(vela=_read_vela(cells)) if "vela" in cells.of_deals else batch.deals
    actions = read_rounds(cells)
    return replace(batch, deals=deals, seats=batch.seats.replace(**seats), actions=actions)


def _take_all_in_from_stake(cells: Cells, seats: dict[str, Array]) -> None:
    """A `put_in` cell may be spelled as in the notebook: `all-in 10`."""
    stakes = cells.of_seats["put_in"]
    has_letters = arrays.string_buffers(stakes)[1].max(initial=0) >= ord("A")
    if has_letters:
        status = seats.get("status", np.zeros(len(stakes), np.uint8))
        seats["status"] = with_all_in(status, arrays.matches(stakes, f"^{ALL_IN}"))
        words = rf"(?i)^(?:{ALL_IN}|in\b)"
        cells.of_seats["put_in"] = pc.replace_substring_regex(stakes, words, "")


def _take_fold_from_cards(cells: Cells, seats: dict[str, Array]) -> None:
    """A line that says only `folded` comes whole, since Chinese Poker has the word too."""
    hands, pattern = cells.of_seats["cards"], rf"(?i)^\W*{FOLDED}\W*$"
    if arrays.has_letter(hands, "l"):
        status = seats.get("status", np.zeros(len(hands), np.uint8))
        folded = arrays.matches(hands, pattern) & np.isin(status, (Status.LIVE, Status.FOLDED))
        seats["status"] = np.where(folded, Status.FOLDED, status)
        cells.of_seats["cards"] = arrays.choose(folded, arrays.repeated("", len(hands)), hands)


def _read_hands(cells: Cells) -> Array:
    column = cells.of_seats["cards"]
    held = np.full((len(column), cards.HAND_SIZE), cards.NO_CARD, np.uint8)
    errors = np.zeros(len(column), np.uint8)
    for own in cells.notations():
        found, errors[own.rows] = read_suited(own.of(column), own.notation, HAND_SIZE)
        for place in range(HAND_SIZE):
            held[own.rows, place] = found[:, place]
    cells.refuse_hands(errors, ["cards"], _explain)
    return held


def _explain(error: int, text: str, notation: str) -> InvalidValue:
    if error == CardError.NOT_CARDS:
        return not_cards(text, notation, _COUNTS, ["folded", "mucked", "stack", "all-in", "won"])
    if error == CardError.COUNT:
        return wrong_count(text, notation, HAND_SIZE, "the Vela is written apart")
    fix = "give a suit on every card, on none, or once at the end for a flush"
    hint = notation_hint(text, notation, _COUNTS)
    return InvalidValue("has suits on only some cards", hint or fix)


def _read_vela(cells: Cells) -> Array:
    batch, (texts, lines) = cells.checker.deals, cells.of_deals["vela"]
    vela, errors = np.zeros((2, len(texts)), np.uint8)
    for own in cells.notations(per_seat=False):
        found, errors[own.rows] = read_suited(own.of(texts), own.notation, 1)
        vela[own.rows] = found[:, 0]

    def wording(deal: int) -> tuple[str, str]:
        text = texts[deal].as_py()
        hint = notation_hint(text, batch.rules_of(deal).notation, [1])
        cause = f"the Vela {quoted(text)} is not one card"
        if errors[deal] == CardError.COUNT and not hint:
            return f"{cause}, and {SEVERAL_VELAS.cause}", SEVERAL_VELAS.fix
        return cause, hint or "write it as in 'vela: 7h'"

    cells.checker.in_deals(errors > 0, wording, lines)
    return vela
