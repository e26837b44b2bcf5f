"""Results that may be no play: a total under any name, a repayment, or the house's share."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from scorepad.cells.dates import DateReader
from scorepad.parsers.tables.doubts.unread_text import AS_A_PAYMENT, PAYING, players_named
from scorepad.parsers.tables.rows import Rows, as_above, last_where
from scorepad.parsers.tables.section import Section
from scorepad.parsers.tables.totals import SAYS_TOTAL
from scorepad.schemas import arrays, hashing
from scorepad.schemas.arrays import Array, Mask, Words
from scorepad.schemas.deals import NO_DATE
from scorepad.schemas.errors import quoted
from scorepad.schemas.money import amount_text
from scorepad.schemas.names import clean

_MAY_SAY_TOTAL = rf"{SAYS_TOTAL}|\b(standings?|season|ytd|so far|to date|all|summary)\b"
_NO_CHANCE = 200
"""A sum speaks for itself where a result could have been one of so many others."""
_HOUSE = r"(the )?(rake|house|kitty|pot|bank|fees?|tips?|jackpot|expenses?)\W*"
_STEADY_GAINS = 8
_IF_NO_PLAY = "if it is no play, {}; if it counts, pass --totals labelled"


@dataclass(frozen=True, eq=False)
class Results:
    """Written results side by side, one for each deal or night, whatever the table's shape.

    The first fields have an entry for each result, and the others one for each amount.
    """

    rows: Rows
    """With those of session, date, time and deal that the table has, as they are written."""
    remarks: Sequence[pa.Array]
    is_total: Mask
    """It calls itself a total."""
    after_a_gap: Mask
    result_of: Array
    players: Words
    amounts: Array
    paid_in: Array | None = None
    """A ledger's buy-ins, which a total adds up too."""

    @classmethod
    def of_grid(
        cls, rows: Rows, remarks: Sequence[pa.Array], is_total: Mask, names: Words, grid: Array
    ) -> "Results":
        """The grid has a row of amounts for each result, and a column for each name."""
        row, own = np.nonzero(grid)
        return cls(rows, remarks, is_total, rows.after_gaps, row, names.select(own), grid[row, own])

    @property
    def labels(self) -> list[pa.Array]:
        """The columns that label a result or remark on it."""
        return [*self.rows.columns("deal", "session"), *self.remarks]

    def texts(self, result: int) -> list[str]:
        """Its filled labels and remarks, and then its date."""
        columns = [*self.labels, *self.rows.columns("date")]
        return [text for column in columns if (text := clean(column[result].as_py()))]

    @cached_property
    def hashes(self) -> list[int]:
        """A number for each result. That of a sum of results is the sum of theirs."""
        weights = hashing.mix(self.players.codes) >> np.uint64(2)
        values = self.amounts.astype(object) * weights.astype(object)
        if self.paid_in is not None:
            values += self.paid_in.astype(object) * hashing.mix(weights).astype(object)
        sums = np.zeros(len(self.rows), object)
        np.add.at(sums, self.result_of, values)
        return list(sums)

    @cached_property
    def player_counts(self) -> Array:
        """How many won or lost something in each."""
        return np.bincount(self.result_of[self.amounts != 0], minlength=len(self.rows))

    @cached_property
    def sizes(self) -> Array:
        """The largest gain or loss in each."""
        sizes = np.zeros(len(self.rows), np.int64)
        np.maximum.at(sizes, self.result_of, np.abs(self.amounts))
        return sizes

    @cached_property
    def largest_gains(self) -> Array:
        """For each, the place of its highest amount."""
        order = np.lexsort((-self.amounts, self.result_of))
        return order[np.searchsorted(self.result_of[order], np.arange(len(self.rows))) % len(order)]

    @cached_property
    def counts(self) -> Mask:
        return (self.player_counts > 0) & ~self.is_total

    @cached_property
    def is_numbered(self) -> Mask:
        """Its label is a number, or has one as the label above has. A time of day does as well."""
        found = self.rows.match(r"^\d+([.,]0+)?\W*$", "deal") | self.rows.filled("time")
        if not (found | self.is_total).all():
            forms = _forms(self.rows.column("deal"))
            is_like_others = (np.diff(forms, prepend=-1) == 0) | _usual(forms, self.counts)
            found |= is_like_others & self.rows.match(r"\d", "deal")
            found |= self.rows.match(r"^\S*\s?\d?\d:\d\d[\s\d:.apmz+-]*$", also=self.remarks)
        return found


class _Pattern:
    """Which results keep to the way in which the others are labelled, and which break it."""

    def __init__(self, results: Results, date_order: str | None) -> None:
        rows, counts = results.rows, results.counts
        sessions, dates = rows.column("session"), rows.column("date")
        new_session, new_date = _written_anew(sessions), _written_anew(dates)
        self.opens = new_session | new_date | results.after_a_gap
        """It is the first of a night, or of a block of rows."""
        self.closes = np.append(self.opens | ~counts, True)[1:]
        self.has_own_date = new_date & (2 * (new_date & counts).sum() > counts.sum())

        names, nights = _forms(sessions), counts & new_session
        self.has_odd_label = _odd(names, nights) & new_session & self.closes
        if "deal" in rows.cells:
            self.has_odd_label |= _odd(_forms(rows.cells["deal"]), counts) | ~rows.filled("deal")
            self.has_odd_label |= ~results.is_numbered & results.is_numbered.any()

        days = Words.of(dates)
        numbers = days.spread(DateReader(date_order).read(days.words)[0], np.int64)
        weekdays = np.select([~new_date, numbers == NO_DATE], [7, 8], numbers % 7)
        self.is_regular = results.is_numbered | (_usual(names, nights) & new_session & self.opens)
        self.is_regular |= _usual(weekdays, counts) & new_date

        self.has_odd_text, self.has_unique_text = np.zeros((2, len(results.rows)), bool)
        texts = [_forms(each) for each in (*results.remarks, as_above(sessions))]
        layout = [each.astype(int) for each in (results.after_a_gap, self.opens & self.closes)]
        for codes in (*texts, weekdays, *layout):
            is_odd = _odd(codes, counts)
            self.has_odd_text |= is_odd
            self.has_unique_text |= is_odd & (np.bincount(codes, counts)[codes] == 1)


def question_results(section: Section, results: Results, noun: str = "row") -> Mask:
    """Raise the doubts about some results, and give those that are totals beyond doubt.

    These add up labelled deals and have no label themselves. `noun` is what a result is here.
    """
    rows, unlabelled = results.rows, np.zeros(len(results.rows), bool)
    _question_the_house(section, results)
    if (results.is_numbered | ~results.counts).all():
        return unlabelled
    pattern = _Pattern(results, section.reading.options.date_order)
    sums = [] if section.reading.options.labelled_totals else sorted(_sums(results, pattern))

    def doubt(at: int, what: str, fix: str, code: str) -> None:
        texts, best = results.texts(at), results.largest_gains[at]
        name = f"the {noun} {quoted(texts[0])}" if texts else f"this {noun}"
        gain = f"{amount_text(results.amounts[best], signed=True)} for {results.players.at(best)}"
        section.warn(rows.lines[at], f"{name} {what}, and counts as play: {gain}", fix, code)
        section.doubted_lines.add(int(rows.lines[at]))

    for at in sums:
        if "deal" in rows.cells and not rows.cells["deal"][at].as_py():
            unlabelled[at] = not section.layout.row_per_player
        if not unlabelled[at]:
            doubt(at, "is the sum of others", _IF_NO_PLAY.format("call it Total"), "maybe-total")
    repayments = list(_repayments(results, pattern))
    for at in repayments:
        doubt(at, "may be a payment", AS_A_PAYMENT, "repayment")
    if not section.reading.options.labelled_totals:
        below = np.flatnonzero(_below_the_totals(results, pattern, unlabelled)).tolist()
        for at in sorted({*below} - {*sums, *repayments}):
            doubt(at, "stands below the totals", _IF_NO_PLAY.format("take it out"), "maybe-total")
    return unlabelled


def _sums(results: Results, pattern: _Pattern) -> Iterator[int]:
    """The results that add up two or more others, where something else marks them too.

    A sum alone proves little: between two players it comes about by chance in one sheet of ten.
    """
    hashes, counted = results.hashes, np.flatnonzero(results.counts)
    is_marked = pattern.has_odd_label.copy()
    for column in results.labels:
        is_marked |= arrays.matches(column, _MAY_SAY_TOTAL) & arrays.changes(column)
    may_be_one = results.counts & ~results.is_numbered & (results.player_counts > 1)

    first, last = counted[0], counted[-1]
    is_on_top = 2 * hashes[first] == sum(hashes[at] for at in counted) and len(counted) > 2
    if is_on_top and may_be_one[first] and is_marked[first]:
        yield int(first)
        return

    step = np.gcd.reduce(results.amounts)
    subtotals: dict[int, bool] = {}

    def is_a_total(at: int, run: _Run, parts: int, is_of_its_block: bool) -> bool:
        """Whether something marks a result that is the sum of a run of so many `parts`."""
        size = results.sizes[run.start : at].max(where=results.counts[run.start : at], initial=0)
        others = int(2 * size // step + 1) ** int(results.player_counts[at] - 1)
        is_rare = others >= _NO_CHANCE or results.paid_in is not None
        is_largest = results.sizes[at] > size and parts > 1 + pattern.has_own_date[at]
        is_bare = not pattern.is_regular[at] and pattern.closes[at]
        if is_marked[at] or (is_rare and (pattern.has_odd_text[at] or is_bare)):
            return True
        if at == last and pattern.has_unique_text[at]:
            return True
        if at == last and is_bare and is_largest and run in (every, since_totals):
            return True
        if is_bare and is_of_its_block:
            subtotals[at] = is_largest
        return False

    total = count = blocks = 0
    every = since_totals = block = _Run(0, 0, 0)
    flags = (pattern.opens, pattern.closes, results.counts, results.is_total)
    for at, (opens, closes, counts, is_total) in enumerate(np.column_stack(flags).tolist()):
        # A result that is a block of its own may sum up the block before.
        if opens and not closes and not is_marked[at]:
            block = _Run(at, total, count)
        blocks += closes and not opens and count - block.before > 1
        is_sum, rest = False, total - hashes[at]
        if rest in (every.total, since_totals.total, block.total) and may_be_one[at]:
            runs = (every, since_totals, block)
            if run := next((r for r in runs if r.total == rest and count - r.before > 1), None):
                is_sum = is_a_total(at, run, count - run.before, not opens and block.total == rest)
        if opens:
            block = _Run(at, total, count)
        if is_sum:
            yield at
        if is_sum or is_total:
            since_totals = _Run(at + 1, total, count)
        elif counts:
            total, count = total + hashes[at], count + 1
    # Where most nights end in their sum, that is the table's habit.
    if 2 * len(subtotals) > blocks:
        yield from (at for at, is_largest in subtotals.items() if is_largest or len(subtotals) > 1)


class _Run(NamedTuple):
    """Where a run of results begins, with the sum and the number of the results before it."""

    start: int
    total: int
    before: int


def _repayments(results: Results, pattern: _Pattern) -> Iterator[int]:
    """A result that is called a payment, or that puts everyone back to zero under an odd label."""
    says_paid = results.rows.match(PAYING, also=results.labels)
    players = results.players.words
    is_even = np.cumsum(np.array(results.hashes, object) * results.counts) == 0
    may_be_one = (says_paid | is_even) & results.counts & ~results.is_numbered
    for at in np.flatnonzero(may_be_one).tolist():
        texts, clears = results.texts(at), is_even[at]
        names_both = any(len(players_named(text, players)) > 1 for text in texts)
        is_short = any(re.search(PAYING, t, re.I) and len(t.split()) <= 2 for t in texts)
        is_called_one = names_both or (is_short and results.player_counts[at] == 2)
        if (says_paid[at] and (is_called_one or clears)) or (clears and pattern.has_odd_label[at]):
            yield at


def _below_the_totals(results: Results, pattern: _Pattern, unlabelled: Mask) -> Mask:
    """Below the last totals, where the play does not go on, `In dollars` is hardly a deal."""
    last_total = last_where(results.is_total | unlabelled)[-1]
    below = results.counts & (np.arange(len(results.rows)) > last_total)
    if not results.counts[: max(last_total, 0)].any() or (below & pattern.is_regular).any():
        return np.zeros(len(results.rows), bool)
    if (below & results.rows.match(r"\d", "date") & pattern.opens).any():
        return below & pattern.has_odd_label
    # A night of several results has begun, if one opens a block and does not close it.
    goes_on = (below & pattern.opens & ~pattern.closes & ~results.after_a_gap).any()
    is_named = results.rows.filled("deal", "session")
    return below & (pattern.has_odd_label | ((is_named | pattern.has_unique_text) & ~goes_on))


def _question_the_house(section: Section, results: Results) -> None:
    """Beside two players or more, one who never loses may be the house, by name or by habit."""
    counts, reading = results.counts[results.result_of], section.reading
    codes, names = results.players.codes[counts], results.players.words
    if len(names) < 3 or reading.options.shape == "scores":
        return
    amounts, steady = results.amounts[counts], max(results.counts.sum(), _STEADY_GAINS)
    gains = np.bincount(codes[amounts > 0], minlength=len(names))
    losses = np.bincount(codes[amounts < 0], minlength=len(names))
    for code in np.flatnonzero((gains > 0) & (losses == 0)).tolist():
        name = names[code]
        is_steady = gains[code] >= steady and not np.ptp(amounts[codes == code])
        if (is_steady or re.fullmatch(_HOUSE, name, re.I)) and not section.vouches_for(name):
            total = amount_text(amounts[codes == code].sum())
            cause = f"{quoted(name)} never loses and may be the house, but wins {total} as a player"
            fix = f"call a column of rake deal_rake, or put 'players: {name}' above the header"
            section.warn(section.layout.line, cause, fix, "not-a-player")


def _forms(column: pa.Array) -> Array:
    """A code for each cell, which `Week 1` and `week 12` share."""
    return Words.of(pc.replace_substring_regex(pc.utf8_lower(column), r"\d+", "0")).codes


def _written_anew(column: pa.Array) -> Mask:
    return arrays.changes(as_above(column)) & arrays.filled(column)


def _usual(codes: Array, among: Mask) -> Mask:
    """The cells whose code most of those `among` have, which are two at the least."""
    times = np.bincount(codes, among)[codes]
    return (2 * times > among.sum()) & (times > 1)


def _odd(codes: Array, among: Mask) -> Mask:
    usual = _usual(codes, among)
    return ~usual & usual.any()
