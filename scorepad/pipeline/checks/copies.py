"""Finds a night that is a copy of another, under another name or date.

There are three signs of a copy:

- Two files that name no session have a deal with the same label and the same cards.
- One such file is named after the other, as `friday (1)` is, and most of their entries are equal.
- A night without cards is the same as another, or as its beginning, and chance would do that less
  than once in a hundred runs.

The same cards in a session that is written in the file are a finding of the audit alone.
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from scorepad.games import fingerprints
from scorepad.parsers.deals.build import ParsedBatch
from scorepad.pipeline.checks.nights import night_hashes
from scorepad.schemas import arrays, hashing
from scorepad.schemas.arrays import Array
from scorepad.schemas.deals import NO_DATE, Deals, to_date
from scorepad.schemas.names import session_key
from scorepad.schemas.problems import Problem
from scorepad.scoring.outcome import Outcome, ScoredDeals

_ODDS = 100
_ENTRY = np.dtype([("night", "i4"), ("number", "i8"), ("result", "u8"), ("cards", "u8")])
"""A deal, with hashes of who won what, and of its label and cards."""


class _TitledNight(NamedTuple):
    file: str
    line: int
    title: str
    is_named_by_file: bool


_Copy = tuple[_TitledNight, _TitledNight, str]
"""The copy, the original, and what is the same in them."""


class CopyCheck:
    """`sessions` has, for each file and sheet of the run, the session that it gives by its name."""

    def __init__(self, sessions: Mapping[str, str]) -> None:
        self._sessions = {file: session_key(name) for file, name in sessions.items()}
        self._index: dict[int, int] = {}
        self._nights: list[_TitledNight] = []
        self._entries: list[Array] = [np.zeros(0, _ENTRY)]
        self._variety: Counter[int] = Counter()
        """For each night, the logarithm of the number of ways in which it might have gone."""
        self._payments: dict[str, Counter[object]] = defaultdict(Counter)
        self._first_payment: dict[str, _TitledNight] = {}

    def add(self, parsed: ParsedBatch, scored: ScoredDeals) -> None:
        for outcome in scored.outcomes:
            self._add_deals(parsed.file, outcome)
        for paid in parsed.payments:
            if paid.date == NO_DATE and session_key(paid.session) == self._sessions.get(paid.file):
                self._payments[paid.file][paid.payer, paid.payee, paid.amount] += 1
                night = _TitledNight(paid.file, paid.line, paid.session, is_named_by_file=True)
                self._first_payment.setdefault(paid.file, night)

    def _add_deals(self, file: str, outcome: Outcome) -> None:
        if len(self._sessions) == 1 and not outcome.result_only:
            return
        batch = outcome.batch
        sessions = batch.deals.words("session")
        is_own = [session_key(name) == self._sessions.get(file) for name in sessions.words]
        by_file = sessions.spread(is_own, bool) & (len(self._sessions) > 1)
        if not (wanted := by_file | outcome.result_only).any():
            return
        entries = np.zeros(len(batch), _ENTRY)
        entries["night"], entries["number"] = self._numbered(batch, by_file), batch.deals["number"]
        names = hashing.of_words(batch.seats.words("player"))
        entries["result"] = batch.total(hashing.combine(names, outcome.points))
        if outcome.result_only:
            ways = np.bincount(entries["night"], _variety(batch, outcome.points))
            self._variety.update({n: ways[n] for n in arrays.distinct(entries["night"])})
        else:
            held = fingerprints.holdings(batch)
            labelled = hashing.combine(held, hashing.of_text(batch.deals.arrow("deal")))
            entries["cards"] = np.where(held != 0, labelled, 0)
        self._entries.append(entries[wanted])

    def _numbered(self, batch: Deals, by_file: Array) -> Array:
        """Each deal's place among the nights, which are numbered as they are met."""
        table, hashes = batch.deals, night_hashes(batch)
        keys, firsts, places = np.unique(hashes, return_index=True, return_inverse=True)
        for deal, key in sorted(zip(firsts.tolist(), keys.tolist(), strict=True)):
            if self._index.setdefault(key, len(self._index)) == len(self._nights):
                session, day = table.text("session", deal), to_date(table["date"][deal])
                title = session if not day or session == str(day) else f"{session} of {day}"
                file, line = table.text("file", deal), int(table["line"][deal])
                self._nights.append(_TitledNight(file, line, title, by_file[deal]))
        return np.array([self._index[key] for key in keys.tolist()])[places]

    def problems(self) -> Iterator[Problem]:
        if len(self._nights) + len(self._payments) < 2:
            return
        entries = np.concatenate(self._entries)
        entries = entries[np.lexsort((entries["number"], entries["night"]))]
        told = set()
        for copy, original, what in (
            *self._with_the_same_cards(entries),
            *self._named_after_another(entries),
            *self._too_alike_for_chance(entries),
        ):
            if (pair := frozenset([(each.file, each.title) for each in (copy, original)])) in told:
                continue
            told.add(pair)
            cause = (
                f"the session {copy.title} has the same {what} as {original.title}, at "
                f"{original.file}:{original.line}: as a copy they count once, and as another "
                "night twice"
            )
            yield Problem("warning", copy.file, copy.line, cause, "leave the copy out", "copy")

    def _with_the_same_cards(self, entries: Array) -> Iterator[_Copy]:
        played = entries[entries["cards"] != 0]
        _, firsts, same = np.unique(played["cards"], return_index=True, return_inverse=True)
        pairs = np.stack([played["night"], played["night"][firsts[same]]])
        for one, other in np.unique(pairs[:, pairs[0] != pairs[1]], axis=1).T.tolist():
            both = self._nights[other], self._nights[one]
            original, copy = sorted(both, key=lambda night: len(night.title))
            yield copy, original, "cards"

    def _named_after_another(self, entries: Array) -> Iterator[_Copy]:
        starts = np.searchsorted(entries["night"], np.arange(len(self._nights) + 1))
        places = {night.file: n for n, night in enumerate(self._nights) if night.is_named_by_file}
        files = self._first_payment | {file: self._nights[n] for file, n in places.items()}

        def contents(night: _TitledNight) -> Counter[object]:
            place = places.get(night.file)
            own = entries[:0] if place is None else entries[starts[place] : starts[place + 1]]
            return Counter(own["result"].tolist()) + self._payments[night.file]

        by_words = {_words(night.title): night for night in files.values()}
        for words, copy in by_words.items():
            for original in filter(None, map(by_words.get, _parts(words))):
                ours, theirs = contents(copy), contents(original)
                if 2 * (ours & theirs).total() > min(ours.total(), theirs.total()):
                    yield copy, original, "results" if copy.file in places else "payments"

    def _too_alike_for_chance(self, entries: Array) -> Iterator[_Copy]:
        """A running sum of hashes stands for each beginning of each night."""
        starts = np.flatnonzero(np.diff(entries["night"], prepend=-1))
        if len(starts) < 2:
            return
        sizes = np.diff(starts, append=len(entries))
        steps = hashing.combine(entries["result"], arrays.ranges(np.zeros_like(sizes), sizes))
        sums = np.cumsum(steps)
        beginnings = sums - np.repeat(sums[starts] - steps[starts], sizes)
        enough = math.log(_ODDS * math.comb(len(starts), 2))
        nights = entries["night"]
        ends = [end for end in starts + sizes - 1 if self._variety[nights[end]] > enough]
        last_with = {int(beginnings[end]): nights[end] for end in ends}
        for at in np.flatnonzero(np.isin(beginnings, beginnings[ends])).tolist():
            one, other = nights[at], last_with[int(beginnings[at])]
            if one != other:
                yield self._nights[max(one, other)], self._nights[min(one, other)], "results"


def _variety(batch: Deals, points: Array) -> Array:
    """For each deal, the logarithm of a cautious count of the results that it might have had.

    An amount of n steps is one of 2n from -n to n, where a step is what all amounts are multiples
    of. An amount that comes twice adds nothing, and the largest follows from the others.
    """
    steps = np.abs(points) // max(int(np.gcd.reduce(points)), 1)
    order = np.lexsort((steps, batch.deal_of))
    steps, deals = steps[order], batch.deal_of[order]
    is_new = (np.diff(steps, prepend=-1) != 0) | (np.diff(deals, prepend=-1) != 0)
    is_free = is_new & (steps > 0)
    has_several = np.bincount(deals, is_free)[deals] > 1
    is_free &= ~(has_several & (steps == batch.highest(steps)[deals]))
    return np.bincount(deals[is_free], np.log(2.0 * steps[is_free]), len(batch))


def _words(title: str) -> tuple[str, ...]:
    return tuple(re.findall(r"[^\W_]+", session_key(title)))


def _parts(words: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    """What a name may have been before words were put in front of it or behind it."""
    for cut in range(1, len(words)):
        yield from (words[:cut], words[cut:])
