"""Each seat's cards: a Chinese Poker setting or declaration, or a Telesina hand and the Vela."""

import re
from collections.abc import Iterator
from enum import IntEnum
from functools import lru_cache

import numpy as np
import pyarrow as pa

from scorepad.parsers.cells import cards as card_text
from scorepad.parsers.cells.cards import Tokens, read_tidy, shortened, spread_suit, tokenize
from scorepad.schemas import arrays
from scorepad.schemas.arrays import Array, Mask, Words
from scorepad.schemas.cards import (
    HAND_SIZE,
    NO_CARD,
    NO_SUIT,
    ROW_SLICES,
    ROWS,
    TELESINA_HAND_SIZE,
    UNSEEN,
)
from scorepad.schemas.deals import DECLARED_NAMES, SPECIALS, Declared
from scorepad.schemas.errors import InvalidValue, closest, counted, quoted
from scorepad.schemas.problems import Checker

_DECLARATIONS = {
    Declared.SIX_PAIRS: r"(?:six|6)[\s_-]+pairs?",
    Declared.THREE_STRAIGHTS: r"(?:three|3)[\s_-]+straights?",
    Declared.THREE_FLUSHES: r"(?:three|3)[\s_-]+flush(?:es)?",
    Declared.COMPLETE_STRAIGHT: r"complete[\s_-]+straight|dragon",
    Declared.FOUL: r"foul(?:ed|s)?",
    Declared.SURRENDER: r"surrender(?:ed|s)?",
}
DECLARATION = re.compile(rf"\b(?:{'|'.join(f'({p})' for p in _DECLARATIONS.values())})\b", re.I)
_NOT_DECLARED = ("", "-", "no", "none", "false")
_FRONT_FIRST, _BACK_FIRST, _FRONT_BETWEEN = (3, 8), (5, 10), (5, 8)
_ORDERS = {
    _BACK_FIRST: np.r_[10:13, 5:10, 0:5],
    _FRONT_BETWEEN: np.r_[5:8, 0:5, 8:13],
}


class CardError(IntEnum):
    """What is wrong with a cell of cards."""

    NONE = 0
    NOT_CARDS = 1
    COUNT = 2
    ROW_SIZES = 3
    SOME_SUITS = 4
    UNSEEN = 5
    TWO_DECLARATIONS = 6


@lru_cache(maxsize=4096)
def split_declaration(text: str) -> tuple[Declared, str]:
    """What a cell declares, and the rest of it."""
    match = DECLARATION.search(text)
    if not match:
        return Declared.NOTHING, "" if text.strip().casefold() in _NOT_DECLARED else text
    rest = f"{text[: match.start()]} {text[match.end() :]}".strip(" ,:/")
    return list(_DECLARATIONS)[(match.lastindex or 0) - 1], rest


def _by_notation(notations: Words, wanted: Mask) -> Iterator[tuple[str, Array | None]]:
    """Each notation with its rows, or with None where it has them all."""
    for code, notation in enumerate(notations.words):
        own = wanted if len(notations.words) == 1 else wanted & (notations.codes == code)
        if own.any():
            yield notation, None if own.all() else np.flatnonzero(own)


def _some(column: pa.Array, rows: Array | None) -> pa.Array:
    return column if rows is None else arrays.take(column, rows)


class HandReader:
    """Reads the cards of a batch into `cards`, `declared` and `unsplit`."""

    def __init__(self, checker: Checker, cells: dict[str, pa.Array], notations: Words) -> None:
        count = len(checker.deals.seats)
        self._faults, self._cells, self._deal_notations = checker, cells, notations
        self._notations = Words(
            notations.codes.repeat(checker.deals.deals["size"]), notations.words
        )
        self.cards = np.full((count, HAND_SIZE), NO_CARD, np.uint8)
        self.declared, self.unsplit = np.zeros((2, count), np.uint8)

    def read_chinese(self, wanted: Mask) -> None:
        names = [name for name in (*ROWS, "cards", "declared") if name in self._cells]
        errors = np.zeros(len(wanted), np.uint8)
        for notation, rows in _by_notation(self._notations, wanted) if names else ():
            cells = {name: _some(self._cells[name], rows) for name in names}
            at = slice(None) if rows is None else rows
            found = _chinese(cells, notation)
            self.cards[at], self.declared[at], self.unsplit[at], errors[at] = found
        self._report(errors, names, HAND_SIZE)

    def read_telesina(self, wanted: Mask) -> None:
        errors = np.zeros(len(wanted), np.uint8)
        for notation, rows in _by_notation(self._notations, wanted):
            at = slice(None) if rows is None else rows
            found = _telesina(_some(self._cells["cards"], rows), notation, TELESINA_HAND_SIZE)
            self.cards[at, :TELESINA_HAND_SIZE], errors[at] = found
        self._report(errors, ["cards"], TELESINA_HAND_SIZE)

    def read_vela(self, texts: pa.Array, lines: Array, wanted: Mask) -> Array:
        vela, errors = np.full(len(texts), NO_CARD, np.uint8), np.zeros(len(texts), np.uint8)
        for notation, rows in _by_notation(self._deal_notations, wanted):
            at = slice(None) if rows is None else rows
            cards, errors[at] = _telesina(_some(texts, rows), notation, 1)
            vela[at] = cards[:, 0]

        def wording(deal: int) -> tuple[str, str]:
            text = texts[deal].as_py()
            hint = card_text.notation_hint(text, self._deal_notations.at(deal))
            return f"the Vela {quoted(text)} is not one card", hint or "write it as in 'vela: 7h'"

        self._faults.in_deals(errors > 0, wording, lines)
        return vela

    def _report(self, errors: Array, names: list[str], size: int) -> None:
        def wording(seat: int) -> tuple[str, str]:
            text = " / ".join(filter(None, (self._cells[name][seat].as_py() for name in names)))
            cause, fix = _explain(CardError(errors[seat]), text, self._notations.at(seat), size)
            return f"{self._faults.deals.player(seat)}'s hand {quoted(text)} {cause}", fix

        self._faults.in_seats(errors > 0, wording)


def read_one_hand(text: str, notation: str) -> tuple[Array, bool]:
    """13 cards, and whether they are set in rows."""
    cards, declared, unsplit, errors = _chinese({"cards": arrays.strings([text])}, notation)
    is_set = not unsplit[0]
    if errors[0] in (CardError.ROW_SIZES, CardError.SOME_SUITS) and not re.search("[/|]", text):
        tokens = tokenize(arrays.strings([text]), notation, HAND_SIZE)
        cards, _, errors = _split_rows(
            tokens._replace(gaps=tokens.gaps * 0), np.array(SPECIALS[:1])
        )
        is_set = False
    if error := CardError(errors[0] or CardError.COUNT * (cards[0, 0] == NO_CARD)):
        cause, fix = _explain(error, text, notation, HAND_SIZE)
        raise InvalidValue(f"the hand {quoted(text)} {cause}", fix)
    return cards[0], is_set and declared[0] == Declared.NOTHING


def _telesina(column: pa.Array, notation: str, most: int) -> tuple[Array, Array]:
    cards, errors = np.full((len(column), most), NO_CARD, np.uint8), np.zeros(len(column), np.uint8)
    sizes = arrays.lengths(column)
    done = sizes == 0
    for count in range(most, 0, -1):
        if not done.all():
            done |= read_tidy(column, notation, cards[:, :count], 3, sizes)
    if len(rest := np.flatnonzero(~done)):
        found, _, counts, bad = tokenize(arrays.take(column, rest), notation, most)
        for count in range(2, most + 1):
            own = np.flatnonzero((counts == count) & (found[:, count - 1] < UNSEEN))
            spread_suit(row := found[own, :count])
            found[own, :count] = row
        suitless = (found >> 4 == NO_SUIT).any(axis=1)
        wrong = [bad, counts > most, suitless]
        errors[rest] = np.select(
            wrong, [CardError.NOT_CARDS, CardError.COUNT, CardError.SOME_SUITS]
        )
        cards[rest] = found
    return cards, errors


def _chinese(cells: dict[str, pa.Array], notation: str) -> tuple[Array, Array, Array, Array]:
    """The cards, the declarations, which hands are unsplit, and the errors."""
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
    return cards, declared, unsplit, errors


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
        twice[worded] = (kinds != before) & (kinds * before > 0)
        declared[worded] = np.maximum(kinds, before)
    return tokens, declared, twice


def _split_rows(tokens: Tokens, declared: Array) -> tuple[Array, Mask, Array]:
    """Put each hand front first. The rows part where the gaps between cards are widest."""
    cards, gaps, counts, bad = tokens
    gaps = np.ascontiguousarray(gaps.T)
    fits = {}
    for cuts in (_FRONT_FIRST, _BACK_FIRST, _FRONT_BETWEEN):
        inside = gaps[[place for place in range(1, HAND_SIZE) if place not in cuts]].max(axis=0)
        fits[cuts] = np.minimum(*gaps[list(cuts)]) >= inside
    front_first, back_first, between = fits.values()
    is_special, full = np.isin(declared, SPECIALS), counts == HAND_SIZE
    between &= is_special & ~front_first & ~back_first
    unsplit, misfit = front_first & back_first, ~(front_first | back_first | between)
    for cuts, own in (_BACK_FIRST, back_first & ~unsplit), (_FRONT_BETWEEN, between):
        cards[own] = cards[own][:, _ORDERS[cuts]]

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
    return cards, full & unsplit & (declared == Declared.NOTHING), errors


def _explain(error: CardError, text: str, notation: str, size: int) -> tuple[str, str]:
    chinese = size == HAND_SIZE
    if error == CardError.TWO_DECLARATIONS:
        return "makes two declarations", "keep one"
    cards = split_declaration(text)[1] if chinese else text
    hint = card_text.notation_hint(cards, notation)
    if error == CardError.NOT_CARDS:
        known = (
            [*DECLARED_NAMES[1:], "dragon"] if chinese else ["folded", "mucked", "stack", "all-in"]
        )
        for word in re.findall(r"[^\W\d_]{3,}(?: [^\W\d_]{3,})?", cards)[:20]:
            if meant := closest(word, known):
                return f"has the unknown word {quoted(word)}", f"did you mean '{meant}'?"
        if re.fullmatch(r"\s*[+−(-]\s*[0-9.,]+\)?\s*", cards):
            return "is an amount", "write results on one line, as in 'result: Ann +5, Bob -5'"
        stray = card_text.first_stray(cards, notation)
        cause = f"has {quoted(stray)}, which is no card" if stray else "has a suit without a rank"
        return cause, hint or "a card is a rank (2-9, T or 10, J, Q, K, A) and a suit (h d c s)"
    if error == CardError.COUNT:
        count = int(tokenize(arrays.strings([cards]), notation, size).counts[0])
        fix = "the rows hold 3, 5 and 5" if chinese else "the Vela is written apart"
        return f"has {counted(count, 'card')}, not {size}", hint or fix
    if error == CardError.ROW_SIZES:
        return "does not part into rows of 3, 5 and 5 cards", "check where the rows end"
    if error == CardError.UNSEEN:
        return "has an unseen card", "Chinese Poker needs all 13, or a word such as foul"
    if chinese:
        fix = "give a suit on every card of a row, on none, or once at its end"
        return "has a row with suits on only some cards", hint or fix
    return "has a card without a suit", hint or "Telesina needs every suit; ?? is an unseen card"
