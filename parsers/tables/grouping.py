"""A table's rows gathered into deals, in seat order, with what belongs to the whole deal."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from scorepad.cells.times import DAY
from scorepad.games import registry
from scorepad.parsers.deals.ledger import WORKING_COLUMNS
from scorepad.parsers.deals.payments import PaidLine, add_payments
from scorepad.parsers.deals.raw import RawDeals, unread_deals
from scorepad.parsers.deals.vocabulary import DEAL_COLUMNS
from scorepad.parsers.options import Reading
from scorepad.parsers.tables.columns import KEY_COLUMNS, RULE_COLUMNS, SEAT_COLUMNS
from scorepad.parsers.tables.deal_cells import RuleColumns, one_for_each_deal
from scorepad.parsers.tables.keys import UNKNOWN_GAME, DealKeys, KeyReader
from scorepad.parsers.tables.rows import Rows
from scorepad.schemas import arrays, limits
from scorepad.schemas.arrays import Array, Mask, Words
from scorepad.schemas.deals import NO_DATE, NO_TIME
from scorepad.schemas.errors import InvalidValue, quoted
from scorepad.schemas.names import keyword, player_key
from scorepad.schemas.problems import DealProblem
from scorepad.schemas.threads import two_at_a_time

_READ_FIRST = (*KEY_COLUMNS, "player")
"""These columns are read before the rows are put in order, and so need not be moved."""
_NUMBER = r"^(\pL{1,6}\.? ?)?#? ?\d+"
_WORDS_AFTER = r"(\W*[ (]\W*\pL{2}|\W*\pL{4,}$)"
_COMPASS = {
    word: number
    for number, name in enumerate(("north", "east", "south", "west"), 1)
    for word in (name, name[0])
}


class _RowPlaces(NamedTuple):
    """One entry per row."""

    row: Array
    run: Array
    deal: Array
    is_seat: Mask
    """A row without a player may still hold a cell of the whole deal, such as its Vela."""
    seat: Array
    """0 where none is given."""
    bad_seat: Mask
    player: Array

    def select(self, rows: Array | slice) -> "_RowPlaces":
        return _RowPlaces(*(column[rows] for column in self))


class Grouper:
    """Turns the rows of one table into raw deals. No deal may span two batches of rows."""

    def __init__(self, reading: Reading, file: int, rows_are_deals: bool) -> None:
        self._reading, self._file = reading, file
        self._keys = KeyReader(reading, rows_are_deals)
        self._rules = RuleColumns(reading.accounts[file].file, reading.options.fill_down)

    def raw_deals(self, rows: Rows) -> Iterator[RawDeals]:
        keys = self._keys.read(rows)
        run_of = np.repeat(np.arange(len(keys.starts)), np.diff(keys.starts, append=len(rows)))
        players = self._players(rows, keys, run_of)
        placed = _in_order(rows, keys, run_of, players)
        unread = replace(rows, cells={n: c for n, c in rows.cells.items() if n not in _READ_FIRST})
        for own_rows, own in _in_batches(unread, placed, 2 * self._reading.options.batch_rows):
            yield self._batch(keys, own_rows, own, players.words)
        if len(paid_rows := np.flatnonzero(rows.filled("paid"))):
            yield self._payments(keys, rows.select(paid_rows), run_of[paid_rows])

    def _players(self, rows: Rows, keys: DealKeys, run_of: Array) -> Words:
        """Where a row has an id, that says who its player is."""
        if "player_id" not in rows.cells:
            return Words.of(rows.cells["player"])
        pairs = Words.of(arrays.joined([rows.cells["player_id"], rows.cells["player"]], "\0"))
        earliest = np.full(len(pairs.words), np.iinfo(np.int64).max)
        days = keys.places.days.astype(np.int64)
        times = np.where((keys.times == NO_TIME) & (days != NO_DATE), days * DAY, keys.times)[
            run_of
        ]
        np.minimum.at(earliest, pairs.codes, np.where(times == NO_TIME, earliest[0], times))
        written = [[part.strip() for part in pair.split("\0", 1)] for pair in pairs.words]
        ids = self._reading.ids
        for (player_id, name), time in zip(written, earliest.tolist(), strict=True):
            if player_id:
                ids.note(player_id, name, time)
        names = [ids.name_of(player_id) if player_id else name for player_id, name in written]
        for (player_id, name), shown in zip(written, names, strict=True):
            if name and player_key(name) != player_key(shown):
                who = f"{quoted(name)}, with the id {quoted(player_id)},"
                what = f"{who} is shown as {quoted(shown)}"
                fix = "if ids do not say who is who, pass --column THEIRS=ignore for their column"
                self._reading.warn(self._file, None, what, fix, "player-id")
        return Words(pairs.codes, names)

    def _payments(self, keys: DealKeys, rows: Rows, runs: Array) -> RawDeals:
        raw = RawDeals(self._file)
        games = [registry.NAMES[game % UNKNOWN_GAME] for game in keys.games[runs].tolist()]
        texts, files = rows.cells["paid"].to_pylist(), rows.files.tolist()
        paid = list(map(PaidLine, texts, files, rows.lines.tolist(), games))
        add_payments(self._reading, raw, paid, keys.places.select(runs))
        return raw

    def _batch(self, keys: DealKeys, rows: Rows, placed: _RowPlaces, names: list[str]) -> RawDeals:
        raw = RawDeals(self._file)
        first_rows = arrays.first_rows(placed.deal)
        runs, lines = placed.run[first_rows], rows.lines[first_rows]
        np.minimum.at(lines, placed.deal, rows.lines)
        places, games, labels = (
            keys.places.select(runs),
            keys.games[runs],
            arrays.take(keys.labels, runs),
        )

        problems = raw.deal_problems
        for row in np.flatnonzero(rows.spoiled).tolist():
            assert rows.errors is not None
            problems.append(DealProblem.of(placed.deal[row], rows.lines[row], rows.errors[row]))
        problems += places.problems(lines)
        for deal in np.flatnonzero(arrays.lengths(labels) == 0).tolist():
            cause, fix = "a deal has no label", "fill in its deal column"
            problems.append(DealProblem(deal, lines[deal], cause, fix))
        self._question_labels(labels, lines)
        if games.max() == UNKNOWN_GAME:
            problems += _unknown_games(
                keys.written_games.select(placed.run), placed.deal, rows.lines
            )
            games = games % UNKNOWN_GAME
        of_deals = {
            name: one_for_each_deal(name, rows, placed.deal, len(runs), problems)
            for name in (*DEAL_COLUMNS, *RULE_COLUMNS)
            if name in rows.cells
        }
        raw.deal_cells = {name: of_deals.pop(name) for name in DEAL_COLUMNS if name in of_deals}
        raw.keys_filled = tuple(
            name for name in of_deals if name != "rules" and rows.filled(name).any()
        )
        rules = {name: Words.of(cells.texts) for name, cells in of_deals.items()}
        codes, raw.settings = self._rules.settings(rules, games, lines)
        deals = {
            "line": lines,
            "game": Words(games, registry.NAMES),
            "table": keys.tables.select(runs),
            "deal": labels,
            "rules": codes,
        }
        if (keys.times != NO_TIME).any():
            deals["time"] = np.maximum.reduceat(keys.times[placed.run], first_rows)
        self._mark(rows, placed)

        if not placed.is_seat.all():
            rows, placed = rows.only(placed.is_seat), placed.select(placed.is_seat)
            first_rows = arrays.first_rows(placed.deal)
        sizes, seat = np.diff(first_rows, append=len(rows)), placed.seat
        if "seat" in rows.cells:
            problems += _seat_problems(rows, placed.deal, seat, placed.bad_seat)
        if not seat.all():
            by_order = np.arange(1, len(seat) + 1) - first_rows[placed.deal]
            seat = np.where(seat, seat, by_order) if seat.any() else by_order
        seats: dict[str, object] = {"seat": seat, "line": rows.lines}
        files = Words(rows.files, [account.file for account in self._reading.accounts])
        if rows.files.min() != rows.files.max():
            seats["file"] = files
        deals |= {"size": sizes, "file": files.select(first_rows)}
        raw.deals = unread_deals(
            self._reading, places.sessions, places.days, deals, Words(placed.player, names), **seats
        )
        raw.cells = {n: rows.cells[n] for n in (*SEAT_COLUMNS, *WORKING_COLUMNS) if n in rows.cells}
        return raw

    def _question_labels(self, labels: pa.Array, lines: Array) -> None:
        """Among plain numbers, `1 corrected` or `2 misdeal` may stand for a deal too many."""
        if arrays.has_only_digits(labels):
            return
        worded = np.flatnonzero(arrays.matches(labels, _NUMBER + _WORDS_AFTER))
        if len(worded) and arrays.matches(labels, f"{_NUMBER}$").any():
            for deal in worded.tolist():
                label = quoted(labels[deal].as_py())
                cause = f"the label {label} has words after its number, and counts as its own deal"
                fix = "take out the deal that should not count, or move the words to a column Notes"
                self._reading.warn(self._file, lines[deal], cause, fix, "deal-label")

    def _mark(self, rows: Rows, placed: _RowPlaces) -> None:
        """The rows of a batch that is about to be numbered are lines of its deals."""
        if self._reading.options.keep_roles:
            counted = placed.is_seat | rows.filled(*DEAL_COLUMNS)
            numbers = self._reading.deals_read + placed.deal
            for file in np.unique(rows.files).tolist():
                own = counted & (rows.files == file)
                self._reading.mark(file, rows.lines[own], "deal", deals=numbers[own])


def _in_order(rows: Rows, keys: DealKeys, run_of: Array, players: Words) -> _RowPlaces:
    """The rows that belong to a deal, deal by deal and in seat order."""
    is_seat = rows.filled("player", *SEAT_COLUMNS) | rows.spoiled
    deal_of = keys.deals[run_of]
    placed = _RowPlaces(
        np.arange(len(rows)), run_of, deal_of, is_seat, *_seat_numbers(rows), players.codes
    )
    if not is_seat.all():
        has_seat = np.bincount(deal_of[is_seat], minlength=deal_of.max() + 1) > 0
        # A Vela or a wrong game with no players makes a deal all the same, which is then an error.
        is_of_a_deal = rows.filled(*DEAL_COLUMNS) | (keys.games[run_of] == UNKNOWN_GAME)
        is_seat |= is_of_a_deal & ~has_seat[deal_of] & ~rows.filled("paid")
        has_seat[deal_of[is_seat]] = True
        placed = placed._replace(deal=(np.cumsum(has_seat) - 1)[deal_of]).select(has_seat[deal_of])
    rank = placed.deal * (int(placed.seat.max(initial=0)) + 1) + placed.seat
    return placed.select(arrays.stable_order(rank)) if (rank[1:] < rank[:-1]).any() else placed


def _in_batches(rows: Rows, placed: _RowPlaces, size: int) -> Iterator[tuple[Rows, _RowPlaces]]:
    """The placed rows, in batches of whole deals: a table that was read whole needs several."""

    def gathered(part: slice) -> tuple[Rows, _RowPlaces]:
        own = placed.select(part)
        in_file_order = len(own.row) == len(rows) and (own.row[1:] > own.row[:-1]).all()
        own_rows = rows if in_file_order else rows.select(own.row)
        return own_rows, own._replace(deal=own.deal - own.deal[0])

    first_rows = arrays.first_rows(placed.deal)
    cuts = first_rows[arrays.first_rows(first_rows // size)].tolist()
    parts = list(map(slice, cuts, [*cuts[1:], None]))
    return two_at_a_time(gathered, parts) if len(parts) > 1 else map(gathered, parts)


def _unknown_games(written: Words, deal_of: Array, lines: Array) -> Iterator[DealProblem]:
    for code, word in enumerate(written.words):
        try:
            registry.parse_game(word)
        except InvalidValue as bad:
            is_bad = written.codes == code
            yield from (
                DealProblem.of(deal_of[row], lines[row], bad) for row in np.flatnonzero(is_bad)
            )


def _seat_numbers(rows: Rows) -> tuple[Array, Mask]:
    """Each row's seat, or 0; and the rows whose seat cannot be read."""
    if "seat" not in rows.cells:
        return np.zeros(len(rows.lines), np.int16), np.zeros(len(rows.lines), bool)

    def number(text: str) -> int:
        digits = text.strip().removesuffix(".0").casefold().removeprefix("seat").strip()
        if digits.isascii() and digits.isdigit() and len(digits) < 6:
            return int(digits) if 0 < int(digits) <= limits.PLAYERS_IN_A_RESULT else -1
        return _COMPASS.get(keyword(text), -1) if text else 0

    cells = Words.of(rows.cells["seat"])
    seats = cells.spread([number(word) for word in cells.words], np.int16)
    return np.maximum(seats, 0), seats < 0


def _seat_problems(rows: Rows, deal_of: Array, seat: Array, unreadable: Mask) -> list[DealProblem]:
    problems = []
    for row in np.flatnonzero(unreadable).tolist():
        cause = f"there is no seat {quoted(rows.cells['seat'][row].as_py())}"
        problems.append(
            DealProblem(deal_of[row], rows.lines[row], cause, "use 1 to 6, or N, E, S, W")
        )
    same_deal = deal_of[1:] == deal_of[:-1]
    clash = same_deal & (seat[1:] > 0) & ((seat[1:] == seat[:-1]) | (seat[:-1] == 0))
    for row in np.flatnonzero(clash).tolist():
        if seat[row]:
            cause, fix = (
                f"two players have seat {seat[row]}",
                "check the seats and the deal's label",
            )
        else:
            cause, fix = "only some players have a seat", "give every seat, or none"
        problems.append(DealProblem(deal_of[row], rows.lines[row + bool(seat[row])], cause, fix))
    return problems
