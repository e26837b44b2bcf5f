"""Columns of amounts, and the file's say on whether 1.250 is a thousand or so."""

from collections.abc import Callable
from functools import cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from scorepad.parsers.options import Origin
from scorepad.schemas import arrays
from scorepad.schemas.arrays import Array, Mask
from scorepad.schemas.errors import InvalidValue, quoted
from scorepad.schemas.money import DECIMAL_MARKS, MINUS_SIGNS, NO_AMOUNT, parse_amount
from scorepad.schemas.problems import Problem
from scorepad.schemas.results import AMOUNT

BLANK = rf"^[\s{MINUS_SIGNS[1:]}$€£-]*$|^n/?a$"
"""A cell that holds no amount: empty, or a spreadsheet's dash."""
_PLAIN = r"^[+-]?[0-9]{1,9}(\.[0-9][0-9]?)?$"


class Amounts:
    """Reads the amounts of one file. `texts` are all its cells that may hold one."""

    def __init__(self, origin: Origin, decimal_mark: str | None, texts: list[pa.Array]) -> None:
        self._origin = origin
        self._mark = DECIMAL_MARKS.get(decimal_mark or "")
        self._marks_decimals = cache(
            lambda mark: any(arrays.matches(t, rf"\d[{mark}]\d\d?($|\D)").any() for t in texts)
        )

    def one(self, text: str, line: int, problems: list[Problem], places: int = 2) -> int:
        amount = parse_amount(text, self._mark, places)
        if amount.guess:
            self._origin.need_whole()
            as_decimal, as_thousands = ("point", "comma")[:: 1 if amount.guess == "." else -1]
            if self._marks_decimals(amount.guess) or places > 2:
                raise InvalidValue(
                    f"the '{amount.guess}' in {quoted(text)} may mark thousands or decimals",
                    f"pass --decimal-mark {as_thousands} for thousands, or {as_decimal} for "
                    "decimals",
                )
            cause = (
                f"{quoted(text)} was read as {amount.value // 100}, and others like it: money has "
                f"at most two decimals, so the '{amount.guess}' marks thousands"
            )
            fix = f"if it marks decimals, pass --decimal-mark {as_decimal}"
            problems.append(Problem("warning", self._origin.file, line, cause, fix, "thousands"))
        return amount.value

    def column(
        self, cells: pa.Array, lines: Array, problems: list[Problem]
    ) -> tuple[Array, Mask, Callable[[int], InvalidValue]]:
        """The hundredths in each cell, the cells that cannot be read, and why a cell cannot."""
        encoded = pc.dictionary_encode(cells)
        codes, texts = arrays.to_numpy(encoded.indices), encoded.dictionary
        values = np.full(len(texts), NO_AMOUNT)
        is_plain = arrays.matches(texts, _PLAIN)
        plain = np.flatnonzero(is_plain)
        values[plain] = arrays.to_numpy(pc.cast(arrays.take(texts, plain), AMOUNT))
        others = np.flatnonzero(~is_plain & ~arrays.matches(texts, BLANK))
        errors: dict[int, InvalidValue] = {}
        if len(others):
            first_line = lines[np.unique(codes, return_index=True)[1]].tolist()
            for code, text in zip(others.tolist(), arrays.take(texts, others), strict=True):
                try:
                    values[code] = self.one(text.as_py(), first_line[code], problems)
                except InvalidValue as bad:
                    errors[code] = bad
        wrong = np.isin(codes, list(errors)) if errors else np.zeros(len(codes), bool)
        return values.take(codes), wrong, lambda row: errors[codes[row]]
