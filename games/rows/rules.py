"""The rule keys that both games of three rows have."""

from collections.abc import Iterator

from scorepad.schemas.rules import POINT_VALUE_PLACES, Rules, choice, payout, stake

DOUBLE = -1
"""The value of `scoop: double`."""
EQUAL_ROWS = choice("a back equal to the middle", "foul", "allowed")
SCOOP = payout(0, "extra units for winning all three rows", double=DOUBLE, off=0)
UNIT = stake(100, "money for one unit", least=1)


class RowRules(Rules):
    """The keys of every game that compares three rows. Each declares those that can be set."""

    equal_rows: str
    scoop: int
    unit: int
    wheel: str = "lowest"
    banker_ties: bool = False

    @property
    def point_value(self) -> int:
        return self.unit * 10**POINT_VALUE_PLACES // 100

    @property
    def allows_equal_rows(self) -> bool:
        return self.equal_rows == "allowed"

    @property
    def wheel_is_second(self) -> bool:
        return self.wheel == "second"

    def scoop_in_words(self) -> Iterator[str]:
        if self.scoop == DOUBLE:
            yield "Winning all three rows doubles what they pay."
        elif self.scoop:
            yield f"Winning all three rows takes {self.scoop} more."
