"""Columns of amounts, and what a file shows about whether 1.250 is a thousand or so."""

import re
from collections.abc import Callable
from decimal import Decimal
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
    distinct_currencies,
    doubt_in_words,
    parse_amount,
)
from scorepad.schemas.problems import Problem
from scorepad.schemas.results import AMOUNT

BLANK = rf"^'*[\s{MINUS_SIGNS[1:]}$€£-]*$|^n/?a$"
"""A cell that holds no amount: empty, or a spreadsheet's dash."""
_PLAIN_DIGITS = 9
"""No amount with so few digits before its decimals is over the limit."""
_PLAIN = rf"^[+-]?[0-9]{{1,{_PLAIN_DIGITS}}}(\.[0-9][0-9]?)?$"
_DECIMALS = re.compile(r"\d([.,])\d\d?(?!\d)")
_MARK_NAMES = {mark: name for name, mark in DECIMAL_MARKS.items()}
_OTHER_MARK = {".": ",", ",": "."}
_MARK_BESIDE = {",": ".", ";": ","}
"""For a file's separator, the decimal mark of the spreadsheets that write it."""


class AmountReader:
    """Reads the amounts of one file, and learns from them which marks it uses for decimals."""

    def __init__(self, file: str, decimal_mark: str | None, scale: Fraction = Fraction(1)) -> None:
        self.file, self._mark, self._scale = file, DECIMAL_MARKS.get(decimal_mark or ""), scale
        self.separator = ""
        """What parts the cells, in delimited text."""
        self.currencies: dict[str, tuple[str, int]] = {}
        """Each currency that was named, with the file and the line where it first was."""
        self.decimal_marks: set[str] = set()
        self.thousands_marks: set[str] = set()
        """The marks that were taken for thousands in an amount such as 1.250."""
        self._marks_by_separator: set[str] = set()
        """Those that were taken for decimals there, only on the separator's word."""
        self._doubts: dict[str, Problem] = {}

    def aside(self) -> "AmountReader":
        """A reader that knows what this one does, and teaches it nothing."""
        other = AmountReader("", _MARK_NAMES.get(self._mark or ""), self._scale)
        other.separator, other.decimal_marks = self.separator, set(self.decimal_marks)
        return other

    @property
    def guessed_wrongly(self) -> bool:
        """An amount such as 1.250 was read before the file showed that it means it otherwise."""
        overruled = (self.decimal_marks == {_OTHER_MARK[m]} for m in self._marks_by_separator)
        return bool(self.decimal_marks & self.thousands_marks) or any(overruled)

    def warnings(self) -> list[Problem]:
        """What is in doubt about the file's amounts, once all have been read."""
        found = [] if self.decimal_marks else list(self._doubts.values())
        if len(named := distinct_currencies(self.currencies)) > 1:
            cause = f"the amounts are in {listed_briefly(named, 5)}, and were added as if in one"
            file, line = self.currencies[named[1]]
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
        if not (mark := amount.guess):
            return amount.value
        usual, other = _MARK_BESIDE.get(self.separator), _OTHER_MARK[mark]
        if mark == usual and self.decimal_marks != {other}:
            self._marks_by_separator.add(mark)
            return parse_amount(text, mark, places).value
        as_thousands, as_decimals = _MARK_NAMES[other], _MARK_NAMES[mark]
        fix = f"pass --decimal-mark {as_thousands} for thousands, or {as_decimals} for decimals"
        if mark in self.decimal_marks or places > 2:
            raise InvalidValue(doubt_in_words(mark, text), fix)
        self.thousands_marks.add(mark)
        if not usual and mark not in self._doubts:
            whole = amount.value // 100
            cause = f"{doubt_in_words(mark, text)}, so it is {whole} or {whole / Decimal(1000)}"
            fix = f"write it in one of those ways, or {fix}"
            self._doubts[mark] = Problem("warning", self.file, line, cause, fix, "decimal-mark")
        return amount.value

    def rough(self, cells: pa.Array, blank: int = 0) -> Array:
        """The hundredths in each cell as written, for checking sums. Any other cell is `blank`."""
        reader = self.aside()
        reader._scale = Fraction(1)
        values, _, _ = reader.column(cells, np.zeros(len(cells), int))
        return np.where(values == NO_AMOUNT, blank, values)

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
