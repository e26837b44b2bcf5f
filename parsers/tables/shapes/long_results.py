"""Gathers the rows of a table with one for each player into results, to question them."""

import numpy as np
import pyarrow as pa

from scorepad.parsers.deals.ledger import PAID_IN, TAKEN_OUT
from scorepad.parsers.formats.table import Chunk
from scorepad.parsers.tables.columns import KEY_COLUMNS
from scorepad.parsers.tables.doubts import columns as unread_columns
from scorepad.parsers.tables.doubts.results import question_results
from scorepad.parsers.tables.results import Results, as_above
from scorepad.parsers.tables.rows import trimmed
from scorepad.parsers.tables.section import Section
from scorepad.schemas import arrays
from scorepad.schemas.arrays import Array, Mask, Words
from scorepad.schemas.names import Roster

_MOST_ROWS = 20_000
"""A longer table is a program's. It has no totals in disguise, and its first rows show what its
columns hold."""


class SectionRows:
    """The rows of a section, or the first of them."""

    def __init__(self, section: Section) -> None:
        self._section, self._room = section, _MOST_ROWS
        self._chunks: list[Chunk] = []
        self._total_lines: list[Array] = []

    def add(self, chunk: Chunk, is_total: Mask) -> None:
        if len(chunk) <= self._room:
            self._chunks.append(chunk)
        elif self._room > 0 and self._section.unread:
            self._chunks.append(chunk.select(np.arange(self._room)))
        if self._room > 0:
            self.take_for_totals(chunk.lines[is_total])
        self._room -= len(chunk)

    def take_for_totals(self, lines: Array) -> None:
        self._total_lines.append(lines)

    def question(self) -> None:
        """Raise the doubts about the rows, once all have been added."""
        section, is_whole = self._section, self._room >= 0
        has_results = bool(section.layout.columns.keys() & {"result", "buy_in"})
        if self._chunks and (section.unread or (is_whole and has_results)):
            chunk = Chunk.concat(self._chunks)
            is_total = np.isin(chunk.lines, np.concatenate(self._total_lines))
            _question(section, chunk, is_total, is_whole)


def _question(section: Section, chunk: Chunk, is_total: Mask, is_whole: bool) -> None:
    cells = {name: trimmed(chunk.column(index)) for name, index in section.layout.columns.items()}
    players = Words.of(cells["player"]).mapped(Roster())

    def total(*names: str) -> Array:
        columns = (section.reading.amounts.rough(cells[n]) for n in names if n in cells)
        return sum(columns, np.zeros(len(chunk), np.int64))

    paid_in = total(*PAID_IN)
    amounts = total("result", *TAKEN_OUT) - paid_in
    keys = [as_above(cells[name]) for name in KEY_COLUMNS if name in cells]
    deal_of = Words.of(arrays.joined([*keys, arrays.repeated("", len(chunk))], "\0")).codes
    if is_whole and amounts.any():
        result_of = _results(deal_of, players, is_total)
        first = np.unique(result_of, return_index=True)[1]
        remarks = (trimmed(chunk.column(index)) for index in section.unread)
        results = Results(
            chunk.lines[first],
            {n: arrays.take(cells[n], first) for n in (*KEY_COLUMNS, "time") if n in cells},
            [_first_filled(column, result_of, first) for column in remarks],
            is_total[first],
            (np.diff(chunk.lines, prepend=chunk.lines[0]) > 1)[first],
            result_of,
            players,
            amounts,
            paid_in if paid_in.any() else None,
        )
        question_results(section, results, "result")
    counted = np.flatnonzero(~is_total & arrays.filled(cells["player"]))
    if len(counted):
        some = chunk.select(counted)
        unread_columns.question_amounts(section, some, deal_of[counted], amounts[counted])
    unread_columns.question_settings_and_remarks(section, chunk, players.words)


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
