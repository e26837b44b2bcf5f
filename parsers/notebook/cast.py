"""The names that a notebook has shown so far, by which a player's line is told from a remark."""

from collections.abc import Iterable

from scorepad.parsers.notebook import casual
from scorepad.parsers.notebook.deals import DealCollector, Line, Seat, TypedDeal
from scorepad.parsers.notebook.settings import NotebookSettings
from scorepad.parsers.options import Reading
from scorepad.schemas.deals import Payment
from scorepad.schemas.errors import quoted
from scorepad.schemas.names import player_key

_HOUSE_WORDS = {"rake", "house", "kitty", "tip", "tips"}


class Cast:
    """Who has been met: on a list, as a sender, with a hand or in a result."""

    def __init__(
        self,
        reading: Reading,
        file: int,
        settings: NotebookSettings,
        deals: DealCollector,
        senders: Iterable[str],
    ) -> None:
        """`senders` are those of the whole chat, and there are none outside one."""
        self._all_senders = {player_key(n) for s in senders for n in (s, s.partition(" ")[0])}
        self._deals, self._in_chat = deals, bool(self._all_senders)
        self._reading, self._file, self._settings = reading, file, settings
        self.listed: set[str] = set()
        """The names on every `players:` line so far. All else here goes by the names' keys."""
        self._hands: set[str] = set()
        self._had_cards: set[str] = set()
        self._senders: dict[str, str] = {}
        self._in_results: set[str] = set()
        self._houses: dict[str, Line] = {}
        self._doubtful: dict[str, Line] = {}
        self._sure: set[str] = set()
        self._first_in_runs: dict[str, Line] = {}

    def may_be_named(self, name: str) -> bool:
        """Whether it is known, or is the name or first name of anyone who writes in the chat."""
        return player_key(name) in self._all_senders or self.is_known(name)

    def meant_by(self, written: str, sender: str) -> str:
        """The player whom a name beside an amount means. In a chat, "me" is the sender."""
        if sender and written.casefold() in ("i", "me", "i'm", "i’m"):
            first_name = sender.partition(" ")[0]
            return first_name if player_key(first_name) in self._in_results else sender
        listed = self._settings.players.meant_by(written)
        return listed[0] if len(listed) == 1 else written

    def add_run(self, names: list[str], number: int) -> None:
        """A word before the first name, as in `Now Ann +3`, may have been taken for part of it."""
        keys = set(map(player_key, names))
        self._in_results |= keys
        if (rest := player_key(names[0].partition(" ")[2])) and rest not in keys:
            self._first_in_runs.setdefault(rest, Line(names[0], number))

    def is_known(self, name: str) -> bool:
        key = player_key(name)
        is_met = key in self._hands or key in self._senders or key in self._in_results
        return (
            is_met or name in self._reading.players or bool(self._settings.players.meant_by(name))
        )

    def is_beyond_doubt(self, name: str) -> bool:
        """A name that has only stood in doubtful lines is known, but is not."""
        key = player_key(name)
        return self.is_known(name) and (key in self._sure or key not in self._doubtful)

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

    def add_hand(self, name: str, doubt: Line | None) -> None:
        """`doubt` is the line, if it may as well have been a sentence such as "Nice foul"."""
        key = player_key(name)
        self._hands.add(key)
        if not doubt:
            self._sure.add(key)
            return
        self._doubtful.setdefault(key, doubt)
        if casual.has_cards(doubt.text):
            if key in self._had_cards and not self._in_chat:
                self._sure.add(key)
            self._had_cards.add(key)

    def bear_out(self, seats: list[Seat]) -> None:
        """A hand with no colon follows these, so that is how the deal's players are written."""
        self._sure.update(player_key(seat.name) for seat in seats if seat.name.istitle())

    def add_sender(self, name: str) -> None:
        if name:
            self._senders[player_key(name)] = name

    def add_deals(self, deals: list[TypedDeal]) -> None:
        """Finished deals have their results, and show who cannot be done without."""
        for deal in deals:
            for seat in (
                deal.seats
                if len(deal.seats) <= 2 or "result" in deal.lines or deal.is_ledger
                else ()
            ):
                key, has_result = player_key(seat.name), "result" in seat.cells
                if not seat.has_play:
                    self._in_results.add(key)
                    if key in _HOUSE_WORDS and len(deal.seats) > 2:
                        self._houses.setdefault(key, Line(seat.name, seat.line))
                elif has_result or (len(deal.seats) <= 2 and key not in self._had_cards):
                    self._sure.add(key)

    def mentions(self) -> dict[str, str]:
        """The key of each player's name, by the keys of the words that may stand for them."""
        names = [*self._senders.values(), *self.listed]
        found = {player_key(name.partition(" ")[0]): player_key(name) for name in names}
        found |= {key[:1]: key for key in map(player_key, self.listed) if key[:1] not in "ai"}
        keys = {*self._hands, *self._in_results, *map(player_key, names)}
        return found | {key: key for key in keys if key}

    def warn_of_doubts(self, paid: Iterable[Payment]) -> None:
        """A list, a result, a payment or a line that leaves no doubt bears a name out."""
        payers = (name for payment in paid for name in (payment.payer, payment.payee))
        sure = {*self._sure, *self._senders, *map(player_key, [*self.listed, *payers])}
        for key, (line, number) in self._doubtful.items():
            if key in sure:
                continue
            cause = f"{quoted(line)} was read as a player's name and hand, and may be a remark"
            fix = "if it is one, start it with #, and else put a colon after the name"
            if ":" in line:
                cause = f"{quoted(line)} was read as a player's name and hand, but names a key"
                fix = "if it is a setting, mend its value, and else put the name in quotes"
            self._reading.warn(self._file, number, cause, fix, "not-a-player")
        for rest, (name, number) in self._first_in_runs.items():
            if rest in {*self._hands, *self._in_results} and player_key(name) not in sure:
                cause = f"{quoted(name)} was read as a player, and may be a word and another's name"
                fix = "put a colon after the word, or list both names on a 'players:' line"
                self._reading.warn(self._file, number, cause, fix, "not-a-player")
        for name, number in (line for key, line in self._houses.items() if key not in sure):
            cause = f"{quoted(name)} was read as a player, and may be the house"
            fix = "write its share as 'deal_rake: 2', or list the name on a 'players:' line"
            self._reading.warn(self._file, number, cause, fix, "not-a-player")
