"""What the shapes with a row for each player share: their columns, totals and notes."""

from collections import Counter
from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from scorepad.parsers.deals.ledger import LEDGER_COLUMNS, ON_TABLE
from scorepad.parsers.deals.vocabulary import DEAL_COLUMNS
from scorepad.parsers.tables import totals
from scorepad.parsers.tables.columns import (
    HAND_COLUMNS,
    KEY_COLUMNS,
    LEDGER_SYNONYMS,
    SEAT_COLUMNS,
    bare,
)
from scorepad.parsers.tables.layout import Header, Layout
from scorepad.parsers.tables.rows import Rows, first_bytes, starts_with_digit
from scorepad.parsers.tables.section import Section
from scorepad.parsers.tables.shapes.long_results import SectionRows
from scorepad.parsers.tables.tally import TallyKey
from scorepad.schemas import arrays
from scorepad.schemas.arrays import Array, Mask, Words
from scorepad.schemas.names import player_key

_SUMMED = ("result", *LEDGER_COLUMNS)
_TOTAL_AS_NAME = r"^(grand |sub ?-?)?totals?:?\s*$"


def fits(header: Header) -> bool:
    """Whether the header is of a table with a row for each player, whole or not."""
    names = set(header.claims)
    if names & {"player", "player_id"}:
        return bool(names & {"deal", *SEAT_COLUMNS})
    spare = len(header.cells) - sum(map(len, header.claims.values()))
    of_seats = len(names & {*SEAT_COLUMNS})
    return of_seats > 1 or (of_seats == 1 and len(names - {"ignore"}) > 1 and spare <= 1)


def laid_out(header: Header, shape: str, without: tuple[str, ...] = ()) -> Layout:
    """A table with no column of names goes by its ids, or else by its seats."""
    layout = header.laid_out(shape, True, without)
    columns = layout.columns
    if "player" not in columns and "player_id" in columns:
        columns["player"] = columns["player_id"]
    if (
        "player" not in columns
        and "seat" in columns
        and not any(header.cells[i] for i in layout.others)
    ):
        columns["player"] = columns["seat"]
    header.require(layout, "player")
    if "result" in columns:
        layout.in_money = bare(header.cells[columns["result"]]) in (
            "net",
            *LEDGER_SYNONYMS["result"],
        )
    return layout


def read(
    section: Section, sample: SectionRows, extra_columns: dict[str, int] | None = None
) -> Iterator[Rows]:
    """The rows chunk by chunk, without the totals. `sample` is given them all."""
    columns = section.layout.columns | (extra_columns or {})
    in_totals_block = False
    for chunk in section.chunks:
        rows = section.rows(chunk, columns)
        is_total = np.zeros(len(rows), bool)
        if len(doubtful := np.flatnonzero(~_plainly_played(rows))):
            some, free_text = rows.select(doubtful), chunk.select(doubtful)
            unread = [index for index in section.layout.others if index not in columns.values()]
            is_total[doubtful] = _says_total(section, some, [free_text.column(i) for i in unread])
            # A block of players' totals may have its label once, and blanks below.
            opens_block = is_total.copy()
            opens_block[doubtful] &= some.match(totals.ENDS_IN_TOTAL, *KEY_COLUMNS)
            above = np.maximum.accumulate(
                np.where(rows.filled(*KEY_COLUMNS), np.arange(len(rows)), -1)
            )
            in_block = np.where(above < 0, in_totals_block, opens_block[above])
            is_total |= in_block & ~rows.filled("paid", *HAND_COLUMNS)
            in_totals_block = bool(in_block[-1])
            is_note = (
                ~is_total[doubtful] & ~some.spoiled & ~some.filled("player", *SEAT_COLUMNS, "paid")
            )
            section.pass_over(
                free_text, is_note & ~some.filled(*DEAL_COLUMNS), unread, "it has no player"
            )
        else:
            in_totals_block = False
        _tally(section, rows, is_total)
        sample.add(chunk, is_total)
        yield rows.only(~is_total)


def _plainly_played(rows: Rows) -> Mask:
    """The rows of a named player in a numbered deal or seat, which nearly all rows are."""
    numbered = np.zeros(len(rows), bool)
    for name in ("deal", "seat"):
        if name in rows.cells and not numbered.all():
            numbered |= starts_with_digit(rows.cells[name])
    may_be_total = ~rows.filled(*HAND_COLUMNS)
    if may_be_total.any():
        initial = first_bytes(rows.cells["player"]) | 0x20
        may_be_total &= (initial == ord("t")) | (initial == ord("g")) | (initial == ord("s"))
    return numbered & rows.filled("player") & ~may_be_total


def _says_total(section: Section, rows: Rows, free_text: list[pa.Array]) -> Mask:
    nobody, has_label = ~rows.filled("player"), rows.filled("deal")
    is_play = ~nobody & (rows.filled(*HAND_COLUMNS) | (rows.filled("seat") & has_label))
    found = totals.labelled_totals(rows, free_text) & ~is_play
    found |= nobody & rows.match(totals.SAYS_TOTAL, *KEY_COLUMNS) & ~rows.filled("paid")
    for column in free_text:
        found |= nobody & arrays.matches(column, totals.SAYS_TOTAL) & ~rows.filled("paid")
    found |= rows.match(_TOTAL_AS_NAME, "player") & ~(is_play & has_label) & ~_has_own_id(rows)
    if "buy_in" in rows.cells and not section.reading.options.labelled_totals:
        # A ledger's sums often have no label. A player without a name would unbalance it.
        balanced = arrays.to_numpy(pc.equal(rows.cells["buy_in"], rows.cells["cash_out"]))
        found |= nobody & rows.filled("buy_in") & (balanced | ~rows.filled(*KEY_COLUMNS))
    return found & ~rows.spoiled


def _has_own_id(rows: Rows) -> Mask:
    return rows.filled("player_id") & ~rows.match(_TOTAL_AS_NAME, "player_id")


def _tally(section: Section, rows: Rows, is_total: Mask) -> None:
    """Add the other rows up as they come, and keep each row of totals to check against them."""
    if not is_total.any() and not rows.cells.keys() & {*_SUMMED}:
        return
    summed = [name for name in rows.cells if name in _SUMMED or name.startswith("rebuy")]
    amounts = {name: section.reading.amounts.rough(rows.cells[name]) for name in summed}
    if "buy_in" in amounts:
        taken_out = section.reading.amounts.rough(rows.column(ON_TABLE)) + amounts["cash_out"]
        amounts["result"] = taken_out - sum(amounts[n] for n in summed if n != "cash_out")
    players = Words.of(rows.cells["player"])
    for others, total in totals.stretches(is_total):
        if len(lines := rows.lines[others]):
            sums = _sums(players.select(others), {n: a[others] for n, a in amounts.items()})
            section.of_table.tally.add(lines[0], sums)
        if total is None:
            continue
        row = rows.part(np.s_[total : total + 1])
        name = "" if row.match(_TOTAL_AS_NAME, "player")[0] else players.at(total)
        written = {
            TallyKey(player_key(name), n): int(amounts[n][total])
            for n in summed
            if row.match(r"\d", n)[0]
        }
        names = {
            key: f"{name}'s {key.column} as" if name else f"{key.column} as" for key in written
        }
        is_average = row.match(totals.IS_AVERAGE, *KEY_COLUMNS)[0]
        totals.keep_total(section, rows.lines[total], written, names, is_average)


def _sums(players: Words, amounts: dict[str, Array]) -> dict[TallyKey, int]:
    """Each column's sum for each player and for all."""
    used, codes = np.unique(players.codes, return_inverse=True)
    keys = [player_key(players.words[code]) for code in used.tolist()]
    sums = Counter[TallyKey]()
    for name, values in amounts.items():
        for key, amount in zip(keys, arrays.sum_by(codes, values, len(keys)).tolist(), strict=True):
            for each in {TallyKey(key, name), TallyKey("", name)}:
                sums[each] += amount
    return sums
