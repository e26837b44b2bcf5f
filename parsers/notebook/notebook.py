"""A notebook as far as it has been read, and what a line can do to it."""

import re
from collections import deque
from collections.abc import Callable, Iterable, Mapping
from typing import Literal, NamedTuple

from scorepad.games import registry
from scorepad.parsers.account import Role
from scorepad.parsers.deals.payments import PaidLine
from scorepad.parsers.deals.vocabulary import DEAL_KEYS, PLACE_KEYS
from scorepad.parsers.notebook import chat, lines, written
from scorepad.parsers.notebook.cast import Cast
from scorepad.parsers.notebook.deals import DealCollector, Seat, TypedDeal
from scorepad.parsers.notebook.lines import Line
from scorepad.parsers.notebook.settings import NotebookSettings, SettingsInForce
from scorepad.parsers.options import Reading
from scorepad.schemas.deals import Payment
from scorepad.schemas.errors import InvalidValue, counted, listed_briefly, quoted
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


class Note(NamedTuple):
    """Some words with where they stood. They are judged when all has been read."""

    text: str
    number: int
    standing: SettingsInForce
    sender: str
    """Empty outside a chat."""
    goes_on: bool
    """It is a later line of a chat's message."""
    is_title: bool
    """It stands above the first deal of its night."""
    is_within_a_deal: bool
    is_name_then_cards: bool
    is_name: bool = False
    """It is the name of the file, a session or a group, which is a title too."""


ClaimKind = Literal[
    "total",  # It is only checked.
    "first total",  # It counts, as it has no result above it.
    "aside",  # Figures among deals that are written out. They do not count.
    "recorded",  # A result that yields to the cards above it.
    "unlike",  # A result that counts, and looks unlike the last.
    "rare",  # A result that counts, and would hardly equal a total by chance.
    "debt",  # It counts, and may repeat what the deals left.
    "result",  # Not read, as are those below.
    "result after words",  # As after "so far".
    "hand",
    "anyone's hand",  # It names nobody, so it may as well be a remark on another's.
]


class Claim(NamedTuple):
    """What a line says of the play. Only the deals beside it can tell whether that is in doubt."""

    kind: ClaimKind
    note: Note
    amounts: Mapping[str, int] = {}
    """In hundredths, by the keys of the players' names."""
    player: str = ""
    """The one whose hand it may be."""


class Notes:
    """What is no part of a deal. A warning waits to the end, as it may become a doubt."""

    def __init__(self, reading: Reading, file: int, in_chat: bool) -> None:
        self._reading, self._file, self._in_chat = reading, file, in_chat
        self.last_marked = 0
        """The last line that was given a role here, and so is no line of a deal."""
        self.passed: list[Note] = []
        self.claims: list[Claim] = []
        self.unsigned: list[Note] = []
        """The runs of names with amounts that show no gain or loss."""
        self.titles: list[Note] = []
        """The comments, and the names of the file and its sessions. These may name a setting."""
        self._warnings: dict[int, tuple[str, str, str]] = {}
        """The cause, the fix and the code, by the line."""
        self._chatter: list[Note] = []

    def mark(self, number: int, role: Role, detail: str) -> None:
        """Give a line the role that `inspect` shows."""
        self.last_marked = number
        self._reading.mark(self._file, [number], role, detail)

    def title_above(self, line: Line) -> str:
        """The words that were passed over just above a line, with at most a blank between."""
        note = self.passed[-1] if self.passed else None
        if not note or note.sender != line.sender or note.number != self.last_marked:
            return ""
        return note.text if line.number - note.number <= (1 if self._in_chat else 2) else ""

    def warn(self, number: int, cause: str, fix: str, code: str = "note") -> None:
        self.mark(number, "note", cause)
        self.doubt(number, cause, fix, code)

    def doubt(self, number: int, cause: str, fix: str, code: str) -> None:
        """It takes the place of the line's warning, and leaves the line its role."""
        self._warnings[number] = cause, fix, code

    def error(self, number: int, cause: str, fix: str) -> None:
        self.mark(number, "error", cause)
        self._reading.error(self._file, number, cause, fix)

    def pass_over(self, note: Note, cause: str, fix: str) -> None:
        """A line that says nothing to us. In a chat, all such lines share one warning."""
        if note.text:
            self.passed.append(note)
        if self._in_chat:
            self.mark(note.number, "note", "it is chatter")
            self._chatter.append(note)
        else:
            self.warn(note.number, cause, fix)

    def tell(self) -> None:
        for number, warning in self._warnings.items():
            self._reading.warn(self._file, number, *warning)
        if self._chatter:
            cause = f"passed over {counted(len(self._chatter), 'line')} of chatter"
            tests = lines.has_amount, lines.has_cards, registry.HAND_WORDS.search
            if numbers := [str(n.number) for n in self._chatter if any(t(n.text) for t in tests)]:
                where = "line" if len(numbers) == 1 else "lines"
                cause += f", with figures on {where} {listed_briefly(numbers, 10)}"
            self._reading.warn(self._file, None, cause, "'scorepad inspect' lists them", "note")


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
        self.ahead = LinesAhead(said or lines.numbered(text()))
        self.line = Line("", 0)
        """The one that is being read."""
        self.names: dict[str, str] = {}
        """Each text before a colon that has turned out to be a player's, with the name."""
        self.has_settings = False
        self.run_lines: set[int] = set()
        """Those of the results that are written as names with amounts, or as a cash game."""
        self.is_no_run_until = 0
        """The last line of a list that has turned out to be no result."""
        self.cash_game: OpenCashGame | None = None
        self.ledgers: dict[tuple[str, ...], list[dict[str, int]]] = {}
        """The nets of each finished cash game, by its place."""
        self.payments: list[Payment] = []
        """Those of the batches so far."""
        self.paid_lines: list[tuple[PaidLine, SettingsInForce]] = []
        """The payments that wait for the next batch."""
        self.worded_payments: list[tuple[PaidLine, Note]] = []
        """Lines such as `Bob paid Ann 3`, which wait until all the names are known."""
        self.strangers: list[tuple[Note, str]] = []
        """Each name in those that is no player's."""
        self.deal_above: dict[int, int] = {}
        """For each payment's line, the last line of a deal above it."""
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
            self.add_payment(value)
        elif key in DEAL_KEYS:
            self.deals.add_line(key, head, Line(value, number)).posted = self.line
        else:
            self.settings.set(key, value, number)
            if key == "session":
                self._add_title(value, number)
            # A new place parts two deals as a blank line does.
            self.deals.after_blank |= key in PLACE_KEYS and not self.deals.has_deal_lines
            self.mark_setting(f"{key}: {value}", number)

    def add_payment(self, text: str, in_words: Note | None = None) -> None:
        """`in_words` is its line, if that has no key."""
        standing, number = self.settings.standing(), self.line.number
        paid = PaidLine(text, self.file, number, standing.game, standing.players.full_name)
        self.notes.last_marked, self.deal_above[number] = number, self.deals.last_line
        if in_words:
            self.worded_payments.append((paid, in_words))
        else:
            self.paid_lines.append((paid, standing))

    def set_date(self, text: str, number: int) -> None:
        """Take a date that has no key. No money hangs on whether its day or its month is first."""
        bad = self.reading.dates.read([text])[1].get(0)
        self.settings.set_date_of_night(text, number, is_sure=not bad)
        self.deals.after_blank |= not self.deals.has_deal_lines
        if bad:
            self.notes.warn(number, f"{bad.cause}, so it only names the session", bad.fix, "time")
        self.notes.mark(number, "setting", f"date: {text}")

    def mark_setting(self, text: str, number: int) -> None:
        self.has_settings = True
        self.notes.mark(number, "setting", text)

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
