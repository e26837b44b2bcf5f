"""The rule keys and the built-in rule sets of closed Chinese Poker."""

from dataclasses import dataclass

from scorepad.schemas.rules import (
    POINT_VALUE_PLACES,
    UNSET,
    Rules,
    RuleSet,
    choice,
    payout,
    stake,
    switch,
)

NAME = "chinese"
DOUBLE = -1
"""The value of `scoop: double`."""


class RowRules(Rules):
    """The keys of every game that compares three rows. Each declares them with its defaults."""

    equal_rows: str
    scoop: int
    unit: int

    @property
    def point_value(self) -> int:
        return self.unit * 10**POINT_VALUE_PLACES // 100

    @property
    def allows_equal_rows(self) -> bool:
        return self.equal_rows == "allowed"


@dataclass(frozen=True)
class ChineseRules(RowRules):
    bonuses: bool = switch("strong rows pay more than 1")
    specials: bool = switch("13-card hands may be declared")
    equal_rows: str = choice("a back equal to the middle", "foul", "allowed")
    overall: int = payout(0, "extra units for being ahead in a pair", off=0)
    scoop: int = payout(0, "extra units for winning all three rows", double=DOUBLE, off=0)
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
    complete_straight: int = payout(13, "special: one card of each rank")
    unit: int = stake(100, "money for one unit", least=1)

    @property
    def pays_across_rows(self) -> bool:
        """A house rule makes a pair's total more than the sum of its rows."""
        return bool(self.overall or self.scoop or self.home_run)


BONUS_KEYS = (
    "front_trips", "middle_full_house", "middle_quads", "back_quads", "middle_straight_flush",
    "back_straight_flush",
)  # fmt: skip

RULE_SETS = (
    RuleSet("basic", NAME, {}, "One unit a row, and no extras. The default for Chinese Poker."),
    RuleSet(
        "special", NAME, {"bonuses": True, "specials": True}, "Row bonuses and declared specials."
    ),
    RuleSet("2-4", NAME, {"overall": 1}, "Two rows of three pay 2, and all three pay 4."),
    RuleSet("1-6", NAME, {"scoop": 3}, "Two rows of three pay 1, and all three pay 6."),
)
