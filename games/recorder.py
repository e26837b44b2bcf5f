"""What a game offers to `record` and `serve`: questions or forms, and answers as notebook text.

A recorder decides nothing about the play. Its text is read by the notebook's reader and checked by
the game's own code, and it looks at the deal as that was read to choose its next question.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Protocol

from scorepad.schemas.cards import SUIT_SYMBOLS, SUITS, card_text
from scorepad.schemas.deals import Deals
from scorepad.schemas.money import NO_AMOUNT, amount_text
from scorepad.schemas.names import player_key
from scorepad.schemas.problems import Checker
from scorepad.schemas.rules import UNSET, Rules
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


class Hand(NamedTuple):
    """What is filled in on a form."""

    cards: Sequence[int] = ()
    words: Sequence[str] = ()
    amounts: Mapping[str, str] = {}


class Form(NamedTuple):
    """All that can be said of one player, or of the shared cards, with buttons and no typing."""

    rows: Mapping[str, int]
    """How many cards each row takes, by its name."""
    filled: Hand
    """What the deal says so far."""
    lowest_rank: int = 0
    """Of the deck, counting two as 0."""
    choices: Sequence[str] = ()
    """Words of which at most one is said, such as `foul`."""
    choices_are: str = ""
    marks: Sequence[str] = ()
    """Words that are said or not, such as `fantasyland`."""
    amounts: Mapping[str, str] = {}
    """What each amount is, by the word that stands before it in a notebook."""
    needed: Sequence[str] = ()
    """The amounts that may not be left out."""
    kept: Mapping[str, str] = {}
    """What the player's line has and the form has no place for, by its word. It is kept."""


class OpenDeal(NamedTuple):
    """A deal that is being taken down."""

    players: tuple[str, ...] = ()
    """Those who are dealt in, in the order of `table`."""
    way: str = ""
    """One of the recorder's `ways`."""
    entries: tuple[Answer, ...] = ()
    carried: Mapping[str, str] = {}
    """Words that the deal before adds to some players' lines."""

    table: tuple[str, ...] = ()
    """Everyone, in seat order. There may be more than the game has seats for."""
    resting: tuple[str, ...] = ()
    """Those who chose to sit this deal out."""
    button: str = ""
    """Who has it, in a game in which it moves."""

    @property
    def from_the_button(self) -> tuple[str, ...]:
        """The players as a notebook lists them, which is from the left of the button."""
        first = self.players.index(self.button) + 1 if self.button in self.players else 0
        return self.players[first:] + self.players[:first]

    @property
    def sitting_out(self) -> list[str]:
        return [player for player in self.table if player not in self.players]

    @property
    def is_bare_result(self) -> bool:
        """Whether a result is all that was entered."""
        return bool(self.entries) and all(entry.topic == "result" for entry in self.entries)

    def about(self, player: str | None) -> list[Answer]:
        return [entry for entry in self.entries if entry.player == player]

    def has(self, player: str | None, *topics: str) -> bool:
        return any(entry.topic in topics for entry in self.about(player))


class Recorder(Protocol):
    """In each method, `read` is the open deal as the reader gave it."""

    stakes: tuple[str, ...]
    """The rule keys that are asked for when a night begins."""
    seats: int
    """How many can be dealt in."""
    has_button: bool = False
    """The first seat moves on with each deal."""
    ways: Mapping[str, str] = {}
    """Where a deal can be taken down in several ways, each one's name and what it asks for."""
    examples: tuple[tuple[str, str], ...]
    """Answers with their meanings, for the help."""

    def stakes_offered(self, rules: Rules) -> dict[str, str]:
        """Each stake with the value that is proposed for a new night."""
        return {k: "1" if getattr(rules, k) == UNSET else rules.text(k) for k in self.stakes}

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

    def form(self, read: Deals, seat: int) -> Form:
        """The form for one player. `read` may be a saved deal too."""

    def row_words(self, cards: Sequence[int], lowest_rank: int) -> str:
        """What a player would call a full row of three or five cards."""

    def fouls(self, read: Deals, seat: int) -> bool:
        """Whether a hand fouls and does not say so, which is often a slip in entering it."""
        return False

    def shared_form(self, read: Deals) -> Form | None:
        """The form for what belongs to no player, if the game has any such thing."""
        return None

    def shared_entries(self, cards: str, player: str) -> list[Answer]:
        """The lines for the cards of the shared form, and for the player who was chosen on it."""
        return []


def spelled(cards: Sequence[int], read: Deals) -> str:
    """Cards for a deal's line. The letters of the suits differ between notations."""
    suits = SUITS if read.rules_of(0).notation == "english" else SUIT_SYMBOLS
    return " ".join(card_text(card, suits) for card in cards)


def amounts_of(read: Deals, seat: int, **columns: str) -> dict[str, str]:
    """Those of a seat's amounts that are written. Each keyword is the word for a column."""
    found = {word: int(read.seats[column][seat]) for word, column in columns.items()}
    return {word: amount_text(value) for word, value in found.items() if value != NO_AMOUNT}


def players_of(read: Deals, deal: int = 0, marked: str = "") -> list[str]:
    """In seat order: all of a deal's, or those who are `marked` in a column such as `banker`."""
    seats = read.seats_of(deal)
    return [read.player(seat) for seat in seats if not marked or read.seats[marked][seat]]


def seat_of(read: Deals, player: str) -> int:
    """A player's place in a batch of one deal."""
    return [player_key(name) for name in players_of(read)].index(player_key(player))
