"""The notebook: plain text, as typed at the table or into a chat."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress

from scorepad.games import registry
from scorepad.parsers.cells.entries import read_payment, unquote
from scorepad.parsers.deals import vocabulary
from scorepad.parsers.deals.payments import PaidLine
from scorepad.parsers.deals.raw import RawDeals
from scorepad.parsers.deals.vocabulary import DEAL_KEYS, PLACE_KEYS, RESERVED, is_hand
from scorepad.parsers.notebook import casual, chat
from scorepad.parsers.notebook.deals import Line, Seat, as_raw_deals
from scorepad.parsers.notebook.gathering import Gatherer
from scorepad.parsers.notebook.lines import (
    REMARKS,
    deal_label,
    deal_number,
    is_notebook_line,
    tidied,
)
from scorepad.parsers.notebook.notes import Notes
from scorepad.parsers.notebook.players import PlayerList
from scorepad.parsers.notebook.settings import NotebookSettings, Standing
from scorepad.parsers.options import Reading
from scorepad.schemas.errors import InvalidValue, UnreadableFile, closest, quoted
from scorepad.schemas.names import clean, keyword, player_key

_PLAINLY_A_HAND = re.compile(r"[ /2-9TJQKAhdcs]{13,}|[ ?2-9TJQKAhdcs]*(?:,? (?:folded|in \d+))+")
"""Nearly every line is such a one, and needs no closer look."""
_ROWS_TO_A_DEAL = 8
"""A batch of a notebook holds as many deals as so many rows of a table would make."""


def read_notebook(
    reading: Reading, file: int, lines: Callable[[], Iterable[str]]
) -> Iterator[RawDeals]:
    """`file` is the notebook's place among the accounts. `lines` gives it from its start."""
    in_chat = chat.is_chat(lines())
    reading.accounts[file].format = "a chat" if in_chat else "a notebook"
    texts = (each.text for each in chat.messages(lines())) if in_chat else lines()
    has_deal_lines = any(_label(tidied(text), in_chat) is not None for text in texts)
    return _Notebook(reading, file, in_chat, has_deal_lines).read(lines())


def _label(line: str, in_chat: bool) -> str | None:
    """In a chat a label has a digit, so that "deal me in" begins no deal."""
    label = deal_label(line) if line[:1] in "dDhH" else None
    return None if in_chat and label and not re.match(r"\S*\d", label) else label


class _Notebook:
    def __init__(self, reading: Reading, file: int, in_chat: bool, has_deal_lines: bool) -> None:
        self.reading, self.file, self.in_chat = reading, file, in_chat
        self.settings = NotebookSettings(reading.options.game)
        self.deals = Gatherer(self.settings, has_deal_lines)
        self.notes = Notes(reading, file, in_chat)
        self.sender = ""
        self.names: dict[str, str] = {}
        """Each text before a colon that has turned out to be a player's, with the name."""
        self.players: Counter[str] = Counter()
        """How many hands each has had, by the name's key."""
        self.doubtful: dict[str, Line] = {}
        """The lines such as `Cy foul` that brought in a new name, by its key."""
        self.understood = False
        self.paid: list[tuple[PaidLine, Standing]] = []
        self.worded: list[tuple[str, PaidLine, Standing]] = []
        """Lines such as `Bob paid Ann 3`. They are judged when all the players are known."""

    def read(self, lines: Iterable[str]) -> Iterator[RawDeals]:
        enough = max(self.reading.options.batch_rows // _ROWS_TO_A_DEAL, 1)
        keep_roles, has_text = self.reading.options.keep_roles, False
        for number, raw in enumerate(self._unstamped(lines) if self.in_chat else lines, 1):
            if not (line := tidied(raw)):
                self.deals.after_blank = True
                continue
            has_text = has_text or line[0] != "#"
            try:
                self._line(line, number)
            except InvalidValue as bad:
                self.deals.spoil(number, bad)
            if keep_roles and self.deals.open and self.notes.last_marked != number:
                self.deals.open.line_numbers.append(number)
            if len(self.deals.closed) >= enough:
                yield self._raw_deals()
        self._finish(has_text)
        yield self._raw_deals()

    def _unstamped(self, lines: Iterable[str]) -> Iterator[str]:
        for number, typed in enumerate(chat.messages(lines), 1):
            self.sender = self.settings.players.name_of_sender(typed.sender)
            self.settings.set_night(typed.night)
            if typed.is_notice:
                self.notes.pass_over(number, "", "")
            yield "" if typed.is_notice else typed.text

    def _finish(self, has_text: bool) -> None:
        self.deals.close()
        name = self.reading.accounts[self.file].file
        for line, paid, standing in self.worded:
            self._take_worded_payment(line, paid, standing)
        if has_text and not (self.understood or self.deals.closed or self.paid):
            cause = "this is neither a notebook nor a table of deals"
            fix = (
                "a notebook has lines such as 'deal 1' and 'Ann: QQ4 / 99952 / AAAKK', and a "
                "table has the columns deal and player"
            )
            raise UnreadableFile(name, cause, fix)
        for key, (line, number) in self.doubtful.items():
            if self.players[key] == 1:
                cause = f"{quoted(line)} was read as a player, who has no other hand"
                self.reading.warn(self.file, number, cause, "if it is a note, start it with #")
        self.notes.tell_of_chatter()
        self.reading.problems += self.settings.unused(name)

    def _is_known(self, name: str) -> bool:
        is_met = player_key(name) in self.players or name in self.reading.players
        return is_met or bool(self.settings.players.meant_by(name))

    def _line(self, line: str, number: int) -> None:
        if not self.deals.has_deal_lines and (label := deal_number(line)):
            self._begin(label, number, is_tentative=True)
            return
        if line[0] == "#":
            self._comment(line, number)
            return
        if "#" in line:
            line = casual.without_remark(line, self._is_known)
        if (label := _label(line, self.in_chat)) is not None:
            self._begin(clean(unquote(label)), number, is_tentative=self.in_chat)
            return
        head, colon, text = line.partition(":")
        if head in self.names and _PLAINLY_A_HAND.fullmatch(text):
            self._player(self.names[head], text, number)
        elif colon:
            self._with_colon(line, number)
        elif self.sender and self._is_only_a_hand(line):
            self._player(self.sender, line, number)
        else:
            self._without_colon(line, number)

    def _is_only_a_hand(self, line: str) -> bool:
        return is_hand(line) and not casual.name_and_hand(line, self._is_known)

    def _begin(self, label: str, number: int, is_tentative: bool) -> None:
        self.deals.begin(label, number, is_tentative)
        if is_tentative:
            # A deal's role outranks this one, if a deal follows.
            self.reading.mark(self.file, [number], "note", "no deal follows it")
        else:
            self.understood = True

    def _comment(self, line: str, number: int) -> None:
        if ":" in line and is_notebook_line(line.lstrip("# ")):
            cause = f"{quoted(line)} was not counted, as it is a comment"
            self.notes.warn(number, cause, "if it should count, take out the #")
        else:
            self.notes.mark(number, "note", "it is a comment")

    def _with_colon(self, line: str, number: int) -> None:
        """The line is a key's, a player's or a note. A name may hold a colon."""
        head, _, text = line.partition(":")
        key = vocabulary.key_of(head)
        if key and (key in RESERVED or not is_hand(text)):
            self._key(key, head, text.strip(), number)
            return
        longer, _, rest = line.rpartition(":")
        if ":" in longer and is_hand(rest) and not is_hand(text):
            head, text = longer, rest
        name = unquote(head)
        known = name != head.strip() or self._is_known(name)
        if not is_hand(text, or_empty=known or not (self.deals.after_blank or self.in_chat)):
            if keyword(head) == "players":
                self._list_players(text.strip(), number)
                return
            meant = None if known else vocabulary.misspelt_key(head)
            if not known and keyword(head) in REMARKS:
                self.notes.pass_over(
                    number, line, f"{quoted(head)} is no setting and was passed over"
                )
                return
            if not meant and self._took_as_note(line, text, number):
                return
            if not known and self._took_as_unknown_key(head, meant, number):
                return
        if not key:
            self.names[head] = name
        self._player(name, text, number)

    def _list_players(self, text: str, number: int) -> None:
        if (players := PlayerList.read(text)) is None:
            cause = f"{quoted(text)} is no list of names and was passed over"
            self.notes.warn(number, cause, "write it as in 'players: Ann, Bob, Cy'")
        else:
            self.settings.set_players(players)
            self.notes.mark(number, "setting", f"players: {text}")

    def _took_as_note(self, line: str, text: str, number: int) -> bool:
        """Pass over a line that can move no money. `text` is its part that is no name."""
        if casual.is_rebuy(line):
            self.notes.warn(number, f"{quoted(line)} was passed over, as a rebuy moves no net")
            return True
        has_cards = casual.has_most_of_a_hand if self.in_chat else casual.has_cards
        if has_cards(text) or casual.is_nearly_a_declaration(line, self._is_known):
            return False
        if casual.has_amount(text if not text[:1].isdigit() else line) and not self.in_chat:
            return False
        self.notes.pass_over(number, line, f"{quoted(line)} is not understood and was passed over")
        return True

    def _took_as_unknown_key(self, head: str, meant: str | None, number: int) -> bool:
        if meant in DEAL_KEYS:
            fix = f"did you mean '{re.sub('_|(?=[1-5])', ' ', str(meant))}'?"
            raise InvalidValue(f"there is no key {quoted(head)}", fix)
        if meant == "paid":
            self.notes.error(number, f"there is no key {quoted(head)}", "did you mean 'paid'?")
        elif meant or self.deals.after_blank or not self.deals.open:
            self.settings.unknown(head, meant, number)
            self.notes.mark(number, "error", f"there is no setting {quoted(head)}")
        else:
            return False
        return True

    def _without_colon(self, line: str, number: int) -> None:
        if not re.search(r"\w", line):
            self.deals.after_blank = self.deals.after_blank or not self.in_chat
            self.notes.mark(number, "note", "it only parts the deals")
            return
        first, _, rest = re.sub(r"\s*=\s*|\s+", " ", line).partition(" ")
        key = vocabulary.key_of(first)
        cause = f"{quoted(line)} has no colon"
        is_rule = key in RESERVED and key not in (*DEAL_KEYS, *PLACE_KEYS, "paid")
        if key and (vocabulary.is_setting_value(key, rest) or (is_rule and " " not in rest)):
            self.settings.refuse(key, InvalidValue(cause, f"write '{key}: {rest}'"), number)
            self.notes.mark(number, "error", cause)
        elif key == "paid" and not self.in_chat:
            self.notes.error(number, cause, f"write 'paid: {rest}'")
        elif payment := casual.worded_payment(line, self.sender):
            self.worded.append((line, *self._payment(payment, number)))
        elif rest.lstrip("#").isdigit() and closest(first, ["deal"]) and not self._is_known(first):
            self._begin(clean(rest), number, is_tentative=False)
            raise InvalidValue(f"{quoted(first)} is unknown", "did you mean 'deal'?")
        elif not self._took_as_hand(line, number):
            self._stray(line, rest, number)

    def _took_as_hand(self, line: str, number: int) -> bool:
        if casual.is_rebuy(line) or not (way := casual.name_and_hand(line, self._is_known)):
            return False
        name, hand = way
        is_new = not self._is_known(name)
        if is_new and self.in_chat and not casual.has_most_of_a_hand(hand):
            return False
        if is_new and not casual.has_cards(hand):
            self.doubtful[player_key(name)] = Line(line, number)
        self._player(name, hand, number)
        return True

    def _stray(self, line: str, rest: str, number: int) -> None:
        """An unknown line with no colon spoils the open deal if it may be part of it."""
        key = casual.nearly_a_key(line)
        if not key and self._took_as_note(line, line, number):
            return
        is_inside = not self.deals.after_blank or is_hand(rest, False) or key in DEAL_KEYS
        if not self.deals.open or not is_inside:
            self.notes.warn(number, f"{quoted(line)} is not understood and was passed over")
        elif key:
            raise InvalidValue(f"{quoted(line)} has no colon", "write it as KEY: VALUE")
        else:
            cause = f"{quoted(line)} is not a name and a whole hand"
            raise InvalidValue(cause, "mend it, or start a note with #")

    def _key(self, key: str, head: str, text: str, number: int) -> None:
        is_setting = key not in (*DEAL_KEYS, "paid", "equal_rows")
        if is_setting and not self.deals.after_blank and is_hand(text, False) and text[0] != '"':
            fix = f'put a name that is also a key in quotes: "{head.strip()}"'
            raise InvalidValue(f"{quoted(head)} is a key, but is followed by a hand", fix)
        self.understood = True
        if key == "paid":
            self.paid.append(self._payment(text, number))
        elif key in DEAL_KEYS:
            self.deals.add_line(key, head, Line(text, number))
        else:
            self.settings.set(key, text, number)
            self.notes.mark(number, "setting", f"{key}: {text}")

    def _payment(self, text: str, number: int) -> tuple[PaidLine, Standing]:
        standing, self.notes.last_marked = self.settings.standing(), number
        paid = PaidLine(text, self.file, number, standing.game, standing.players.full_name)
        return paid, standing

    def _take_worded_payment(self, line: str, paid: PaidLine, standing: Standing) -> None:
        """Both must be players here, or look like names: "Bob paid for pizza 12" is no payment."""
        with suppress(InvalidValue):
            names = read_payment(paid.text, self.reading.players)[:2]
            if all(self._is_known(n) or (n.istitle() and n.isalpha() and n != "I") for n in names):
                self.paid.append((paid, standing))
                return
        cause = f"{quoted(line)} was not read as a payment between two players"
        self.notes.warn(paid.line, cause, "if it is one, write it as in 'paid: Bob to Cy 2'")

    def _player(self, written: str, text: str, number: int) -> None:
        """The seat is taken before its line is read, so that an error spoils the right deal."""
        self.understood = True
        players = self.settings.players
        meant = players.meant_by(written) if players.by_key else []
        seat = Seat(meant[0] if len(meant) == 1 else written, number, {})
        self.deals.add_seat(seat)
        self.players[player_key(seat.name)] += 1
        players.full_name(written)
        seat.cells.update(registry.split_player_line(text.strip()))

    def _raw_deals(self) -> RawDeals:
        raw = as_raw_deals(self.reading, self.file, self.deals.closed, self.paid)
        self.deals.closed, self.paid = [], []
        return raw
