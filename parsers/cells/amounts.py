"""Columns of amounts, and what a file shows about whether 1.250 is a thousand or so."""

from collections.abc import Callable
from fractions import Fraction

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from scorepad.schemas import arrays
from scorepad.schemas.arrays import Array, Mask
from scorepad.schemas.errors import InvalidValue, listed_briefly, quoted
from scorepad.schemas.money import (
    DECIMAL_MARKS,
    MAX_HUNDREDTHS,
    MINUS_SIGNS,
    NO_AMOUNT,
    currency_of,
    doubt_in_words,
    parse_amount,
)
from scorepad.schemas.patterns import compiled_late
from scorepad.schemas.problems import Problem
from scorepad.schemas.results import AMOUNT

BLANK = rf"^[\s{MINUS_SIGNS[1:]}$€£-]*$|^n/?a$"
"""A cell that holds no amount: empty, or a spreadsheet's dash."""
_PLAIN_DIGITS = 9
"""No amount with so few digits before its decimals is over the limit."""
_PLAIN = rf"^[+-]?[0-9]{{1,{_PLAIN_DIGITS}}}(\.[0-9][0-9]?)?$"
_DECIMALS = compiled_late(r"\d([.,])\d\d?(?!\d)")
_MARK_NAMES = {mark: name for name, mark in DECIMAL_MARKS.items()}


class AmountReader:
    """Reads the amounts of one file, and learns from them which marks it uses for decimals."""

    def __init__(self, file: str, decimal_mark: str | None, scale: Fraction = Fraction(1)) -> None:
        self.file, self._mark, self._scale = file, DECIMAL_MARKS.get(decimal_mark or ""), scale
        self.currencies: dict[str, tuple[str, int]] = {}
        """Each currency that was named, with the file and the line where it first was."""
        self.decimal_marks: set[str] = set()
        self.thousands_marks: dict[str, Problem] = {}
        """The marks that were taken for thousands, each with the warning that says so."""

    @property
    def guessed_wrongly(self) -> bool:
        """A mark was taken for thousands before the file showed that it uses it for decimals."""
        return bool(self.decimal_marks & self.thousands_marks.keys())

    def warnings(self) -> list[Problem]:
        """What the user should know of how the file's amounts were read."""
        found = list(self.thousands_marks.values())[:1]
        if len(self.currencies) > 1:
            named = listed_briefly(list(self.currencies), 5)
            cause = f"the amounts are in {named}, and were added as if in one"
            file, line = list(self.currencies.values())[1]
            found.append(Problem("warning", file, line, cause, "convert them to one", "currencies"))
        return found

    def note_currency(self, text: str, line: int) -> None:
        if currency := currency_of(text):
            self.currencies.setdefault(currency, (self.file, line))

    def scaled(self, text: str, line: int) -> int:
        """An amount of a deal or a payment, which `--scale` applies to. A setting is not one."""
        value = self.one(text, line) * self._scale
        if value.denominator != 1:
            cause = f"{quoted(text)} has more than 2 decimals at this scale"
            raise InvalidValue(cause, "check --scale")
        if abs(value) > MAX_HUNDREDTHS:
            raise InvalidValue(f"{quoted(text)} is over the limit at this scale", "check --scale")
        return int(value)

    def one(self, text: str, line: int, places: int = 2) -> int:
        amount = parse_amount(text, self._mark, places)
        self.decimal_marks.update(_DECIMALS.findall(text))
        self.note_currency(text, line)
        if mark := amount.guess:
            as_decimal = _MARK_NAMES[mark]
            as_thousands = next(name for name in DECIMAL_MARKS if name != as_decimal)
            if mark in self.decimal_marks or places > 2:
                raise InvalidValue(
                    doubt_in_words(mark, text),
                    f"pass --decimal-mark {as_thousands} for thousands, or {as_decimal} for "
                    "decimals",
                )
            cause = (
                f"{quoted(text)} was read as {amount.value // 100}, and others like it: money has "
                f"at most two decimals, so the '{mark}' marks thousands"
            )
            fix = f"if it marks decimals, pass --decimal-mark {as_decimal}"
            warning = Problem("warning", self.file, line, cause, fix, "note")
            self.thousands_marks.setdefault(mark, warning)
        return amount.value

    def column(
        self, cells: pa.Array, lines: Array
    ) -> tuple[Array, Mask, Callable[[int], InvalidValue]]:
        """The hundredths in each cell, the cells that cannot be read, and why a cell cannot."""
        errors: dict[int, InvalidValue] = {}
        if self._scale == 1 and _are_whole_numbers(cells):
            whole = arrays.to_numpy(pc.cast(cells, pa.int64()))
            return whole * 100, np.zeros(len(cells), bool), lambda row: errors[row]

        encoded = cells.dictionary_encode()
        codes, texts = arrays.to_numpy(encoded.indices), encoded.dictionary
        values = np.full(len(texts), NO_AMOUNT)
        is_plain = arrays.matches(texts, _PLAIN) & (self._scale == 1)
        plain = arrays.take(texts, np.flatnonzero(is_plain))
        values[is_plain] = arrays.to_numpy(pc.cast(plain, AMOUNT))
        if ord(".") in arrays.string_buffers(plain)[1]:
            self.decimal_marks.add(".")
        others = np.flatnonzero(~is_plain & ~arrays.matches(texts, BLANK))
        if len(others):
            first_line = lines[np.unique(codes, return_index=True)[1]].tolist()
            for code, text in zip(others.tolist(), arrays.take(texts, others), strict=True):
                try:
                    values[code] = self.scaled(text.as_py(), first_line[code])
                except InvalidValue as bad:
                    errors[code] = bad
        wrong = np.isin(codes, list(errors)) if errors else np.zeros(len(codes), bool)
        return values.take(codes), wrong, lambda row: errors[codes[row]]


def _are_whole_numbers(cells: pa.Array) -> bool:
    sizes = arrays.lengths(cells)
    return arrays.has_only_digits(cells) and bool(((sizes > 0) & (sizes <= _PLAIN_DIGITS)).all())


def rough_amounts(cells: pa.Array, decimal_mark: str | None) -> Array:
    """The hundredths in each cell as written, for checking sums. Any other cell counts as 0."""
    values, _, _ = AmountReader("", decimal_mark).column(cells, np.zeros(len(cells), int))
    return np.where(values == NO_AMOUNT, 0, values)
