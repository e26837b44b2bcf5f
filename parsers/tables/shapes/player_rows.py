"""What the shapes with a row for each player share: their columns, totals, notes and doubts."""

import re
from collections.abc import Iterator, Mapping

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from scorepad.parsers.deals.ledger import LEDGER_COLUMNS, ON_TABLE, PAID_IN, TAKEN_OUT
from scorepad.parsers.deals.vocabulary import DEAL_COLUMNS
from scorepad.parsers.formats.table import Chunk
from scorepad.parsers.tables import columns as names
from scorepad.parsers.tables import totals
from scorepad.parsers.tables.doubts.columns import question_amounts, question_remarks
from scorepad.parsers.tables.doubts.results import Results, question_results
from scorepad.parsers.tables.layout import Header, Layout
from scorepad.parsers.tables.rows import Rows, as_above, first_bytes, last_where, numbered
from scorepad.parsers.tables.section import Section
from scorepad.schemas import arrays
from scorepad.schemas.arrays import Array, Mask, Words
from scorepad.schemas.money import NO_AMOUNT
from scorepad.schemas.names import Roster

_TOTAL_AS_NAME = r"^(grand |sub ?-?)?totals?:?\s*$"
_MOST_ROWS = 20_000
"""A longer table is a program's. It has no totals in disguise, and its first rows show what its
columns hold."""


def fits(header: Header) -> bool:
    """Whether the header is of a table with a row for each player, whole or not."""
    ours = header.claims.keys() - {names.IGNORE}
    if ours & {"player", "player_id"}:
        return bool(ours & {"deal", *names.SEAT_COLUMNS})
    spare = len(header.cells) - sum(map(len, header.claims.values()))
    of_seats = len(ours & {*names.SEAT_COLUMNS})
    return of_seats > 1 or (of_seats == 1 and len(ours) > 1 and spare <= 1)


def laid_out(header: Header, without: tuple[str, ...] = ()) -> Layout:
    """A table with no column of names goes by its ids, or else by its seats."""
    layout = header.laid_out(row_per_player=True, without=without)
    columns = layout.columns
    if "player_id" in columns:
        columns.setdefault("player", columns["player_id"])
    if "seat" in columns and not any(header.cells[index] for index in layout.others):
        columns.setdefault("player", columns["seat"])
    header.require(layout, "player")
    if "result" in columns:
        layout.in_money = names.bare(header.cells[columns["result"]]) in names.NET_TITLES
    return layout


def read(section: Section) -> Iterator[Rows]:
    """All that a shape needs whose layout has the columns deal and player, and the play."""
    section.explain_columns({})
    rows = PlayerRows(section)
    yield from rows
    rows.question()


class PlayerRows:
    """Gives a section's rows chunk by chunk, without the totals. It keeps the first to question."""

    def __init__(self, section: Section, extra_columns: Mapping[str, int] = {}) -> None:
        self._section, self._columns = section, {**section.layout.columns, **extra_columns}
        self._in_totals_block = False
        self._first: list[Chunk] = []
        self._room = _MOST_ROWS
        self.total_lines: list[int] = []

    def __iter__(self) -> Iterator[Rows]:
        for chunk in self._section.chunks:
            rows = self._section.rows(chunk, self._columns)
            is_total = self._find_totals_and_notes(chunk, rows)
            _tally(self._section, rows, is_total)
            self.total_lines += rows.lines[is_total].tolist()
            if self._room > 0 and (self._section.unread or len(chunk) <= self._room):
                self._first.append(chunk.select(np.s_[: self._room]))
            self._room -= len(chunk)
            yield rows.only(~is_total)

    def _find_totals_and_notes(self, chunk: Chunk, rows: Rows) -> Mask:
        """Give the rows of totals, and pass over the notes."""
        section, is_total = self._section, np.zeros(len(rows), bool)
        if not len(doubtful := np.flatnonzero(~_plainly_played(rows))):
            self._in_totals_block = False
            return is_total
        some, chunk = rows.select(doubtful), chunk.select(doubtful)
        is_total[doubtful] = _says_total(section, some, [*map(chunk.column, section.unread)])
        # A block of players' totals may have its label once, and blanks below.
        opens_block = is_total.copy()
        if is_total.any():
            opens_block[doubtful] &= some.match(totals.ENDS_IN_TOTAL, *names.KEY_COLUMNS)
        above = last_where(rows.filled(*names.KEY_COLUMNS))
        in_block = np.where(above < 0, self._in_totals_block, opens_block[above])
        is_total |= in_block & ~rows.filled("paid", *names.HAND_COLUMNS)
        self._in_totals_block = bool(in_block[-1])
        is_used = some.spoiled | some.filled("player", "paid", *names.SEAT_COLUMNS, *DEAL_COLUMNS)
        section.pass_over(chunk, ~is_used & ~is_total[doubtful], section.unread, "it has no player")
        return is_total

    def question(self) -> None:
        """Raise the doubts about the results and the unread columns, once all rows are read."""
        section, columns = self._section, self._section.layout.columns
        are_all_results = self._room >= 0 and columns.keys() & {"result", "buy_in"}
        if not self._first or not (section.unread or are_all_results):
            return
        chunk = section.whole(self._first)
        cells = {name: chunk.columns[index] for name, index in columns.items()}
        rows = Rows(cells, chunk.lines, np.full(len(chunk), section.file))
        is_total = np.isin(chunk.lines, self.total_lines)
        players = Words.of(cells["player"]).mapped(Roster())
        paid_in = section.total_of(rows, *PAID_IN)
        amounts = section.total_of(rows, "result", *TAKEN_OUT) - paid_in
        keys = map(as_above, rows.columns(*names.KEY_COLUMNS))
        deal_of = Words.of(arrays.joined([*keys, arrays.repeated("", len(rows))], "\0")).codes
        if are_all_results and amounts.any():
            result_of = _results(deal_of, players, is_total)
            first = np.unique(result_of, return_index=True)[1]
            results = Results(
                rows.select(first),
                [_first_filled(chunk.columns[index], result_of, first) for index in section.unread],
                is_total[first],
                rows.after_gaps[first],
                result_of,
                players,
                amounts,
                paid_in if paid_in.any() else None,
            )
            question_results(section, results, "result")
        if section.unread and len(counted := np.flatnonzero(~is_total & rows.filled("player"))):
            question_amounts(section, chunk.select(counted), deal_of[counted], amounts[counted])
        question_remarks(section, chunk, players.words)


def _plainly_played(rows: Rows) -> Mask:
    """The rows of a named player in a numbered deal or seat, which nearly all rows are."""
    may_be_total = ~rows.filled(*names.HAND_COLUMNS)
    if may_be_total.any():
        initial = first_bytes(rows.cells["player"]) | 0x20
        may_be_total &= (initial == ord("t")) | (initial == ord("g")) | (initial == ord("s"))
    return numbered(rows.columns("deal", "seat"), len(rows)) & rows.filled("player") & ~may_be_total


def _says_total(section: Section, rows: Rows, free_text: list[pa.Array]) -> Mask:
    nobody, has_label = ~rows.filled("player"), rows.filled("deal")
    is_play = ~nobody & (rows.filled(*names.HAND_COLUMNS) | (rows.filled("seat") & has_label))
    found = totals.labelled_totals(rows, free_text) & ~is_play
    if nobody.any():
        says_so = rows.match(totals.SAYS_TOTAL, *names.KEY_COLUMNS, also=free_text)
        found |= nobody & says_so & ~rows.filled("paid")
    has_own_id = rows.filled("player_id") & ~rows.match(_TOTAL_AS_NAME, "player_id")
    found |= rows.match(_TOTAL_AS_NAME, "player") & ~(is_play & has_label) & ~has_own_id
    if "buy_in" in rows.cells and not section.reading.options.labelled_totals:
        # A ledger's sums often have no label. A player without a name would unbalance it.
        balanced = arrays.to_numpy(pc.equal(rows.cells["buy_in"], rows.cells["cash_out"]))
        found |= nobody & rows.filled("buy_in") & (balanced | ~rows.filled(*names.KEY_COLUMNS))
    return found & ~rows.spoiled


def _tally(section: Section, rows: Rows, is_total: Mask) -> None:
    """Add the other rows up as they come, and keep each row of totals to check against them."""
    summed = [name for name in rows.cells if name.partition(" ")[0] in ("result", *LEDGER_COLUMNS)]
    if not summed and not is_total.any():
        return
    amounts = {name: section.amounts(rows.cells[name]) for name in summed}
    if "buy_in" in amounts:
        paid_in = sum(amounts[name] for name in summed if name != "cash_out")
        amounts["result"] = amounts["cash_out"] + section.total_of(rows, ON_TABLE) - paid_in
    players = Words.of(rows.cells["player"])
    if is_total.any():
        players = players.mapped(lambda name: re.sub(_TOTAL_AS_NAME, "", name, flags=re.I))
        for name, own in amounts.items():
            own[is_total & ~rows.match(r"\d", name)] = NO_AMOUNT
    sums = {("", name): own for name, own in amounts.items()}
    labels = rows.columns(*names.KEY_COLUMNS)
    section.tally.add_rows(section.layout, rows.lines, sums, is_total, labels, players)


def _results(deal_of: Array, players: Words, is_total: Mask) -> Array:
    """Each row's result. Where a player comes again under one label, another result begins."""
    found, count = [], 0
    latest: dict[int, tuple[int, set[int]]] = {}
    for deal, player, total in zip(deal_of.tolist(), players.codes.tolist(), is_total, strict=True):
        if total or deal not in latest or (player in latest[deal][1] and players.words[player]):
            latest[deal], count = (count, set()), count + 1
        found.append(latest[deal][0])
        latest[deal][1].add(player)
        if total:
            del latest[deal]
    return np.array(found)


def _first_filled(column: pa.Array, result_of: Array, first_rows: Array) -> pa.Array:
    rows, filled = first_rows.copy(), np.flatnonzero(arrays.filled(column))
    results, places = np.unique(result_of[filled], return_index=True)
    rows[results] = filled[places]
    return arrays.take(column, rows)
