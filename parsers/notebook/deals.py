"""A notebook's deal as its lines come in."""

from dataclasses import dataclass, field
from typing import NamedTuple

from scorepad.cells.dates import NOTHING
from scorepad.cells.entries import read_result, unquote
from scorepad.games import registry
from scorepad.parsers.notebook.chat import TypedLine
from scorepad.parsers.notebook.players import PlayerList
from scorepad.parsers.notebook.settings import SettingsInForce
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
    standing: SettingsInForce | None = None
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
    is_numbered: bool = False
    """A line of its own began it."""
    written_label: str = ""
    """With its quotes, if it has any."""
    posted: TypedLine | None = None
    """In a chat, the message with its last line."""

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
