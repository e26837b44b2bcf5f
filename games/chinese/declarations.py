"""What a player may announce: a special, a foul or a surrender."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from scorepad.games.chinese import specials
from scorepad.schemas.arrays import Array, Mask

# The codes here go into stored hashes, so none ever changes. A new special takes the next free
# code, and its rank comes only from its place in SPECIALS.
NOTHING, FOUL, SURRENDER = 0, 5, 6


class Special(NamedTuple):
    code: int
    name: str
    key: str
    """The rule key that says what it pays."""
    pattern: str
    """The ways in which it is written."""
    needs: str
    """What the cards must be, in words."""
    holds: Callable[[Array], Mask]
    """Which hands of 13 cards bear it out."""


SPECIALS = (
    Special(
        1,
        "six pairs",
        "six_pairs",
        r"(?:six|6)[\s_-]+pairs?",
        "six pairs and an odd card",
        specials.six_pairs,
    ),
    Special(
        2,
        "three straights",
        "three_straights",
        r"(?:three|3)[\s_-]+straights?",
        "runs of 5, 5 and 3",
        specials.three_straights,
    ),
    Special(
        3,
        "three flushes",
        "three_flushes",
        r"(?:three|3)[\s_-]+flush(?:es)?",
        "5, 5 and 3 cards each of one suit, with the suits written",
        specials.three_flushes,
    ),
    Special(
        4,
        "complete straight",
        "complete_straight",
        r"complete[\s_-]+straight|dragon",
        "one card of each rank",
        specials.complete_straight,
    ),
)
"""From low to high."""

SPECIAL_CODES = [special.code for special in SPECIALS]
_NAMES = {NOTHING: "", FOUL: "foul", SURRENDER: "surrender"} | {s.code: s.name for s in SPECIALS}
NAMES = [_NAMES[code] for code in range(len(_NAMES))]
"""By code."""
RANKS = [SPECIAL_CODES.index(c) + 1 if c in SPECIAL_CODES else 0 for c in range(len(NAMES))]
"""By code: 1 for the lowest special, and 0 for what is no special."""

_PATTERNS = {special.code: special.pattern for special in SPECIALS} | {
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
