"""Reads each seat's 13 cards into three rows, front first, and what the player declared."""

import re
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from scorepad.cells import card_errors
from scorepad.cells.batch import Cells
from scorepad.cells.cards import CardError, Tokens, read_tidy, shortened, spread_suit, tokenize
from scorepad.games.rows import declarations
from scorepad.games.rows.declarations import split_declaration
from scorepad.schemas import arrays
from scorepad.schemas.arrays import Array, Mask, Words
from scorepad.schemas.cards import (
    HAND_SIZE,
    NO_CARD,
    NO_SUIT,
    ROW_SLICES,
    ROWS,
    TURNED_ROUND,
    UNSEEN,
)
from scorepad.schemas.errors import InvalidValue, quoted

_FROM_BETWEEN = np.r_[5:8, 0:5, 8:13]
"""These places put a hand front first whose front was written between its other rows."""


class _ReadHands(NamedTuple):
    """One entry per hand."""

    cards: Array
    declared: Array
    unsplit: Array
    errors: Array


def read_hands(cells: Cells) -> dict[str, Array]:
    """The columns `cards`, `declared` and `unsplit` of the seats."""
    names = [name for name in (*ROWS, "cards", "declared") if name in cells.of_seats]
    if not names:
        return {}
    count = len(cells.checker.batch.seats)
    every = _ReadHands(np.empty((count, HAND_SIZE), np.uint8), *np.zeros((3, count), np.uint8))
    for own in cells.notations():
        found = _read({name: own.of(cells.of_seats[name]) for name in names}, own.notation)
        for whole, part in zip(every, found, strict=True):
            whole[own.rows] = part
    cells.refuse_hands(every.errors, names, _explain)
    return {"cards": every.cards, "declared": every.declared, "unsplit": every.unsplit}


def split_off(cells: Cells, start: str, parts: Mapping[str, str]) -> None:
    """Move what stands among the players' cards into the columns that a table has for it.

    `parts` has a pattern for each column. Its group is the cell, and one without is a mere mark.
    Each part begins with a word that `start` finds.
    """
    lines, tail_pattern = cells.of_seats["cards"], rf"(?is)(?P<tail>\b(?:{start}).*)"
    tail = arrays.fill_nulls(pc.extract_regex(lines, tail_pattern).flatten()[0])
    # The tails recur from deal to deal, so each is read only once.
    codes, tails = Words.of(tail)
    for name, words in parts.items():
        pattern, values = re.compile(words, re.I), [""] * len(tails)
        for at, text in enumerate(tails):
            if part := pattern.search(text):
                tails[at] = pattern.sub("", text, count=1).strip(" ,;.")
                values[at] = part[1].strip(" ,;") if pattern.groups else "true"
        if any(values):
            _add_cells(cells, name, arrays.take(arrays.strings(values), codes))
    before = pc.replace_substring_regex(lines, tail_pattern, "")
    hands = arrays.joined([before, arrays.take(arrays.strings(tails), codes)], "")
    cells.of_seats["cards"] = arrays.choose(arrays.filled(tail), pc.utf8_trim(hands, " ,;."), lines)


def _add_cells(cells: Cells, name: str, values: pa.Array) -> None:
    """Where the table's own column gives a value too, the cell has both and so cannot be read."""
    own = cells.of_seats.get(name, arrays.repeated("", len(values)))
    both, either = (arrays.joined([own, values], joint) for joint in (" and ", ""))
    cells.of_seats[name] = arrays.choose(arrays.filled(own) & arrays.filled(values), both, either)


def read_one_hand(text: str, notation: str) -> tuple[Array, bool]:
    """13 cards, and whether they are set in rows."""
    cards, declared, unsplit, errors = _read({"cards": arrays.strings([text])}, notation)
    is_set = not unsplit[0]
    if errors[0] in (CardError.ROW_SIZES, CardError.SOME_SUITS) and not re.search("[/|]", text):
        # Cards that do not part into rows are taken in any order, as those of a special are.
        tokens = tokenize(arrays.strings([text]), notation, HAND_SIZE)
        as_special = np.array(declarations.SPECIAL_CODES[:1])
        cards, _, errors = _split_rows(tokens._replace(gaps=np.zeros_like(tokens.gaps)), as_special)
        is_set = False
    if errors[0] or cards[0, 0] == NO_CARD:
        bad = _explain(errors[0] or CardError.COUNT, text, notation)
        raise InvalidValue(f"the hand {quoted(text)} {bad.cause}", bad.fix)
    return cards[0], is_set and declared[0] == declarations.NOTHING


def _read(cells: dict[str, pa.Array], notation: str) -> _ReadHands:
    """Tidy cells are read by their bytes, and only the others card by card."""
    count = len(next(iter(cells.values())))
    cards = np.empty((count, HAND_SIZE), np.uint8)
    declared, unsplit, errors = np.zeros((3, count), np.uint8)
    if "declared" in cells:
        said = Words.of(cells["declared"])
        parts = [split_declaration(word) for word in said.words]
        declared = said.spread([kind for kind, _ in parts], np.uint8)
        cells["declared"] = arrays.take(arrays.strings([rest for _, rest in parts]), said.codes)

    sizes = {name: arrays.lengths(column) for name, column in cells.items()}
    done = np.full(count, all(name in cells for name in ROWS))
    for name, column in cells.items():
        if name not in ROWS:
            done &= sizes[name] == 0
            continue
        out = cards[:, ROW_SLICES[ROWS.index(name)]]
        tidy = read_tidy(column, notation, out, 3, sizes[name])
        if not (tidy | (sizes[name] == 0)).all():
            short = shortened(column, notation)
            for step in (3, 2, 1):
                tidy |= read_tidy(short, notation, out, step, arrays.lengths(short))
        done &= tidy
    if not done.all():
        cards[~done] = NO_CARD
        rest = np.flatnonzero(~done & (sum(sizes.values()) > 0))
        text = arrays.joined([arrays.take(column, rest) for column in cells.values()], "/")
        tokens, declared[rest], twice = _without_declarations(text, declared[rest], notation)
        cards[rest], unsplit[rest], errors[rest] = _split_rows(tokens, declared[rest])
        errors[rest[twice]] = CardError.TWO_DECLARATIONS
    if cards.max() >= UNSEEN:
        errors[np.flatnonzero(cards.ravel() == UNSEEN) // HAND_SIZE] = CardError.UNSEEN
    return _ReadHands(cards, declared, unsplit, errors)


def _without_declarations(
    text: pa.Array, declared: Array, notation: str
) -> tuple[Tokens, Array, Mask]:
    """Read whole hands. A word among the cards is tried as a declaration."""
    tokens = tokenize(text, notation, HAND_SIZE)
    twice = np.zeros(len(text), bool)
    if len(worded := np.flatnonzero(tokens.bad)):
        parts = [split_declaration(cell) for cell in arrays.take(text, worded).to_pylist()]
        again = tokenize(arrays.strings([rest for _, rest in parts]), notation, HAND_SIZE)
        for whole, part in zip(tokens, again, strict=True):
            whole[worded] = part
        kinds, before = np.array([kind for kind, _ in parts]), declared[worded]
        twice[worded] = (kinds != before) & (kinds > 0) & (before > 0)
        declared[worded] = np.maximum(kinds, before)
    return tokens, declared, twice


def _split_rows(tokens: Tokens, declared: Array) -> tuple[Array, Mask, Array]:
    """Put each hand front first. The rows part where the gaps between cards are widest."""
    cards, gaps, counts, bad = tokens
    gaps = np.ascontiguousarray(gaps.T)

    def parts_at(*cuts: int) -> Mask:
        inside = gaps[[place for place in range(1, HAND_SIZE) if place not in cuts]].max(axis=0)
        return np.minimum(*gaps[list(cuts)]) >= inside

    front_first, back_first, between = parts_at(3, 8), parts_at(5, 10), parts_at(5, 8)
    is_special, full = np.isin(declared, declarations.SPECIAL_CODES), counts == HAND_SIZE
    between &= is_special & ~front_first & ~back_first
    unsplit, misfit = front_first & back_first, ~(front_first | back_first | between)
    for own, places in (back_first & ~unsplit, TURNED_ROUND), (between, _FROM_BETWEEN):
        cards[own] = cards[own][:, places]

    mixed = np.zeros(len(cards), bool)
    as_one_row = is_special & (unsplit | misfit)
    suits = np.ascontiguousarray(cards.T) >> 4
    partly = full & (suits.min(axis=0) < NO_SUIT) & (suits.max(axis=0) == NO_SUIT)
    for own, rows in (as_one_row, [slice(None)]), (~as_one_row, ROW_SLICES):
        hands = np.flatnonzero(own & partly)
        for row in rows:
            mixed[hands] |= spread_suit(some := cards[hands, row])
            cards[hands, row] = some
    wrong = [bad, ~full & (counts > 0), full & misfit & ~is_special, mixed]
    errors = np.select(
        wrong, [CardError.NOT_CARDS, CardError.COUNT, CardError.ROW_SIZES, CardError.SOME_SUITS]
    )
    return cards, full & unsplit & (declared == declarations.NOTHING), errors


def _explain(error: int, text: str, notation: str) -> InvalidValue:
    if error == CardError.TWO_DECLARATIONS:
        return InvalidValue("makes two declarations", "keep one")
    if card_errors.JOKER.search(text):
        return card_errors.HAS_A_JOKER
    cards = split_declaration(text)[1]
    if error == CardError.NOT_CARDS:
        words = [*declarations.NAMES[1:], "dragon", "fold"]
        return card_errors.not_cards(cards, notation, [HAND_SIZE], words)
    if error == CardError.COUNT:
        fix = "the rows need 3, 5 and 5"
        if card_errors.count_cards(cards, notation) == 5 and not re.search("[/|]", cards):
            fix += ", and a hand of Telesina needs its stake, as in ', in 10'"
        return card_errors.wrong_count(cards, notation, HAND_SIZE, fix)
    if error == CardError.ROW_SIZES:
        cause = "does not part into rows of 3, 5 and 5 cards"
        return InvalidValue(cause, "check where the rows end")
    if error == CardError.UNSEEN:
        fix = "Chinese Poker needs all 13, or a word such as foul"
        return InvalidValue("has an unseen card", fix)
    fix = "give a suit on every card of a row, on none, or once at its end"
    cause = "has a row with suits on only some cards"
    return InvalidValue(cause, card_errors.notation_hint(cards, notation, [HAND_SIZE]) or fix)
