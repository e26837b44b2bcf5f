"""What a game offers to `record`: the questions of a deal, and the answers as notebook text.

A recorder decides nothing about the play. Its text is read by the notebook's reader and checked by
the game's own code, and it looks at the deal as that was read to choose its next question.
"""

from collections.abc import Mapping
from typing import NamedTuple, Protocol

from scorepad.schemas.deals import Deals
from scorepad.schemas.names import player_key
from scorepad.schemas.problems import Checker
from scorepad.scoring.outcome import Outcome

OWN_LINE = "line"
"""The topic of what may stand anywhere on a player's line. It corrects what was there."""


class Answer(NamedTuple):
    """One answer, in the words of the notebook."""

    topic: str
    """What it tells of a player, or else the key of a line of the deal, such as `vela`."""
    player: str | None
    text: str


class Question(NamedTuple):
    """What to ask next. Its answer takes the same topic and player."""

    topic: str
    player: str | None
    prompt: str
    hint: str
    """How to answer. It is shown whenever it differs from the one before."""
    may_be_empty: bool = False


class OpenDeal(NamedTuple):
    """A deal that is being taken down."""

    players: tuple[str, ...] = ()
    way: str = ""
    """One of the recorder's `ways`."""
    entries: tuple[Answer, ...] = ()
    carried: Mapping[str, str] = {}
    """Words that the deal before adds to some players' lines."""

    def about(self, player: str) -> list[Answer]:
        return [entry for entry in self.entries if entry.player == player]

    def has(self, player: str | None, *topics: str) -> bool:
        return any(entry.player == player and entry.topic in topics for entry in self.entries)


class Recorder(Protocol):
    """In each method, `read` is the open deal as the reader gave it."""

    stakes: tuple[str, ...]
    """The rule keys that are asked for when a night begins."""
    ways: Mapping[str, str] = {}
    """Where a deal can be taken down in several ways, each one's name and what it asks for."""
    examples: tuple[tuple[str, str], ...]
    """Answers with their meanings, for the help."""

    def player_text(self, deal: OpenDeal, player: str) -> str:
        """What follows a player's name. Something harmless stands in for what is still to come."""

    def check(self, checker: Checker, deal: OpenDeal) -> None:
        """Find what is wrong already with a deal that may be unfinished."""

    def question(self, deal: OpenDeal, read: Deals) -> Question | None:
        """What to ask next, or None if the deal is complete."""

    def entry(self, question: Question, answer: str, read: Deals) -> Answer:
        """The answer with any shorthand spelled out."""
        return Answer(question.topic, question.player, answer)

    def tidied(self, entry: Answer, before: Deals, read: Deals) -> Answer:
        """An entry that has passed the checks, as it should stand in the notebook."""
        return entry

    def carried(self, outcome: Outcome) -> Mapping[str, str]:
        """What an outcome of one deal adds to the players' lines in the next."""
        return {}


def seat_of(read: Deals, player: str) -> int:
    """A player's place in a batch of one deal."""
    return [player_key(read.player(seat)) for seat in read.seats_of(0)].index(player_key(player))
