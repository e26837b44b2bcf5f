"""Columns of amounts, and what a file shows about whether 1.250 is a thousand or so."""

import re
from collections.abc import Callable

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from scorepad.schemas import arrays
from scorepad.schemas.arrays import Array, Mask
from scorepad.schemas.errors import InvalidValue, quoted
from scorepad.schemas.money import DECIMAL_MARKS, MINUS_SIGNS, NO_AMOUNT, parse_amount
from scorepad.schemas.problems import Problem
from scorepad.schemas.results import AMOUNT

BLANK = rf"^[\s{MINUS_SIGNS[1:]}$€£-]*$|^n/?a$"
"""A cell that holds no amount: empty, or a spreadsheet's dash."""
_PLAIN = r"^[+-]?[0-9]{1,9}(\.[0-9][0-9]?)?$"
_DECIMALS = re.compile(r"\d([.,])\d\d?(?!\d)")
_MARK_NAMES = {mark: name for name, mark in DECIMAL_MARKS.items()}


class AmountReader:
    """Reads the amounts of one file, and learns from them which marks it uses for decimals."""

    def __init__(self, file: str, decimal_mark: str | None) -> None:
        self.file, self._mark = file, DECIMAL_MARKS.get(decimal_mark or "")
        self.decimal_marks: set[str] = set()
        self.thousands_marks: dict[str, Problem] = {}
        """The marks that were taken for thousands, each with the warning that says so."""

    @property
    def guessed_wrongly(self) -> bool:
        """A mark was taken for thousands before the file showed that it uses it for decimals."""
        return bool(self.decimal_marks & self.thousands_marks.keys())

    def warnings(self) -> list[Problem]:
        """What the user should know of how the file's amounts were read."""
        return list(self.thousands_marks.values())[:1]

    def one(self, text: str, line: int, places: int = 2) -> int:
        amount = parse_amount(text, self._mark, places)
        self.decimal_marks.update(_DECIMALS.findall(text))
        if mark := amount.guess:
            as_decimal = _MARK_NAMES[mark]
            as_thousands = next(name for name in DECIMAL_MARKS if name != as_decimal)
            if mark in self.decimal_marks or places > 2:
                raise InvalidValue(
                    f"the '{mark}' in {quoted(text)} may mark thousands or decimals",
                    f"pass --decimal-mark {as_thousands} for thousands, or {as_decimal} for "
                    "decimals",
                )
            cause = (
                f"{quoted(text)} was read as {amount.value // 100}, and others like it: money has "
                f"at most two decimals, so the '{mark}' marks thousands"
            )
            fix = f"if it marks decimals, pass --decimal-mark {as_decimal}"
            warning = Problem("warning", self.file, line, cause, fix, "thousands")
            self.thousands_marks.setdefault(mark, warning)
        return amount.value

    def column(
        self, cells: pa.Array, lines: Array
    ) -> tuple[Array, Mask, Callable[[int], InvalidValue]]:
        """The hundredths in each cell, the cells that cannot be read, and why a cell cannot."""
        encoded = cells.dictionary_encode()
        codes, texts = arrays.to_numpy(encoded.indices), encoded.dictionary
        values = np.full(len(texts), NO_AMOUNT)
        is_plain = arrays.matches(texts, _PLAIN)
        plain = arrays.take(texts, np.flatnonzero(is_plain))
        values[is_plain] = arrays.to_numpy(pc.cast(plain, AMOUNT))
        if ord(".") in arrays.string_buffers(plain)[1]:
            self.decimal_marks.add(".")
        others = np.flatnonzero(~is_plain & ~arrays.matches(texts, BLANK))
        errors: dict[int, InvalidValue] = {}
        if len(others):
            first_line = lines[np.unique(codes, return_index=True)[1]].tolist()
            for code, text in zip(others.tolist(), arrays.take(texts, others), strict=True):
                try:
                    values[code] = self.one(text.as_py(), first_line[code])
                except InvalidValue as bad:
                    errors[code] = bad
        wrong = np.isin(codes, list(errors)) if errors else np.zeros(len(codes), bool)
        return values.take(codes), wrong, lambda row: errors[codes[row]]
