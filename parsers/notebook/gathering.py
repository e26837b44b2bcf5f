"""Gathers a notebook's lines into deals, and decides where a deal begins that no line names."""

from scorepad.parsers.notebook.deals import Line, Seat, TypedDeal
from scorepad.parsers.notebook.settings import NotebookSettings, SettingsInForce
from scorepad.schemas.errors import InvalidValue, quoted
from scorepad.schemas.names import player_key


class DealCollector:
    def __init__(self, settings: NotebookSettings, has_deal_lines: bool) -> None:
        """In a file with no `deal` line, a player or a key that comes again begins a deal."""
        self._settings, self.has_deal_lines = settings, has_deal_lines
        self.open: TypedDeal | None = None
        self.closed: list[TypedDeal] = []
        self.after_blank = True
        self._last_number: dict[tuple[str, ...], int] = {}
        self._seated: set[str] = set()
        self._gap = 0
        """The first line of the open deal after its last blank line; 0 if it has none."""
        self._standing_after_gap: SettingsInForce | None = None
        self.last_line = 0
        """The last line that was part of a deal."""

    def begin(self, label: str, number: int, is_tentative: bool = False) -> TypedDeal:
        """A tentative deal is no error if nothing follows: its line may have been a remark."""
        self.close()
        self.open, self.after_blank = TypedDeal(label, number, is_tentative=is_tentative), False
        return self.open

    def add_seat(self, seat: Seat) -> None:
        if not self.has_deal_lines:
            key = player_key(seat.name)
            if (
                self.open
                and self.open.standing
                and self._settings.is_a_later_night(self.open.standing)
            ):
                self.close()
            while key in self._seated:
                self._begin_again(seat.line)
        deal = self._going_on(seat.line)
        deal.seats.append(seat)
        if not self.has_deal_lines:
            self._seated.add(key)
            self._standing_after_gap = self._standing_after_gap or self._settings.standing()

    def awaits(self, name: str) -> bool:
        """Whether a player's hand could stand here."""
        if not self.open:
            return not self.has_deal_lines
        may_begin_a_deal = self.after_blank and not self.has_deal_lines
        seated = {player_key(seat.name) for seat in self.open.seats}
        return may_begin_a_deal or player_key(name) not in seated

    def add_line(self, key: str, head: str, line: Line) -> None:
        while self.open and key in self.open.lines:
            if self.has_deal_lines:
                fix = "keep one, or begin a new deal with a 'deal' line"
                raise InvalidValue(f"{quoted(head)} is given twice", fix)
            self._begin_again(line.number)
        self._going_on(line.number).lines[key] = line
        if key == "result" and not self._standing_after_gap:
            self._gap = 0  # A result ends the deal above it, even below a blank line.

    def spoil(self, number: int, bad: InvalidValue) -> None:
        if self.has_deal_lines and self.open:
            self.open.spoil(number, bad)
        else:
            self._going_on(number).spoil(number, bad)

    def _going_on(self, number: int) -> TypedDeal:
        deal, self.last_line = self.open or self.begin("", number), number
        if not deal.seats:
            deal.standing = self._settings.use()
        if self.after_blank:
            self._gap, self._standing_after_gap, self.after_blank = number, None, False
        return deal

    def _begin_again(self, number: int) -> None:
        """The new deal begins at the last blank line of the open one, or else here."""
        assert self.open
        start = self._gap if self._gap and not self.after_blank else number
        standing, rest = self._standing_after_gap, self.open.split_off(start)
        self.close()
        self.open, self.after_blank = rest, False
        self._seated = {player_key(seat.name) for seat in rest.seats}
        rest.standing = standing
        self._settings.use()

    def close(self) -> None:
        deal, self.open = self.open, None
        self._seated, self._gap, self._standing_after_gap = set(), 0, None
        if not deal or (deal.is_tentative and not (deal.seats or deal.lines or deal.problems)):
            return
        standing = deal.standing = deal.standing or self._settings.use()
        count = self._last_number.get(standing.place, 0) + 1
        deal.label = deal.label or str(count)
        is_number = deal.label.isascii() and deal.label.isdigit() and len(deal.label) < 10
        self._last_number[standing.place] = int(deal.label) if is_number else count
        deal.finish()
        self.closed.append(deal)
