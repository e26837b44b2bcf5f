"""What a player may announce: a special, a foul or a surrender."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from scorepad.games.rows.specials import (
    all_in_suits,
    between,
    has_suits_of,
    has_trips,
    is_three_runs,
    is_three_suited_runs,
    pairs,
    ranks_held,
)
from scorepad.schemas.arrays import Array, Mask
from scorepad.schemas.cards import CLUBS, DIAMONDS, HEARTS, SPADES

# The codes here go into stored hashes, so none ever changes. A new special takes the next free
# code, and its rank comes only from its place in SPECIALS.
NOTHING, FOUL, SURRENDER = 0, 5, 6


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
            lambda cards: pairs(cards) == 6,
            "(?:six|6) pairs?"),
    Special(2, "three straights", "runs of 5, 5 and 3",
            is_three_runs,
            "(?:three|3) straights?(?! flush)"),
    Special(3, "three flushes", f"5, 5 and 3 cards each of one suit{_SUITED}",
            lambda cards: has_suits_of(cards, 5, 5, 3),
            "(?:three|3) flush(?:es)?"),
    Special(7, "five pairs and trips", "five pairs and three of a kind",
            lambda cards: (pairs(cards) == 6) & has_trips(cards),
            "(?:five|5) pairs? (?:and|&) (?:a )?trip(?:s|le|let)?"),
    Special(8, "four trips", "three each of four ranks and an odd card",
            lambda cards: ranks_held(cards, at_least=3) == 4,
            "(?:four|4) trip(?:s|les|lets)"),
    Special(9, "one colour", f"all red or all black{_SUITED}",
            lambda cards: all_in_suits(cards, *_RED) | all_in_suits(cards, *_BLACK),
            "(?:one|same) colou?r|all (?:red|black)"),
    Special(10, "all small", "all from 2 to 8",
            lambda cards: between(cards, "2", "8") == 13,
            "all (?:small|low)"),
    Special(11, "all big", "all from 8 to ace",
            lambda cards: between(cards, "8", "A") == 13,
            "all (?:big|high)"),
    Special(12, "three quads", "four each of three ranks and an odd card",
            lambda cards: ranks_held(cards, at_least=4) == 3,
            "(?:three|3) quads"),
    Special(13, "three straight flushes", f"runs of 5, 5 and 3, each of one suit{_SUITED}",
            is_three_suited_runs,
            "(?:three|3) straight flush(?:es)?"),
    Special(14, "twelve royals", "twelve or more from jack to ace",
            lambda cards: between(cards, "J", "A") >= 12,
            "(?:twelve|12) royals"),
    Special(4, "complete straight", "one card of each rank",
            lambda cards: ranks_held(cards, at_least=1) == 13,
            "complete straight|dragon"),
    Special(15, "suited dragon", f"one whole suit{_SUITED}",
            lambda cards: has_suits_of(cards, 13),
            "suited dragon"),
)  # fmt: skip
"""From low to high."""

SPECIAL_KEYS = [special.key for special in SPECIALS]
SPECIAL_CODES = [special.code for special in SPECIALS]
_NAMES = {NOTHING: "", FOUL: "foul", SURRENDER: "surrender"} | {s.code: s.name for s in SPECIALS}
NAMES = [_NAMES[code] for code in range(len(_NAMES))]
"""By code."""

_PATTERNS = {special.code: special.pattern.replace(" ", r"[\s_-]+") for special in SPECIALS} | {
    FOUL: r"foul(?:ed|s)?",
    SURRENDER: r"(?:surrender|fold)(?:ed|s)?",
}
DECLARATION = re.compile(rf"\b(?:{'|'.join(f'({p})' for p in _PATTERNS.values())})\b", re.I)
_NOT_DECLARED = ("", "-", "no", "none", "false")


@lru_cache(maxsize=4096)
def split_declaration(text: str) -> tuple[int, str]:
    """The code of what a cell declares, and the rest of the cell."""
    match = DECLARATION.search(text)
    if not match:
        return NOTHING, "" if text.strip().casefold() in _NOT_DECLARED else text
    rest = f"{text[: match.start()]} {text[match.end() :]}".strip(" ,:/")
    return list(_PATTERNS)[(match.lastindex or 0) - 1], rest
