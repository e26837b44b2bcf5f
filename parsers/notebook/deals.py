"""Gathers a notebook's lines into deals, and decides where a deal begins that no line names."""

from dataclasses import dataclass, field

from scorepad.cells.dates import NOTHING
from scorepad.cells.entries import read_result, unquote
from scorepad.games import registry
from scorepad.parsers.deals.ledger import LEDGER_COLUMNS, WORKING_COLUMNS
from scorepad.parsers.notebook.lines import Line
from scorepad.parsers.notebook.settings import NotebookSettings, SettingsInForce
from scorepad.schemas.errors import InvalidValue, quoted, suggest
from scorepad.schemas.names import player_key
from scorepad.schemas.problems import DealProblem

_OF_RESULTS = {"result", *LEDGER_COLUMNS, *WORKING_COLUMNS}


@dataclass(slots=True)
class Seat:
    """One player's part in a deal, still as text."""

    name: str
    line: int
    cells: dict[str, str]
    """By the column that each would stand in, in a table."""

    @property
    def has_play(self) -> bool:
        """Whether there is more to it than what the player won or lost."""
        return not self.cells.keys() <= _OF_RESULTS


@dataclass(slots=True)
class TypedDeal:
    """A deal as its lines come in."""

    label: str
    line: int
    standing: SettingsInForce
    """The settings as they stood at its first player."""
    seats: list[Seat] = field(default_factory=list)
    lines: dict[str, Line] = field(default_factory=dict)
    """The lines that belong to the whole deal, by their keys."""
    line_numbers: list[int] = field(default_factory=list)
    """Of all its lines. They are kept only for `inspect`."""
    problems: list[DealProblem] = field(default_factory=list)
    """Only the first is told."""
    is_tentative: bool = False
    """It is dropped if it stays empty."""
    game: str = registry.NO_GAME
    is_numbered: bool = False
    """A line of its own began it."""
    written_label: str = ""
    """With its quotes, if it has any."""
    posted: Line | None = None
    """Its last line, which in a chat has the sender and the time."""
    is_ledger: bool = False
    is_a_run: bool = False
    """It is only names with amounts, without `result:`."""
    title: str = ""
    """A run's label, or the note above it."""
    has_one_line: bool = False
    follows_a_blank: bool = False

    @property
    def has_play(self) -> bool:
        return any(seat.has_play for seat in self.seats)

    @property
    def seat_by_key(self) -> dict[str, Seat]:
        return {player_key(seat.name): seat for seat in self.seats}

    def spoil(self, line: int, bad: InvalidValue) -> None:
        self.problems.append(DealProblem.of(0, line, bad))

    def split_off(self, start: int, standing: SettingsInForce) -> "TypedDeal":
        """Take out all that stands from a line on, as a deal of its own."""
        rest = TypedDeal("", start, standing)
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
        filled = {name for seat in self.seats for name, text in seat.cells.items() if text}
        self.game = self.standing.game or registry.recognise_deal(frozenset({*filled, *self.lines}))
        for key, line in self.lines.items():
            try:
                if key == "result":
                    self._give_results(line)
                elif registry.COLUMNS[key].names_a_player:
                    self._mark_player(key, line.text)
                else:
                    text = self.standing.players.with_full_names(line.text)
                    self.lines[key] = Line(text, line.number)
            except InvalidValue as bad:
                self.spoil(line.number, bad)
        if not self.seats:
            empty = InvalidValue("it has no players", "add them, or take the line out")
            self.spoil(self.line, empty)
            self.seats = [Seat("", self.line, {})]

    def _give_results(self, line: Line) -> None:
        seats, players = self.seat_by_key, self.standing.players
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

    def _mark_player(self, key: str, text: str) -> None:
        seats, players = self.seat_by_key, self.standing.players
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


class DealCollector:
    """Holds the open deal, and those that have been closed since the last batch."""

    def __init__(self, settings: NotebookSettings, has_deal_lines: bool) -> None:
        """In a file with no `deal` line, a player or a key that comes again begins a deal."""
        self._settings, self.has_deal_lines = settings, has_deal_lines
        self.open: TypedDeal | None = None
        self.closed: list[TypedDeal] = []
        self.after_blank = True
        self.last_line = 0
        """The last line that was part of a deal."""
        self._is_waiting = False
        """The open deal has only been begun, so its settings may still change."""
        self._last_number: dict[tuple[str, ...], int] = {}
        self._seated: set[str] = set()
        self._gap = 0
        """The first line of the open deal after its last blank line; 0 if it has none."""
        self._standing_after_gap: SettingsInForce | None = None
        self.last_closed: TypedDeal | None = None
        self._night_players: set[str] = set()
        self.ledgers: dict[tuple[str, ...], list[dict[str, int]]] = {}
        """The nets of each finished cash game, by its place."""

    def last_of_the_night(self) -> TypedDeal | None:
        """The open deal, or else the last one, unless another place has been named since."""
        deal, now = self.open or self.last_closed, self._settings.standing()
        return deal if deal and (self._is_waiting or deal.standing.place == now.place) else None

    def may_have_played(self, name: str) -> bool:
        """Whether they are in a deal of the last night. An open deal may have anyone."""
        return bool(self.open) or player_key(name) in self._night_players

    def has_deals_at(self, place: tuple[str, ...]) -> bool:
        """Whether a deal other than a ledger has been played there."""
        is_open_there = self.open and not self._is_waiting and self.open.standing.place == place
        return place in self._last_number or bool(is_open_there)

    def awaits(self, name: str) -> bool:
        """Whether a player's hand could stand here."""
        if not self.open or (self.after_blank and not self.has_deal_lines):
            return not self.has_deal_lines
        return player_key(name) not in self.open.seat_by_key

    def begin(self, label: str, number: int) -> TypedDeal:
        self.close()
        self.open = TypedDeal(label, number, self._settings.standing())
        self._is_waiting, self.after_blank = True, False
        return self.open

    def add_whole(self, deal: TypedDeal, last_line: int, stays_open: bool) -> None:
        """Take a deal that was gathered elsewhere, and has its own settings."""
        self.close()
        self._settings.use()
        self.open, self.last_line = deal, max(self.last_line, last_line)
        if not stays_open:
            self.close()

    def add_seat(self, seat: Seat) -> TypedDeal:
        """Gives the deal that it went to."""
        key, standing = player_key(seat.name), self._settings.standing()
        if not self.has_deal_lines:
            if self.open and not self._is_waiting and self.open.standing.night != standing.night:
                self.close()
            while key in self._seated:
                self._begin_again(seat.line)
        deal = self._going_on(seat.line)
        deal.seats.append(seat)
        if not self.has_deal_lines:
            self._seated.add(key)
            self._standing_after_gap = self._standing_after_gap or standing
        return deal

    def add_line(self, key: str, head: str, line: Line) -> TypedDeal:
        """Gives the deal that it went to."""
        while self.open and key in self.open.lines:
            if self.has_deal_lines:
                fix = "keep one, or begin a new deal with a 'deal' line"
                raise InvalidValue(f"{quoted(head)} is given twice", fix)
            self._begin_again(line.number)
        deal = self._going_on(line.number)
        deal.lines[key] = line
        if key == "result" and not self._standing_after_gap:
            self._gap = 0  # A result ends the deal above it, even below a blank line.
        return deal

    def spoil(self, number: int, bad: InvalidValue) -> None:
        deal = self.open if self.has_deal_lines and self.open else self._going_on(number)
        deal.spoil(number, bad)

    def _going_on(self, number: int) -> TypedDeal:
        deal = self.open or self.begin("", number)
        self.last_line, self._is_waiting = number, False
        if not deal.seats:
            deal.standing = self._settings.use()
        if self.after_blank:
            self._gap, self._standing_after_gap, self.after_blank = number, None, False
        return deal

    def _begin_again(self, number: int) -> None:
        """The new deal begins at the last blank line of the open one, or else here."""
        assert self.open
        start = self._gap if self._gap and not self.after_blank else number
        rest = self.open.split_off(start, self._standing_after_gap or self._settings.standing())
        self.close()
        self.open, self.after_blank, self._seated = rest, False, set(rest.seat_by_key)
        self._settings.use()

    def close(self) -> None:
        deal, was_waiting = self.open, self._is_waiting
        self.open, self._is_waiting = None, False
        self._seated, self._gap, self._standing_after_gap = set(), 0, None
        if not deal or (deal.is_tentative and not (deal.seats or deal.lines or deal.problems)):
            return
        if was_waiting:
            deal.standing = self._settings.use()
        place = deal.standing.place
        count = self._last_number.get(place, 0) + 1
        deal.label = deal.label or str(count)
        is_number = deal.label.isascii() and deal.label.isdigit() and len(deal.label) < 10
        if not deal.is_ledger:
            self._last_number[place] = int(deal.label) if is_number else count
        deal.finish()
        if self.last_closed and self.last_closed.standing.place != place:
            self._night_players.clear()
        self._night_players.update(deal.seat_by_key)
        self.last_closed = deal
        self.closed.append(deal)
