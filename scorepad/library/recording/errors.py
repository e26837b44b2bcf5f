"""The ways in which an entry is refused. The night is then as it was before.

Any `InvalidValue` is a refusal. To those here, a front end adds how its user goes on.
"""

from scorepad.games.recorder import Question
from scorepad.schemas.errors import InvalidValue


class NeedsConfirming(InvalidValue):
    """An entry that is probably a slip. It is taken if it is given again as `confirmed`."""

    def __init__(self, cause: str, fix: str = "", right_if: str = "it is right as it is") -> None:
        super().__init__(cause, fix or f"confirm it if {right_if}")
        self.mend = fix
        """How to mend it, if that needs saying."""
        self.right_if = right_if
        """The case in which it should be confirmed."""


class NotUnderstood(InvalidValue):
    def __init__(self, cause: str) -> None:
        super().__init__(cause, "write it as in a notebook")


class TooFewPlayers(InvalidValue):
    def __init__(self) -> None:
        super().__init__("a deal needs two or more players", "seat another")


class Unscorable(InvalidValue):
    """A whole deal that cannot be saved. `player` is the one to mend it, if that is known."""

    def __init__(self, cause: str, fix: str, player: str | None) -> None:
        super().__init__(cause, fix)
        self.player = player


class Unfinished(InvalidValue):
    """A deal that was given whole still lacks the answer to a question."""

    def __init__(self, question: Question) -> None:
        super().__init__(f"the deal lacks an entry ({question.prompt})", "add it")
        self.question = question


class OutOfDate(InvalidValue):
    """An entry was made on a screen that no longer shows the night as it is."""

    def __init__(self) -> None:
        super().__init__("the night has moved on since this screen", "look again")


class NotAtTheTable(InvalidValue):
    """An entry names somebody who is not dealt in."""
