"""What a player may announce: a special, a foul or a surrender."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from scorepad.games.chinese import specials
from scorepad.schemas.arrays import Array, Mask
from scorepad.schemas.rules import UNSET

# The codes here go into stored hashes, so none ever changes. A new special takes the next free
# code, and its rank comes only from its place in SPECIALS.
NOTHING, FOUL, SURRENDER = 0, 5, 6


class Special(NamedTuple):
    """Its entry in SPECIALS gives it a rule key, a spelling, a rank and a check of the cards."""

    code: int
    name: str
    needs: str
    """What the cards must be, in words."""
    holds: Callable[[Array], Mask]
    """Which hands of 13 cards bear it out."""
    pattern: str
    """The ways in which it is written. A space stands for any gap between words."""
    default: int = UNSET
    """What it pays. Most are off until their key gives them a value."""
    summary: str = ""
    """What the list of keys calls it, where that is not its name."""

    @property
    def key(self) -> str:
        """The rule key that says what it pays."""
        return self.name.replace(" ", "_")


_SUITED = ", with the suits written"
SPECIALS = (
    Special(1, "six pairs", "six pairs and an odd card",
            specials.six_pairs, "(?:six|6) pairs?", default=3),
    Special(2, "three straights", "runs of 5, 5 and 3",
            specials.three_straights, "(?:three|3) straights?(?! flush)", default=3),
    Special(3, "three flushes", f"5, 5 and 3 cards each of one suit{_SUITED}",
            specials.three_flushes, "(?:three|3) flush(?:es)?", default=3),
    Special(7, "five pairs and trips", "five pairs and three of a kind",
            specials.five_pairs_and_trips, "(?:five|5) pairs? (?:and|&) (?:a )?trip(?:s|le|let)?"),
    Special(8, "four trips", "three each of four ranks and an odd card",
            specials.four_trips, "(?:four|4) trip(?:s|les|lets)"),
    Special(9, "one colour", f"all red or all black{_SUITED}",
            specials.one_colour, "(?:one|same) colou?r|all (?:red|black)"),
    Special(10, "all small", "all from 2 to 8",
            specials.all_small, "all (?:small|low)"),
    Special(11, "all big", "all from 8 to ace",
            specials.all_big, "all (?:big|high)"),
    Special(12, "three quads", "four each of three ranks and an odd card",
            specials.three_quads, "(?:three|3) quads"),
    Special(13, "three straight flushes", f"runs of 5, 5 and 3, each of one suit{_SUITED}",
            specials.three_straight_flushes, "(?:three|3) straight flush(?:es)?"),
    Special(14, "twelve royals", "twelve or more from jack to ace",
            specials.twelve_royals, "(?:twelve|12) royals"),
    Special(4, "complete straight", "one card of each rank",
            specials.complete_straight, "complete straight|dragon", default=13,
            summary="one card of each rank"),
    Special(15, "suited dragon", f"one whole suit{_SUITED}",
            specials.suited_dragon, "suited dragon"),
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
