"""Warnings that need the whole run in view: typos in names, and settings that did nothing."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

import numpy as np

from scorepad.games.rule_sets import RuleSet
from scorepad.games.scorer import Scored
from scorepad.parsers.deals.raw import RawDeals
from scorepad.schemas.arrays import Array
from scorepad.schemas.deals import Deals, Payment
from scorepad.schemas.errors import counted
from scorepad.schemas.names import player_key
from scorepad.schemas.problems import Level, Problem
from scorepad.schemas.rules import GAME_TITLES, KEYS, Game
from scorepad.scoring.outcome import Outcome
from scorepad.scoring.tables import Totals

RESULTS_DIFFER = "results-differ"
RARE = 3
"""A name in no more deals than this may be a typo of one that is in three times as many."""
_MOST_COMPARED = 5_000
"""Among more names than this, near misses are mostly chance, and are not looked for."""
_MONEY_KEYS = {"unit": "chip_value", "chip_value": "unit"}


class Review:
    def __init__(self, problems: list[Problem], overrides: Sequence[RuleSet]) -> None:
        self._problems, self._overrides = list(problems), overrides
        self._said: set[tuple[str, str]] = set()
        self._with_content: set[str] = set()
        self._games: dict[str, set[int]] = defaultdict(set)
        self._money_keys: dict[tuple[str, str], int] = {}
        self._deals: Counter[str] = Counter()
        self._first_seen: dict[str, tuple[str, int]] = {}
        self._company: dict[str, set[str]] = {}
        self._sheets: dict[str, dict[str, Totals]] = defaultdict(dict)
        self._differing, self._first_difference = 0, ("", 0)

    def batch(
        self,
        source: str,
        sheet: RawDeals,
        scored: Scored,
        paid: list[Payment],
        problems: list[Problem],
    ) -> list[Problem]:
        """Take note of a batch. Gives its problems, less those that its file has had already."""
        file = sheet.origin.file
        if len(sheet.deals) or sheet.payments or any(note.level != "warning" for note in problems):
            self._with_content.add(source)
        self._games[file].update(np.flatnonzero(np.bincount(sheet.deals.deals["game"])).tolist())
        for setting in (s for each in sheet.settings for s in each if s.name in _MONEY_KEYS):
            self._money_keys.setdefault((file, setting.name), setting.line)
        for part in scored.parts:
            self._count_names(part.deals)
            self._count_differences(part)
            if file != source:
                self._sheets[source].setdefault(file, Totals()).add(part)
        for payment in paid:
            for name in (payment.payer, payment.payee):
                self._first_seen.setdefault(name, (payment.file, payment.line))
        fresh, self._problems = self._problems, []
        for note in problems:
            if not note.code or (note.file, note.code) not in self._said:
                self._said.add((note.file, note.code or ""))
                fresh.append(note)
        return fresh

    def _count_differences(self, part: Outcome) -> None:
        deals = np.flatnonzero(part.deals.any_seat(part.differs()))
        if len(deals) and not self._differing:
            table = part.deals.deals
            line = max(table["line"][deals[0]], table["result_line"][deals[0]])
            self._first_difference = table.text("file", deals[0]), int(line)
        self._differing += len(deals)

    def _count_names(self, batch: Deals) -> None:
        codes, names = batch.seats.words("player")
        if len(self._deals) > _MOST_COMPARED:
            return
        counts = np.bincount(codes, minlength=len(names))
        self._deals.update({n: c for n, c in zip(names, counts.tolist(), strict=True) if c})
        rare = np.array([0 < self._deals[name] <= RARE for name in names])
        if rare.any() and len(self._deals) <= _MOST_COMPARED:
            self._note_company(batch, np.flatnonzero(rare[codes]))

    def _note_company(self, batch: Deals, seats: Array) -> None:
        codes, names = batch.seats.words("player")
        file, tables = batch.deals.text("file", 0), {}
        for seat, deal in zip(seats.tolist(), batch.deal_of[seats].tolist(), strict=True):
            if deal not in tables:
                own = batch.seats_of(deal)
                tables[deal] = {names[code] for code in codes[own.start : own.stop].tolist()}
            name = names[codes[seat]]
            self._first_seen.setdefault(name, (file, int(batch.seats["line"][seat])))
            self._company[name] = (
                self._company[name] | tables[deal] if name in self._company else tables[deal]
            )

    def closing(self, sources: list[str]) -> list[Problem]:
        empty = [name for name in sources if name not in self._with_content]
        fix = "check that this is the right file"
        level: Level = "warning" if self._with_content else "unreadable"
        problems = [Problem(level, name, None, "it holds no deals", fix) for name in empty]
        if self._differing:
            cause = (
                f"in {counted(self._differing, 'deal')} the recorded result differs from the cards"
            )
            fix = "the cards count, and 'scorepad audit' says why"
            problems.append(Problem("warning", *self._first_difference, cause, fix, RESULTS_DIFFER))
        return [
            *self._problems,
            *problems,
            *self._idle_settings(),
            *self._summaries(),
            *self._typos(),
        ]

    def _summaries(self) -> Iterator[Problem]:
        """A sheet that only adds up the others doubles every result."""
        for sheets in self._sheets.values():
            nets = {file: totals.nets() for file, totals in sheets.items()}
            every = Counter[str]()
            for each in nets.values():
                every.update(each)
            for file, own in reversed(nets.items()):
                if any(own.values()) and all(
                    2 * own.get(name, 0) == n for name, n in every.items()
                ):
                    cause = "this sheet's results equal those of the other sheets together"
                    fix = "if it is their summary, it counts twice: name it Totals"
                    yield Problem("warning", file, None, cause, fix)
                    break

    def _idle_settings(self) -> Iterator[Problem]:
        """A stake of the game that was not played leaves the money at its default."""
        for (file, name), line in self._money_keys.items():
            other = _MONEY_KEYS[name]
            games = self._games[file]
            if (
                KEYS[name].game not in games
                and KEYS[other].game in games
                and (file, other) not in self._money_keys
            ):
                cause = f"{name} is a key of {GAME_TITLES[KEYS[name].game]} and does nothing here"
                yield Problem("warning", file, line or None, cause, f"did you mean '{other}'?")
        played = set[int]().union(*self._games.values())
        for layer in self._overrides:
            games = {layer.game} if layer.game else {KEYS[name].game for name in layer.values}
            for game in sorted(games - played - {Game.NONE}) if played else ():
                cause = f"there is no deal of {GAME_TITLES[game]} for this to touch"
                option = layer.name if layer.name == "--set" else f"--rules {layer.name}"
                yield Problem("warning", option, None, cause, "check the option and the game")

    def _typos(self) -> Iterator[Problem]:
        if len(self._deals) > _MOST_COMPARED:
            return
        rare = [name for name in self._first_seen if self._deals[name] <= RARE]
        suspects = set()
        common = [name for name, _ in self._deals.most_common()]
        for name, regular in near_names(rare, common):
            ours, theirs = self._deals[name], self._deals[regular]
            # Two spellings that differ only in accents or punctuation are suspect at any count.
            alike = _letters(name) == _letters(regular) and (theirs, name) > (ours, regular)
            if (alike or theirs >= 3 * ours) and regular not in self._company.get(name, ()):
                cause = f"'{name}' is rare, and one typo from '{regular}'"
                fix = "if they are one player, mend the spelling"
                yield Problem("warning", *self._first_seen[name], cause, fix, "name")
                suspects.add(name)
        for name in rare if self._deals else ():
            if not self._deals[name] and name not in suspects:
                cause = f"'{name}' is in a payment, but in no deal here"
                fix = "check the name, unless it is an old debt"
                yield Problem("warning", *self._first_seen[name], cause, fix, "name")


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
        near = {other: None for key in _shortenings(name) for other in index.get(key, ())[:20]}
        for other in near:
            if other != name and _one_typo(_letters(name), _letters(other)):
                yield name, other


@lru_cache(maxsize=1 << 16)
def _letters(name: str) -> str:
    """The name without accents or punctuation."""
    plain = "".join(filter(str.isalnum, unicodedata.normalize("NFD", player_key(name))))
    return unicodedata.normalize("NFC", plain) or name


def _shortenings(name: str) -> list[tuple[str, str]]:
    """The name, and the name less each letter. Two names one typo apart share one of these."""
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
