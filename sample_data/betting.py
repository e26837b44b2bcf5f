"""Plays the betting of a made-up Telesina deal, legally, in whole chips.

It shares no code with the scorer, so the tests use it as a second opinion.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

Mood = Callable[[int, int], tuple[float, float, float]]
"""For a seat and a round: the chances of folding to a bet, of raising, and of going all-in."""


class BettingRules(NamedTuple):
    ante: int = 1
    bring_in: int = 2
    min_bet: int = 1
    pot_limit: bool = False


class Move(NamedTuple):
    round: int
    seat: int
    verb: str
    total: int
    all_in: bool

    def text(self, name: str) -> str:
        if self.all_in:
            return f"{name} all-in"
        said = self.verb in ("bets", "raises to", "brings in")
        return f"{name} {self.verb} {self.total}" if said else f"{name} {self.verb}"


@dataclass
class Betting:
    stacks: Sequence[int]
    put: list[int]
    folded: dict[int, int] = field(default_factory=dict)
    """The round in which each folded."""
    moves: list[Move] = field(default_factory=list)
    last_bettor: int | None = None

    def can_act(self) -> list[int]:
        return [
            s for s, put in enumerate(self.put) if s not in self.folded and put < self.stacks[s]
        ]

    def cards_dealt(self, seat: int) -> int:
        """How many of the seat's five cards were dealt."""
        if seat in self.folded or len(self.put) - len(self.folded) == 1:
            return min(self.folded.get(seat, max(self.folded.values())) + 1, 5)
        return 5

    def rounds(
        self, names: Sequence[str], checks: Callable[[], bool] = lambda: True
    ) -> dict[int, str]:
        """The text of each round. `checks` says whether to write a check down."""
        written: dict[int, list[str]] = {}
        for move in self.moves:
            if move.verb != "checks" or checks():
                written.setdefault(move.round, []).append(move.text(names[move.seat]))
        return {number: ", ".join(moves) for number, moves in written.items()}


def play(
    random: Random, stacks: Sequence[int], up_cards: Sequence[str], stakes: BettingRules, mood: Mood
) -> Betting:
    betting = Betting(stacks, [min(stack, stakes.ante) for stack in stacks])
    for number in range(1, 6):
        able = betting.can_act()
        if len(able) < 2:
            break
        first = able[0]
        if number == 1 and stakes.bring_in:
            first = max(
                able,
                key=lambda s: ("23456789TJQKA".index(up_cards[s][0]), "scdh".index(up_cards[s][1])),
            )
        _round(random, betting, number, first, stakes, mood)
    return betting


def _round(
    random: Random, betting: Betting, number: int, seat: int, stakes: BettingRules, mood: Mood
) -> None:
    count = len(betting.put)
    bets, faced = [0] * count, dict[int, int]()
    high, step = 0, stakes.min_bet
    while count - len(betting.folded) > 1:
        able = betting.can_act()
        due = [s for s in able if bets[s] < high or (s not in faced and len(able) > 1)]
        if not due:
            return
        seat = min(due, key=lambda s: (s - seat) % count)
        everything = bets[seat] + betting.stacks[seat] - betting.put[seat]
        cap = 2 * high + sum(betting.put) - bets[seat] if stakes.pot_limit else everything
        folds, raises, shoves = mood(seat, number)
        may_raise = everything > high and len(able) > 1 and high - faced.get(seat, -step) >= step
        if number == 1 and stakes.bring_in and not faced:
            verb, total = "brings in", stakes.bring_in
            total = max(min(2 * total, cap), total) if random.random() < raises / 2 else total
            step = max(min(total, everything), stakes.bring_in)
        elif may_raise and min(high + step, everything) <= cap and random.random() < raises:
            verb, total = "raises to" if high else "bets", high + step
            extra = (
                everything if random.random() < shoves else random.randint(0, sum(betting.put) // 2)
            )
            total = min(total + extra, cap, everything)
            step = max(step, total - high)
            betting.last_bettor = seat if number == 5 else None
        elif bets[seat] == high:
            verb, total = "checks", high
        else:
            verb, total = ("folds", bets[seat]) if random.random() < folds else ("calls", high)
        total = min(total, everything)
        betting.put[seat] += total - bets[seat]
        bets[seat], high = total, max(high, total)
        faced[seat] = high
        if verb == "folds":
            betting.folded[seat] = number
        betting.moves.append(Move(number, seat, verb, total, total == everything))
        seat = (seat + 1) % count
