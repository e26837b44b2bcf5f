"""The rule keys, the built-in rule sets and the words of closed Chinese Poker."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

from scorepad.cells.entries import AMOUNT
from scorepad.games.rows.declarations import SPECIALS, Special
from scorepad.games.rows.rules import DOUBLE, RowRules, equal_rows_key, scoop_key, unit_key
from scorepad.schemas.errors import counted, listed
from scorepad.schemas.rules import UNSET, Key, RuleSet, choice, payout, switch

NAME = "chinese"
TITLE = "Chinese Poker"
BET = rf"\bbets?(?![a-z])[\s:=]*({AMOUNT})"
AMOUNT_WORDS = r"[,;]\s*bets?[\s:=]*"
"""A bet counts only after something else: alone, the word may be a player's name."""
_BANKER = Key("only this player's pairs settle", {"none": ""}, names_a_player=True)


def _unusual_special(name: str) -> Any:
    """The key of a special that is off until it is given a value."""
    return payout(UNSET, f"special: {name}", off=UNSET)


@dataclass(frozen=True, kw_only=True)
class ChineseRules(RowRules):
    """Each of the specials has a key here, which is named after it."""

    bonuses: bool = switch("strong rows pay more than 1")
    specials: bool = switch("13-card hands may be declared")
    equal_rows: str = equal_rows_key("foul")
    overall: int = payout(0, "extra units for being ahead in a pair", off=0)
    scoop: int = scoop_key(0)
    home_run: bool = switch("winning all nine rows pays double")
    surrender: int = payout(UNSET, "units paid to each opponent for giving up", off=UNSET)
    front_trips: int = payout(3, "bonus: three of a kind in front")
    middle_full_house: int = payout(2, "bonus: a full house in the middle")
    middle_quads: int = payout(4, "bonus: four of a kind in the middle")
    back_quads: int = payout(4, "bonus: four of a kind at the back")
    middle_straight_flush: int = payout(5, "bonus: a straight flush in the middle")
    back_straight_flush: int = payout(5, "bonus: a straight flush at the back")
    six_pairs: int = payout(3, "special: six pairs")
    three_straights: int = payout(3, "special: three straights")
    three_flushes: int = payout(3, "special: three flushes")
    five_pairs_and_trips: int = _unusual_special("five pairs and trips")
    four_trips: int = _unusual_special("four trips")
    one_colour: int = _unusual_special("one colour")
    all_small: int = _unusual_special("all small")
    all_big: int = _unusual_special("all big")
    three_quads: int = _unusual_special("three quads")
    three_straight_flushes: int = _unusual_special("three straight flushes")
    twelve_royals: int = _unusual_special("twelve royals")
    complete_straight: int = payout(13, "special: one card of each rank")
    suited_dragon: int = _unusual_special("suited dragon")
    unit: int = unit_key()
    overall_by: str = choice("what a player must be ahead on to take overall", "units", "rows")
    wheel: str = choice("where A-2-3-4-5 ranks among the straights", "lowest", "second")
    special_order: str = choice("which of two specials wins", "list", "value")
    banker: str = _BANKER.field("")
    """Reading moves it to the banker's seat, so the rules of a deal that is read name nobody."""
    banker_ties: bool = switch("the banker wins a tied row")

    def pays_for(self, special: Special) -> int:
        """UNSET for a special that is off."""
        return int(getattr(self, special.key))

    @property
    def ranked_specials(self) -> list[Special]:
        """Those that are not off, from low to high."""
        paid = [special for special in SPECIALS if self.pays_for(special) != UNSET]
        return sorted(paid, key=self.pays_for) if self.special_order == "value" else paid

    @property
    def declarations(self) -> list[str]:
        specials = [special.name for special in self.ranked_specials if self.specials]
        return specials if self.surrender == UNSET else ["surrender", *specials]

    @property
    def pays_across_rows(self) -> bool:
        """A house rule makes a pair's total more than the sum of its rows."""
        return bool(self.overall or self.scoop or self.home_run)

    def in_words(self) -> Iterator[str]:
        if self.banker:
            yield f"Each player settles only with the banker, {self.banker}, at 1 unit a row."
        else:
            yield "Each pair of players settles at 1 unit a row."
        yield "A foul loses all three rows."
        if self.banker_ties:
            yield "A banker wins a tied row."
        if self.allows_equal_rows:
            yield "A back may equal the middle."
        if self.wheel_is_second:
            yield "A-2-3-4-5 is the second highest straight."
        if self.bonuses:
            keys = self.declared_keys()
            hands = {key: keys[key].about.removeprefix("bonus: ") for key in BONUS_KEYS}
            bonuses = (f"{getattr(self, key)} for {hand}" for key, hand in hands.items())
            yield f"A row that wins takes, instead of the 1, {listed(bonuses)}."
        if self.overall:
            leader = "wins more rows" if self.overall_by == "rows" else "is then ahead on units"
            yield f"Whoever {leader} takes {self.overall} more."
        yield from self.scoop_in_words()
        if self.home_run:
            yield "Winning all nine rows against three players doubles all that they pay."
        if self.specials:
            specials = (f"{each.name} {self.pays_for(each)}" for each in self.ranked_specials)
            yield (
                "A declared special takes its value from each ordinary hand, foul or lower "
                f"special. From low to high: {listed(specials)}."
            )
        if self.surrender != UNSET:
            price = counted(self.surrender, "unit")
            yield f"A player may give up, for {price} to each opponent."


BONUS_KEYS = [name for name, key in ChineseRules.declared_keys().items() if "bonus:" in key.about]
_SPECIAL = {"bonuses": True, "specials": True}
_HONG_KONG = _SPECIAL | {"middle_quads": 8, "middle_straight_flush": 10}
_TAIWAN = _HONG_KONG | {
    "scoop": DOUBLE, "home_run": True, "special_order": "value", "six_pairs": 4,
    "five_pairs_and_trips": 5, "four_trips": 6, "one_colour": 10, "all_small": 12, "all_big": 15,
    "three_quads": 20, "three_straight_flushes": 22, "twelve_royals": 24, "complete_straight": 36,
    "suited_dragon": 108,
}  # fmt: skip
_US_CASINO = _SPECIAL | {"overall": 1, "overall_by": "rows"}
_regional = partial(RuleSet, is_regional=True)
RULE_SETS = (
    RuleSet("basic", NAME, {}, "One unit a row, and no extras. The default for Chinese Poker."),
    RuleSet("special", NAME, _SPECIAL, "Row bonuses and declared specials."),
    RuleSet("2-4", NAME, {"overall": 1}, "Two rows of three pay 2, and all three pay 4."),
    RuleSet("1-6", NAME, {"scoop": 3}, "Two rows of three pay 1, and all three pay 6."),
    _regional(
        "us-casino", NAME, _US_CASINO, "Bonuses, specials, and 1 more for winning more rows."
    ),
    _regional(
        "hong-kong", NAME, _HONG_KONG, "Bonuses, the top two doubled in the middle, and specials."
    ),
    _regional("taiwan", NAME, _TAIWAN, "Thirteen specials, and a scoop and a home run pay double."),
)
