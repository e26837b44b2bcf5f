"""A notebook as far as it has been read, and what a line can do to it."""

import re
from typing import NamedTuple

from scorepad.games import registry
from scorepad.parsers.deals.vocabulary import DEAL_KEYS, PLACE_KEYS
from scorepad.parsers.notebook import casual, chat
from scorepad.parsers.notebook.cast import Cast
from scorepad.parsers.notebook.deals import DealCollector, Line, Seat, TypedDeal
from scorepad.parsers.notebook.notes import Notes, UnreadWords
from scorepad.parsers.notebook.payments import Payments
from scorepad.parsers.notebook.settings import NotebookSettings, SettingsInForce
from scorepad.parsers.notebook.written import Entry
from scorepad.parsers.options import Reading
from scorepad.schemas.errors import InvalidValue, quoted

_MEND_OR_MARK = "if it is a hand, mend it, and else start it with #"
_QUOTED = re.compile('["“„«]([^"“”»]{1,100})["“”»]')
"""As a group's name is in WhatsApp's notices."""


class Style(NamedTuple):
    """What must be known of the whole text before its first line can be read."""

    is_chat: bool
    has_deal_lines: bool
    has_stakes: bool
    """Some message of the chat shows play for a pot."""
    senders: frozenset[str]


class CashGame(NamedTuple):
    """The buy-ins and cash-outs of a night, until they balance or the night ends."""

    standing: SettingsInForce
    entries: list[Entry]
    lines: list[Line]


class Notebook:
    """The settings, deals, names, payments and notes of the lines so far."""

    def __init__(self, reading: Reading, file: int, style: Style) -> None:
        self.reading, self.file = reading, file
        self.in_chat, self.has_stakes = style.is_chat, style.has_stakes
        self.settings = NotebookSettings(reading.options.game)
        self.deals = DealCollector(self.settings, style.has_deal_lines)
        self.cast = Cast(reading, file, self.settings, self.deals, style.senders)
        self.notes = Notes(reading, file, self.in_chat)
        self.payments = Payments(file, self.settings, self.notes)
        self.message = chat.TypedLine("")
        """In a chat, the line that is being read, with its sender."""
        self.names: dict[str, str] = {}
        """Each text before a colon that has turned out to be a player's, with the name."""
        self.understood = False
        """Some line has shown that this is a notebook."""
        self.has_runs = False
        """Some result is written as names with amounts, or as a cash game."""
        self.run_lines: set[int] = set()
        """The lines of those results."""
        self.is_no_run_until = 0
        """The last line of a list that has turned out to be no result."""
        self.cash_game: CashGame | None = None
        self.ledgers: dict[tuple[str, ...], list[dict[str, int]]] = {}
        """The nets of each finished cash game, by its place."""

    def begin_message(self, typed: chat.TypedLine, number: int) -> None:
        """Take what a chat's stamp says of a line, and pass over one of WhatsApp's notices."""
        self.message = typed._replace(sender=self.settings.players.name_of_sender(typed.sender))
        self.cast.add_sender(self.message.sender)
        self.deals.after_blank |= typed.after_pause and not self.deals.has_deal_lines
        self.settings.set_night(typed.night)
        if typed.is_notice:
            self.pass_over("", number)
            for name in _QUOTED.findall(typed.text):
                self.add_title(name, number)

    def set_date(self, text: str, number: int) -> None:
        """Take a date that has no key. No money hangs on whether its day or its month is first."""
        bad = self.reading.dates.read([text])[1].get(0)
        self.settings.set_date_of_night(text, number, is_sure=not bad)
        self.deals.after_blank |= not self.deals.has_deal_lines
        if bad:
            self.notes.warn(number, f"{bad.cause}, so it only names the session", bad.fix, "time")
        self.notes.mark(number, "setting", f"date: {text}")

    def begin_deal(self, label: str, number: int, is_tentative: bool = False) -> TypedDeal:
        """A tentative deal is no error if nothing follows: its line may have been a remark."""
        deal = self.deals.begin(label, number, is_tentative)
        deal.is_numbered = True
        if is_tentative:
            # A deal's role outranks this one, if a deal follows.
            self.reading.mark(self.file, [number], "note", "no deal follows it")
        else:
            self.understood = True
        return deal

    def add_hand(self, written: str, hand: str, number: int, doubt: Line | None = None) -> None:
        """Seat a player. `doubt` is the line, if it may as well be no player's.

        The seat is taken before the hand is read, so that an error spoils the right deal.
        """
        self.understood = True
        players = self.settings.players
        meant = players.meant_by(written) if players.by_key else []
        seat = Seat(meant[0] if len(meant) == 1 else written, number, {})
        self.deals.add_seat(seat)
        self._note_the_message()
        self.cast.add_hand(seat.name, doubt)
        players.full_name(written)  # It refuses a name that is not on the list.
        seat.cells.update(registry.split_player_line(hand.strip()))

    def add_key(self, key: str, head: str, value: str, number: int) -> None:
        """Take a payment, a line of the open deal or a setting. `head` is the key as written."""
        self.understood = True
        if key == "paid":
            self.payments.add(value, number, self.deals.last_line)
        elif key in DEAL_KEYS:
            self.deals.add_line(key, head, Line(value, number))
            self._note_the_message()
        else:
            self.settings.set(key, value, number)
            if key == "session":
                self.add_title(value, number)
            # A new place parts two deals as a blank line does.
            self.deals.after_blank |= key in PLACE_KEYS and not self.deals.has_deal_lines
            self.notes.mark(number, "setting", f"{key}: {value}")

    def refuse_setting(self, key: str, bad: InvalidValue, number: int) -> None:
        """It spoils every deal under it, until the key is set properly."""
        self.settings.refuse(key, bad, number)
        self.notes.mark(number, "error", bad.cause)

    def add_title(self, name: str, number: int) -> None:
        """Keep the name of the file, a session or a group, as it may name the game."""
        self.notes.titles.append(self.unread(name, number)._replace(is_name=True))

    def pass_over(self, text: str, number: int, cause: str = "", fix: str = _MEND_OR_MARK) -> None:
        cause = cause or f"{quoted(text)} is not understood and was passed over"
        self.notes.pass_over(self.unread(text, number), cause, fix)

    def unread(self, text: str, number: int) -> UnreadWords:
        """Some words that are not read, with where they stand."""
        settings, deals = self.settings, self.deals
        return UnreadWords(
            text,
            number,
            settings.standing(),
            self.message.sender,
            self.message.goes_on,
            is_title=not self.message.sender and settings.is_at_a_new_place(),
            is_comment=text[:1] == "#",
            is_within_a_deal=not (self.in_chat or deals.after_blank) and deals.last_line > 0,
            is_name_then_cards=casual.is_name_then_cards(text, self.cast.is_known),
        )

    def _note_the_message(self) -> None:
        if self.in_chat and self.deals.open:
            self.deals.open.posted = self.message
