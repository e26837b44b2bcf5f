"""A night that several phones enter at once.

Each hand is checked alone and kept sealed, and the deal goes to the `Night` when the last is in.

A change comes with the `stamp` that its screen was given, which stands for what that screen showed.
If the night no longer has that stamp, the change is refused as `OutOfDate`.
"""

import datetime
import hashlib
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import combinations
from typing import NamedTuple

from scorepad.analysis.settle import Transfer
from scorepad.games import registry
from scorepad.games.recorder import Answer, Form, Hand, seat_of
from scorepad.games.rule_sets import built_in
from scorepad.library.recording import corrections
from scorepad.library.recording.cash_game import CashGame, FileWithCashGame, Purse
from scorepad.library.recording.errors import (
    NeedsConfirming,
    OutOfDate,
    Unfinished,
    Unscorable,
)
from scorepad.library.recording.night import Night
from scorepad.library.recording.notebook_text import written
from scorepad.library.recording.opening import Opening
from scorepad.library.recording.seating import read_names
from scorepad.library.recording.tapped_entries import (
    SHARED,
    cents,
    entries_of,
    forms_of,
    result_entry,
)
from scorepad.schemas.cards import SUIT_SYMBOLS, SUITLESS, UNSEEN, card_text
from scorepad.schemas.errors import InvalidValue, ScorepadError, listed, quoted
from scorepad.schemas.money import amount_text, to_decimal
from scorepad.schemas.names import clean
from scorepad.scoring.outcome import Outcome

WAYS = {"cards": "Cards", "results": "Results", "cash": "Buy-ins"}
"""What a table may enter."""
_WAY_NOTE = "# entered on phones: "


class Terms(NamedTuple):
    """What a table agrees on. Whatever is empty stays as it is."""

    game: str = ""
    rule_set: str = ""
    keys: Mapping[str, str] = {}
    way: str = ""


class Seats(NamedTuple):
    """Who is at the table, in seat order, and the parts that they have in the open deal."""

    table: Sequence[str]
    sitting_out: Sequence[str] = ()
    button: str = ""
    banker: str = ""


class SealedHand(NamedTuple):
    """A hand that is in. Its `number` tells it from one that it replaced."""

    entries: Sequence[Answer]
    hand: Hand
    number: int


class Hitch(NamedTuple):
    """Why a deal is not saved though all its hands are in."""

    cause: str
    players: Sequence[str] = ()
    """Those to whom it goes back."""
    cards: Sequence[int] = ()
    """Those that are held twice."""
    is_doubt: bool = False
    """It may be confirmed as it stands."""


class SharedNight:
    """Until the night has begun it has only its `opening`.

    A method that changes it gives a sentence for the phone that asked. If it raises
    `InvalidValue`, nothing has changed.
    """

    def __init__(self, file: FileWithCashGame) -> None:
        self.file = file
        self.opening = Opening(file)
        self._opened_with = file.read()
        self._night: Night | None = None
        self.hitch: Hitch | None = None
        self.trouble = ""
        """What is wrong with the file after an edit by hand. Nothing is taken meanwhile."""
        self.news = ""
        """The latest change to what was saved, of which every phone is told."""
        self.changes = 0
        """It grows whenever the screens should be drawn again."""
        self._sealed: dict[str, SealedHand] = {}
        self._redeals = 0
        opening = self.opening
        if opening.game and len(opening.players) > 1 and not opening.old_date:
            self._night = opening.begin()

    @property
    def way(self) -> str:
        """One of `WAYS`. A note in the file keeps it."""
        return _way_in(self._night.text if self._night else self._opened_with)

    @property
    def cash_game(self) -> CashGame:
        return CashGame.of(self.night.text)

    def purses(self) -> dict[str, Purse]:
        """Those of everyone at the table, and of all who bought in and have left."""
        return dict.fromkeys(self.night.deal.table, Purse()) | dict(self.cash_game.purses)

    @property
    def has_begun(self) -> bool:
        return self._night is not None

    @property
    def night(self) -> Night:
        if not self._night:
            raise OutOfDate
        return self._night

    @property
    def seats(self) -> Seats:
        deal = self.night.deal
        return Seats(deal.table, deal.sitting_out, deal.button, self.night.banker)

    @property
    def has_hands(self) -> bool:
        return bool(self._sealed)

    def is_in(self, player: str) -> bool:
        return player in self._sealed

    def open_to_all(self, player: str) -> Mapping[str, str]:
        """The amounts of a sealed hand that the whole table saw, such as a stake."""
        sealed, form = self._sealed.get(player), self.forms()[player]
        return {word: sealed.hand.amounts[word] for word in form.needed} if sealed else {}

    def forms(self) -> dict[str, Form]:
        """The open deal's, by their players. They hold nothing that any phone has entered."""
        carried = self.night.deal.carried
        return {
            player: form._replace(filled=Hand(words=[carried[player]] if player in carried else []))
            for player, form in forms_of(self.night.as_read).items()
        }

    def saved_deal(self, line: int) -> Outcome:
        if not (outcome := self.night.books.outcome_at(line)):
            raise OutOfDate
        return outcome

    def deal_stamp(self) -> str:
        """It lasts as long as the open deal, even if the program is started again."""
        night = self.night
        is_cash = self.way == "cash"
        again = night.text.count(f"{corrections.TAKEN_BACK}deal {night.label}")
        return _stamp(night.sample.identify(0)[:4], night.label, again, self._redeals, is_cash)

    def hand_stamp(self, player: str) -> str:
        sealed = self._sealed.get(player)
        return _stamp(self.deal_stamp(), player, sealed and sealed.number)

    def hands_stamp(self) -> str:
        return _stamp(self.deal_stamp(), [each.number for each in self._sealed.values()])

    def result_stamp(self) -> str:
        """What an amount means depends on the rules."""
        return _stamp(self.deal_stamp(), self.night.rules)

    def table_stamp(self) -> str:
        return _stamp(self.seats, self.night.game, self.night.rules, self.way)

    def saved_stamp(self, line: int) -> str:
        """For the saved deal or payment that begins on a line."""
        lines = corrections.lines_of(self.night.text)
        return _stamp(
            line, [lines[at] for at in corrections.own_lines(lines, self.night.books, line)]
        )

    def follow_the_file(self) -> None:
        """Take up an edit by hand, if there was one."""
        before = self.trouble
        try:
            if self._night:
                deal = self.deal_stamp()
                if self._night.follow_the_file():
                    self.news = f"{self.file.name} was edited by hand, and was read again."
                    self._changed(deal)
            elif (text := self.file.read()) != self._opened_with:
                self.opening, self._opened_with = Opening(self.file), text
                self.changes += 1
            self.trouble = ""
        except (ScorepadError, OSError) as error:
            self.trouble = error.cause if isinstance(error, InvalidValue) else str(error)
        self.changes += self.trouble != before

    def begin(
        self, terms: Terms, names: Sequence[str], date: datetime.date | None, confirmed: bool
    ) -> str:
        """`date` is for a file of an earlier day, which else goes on as that night."""
        if self._night:
            raise OutOfDate
        opening = Opening(self.file)
        if date:
            opening.set_date(date)
        if not opening.game:
            opening.set_game(terms.game)
        opening.seat(self._names(names, [*opening.books.names(), *opening.players]), confirmed)
        night = opening.begin()
        _agree(night, terms)
        self._night = night
        self.changes += 1
        return "The night has begun."

    def agree(self, stamp: str, terms: Terms) -> str:
        """Go on with another game, rules or stakes."""
        with self._changing(stamp, self.table_stamp):
            game = self.night.game
            _agree(self.night, terms)
            self.news = said = "The rules or stakes were changed."
            if self.night.game == game:
                self._finish()
        return said

    def seat(self, stamp: str, seats: Seats, confirmed: bool) -> str:
        """The parts that are given as they were go on by turns."""
        night, before = self.night, self.seats
        with self._changing(stamp, self.table_stamp), night.all_or_nothing():
            table = self._names(seats.table, [*night.books.names(), *self.purses()])
            banker = seats.banker if seats.banker in table else ""
            setting = written(banker) if banker else "none"
            night.seat(table, confirmed, setting if banker != before.banker else None)
            if set(seats.sitting_out) != set(before.sitting_out):
                night.sit_out([name for name in seats.sitting_out if name in table])
            if seats.button != before.button and seats.button in night.deal.players:
                night.give_button(seats.button)
            night.save_plans()
            self._finish()
        return "The seats are saved."

    def hand_in(self, stamp: str, player: str, hand: Hand, confirmed: bool) -> str:
        """Seal one player's hand, or the shared cards, and save the deal if that was the last."""
        with self._changing(stamp, lambda: self.hand_stamp(player)):
            night = self.night
            if player not in self.forms():
                raise OutOfDate
            entries = entries_of(night.as_read, player, hand)
            if player:
                read = night.check_alone(entries)
                if not confirmed and night.recorder.fouls(read, seat_of(read, player)):
                    raise NeedsConfirming(f"{player}'s hand fouls", right_if="it was set so")
            self._sealed[player] = SealedHand(entries, hand, self.changes)
            return self._finish() or f"{_whose(player)} is in."

    def finish(self, stamp: str, confirmed: bool) -> str:
        """Try again to save a deal that has a `hitch`. `confirmed` answers its doubts."""
        with self._changing(stamp, self.hands_stamp):
            return self._finish(confirmed) or "The deal is not saved yet."

    def redeal(self, stamp: str) -> str:
        """Throw in the hands of the open deal."""
        with self._changing(stamp, self.hands_stamp):
            self._redeals += 1
            self.news = f"The hands of deal {self.night.label} were thrown in."
        return self.news

    def add_result(self, stamp: str, results: Mapping[str, str], confirmed: bool) -> str:
        """Save the open deal with no cards."""
        with self._changing(stamp, self.result_stamp):
            night, label = self.night, self.night.label
            if set(results) != set(night.deal.players):
                raise OutOfDate
            night.add_deal([result_entry(night.deal.from_the_button, results)], confirmed)
            self._redeals, self.news = 0, ""
        return f"Deal {label} is saved."

    def correct(
        self,
        stamp: str,
        line: int,
        hands: Mapping[str, Hand],
        results: Mapping[str, str],
        confirmed: bool,
    ) -> str:
        """Give a saved deal's hands again, or its results if it has no cards."""
        with self._changing(stamp, lambda: self.saved_stamp(line)):
            outcome, before = self.saved_deal(line), self.night.text
            deal = outcome.deals
            if outcome.result_only:
                entries = [result_entry([deal.player(seat) for seat in deal.seats_of(0)], results)]
            else:
                entries = [
                    entry
                    for player, form in forms_of(deal).items()
                    if player in hands and not _is_same(hands[player], form.filled)
                    for entry in entries_of(deal, player, hands[player])
                ]
            self.night.correct(line, entries, confirmed)
            if self.night.text == before:
                return "Nothing was changed."
            self.news = f"Deal {deal.identify(0).deal} was corrected."
        return self.news

    def take_back(self, stamp: str, line: int, confirmed: bool) -> str:
        """Take back a saved deal or payment."""
        with self._changing(stamp, lambda: self.saved_stamp(line)):
            books = self.night.books
            what = [f"Deal {result.id.deal}" for result in books.results([line])]
            what += [f"{paid.payer}'s payment" for paid in books.payments if paid.line == line]
            self.night.take_back(line, confirmed)
            self.news = f"{what[0]} was taken back."
        return self.news

    def purse_stamp(self, player: str) -> str:
        return _stamp(
            self.night.sample.identify(0)[:2], self.way, player, self.purses().get(player)
        )

    def set_purse(
        self, stamp: str, player: str, buy_ins: Sequence[str], cash_out: str, confirmed: bool
    ) -> str:
        """Save all of a player's buy-ins, and their cash-out unless that is empty."""
        with self._changing(stamp, lambda: self.purse_stamp(player)):
            purse = Purse(tuple(map(cents, buy_ins)), cents(cash_out) if cash_out else None)
            if cash_out and not buy_ins:
                raise InvalidValue(f"{player} has not bought in", "give the buy-in too")
            purses = dict(self.cash_game.purses) | {player: purse}
            game = CashGame({name: each for name, each in purses.items() if each.buy_ins})
            self.night.save_cash_game(game, confirmed)
            out = "" if purse.cash_out is None else f", and out with {to_decimal(purse.cash_out)}"
            self.news = f"{player} is in for {to_decimal(sum(purse.buy_ins))}{out}."
        return self.news

    def payment_stamp(self, payment: Transfer) -> str:
        """A debt that is paid and then run up again is another one."""
        paid = [each for each in self.night.books.payments if each.payer == payment.payer]
        return _stamp(payment, len(paid))

    def pay(self, stamp: str, confirmed: bool) -> str:
        """Save the one of the payments due that has this stamp."""
        with self._changing():
            for due in [] if self.cash_game.is_open else self.night.books.payments_due():
                if self.payment_stamp(due) == stamp:
                    parties = f"{written(due.payer)} to {written(due.payee)}"
                    self.night.pay(f"paid: {parties} {amount_text(due.amount)}", confirmed)
                    self.news = f"{due.payer} paid {due.payee} {to_decimal(due.amount)}."
                    return self.news
            raise OutOfDate

    @contextmanager
    def _changing(self, stamp: str = "", present: Callable[[], str] = str) -> Iterator[None]:
        """Around each change. `present` gives the stamp that its screen would have now."""
        self.follow_the_file()
        if self.trouble:
            raise InvalidValue(self.trouble, "mend the file first")
        if stamp != present():
            raise OutOfDate
        deal = self.deal_stamp()
        yield
        self._changed(deal)

    def _changed(self, deal_before: str) -> None:
        self.changes += 1
        if self.deal_stamp() != deal_before:
            self._sealed, self.hitch = {}, None

    def _finish(self, confirmed: bool = False) -> str:
        """Save the deal if all its hands are in, and then say so. Else there may be a hitch."""
        night, self.hitch = self.night, None
        for player in self._sealed.keys() - self.forms().keys():
            del self._sealed[player]
        if not all(map(self.is_in, night.deal.players)):
            return ""
        label, self.hitch = night.label, self._clash()
        if self.hitch:
            return ""
        try:
            entries = [entry for sealed in self._sealed.values() for entry in sealed.entries]
            night.add_deal(entries, confirmed)
        except Unfinished as lack:
            player = lack.question.player or SHARED
            cause = f"{player} must show five cards, muck, or be marked as the winner"
            self.hitch = Hitch(
                cause if player else f"the {lack.question.prompt} is needed", [player]
            )
        except NeedsConfirming as doubt:
            self.hitch = Hitch(doubt.cause, is_doubt=True)
        except Unscorable as fault:
            self.hitch = Hitch(fault.cause, [fault.player] if fault.player else [])
        except InvalidValue as bad:
            self.hitch = Hitch(bad.cause)
        else:
            self._redeals, self.news = 0, ""
            return f"Deal {label} is saved."
        return ""

    def _clash(self) -> Hitch | None:
        """The scorer would refuse the first card that is held twice. This finds them all."""
        causes, players, cards = [], list[str](), list[int]()
        for (one, mine), (other, theirs) in combinations(self._sealed.items(), 2):
            twice = [card for card in mine.hand.cards if card in theirs.hand.cards]
            if twice := [card for card in twice if card < SUITLESS]:
                names = listed(card_text(card, SUIT_SYMBOLS).replace("T", "10") for card in twice)
                causes.append(f"{one or 'the table'} and {other or 'the table'} both hold {names}")
                players, cards = [*players, one, other], [*cards, *twice]
        return Hitch("; ".join(causes), players, cards) if causes else None

    def _names(self, typed: Sequence[str], known: Sequence[str]) -> tuple[str, ...]:
        return read_names(", ".join(written(clean(name)) for name in typed), known)


def _way_in(text: str) -> str:
    if CashGame.of(text).purses:
        return "cash"
    noted = re.findall(f"{_WAY_NOTE}({'|'.join(WAYS)})", text)
    return noted[-1] if noted else next(iter(WAYS))


def _agree(night: Night, terms: Terms) -> None:
    """Put the terms in force and on disk."""
    with night.all_or_nothing():
        if terms.game and terms.game != night.game:
            night.set("game", registry.parse_game(terms.game))
        if terms.rule_set:
            night.set("rules", built_in(terms.rule_set).name)
        keys = night.rules.declared_keys()
        for name, text in terms.keys.items():
            if name not in keys or keys[name].names_a_player:
                raise InvalidValue(f"{quoted(name)} is no rule of this game", "choose another")
            value, is_unsaid = keys[name].parse(name, text), f"{name}:" not in night.text
            if value != getattr(night.rules, name) or (is_unsaid and name in night.recorder.stakes):
                night.set(name, keys[name].text(value))
        if terms.way == "cash" != _way_in(night.text):
            night.set("result_in", "money")  # Else a stake would raise a doubt about the buy-ins.
        night.save_plans()
        if terms.way not in ("", _way_in(night.text)):
            _check_way(night, terms.way)
            night.save_plans(_WAY_NOTE + terms.way)


def _check_way(night: Night, way: str) -> None:
    """A night that had both deals and a cash game would count twice."""
    if way not in WAYS:
        raise InvalidValue(f"{quoted(way)} cannot be entered", f"use {listed(WAYS, 'or')}")
    if CashGame.of(night.text).purses:
        raise InvalidValue("this night has buy-ins", "keep to them, or clear them first")
    if way == "cash" and night.books.names_in(night.sample.identify(0)):
        raise InvalidValue("this night has deals", "keep its buy-ins in another file")


def _is_same(one: Hand, other: Hand) -> bool:
    """A form gives its cards back with every place filled."""
    cards = [[card for card in hand.cards if card != UNSEEN] for hand in (one, other)]
    return cards[0] == cards[1] and (set(one.words), one.amounts) == (
        set(other.words),
        other.amounts,
    )


def _whose(player: str) -> str:
    return f"{player}'s hand" if player else "The shared card"


def _stamp(*facts: object) -> str:
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:16]
