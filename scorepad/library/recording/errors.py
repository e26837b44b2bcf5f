"""Any `InvalidValue` refuses an entry. To these, a front end adds how its user goes on."""

from scorepad.schemas.errors import InvalidValue


class NeedsConfirming(InvalidValue):
    """An entry that is probably a slip. It is taken if it is given again as `confirmed`."""

    def __init__(self, cause: str, fix: str = "", right_if: str = "it is right as it is") -> None:
        super().__init__(cause, fix or f"confirm it if {right_if}")
        self.mend = fix
        """How to mend it, if that needs saying."""
        self.right_if = right_if
        """The case in which it should be confirmed."""


class TooFewPlayers(InvalidValue):
    def __init__(self) -> None:
        super().__init__("a deal needs two or more players", "seat another")


class OutOfDate(InvalidValue):
    """An entry was made on a screen that no longer shows the night as it is."""

    def __init__(self) -> None:
        super().__init__("the night has moved on since this screen", "look again")
