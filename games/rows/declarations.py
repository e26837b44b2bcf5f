"""What a player may announce: a special, a foul or a surrender."""

import re
from collections.abc import Callable
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np

from scorepad.schemas.arrays import Array, Mask, among_sorted
from scorepad.schemas.cards import ACE, CLUBS, DIAMONDS, HEARTS, RANKS, SPADES, UNSEEN
from scorepad.scoring.deck import card_bits, rank_counts, ranks_held_at_least
from scorepad.scoring.strength import CardSum

# The codes here go into stored hashes, so none ever changes. A new special takes the next free
# code, and its rank comes only from its place in SPECIALS.
NOTHING, FOUL, SURRENDER = 0, 5, 6


_suit_counts = CardSum(1 << 4 * (np.arange(UNSEEN) >> 4))
"""Counts a hand's cards of each suit, in four bits apiece."""


def _runs(length: int, bits_each: int) -> list[int]:
    """Each run, with the ace high or low, as a number with so many bits to a rank."""
    ladder = [1 << bits_each * rank for rank in (ACE, *range(13))]
    return [sum(ladder[low : low + length]) for low in range(15 - length)]


@cache
def _three_runs() -> Array:
    """The counts of ranks that runs of 5, 5 and 3 can have, lowest first."""
    return np.sort([sum(rows) for rows in product(_runs(5, 4), _runs(5, 4), _runs(3, 4))])


@cache
def _three_suited_runs() -> Array:
    """The cards, as bits, of suited runs of 5, 5 and 3 that share no card; lowest first."""
    fives, threes = (np.ravel(_runs(n, 1) << 13 * np.arange(4)[:, None]) for n in (5, 3))
    hands = (fives[:, None, None] | fives[:, None] | threes).ravel()
    return np.sort(hands[np.bitwise_count(hands) == 13])


def _ranks_held(cards: Array, at_least: int) -> Array:
    """How many ranks come at least so many times."""
    return np.bitwise_count(ranks_held_at_least(rank_counts(cards), at_least))


def _pairs(cards: Array) -> Array:
    """How many pairs there are, where four alike are two."""
    return _ranks_held(cards, 2) + _ranks_held(cards, 4)


def _between(cards: Array, lowest: str, highest: str) -> Array:
    """How many cards have one of these two ranks, or one between them."""
    ranks = cards & 15
    return ((ranks >= RANKS.index(lowest)) & (ranks <= RANKS.index(highest))).sum(axis=1)


def _all_in_suits(cards: Array, *suits: int) -> Mask:
    return np.asarray(np.isin(cards >> 4, suits).all(axis=1))


def _has_suits_of(cards: Array, *lengths: int) -> Mask:
    """The cards part into groups of these lengths, each of one suit. A suit may serve twice."""
    ways = product([1 << 4 * suit for suit in range(4)], repeat=len(lengths))
    return among_sorted(_suit_counts(cards), np.sort(np.array(list(ways)) @ lengths))


class Special(NamedTuple):
    """A hand of 13 cards that may be declared. What it pays is a key of the closed game."""

    code: int
    name: str
    needs: str
    """What the cards must be, in words."""
    holds: Callable[[Array], Mask]
    """Which hands of 13 cards bear it out."""
    pattern: str
    """The ways in which it is written. A space stands for any gap between words."""

    @property
    def key(self) -> str:
        """The rule key that says what it pays."""
        return self.name.replace(" ", "_")


_SUITED = ", with the suits written"
_RED, _BLACK = (HEARTS, DIAMONDS), (CLUBS, SPADES)
SPECIALS = (
    Special(1, "six pairs", "six pairs and an odd card",
            lambda cards: _pairs(cards) == 6,
            "(?:six|6) pairs?"),
    Special(2, "three straights", "runs of 5, 5 and 3",
            lambda cards: among_sorted(rank_counts(cards), _three_runs()),
            "(?:three|3) straights?(?! flush)"),
    Special(3, "three flushes", f"5, 5 and 3 cards each of one suit{_SUITED}",
            lambda cards: _has_suits_of(cards, 5, 5, 3),
            "(?:three|3) flush(?:es)?"),
    Special(7, "five pairs and trips", "five pairs and three of a kind",
            lambda cards: (_pairs(cards) == 6) & (_ranks_held(cards, 3) > _ranks_held(cards, 4)),
            "(?:five|5) pairs? (?:and|&) (?:a )?trip(?:s|le|let)?"),
    Special(8, "four trips", "three each of four ranks and an odd card",
            lambda cards: _ranks_held(cards, at_least=3) == 4,
            "(?:four|4) trip(?:s|les|lets)"),
    Special(9, "one colour", f"all red or all black{_SUITED}",
            lambda cards: _all_in_suits(cards, *_RED) | _all_in_suits(cards, *_BLACK),
            "(?:one|same) colou?r|all (?:red|black)"),
    Special(10, "all small", "all from 2 to 8",
            lambda cards: _between(cards, "2", "8") == 13,
            "all (?:small|low)"),
    Special(11, "all big", "all from 8 to ace",
            lambda cards: _between(cards, "8", "A") == 13,
            "all (?:big|high)"),
    Special(12, "three quads", "four each of three ranks and an odd card",
            lambda cards: _ranks_held(cards, at_least=4) == 3,
            "(?:three|3) quads"),
    Special(13, "three straight flushes", f"runs of 5, 5 and 3, each of one suit{_SUITED}",
            lambda cards: among_sorted(card_bits(cards), _three_suited_runs()),
            "(?:three|3) straight flush(?:es)?"),
    Special(14, "twelve royals", "twelve or more from jack to ace",
            lambda cards: _between(cards, "J", "A") >= 12,
            "(?:twelve|12) royals"),
    Special(4, "complete straight", "one card of each rank",
            lambda cards: _ranks_held(cards, at_least=1) == 13,
            "complete straight|dragon"),
    Special(15, "suited dragon", f"one whole suit{_SUITED}",
            lambda cards: _has_suits_of(cards, 13),
            "suited dragon"),
)  # fmt: skip
"""From low to high."""

SPECIAL_KEYS = [special.key for special in SPECIALS]
SPECIAL_CODES = [special.code for special in SPECIALS]
SPECIAL_BY_CODE = {special.code: special for special in SPECIALS}
_NAMES = {NOTHING: "", FOUL: "foul", SURRENDER: "surrender"} | {s.code: s.name for s in SPECIALS}
NAMES = [_NAMES[code] for code in range(len(_NAMES))]
"""By code."""

_PATTERNS = {special.code: special.pattern.replace(" ", r"[\s_-]+") for special in SPECIALS} | {
    FOUL: r"foul(?:ed|s)?",
    SURRENDER: r"(?:surrender|fold)(?:ed|s)?",
}
DECLARATION = rf"\b(?:{'|'.join(f'({pattern})' for pattern in _PATTERNS.values())})\b"
_NOT_DECLARED = ("", "-", "no", "none", "false")


@lru_cache(maxsize=4096)
def split_declaration(text: str) -> tuple[int, str]:
    """The code of what a cell declares, and the rest of the cell."""
    match = re.search(DECLARATION, text, re.I)
    if not match:
        return NOTHING, "" if text.strip().casefold() in _NOT_DECLARED else text
    rest = f"{text[: match.start()]} {text[match.end() :]}".strip(" ,:/")
    return list(_PATTERNS)[(match.lastindex or 0) - 1], rest
