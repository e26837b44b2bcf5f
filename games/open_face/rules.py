"""The rule keys, the built-in rule set and the words of Open Face."""

from collections.abc import Iterator
from dataclasses import dataclass

from scorepad.cells.entries import AMOUNT
from scorepad.games.rows.rules import RowRules, equal_rows_key, scoop_key, unit_key
from scorepad.schemas.errors import listed
from scorepad.schemas.rules import RuleSet, choice, payout, switch

NAME = "open-face"
TITLE = "Open Face"
ROYALTY_HANDS = (
    "trips", "straight", "flush", "full_house", "quads", "straight_flush", "royal_flush",
)  # fmt: skip
"""How the keys name the hands that may earn a royalty in the middle or at the back, low to high."""


_FANTASYLAND = r"\b(?:in\s)?fantasy[\s-]?land\b"
_DISCARDS = r"\bdiscard(?:s|ed)?\b:?"
_FIRST_STREET = r"(?<=\b[2-9tjqka][cdhs♠-♧])0\b"
HAND_WORDS = rf"(?<=[\s,;])(?:{_FANTASYLAND}|{_DISCARDS})|{_FIRST_STREET}"
"""They count only after something else: alone, such a word may be a player's name."""
PART_START = r"(?:in\W)?fantasy|stack|discard"
LINE_PARTS = {
    "in_fantasyland": _FANTASYLAND,
    "stack": rf"\bstack[\s:=]*({AMOUNT})",
    "discards": rf"{_DISCARDS}(.*)",
}
"""What may follow the rows on a player's line. Discards take all that the others leave."""


@dataclass(frozen=True, kw_only=True)
class OpenFaceRules(RowRules):
    """Royalties have keys of their own, so that a bonus set for the closed game changes none."""

    equal_rows: str = equal_rows_key("allowed")
    scoop: int = scoop_key(3)
    stay: str = choice("the least hand behind that stays in Fantasyland", "quads", "full-house")
    royalty_middle_trips: int = payout(2, "royalty: three of a kind in the middle")
    royalty_middle_straight: int = payout(4, "royalty: a straight in the middle")
    royalty_middle_flush: int = payout(8, "royalty: a flush in the middle")
    royalty_middle_full_house: int = payout(12, "royalty: a full house in the middle")
    royalty_middle_quads: int = payout(20, "royalty: four of a kind in the middle")
    royalty_middle_straight_flush: int = payout(30, "royalty: a straight flush in the middle")
    royalty_middle_royal_flush: int = payout(50, "royalty: a royal flush in the middle")
    royalty_back_trips: int = payout(0, "royalty: three of a kind at the back")
    royalty_back_straight: int = payout(2, "royalty: a straight at the back")
    royalty_back_flush: int = payout(4, "royalty: a flush at the back")
    royalty_back_full_house: int = payout(6, "royalty: a full house at the back")
    royalty_back_quads: int = payout(10, "royalty: four of a kind at the back")
    royalty_back_straight_flush: int = payout(15, "royalty: a straight flush at the back")
    royalty_back_royal_flush: int = payout(25, "royalty: a royal flush at the back")
    progressive: bool = switch("for advice: KK, AA and trips earn a Fantasyland of 15, 16 and 17")
    fantasyland_value: int = payout(10, "for advice: the units that a Fantasyland of 14 is worth")
    unit: int = unit_key()

    def in_words(self) -> Iterator[str]:
        yield "Each pair of players settles at 1 unit a row, and the difference of their royalties."
        yield "A foul loses all three rows, and has no royalties."
        yield from self.scoop_in_words()
        yield "The royalties in front run from 1 for a pair of sixes to 22 for three aces."
        for row, where in ("middle", "In the middle"), ("back", "At the back"):
            values = {hand: getattr(self, f"royalty_{row}_{hand}") for hand in ROYALTY_HANDS}
            paid = [f"{hand.replace('_', ' ')} {value}" for hand, value in values.items() if value]
            yield f"{where}: {listed(paid) or 'none'}."
        middle = ", or a full house or better in the middle" if self.stay == "full-house" else ""
        yield (
            "Queens or better in front earn Fantasyland, which moves no money. Staying there takes "
            f"three of a kind in front, or four of a kind or better at the back{middle}."
        )


ROYALTY_KEYS = [name for name in OpenFaceRules.declared_keys() if name.startswith("royalty_")]
RULE_SETS = (
    RuleSet(NAME, NAME, {}, "Royalties, and 3 more for a scoop. The default for Open Face."),
)
