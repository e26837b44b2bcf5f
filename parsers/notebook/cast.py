"""The names that a notebook has shown so far, by which a player's line is told from a remark."""

from collections import Counter
from collections.abc import Iterable

from scorepad.parsers.notebook.deals import Seat, TypedDeal
from scorepad.parsers.notebook.lines import has_cards
from scorepad.parsers.notebook.settings import NotebookSettings
from scorepad.parsers.notebook.written import Entry, value_of
from scorepad.schemas.deals import Payment
from scorepad.schemas.errors import quoted
from scorepad.schemas.names import Roster, player_key

_HOUSE_WORDS = {"rake", "house", "kitty", "tip", "tips"}
_Doubt = tuple[int, str, str]
"""A line's number, a cause and a fix."""


class Cast:
    """Who has been met: on a list, as a sender, with a hand or in a result."""

    def __init__(self, roster: Roster, settings: NotebookSettings, senders: set[str]) -> None:
        """`roster` has the run's players so far, and `senders` all those of a chat."""
        self._roster, self._settings = roster, settings
        self._all_senders = {player_key(n) for s in senders for n in (s, s.partition(" ")[0])}
        self.before_colons: dict[str, str] = {}
        """Each text before a colon that has turned out to be a player's, with the name."""
        self.listed: set[str] = set()
        """The names on every `players:` line so far. All else here goes by the names' keys."""
        self.in_results: set[str] = set()
        self._with_hands: set[str] = set()
        self._senders: dict[str, str] = {}
        self._doubtful: dict[str, _Doubt] = {}
        self._doubtful_with_cards: set[str] = set()
        self._sure: set[str] = set()
        self._after_a_word: dict[str, Entry] = {}
        """The first entry of a run, by what its name would be without its first word."""
        self._deals_of: Counter[str] = Counter()
        self._tables: Counter[tuple[tuple[str, ...], frozenset[str]]] = Counter()
        """How many deals each set of players has had, by the place."""
        self._first_gains: list[tuple[Seat, TypedDeal]] = []
        """Each name that is first met with a gain in a bare result."""

    def is_known(self, name: str) -> bool:
        key = player_key(name)
        is_met = key in self._with_hands or key in self._senders or key in self.in_results
        return is_met or name in self._roster or bool(self._settings.players.meant_by(name))

    def may_be_named(self, name: str) -> bool:
        """Whether it is known, or is the name or first name of anyone who writes in the chat."""
        return player_key(name) in self._all_senders or self.is_known(name)

    def is_beyond_doubt(self, name: str) -> bool:
        """A name that has only stood in doubtful lines is known, but is not."""
        key = player_key(name)
        return self.is_known(name) and (key in self._sure or key not in self._doubtful)

    def mentions(self) -> dict[str, str]:
        """The key of each player's name, by the keys of the words that may stand for them."""
        names = [*self._senders.values(), *self.listed]
        found = {player_key(name.partition(" ")[0]): player_key(name) for name in names}
        found |= {key[:1]: key for key in map(player_key, self.listed) if key[:1] not in "ai"}
        keys = {*self._with_hands, *self.in_results, *map(player_key, names)}
        return found | {key: key for key in keys if key}

    def add_sender(self, name: str) -> None:
        if name:
            self._senders[player_key(name)] = name

    def add_hand(self, seat: Seat, doubt: str) -> None:
        """`doubt` is the line, if it may as well have been a sentence such as "Nice foul"."""
        key = player_key(seat.name)
        self._with_hands.add(key)
        if not doubt:
            self._sure.add(key)
            return
        cause = f"{quoted(doubt)} was read as a player's name and hand"
        if ":" in doubt:
            fix = "if it is a setting, mend its value, and else put the name in quotes"
            self._doubtful.setdefault(key, (seat.line, f"{cause}, but names a key", fix))
        else:
            fix = "if it is one, start it with #, and else put a colon after the name"
            self._doubtful.setdefault(key, (seat.line, f"{cause}, and may be a remark", fix))
        if has_cards(doubt):
            if key in self._doubtful_with_cards and not self._all_senders:
                self._sure.add(key)
            self._doubtful_with_cards.add(key)

    def bear_out(self, seats: list[Seat]) -> None:
        """A hand with no colon follows these, so that is how the deal's players are written."""
        self._sure.update(player_key(seat.name) for seat in seats if seat.name.istitle())

    def add_run(self, run: list[Entry]) -> None:
        """A word before the first name, as in `Now Ann +3`, may have been taken for part of it."""
        keys = {player_key(entry.name) for entry in run}
        self.in_results |= keys
        if (rest := player_key(run[0].name.partition(" ")[2])) and rest not in keys:
            self._after_a_word.setdefault(rest, run[0])

    def add_deal(self, deal: TypedDeal) -> None:
        """A finished deal has its result, and shows who cannot be done without."""
        players, is_of_two = frozenset(deal.seat_by_key), len(deal.seats) <= 2
        self._deals_of.update(players)
        self._tables[deal.standing.place, players] += 1
        # `record` and `export` write only players, with both a deal's number and `result:`.
        is_jotted = deal.is_a_run or not deal.is_numbered
        for seat in deal.seats if is_of_two or "result" in deal.lines or deal.is_ledger else ():
            key = player_key(seat.name)
            is_new = self._deals_of[key] == 1
            if is_jotted and is_new and value_of(seat.cells.get("result", "")) > 0:
                self._first_gains.append((seat, deal))
            if not seat.has_play:
                self.in_results.add(key)
                if key in _HOUSE_WORDS and not is_of_two:
                    cause = f"{quoted(seat.name)} was read as a player, and may be the house"
                    fix = "write its share as 'deal_rake: 2', or list the name on a 'players:' line"
                    self._doubtful.setdefault(key, (seat.line, cause, fix))
            elif "result" in seat.cells or (is_of_two and key not in self._doubtful_with_cards):
                self._sure.add(key)

    def doubts(self, paid: Iterable[Payment]) -> list[_Doubt]:
        """Of the names that may be no player's. A list, a payment or a sure line bears one out."""
        for rest, first in self._after_a_word.items():
            if rest in self._with_hands or rest in self.in_results:
                cause = "was read as a player, and may be a word and another's name"
                fix = "put a colon after the word, or list both names on a 'players:' line"
                doubt = first.line, f"{quoted(first.name)} {cause}", fix
                self._doubtful.setdefault(player_key(first.name), doubt)
        # `Pizza +2` stands out where the others have had two or more deals that night without it.
        for seat, deal in self._first_gains:
            regulars = frozenset(key for key in deal.seat_by_key if self._deals_of[key] > 1)
            key, without_them = player_key(seat.name), self._tables[deal.standing.place, regulars]
            if key not in regulars and without_them > 1:
                cause = f"{quoted(seat.name)} gains here and is in no other deal, so may be a cost"
                fix = "write that as 'deal_rake: 2', or list all the players on a 'players:' line"
                self._doubtful.setdefault(key, (seat.line, cause, fix))
        payers = (name for payment in paid for name in (payment.payer, payment.payee))
        sure = {*self._sure, *self._senders, *map(player_key, [*self.listed, *payers])}
        return [doubt for key, doubt in self._doubtful.items() if key not in sure]
