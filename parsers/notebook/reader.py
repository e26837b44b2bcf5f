"""The notebook: plain text, as typed at the table or into a chat."""

import re
from collections.abc import Callable, Iterable, Iterator

from scorepad.cells.entries import unquote
from scorepad.cells.merges import MERGE, is_merge
from scorepad.cells.rake import split_rake
from scorepad.games import registry
from scorepad.games.rule_sets import not_scored
from scorepad.parsers.deals import vocabulary
from scorepad.parsers.deals.later_words import is_surely_a_hand
from scorepad.parsers.deals.raw import RawDeals
from scorepad.parsers.deals.vocabulary import DEAL_KEYS, PLACE_KEYS, RESERVED, is_hand
from scorepad.parsers.notebook import casual, chat
from scorepad.parsers.notebook.batches import as_raw_deals, on_the_side
from scorepad.parsers.notebook.cast import Cast
from scorepad.parsers.notebook.deals import DealCollector, Line, Seat, TypedDeal
from scorepad.parsers.notebook.doubted_deals import DoubtedDeals
from scorepad.parsers.notebook.lines import (
    REMARKS,
    deal_label,
    deal_number,
    is_notebook_line,
    tidied,
)
from scorepad.parsers.notebook.notes import Notes, UnreadWords
from scorepad.parsers.notebook.payments import Payments
from scorepad.parsers.notebook.players import PlayerList
from scorepad.parsers.notebook.second_look import look_again
from scorepad.parsers.notebook.settings import NotebookSettings
from scorepad.parsers.options import Reading
from scorepad.schemas.errors import InvalidValue, UnreadableFile, quoted
from scorepad.schemas.names import clean, keyword

_PLAINLY_A_HAND = re.compile(
    r"[ /2-9TJQKAhdcs]{13,}|[ ?2-9TJQKAhdcs]*(?:,? (?:folded|in \d+|stack \d+))+"
)
"""Nearly every line is such a one, and needs no closer look."""
_QUOTED = re.compile('["“„«]([^"“”»]{1,100})["“”»]')
"""As a group's name is in WhatsApp's notices."""
_ROWS_TO_A_DEAL = 8
"""A batch of a notebook holds as many deals as so many rows of a table would make."""


def read_notebook(
    reading: Reading, file: int, lines: Callable[[], Iterable[str]]
) -> Iterator[RawDeals]:
    """`file` is the notebook's place among the accounts. `lines` gives it from its start."""
    in_chat = chat.is_chat(lines())
    reading.accounts[file].format = "a chat" if in_chat else "a notebook"
    said = [tidied(each.text) for each in chat.messages(lines())] if in_chat else []
    has_deal_lines = any(_label(tidied(text), in_chat) is not None for text in said or lines())
    has_stakes = any(map(casual.shows_stakes, said))
    return _Notebook(reading, file, in_chat, has_deal_lines, has_stakes).read(lines)


def _label(line: str, in_chat: bool) -> str | None:
    """In a chat, "deal me in" and "deal 3 was brutal" begin no deal."""
    label = deal_label(line) if line[:1] in "dDhH" else None
    is_talk = in_chat and label and not re.match(r"(?!\d+ was\b)\S*\d", label)
    return None if is_talk else label


def _is_a_name_for(key: str, text: str) -> bool:
    """Whether the key takes a name, and this is one though its letters are cards, as Asad's are."""
    takes_a_name = key in registry.KEYS and registry.KEYS[key].names_a_player
    return takes_a_name and unquote(text).isalpha() and not registry.HAND_WORDS.search(text)


class _Notebook:
    def __init__(
        self, reading: Reading, file: int, in_chat: bool, has_deal_lines: bool, has_stakes: bool
    ) -> None:
        self.has_stakes = has_stakes
        self.reading, self.file, self.in_chat = reading, file, in_chat
        self.settings = NotebookSettings(reading.options.game)
        self.deals = DealCollector(self.settings, has_deal_lines)
        self.notes = Notes(reading, file, in_chat)
        self.message = chat.TypedLine("")
        self.names: dict[str, str] = {}
        """Each text before a colon that has turned out to be a player's, with the name."""
        self.cast = Cast(reading, file, self.settings, self.deals, in_chat)
        self.payments = Payments(file, self.settings, self.notes)
        self.understood = False

    def read(self, lines: Callable[[], Iterable[str]]) -> Iterator[RawDeals]:
        reading, file, met = self.reading, self.file, self.reading.players
        met_before, doubted = len(met), DoubtedDeals(reading, file)
        self._named(reading.accounts[file].session, 0)
        for deals in self._gather(lines()):
            batch = as_raw_deals(reading, file, deals, self.payments.ready)
            self.payments.ready = []
            self.payments.read += batch.payments
            reading.listed_players |= {met(n) if n in met else n for n in self.cast.listed}
            doubted.add(deals, self.cast.is_known)
            yield batch

        def deals_again() -> Iterator[list[TypedDeal]]:
            aside = on_the_side(reading)
            aside.players.cut(met_before)
            again = _Notebook(aside, file, self.in_chat, self.deals.has_deal_lines, self.has_stakes)
            return again._gather(lines())

        for line, bad in self.settings.refused():
            self.notes.error(line, bad.cause, bad.fix)
        if self.in_chat:
            self.payments.doubt_the_repeated()
        if self.deals.last_line:
            self.payments.doubt_the_strangers(self.cast.listed)
        doubted.tell()
        self.cast.warn_of_doubts(self.payments.read)
        paid = self.payments.read
        look_again(reading, file, self.settings, self.notes, self.cast, paid, deals_again)
        self.notes.tell()

    def _gather(self, lines: Iterable[str]) -> Iterator[list[TypedDeal]]:
        """The deals, a batch at a time."""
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
                self.cast.add_deals(self.deals.closed)
                yield self.deals.closed
                self.deals.closed = []
        self._finish(has_text)
        yield self.deals.closed

    def _passed(self, text: str, number: int) -> UnreadWords:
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

    def _named(self, name: str, number: int) -> None:
        self.notes.titles.append(self._passed(name, number)._replace(is_name=True))

    def _unstamped(self, lines: Iterable[str]) -> Iterator[str]:
        for number, typed in enumerate(chat.messages(lines), 1):
            self.message = typed._replace(sender=self.settings.players.name_of_sender(typed.sender))
            self.cast.add_sender(self.message.sender)
            self.deals.after_blank |= typed.after_pause and not self.deals.has_deal_lines
            self.settings.set_night(typed.night)
            if typed.is_notice:
                self.notes.pass_over(self._passed("", number), "")
                for name in _QUOTED.findall(typed.text):
                    self._named(name, number)
            yield "" if typed.is_notice else typed.text

    def _finish(self, has_text: bool) -> None:
        self.deals.close()
        name = self.reading.accounts[self.file].file
        self.cast.add_deals(self.deals.closed)
        self.payments.judge_the_worded(self.cast, self.reading.players)
        if has_text and not (self.understood or self.deals.closed or self.payments.ready):
            cause = "this is neither a notebook nor a table of deals"
            fix = (
                "a notebook has lines such as 'deal 1' and 'Ann: QQ4 / 99952 / AAAKK', and a "
                "table has the columns deal and player"
            )
            raise UnreadableFile(name, cause, fix)

    def _line(self, line: str, number: int) -> None:
        if not self.deals.has_deal_lines and (label := deal_number(line)):
            self._begin(label, number, is_tentative=True)
            return
        if line[0] == "#":
            self._comment(line, number)
            return
        if "#" in line:
            line = casual.without_remark(line, self.cast.is_known)
        if (label := _label(line, self.in_chat)) is not None:
            self._labelled(line, label, number)
            return
        head, colon, text = line.partition(":")
        if self.in_chat and self._is_banter(line):
            self._pass_over(line, number)
        elif head in self.names and _PLAINLY_A_HAND.fullmatch(text):
            self._player(self.names[head], text, number)
        elif colon:
            self._with_colon(line, number)
        elif self.message.sender and self._is_only_a_hand(line := casual.without_cheer(line)):
            self._player(self.message.sender, line, number)
        else:
            self._without_colon(casual.without_cheer(line), number)

    def _is_banter(self, line: str) -> bool:
        """In a chat with no play for stakes, "in 10" says when someone will come."""
        return casual.is_banter(line) or (not self.has_stakes and casual.is_only_a_stake(line))

    def _is_only_a_hand(self, line: str) -> bool:
        """In `folded, in 3` the first word is no name."""
        if not is_hand(line):
            return False
        name, rest = casual.name_and_hand(line, self.cast.is_known) or ("", "")
        is_a_part = is_hand(f"{name},") and not casual.has_cards(rest)
        return not name or (is_a_part and not self.cast.is_known(name))

    def _begin(self, label: str, number: int, is_tentative: bool) -> None:
        self.deals.begin(label, number, is_tentative).is_numbered = True
        if is_tentative:
            # A deal's role outranks this one, if a deal follows.
            self.reading.mark(self.file, [number], "note", "no deal follows it")
        else:
            self.understood = True

    def _labelled(self, line: str, label: str, number: int) -> None:
        """A label in quotes is meant as it stands."""
        if self.in_chat and " " in label:
            self.notes.passed.append(self._passed(line, number))
        self._begin(clean(unquote(label)), number, is_tentative=self.in_chat)
        assert self.deals.open
        self.deals.open.written_label = label

    def _comment(self, line: str, number: int) -> None:
        """But `#2` may be meant as a deal's number, and `#1` as a player's name."""
        self.notes.mark(number, "note", "it is a comment")
        note = self._passed(line, number)
        (self.notes.passed if line[1:2].isdigit() else self.notes.titles).append(note)
        if (
            line[1:2].isdigit()
            and ":" in line
            and is_notebook_line(re.sub(r"#\d+ (?=\S+:)", "", line))
        ):
            cause = f"{quoted(line)} was not counted, as it is a comment"
            fix = "if it should count, take out the #, and else put a space after it"
            self.notes.doubt(number, cause, fix, "unread-line")

    def _with_colon(self, line: str, number: int) -> None:
        """The line is a key's, a player's or a note. A name may hold a colon."""
        head, _, text = line.partition(":")
        if keyword(head) == MERGE and is_merge(text):
            self.reading.note_merges(self.file, text, number)
            self.notes.mark(number, "setting", line)
            self.understood = True
            return
        key = vocabulary.key_of(head)
        if key and (key in RESERVED or not is_hand(text) or _is_a_name_for(key, text)):
            self._key(key, head, text.strip(), number)
            return
        line, text = casual.without_cheer(line), casual.without_cheer(text)
        longer, _, rest = line.rpartition(":")
        if ":" in longer and is_hand(rest) and (not is_hand(text) or "/" in rest):
            head, text = longer, rest
        name = unquote(head)
        known = name != head.strip() or self.cast.is_known(name)
        if not is_hand(text, or_empty=known or not (self.deals.after_blank or self.in_chat)):
            if not known and (bad := not_scored(head) or not_scored(f"{head} {text}")):
                self.settings.refuse(head, bad, number)
                self.notes.mark(number, "error", bad.cause)
                return
            if keyword(head) == "allow" and self._took_as_answer(text, number, known):
                return
            if keyword(head) == "players":
                self._list_players(text.strip(), number)
                return
            meant = None if known else vocabulary.misspelt_key(head)
            if not known and keyword(head) in REMARKS:
                cause = f"{quoted(head)} is no setting and was passed over"
                self.notes.pass_over(self._passed(line, number), cause)
                return
            if not (known or meant or self.in_chat) and keyword(text) in ("on", "off"):
                self.notes.mark(number, "note", "it is no setting")
                cause = f"there is no setting {quoted(head)}, so {quoted(line)} was passed over"
                fix = "'scorepad rules --keys' lists the settings, and a note starts with #"
                self.notes.doubt(number, cause, fix, "misspelt-setting")
                return
            is_a_hands_place = known and self.cast.stands_for_a_hand(name, text)
            if not meant and not is_a_hands_place and self._took_as_note(line, text, number):
                return
            if not known and self._took_as_unknown_key(head, meant, number):
                return
            if not known and not split_rake(line)[0]:
                fix = "write deal_rake for the whole deal's, or ', rake 3' after a player's hand"
                raise InvalidValue(f"{quoted(line)} does not say whose rake it is", fix)
        if not key:
            self.names[head] = name
        self._player(name, text, number)

    def _took_as_answer(self, text: str, number: int, is_a_player: bool) -> bool:
        """Take an `allow:` line. Other words may be a player's of that name, or a chat's talk."""
        try:
            self.reading.allow(text)
        except InvalidValue as bad:
            if is_a_player or (self.in_chat and " " in text.strip() and "-" not in text):
                return False
            self.notes.error(number, bad.cause, bad.fix)
        else:
            self.notes.mark(number, "setting", f"allow: {text.strip()}")
        self.understood = True
        return True

    def _list_players(self, text: str, number: int) -> None:
        if (players := PlayerList.read(text)) is None:
            cause = f"{quoted(text)} is no list of names and was passed over"
            self.notes.warn(number, cause, "write it as in 'players: Ann, Bob, Cy'")
        else:
            self.settings.set_players(players)
            self.cast.listed.update(players.by_key.values())
            self.notes.mark(number, "setting", f"players: {text}")

    def _took_as_note(self, line: str, text: str, number: int) -> bool:
        """Pass over a line that can move no money. `text` is its part that is no name."""
        if casual.is_rebuy(line):
            cause = f"{quoted(line)} was passed over, as a rebuy moves no net"
            self.notes.pass_over(self._passed(line, number), cause, "start a note with #")
            return True
        is_talk = self.in_chat or (text == line and not self._may_be_play(line))
        may_name_cards = self.in_chat or (is_talk and casual.is_a_sentence(text))
        if (casual.has_most_of_a_hand if may_name_cards else casual.has_cards)(text):
            return False
        if casual.is_nearly_a_declaration(line, self.cast.is_known, self.in_chat):
            return False
        if casual.has_amount(text if not text[:1].isdigit() else line) and not is_talk:
            return False
        self._pass_over(line, number)
        return True

    def _may_be_play(self, line: str) -> bool:
        """Whether a line with figures and no colon may be a player's part in the open deal."""
        players = filter(self.cast.is_known, casual.first_words(line))
        is_awaited = any(self.cast.stands_for_a_hand(name, line) for name in players)
        return is_awaited or casual.may_be_a_stake(line)

    def _pass_over(self, line: str, number: int) -> None:
        cause = f"{quoted(line)} is not understood and was passed over"
        self.notes.pass_over(self._passed(line, number), cause)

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
        if key and (
            casual.is_plainly_a_value(key, rest, self.cast.is_known)
            or (is_rule and " " not in rest and (not self.in_chat or casual.has_amount(rest)))
        ):
            self.settings.refuse(key, InvalidValue(cause, f"write '{key}: {rest}'"), number)
            self.notes.mark(number, "error", cause)
        elif key == "paid" and not self.in_chat:
            self.notes.error(number, cause, f"write 'paid: {rest}'")
        elif payment := casual.worded_payment(line, self.message.sender):
            self.payments.add(payment, number, self.deals.last_line, self._passed(line, number))
        elif (start := casual.misspelt_deal(line)) and not self.cast.is_known(start[0]):
            self._begin(start[1], number, is_tentative=False)
            raise InvalidValue(f"{quoted(start[0])} is unknown", "did you mean 'deal'?")
        elif not self._took_as_hand(line, number):
            self._stray(line, rest, number)

    def _took_as_hand(self, line: str, number: int) -> bool:
        if casual.is_rebuy(line) or not (way := casual.name_and_hand(line, self.cast.is_known)):
            return False
        name, hand = way
        is_new = not self.cast.is_known(name)
        is_in_a_list = self.message.goes_on and not self.deals.after_blank
        if is_new and self.in_chat and not (is_in_a_list or casual.has_most_of_a_hand(hand)):
            return False
        is_plain = self.cast.is_beyond_doubt(name) or self._is_plainly_a_players(name, hand)
        self._player(name, hand, number, None if is_plain else Line(line, number))
        if self.deals.open and not self.in_chat and is_plain:
            self.cast.bear_out(self.deals.open.seats[:-1])
        return True

    def _is_plainly_a_players(self, name: str, hand: str) -> bool:
        """Unlike "Nice foul", "Ann had" before cards, or a word before a sender's own hand."""
        if not casual.has_cards(hand) or any(map(self.cast.is_known, casual.first_words(name))):
            return False
        deal, sender = self.deals.open, self.message.sender
        is_a_scribe = (
            deal and deal.posted and deal.posted.sender == sender and self.deals.awaits(name)
        )
        return bool(
            not self.in_chat or self.message.goes_on or (is_a_scribe and not name.islower())
        )

    def _stray(self, line: str, rest: str, number: int) -> None:
        """An unknown line with no colon spoils the open deal if it may be part of it."""
        key = casual.nearly_a_key(line, self.cast.is_known)
        if self.in_chat and key not in DEAL_KEYS and not casual.has_amount(rest):
            key = key if casual.is_plainly_a_value(key, rest, self.cast.is_known) else None
        if not key and self._took_as_note(line, line, number):
            return
        if key in registry.KEYS and not self.in_chat and vocabulary.is_setting_value(key, rest):
            self.settings.unknown(line.split()[0], key, number)
            self.notes.mark(number, "error", f"there is no setting {quoted(line)}")
            return
        is_inside = not self.deals.after_blank or is_hand(rest, False) or key in DEAL_KEYS
        if not (self.deals.open and is_inside) and not self.cast.is_a_failed_hand(line):
            self._pass_over(line, number)
        elif key:
            raise InvalidValue(f"{quoted(line)} has no colon", "write it as KEY: VALUE")
        else:
            cause = f"{quoted(line)} is not a name and a whole hand"
            fix = "mend it, or start a note with #"
            if casual.has_amount(line) and not casual.has_cards(line):
                fix += "; a payment is written as 'Bob paid Ann 3'"
            raise InvalidValue(cause, fix)

    def _key(self, key: str, head: str, text: str, number: int) -> None:
        is_setting = key in RESERVED and key not in (*DEAL_KEYS, "paid", "equal_rows")
        if is_setting and not self.deals.after_blank and is_surely_a_hand(text) and text[0] != '"':
            fix = f'put a name that is also a key in quotes: "{head.strip()}"'
            raise InvalidValue(f"{quoted(head)} is a key, but is followed by a hand", fix)
        self.understood = True
        if key == "paid":
            self.payments.add(text, number, self.deals.last_line)
        elif key in DEAL_KEYS:
            self.deals.add_line(key, head, Line(text, number))
            self._note_the_message()
        else:
            self.settings.set(key, text, number)
            if key == "session":
                self._named(text, number)
            # A new place parts two deals as a blank line does.
            self.deals.after_blank |= key in PLACE_KEYS and not self.deals.has_deal_lines
            self.notes.mark(number, "setting", f"{key}: {text}")

    def _note_the_message(self) -> None:
        if self.in_chat and self.deals.open:
            self.deals.open.posted = self.message

    def _player(self, written: str, text: str, number: int, doubt: Line | None = None) -> None:
        """The seat is taken before its line is read, so that an error spoils the right deal."""
        self.understood = True
        players = self.settings.players
        meant = players.meant_by(written) if players.by_key else []
        seat = Seat(meant[0] if len(meant) == 1 else written, number, {})
        self.deals.add_seat(seat)
        self._note_the_message()
        self.cast.add_hand(seat.name, doubt)
        if players.by_key:
            players.full_name(written)
        seat.cells.update(registry.split_player_line(text.strip()))
