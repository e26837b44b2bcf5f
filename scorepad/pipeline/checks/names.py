"""Finds the names of a run that may be one player's.

Two names that look alike are two players if they ever sat in one deal, if both have ids, or if
both stand on a `players:` line. Otherwise they are a doubt where they share a session, since each
would have a debt of its own there. In different sessions they are a warning, if one is rare.
"""

from collections import Counter
from collections.abc import Callable, Iterator

import numpy as np

from scorepad.parsers.deals.build import ParsedBatch
from scorepad.pipeline.checks.nights import night_hashes
from scorepad.pipeline.checks.typos import MOST_COMPARED, has_same_letters, lookalikes
from scorepad.pipeline.intake import RunPlayers
from scorepad.schemas import arrays, hashing
from scorepad.schemas.arrays import Array
from scorepad.schemas.deals import Deals
from scorepad.schemas.errors import quoted
from scorepad.schemas.names import HOUSE, player_key
from scorepad.schemas.problems import Problem
from scorepad.scoring.outcome import ScoredDeals

RARE = 3
"""A name in no more deals than this may be a typo of one that is in twice as many."""
CROWD = 12
"""In a session of more players than this, like names meet by chance, so only a rare one counts."""
_VISIT = np.dtype(
    [("night", "u8"), ("name", "i4"), ("number", "i8"), ("file", "i4"), ("line", "i4")]
)
"""A name's first seat in a night."""


class NameCheck:
    """`knows_both` tells whether a database has settled who two names are."""

    def __init__(self, players: RunPlayers, knows_both: Callable[[str, str], bool] | None) -> None:
        self._knows_both = knows_both
        self._names = names = players.roster.names()
        self._vouched_for = vouched_for = {
            players.roster(name) for name in (*players.ids.shown.values(), *players.listed)
        }
        """Any two of these are different players."""
        self._index = {name: place for place, name in enumerate(names)}
        compared = names if len(names) <= MOST_COMPARED else ()
        self._pairs = {
            (self._index[later], self._index[earlier]): how
            for later, earlier, how in lookalikes(compared, compared)
            if self._index[later] > self._index[earlier] and not {later, earlier} <= vouched_for
        }
        """The names that look alike and have not sat together, with words that say how."""
        self._deals = np.zeros(len(names), np.int64)
        self._visits: list[Array] = [np.zeros(0, _VISIT)]
        self._files: dict[str, int] = {}
        self._paid: dict[str, tuple[str, int]] = {}
        """The file and the line of each name's first payment."""

    def add(self, parsed: ParsedBatch, scored: ScoredDeals) -> None:
        if len(self._names) > MOST_COMPARED:
            return
        for outcome in scored.outcomes:
            self._add_deals(outcome.batch)
        for paid in parsed.payments:
            for name in (paid.payer, paid.payee):
                if name != HOUSE:
                    self._paid.setdefault(name, (paid.file, paid.line))

    def _add_deals(self, batch: Deals) -> None:
        players = batch.seats.words("player")
        names = players.spread([self._index.get(word, 0) for word in players.words], np.int32)
        self._deals += np.bincount(names, minlength=len(self._names))
        if self._pairs:
            self._forget_pairs_that_meet(batch, names)
        if self._pairs:
            self._note_visits(batch, names)

    def _forget_pairs_that_meet(self, batch: Deals, names: Array) -> None:
        is_suspect = np.zeros(len(self._names), bool)
        is_suspect[list({name for pair in self._pairs for name in pair})] = True
        seats = np.flatnonzero(is_suspect[names])
        deals, names = batch.deal_of[seats], names[seats].astype(np.int64)
        for gap in range(1, len(seats)):
            if not (same_deal := deals[gap:] == deals[:-gap]).any():
                break
            one, other = names[gap:][same_deal], names[:-gap][same_deal]
            pairs = np.maximum(one, other) * len(self._names) + np.minimum(one, other)
            for pair in arrays.distinct(pairs):
                self._pairs.pop(divmod(pair, len(self._names)), None)

    def _note_visits(self, batch: Deals, names: Array) -> None:
        nights = night_hashes(batch)[batch.deal_of]
        seats = np.unique(hashing.combine(nights, names), return_index=True)[1]
        deals, files = batch.deal_of[seats], batch.deals.words("file")
        numbered = [self._files.setdefault(file, len(self._files)) for file in files.words]
        visits = np.zeros(len(seats), _VISIT)
        visits["night"], visits["name"] = nights[seats], names[seats]
        visits["number"], visits["line"] = batch.deals["number"][deals], batch.seats["line"][seats]
        visits["file"] = files.select(deals).spread(numbered, np.int32)
        self._visits.append(visits)

    def problems(self) -> Iterator[Problem]:
        if not self._deals.any():
            return
        visits = np.sort(np.concatenate(self._visits), order=["name", "number"])
        visits = visits[np.sort(np.unique(visits[["name", "night"]], return_index=True)[1])]
        crowds = Counter(visits["night"].tolist())
        starts = np.searchsorted(visits["name"], np.arange(len(self._names) + 1))
        told = set(self._vouched_for)
        for (later, earlier), how in self._pairs.items():
            odd, usual = sorted((later, earlier), key=lambda name: self._deals[name])
            own, theirs = (visits[starts[name] : starts[name + 1]] for name in (odd, usual))
            shared = own[np.isin(own["night"], theirs["night"])]
            if not self._is_rare(odd, usual):
                shared = shared[[crowds[night] <= CROWD for night in shared["night"].tolist()]]
            if self._deals[usual] and (problem := self._problem(odd, usual, how, own, shared)):
                name, other = self._names[odd], self._names[usual]
                told.add(name)
                if not (self._knows_both and self._knows_both(name, other)):
                    yield problem
        for name, place in self._paid.items():
            if name not in told and not self._deals[self._index[name]]:
                cause = f"{quoted(name)} is in a payment, but in no deal here"
                fix = "check the name, unless it is an old debt"
                yield Problem("warning", *place, cause, fix, "name")

    def _is_rare(self, odd: int, usual: int) -> bool:
        """Accents, brackets or two swapped letters are suspect however short the night."""
        alike = has_same_letters(self._names[odd], self._names[usual])
        return self._deals[odd] <= RARE and (alike or self._deals[usual] >= 2 * self._deals[odd])

    def _problem(self, odd: int, usual: int, how: str, own: Array, shared: Array) -> Problem | None:
        """`own` are the visits of the odd name, and `shared` those to a night of the usual one."""
        name, other = quoted(self._names[odd]), quoted(self._names[usual])
        likeness = f"{how} {other}" if how == "begins like" else f"is {how} {other}"
        fix = "mend the name, or list both on a 'players:' line"
        if len(shared):
            cause = (
                f"{name} {likeness} of the same session, and they are in no deal together: as "
                "two players each has a net, and as one they have the sum"
            )
            return Problem("warning", *self._place(shared[0]), cause, fix, "near-name")
        if not len(own) and self._names[odd] in self._paid:
            cause = f"{name} is in a payment but in no deal, and {likeness}, whose debt it leaves"
            return Problem("warning", *self._paid[self._names[odd]], cause, fix, "near-name")
        if len(own) and self._is_rare(odd, usual):
            cause = f"{name} is rare, and {how} {other}"
            fix = "if they are one player, mend the spelling"
            return Problem("warning", *self._place(own[0]), cause, fix, "name")
        return None

    def _place(self, visit: np.void) -> tuple[str, int]:
        return list(self._files)[visit["file"]], int(visit["line"])


def merged_names_in_use(players: RunPlayers) -> Iterator[Problem]:
    """Only a database applies a merge, so no file may use the spelling that it merges."""
    names = {player_key(name): name for name in players.roster.names()}
    for merge, file, line in players.merges:
        if merge.key in names and merge.key != player_key(merge.player):
            cause = (
                f"{quoted(names[merge.key])} is merged into {quoted(merge.player)} here, but is "
                "read as a player in these files"
            )
            fix = "import this file alone, and then the others"
            yield Problem("unreadable", file, line, cause, fix)
