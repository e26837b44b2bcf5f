"""Finds the names that are probably typos of other names in the same run."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

import numpy as np

from scorepad.schemas.arrays import Array
from scorepad.schemas.deals import Deals, Payment, first_seats
from scorepad.schemas.names import HOUSE, player_key
from scorepad.schemas.problems import Problem

RARE = 3
"""A name in no more deals than this may be a typo of one that is in twice as many."""
_SHORTEST_NICKNAME = 3
_MOST_ALIKE = 20
MOST_COMPARED = 5_000
"""Among more names than this, near misses are mostly chance, and are not looked for."""


class NameCheck:
    def __init__(self) -> None:
        self._deals: Counter[str] = Counter()
        """The names stand in the order of their first deals."""
        self._first_seen: dict[str, tuple[str, int]] = {}
        """The file and the line."""
        self._company: dict[str, set[str]] = {}
        """For each rare name, the names that were in a deal with it."""

    def add_payment(self, payment: Payment) -> None:
        for name in (payment.payer, payment.payee):
            if name != HOUSE:
                self._first_seen.setdefault(name, (payment.file, payment.line))

    def add_deals(self, batches: Sequence[Deals]) -> None:
        if len(self._deals) > MOST_COMPARED:
            return
        every_name = (name for batch in batches for name in batch.seats.words("player").words)
        if any(name not in self._deals for name in every_name):
            self._note_newcomers(batches)
        for batch in batches:
            codes, names = batch.seats.words("player")
            counts = np.bincount(codes, minlength=len(names))
            self._deals.update({n: c for n, c in zip(names, counts.tolist(), strict=True) if c})
            rare = np.array([0 < self._deals[name] <= RARE or _is_initial(name) for name in names])
            if rare.any() and len(self._deals) <= MOST_COMPARED:
                self._note_company(batch, np.flatnonzero(rare[codes]))

    def _note_newcomers(self, batches: Sequence[Deals]) -> None:
        for _, seat, name, batch in first_seats(batches):
            if name not in self._deals and len(self._deals) <= MOST_COMPARED:
                self._deals[name] = 0
                deal, line = batch.deal_of[seat], int(batch.seats["line"][seat])
                self._first_seen.setdefault(name, (batch.deals.text("file", deal), line))

    def _note_company(self, batch: Deals, seats: Array) -> None:
        codes, names = batch.seats.words("player")
        tables = {}
        for seat, deal in zip(seats.tolist(), batch.deal_of[seats].tolist(), strict=True):
            if deal not in tables:
                own = batch.seats_of(deal)
                tables[deal] = {names[code] for code in codes[own.start : own.stop].tolist()}
            name = names[codes[seat]]
            self._company[name] = (
                self._company[name] | tables[deal] if name in self._company else tables[deal]
            )

    def _warning(self, name: str, cause: str, fix: str) -> Problem:
        file, line = self._first_seen[name]
        return Problem("warning", file, line, cause, fix, "name")

    def warnings(self) -> Iterator[Problem]:
        if len(self._deals) > MOST_COMPARED:
            return
        met = list(self._first_seen)
        rare = [name for name in met if self._deals[name] <= RARE]
        suspects = set()
        common = [name for name, _ in self._deals.most_common()]
        order = {name: place for place, name in enumerate(self._deals)}
        for name, regular, how in lookalikes(rare, common):
            ours, theirs = self._deals[name], self._deals[regular]
            # Accents, punctuation or two swapped letters are suspect however short the night.
            is_later = (theirs, -order[regular]) > (ours, -order.get(name, 0))
            alike = sorted(_letters(name)) == sorted(_letters(regular)) and is_later
            if (alike or theirs >= 2 * ours) and regular not in self._company.get(name, ()):
                cause = f"'{name}' is rare, and {how} '{regular}'"
                fix = "if they are one player, mend the spelling"
                yield self._warning(name, cause, fix)
                suspects.add(name)
        for name in filter(_is_initial, met):
            begun = (n for n in common if _letters(n)[0] == _letters(name) and not _is_initial(n))
            if apart := [other for other in begun if other not in self._company.get(name, ())]:
                cause = f"'{name}' may be short for '{apart[0]}', but counts as another player"
                fix = "write the name out, or list the names on a 'players:' line"
                yield self._warning(name, cause, fix)
                suspects.add(name)
        for name in rare if self._deals else ():
            if not self._deals[name] and name not in suspects:
                cause = f"'{name}' is in a payment, but in no deal here"
                fix = "check the name, unless it is an old debt"
                yield self._warning(name, cause, fix)


def _is_initial(name: str) -> bool:
    return len(name.removesuffix(".")) == 1 and name[0].lower() != name[0].upper()


def lookalikes(names: Sequence[str], others: Sequence[str]) -> Iterator[tuple[str, str, str]]:
    """Each name with the others that it may stand for, and words that say how.

    >>> list(lookalikes(["Anne", "Bobby", "Al"], ["Ann", "Bob", "Alex"]))
    [('Anne', 'Ann', 'one typo from'), ('Bobby', 'Bob', 'begins like')]
    """
    typos = dict.fromkeys(near_names(names, others))
    yield from ((name, other, "one typo from") for name, other in typos)
    for name, other in _longer_and_shorter(names, others):
        if (name, other) not in typos:
            yield name, other, "begins like"


def _longer_and_shorter(names: Sequence[str], others: Sequence[str]) -> Iterator[tuple[str, str]]:
    """The pairs of one-word names in which one is how the other begins, as Bob is of Bobby."""
    by_beginning: dict[str, list[str]] = defaultdict(list)
    for other in filter(str.isalpha, others if names else ()):
        by_beginning[_letters(other)[:_SHORTEST_NICKNAME]].append(other)
    for name in filter(str.isalpha, names):
        for other in by_beginning[_letters(name)[:_SHORTEST_NICKNAME]][:_MOST_ALIKE]:
            shorter, longer = sorted((_letters(name), _letters(other)), key=len)
            if shorter != longer and longer.startswith(shorter):
                yield name, other


def near_names(names: Iterable[str], others: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Each name with the others that are one typo from it. Numbers are never typos.

    >>> list(near_names(["Marcp", "player102", "Zoe"], ["Marco", "player101", "Zoë"]))
    [('Marcp', 'Marco'), ('Zoe', 'Zoë')]
    """
    names = list(names)
    index: dict[tuple[str, str], list[str]] = defaultdict(list)
    for other in others if names else ():
        for shortened in _shortenings(other):
            index[shortened].append(other)
    for name in names:
        near = {
            other: None for key in _shortenings(name) for other in index.get(key, ())[:_MOST_ALIKE]
        }
        for other in near:
            if other != name and _one_typo(_letters(name), _letters(other)):
                yield name, other


@lru_cache(maxsize=1 << 16)
def _letters(name: str) -> str:
    """The name without accents or punctuation."""
    plain = "".join(filter(str.isalnum, unicodedata.normalize("NFD", player_key(name))))
    return unicodedata.normalize("NFC", plain) or name


def _shortenings(name: str) -> list[tuple[str, str]]:
    """The name, whole and without each letter. Two names one typo apart share one of these."""
    letters = _letters(name)
    digits = "".join(re.findall(r"\d", letters))
    cuts = [at for at, c in enumerate(letters) if not c.isdigit()] if len(letters) > 2 else []
    return [(digits, letters), *((digits, letters[:at] + letters[at + 1 :]) for at in cuts)]


def _one_typo(one: str, other: str) -> bool:
    """A letter added, dropped or changed, two swapped, or only an accent. Not Dee and Lee."""
    same = next(
        (n for n, (a, b) in enumerate(zip(one, other, strict=False)) if a != b),
        min(len(one), len(other)),
    )
    if not same and len(one) == len(other) <= 4 and one[1:] == other[1:]:
        return False
    one, other = one[same:], other[same:]
    swapped = one[1:2] + one[:1] + one[2:]
    return other in (one, one[1:], swapped) or other[1:] in (one, one[1:])
