"""How one deal was scored, as plain records. The terminal and the pages each lay them out.

A game fills in the parts that it has. Cards are the codes of `schemas/cards.py`.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from scorepad.schemas.cards import NO_CARD
from scorepad.schemas.errors import listed
from scorepad.schemas.money import amount_text

Sentence = Sequence[str | int]
"""Pieces of text, with any card that is named among them as its code."""


class CardRow(NamedTuple):
    """Some cards that belong together, and what is said of them."""

    name: str
    """Such as `front` or `Vela`. It is empty where the cards are all that a player holds."""
    cards: Sequence[int]
    words: str = ""
    state: str = ""
    """Such as `folded`."""
    earns: str = ""
    """What the cards are paid by themselves, such as a royalty."""


class PlayerHand(NamedTuple):
    """What one player held."""

    player: str
    rows: Sequence[CardRow]
    declared: str = ""
    """What the player announced instead of setting the cards."""
    is_foul: bool = False


class PairResult(NamedTuple):
    """The units that the first of two players takes from the second."""

    players: tuple[str, str]
    rows: Mapping[str, int | None]
    """By the row's name. They are None where the rows were not compared."""
    units: int
    why: str
    """Why the units are not just the sum of the rows."""


class PotResult(NamedTuple):
    """Who could win a pot, who did, and why. Amounts are hundredths of a chip."""

    name: str
    amount: int
    contenders: Sequence[str]
    shares: Mapping[str, int]
    """What each winner takes."""
    reasons: Sequence[Sentence]

    @property
    def summary(self) -> str:
        takes = listed(f"{name} takes {amount_text(won)}" for name, won in self.shares.items())
        between = f"between {listed(self.contenders)}" if len(self.contenders) > 1 else "unseen"
        return f"{self.name} of {amount_text(self.amount)}, {between}: {takes}."


class Moment(NamedTuple):
    """One thing that happened, such as a round of betting or the showing of a hand."""

    when: str
    subject: str
    cards: Sequence[int] = ()
    phrases: Sequence[str] = ()
    """They are read as a list, with commas between them."""


class Passage(NamedTuple):
    """What is told under one heading, such as Betting or Close calls."""

    heading: str
    remark: str = ""
    """It stands beside the heading."""
    moments: Sequence[Moment] = ()
    notes: Sequence[str] = ()
    pots: Sequence[PotResult] = ()


class PlayerResult(NamedTuple):
    """What the deal comes to for one player. `net` and `rake` are cents."""

    player: str
    points: str
    """Such as `+3 units`. It is empty where only money was recorded."""
    net: int
    rake: int
    recorded: str
    """The result that was written down, if it is not the computed one."""


class Explanation(NamedTuple):
    """One deal, in the order in which it is told."""

    title: str = ""
    rules: str = ""
    hands: Sequence[PlayerHand] = ()
    shared: Sequence[CardRow] = ()
    """The cards that belong to no player."""
    pairs: Sequence[PairResult] = ()
    passages: Sequence[Passage] = ()
    results: Sequence[PlayerResult] = ()


def held(cards: Iterable[int]) -> list[int]:
    """The cards of a seat or a row, without its empty places."""
    return [int(card) for card in cards if card != NO_CARD]


def signed_units(units: int) -> str:
    """Units with their sign, which zero has not."""
    return f"{units:+}" if units else "0"
