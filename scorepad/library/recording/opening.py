"""How a night begins: the file is checked, and what it does not say is settled once."""

import datetime
from collections.abc import Sequence

from scorepad.games import registry
from scorepad.games.protocol import Game
from scorepad.games.recorder import OpenDeal, Recorder
from scorepad.library.recording.cash_game import CashGame
from scorepad.library.recording.night import Night
from scorepad.library.recording.notebook_file import NotebookFile
from scorepad.library.recording.notebook_text import (
    HEADINGS,
    Draft,
    listed_players,
    plans_in,
    recorder_of,
    sample_text,
    sampled,
)
from scorepad.library.recording.scored_notebook import Books, books_of, errors_among
from scorepad.library.recording.seating import noted_seats, seated, with_names_settled
from scorepad.schemas.deals import Deals
from scorepad.schemas.errors import InvalidValue, UnreadableFile, listed
from scorepad.schemas.rules import Rules

_NIGHT_ENDS = datetime.timedelta(hours=6)
"""Until this long after midnight, a file of the day before is still tonight's."""


class Opening:
    """A night before its first entry: its game, date, rules and players, set in that order.

    Whatever the file already says need not be set. Nothing is written.
    """

    def __init__(self, file: NotebookFile) -> None:
        self._file = file
        text = file.read()
        self._draft = Draft(file.name, text, plans_in(text))
        self.books = file.books()
        """Of what the file holds already."""
        last = self.books.last_outcome()
        players = _seat_order(last.deals, self.books) if last else ()
        if last:
            self._draft = _with_heading(self._draft._replace(deal=OpenDeal(players)), self.books)
        self._cash_game = CashGame.of(text)
        players = noted_seats(text, self.books) or tuple(self._cash_game.purses) or players
        self._draft = self._draft._replace(deal=OpenDeal(players, table=players))
        in_force = _sample(self._draft)
        self._date = in_force.identify(0).date
        self.game: Game | None = registry.BY_NAME.get(in_force.game)
        """None until the file or `set_game` names it."""
        if not self.game and last and last.deals.game:
            self.set_game(last.deals.game)
        # An undated file with deals stays so, since a date would make a second session of it.
        if not self._date and not last and not self._cash_game.is_open:
            self.set_date(datetime.date.today())

    def set_game(self, name: str) -> Game:
        if not (game := registry.parse_game(name)):
            raise InvalidValue("a game is needed", f"use {listed(list(registry.BY_NAME), 'or')}")
        self.game = registry.BY_NAME[game]
        self._draft = self._draft._replace(settings=(f"game: {game}", *self._draft.settings))
        return self.game

    @property
    def recorder(self) -> Recorder:
        """It names the stakes to set and the ways to take a deal down."""
        if not self.game:
            raise InvalidValue("a game is needed", "set it first")
        return recorder_of(self.game.name)

    @property
    def old_date(self) -> datetime.date | None:
        """The file's date, unless it is tonight's. That night goes on unless another is set."""
        if self._cash_game.is_open:
            return None
        now = datetime.datetime.now()
        return None if self._date in (now.date(), (now - _NIGHT_ENDS).date()) else self._date

    def set_date(self, date: datetime.date) -> None:
        if date != self._date:
            self._add(f"date: {date}")
            self._date = date

    @property
    def rules(self) -> Rules:
        return _sample(self._draft).rules_of(0)

    def set_rule(self, key: str, text: str) -> None:
        """The key is a stake, a house rule, or `rules` for a whole rule set."""
        self._add(f"{key}: {text}")

    @property
    def players(self) -> Sequence[str]:
        """In seat order. At first they are those of the file's last deal, or else of its list."""
        return self._draft.deal.players or listed_players(self._draft)

    def seat(self, players: Sequence[str], confirmed: bool = False) -> None:
        draft = with_names_settled(self._draft, seated(self._draft, players), self.books, confirmed)
        Night(self._file, draft, self.books)  # It refuses players who cannot be dealt in.
        self._draft = draft

    def begin(self, way: str = "") -> Night:
        """`way` is one of the recorder's ways, and by default the first."""
        deal = seated(self._draft, self.players).deal
        deal = deal._replace(way=way or next(iter(self.recorder.ways), ""))
        return Night(self._file, self._draft._replace(deal=deal), self.books)

    def _add(self, line: str) -> None:
        draft = self._draft.with_lines(line)
        _sample(draft)  # The reader refuses a setting that it cannot read.
        self._draft = draft


def _seat_order(last: Deals, books: Books) -> tuple[str, ...]:
    """The players of the last deal, in the order that they had before any button moved."""
    players = tuple(last.player(seat) for seat in last.seats_of(0))
    recorder = registry.BY_NAME[last.game].recorder() if last.game else None
    if not recorder or not recorder.has_button:
        return players
    tonight = books.names_in(last.identify(0))
    first = players.index(min(players, key=tonight.index))
    return players[first:] + players[:first]


def _sample(draft: Draft) -> Deals:
    """A sample of the next deal, even before the players are known."""
    return sampled(seated(draft, draft.deal.players or ("North", "South")))[0]


def _with_heading(draft: Draft, books: Books) -> Draft:
    """The way to begin a deal that leaves the file's own deals as they are."""
    for heading in HEADINGS:
        after = books_of(draft.file, sample_text(draft._replace(heading=heading), "0"))
        is_one_more = after.deal_count == books.deal_count + 1
        if is_one_more and after.nets() == books.nets() and not errors_among(after.problems):
            return draft._replace(heading=heading)
    cause = "a deal cannot be added without changing how the others are read"
    raise UnreadableFile(draft.file, cause, "record into a new file")
