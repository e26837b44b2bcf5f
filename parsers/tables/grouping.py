"""A table's rows gathered into deals, in seat order, with what belongs to the whole deal."""

from collections.abc import Iterator
from contextlib import suppress

import numpy as np
import pyarrow as pa

from scorepad.games import registry
from scorepad.games.registry import KEYS, parse_game
from scorepad.parsers.cells.batch import DealCells
from scorepad.parsers.deals.payments import PaidLine, add_payments
from scorepad.parsers.deals.raw import RawDeals, Setting, unread_deals
from scorepad.parsers.deals.vocabulary import DEAL_COLUMNS
from scorepad.parsers.options import Origin, Reading
from scorepad.parsers.tables.columns import RULE_COLUMNS, SEAT_COLUMNS
from scorepad.parsers.tables.deal_keys import UNKNOWN_GAME, Keys, read_keys
from scorepad.parsers.tables.rows import FAULT, Rows
from scorepad.schemas import arrays, limits
from scorepad.schemas.arrays import Array, Mask, Words
from scorepad.schemas.errors import InvalidValue, UnreadableFile, quoted
from scorepad.schemas.names import keyword, player_key
from scorepad.schemas.problems import DealProblem, Problem

_COMPASS = {
    word: number
    for number, name in enumerate(("north", "east", "south", "west"), 1)
    for word in (name, name[0])
}


class Grouper:
    """Turns the batches of one table into raw_deals. Each batch holds whole runs of rows."""

    def __init__(self, reading: Reading, origin: Origin, ignored: tuple[str, ...]) -> None:
        self.reading, self.origin, self.ignored = reading, origin, ignored
        self.seen: set[str] = set()
        """Which columns have been found filled, and which blank, in the batches so far."""

    def raw_deals(self, rows: Rows, new_run: Mask, problems: list[Problem]) -> Iterator[RawDeals]:
        keys = read_keys(self.reading, self.origin, rows, new_run, self.seen)
        run_of = np.repeat(np.arange(len(keys.starts)), np.diff(keys.starts, append=len(new_run)))
        paid_rows = np.flatnonzero(rows.filled("paid"))
        paid = [
            PaidLine(
                rows.cells["paid"][row].as_py(),
                int(rows.lines[row]),
                registry.NAMES[game % UNKNOWN_GAME],
            )
            for row, game in zip(paid_rows, keys.games[run_of[paid_rows]].tolist(), strict=True)
        ]
        paid_places = keys.places.select(run_of[paid_rows])

        # A row without a player may still hold a cell of the whole deal, such as its Vela.
        is_seat = rows.filled("player", *SEAT_COLUMNS, FAULT)
        deal_of = keys.deals.take(run_of)
        if not is_seat.all():
            has_seat = np.bincount(deal_of[is_seat], minlength=deal_of.max() + 1) > 0
            lost = rows.filled(*DEAL_COLUMNS, *RULE_COLUMNS) & ~has_seat[deal_of]
            is_seat |= lost & ~rows.filled("paid")
            has_seat[deal_of[is_seat]] = True
            kept = np.flatnonzero(has_seat[deal_of])
            rows, run_of, is_seat = rows.select(kept), run_of[kept], is_seat[kept]
            deal_of = (np.cumsum(has_seat) - 1)[deal_of[kept]]
        raw = RawDeals(self.origin, problems=problems, ignored=self.ignored)
        if len(deal_of):
            self._fill(raw, keys, rows, run_of, deal_of, is_seat)
        add_payments(self.reading, raw, paid, paid_places)
        yield raw

    def _fill(
        self, raw: RawDeals, keys: Keys, rows: Rows, run_of: Array, deal_of: Array, is_seat: Mask
    ) -> None:
        players = Words.of(rows.cells["player"])
        seat, problem = _seat_numbers(rows)
        rank = deal_of << 16 | seat
        if (rank[1:] < rank[:-1]).any():
            order = np.argsort(rank, kind="stable")
            rows, players = rows.select(order), players.select(order)
            run_of, deal_of, is_seat, seat, problem = (
                each[order] for each in (run_of, deal_of, is_seat, seat, problem)
            )
        first_rows = np.flatnonzero(np.diff(deal_of, prepend=-1))
        runs, lines = run_of[first_rows], np.minimum.reduceat(rows.lines, first_rows)
        places, games = keys.places.select(runs), keys.games[runs]
        labels = arrays.take(keys.labels, runs)

        deal_problems = raw.deal_problems
        for row in np.flatnonzero(rows.filled(FAULT)).tolist():
            cause, _, fix = rows.cells[FAULT][row].as_py().partition("; ")
            deal_problems.append(DealProblem(deal_of[row], rows.lines[row], cause, fix))
        deal_problems += places.problems(lines)
        for deal in np.flatnonzero(arrays.lengths(labels) == 0).tolist():
            deal_problems.append(
                DealProblem(deal, lines[deal], "a deal has no label", "fill in its deal column")
            )
        if games.max() == UNKNOWN_GAME:
            deal_problems += _unknown_games(keys.written_games.select(run_of), deal_of, rows.lines)
            games = games % UNKNOWN_GAME
        shared = {
            name: _shared(name, rows, deal_of, len(runs), deal_problems)
            for name in (*DEAL_COLUMNS, *RULE_COLUMNS)
            if name in rows.cells
        }
        raw.deal_cells = {name: cell for name, cell in shared.items() if name in DEAL_COLUMNS}
        rules = {
            name: Words.of(cell.texts) for name, cell in shared.items() if name in RULE_COLUMNS
        }
        raw.idle_keys = tuple(name for name in rules if name != "rules" and rows.filled(name).any())
        codes, raw.settings = self._settings(rules, games, lines)

        if not is_seat.all():
            seats = np.flatnonzero(is_seat)
            rows, players = rows.select(seats), players.select(seats)
            deal_of, seat, problem = deal_of[seats], seat[seats], problem[seats]
            first_rows = np.flatnonzero(np.diff(deal_of, prepend=-1))
        sizes = np.diff(first_rows, append=len(deal_of))
        if "seat" in rows.cells:
            deal_problems += _seat_problems(rows, deal_of, seat, problem)
        if not seat.all():
            seat = np.where(seat, seat, np.arange(len(seat)) - first_rows.repeat(sizes) + 1)
        deals = {
            "line": lines,
            "game": Words(games, registry.NAMES),
            "table": keys.tables.select(runs),
            "deal": labels,
            "size": sizes,
            "rules": codes,
        }
        raw.deals = unread_deals(
            self.reading, self.origin, places, deals, player=players, seat=seat, line=rows.lines
        )
        raw.cells = {name: rows.cells[name] for name in SEAT_COLUMNS if name in rows.cells}

    def _settings(
        self, columns: dict[str, Words], games: Array, lines: Array
    ) -> tuple[Array, list[tuple[Setting, ...]]]:
        """The distinct combinations of the rule columns, and each deal's."""
        combination = np.zeros(len(games), np.int64)
        examples = combination[:1]
        for name, cells in columns.items():
            cells = columns[name] = self._complete(name, cells, games, lines)
            both = combination * len(cells.words) + cells.codes
            if both.min() != both.max():
                _, examples, combination = np.unique(both, return_index=True, return_inverse=True)
        return combination, [
            tuple(
                Setting(name, text) for name, cells in columns.items() if (text := cells.at(deal))
            )
            for deal in examples
        ]

    def _complete(self, name: str, cells: Words, games: Array, lines: Array) -> Words:
        """A rule column for the deals that it bears on. It must be filled for all or for none."""
        codes, words = cells.codes.copy(), [*cells.words, ""]
        is_blank = cells.spread([not word for word in cells.words], bool)
        for code, game in enumerate(registry.NAMES):
            own = np.flatnonzero(games == code)
            if name != "rules" and game and name not in registry.BY_NAME[game].keys:
                codes[own] = len(cells.words)
                continue
            blank = is_blank[own]
            states = {f"{name} {game} {state}" for state in (True, False) if (blank == state).any()}
            self.seen |= states
            if game and {f"{name} {game} True", f"{name} {game} False"} <= self.seen:
                self.origin.need_whole()
                if not self.reading.options.fill_down:
                    deals = f"some deals of {registry.title(game)}"
                    cause = f"the column {name} is filled for {deals} and blank for others"
                    fix = "fill it in, or pass --fill-down if a blank means the same as above"
                    raise UnreadableFile(self.origin.file, cause, fix, int(lines[own[blank][0]]))
                codes[own] = codes[own[np.maximum.accumulate(np.arange(len(own)) * ~blank)]]
        return Words(codes, words)


def _shared(
    name: str, rows: Rows, deal_of: Array, deals: int, deal_problems: list[DealProblem]
) -> DealCells:
    """A cell that may stand on one row of a deal or on all, and must then agree."""
    filled = np.flatnonzero(rows.filled(name))
    texts, deal = arrays.take(rows.cells[name], filled), deal_of[filled]
    is_first = np.diff(deal, prepend=-1) != 0
    for at in np.flatnonzero(arrays.changes(texts) & ~is_first).tolist():
        above, here = texts[at - 1].as_py(), texts[at].as_py()
        if not _same(name, above, here):
            cause = f"its rows give {name} as both {quoted(above)} and {quoted(here)}"
            deal_problems.append(
                DealProblem(deal[at], rows.lines[filled[at]], cause, "make them agree")
            )
    source, lines = np.full(deals, len(texts)), np.zeros(deals, np.int32)
    source[deal[is_first]], lines[deal[is_first]] = (
        np.flatnonzero(is_first),
        rows.lines[filled[is_first]],
    )
    return DealCells(arrays.take(pa.concat_arrays([texts, arrays.strings([""])]), source), lines)


def _same(name: str, one: str, other: str) -> bool:
    if name in KEYS:
        with suppress(InvalidValue):
            return bool(KEYS[name].parse(name, one) == KEYS[name].parse(name, other))
    return (
        keyword(one) == keyword(other) if name == "rules" else player_key(one) == player_key(other)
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
    deal_problems = []
    for row in np.flatnonzero(unreadable).tolist():
        cause = f"there is no seat {quoted(rows.cells['seat'][row].as_py())}"
        deal_problems.append(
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
        deal_problems.append(
            DealProblem(deal_of[row], rows.lines[row + bool(seat[row])], cause, fix)
        )
    return deal_problems


def _unknown_games(written: Words, deal_of: Array, lines: Array) -> Iterator[DealProblem]:
    for code, word in enumerate(written.words):
        try:
            parse_game(word)
        except InvalidValue as bad:
            is_bad = written.codes == code
            yield from (
                DealProblem.of(deal_of[row], lines[row], bad) for row in np.flatnonzero(is_bad)
            )
