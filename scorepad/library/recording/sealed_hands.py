"""Hands that several phones enter at once. Each is checked alone, until the last one is in."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from scorepad.games.recorder import Answer, Form, Hand, seat_of
from scorepad.library.recording.errors import NeedsConfirming, OutOfDate
from scorepad.library.recording.night import Night
from scorepad.library.recording.tapped_entries import SHARED, entries_of, forms_of
from scorepad.schemas.cards import SUIT_SYMBOLS, SUITLESS, UNSEEN, card_text
from scorepad.schemas.errors import InvalidValue, listed


class SealedHand(NamedTuple):
    """A hand that is in. Its `number` tells it from one that it replaced."""

    hand: Hand
    entries: Sequence[Answer]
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


class SealedHands:
    """Those of a night's open deal."""

    def __init__(self, night: Night) -> None:
        self._night, self._count = night, 0
        self._sealed: dict[str, SealedHand] = {}
        self.hitch: Hitch | None = None

    @property
    def numbers(self) -> dict[str, int]:
        """Those of the hands that are in, by their players."""
        return {player: sealed.number for player, sealed in self._sealed.items()}

    def forms(self) -> dict[str, Form]:
        """By their players. They hold nothing that any phone has entered."""
        carried = self._night.deal.carried
        return {
            player: form._replace(filled=Hand(words=[carried[player]] if player in carried else []))
            for player, form in forms_of(self._night.state.read).items()
        }

    def open_to_all(self, player: str) -> Mapping[str, str]:
        """The amounts of a hand that the whole table saw, such as a stake."""
        amounts = self._sealed[player].hand.amounts
        return {word: amounts[word] for word in self.forms()[player].needed}

    def seal(self, player: str, hand: Hand, confirmed: bool) -> None:
        """Take one player's hand, or the shared cards."""
        if player not in self.forms():
            raise OutOfDate
        state = self._night.state
        entries = entries_of(state.read, player, hand)
        if player:
            read = state.with_only(entries).read
            if not confirmed and state.terms.recorder.fouls(read, seat_of(read, player)):
                raise NeedsConfirming(f"{player}'s hand fouls", right_if="it was set so")
        self._count += 1
        self._sealed[player] = SealedHand(hand, entries, self._count)

    def finish(self, confirmed: bool = False) -> bool:
        """Save the deal if all its hands are in and there is no `hitch`. Gives whether it was."""
        self.hitch = None
        for player in self._sealed.keys() - self.forms().keys():
            del self._sealed[player]
        if not self._sealed.keys() >= set(self._night.deal.players):
            return False
        try:
            self.hitch = self._clash() or self._save(confirmed)
        except InvalidValue as bad:
            self.hitch = Hitch(bad.cause, is_doubt=isinstance(bad, NeedsConfirming))
        return not self.hitch

    def _clash(self) -> Hitch | None:
        """The scorer would refuse the first card that is held twice. This finds them all."""
        causes, players, cards = [], list[str](), list[int]()
        held = {player: sealed.hand.cards for player, sealed in self._sealed.items()}
        for one, other in combinations(held, 2):
            if twice := [card for card in held[one] if card in held[other] and card < SUITLESS]:
                names = listed(card_text(card, SUIT_SYMBOLS).replace("T", "10") for card in twice)
                causes.append(f"{one or 'the table'} and {other or 'the table'} both hold {names}")
                players += [one, other]
                cards += twice
        return Hitch("; ".join(causes), players, cards) if causes else None

    def _save(self, confirmed: bool) -> Hitch | None:
        entries = [entry for sealed in self._sealed.values() for entry in sealed.entries]
        state = self._night.state.with_only(entries)
        while question := state.question:
            player, has_shown_cards = question.player, (state.read.seats["cards"] < UNSEEN).any()
            if player and not question.may_be_empty:
                cause = f"{player} must show five cards, muck, or be marked as the winner"
                return Hitch(cause, [player])
            if not player and (has_shown_cards or not question.may_be_empty):
                return Hitch(f"the {question.prompt} is needed", [SHARED])
            state = state.with_entry(Answer(question.topic, player, ""))
        if fault := state.fault:
            return Hitch(fault.cause, [fault.player] if fault.player else [])
        self._night.save_deal(state, confirmed)
        return None
