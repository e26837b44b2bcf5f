"""The rule keys that both games of three rows have."""

from collections.abc import Iterator
from typing import Any

from scorepad.schemas.rules import POINT_VALUE_PLACES, Key, Rules, payout, stake

DOUBLE = -1
"""The value of `scoop: double`."""


def equal_rows_key(default: str) -> Any:
    return Key("a back equal to the middle", {"foul": "foul", "allowed": "allowed"}).field(default)


def scoop_key(default: int) -> Any:
    return payout(default, "extra units for winning all three rows", double=DOUBLE, off=0)


def unit_key() -> Any:
    return stake(100, "money for one unit", least=1)


class RowRules(Rules):
    """What the rules of every game of three rows have.

    Each game declares as fields those that can be set, in the order in which it lists its keys.
    """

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

    @property
    def declarations(self) -> list[str]:
        """What a player may declare, other than a foul."""
        return []

    def scoop_in_words(self) -> Iterator[str]:
        if self.scoop == DOUBLE:
            yield "Winning all three rows doubles what they pay."
        elif self.scoop:
            yield f"Winning all three rows takes {self.scoop} more."
