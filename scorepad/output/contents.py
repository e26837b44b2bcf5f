"""The deals and payments of a file, in a form that shows which of them another file lacks."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace

import numpy as np

from scorepad.games import fingerprints
from scorepad.parsers.choices import read_options
from scorepad.parsers.formats.sources import Source, Sources
from scorepad.pipeline.batches import read_and_score
from scorepad.schemas import hashing
from scorepad.schemas.arrays import Array
from scorepad.schemas.cards import UNSEEN
from scorepad.schemas.deals import Deals
from scorepad.schemas.errors import counted, listed
from scorepad.schemas.names import player_key, session_key
from scorepad.schemas.problems import PASSED_OVER

_CARDS_OF_A_HAND = 5
"""So many cards of one player are not alike by chance in two deals."""


class Contents:
    """`merges` gives the name that a spelling's key now stands for."""

    def __init__(self, source: Source, merges: Mapping[str, str]) -> None:
        self._merges = merges
        self.deals, self.is_faulty = 0, False
        self._payments: Counter[tuple[str, int, str, str, int]] = Counter()
        marks, owners = [np.zeros(0, np.uint64)], [np.zeros(0, np.int64)]
        for batch in read_and_score(Sources([source], []), read_options()):
            self.is_faulty |= bool(len(batch.scored.problems.only(_is_a_fault)))
            for paid in batch.payments:
                payer, payee = (
                    player_key(self._name(paid.payer)),
                    player_key(self._name(paid.payee)),
                )
                self._payments[session_key(paid.session), paid.date, payer, payee, paid.amount] += 1
            for deals in (outcome.deals for outcome in batch.scored.outcomes):
                identities = fingerprints.identity(deals.deals)
                for rows, signs in self._signs(deals):
                    marks.append(hashing.combine(identities[rows], signs))
                    owners.append(rows + self.deals)
                self.deals += len(deals)
        self._marks, self._owners = np.concatenate(marks), np.concatenate(owners)

    def is_empty(self) -> bool:
        return not (self.deals or self._payments)

    def missing_from(self, other: "Contents") -> str:
        """In words, such as "2 deals and 1 payment", and empty if the other has all of them."""
        is_kept = np.zeros(self.deals, bool)
        is_kept[self._owners[np.isin(self._marks, other._marks)]] = True
        gone = {
            "deal": int((~is_kept).sum()),
            "payment": (self._payments - other._payments).total(),
        }
        return listed(counted(count, noun) for noun, count in gone.items() if count)

    def _name(self, written: str) -> str:
        return self._merges.get(player_key(written), written)

    def _signs(self, deals: Deals) -> Iterator[tuple[Array, Array]]:
        """Deals, each with a hash that shows a deal of its label and night to be the same one.

        The whole record does, and so do its cards or one player's, which outlast a correction.
        """
        players = deals.seats.words("player").mapped(self._name)
        renamed = replace(deals, seats=deals.seats.replace(player=players))
        yield np.arange(len(deals)), fingerprints.contents(renamed)
        holdings = fingerprints.holdings(deals, by_name=False)
        yield np.flatnonzero(holdings), holdings[holdings != 0]
        cards = deals.seats["cards"]
        is_shown = (cards < UNSEEN).sum(axis=1) >= _CARDS_OF_A_HAND
        yield deals.deal_of[is_shown], hashing.of_cards(cards[is_shown])


def _is_a_fault(level: str, code: str | None) -> bool:
    """Some of the file could not be read for sure. One that is just without deals is sound."""
    return level != "warning" and code != PASSED_OVER
