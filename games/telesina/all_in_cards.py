"""The cards of an all-in as they lay when the betting ended, and the hands that they may become."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from scorepad.games.telesina.codes import HAND_SIZE
from scorepad.games.telesina.hands import ShownHands, rank_hands
from scorepad.schemas.arrays import Array, Mask
from scorepad.schemas.cards import NO_CARD


class AllInCards(NamedTuple):
    held: Array
    """A row of cards for each player who stayed in."""
    deck: Array
    """The cards that nobody had seen."""
    velas: int
    lowest_rank: int
    suit_mask: int

    @property
    def draws(self) -> int:
        """How many cards each player has still to get, beside the Vela."""
        return int(HAND_SIZE - self.held.shape[1])

    def among(self, players: Mask) -> "AllInCards":
        """The same for some of the players, such as those who contend for a side pot."""
        return self._replace(held=self.held[players])

    def hands(self, to_come: Array, may_tie: Callable[[Array], Mask]) -> ShownHands:
        """Each player's hand (the rows) with each set of cards to come (the columns).

        The sets are places in the deck, with any Vela last. They are one table for all players,
        or a table for each. Comparing suits is slow, so `may_tie` is given the strengths and
        says which hands need it.
        """
        players, seen = self.held.shape
        six = np.full((players, to_come.shape[-2], HAND_SIZE + 1), NO_CARD, np.uint8)
        six[:, :, :seen] = self.held[:, None]
        six[:, :, seen : HAND_SIZE + self.velas] = self.deck.take(to_come)
        flat = six.reshape(-1, HAND_SIZE + 1)

        def suit_masks(strengths: Array) -> Array:
            return may_tie(strengths.reshape(players, -1)).ravel() * self.suit_mask

        ranked = rank_hands(flat, np.full(len(flat), self.lowest_rank), suit_masks)
        return ShownHands(*(each.reshape(players, -1) for each in ranked))
