"""How a night begins: the file is checked, and what it does not say is settled once."""

import datetime
from collections.abc import Sequence

from scorepad.games import registry
from scorepad.games.protocol import Game
from scorepad.games.recorder import Recorder, players_of
from scorepad.library.recording.cash_game import CashLedger
from scorepad.library.recording.checking import recorder_of, sample_deal
from scorepad.library.recording.night import Night
from scorepad.library.recording.notebook_file import NotebookFile
from scorepad.library.recording.notebook_text import PLANS, Draft
from scorepad.library.recording.seating import noted_seats, seated
from scorepad.schemas.rules import Rules
from scorepad.scoring.outcome import Outcome

_NIGHT_ENDS = datetime.timedelta(hours=6)
"""Until this long after midnight, a file of the day before is still tonight's."""


class Opening:
    """A night before its first entry: its game, date, rules and players, set in that order.

    Whatever the file already says need not be set. Nothing is written.
    """

    def __init__(self, file: NotebookFile) -> None:
        self._file, self.text = file, file.read()
        self.scores = file.scores()
        """Of what the file holds already."""
        plans = tuple(PLANS.findall(self.text))
        self._draft = Draft(file.name, self.text, plans).with_fitting_heading()
        ledger, last = CashLedger.of(self.text), self.scores.last_outcome()
        players = noted_seats(self._draft) or tuple(ledger.purses) or self._seat_order(last)
        self.players: Sequence[str] = tuple(players or self._draft.listed_players())
        """In seat order. At first they are those of the file's last deal, or else of its list."""

        in_force = sample_deal(self._draft)
        self.game: Game | None = registry.BY_NAME.get(in_force.game)
        """None until the file or `set_game` names it."""
        if not self.game and last and last.batch.game:
            self.set_game(last.batch.game)
        date, now = in_force.identify(0).date, datetime.datetime.now()
        is_tonight = ledger.is_open or date in (now.date(), (now - _NIGHT_ENDS).date())
        self.old_date = None if is_tonight else date
        """The file's date, unless it is tonight's. That night goes on unless another is set."""
        # An undated file with deals stays so, since a date would make a second session of it.
        if not date and not last and not ledger.is_open:
            self.set_date(now.date())

    @property
    def recorder(self) -> Recorder:
        """It names the stakes to set and the ways to take a deal down."""
        return recorder_of(self.game.name if self.game else "")

    @property
    def rules(self) -> Rules:
        return sample_deal(self._draft).rules_of(0)

    def set_game(self, name: str) -> Game:
        game = registry.parse_game(name)
        recorder_of(game)  # It refuses a game that cannot be recorded.
        self.game = registry.BY_NAME[game]
        self._draft = self._draft._replace(settings=(f"game: {game}", *self._draft.settings))
        return self.game

    def set_date(self, date: datetime.date) -> None:
        if date != sample_deal(self._draft).identify(0).date:
            self.set("date", str(date))

    def set(self, key: str, value: str) -> None:
        """The key is a stake, a house rule, or `rules` for a whole rule set."""
        draft = self._draft.with_lines(f"{key}: {value}")
        sample_deal(draft)  # The reader refuses a setting that it cannot read.
        self._draft = draft

    def seat(self, players: Sequence[str], confirmed: bool = False) -> None:
        draft = seated(self._draft, players, confirmed)
        Night(self._file, draft)  # It refuses players who cannot be dealt in.
        self._draft, self.players = draft, players

    def begin(self, way: str = "") -> Night:
        """`way` is one of the recorder's ways, and by default the first."""
        players, way = tuple(self.players), way or next(iter(self.recorder.ways), "")
        draft = self._draft.with_deal(table=players, way=way)
        return Night(self._file, seated(draft, players, confirmed=True))

    def _seat_order(self, last: Outcome | None) -> list[str]:
        """The players of the last deal, in the order that they had before any button moved."""
        players, first = players_of(last.batch) if last else [], 0
        if last and last.batch.game and recorder_of(last.batch.game).has_button:
            tonight = self.scores.names_in(last.batch.identify(0))
            first = players.index(min(players, key=tonight.index))
        return players[first:] + players[:first]
