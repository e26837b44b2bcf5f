"""The names that a notebook has shown so far, by which a player's line is told from a remark."""

from collections import defaultdict

from scorepad.parsers.notebook import casual
from scorepad.parsers.notebook.deals import Line
from scorepad.parsers.notebook.gathering import Gatherer
from scorepad.parsers.notebook.settings import NotebookSettings
from scorepad.parsers.options import Reading
from scorepad.schemas.errors import quoted
from scorepad.schemas.names import player_key


class Cast:
    def __init__(
        self,
        reading: Reading,
        file: int,
        settings: NotebookSettings,
        deals: Gatherer,
        in_chat: bool,
    ) -> None:
        self._deals, self._in_chat = deals, in_chat
        self._reading, self._file, self._settings = reading, file, settings
        self._hands: dict[str, int] = defaultdict(int)
        self._senders: set[str] = set()
        self._doubtful: dict[str, Line] = {}
        """These three go by the names' keys."""

    def is_known(self, name: str) -> bool:
        key = player_key(name)
        is_met = key in self._hands or key in self._senders or name in self._reading.players
        return is_met or bool(self._settings.players.meant_by(name))

    def stands_for_a_hand(self, name: str, text: str) -> bool:
        """Whether passing these words over would take a player out of a deal, as `bust` would."""
        if self._in_chat or casual.is_rebuy(text) or casual.is_coming_or_going(text):
            return False
        return all(map(self._deals.awaits, self._settings.players.meant_by(name) or [name]))

    def is_a_failed_hand(self, line: str) -> bool:
        """Whether a line with no colon, below a blank line, was meant to begin the next deal."""
        if self._deals.has_deal_lines or self._in_chat:
            return False
        if casual.is_name_then_cards(line, self.is_known):
            return True
        is_near = casual.is_nearly_a_declaration(line, self.is_known, in_chat=False)
        return is_near and any(map(self.is_known, casual.first_words(line)))

    def add_hand(self, name: str) -> None:
        self._hands[player_key(name)] += 1

    def add_sender(self, name: str) -> None:
        self._senders.add(player_key(name))

    def doubt(self, name: str, line: Line) -> None:
        """The line brought in a new name, and may have been a sentence such as "Nice fold"."""
        self._doubtful[player_key(name)] = line

    def warn_of_doubts(self) -> None:
        """A second hand bears a name out, but not a word in lower case in a chat, such as "lol"."""
        for key, (line, number) in self._doubtful.items():
            is_word = bool(self._senders) and line[0].islower()
            if key not in self._senders and (self._hands[key] == 1 or is_word):
                cause = f"{quoted(line)} was read as a player's name and hand"
                fix = "if it is not, mend it or start it with #"
                self._reading.warn(self._file, number, cause, fix)
