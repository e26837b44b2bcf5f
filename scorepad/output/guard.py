"""Keeps an answer from taking the place of somebody's record.

A file is taken for a record unless it is shown to be none, since one with faults may look like
anything.
"""

import filecmp
import os
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from scorepad.games import fingerprints
from scorepad.output.answers import OldFile
from scorepad.parsers.formats.sources import Source, Sources
from scorepad.parsers.options import ReadOptions
from scorepad.parsers.tables.columns import our_name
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


@dataclass
class Guard:
    """What is known of the answer that is to go to `path`, in the format `kind`."""

    path: str
    kind: str
    of_deals: bool
    texts: Collection[str]
    """Answers that are known by heart."""
    columns: Sequence[str] | None = None
    """If it is a table, once that is known."""

    def objection(self, draft: str, merges: Mapping[str, str]) -> str | None:
        """Why the file must stay as it is. Once the answer is written, `draft` holds it."""
        if not os.path.isfile(self.path):
            return None
        try:
            old = OldFile(self.path)
        except OSError:
            return "that file cannot be read, and may hold deals or payments"
        if old.start in self.texts or old.holds_no_record():
            return None
        if self.kind == "toml" or self.path.lower().endswith(".toml"):
            return "that file may hold your rules"
        if old.is_packed and not (self.kind == "xlsx" and old.columns("xlsx")):
            return "that is a workbook or an archive, which may hold deals"
        # Until it is written, an answer may yet turn out to be any table.
        columns = self.columns or ([] if draft else old.columns(self.kind))
        if not (self.of_deals or old.is_table_of(self.kind, columns)):
            return "that file may hold deals or payments, and is no earlier answer of this kind"
        # A query can ask for just the columns of a deal file, which then prove nothing.
        if draft and (self.of_deals or all(map(our_name, columns))):
            return self._loss(draft, merges)
        return None

    def _loss(self, draft: str, merges: Mapping[str, str]) -> str | None:
        if filecmp.cmp(draft, self.path, shallow=False):
            return None
        old = _Contents(Source(self.path), merges)
        # Text in which nothing was found may hold anything. Only a table can have no rows.
        is_unknown = not (old.deals or old.payments) and self.kind not in ("parquet", "xlsx")
        if self.of_deals and (old.is_faulty or is_unknown):
            return "that file may hold deals or payments that cannot be read"
        # A file's name can be that of its session, so the draft is read under the name to come.
        with open(draft, "rb") as file:
            gone = old.missing_from(_Contents(Source(self.path, file), merges))
        return f"that file holds {gone} that would be gone" if gone else None


class _Contents:
    """The deals and payments of a file, in a form that shows which of them another file lacks.

    `merges` gives the name that a spelling's key now stands for.
    """

    def __init__(self, source: Source, merges: Mapping[str, str]) -> None:
        self._merges = merges
        self.deals, self.is_faulty = 0, False
        self.payments: Counter[tuple[object, ...]] = Counter()
        marks, owners = [np.zeros(0, np.uint64)], [np.zeros(0, np.int64)]
        for batch in read_and_score(Sources([source], []), ReadOptions()):
            self.is_faulty |= bool(len(batch.scored.problems.only(_is_a_fault)))
            for paid in batch.payments:
                names = (player_key(self._name(each)) for each in (paid.payer, paid.payee))
                self.payments[session_key(paid.session), paid.date, *names, paid.amount] += 1
            for played in (outcome.batch for outcome in batch.scored.outcomes):
                identities = fingerprints.identity(played.deals)
                for rows, signs in self._signs(played):
                    marks.append(hashing.combine(identities[rows], signs))
                    owners.append(rows + self.deals)
                self.deals += len(played)
        self._marks, self._owners = np.concatenate(marks), np.concatenate(owners)

    def missing_from(self, other: "_Contents") -> str:
        """In words, such as "2 deals and 1 payment", and empty if the other has all of them."""
        kept = np.unique(self._owners[np.isin(self._marks, other._marks)])
        gone = {"deal": self.deals - len(kept), "payment": (self.payments - other.payments).total()}
        return listed(counted(count, noun) for noun, count in gone.items() if count)

    def _name(self, written: str) -> str:
        return self._merges.get(player_key(written), written)

    def _signs(self, batch: Deals) -> Iterator[tuple[Array, Array]]:
        """Deals, each with a hash that shows a deal of its label and night to be the same one.

        The whole record does, and so do its cards or one player's, which outlast a correction.
        """
        players = batch.seats.words("player").mapped(self._name)
        renamed = replace(batch, seats=batch.seats.replace(player=players))
        yield np.arange(len(batch)), fingerprints.contents(renamed)
        holdings = fingerprints.holdings(batch, by_name=False)
        yield np.flatnonzero(holdings), holdings[holdings != 0]
        cards = batch.seats["cards"]
        is_shown = (cards < UNSEEN).sum(axis=1) >= _CARDS_OF_A_HAND
        yield batch.deal_of[is_shown], hashing.of_cards(cards[is_shown])


def _is_a_fault(level: str, code: str | None) -> bool:
    """Some of the file could not be read for sure. One that is just without deals is sound."""
    return level != "warning" and code != PASSED_OVER
