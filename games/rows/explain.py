"""One deal of three rows, explained: the hands, the table of pairs and the close calls."""

from collections.abc import Iterable, Iterator
from typing import Generic, TypeVar

from scorepad.games.protocol import Style
from scorepad.games.rows import declarations
from scorepad.games.rows.comparing import RowOutcome
from scorepad.games.rows.rules import DOUBLE
from scorepad.schemas.cards import NO_CARD, ROW_SLICES, ROWS
from scorepad.scoring.strength import CATEGORY_SHIFT, is_raised_wheel
from scorepad.scoring.words import hand_words, kicker_words

_Outcome = TypeVar("_Outcome", bound=RowOutcome)
_WHEEL_WORDS = "A-2-3-4-5 is the second highest straight (wheel)"


def foul_words(strengths: Iterable[int], equal_rows: bool) -> str:
    """Why three rows are a foul."""
    front, middle, back = strengths
    if middle > back:
        return "the middle beats the back"
    if front > middle or equal_rows:
        return "the front beats the middle"
    return "the back only equals the middle"


def _wheel_decides(better: int, worse: int) -> bool:
    same_kind = better >> CATEGORY_SHIFT == worse >> CATEGORY_SHIFT
    return is_raised_wheel(better) and same_kind and better != worse


def signed_units(units: int) -> str:
    return f"{units:+}" if units else "0"


class RowExplanation(Generic[_Outcome]):
    """Each game adds what it pays beside the rows, by overriding the public methods."""

    def __init__(self, outcome: _Outcome, style: Style) -> None:
        self.outcome, self.style, self.rules = outcome, style, outcome.deals.rules_of(0)
        self.names = [outcome.deals.player(seat) for seat in outcome.deals.seats_of(0)]

    def lines(self) -> list[str]:
        style, outcome = self.style, self.outcome
        table = [["", *map(style.bold, ROWS), style.bold("units"), ""]]
        calls = list(self._fouls())
        for pair, compared in enumerate(outcome.pairs.compared[:, 0]):
            if not outcome.pairs.settles[pair, 0]:
                continue
            rows = [signed_units(n) if compared else "" for n in outcome.row_units[:, pair, 0]]
            total = style.signed(signed_units(outcome.pair_units[pair, 0]))
            why = self.pair_remark(pair)
            table.append([self.pair_name(pair), *rows, total, style.dim(why) if why else ""])
            if compared and not self.both_foul(pair):
                calls += self._close_calls(pair)
        hands = [line for seat in range(len(self.names)) for line in self._hand(seat)]
        found = [*style.grid(hands), "", *style.grid(table, [False, True, True, True, True])]
        return found + self.section("Close calls", calls)

    def section(self, heading: str, lines: list[str]) -> list[str]:
        return ["", self.style.bold(heading), *(f"  {line}" for line in lines)] if lines else []

    def seats(self, pair: int) -> tuple[int, int]:
        return self.outcome.pairs.first[pair], self.outcome.pairs.second[pair]

    def pair_name(self, pair: int) -> str:
        return " v ".join(self.names[seat] for seat in self.seats(pair))

    def both_foul(self, pair: int) -> bool:
        return all(self.outcome.hands.foul[seat] for seat in self.seats(pair))

    def pair_remark(self, pair: int) -> str:
        """Why a pair's units are not just the sum of its rows."""
        if self.both_foul(pair):
            return "two fouls pay each other nothing"
        return ", ".join(self.extras(pair))

    def extras(self, pair: int) -> Iterator[str]:
        if self.rules.scoop and self.outcome.pairs.scoops[pair, 0]:
            yield f"{'doubled' if self.rules.scoop == DOUBLE else self.rules.scoop} for the scoop"

    def row_remark(self, seat: int, row: int) -> str:
        """What stands after a row's cards and its name."""
        return ""

    def foul_cost(self) -> str:
        return "A foul loses all three rows."

    def _hand(self, seat: int) -> Iterator[list[str]]:
        style, seats, hands = self.style, self.outcome.deals.seats, self.outcome.hands
        cards, declared = seats["cards"][seat], declarations.NAMES[seats["declared"][seat]]
        name, foul = style.bold(self.names[seat]), style.red("foul") if hands.foul[seat] else ""
        if hands.is_set[seat]:
            for row, first in enumerate((name, foul, "")):
                shown, words = (
                    style.cards(cards[ROW_SLICES[row]]),
                    hand_words(hands.strengths[row, seat]),
                )
                yield [first, style.dim(ROWS[row]), shown, words, self.row_remark(seat, row)]
            return
        yield [name, "", foul or declared, "", ""]
        # A declared hand is never set, so its cards are shown sorted and not as rows.
        held = sorted(cards[cards != NO_CARD], key=lambda c: c if "flush" in declared else c & 15)
        for at in range(0, len(held), 7):
            yield ["", "", style.cards(held[at : at + 7]), "", ""]

    def _fouls(self) -> Iterator[str]:
        outcome = self.outcome
        for seat, name in enumerate(self.names):
            if outcome.hands.foul[seat]:
                front, middle, back = outcome.hands.strengths[:, seat]
                why = foul_words((front, middle, back), self.rules.allows_equal_rows)
                better, worse = (middle, back) if middle > back else (front, middle)
                if outcome.deals.seats["declared"][seat] == declarations.FOUL:
                    why = "it was written down as one"
                elif kicker := kicker_words(better, worse):
                    why += f" ({kicker})"
                elif _wheel_decides(better, worse):
                    why += f", as {_WHEEL_WORDS}"
                yield f"{name} fouls: {why}. {self.foul_cost()}"

    def _close_calls(self, pair: int) -> Iterator[str]:
        outcome, seats = self.outcome, self.seats(pair)
        has_foul = any(outcome.hands.foul[seat] for seat in seats)
        for row, row_name in enumerate(ROWS):
            winner, loser = seats if outcome.pairs.signs[row, pair, 0] >= 0 else reversed(seats)
            better, worse = outcome.hands.strengths[row, [winner, loser]]
            about, name = f"{self.pair_name(pair)}, {row_name}", self.names[winner]
            if not has_foul and better == worse and outcome.pairs.signs[row, pair, 0]:
                yield f"{about}: a tie, which {name} wins as the banker (banker_ties)."
            elif not has_foul and better == worse:
                yield f"{about}: the ranks are equal, and suits break no tie."
            elif not has_foul and (kicker := kicker_words(better, worse)):
                yield f"{about}: {kicker}, for {name}."
            elif not has_foul and _wheel_decides(better, worse):
                yield f"{about}: {_WHEEL_WORDS}, for {name}."
            if (units := abs(int(outcome.row_units[row, pair, 0]))) > 1:
                yield f"{about}: a bonus of {units} to {name} for {hand_words(better)}."
