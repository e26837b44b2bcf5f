"""Whether a column that was not read may hold money, rules, or dates that part the deals."""

import re

import numpy as np
import pyarrow as pa

from scorepad.cells.dates import is_date
from scorepad.parsers.deals.vocabulary import STAKES, misspelt_key
from scorepad.parsers.formats.table import Chunk
from scorepad.parsers.tables.columns import (
    SITS_OUT,
    bare,
    is_remark,
    is_row_total,
    looks_like_amount,
    may_mean,
    our_name,
)
from scorepad.parsers.tables.notes import AS_A_PAYMENT, PAYING, players_named
from scorepad.parsers.tables.rows import trimmed
from scorepad.parsers.tables.section import Section
from scorepad.parsers.tables.titles import readings_of
from scorepad.schemas import arrays
from scorepad.schemas.arrays import Array, Words
from scorepad.schemas.errors import quoted
from scorepad.schemas.money import currency_of
from scorepad.schemas.names import clean

_VALUES_TRIED = 5
_SAYS_PLAY = ("declared", "status", "bet", "banker", "stack", "in_fantasyland", "rake", "deal_rake")
"""The columns that a table of hands can do without, and that change its money."""
_EXTRA_MONEY = r"\b(bonus(es)?|penalt\w+|bount\w+|side|fines?|debts?|adjust\w*)\b"
_OF_PAYMENTS = "payment|paid|settlement|transfer|transaction"
_NOTHING = rf"{SITS_OUT}|^(0+([.,]0+)?|false|no)$"


def question_settings_and_remarks(section: Section, chunk: Chunk, players: list[str]) -> None:
    """`chunk` has the section's rows, or the first of them."""
    for index in section.unread:
        title, column = clean(section.layout.header[index]), trimmed(chunk.column(index))
        for row in np.flatnonzero(arrays.matches(column, rf"{PAYING}|\S to \S.*\d$")).tolist():
            text, line = column[row].as_py(), int(chunk.lines[row])
            if len(players_named(text, players)) > 1 and line not in section.doubted_lines:
                cause = f"{quoted(text)} may be a payment, and was read as a remark"
                fix = f"{AS_A_PAYMENT}, or pass --column '{title}=ignore'"
                section.warn(line, cause, fix, "unread-line")
        if title in section.of_table.table.nested and re.search(_OF_PAYMENTS, title, re.I):
            cause = f"{quoted(title)} was not read, and may hold payments that were made"
            fix = f"{AS_A_PAYMENT}, or pass --column '{title}=ignore'"
            section.warn(section.of_table.table.nested[title] or None, cause, fix, "unread-column")
        meant = None if is_remark(title) else may_mean(title) or misspelt_key(title)
        values = [text for text in column.unique().to_pylist() if text][:_VALUES_TRIED]
        if readings := [each for text in values for each in readings_of(meant, text)]:
            fix = f"pass --column '{title}={meant}', or --column '{title}=ignore'"
            cause = f"the column {quoted(title)} was not read as a setting"
            section.of_table.hint(section.layout.line, readings, cause, fix, "misspelt-setting")


def question_amounts(section: Section, chunk: Chunk, deal_of: Array, results: Array) -> None:
    """Where each row is a player's: `deal_of` has its deal or night, and `results` its result."""
    for index in section.unread:
        title, column = clean(section.layout.header[index]), trimmed(chunk.column(index))
        if arrays.matches(column, _NOTHING).all():
            continue
        if why := _parts_deals(section, column, deal_of) or _holds_money(
            section, title, column, deal_of, results
        ):
            cause = f"the column {quoted(title)} was not read, and {why}"
            fix = f"pass --column '{title}=NAME' to read it, or --column '{title}=ignore'"
            section.warn(section.layout.line, cause, fix, "unread-column")


def _parts_deals(section: Section, column: pa.Array, deal_of: Array) -> str | None:
    """Two days' deals of one label are one deal, which changes who plays against whom."""
    if not section.layout.has_hands or "date" in section.layout.columns:
        return None
    days = Words.of(column).mapped(lambda text: re.sub(r"[ T]\d?\d:\d\d.*", "", text))
    is_day = days.spread([is_date(d) and not looks_like_amount(d) for d in days.words], bool)
    pairs, sizes = np.unique([deal_of[is_day], days.codes[is_day]], axis=1, return_counts=True)
    deals = pairs[0][sizes > 1]
    return "has two dates within one deal" if (deals[1:] == deals[:-1]).any() else None


def _holds_money(
    section: Section, title: str, column: pa.Array, deal_of: Array, results: Array
) -> str | None:
    layout, meant = section.layout, may_mean(title)
    if layout.has_hands and meant in _SAYS_PLAY and meant not in layout.columns:
        return f"may be meant for {meant}"
    amounts = section.reading.amounts.rough(column)
    if not amounts.any() or is_row_total(title) or (amounts == results).all():
        return None
    if re.search(PAYING, title.replace("_", " "), re.I) and not is_remark(title):
        return "may hold payments"
    # Beside cards, amounts are what was written of the result, and the cards count.
    if layout.has_hands or our_name(title) not in (None, "result"):
        return None
    if our_name(title) and "result" in layout.named.values():
        return None
    if "buy_in" in layout.columns and 2 * (amounts == results)[results != 0].sum() >= len(amounts):
        return "has most players' nets, but differs for some"
    stakes = {*STAKES} & {*layout.columns, *layout.settings}
    if (np.sign(amounts) == np.sign(results)).all() and (layout.in_money or stakes):
        return None
    sums = arrays.sum_by(deal_of, amounts, int(deal_of.max()) + 1)[np.unique(deal_of[amounts != 0])]
    if 2 * np.count_nonzero(sums) < len(sums):
        return "its amounts sum to zero as results do"
    is_extra = re.search(_EXTRA_MONEY, title.replace("_", " "), re.I)
    has_signs = any(map(currency_of, filter(looks_like_amount, column.unique().to_pylist())))
    is_play = re.search("buy|cash|stack|stake|blind|pot", bare(title))
    return "may hold money" if is_extra or (has_signs and not is_play) else None
