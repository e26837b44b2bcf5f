"""A table's written results side by side, one for each deal or night, whatever its shape."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from scorepad.cells.dates import DateReader
from scorepad.parsers.options import ReadOptions
from scorepad.schemas import arrays, hashing
from scorepad.schemas.arrays import Array, Mask, Words
from scorepad.schemas.deals import NO_DATE
from scorepad.schemas.names import clean


@dataclass(frozen=True, eq=False)
class Results:
    """The first fields have an entry for each result, and the others one for each amount."""

    lines: Array
    keys: Mapping[str, pa.Array]
    """Those of session, date, time and deal that the table has, as they are written."""
    remarks: Sequence[pa.Array]
    is_total: Mask
    """It calls itself a total."""
    after_a_gap: Mask
    result_of: Array
    players: Words
    amounts: Array
    paid_in: Array | None = None
    """A ledger's buy-ins, which a total adds up too."""

    def __len__(self) -> int:
        return len(self.lines)

    def key(self, name: str) -> pa.Array:
        return self.keys[name] if name in self.keys else arrays.repeated("", len(self))

    def texts(self, result: int) -> list[str]:
        """The filled cells that label a result or remark on it, with the labels first."""
        columns = [self.key("deal"), self.key("session"), *self.remarks, self.key("date")]
        return [text for column in columns if (text := clean(column[result].as_py()))]

    @cached_property
    def hashes(self) -> list[int]:
        """A number for each result. That of a sum of results is the sum of theirs."""
        weights = hashing.mix(self.players.codes) >> np.uint64(2)
        values = self.amounts.astype(object) * weights.astype(object)
        if self.paid_in is not None:
            values += self.paid_in.astype(object) * hashing.mix(weights).astype(object)
        sums = np.zeros(len(self), object)
        np.add.at(sums, self.result_of, values)
        return list(sums)

    @cached_property
    def player_counts(self) -> Array:
        """How many won or lost something in each."""
        return np.bincount(self.result_of[self.amounts != 0], minlength=len(self))

    @cached_property
    def sizes(self) -> Array:
        """The largest gain or loss in each."""
        sizes = np.zeros(len(self), np.int64)
        np.maximum.at(sizes, self.result_of, np.abs(self.amounts))
        return sizes

    @cached_property
    def largest_gains(self) -> Array:
        """For each, the place of its highest amount."""
        order = np.lexsort((-self.amounts, self.result_of))
        return order[np.searchsorted(self.result_of[order], np.arange(len(self))) % len(order)]

    @cached_property
    def counts(self) -> Mask:
        return (self.player_counts > 0) & ~self.is_total

    @cached_property
    def is_numbered(self) -> Mask:
        """Its label is a number, or has one as the label above has. A time of day does as well."""
        labels = self.key("deal")
        found = arrays.matches(labels, r"^\d+([.,]0+)?\W*$") | arrays.filled(self.key("time"))
        if not (found | self.is_total).all():
            forms = forms_of(labels)
            is_like_others = ~arrays.changes(forms) | _usual(Words.of(forms).codes, self.counts)
            found |= is_like_others & arrays.matches(labels, r"\d")
            for column in self.remarks:
                found |= arrays.matches(column, r"^\S*\s?\d?\d:\d\d[\s\d:.apmz+-]*$")
        return found


class Pattern:
    """Which results keep to the way in which the others are labelled, and which break it."""

    def __init__(self, results: Results, options: ReadOptions) -> None:
        counts, sessions, dates = results.counts, results.key("session"), results.key("date")
        new_session, new_date = _written_anew(sessions), _written_anew(dates)
        self.opens = new_session | new_date | results.after_a_gap
        """It is the first of a night, or of a block of rows."""
        self.closes = np.append(self.opens | ~counts, True)[1:]
        self.has_own_date = new_date & (2 * (new_date & counts).sum() > counts.sum())

        labels = Words.of(forms_of(results.key("deal"))).codes
        names, nights = Words.of(forms_of(sessions)).codes, counts & new_session
        self.has_odd_label = _odd(labels, counts) | (
            _odd(names, nights) & new_session & self.closes
        )

        if "deal" in results.keys:
            self.has_odd_label |= ~arrays.filled(results.keys["deal"])
            self.has_odd_label |= ~results.is_numbered & results.is_numbered.any()

        days = Words.of(dates)
        numbers = days.spread(DateReader(options.date_order).read(days.words)[0], np.int64)
        weekdays = np.select([~new_date, numbers == NO_DATE], [-1, -2], numbers % 7)
        self.is_regular = results.is_numbered | (_usual(names, nights) & new_session & self.opens)
        self.is_regular |= _usual(weekdays, counts) & new_date

        self.has_odd_text, self.has_unique_text = np.zeros((2, len(results)), bool)
        texts = [Words.of(forms_of(each)).codes for each in (*results.remarks, as_above(sessions))]
        layout = [each.astype(int) for each in (results.after_a_gap, self.opens & self.closes)]
        for codes in (*texts, weekdays + 2, *layout):
            is_odd = _odd(codes, counts)
            self.has_odd_text |= is_odd
            self.has_unique_text |= is_odd & (np.bincount(codes, counts)[codes] == 1)


def forms_of(column: pa.Array) -> pa.Array:
    """What `Week 1` and `week 12` share."""
    return pc.replace_substring_regex(pc.utf8_lower(column), r"\d+", "0")


def as_above(column: pa.Array) -> pa.Array:
    """With each blank filled from the cell above it."""
    written = np.where(arrays.filled(column), np.arange(len(column)), 0)
    return arrays.take(column, np.maximum.accumulate(written))


def _written_anew(column: pa.Array) -> Mask:
    return arrays.changes(as_above(column)) & arrays.filled(column)


def _usual(codes: Array, among: Mask) -> Mask:
    """The cells whose code most of those `among` have, which are two at the least."""
    values, times = np.unique(codes[among], return_counts=True)
    return np.isin(codes, values[(2 * times > among.sum()) & (times > 1)])


def _odd(codes: Array, among: Mask) -> Mask:
    usual = _usual(codes, among)
    return ~usual & usual.any()
