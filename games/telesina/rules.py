"""The rule keys and the built-in rule sets of Telesina. Amounts are hundredths of a chip."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from scorepad.schemas.errors import InvalidValue
from scorepad.schemas.rules import (
    POINT_VALUE_PLACES,
    UNSET,
    WHOLE_POINT,
    Key,
    Rules,
    RuleSet,
    choice,
    stake,
)

NAME = "telesina"
TITLE = "Telesina"
BY_PLAYERS = 0
"""The value of `lowest_rank: players`."""
_LOWEST_RANK = Key("the lowest card of the deck", {"players": BY_PLAYERS}, range(2, 10))
SEVERAL_VELAS = InvalidValue("several Velas are not scored", "write who won, or the deal's result")
_VELAS = Key("the number of shared cards", {"none": 0}, range(2), too_high=SEVERAL_VELAS)


@dataclass(frozen=True, kw_only=True)
class TelesinaRules(Rules):
    """The deck, the showdown, the betting and the stakes."""

    suit_ties: str = choice("how far suits break ties", "deciding-card", "every-card", "none")
    lowest_rank: int = _LOWEST_RANK.field(7)
    limit: str = choice("the most that may be bet", "no-limit", "pot-limit")
    opener: str = choice("who may open a round or bring in", "rule", "any")
    velas: int = _VELAS.field(1)
    ante: int = stake(UNSET, "chips that everyone pays", least=0, none=UNSET)
    bring_in: int = stake(UNSET, "the least bring-in; auto is twice the ante", least=0, auto=UNSET)
    min_bet: int = stake(UNSET, "the least bet; auto is the ante", least=0, auto=UNSET)
    chip: int = stake(
        UNSET, "the smallest chip; auto is 1, or 0.01 if a stake needs it", least=1, auto=UNSET
    )
    chip_value: int = stake(WHOLE_POINT, "money for one chip", least=1, places=POINT_VALUE_PLACES)

    @property
    def point_value(self) -> int:
        return self.chip_value

    @property
    def chip_rate(self) -> Fraction:
        """The money for one chip."""
        return Fraction(self.chip_value, WHOLE_POINT)

    @property
    def last_round(self) -> int:
        """The Vela has a round of betting of its own."""
        return 4 + self.velas

    @property
    def least_bring_in(self) -> int:
        return 2 * self.ante if self.bring_in == UNSET else self.bring_in

    def in_words(self) -> Iterator[str]:
        cards = "best five of their own cards and the Vela" if self.velas else "five cards"
        yield f"Each player plays the {cards}, and the best hand takes the pot."
        by_players = self.lowest_rank == BY_PLAYERS
        lowest = "11 less the number of players" if by_players else self.lowest_rank
        yield f"The deck runs from {lowest} to ace, and a flush beats a full house."
        yield {
            "deciding-card": "Between equal ranks, the suit of one card decides.",
            "every-card": "Between equal ranks, the suits decide card by card.",
            "none": "Equal ranks split the pot.",
        }[self.suit_ties]
        is_limited = self.limit == "pot-limit"
        yield "A bet may be as large as the pot." if is_limited else "Bets have no limit."


_ITALIAN = {"lowest_rank": BY_PLAYERS}
RULE_SETS = (
    RuleSet("telesina", NAME, {}, "32 cards, no limit. The default for Telesina."),
    RuleSet("italian-deck", NAME, _ITALIAN, "The deck is sized by the number of players."),
)
