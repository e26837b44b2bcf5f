"""Rows of totals. They may sum to zero like any deal, and must never count as one."""

import re
from collections.abc import Mapping, Sequence

import numpy as np
import pyarrow as pa

from scorepad.games import registry
from scorepad.games.registry import KEYS
from scorepad.parsers.deals.vocabulary import is_hand, is_setting_value
from scorepad.parsers.formats.table import Chunk, Row
from scorepad.parsers.tables.columns import LEDGER_SYNONYMS, bare, our_name
from scorepad.parsers.tables.layout import Layout
from scorepad.parsers.tables.rows import Rows, trimmed
from scorepad.parsers.tables.section import Section, TableReading
from scorepad.parsers.tables.tally import TallyKey, Total
from scorepad.schemas import arrays
from scorepad.schemas.arrays import Array, Mask
from scorepad.schemas.money import NO_AMOUNT
from scorepad.schemas.names import player_key
from scorepad.schemas.rules import WHOLE_POINT

_AVERAGE = "average|avg|mean"
_WORDS = f"sum|summe|gesamt|totale|итого|всего|合計|合计|balance|net|overall|{_AVERAGE}"
SAYS_TOTAL = rf"\b(sub)?totals?\b|^({_WORDS})s?:?\s*$"
"""For a column in which such a word can mean nothing else, as that of dates or labels."""
ENDS_IN_TOTAL = r"(^|[ -])(sub)?totals?:?\s*$"
"""For a column of names of sessions, of which one may be Total Chaos."""
_KIND = "(grand|sub|season|running|final|night|session|net|overall|year)"
_OF_WHAT = "(balances?|scores?|results?|net|so far|to date|(for|after) .{1,30})"
IS_TOTAL = (
    rf"^\s*(({_KIND} ?-? ?)?totals?( {_OF_WHAT})?|sum|summe|gesamt|totale"
    r"|итого|всего|合計|合计):?\s*$"
)
"""For a column of free text, in which "Total wipeout" is a remark."""
IS_AVERAGE = f"^({_AVERAGE})"
NET_TITLES = (
    "total",
    "totals",
    "sum",
    "overall",
    "balance",
    "net",
    "result",
    "+/",
    *LEDGER_SYNONYMS["result"],
)
"""The headers of a column that has each player's total."""


def labelled_totals(rows: Rows, free_text: Sequence[pa.Array]) -> Mask:
    """The rows that call themselves totals. `free_text` holds the columns that are not read."""
    found = rows.match(ENDS_IN_TOTAL, "session", "table")
    for column in free_text:
        found |= arrays.matches(column, IS_TOTAL)
    # A numbered deal may be in a session of such a name, or have such a remark.
    found &= ~rows.match(r"\d", "deal")
    return (found | rows.match(SAYS_TOTAL, "date", "deal", "seat", "game")) & ~rows.filled("paid")


def keep_total(
    section: Section,
    line: int,
    written: Mapping[TallyKey, int],
    names: Mapping[TallyKey, str],
    is_average: bool,
) -> None:
    """Keep a row of totals, to be checked when the whole table is read."""
    amounts = {key: amount for key, amount in written.items() if amount != NO_AMOUNT}
    total = Total(
        line, amounts, names, stake_of(section.layout), is_average, not section.layout.has_hands
    )
    section.of_table.tally.totals.append(total)


def stake_of(layout: Layout) -> int:
    """The stake that a table's settings give, in millionths."""
    for game in registry.GAMES:
        if is_setting_value(game.stake, text := layout.settings.get(game.stake, "")):
            return (
                game.rules()
                .changed({game.stake: KEYS[game.stake].parse(game.stake, text)})
                .point_value
            )
    return WHOLE_POINT


def check_totals(of_table: TableReading) -> None:
    """Give each row of totals its role. One that its rows do not bear out is a doubt."""
    reading, file = of_table.reading, of_table.file
    for total, difference in of_table.tally.differences():
        if total.is_average or not difference:
            why = "it is an average" if total.is_average else "the deals bear it out"
            reading.mark(file, [total.line], "total", why)
            continue
        cause = f"the totals row gives {difference}"
        reading.mark(file, [total.line], "total", cause)
        if total.checks_money:
            fix = "the rows count, so mend whichever is wrong"
            reading.warn(file, total.line, cause, fix, "total-differs")
        else:
            reading.warn(file, total.line, cause, "the cards count: check it", "total-row")


def keep_summary(of_table: TableReading, layout: Layout, header: Row, chunk: Chunk) -> None:
    """A list of the players below a table may give their totals, in a column that sums to zero
    or that says so."""
    amounts = [of_table.reading.amounts.rough(trimmed(column)) for column in chunk.columns]
    titles = dict(zip(range(len(amounts)), map(bare, header.cells), strict=False))
    ours = {our_name(title): amounts[index] for index, title in reversed(titles.items())}
    nets = [amounts[i] for i, title in titles.items() if title in NET_TITLES]
    nets += [each for each in amounts if each.any() and not each.sum()]
    if "buy_in" in ours and "cash_out" in ours:
        nets.append(ours["cash_out"] - ours["buy_in"] - ours.get("rebuy", 0))
    for at, row in enumerate(chunk.rows()):
        name = row.cells[next(index for index, title in titles.items() if title)]
        if any(is_hand(cell, or_empty=False) for cell in row.cells[1:]):
            fix = "if it is part of a deal, give it a label"
            of_table.pass_over(row, list(row.cells), "it is in a summary of the players", fix)
        elif nets and not re.match(IS_TOTAL, name, re.I):
            key = TallyKey(player_key(name), "result")
            total = Total(row.line, {key: int(nets[0][at])}, {key: name}, stake_of(layout))
            of_table.tally.totals.append(total._replace(checks_money=not layout.has_hands))
        else:
            of_table.reading.mark(of_table.file, [row.line], "total", "it is in a summary")


def stretches(is_total: Mask) -> list[tuple[slice, int | None]]:
    """Each run of other rows, which may be empty, with the row of totals that follows it."""
    totals = np.flatnonzero(is_total).tolist()
    starts = [0, *(row + 1 for row in totals)]
    return [(slice(start, end), end) for start, end in zip(starts, [*totals, None], strict=True)]


def tally_columns(
    section: Section,
    rows: Rows,
    amounts: Mapping[TallyKey, Array],
    names: Mapping[TallyKey, str],
    is_total: Mask,
    is_average: Mask,
) -> None:
    """Keep each row of totals, and the sums of the columns. A blank amount is NO_AMOUNT."""
    for others, total in stretches(is_total):
        if len(lines := rows.lines[others]):
            sums = {
                key: int(own[others].sum(where=own[others] != NO_AMOUNT))
                for key, own in amounts.items()
            }
            section.of_table.tally.add(lines[0], sums)
        if total is not None:
            written = {key: int(column[total]) for key, column in amounts.items()}
            keep_total(section, rows.lines[total], written, names, is_average[total])
