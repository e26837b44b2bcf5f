"""Gathers a game's hands for the tests of the shuffle, and picks those that can be trusted.

Whether a table writes up cards or suits at all is a habit, which is judged night by night.
Judging it deal by deal would keep just the deals whose cards were worth writing.
"""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from scorepad.schemas import hashing
from scorepad.schemas.arrays import Array, Mask, sum_by
from scorepad.schemas.deals import Deals
from scorepad.schemas.names import session_key
from scorepad.scoring.fairness import DealtCards, Holdings, ShuffleEvidence, deck_size

HABIT = 0.9
"""The share of a session's hands that must show something, for it to be the table's habit."""
SHORT_SESSION = 10
"""Sessions of fewer deals show no habit alone, so they are judged together."""
_FEWEST_SORTED = 5
_SORTED_TO_DEALT = 3
_SessionKey = tuple[str, int]


class ShuffleSample(NamedTuple):
    """Whole deals of one game. The arrays of hands run deal by deal."""

    offer: ShuffleEvidence
    holdings: Holdings
    players: Array
    """For each hand, an index into the run's names."""
    sizes: Array
    """For each deal, its number of hands."""
    lowest_ranks: Array
    """For each deal, the lowest rank of its deck."""

    def for_each_hand(self, of_deals: Array) -> Array:
        return np.repeat(of_deals, self.sizes)

    def total(self, of_hands: Array) -> Array:
        """A value of each hand, summed for each deal."""
        deal_of = self.for_each_hand(np.arange(len(self.sizes)))
        return sum_by(deal_of, of_hands, len(self.sizes))

    def only(self, deals: Mask) -> "ShuffleSample":
        if deals.all():
            return self
        hands = self.for_each_hand(deals)
        of_hands = self.holdings.select(hands), self.players[hands]
        return ShuffleSample(self.offer, *of_hands, self.sizes[deals], self.lowest_ranks[deals])

    def known(self, needs_suits: bool) -> Mask:
        """The hands that were shown."""
        return (self.holdings.cards if needs_suits else self.holdings.ranks) != 0


class UsableDeals(NamedTuple):
    """A game's deals whose ranks can be trusted, and those whose suits can too."""

    for_ranks: ShuffleSample
    for_suits: ShuffleSample


@dataclass
class SampleBuilder:
    """Takes one game's batches. `names` numbers the players, and all games share it."""

    offer: ShuffleEvidence
    names: dict[str, int]
    _sessions: dict[_SessionKey, int] = field(default_factory=dict)
    _decks: dict[_SessionKey, int] = field(default_factory=dict)
    """The lowest rank of a deck that each session used."""
    _parts: dict[str, list[Array]] = field(default_factory=dict)

    def add(self, batch: Deals, dealt: DealtCards) -> None:
        players = batch.seats.words("player")
        numbers = [self.names.setdefault(name, len(self.names)) for name in players.words]
        keys, key_of = _session_keys(batch)
        sessions = [self._sessions.setdefault(key, len(self._sessions)) for key in keys]
        decks = np.zeros(len(keys), np.uint8)
        decks[key_of] = dealt.lowest_ranks
        self._decks.update(zip(keys, decks.tolist(), strict=True))
        columns = {
            "ranks": dealt.holdings.ranks,
            "cards": dealt.holdings.cards,
            "players": players.spread(numbers, np.int32),
            "sizes": batch.deals["size"],
            "lowest_ranks": dealt.lowest_ranks,
            "sessions": np.array(sessions, np.int32)[key_of],
        }
        for name, seats in ("sorted", dealt.looks_sorted), ("dealt", dealt.looks_dealt):
            columns[name] = np.zeros(len(batch), np.uint8) if seats is None else batch.total(seats)
        for name, values in columns.items():
            self._parts.setdefault(name, []).append(values)

    def add_results(self, batch: Deals) -> Mask:
        """Take those bare results that stand among this game's deals, and say which they are.

        Their cards may have been left out for being dull, so they count as hands not shown.
        """
        keys, key_of = _session_keys(batch)
        taken = np.array([key in self._sessions for key in keys])[key_of] & ~batch.is_ledger()
        taken &= batch.deals["size"] * self.offer.hand_size <= deck_size(0)
        if taken.any():
            decks = np.array([self._decks.get(key, 0) for key in keys], np.uint8)[key_of[taken]]
            some = batch.only(taken)
            nothing = np.zeros(len(some.seats), np.int64)
            self.add(some, DealtCards(Holdings(nothing, nothing), decks))
        return taken

    def usable(self, left_out: Counter[str]) -> UsableDeals:
        """Call it once, when every batch has been added. It counts the others in `left_out`."""
        columns = {name: np.concatenate(self._parts.pop(name)) for name in list(self._parts)}
        holdings = Holdings(columns["ranks"], columns["cards"])
        sample = ShuffleSample(
            self.offer, holdings, columns["players"], columns["sizes"], columns["lowest_ranks"]
        )
        sessions = columns["sessions"]
        sessions = np.where(np.bincount(sessions)[sessions] < SHORT_SESSION, 0, sessions + 1)

        def in_its_session(of_deals: Array) -> Array:
            return np.bincount(sessions, of_deals)[sessions]

        shown_in_deal = sample.total(holdings.ranks != 0)
        shown, tidy = in_its_session(shown_in_deal), in_its_session(columns["sorted"])
        reasons = {}
        if self.offer.is_optional:
            is_patchy = shown < HABIT * in_its_session(sample.sizes)
            reasons["from sessions in which many up cards were not written down"] = is_patchy
            is_sorted = tidy > _SORTED_TO_DEALT * in_its_session(columns["dealt"])
            is_sorted &= tidy >= _FEWEST_SORTED
            reasons["from sessions whose hands look sorted, and not as dealt"] = is_sorted
        if self.offer.can_repeat:
            is_copy = _copies(sample) & (shown_in_deal > 1)
            reasons["in which the same players hold the same cards as in another"] = is_copy

        kept = np.ones(len(sessions), bool)
        for why, deals in reasons.items():
            left_out[why] += int((deals & kept).sum())
            kept &= ~deals
        suited = in_its_session(sample.total(holdings.cards != 0))
        has_suits = (suited > 0) & (suited >= HABIT * shown)
        return UsableDeals(sample.only(kept), sample.only(kept & has_suits))


def _session_keys(batch: Deals) -> tuple[list[_SessionKey], Array]:
    """The name and date of each of a batch's sessions, and each deal's place among those."""
    sessions, dates = batch.deals.words("session"), batch.deals["date"]
    both = dates.astype(np.int64) << 32 | sessions.codes
    _, firsts, key_of = np.unique(both, return_index=True, return_inverse=True)
    return [(session_key(sessions.at(deal)), int(dates[deal])) for deal in firsts.tolist()], key_of


def _copies(sample: ShuffleSample) -> Mask:
    """The deals that give the same players the same cards as an earlier one."""
    hashes = sample.total(hashing.combine(*sample.holdings, sample.players))
    again = np.ones(len(hashes), bool)
    again[np.unique(hashes, return_index=True)[1]] = False
    return again
