"""A notebook as far as it has been read, and what a line can do to it."""

import re
from collections import deque
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import NamedTuple

from scorepad.games import registry
from scorepad.parsers.deals.vocabulary import DEAL_KEYS, PLACE_KEYS
from scorepad.parsers.notebook import chat, lines, written
from scorepad.parsers.notebook.cast import Cast
from scorepad.parsers.notebook.deals import DealCollector, Seat, TypedDeal
from scorepad.parsers.notebook.lines import Line
from scorepad.parsers.notebook.notes import Note, Notes
from scorepad.parsers.notebook.payments import NotebookPayments
from scorepad.parsers.notebook.settings import NotebookSettings, SettingsInForce
from scorepad.parsers.options import Reading
from scorepad.schemas.errors import InvalidValue, quoted
from scorepad.schemas.names import player_key

_MEND_OR_MARK = "if it is a hand, mend it, and else start it with #"


class LinesAhead:
    """The lines that are still to be taken. It reads only as far ahead as it is asked to."""

    def __init__(self, rest: Iterable[Line]) -> None:
        self._rest, self._held = iter(rest), deque[Line]()

    def at(self, place: int) -> Line | None:
        """The line so many below the next. None past the end of the text or of a chat's message."""
        while len(self._held) <= place:
            if not (line := next(self._rest, None)):
                return None
            self._held.append(line)
        line = self._held[place]
        return line if line.message == self._held[0].message else None

    def text(self, place: int) -> str:
        """As `at`, and empty where there is no such line."""
        return line.text if (line := self.at(place)) else ""

    def skip(self, count: int) -> None:
        for _ in range(count):
            self._held.popleft()


class OpenCashGame(NamedTuple):
    """The buy-ins and cash-outs of a night, until they balance or the night ends."""

    standing: SettingsInForce
    entries: list[written.Entry]
    lines: list[Line]


class Notebook:
    """The settings, deals, names, payments and notes of the lines so far."""

    def __init__(self, reading: Reading, file: int, text: Callable[[], Iterable[str]]) -> None:
        """A few things must be known of the whole text before its first line can be read."""
        self.reading, self.file, self.in_chat = reading, file, chat.is_chat(text())
        said = list(chat.messages(text())) if self.in_chat else []
        self.has_stakes = any(lines.shows_stakes(line.text) for line in said)
        """Some message of the chat shows play for a pot."""
        labels = (lines.deal_label(n.text, self.in_chat) for n in said or lines.numbered(text()))
        self.settings = NotebookSettings(reading.options.game)
        self.deals = DealCollector(self.settings, any(label is not None for label in labels))
        self.cast = Cast(reading.players, self.settings, {n.sender for n in said})
        self.notes = Notes(reading, file, self.in_chat)
        self.payments = NotebookPayments(file, self.settings, self.deals, self.notes)
        self._text = text
        self.ahead = LinesAhead(said or lines.numbered(text()))
        self.line = Line("", 0)
        """The one that is being read."""
        self.is_no_run_until = 0
        """The last line of a list that has turned out to be no result."""
        self.cash_game: OpenCashGame | None = None
        self.may_have_cash_in_chips = False
        """A cash game is in bare numbers, and nothing says that they are money."""
        self._add_title(reading.accounts[file].session, 0)

    def next_line(self) -> Line | None:
        """Go on to the next line, and take what a chat's stamp says of it."""
        if not (line := self.ahead.at(0)):
            return None
        self.line = line
        if self.in_chat:
            self.line = line._replace(sender=self.settings.players.name_of_sender(line.sender))
            self.cast.add_sender(self.line.sender)
            self.deals.after_blank |= line.after_pause and not self.deals.has_deal_lines
            self.settings.set_night(line.night)
        if line.is_notice:
            self.pass_over("", line.number)
            for name_of_the_group in re.findall('["“„«]([^"“”»]{1,100})["“”»]', line.text):
                self._add_title(name_of_the_group, line.number)
        return line

    def entries_at(self, place: int) -> written.WrittenLine | None:
        """The entries of a line ahead, under the names that the notebook has for these players."""
        line = self.ahead.at(place)
        found = line and written.read_line(line.text, self.cast.may_be_named, line.number)
        if not found:
            return None
        entries = [each._replace(name=self.meant_by(each.name)) for each in found.entries]
        return found._replace(entries=entries)

    def has_cards_anywhere(self, name: str) -> bool:
        """Whether a name in capitals stands before a whole hand, be it further down."""
        return name.istitle() and player_key(name) in self._names_before_cards

    @cached_property
    def _names_before_cards(self) -> set[str]:
        hands = filter(lines.has_a_whole_hand, map(lines.tidied, self._text()))
        return {player_key(lines.name_and_hand(each, self.cast.is_known)[0]) for each in hands}

    def meant_by(self, name: str) -> str:
        """The player whom a name beside an amount means. In a chat, "me" is the sender."""
        if (sender := self.line.sender) and name.casefold() in ("i", "me", "i'm", "i’m"):
            first_name = sender.partition(" ")[0]
            return first_name if player_key(first_name) in self.cast.in_results else sender
        return self.settings.players.completed(name)

    def begin_deal(self, label: str, is_tentative: bool = False) -> TypedDeal:
        """A tentative deal is no error if nothing follows: its line may have been a remark."""
        deal = self.deals.begin(label, self.line.number)
        deal.is_numbered, deal.is_tentative = True, is_tentative
        if is_tentative:
            # A deal's role outranks this one, if a deal follows.
            self.reading.mark(self.file, [deal.line], "note", "no deal follows it")
        return deal

    def add_hand(self, name: str, hand: str, doubt: str = "") -> None:
        """Seat a player. `doubt` is the line, if it may as well be no player's.

        The seat is taken before the hand is read, so that an error spoils the right deal.
        """
        seat = Seat(self.settings.players.completed(name), self.line.number, {})
        self.deals.add_seat(seat).posted = self.line
        self.cast.add_hand(seat, doubt)
        self.settings.players.full_name(name)  # It refuses a name that is not on the list.
        seat.cells.update(registry.split_player_line(hand.strip()))

    def add_key(self, key: str, head: str, value: str, number: int) -> None:
        """Take a payment, a line of the open deal or a setting. `head` is the key as written."""
        if key == "paid":
            self.payments.add(value, number)
        elif key in DEAL_KEYS:
            self.deals.add_line(key, head, Line(value, number)).posted = self.line
        else:
            self.settings.set(key, value, number)
            if key == "session":
                self._add_title(value, number)
            # A new place parts two deals as a blank line does.
            self.deals.after_blank |= key in PLACE_KEYS and not self.deals.has_deal_lines
            self.notes.mark_setting(number, f"{key}: {value}")

    def set_date(self, text: str, number: int) -> None:
        """Take a date that has no key. No money hangs on whether its day or its month is first."""
        bad = self.reading.dates.read([text])[1].get(0)
        self.settings.set_date_of_night(text, number, is_sure=not bad)
        self.deals.after_blank |= not self.deals.has_deal_lines
        if bad:
            self.notes.warn(number, f"{bad.cause}, so it only names the session", bad.fix, "time")
        self.notes.mark(number, "setting", f"date: {text}")

    def refuse_setting(self, key: str, bad: InvalidValue) -> None:
        """It spoils every deal under it, until the key is set properly."""
        self.settings.refuse(key, bad, self.line.number)
        self.notes.mark(self.line.number, "error", bad.cause)

    def pass_over(self, text: str, number: int, cause: str = "", fix: str = _MEND_OR_MARK) -> None:
        cause = cause or f"{quoted(text)} is not understood and was passed over"
        self.notes.pass_over(self.note(text, number), cause, fix)

    def note(self, text: str, number: int) -> Note:
        """Some words, with where they stand."""
        settings, deals = self.settings, self.deals
        return Note(
            text,
            number,
            settings.standing(),
            self.line.sender,
            self.line.goes_on,
            is_title=not self.line.sender and settings.is_at_a_new_place(),
            is_within_a_deal=not (self.in_chat or deals.after_blank) and deals.last_line > 0,
            is_name_then_cards=lines.is_name_then_cards(text, self.cast.is_known),
        )

    def _add_title(self, name: str, number: int) -> None:
        """Keep the name of the file, a session or a group, as it may name the game."""
        self.notes.titles.append(self.note(name, number)._replace(is_name=True))
