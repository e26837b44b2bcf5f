"""A table's rows gathered into deals, in seat order, with what belongs to the whole deal."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from scorepad.cells.batch import DealCells
from scorepad.cells.times import DAY
from scorepad.games import registry
from scorepad.parsers.deals.ledger import WORKING_COLUMNS
from scorepad.parsers.deals.payments import PaidLine, add_payments
from scorepad.parsers.deals.raw import RawDeals, Setting, unread_deals
from scorepad.parsers.deals.vocabulary import DEAL_COLUMNS, STAKES, is_setting_value
from scorepad.parsers.options import Reading
from scorepad.parsers.tables.columns import COMPASS, KEY_COLUMNS, RULE_COLUMNS, SEAT_COLUMNS
from scorepad.parsers.tables.keys import UNKNOWN_GAME, DealKeys, KeyReader
from scorepad.parsers.tables.rows import Rows, last_where
from scorepad.schemas import arrays, limits
from scorepad.schemas.arrays import Array, Mask, Words
from scorepad.schemas.deals import NO_DATE, NO_TIME
from scorepad.schemas.errors import InvalidValue, UnreadableFile, quoted
from scorepad.schemas.names import keyword, player_key
from scorepad.schemas.problems import DealProblem
from scorepad.schemas.threads import two_at_a_time

_READ_FIRST = (*KEY_COLUMNS, "player")
"""These columns are read before the rows are put in order, and so need not be moved."""
_NUMBER = r"^(\pL{1,6}\.? ?)?#? ?\d+"
_WORDS_AFTER = r"(\W*[ (]\W*\pL{2}|\W*\pL{4,}$)"
_SEATS = {word: number for number, name in enumerate(COMPASS, 1) for word in (name, name[0])}


class _RowPlaces(NamedTuple):
    """One entry per row."""

    row: Array
    run: Array
    deal: Array
    is_seat: Mask
    """A row without a player may still hold a cell of the whole deal, such as its Vela."""
    seat: Array
    """0 where none is given, and -1 where it cannot be read."""
    player: Array

    def select(self, rows: Array | slice) -> "_RowPlaces":
        return _RowPlaces(*(column[rows] for column in self))


class Grouper:
    """Turns the rows of one table into raw deals. No deal may span two batches of rows."""

    def __init__(self, reading: Reading, file: int, rows_are_deals: bool) -> None:
        self._reading, self._file = reading, file
        self._keys = KeyReader(reading, rows_are_deals)
        self._rules = _RuleColumns(reading.accounts[file].file, reading.options.fill_down)

    def raw_deals(self, rows: Rows) -> Iterator[RawDeals]:
        keys = self._keys.read(rows)
        players = self._players(rows, keys)
        placed = _in_order(rows, keys, players)
        unread = rows.narrowed(*(name for name in rows.cells if name not in _READ_FIRST))
        for own_rows, own in _in_batches(unread, placed, 2 * self._reading.options.batch_rows):
            yield self._batch(keys, own_rows, own, players.words)
        if len(paid_rows := np.flatnonzero(rows.filled("paid"))):
            yield self._payments(keys, rows.select(paid_rows), keys.run_of[paid_rows])

    def _players(self, rows: Rows, keys: DealKeys) -> Words:
        """Where a row has an id, that says who its player is."""
        if "player_id" not in rows.cells:
            return Words.of(rows.cells["player"])
        pairs = Words.of(arrays.joined([rows.cells["player_id"], rows.cells["player"]], "\0"))
        earliest = np.full(len(pairs.words), np.iinfo(np.int64).max)
        days = keys.places.days.astype(np.int64)
        midnights = np.where(days == NO_DATE, earliest[0], days * DAY)
        times = np.where(keys.times == NO_TIME, midnights, keys.times)
        np.minimum.at(earliest, pairs.codes, times[keys.run_of])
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
        raw, first_rows = RawDeals(self._file), arrays.first_rows(placed.deal)
        runs, lines = placed.run[first_rows], rows.lines[first_rows]
        np.minimum.at(lines, placed.deal, rows.lines)
        places, games = keys.places.select(runs), keys.games[runs]
        labels = arrays.take(keys.labels, runs)
        problems = raw.deal_problems
        for row in np.flatnonzero(rows.spoiled).tolist():
            assert rows.errors is not None
            problems.append(DealProblem.of(placed.deal[row], rows.lines[row], rows.errors[row]))
        problems += [*places.problems(lines), *self._check_labels(labels, lines)]
        if games.max() == UNKNOWN_GAME:
            problems += _unknown_games(keys.written_games.select(placed.run), placed, rows)
            games = games % UNKNOWN_GAME

        rules = _read_deal_cells(raw, rows, placed.deal, len(runs))
        codes, raw.settings = self._rules.settings(rules, games, lines)
        deals = {"line": lines, "game": Words(games, registry.NAMES), "rules": codes}
        deals |= {"table": keys.tables.select(runs), "deal": labels}
        if (keys.times != NO_TIME).any():
            deals["time"] = np.maximum.reduceat(keys.times[placed.run], first_rows)
        self._mark(rows, placed)

        if not placed.is_seat.all():
            rows, placed = rows.only(placed.is_seat), placed.select(placed.is_seat)
            first_rows = arrays.first_rows(placed.deal)
        seat = placed.seat
        if "seat" in rows.cells:
            problems += _seat_problems(rows, placed)
        if seat.min() <= 0:
            seat = np.where(seat > 0, seat, np.arange(1, len(seat) + 1) - first_rows[placed.deal])
        seats: dict[str, object] = {"seat": seat, "line": rows.lines}
        files = Words(rows.files, [account.file for account in self._reading.accounts])
        if rows.files.min() != rows.files.max():
            seats["file"] = files
        deals |= {"size": np.diff(first_rows, append=len(rows)), "file": files.select(first_rows)}
        raw.batch = unread_deals(
            self._reading, places.sessions, places.days, deals, Words(placed.player, names), **seats
        )
        raw.cells = rows.narrowed(*SEAT_COLUMNS, *WORKING_COLUMNS).cells
        return raw

    def _check_labels(self, labels: pa.Array, lines: Array) -> Iterator[DealProblem]:
        """Among plain numbers, `1 corrected` or `2 misdeal` may stand for a deal too many."""
        for deal in np.flatnonzero(~arrays.filled(labels)).tolist():
            yield DealProblem(deal, lines[deal], "a deal has no label", "fill in its deal column")
        if arrays.has_only_digits(labels) or not arrays.matches(labels, r"\d\D").any():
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
            for file in arrays.distinct(rows.files):
                own = counted & (rows.files == file)
                self._reading.mark(file, rows.lines[own], "deal", deals=numbers[own])


def _in_order(rows: Rows, keys: DealKeys, players: Words) -> _RowPlaces:
    """The rows that belong to a deal, deal by deal and in seat order."""
    is_seat = rows.filled("player", *SEAT_COLUMNS) | rows.spoiled
    run_of, deal_of, seats = keys.run_of, keys.deals[keys.run_of], _seat_numbers(rows)
    placed = _RowPlaces(np.arange(len(rows)), run_of, deal_of, is_seat, seats, players.codes)
    if not is_seat.all():
        has_seat = np.bincount(deal_of[is_seat], minlength=deal_of.max() + 1) > 0
        # A Vela or a wrong game with no players makes a deal all the same, which is then an error.
        is_of_a_deal = rows.filled(*DEAL_COLUMNS) | (keys.games[run_of] == UNKNOWN_GAME)
        is_seat |= is_of_a_deal & ~has_seat[deal_of] & ~rows.filled("paid")
        has_seat[deal_of[is_seat]] = True
        placed = placed._replace(deal=(np.cumsum(has_seat) - 1)[deal_of]).select(has_seat[deal_of])
    rank = placed.deal * (int(seats.max(initial=0)) + 1) + np.maximum(placed.seat, 0)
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


def _unknown_games(written: Words, placed: _RowPlaces, rows: Rows) -> Iterator[DealProblem]:
    for code, word in enumerate(written.words):
        try:
            registry.parse_game(word)
        except InvalidValue as bad:
            for row in np.flatnonzero(written.codes == code):
                yield DealProblem.of(placed.deal[row], rows.lines[row], bad)


def _seat_numbers(rows: Rows) -> Array:
    if "seat" not in rows.cells:
        return np.zeros(len(rows), np.int16)

    def number(text: str) -> int:
        digits = text.strip().removesuffix(".0").casefold().removeprefix("seat").strip()
        if digits.isascii() and digits.isdigit() and len(digits) < 6:
            return int(digits) if 0 < int(digits) <= limits.PLAYERS_IN_A_RESULT else -1
        return _SEATS.get(keyword(text), -1) if text else 0

    cells = Words.of(rows.cells["seat"])
    return cells.spread([number(word) for word in cells.words], np.int16)


def _seat_problems(rows: Rows, placed: _RowPlaces) -> Iterator[DealProblem]:
    deal, seat, lines = placed.deal, placed.seat, rows.lines
    for row in np.flatnonzero(seat < 0).tolist():
        cause = f"there is no seat {quoted(rows.cells['seat'][row].as_py())}"
        yield DealProblem(deal[row], lines[row], cause, "use 1 to 6, or N, E, S, W")
    clash = (deal[1:] == deal[:-1]) & (seat[1:] > 0) & ((seat[1:] == seat[:-1]) | (seat[:-1] == 0))
    for row in np.flatnonzero(clash).tolist():
        if seat[row]:
            fix = "check the seats and the deal's label"
            yield DealProblem(deal[row], lines[row + 1], f"two players have seat {seat[row]}", fix)
        else:
            fix = "give every seat, or none"
            yield DealProblem(deal[row], lines[row], "only some players have a seat", fix)


def _read_deal_cells(raw: RawDeals, rows: Rows, deal_of: Array, deals: int) -> dict[str, Words]:
    """Give `raw` the cells that belong to whole deals, and return the columns of rules."""
    rules = {}
    for name in rows.narrowed(*DEAL_COLUMNS, *RULE_COLUMNS).cells:
        cells = _one_for_each_deal(name, rows, deal_of, deals, raw.deal_problems)
        if name in DEAL_COLUMNS:
            raw.deal_cells[name] = cells
        else:
            rules[name] = Words.of(cells.texts)
    raw.keys_filled = tuple(name for name in rules if name != "rules" and any(rules[name].words))
    return rules


def _one_for_each_deal(
    name: str, rows: Rows, deal_of: Array, deals: int, problems: list[DealProblem]
) -> DealCells:
    """A cell that may stand on one row of a deal or on all, and must then agree."""
    filled = np.flatnonzero(rows.filled(name))
    texts, deal = rows.cells[name], deal_of
    if len(filled) < len(rows):
        texts, deal = arrays.take(texts, filled), deal[filled]
    first, differs = arrays.first_rows(deal), arrays.changes(texts)
    differs[first] = False
    for at in np.flatnonzero(differs).tolist():
        above, here = texts[at - 1].as_py(), texts[at].as_py()
        if not _same(name, above, here):
            cause = f"its rows give {name} as both {quoted(above)} and {quoted(here)}"
            problems.append(DealProblem(deal[at], rows.lines[filled[at]], cause, "make them agree"))
    if len(first) == deals:
        return DealCells(arrays.take(texts, first), rows.lines[filled[first]])
    source, lines = np.full(deals, len(texts)), np.zeros(deals, np.int32)
    source[deal[first]], lines[deal[first]] = first, rows.lines[filled[first]]
    return DealCells(arrays.take(pa.concat_arrays([texts, arrays.strings([""])]), source), lines)


def _same(name: str, one: str, other: str) -> bool:
    if key := registry.KEYS.get(name):
        with suppress(InvalidValue):
            return bool(key.parse(name, one) == key.parse(name, other))
    plain = keyword if name == "rules" else player_key
    return plain(one) == plain(other)


class _RuleColumns:
    """A rule column must be filled for all of a game's deals or for none, over the whole table."""

    def __init__(self, file: str, fill_down: bool) -> None:
        self._file, self._fill_down = file, fill_down
        self._last_filled: dict[tuple[str, str], str] = {}
        self._first_blank: dict[tuple[str, str], int] = {}
        """By column and game, the line of the first deal that leaves it blank."""

    def settings(
        self, columns: dict[str, Words], games: Array, lines: Array
    ) -> tuple[Array, list[tuple[Setting, ...]]]:
        """Each deal's combination of the columns' cells, and the settings of each combination."""
        whole = {name: self._complete(name, columns[name], games, lines) for name in columns}
        combination, examples = np.zeros(len(games), np.int64), np.zeros(1, int)
        for cells in whole.values():
            both = combination * len(cells.words) + cells.codes
            if both.min() != both.max():
                _, examples, combination = np.unique(both, return_index=True, return_inverse=True)
        return combination, [
            tuple(Setting(name, cells.at(deal)) for name, cells in whole.items() if cells.at(deal))
            for deal in examples
        ]

    def _complete(self, name: str, cells: Words, games: Array, lines: Array) -> Words:
        """The column for the deals that it bears on, and blank for the others."""
        codes, words = cells.codes.copy(), [*cells.words, ""]
        is_blank = cells.spread([not word for word in cells.words], bool)
        for game in registry.GAMES:
            own, key = np.flatnonzero(games == registry.NAMES.index(game.name)), (name, game.name)
            if name != "rules" and name not in game.keys:
                # Another game's stake stays, so that it is seen if these deals lack their own.
                is_stake = [name in STAKES and is_setting_value(name, w) for w in cells.words]
                codes[own[~cells.spread(is_stake, bool)[own]]] = len(cells.words)
                continue
            blank, carried = is_blank[own], self._last_filled.get(key, "")
            if blank.any():
                self._first_blank.setdefault(key, int(lines[own[blank][0]]))
            if not blank.all():
                self._last_filled[key] = cells.at(own[~blank][-1])
            if key in self._first_blank and key in self._last_filled:
                if not self._fill_down:
                    some = f"some deals of {game.title}"
                    cause = f"the column {name} is filled for {some} and blank for others"
                    fix = "fill it in, or pass --fill-down if a blank means the same as above"
                    raise UnreadableFile(self._file, cause, fix, self._first_blank[key])
                source = last_where(~blank)
                codes[own] = np.where(source < 0, len(words), codes[own[source]])
                words.append(carried)
        return Words(codes, words)
