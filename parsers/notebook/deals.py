"""A notebook's deal as its lines come in, and a batch of such deals as columns of text."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from scorepad.games import registry
from scorepad.parsers.cells.batch import DealCells
from scorepad.parsers.cells.dates import NOTHING
from scorepad.parsers.cells.entries import read_result, unquote
from scorepad.parsers.deals.payments import PaidLine, add_payments
from scorepad.parsers.deals.raw import RawDeals, read_places, unread_deals
from scorepad.parsers.deals.vocabulary import DEAL_COLUMNS
from scorepad.parsers.notebook.players import PlayerList
from scorepad.parsers.notebook.settings import Standing
from scorepad.parsers.options import Reading
from scorepad.schemas import arrays
from scorepad.schemas.arrays import Words
from scorepad.schemas.errors import InvalidValue, quoted, suggest
from scorepad.schemas.names import player_key
from scorepad.schemas.problems import DealProblem


class Line(NamedTuple):
    text: str
    number: int


@dataclass(slots=True)
class Seat:
    name: str
    line: int
    cells: dict[str, str]
    """By the column that each would stand in, in a table."""


@dataclass(slots=True)
class TypedDeal:
    label: str
    line: int
    standing: Standing | None = None
    """The settings as they stood at its first player."""
    seats: list[Seat] = field(default_factory=list)
    lines: dict[str, Line] = field(default_factory=dict)
    """The lines that belong to the whole deal, by their keys."""
    line_numbers: list[int] = field(default_factory=list)
    """Of all its lines. They are kept only for `inspect`."""
    problems: list[DealProblem] = field(default_factory=list)
    """Only the first is told."""
    is_tentative: bool = False
    game: str = registry.NO_GAME

    def spoil(self, line: int, bad: InvalidValue) -> None:
        self.problems.append(DealProblem.of(0, line, bad))

    def split_off(self, start: int) -> "TypedDeal":
        """Take out all that stands from a line on, as a deal of its own."""
        rest = TypedDeal("", start)
        rest.seats = [seat for seat in self.seats if seat.line >= start]
        rest.lines = {key: line for key, line in self.lines.items() if line.number >= start}
        rest.line_numbers = [number for number in self.line_numbers if number >= start]
        rest.problems = [problem for problem in self.problems if problem.line >= start]
        self.seats = [seat for seat in self.seats if seat.line < start]
        self.lines = {key: line for key, line in self.lines.items() if line.number < start}
        self.line_numbers = [number for number in self.line_numbers if number < start]
        self.problems = [problem for problem in self.problems if problem.line < start]
        return rest

    def finish(self) -> None:
        """Work out the game, and give each player what the deal's own lines say of them."""
        assert self.standing
        self.game = self.standing.game or self._recognise()
        players = self.standing.players
        for key, line in self.lines.items():
            try:
                if key == "result":
                    self._give_results(line, players)
                elif registry.COLUMNS[key].names_a_player:
                    self._mark_player(key, line.text, players)
                else:
                    self.lines[key] = line._replace(text=players.with_full_names(line.text))
            except InvalidValue as bad:
                self.spoil(line.number, bad)
        if not self.seats:
            self.spoil(
                self.line, InvalidValue("it has no players", "add them, or take the line out")
            )
            self.seats = [Seat("", self.line, {})]

    def _recognise(self) -> str:
        filled = {name for seat in self.seats for name, text in seat.cells.items() if text}
        return registry.recognise_deal(frozenset(filled.union(self.lines)))

    def _give_results(self, line: Line, players: PlayerList) -> None:
        seats = {player_key(seat.name): seat for seat in self.seats}
        for written, amount in read_result(line.text, seats or players.by_key):
            name = players.full_name(written)
            seat = seats.get(player_key(name))
            if not seats:
                self.seats.append(Seat(name, line.number, {"result": amount}))
            elif not seat:
                raise self._stranger(name, "has a result")
            elif "result" in seat.cells:
                raise InvalidValue(f"{seat.name} is in the result twice", "keep one amount")
            else:
                seat.cells["result"] = amount

    def _mark_player(self, key: str, text: str, players: PlayerList) -> None:
        seats = {player_key(seat.name): seat for seat in self.seats}
        if players.meant_by(unquote(text)):
            text = players.full_name(unquote(text))
        if seat := seats.get(player_key(unquote(text))) or seats.get(player_key(text.rstrip("."))):
            seat.cells[key] = "true"
        elif text.casefold() not in (*NOTHING, "nobody"):
            raise self._stranger(text, f"has the {key.replace('_', ' ')}")

    def _stranger(self, name: str, claim: str) -> InvalidValue:
        names = [seat.name for seat in self.seats]
        fix = suggest(name, names, "check the name, or give them a line")
        return InvalidValue(f"{quoted(name)} {claim} but is not in this deal", fix)


def as_raw_deals(
    reading: Reading,
    file: int,
    deals: Sequence[TypedDeal],
    paid: Sequence[tuple[PaidLine, Standing]],
) -> RawDeals:
    standings = [deal.standing for deal in deals if deal.standing]
    distinct = {id(each): each for each in [*standings, *(at for _, at in paid)]}
    index = {key: code for code, key in enumerate(distinct)}
    codes = np.array([index[id(each)] for each in standings], np.int32)
    paid_codes = np.array([index[id(at)] for _, at in paid], np.int32)
    sessions, dates, tables = (
        Words(np.arange(len(index)), [each.place[part] for each in distinct.values()])
        for part in range(3)
    )
    places = read_places(reading, file, sessions, dates)

    seats = [seat for deal in deals for seat in deal.seats]
    sizes = np.array([len(deal.seats) for deal in deals], np.int32)
    games = np.array([registry.NAMES.index(deal.game) for deal in deals], np.int32)
    batch = unread_deals(
        reading,
        places.select(codes),
        {
            "file": Words.constant(reading.accounts[file].file, len(deals)),
            "line": np.array([deal.line for deal in deals]),
            "result_line": _deal_cells(deals, "result").lines,
            "game": Words(games, registry.NAMES),
            "table": tables.select(codes).mapped(reading.sessions),
            "deal": arrays.strings([deal.label for deal in deals]),
            "size": sizes,
            "rules": codes,
        },
        player=Words.of(arrays.strings([seat.name for seat in seats])),
        seat=arrays.ranges(np.ones_like(sizes), sizes),
        line=np.array([seat.line for seat in seats]),
    )
    if reading.options.keep_roles:
        numbers = batch.deals["number"].repeat([len(deal.line_numbers) for deal in deals])
        reading.mark(file, [n for deal in deals for n in deal.line_numbers], "deal", deals=numbers)
    spoiled = [deal.problems[0]._replace(deal=n) for n, deal in enumerate(deals) if deal.problems]
    date_lines = np.array([each.date_line for each in standings])
    columns = sorted({name for seat in seats for name in seat.cells})
    written = {key for deal in deals for key in deal.lines}
    raw = RawDeals(
        file,
        batch,
        {name: arrays.strings([seat.cells.get(name, "") for seat in seats]) for name in columns},
        {key: _deal_cells(deals, key) for key in DEAL_COLUMNS if key in written},
        [each.rules for each in distinct.values()],
        spoiled + places.select(codes).problems(date_lines),
    )
    add_payments(reading, raw, [line for line, _ in paid], places.select(paid_codes))
    return raw


def _deal_cells(deals: Sequence[TypedDeal], key: str) -> DealCells:
    missing = Line("", 0)
    lines = [deal.lines.get(key, missing) for deal in deals]
    texts = arrays.strings([line.text for line in lines])
    return DealCells(texts, np.array([line.number for line in lines], int))
