"""What a header says beside its columns, and what the columns that were not read may hold."""

import re

import numpy as np
import pyarrow as pa

from scorepad.cells.dates import is_date
from scorepad.games import registry
from scorepad.parsers.deals.raw import Setting
from scorepad.parsers.deals.vocabulary import STAKES, is_setting_value, misspelt_key
from scorepad.parsers.formats.table import HEADER_ROWS, Chunk
from scorepad.parsers.tables import columns as names
from scorepad.parsers.tables.doubts.unread_text import AS_A_PAYMENT, PAYING, players_named
from scorepad.parsers.tables.section import Section
from scorepad.parsers.tables.titles import readings_of
from scorepad.schemas import arrays
from scorepad.schemas.arrays import Array, Words
from scorepad.schemas.errors import listed, quoted
from scorepad.schemas.money import currency_of

_CURRENCY = re.compile(r"[(\[]\s*(?:in )?(\w{0,2}[^\w\s]|USD|EUR|GBP|CHF|CAD|AUD|HKD)\s*[)\]]\s*$")
_OF_GUESSED_GAMES = {c.name for game in registry.GAMES if game.is_guessed for c in game.columns}
_VALUES_TRIED = 5
_SAYS_PLAY = ("declared", "status", "bet", "banker", "stack", "in_fantasyland", "rake", "deal_rake")
"""The columns that a table of hands can do without, and that change its money."""
_EXTRA_MONEY = r"\b(bonus(es)?|penalt\w+|bount\w+|side|fines?|debts?|adjust\w*)\b"
_OF_PAYMENTS = "payment|paid|settlement|transfer|transaction"
_NOTHING = rf"{names.SITS_OUT}|^(0+([.,]0+)?|false|no)$"


def question_header(section: Section) -> None:
    """Raise the doubts about its shape, its game, its settings and its currency."""
    layout, line = section.layout, section.layout.line
    section.unread_text.keys_set |= section.keys_set
    # A ledger settles for itself whether it can be a table of seats.
    if layout.other_shapes and (layout.shape, layout.other_shapes) != ("ledger", ["seats"]):
        doubt_two_shapes(section)

    for game in (game for game in registry.GAMES if not game.is_guessed):
        own = [column.name for column in game.columns if column.name not in _OF_GUESSED_GAMES]
        for name in [name for name in own if name in layout.columns][:1]:
            cause = f"the column {name} belongs to {game.title}, but no game is named"
            fix = "write 'game: NAME' above the header, or pass --set game=NAME"
            section.hint(line, [Setting("game", game.name)], cause, fix, "unread-column")

    for key, text in layout.settings.items():
        if key in layout.columns and key in names.RULE_COLUMNS and is_setting_value(key, text):
            cause = f"{quoted(f'{key}: {text}')} gives way to the blanks in the column {key}"
            fix = "fill the column in, or take it out"
            section.hint(line, [Setting(key, text)], cause, fix, "unused-rule")

    amounts = {index: name for name, index in layout.columns.items() if name in names.SEAT_COLUMNS}
    for index in (*amounts, *layout.others):
        title = layout.title(index)
        found = _CURRENCY.search(title) if index in amounts or not layout.row_per_player else None
        if found and currency_of(found[1]):
            section.reading.amounts.note_currency(found[1], line)
        elif names.bare(title) != "currency":
            continue
        if amounts.get(index, "result") == "result":
            cause = f"the header {quoted(title)} says that the results are money"
            fix = "write 'result_in: money' above the header, or 'result_in: units'"
            section.hint(line, [Setting("result_in", "money")], cause, fix, "money-or-units")

    for index in layout.others if "date" not in layout.columns else ():
        title = layout.title(index)
        cells = (cell for row in section.table.head[:HEADER_ROWS] for cell in row.cells[index:][:1])
        if names.bare(title) == "time" and any(map(is_date, cells)):
            cause = f"the column {quoted(title)} has dates, and was not read"
            section.warn(None, cause, f"to read them, pass --column '{title}=date'", "time")


def doubt_two_shapes(section: Section) -> None:
    layout = section.layout
    shapes = [layout.shape, *layout.other_shapes]
    cause = f"the header fits the shapes {listed(shapes)}, and was read as {layout.shape}"
    fix = f"pass {listed((f'--shape {shape}' for shape in shapes), 'or')}"
    section.warn(layout.line, cause, fix, "two-shapes")


def question_remarks(section: Section, chunk: Chunk, players: list[str]) -> None:
    """An unread column may hold payments or a setting. `chunk` has the first rows, or all."""
    for index in section.unread:
        title, column = section.layout.title(index), chunk.columns[index]
        fix = f"{AS_A_PAYMENT}, or pass --column '{title}=ignore'"
        for row in np.flatnonzero(arrays.matches(column, rf"{PAYING}|\S to \S.*\d$")).tolist():
            text, line = column[row].as_py(), int(chunk.lines[row])
            if len(players_named(text, players)) > 1 and line not in section.doubted_lines:
                cause = f"{quoted(text)} may be a payment, and was read as a remark"
                section.warn(line, cause, fix, "unread-line")
        if title in section.table.nested and re.search(_OF_PAYMENTS, title, re.I):
            cause = f"{quoted(title)} was not read, and may hold payments that were made"
            section.warn(section.table.nested[title], cause, fix, "unread-column")
        meant = None if names.is_remark(title) else names.may_mean(title) or misspelt_key(title)
        values = [text for text in column.unique().to_pylist() if text][:_VALUES_TRIED]
        if readings := [each for text in values for each in readings_of(meant, text)]:
            fix = f"pass --column '{title}={meant}', or --column '{title}=ignore'"
            cause = f"the column {quoted(title)} was not read as a setting"
            section.hint(section.layout.line, readings, cause, fix, "misspelt-setting")


def question_amounts(section: Section, chunk: Chunk, deal_of: Array, results: Array) -> None:
    """Where each row is a player's: `deal_of` has its deal or night, and `results` its result."""
    for index in section.unread:
        title, column = section.layout.title(index), chunk.columns[index]
        if arrays.matches(column, _NOTHING).all():
            continue
        why = _parts_deals(section, column, deal_of)
        if why := why or _holds_money(section, title, column, deal_of, results):
            cause = f"the column {quoted(title)} was not read, and {why}"
            fix = f"pass --column '{title}=NAME' to read it, or --column '{title}=ignore'"
            section.warn(section.layout.line, cause, fix, "unread-column")


def _parts_deals(section: Section, column: pa.Array, deal_of: Array) -> str | None:
    """Two days' deals of one label are one deal, which changes who plays against whom."""
    if not section.layout.has_hands or "date" in section.layout.columns:
        return None
    days = Words.of(column).mapped(lambda text: re.sub(r"[ T]\d?\d:\d\d.*", "", text))
    is_day = days.spread([names.is_full_date(day) for day in days.words], bool)
    pairs, sizes = np.unique([deal_of[is_day], days.codes[is_day]], axis=1, return_counts=True)
    deals = pairs[0][sizes > 1]
    return "has two dates within one deal" if (deals[1:] == deals[:-1]).any() else None


def _holds_money(
    section: Section, title: str, column: pa.Array, deal_of: Array, results: Array
) -> str | None:
    layout, meant = section.layout, names.may_mean(title)
    if layout.has_hands and meant in _SAYS_PLAY and meant not in layout.columns:
        return f"may be meant for {meant}"
    amounts = section.amounts(column)
    if not amounts.any() or names.is_row_total(title) or (amounts == results).all():
        return None
    if re.search(PAYING, title.replace("_", " "), re.I) and not names.is_remark(title):
        return "may hold payments"
    # Beside cards, amounts are what was written of the result, and the cards count.
    if layout.has_hands or names.our_name(title) not in (None, "result"):
        return None
    if names.our_name(title) and "result" in layout.named.values():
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
    has_signs = any(map(currency_of, filter(names.looks_like_amount, column.unique().to_pylist())))
    is_play = re.search("buy|cash|stack|stake|blind|pot", names.bare(title))
    return "may hold money" if is_extra or (has_signs and not is_play) else None
